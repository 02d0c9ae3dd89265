"""`railbird report`: a player's statistics by seat and street, or the pool's."""

from typing import Annotated, Any, Final

import typer

from railbird.cli.library_use import CONDITIONS, opened, with_filter
from railbird.cli.options import Json, LibraryFile
from railbird.cli.output import print_json, print_table
from railbird.cli.tracker import format_rate
from railbird.store.library.filter import Filter
from railbird.study.tracking import SECTIONS, report
from railbird.text import counted, printable

Row = dict[str, Any]

_BY_ROW: Final = {
    "vpip": "VPIP",
    "open": "Open",
    "three_bet": "3-bet",
    "fold_to_three_bet": "Fold to 3-bet",
    "cbet": "C-bet",
    "won_at_showdown": "Won showdown",
}


@with_filter(*CONDITIONS)
def command(
    name: Annotated[
        str | None, typer.Argument(metavar="[NAME]", help="The player.", show_default="the pool")
    ] = None,
    *,
    wanted: Filter,
    library: LibraryFile = None,
    as_json: Json = False,
) -> None:
    """Show a player's statistics by street, seat and stakes, beside the pool's.

    Example: railbird report Hero --seat SB,BB
    """
    with opened(library) as hands:
        found = report(hands, wanted.of_player(name))["reports"]
    if as_json:
        print_json({"reports": found})
        return
    for one in found:
        _print_report(one)
    print(
        "Rates are percentages, with their chances in brackets. --seat gives every statistic\n"
        "for one seat, and `railbird hands --did KEY` lists the hands behind a statistic."
        if found
        else "No hand matches."
    )


def _rate(counts: Row | None, key: str) -> str:
    hits, chances = counts["stats"][key] if counts else (0, 0)
    return format_rate(key, hits / chances) if chances else "-"


def _count(counts: Row, key: str) -> str:
    hits, chances = counts["stats"][key]
    return f"{hits:,} {'to' if key == 'af' else 'of'} {chances:,}"


def _print_report(found: Row) -> None:
    pool, who = (
        found["pool"],
        " at ".join(filter(None, [found["name"] or "The pool", found["room"]])),
    )
    size = counted(found["hands"], "hand" if found["name"] else "seat")
    beside = f", beside {counted(pool['hands'], 'seat')} of the pool" if pool else ""
    print(printable(f"{who}: {size}{beside}"), end="\n\n")
    rows = []
    for section, labels in SECTIONS.items():
        rows.append([section])
        for key, label in labels.items():
            theirs = [_rate(pool, key), _count(pool, key)] if pool else []
            rows.append([f"  {label}", _rate(found, key), _count(found, key), *theirs, key])
    headings = ["", "%", "Count", *["Pool %", "Pool's count"] * bool(pool), "Key"]
    print_table(headings, rows, left=(0, len(headings) - 1))
    for split in ("seat", "stakes"):
        rows = []
        for row in found[f"by_{split}"]:
            rows.append(_cells(row[split], row))
            if row["pool"] and row["pool"]["hands"]:
                rows.append(_cells("  pool", row["pool"]))
        print()
        print_table([split.capitalize(), "Hands", *_BY_ROW.values()], rows)
    print()


def _cells(label: str, counts: Row) -> list[str]:
    rates = [f"{_rate(counts, key)} ({counts['stats'][key][1]:,})" for key in _BY_ROW]
    return [label, f"{counts['hands']:,}", *[rate.removesuffix(" (0)") for rate in rates]]
