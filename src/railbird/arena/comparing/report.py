"""A comparison as a web page."""

from pathlib import Path
from typing import Final

from railbird.arena.comparing.verdict import Comparison
from railbird.html_report import BLUE, ORANGE, HtmlReport, band, error_bars, label, line

_NOTES: Final = {
    "street": "By where the two first acted differently. The bars add up to the difference.",
    "stage": "By where each stack's worth in prizes changed. The bars add up to the difference.",
    "position": "The bars add up to the difference.",
    "opponent": "Shared out by the chips that each put in. The bars add up to the difference.",
    "field": "The difference at each table.",
    "seed": "The difference for each seed.",
}


def write_report(result: Comparison, path: str | Path) -> None:
    measure, tables = result.measure, ", ".join(result.tables)
    note = f"{result.plays:,} {measure.plays} each ({tables}), with 95% intervals."
    if result.variance_reduction is not None:
        note += f" Independent play would need {result.variance_reduction:.1f} times as many."
    lead = f"{result.difference} {measure.unit}. {result.conclusion}"
    page = HtmlReport(f"{result.a} against {result.b}", lead, f"{note} {result.caution}".strip())
    _add_winnings(page, result)
    _add_difference(page, result)
    rows = [
        (result.a, result.rate_a),
        (result.b, result.rate_b),
        ("Difference", result.difference),
        ("Difference before luck correction", result.raw_difference),
    ]
    table = page.table(["", measure.unit], [[name, str(rate)] for name, rate in rows])
    page.section("Win rates", "", table, wide=True)
    for kind in result.breakdown:
        add_breakdown(page, result, kind, f"By {kind}")
    page.write(path)


def add_breakdown(page: HtmlReport, result: Comparison, kind: str, heading: str) -> None:
    parts, unit = result.breakdown[kind], result.measure.unit
    bars = {
        "type": "bar",
        "x": [label(name) for name in parts],
        "y": [part.mean for part in parts.values()],
        "marker": {"color": [BLUE if part.mean >= 0 else ORANGE for part in parts.values()]},
        "error_y": error_bars([part.ci95 for part in parts.values()], "#1d242b"),
    }
    table = page.table([kind.title(), unit], [[name, str(p)] for name, p in parts.items()])
    page.section(heading, _NOTES.get(kind, ""), page.chart([bars], "", unit, "x"), table)


def _add_winnings(page: HtmlReport, result: Comparison) -> None:
    hands = [0, *(point.hands for point in result.curve)]
    traces = []
    for name, key, colour in ((result.a, "a", BLUE), (result.b, "b", ORANGE)):
        for prefix, style in (("", {"width": 2.5}), ("raw_", {"width": 1, "dash": "dot"})):
            won = [0, *(getattr(p, prefix + key) * p.hands / 100 for p in result.curve)]
            traces.append(line(name, hands, won, colour, **style) | {"showlegend": not prefix})
    note = "Solid lines have the luck taken out. Dotted ones are as the cards fell."
    chart = page.chart(traces, result.measure.plays.title(), result.measure.winnings)
    page.section("Winnings", note, chart)


def _add_difference(page: HtmlReport, result: Comparison) -> None:
    # The first few intervals are so wide that they would flatten the rest.
    points = result.curve[min(3, len(result.curve) // 3) :]
    bounded = [point for point in points if point.ci95 is not None]
    hands, halves = [p.hands for p in bounded], [p.ci95 or 0 for p in bounded]
    interval = band(hands, [p.a - p.b for p in bounded], halves, BLUE)
    gap = line("Difference", [p.hands for p in points], [p.a - p.b for p in points], BLUE)
    note = "The band holds " + (
        "at every look at once." if result.anytime else "for one look only."
    )
    chart = page.chart([interval, gap], result.measure.plays.title(), result.measure.unit)
    page.section("The difference so far", note, chart)
