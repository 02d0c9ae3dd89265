"""`railbird library`: list what the library holds, or delete it."""

from pathlib import Path
from typing import Annotated, Any

import typer

from railbird.cli.library_use import opened, room_label
from railbird.cli.options import Json, LibraryFile
from railbird.cli.output import print_json, print_table
from railbird.errors import UsageError
from railbird.store.library.library import Library
from railbird.store.reviews import drop_reviews_of_deleted_hands
from railbird.study.search import contents
from railbird.text import counted, printable


def command(
    name: Annotated[
        str, typer.Argument(metavar="[TEXT]", help="List only the names that contain this.")
    ] = "",
    library: LibraryFile = None,
    limit: Annotated[int, typer.Option(min=1, help="The most players to list.")] = 20,
    sources: Annotated[
        bool, typer.Option("--sources", help="List the files, uploads and tables instead.")
    ] = False,
    delete: Annotated[
        list[Path] | None,
        typer.Option(
            metavar="PATH", help="Delete the hands that came only from this file or folder."
        ),
    ] = None,
    delete_all: Annotated[
        bool, typer.Option("--delete-all", help="Delete every hand, upload, review and drill.")
    ] = False,
    as_json: Json = False,
) -> None:
    """List the library's games and players, or delete hands. Your own files are never touched.

    Example: railbird library --sources
    """
    if name and (delete or delete_all):
        raise UsageError("to delete one player's hands: railbird hands --player NAME --delete")
    with opened(library) as hands:
        if delete or delete_all:
            gone = hands.clear() if delete_all else _delete_under(hands, delete or [])
            report_deleted(hands, gone, as_json)
        elif sources and as_json:
            print_json({"sources": hands.sources()})
        elif sources:
            rows = [
                (str(s["id"]), s["kind"], f"{s['hands']:,}", s["name"]) for s in hands.sources()
            ]
            print_table(("Source", "Kind", "Hands", "Name"), rows, left=(1, 3))
        elif as_json:
            print_json(contents(hands, containing=name, limit=limit))
        else:
            _print_contents(contents(hands, containing=name, limit=limit), hands.path)


def report_deleted(library: Library, hands: int, as_json: bool) -> None:
    """A stored review would still tell those hands, so it goes with them."""
    drop_reviews_of_deleted_hands(library)
    if as_json:
        print_json({"deleted": hands})
    else:
        print(f"Deleted {counted(hands, 'hand')} from the library.")


def _delete_under(library: Library, paths: list[Path]) -> int:
    sources = []
    for path in paths:
        if not (found := library.sources_under(path)):
            raise UsageError(f"nothing was imported from {path}: --sources lists what was")
        sources += found
    return library.delete_sources(sources)


def _print_contents(found: dict[str, Any], path: Path) -> None:
    print(printable(f"{path} holds {counted(found['hands'], 'hand')}."))
    if not found["hands"]:
        return
    games = [
        (room_label(game["room"]), game["stakes"], game["currency"] or "", f"{game['hands']:,}")
        for game in found["games"]
    ]
    print()
    print_table(("Room", "Stakes", "Currency", "Hands"), games, left=(0, 1, 2))
    players = [
        (one["name"], room_label(one["room"]), f"{one['hands']:,}") for one in found["players"]
    ]
    if players:
        print()
        print_table(("Player", "Room", "Hands"), players, left=(0, 1))
    print(f"\nPlayers listed: {len(players):,} of {found['total_players']:,}.")
    if found["anonymous_seats"]:
        print(f"Anonymous seats: {found['anonymous_seats']:,}. `railbird report` counts them.")
