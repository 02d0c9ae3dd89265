"""A study in words, and as a web page."""

from itertools import accumulate
from pathlib import Path
from typing import Any

from railbird.arena.comparing.report import add_breakdown
from railbird.arena.comparing.verdict import Comparison
from railbird.bots.parameters import Setting
from railbird.html_report import (
    BLUE,
    GREY,
    ORANGE,
    HtmlReport,
    Trace,
    band,
    error_bars,
    label,
    line,
)
from railbird.interval import Estimate
from railbird.tuning.sweeping.study import Study
from railbird.tuning.sweeping.summary import heat_map, summary


def conclusion(study: Study) -> str:
    unfinished = f"Unfinished: {study.searched} of {study.planned} trials"
    if study.confirmation is None:
        return f"{unfinished}, and nothing confirmed yet."
    verdict = _verdict(study, study.confirmation)
    if study.earlier_trials is None:
        return verdict
    return f"{unfinished}. The verdict after {study.earlier_trials} stands. {verdict}"


def _verdict(study: Study, result: Comparison) -> str:
    if study.winner == study.start:
        return "No trial beat the starting config."
    gain = f"{result.difference} {result.measure.unit} over {study.bot}"
    gain += f", in {result.plays:,} fresh {result.measure.plays}"
    if result.verdict == "a":
        return f"Confirmed: {gain}."
    return f"Not confirmed: {gain}." + (" Keep the start." if result.verdict == "b" else "")


def parameter_rows(study: Study, importance: dict[str, float]) -> list[list[str]]:
    winner = study.winner
    return [
        [
            name,
            _written(study.start[name]),
            _written(winner[name]) if winner else "",
            f"{importance[name]:.0%}" if importance else "",
        ]
        for name in importance or study.start
    ]


def write_report(study: Study, path: str | Path) -> None:
    found, gain = summary(study), f"Gain, {study.spec.measure.unit}"
    trials, importance = [t for t in found["trials"] if t["hands"]], found["importance"]
    note = (
        f"{study.searched} trials ({study.spec.search}) against {', '.join(study.fields)}. "
        "Trials' gains come from the deals that they were chosen on, so the best of them flatter."
    )
    page = HtmlReport(f"Tuning {study.bot}", conclusion(study), note)
    headers = ["Parameter", "Start", "Winner", "Importance"]
    page.section(
        "Parameters", "", page.table(headers, parameter_rows(study, importance)), wide=True
    )
    _add_progress(page, trials, gain)
    if importance:
        bars = {"type": "bar", "orientation": "h", "marker": {"color": BLUE}}
        top = list(importance)[:12][::-1]
        bars |= {"y": [label(name) for name in top], "x": [100 * importance[name] for name in top]}
        note = "Each parameter's share of the variation in the fitted curves."
        page.section("Importance", note, page.chart([bars], "%", "", "y"))
    for name in importance:
        _add_curve(page, name, found["curves"][name], trials, gain)
    if len(importance) > 1:
        _add_heat_map(page, study, *list(importance)[:2])
    for kind in ("field", "street", "stage"):
        if study.confirmation and len(study.confirmation.breakdown.get(kind, ())) > 1:
            add_breakdown(page, study.confirmation, kind, f"The confirmation, by {kind}")
    rows = [
        [
            str(trial["number"] or "start"),
            str(Estimate(trial["gain"], trial["ci95"])),
            f"{trial['hands']:,}",
            *[_written(trial["values"][name]) for name in study.start],
        ]
        for trial in sorted(trials, key=lambda t: (t["state"] != "complete", -t["gain"]))
    ]
    table = page.table(["Trial", gain, study.spec.measure.plays.title(), *study.start], rows)
    page.section("Trials", "Best first, then those that were stopped early.", table, wide=True)
    page.write(path)


def _written(value: Setting) -> str:
    return str(value).lower() if isinstance(value, bool) else str(value)


def _on_axis(values: list[Setting], numeric: bool) -> list[Any]:
    return values if numeric else [label(_written(value)) for value in values]


def _dots(trials: list[dict[str, Any]], places: list[Any]) -> list[Trace]:
    traces = []
    for state, name, colour in (("pruned", "Stopped early", GREY), ("complete", "Complete", BLUE)):
        picked = [(x, t) for x, t in zip(places, trials, strict=True) if t["state"] == state]
        traces.append(
            {
                "name": name,
                "mode": "markers",
                "marker": {"color": colour},
                "x": [x for x, _ in picked],
                "y": [trial["gain"] for _, trial in picked],
                "text": [f"trial {trial['number']}" for _, trial in picked],
                "error_y": error_bars([trial["ci95"] for _, trial in picked], colour + "66"),
            }
        )
    return traces


def _add_progress(page: HtmlReport, trials: list[dict[str, Any]], gain: str) -> None:
    numbers = [trial["number"] for trial in trials]
    best = accumulate([t["gain"] if t["state"] == "complete" else 0 for t in trials], max)
    traces = [*_dots(trials, numbers), line("Best so far", numbers, list(best), ORANGE, shape="hv")]
    note = "Each trial's gain over the start, with its 95% interval."
    page.section("Progress", note, page.chart(traces, "Trial", gain))


def _add_curve(
    page: HtmlReport, name: str, curve: dict[str, Any], trials: list[dict[str, Any]], gain: str
) -> None:
    numeric = curve["numeric"]
    fit = line("Fit", _on_axis(curve["values"], numeric), curve["gain"], ORANGE, width=2.5)
    if not numeric:
        fit |= {"mode": "markers", "marker": {"color": ORANGE, "symbol": "diamond", "size": 12}}
    dots = _dots(trials, _on_axis([trial["values"][name] for trial in trials], numeric))
    if numeric:
        dots.insert(0, band(curve["values"], curve["gain"], curve["ci95"], ORANGE))
    chart = page.chart([*dots, fit], name, gain, "" if numeric else "x")
    page.section(name, "The fit averages over the other parameters.", chart)


def _add_heat_map(page: HtmlReport, study: Study, x: str, y: str) -> None:
    found = heat_map(study, x, y)
    assert found is not None
    numeric = {axis.name: axis.is_numeric for axis in study.axes}
    loss_to_gain = [[0, ORANGE], [0.5, "#f4f4f4"], [1, BLUE]]
    heat = {"type": "heatmap", "z": found["gain"], "zmid": 0, "colorscale": loss_to_gain}
    heat |= {"x": _on_axis(found["x"], numeric[x]), "y": _on_axis(found["y"], numeric[y])}
    categories = "x" * (not numeric[x]) + "y" * (not numeric[y])
    note = "The fitted gain over the start: blue is better, and orange worse."
    page.section(f"{x} with {y}", note, page.chart([heat], x, y, categories))
