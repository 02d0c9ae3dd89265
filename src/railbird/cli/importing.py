"""`railbird import`: add recorded hands to the library."""

from functools import partial
from typing import Annotated

import typer

from railbird.cli.hands import HandReader
from railbird.cli.library_use import opened
from railbird.cli.options import Json, LibraryFile, Paths
from railbird.cli.output import print_json
from railbird.text import counted, printable


def command(
    paths: Paths,
    library: LibraryFile = None,
    again: Annotated[bool, typer.Option("--again", help="Read unchanged files too.")] = False,
    as_json: Json = False,
) -> None:
    """Add recorded hands to your library. Each counts once, and unchanged files are not read again.

    Example: railbird import HandHistory/
    """
    with HandReader(paths, "Importing") as reader, opened(library, create=True) as hands:
        with hands.intake() as intake:
            read = partial(intake.read, again=again)
            for _ in reader.every_hand(read, may_be_none=lambda: intake.unchanged_files):
                pass
        report = {
            "hands": reader.counts["ok"],
            "new_hands": intake.new,
            "repeats": intake.repeats,
            "completed": intake.completed,
            "skipped": reader.counts["skipped"],
            "errors": reader.counts["error"],
            "unchanged_files": intake.unchanged_files,
        }
        if as_json:
            print_json(report | {"library": str(hands.path)})
            return
        print(printable(f"Added {counted(intake.new, 'hand')} to {hands.path}."))
        for key, label in (
            ("repeats", "Already there"),
            ("completed", "Of those, completed by the new record"),
            ("skipped", "Skipped"),
            ("errors", "Errors"),
            ("unchanged_files", "Files unchanged since they were read"),
        ):
            if report[key]:
                print(f"{label}: {report[key]:,}.")
        if intake.new:
            print(
                "`railbird library` lists the players, `railbird results NAME` says what one won,\n"
                "and `railbird learn` adds the hands to the profiles."
            )
