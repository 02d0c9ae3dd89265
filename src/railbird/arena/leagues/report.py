"""A league as a web page."""

from pathlib import Path
from typing import Final

from railbird.arena.leagues import words
from railbird.arena.leagues.result import LeagueResult
from railbird.errors import UsageError
from railbird.html_report import BLUE, GREY, ORANGE, HtmlReport, TableCell, error_bars, label
from railbird.interval import Estimate

_SHORT_NAME: Final = 16
_NAMED_COLUMNS: Final = 6


def write_league_report(result: LeagueResult, path: str | Path) -> None:
    if not result.ranking:
        raise UsageError("not every pair has met, so there is no ranking to report")
    forgiven = [f"{name} was forgiven {count:,} times." for name, count in result.forgiven.items()]
    terms = result.terms
    ante = f", the ante is {terms.ante:g}" if terms.ante else ""
    stakes = f"Stacks are {terms.stack:g} big blinds{ante} and the seed is {terms.seed}."
    note = [words.extent(result), stakes, *words.cautions(result), *forgiven]
    first, lead = result.ranking[0], list(words.findings(result))
    if first.lead and first.lead.sign:
        lead = [f"{first.name} ranks first.", *lead]
    page = HtmlReport(f"A league of {len(result.ranking)}", " ".join(lead), " ".join(note))
    _add_ranking(page, result)
    _add_cross_table(page, result)
    rows = [(f"{p.a} against {p.b}", _cell(p.rate), f"{p.hands:,}") for p in result.pairs]
    table = page.table(["Pair", "bb/100", "Hands"], rows)
    page.section(
        "Pairs", "Each figure is the first bot's, as in the cross-table.", table, wide=True
    )
    page.write(path)


def _add_ranking(page: HtmlReport, result: LeagueResult) -> None:
    places = list(enumerate(result.ranking, 1))
    rows = [
        [f"{place}.\xa0{one.name}", str(one.rate), "" if one.lead is None else _cell(one.lead)]
        for place, one in places
    ]
    table = page.table(["Bot", "bb/100", "Lead"], rows, whole=True)
    note = f"{words.ranking_note(result)} Its lead is over the next bot, and is shaded if clear."
    page.section("Ranking", note, table)
    places.reverse()
    points = {
        "x": [one.bb_per_100 for _, one in places],
        "y": [label(_short(place, one.name)) for place, one in places],
        "mode": "markers",
        "marker": {"size": 9, "color": [_colour(one.rate) or GREY for _, one in places]},
        "error_x": error_bars([one.ci95 for _, one in places], "#1d242b"),
    }
    note = "Bots play the same cards, so a lead can be clear where two intervals overlap."
    chart = page.chart([points], "bb/100", "", "y", height=100 + 28 * len(places))
    page.section("Win rates", note, chart)


def _add_cross_table(page: HtmlReport, result: LeagueResult) -> None:
    names = [placing.name for placing in result.ranking]
    rows = [
        [_short(place, a), *["" if a == b else _cell(result.cell(a, b), True) for b in names]]
        for place, a in enumerate(names, 1)
    ]
    named = len(names) <= _NAMED_COLUMNS
    headers = [_short(place, name) if named else str(place) for place, name in enumerate(names, 1)]
    note = f"{words.cells_note(result)} A settled pair is bold and shaded."
    page.section("Cross-table", note, page.table(["", *headers], rows, whole=True), wide=True)


def _short(place: int, name: str) -> str:
    return f"{place}.\xa0{words.shortened(name, _SHORT_NAME)}"


def _cell(rate: Estimate, stacked: bool = False) -> TableCell:
    mean, sign, half = str(rate).partition(" ±")
    return (
        TableCell(mean, _colour(rate), sign + half)
        if stacked
        else TableCell(str(rate), _colour(rate))
    )


def _colour(rate: Estimate) -> str:
    return ("", BLUE, ORANGE)[rate.sign]
