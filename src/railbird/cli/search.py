"""`railbird hands`: search the library, or show one hand whole."""

from pathlib import Path
from typing import Annotated, Any

import typer

from railbird.cli.library import report_deleted
from railbird.cli.library_use import CONDITIONS, amount, opened, with_bar, with_filter
from railbird.cli.options import Json, LibraryFile
from railbird.cli.output import print_json, print_table, warn
from railbird.errors import UsageError
from railbird.history.phh_log import PhhLog
from railbird.history.phh_writer import format_replayed
from railbird.history.telling import tell
from railbird.outputs import check_output
from railbird.store.library.filter import Filter
from railbird.store.library.library import EVERYTHING, Library
from railbird.study.search import Order, search, summary
from railbird.text import counted, printable

_LISTED = 20
_HEADINGS = ("ID", "Date", "Room", "Stakes", "Player", "Seat", "Cards", "Board", "Line", "Kind")
_WORDS = ("room", "stakes", "player", "seat", "cards", "board", "line", "pot_kind")


@with_filter("player", *CONDITIONS)
def command(
    id: Annotated[
        int | None, typer.Argument(metavar="[ID]", min=1, max=2**62, help="Show this hand in full.")
    ] = None,
    *,
    wanted: Filter,
    library: LibraryFile = None,
    sort: Annotated[Order, typer.Option(help="Which hands come first.")] = "newest",
    limit: Annotated[
        int | None,
        typer.Option(
            min=1, max=100_000, help="Take only this many matches.", show_default=f"list {_LISTED}"
        ),
    ] = None,
    to: Annotated[
        Path | None, typer.Option(metavar="OUT.phhs", help="Write every match as PHH.")
    ] = None,
    delete: Annotated[bool, typer.Option("--delete", help="Delete every match.")] = False,
    as_json: Json = False,
) -> None:
    """Search the library, or show one hand in full.

    Example: railbird hands --player Hero --pot 3bet --line "*/xr" --sort lost
    """
    if id is not None and wanted != EVERYTHING:
        raise UsageError("give a hand's ID or conditions, not both")
    if delete and id is None and wanted == EVERYTHING:
        raise UsageError("say which hands to delete, or use `railbird library --delete-all`")
    if to is not None:
        check_output(to, "a conversion", ".phhs")
    with opened(library) as hands:
        if to or delete:
            ids = [id] if id is not None else _matches(hands, wanted, sort, limit)
            if to:
                _write(hands, ids, to)
            if delete:
                report_deleted(hands, hands.delete(ids), as_json)
                return
        one = None if id is None else hands.hand(id)
        if one and as_json:
            print_json(summary(one) | {"text": tell(one), "phh": format_replayed(one)})
        elif one:
            print(tell(one))
        elif as_json:
            print_json(search(hands, wanted, sort, limit or _LISTED))
        else:
            _print_list(search(hands, wanted, sort, limit or _LISTED))


def _matches(library: Library, wanted: Filter, order: Order, limit: int | None) -> list[int]:
    if limit is None:
        return library.ids(wanted)
    return [hand["id"] for hand in search(library, wanted, order, limit)["hands"]]


def _write(library: Library, ids: list[int], target: Path) -> None:
    if not ids:
        raise UsageError(f"no hand matches, so nothing is written to {target}")
    with PhhLog(target, conversion=True) as log:
        for hand in with_bar(library, ids, "Writing"):
            log.add(format_replayed(hand))
    warn(f"Wrote {counted(log.hands, 'hand')} to {target}")


def _print_list(found: dict[str, Any]) -> None:
    if not found["hands"]:
        print("No hand matches.")
        return
    rows = [
        [
            str(hand["id"]),
            (hand["time"] or "")[:16].replace("T", " "),
            *[hand[key] or "" for key in _WORDS],
            f"{hand['pot_bb']:,.1f}",
            amount(hand["net"], cents=bool(hand["currency"])),
            "-" if hand["net_bb"] is None else f"{hand['net_bb']:+,.1f}",
        ]
        for hand in found["hands"]
    ]
    columns = list(zip([*_HEADINGS, "Pot bb", "Net", "Net bb"], *rows, strict=True))
    # What every row shares is said once, so that the rest fits a terminal.
    shared = [column for column in columns[1:5] if len(set(column[1:])) == 1]
    kept = [column for column in columns if column not in shared]
    if common := ", ".join([column[1] for column in shared if column[1]]):
        print(printable(common))
    headings, *lines = zip(*kept, strict=True)
    print_table(headings, lines, left=range(1, len(kept) - 3))
    print(f"\nListed: {len(rows):,} of {found['total']:,}. `railbird hands ID` shows one in full.")
