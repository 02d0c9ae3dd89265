"""`railbird learn`: add recorded hands to the stored profiles."""

from contextlib import ExitStack
from typing import Annotated

import typer

from railbird.cli.hands import HandReader
from railbird.cli.library_use import check_one_source, opened, with_bar, with_filter
from railbird.cli.options import Json, LibraryFile, PathsOrLibrary
from railbird.cli.output import print_json, warn
from railbird.cli.profiles import Profiles
from railbird.opponents.observer import LIVE_HALF_LIFE
from railbird.store.ledger import learn
from railbird.store.library.filter import Filter
from railbird.store.profiles import ProfileStore
from railbird.study.search import without_samples
from railbird.text import counted, printable


@with_filter("room", "stakes", "since", "until")
def command(
    paths: PathsOrLibrary = None,
    *,
    wanted: Filter,
    library: LibraryFile = None,
    profiles: Profiles = None,
    half_life: Annotated[
        float, typer.Option(help="Chances after which an observation counts half.")
    ] = LIVE_HALF_LIFE,
    as_json: Json = False,
) -> None:
    """Add recorded hands to the stored profiles. Hands that they already hold count once.

    Give the oldest files first: the latest hands weigh most. Without a PATH, the hands are the
    library's.

    Example: railbird learn histories/ --profiles profiles
    """
    check_one_source(paths, library, wanted)
    store = ProfileStore(profiles, warn)
    with ExitStack() as reading:
        if paths:
            reader = reading.enter_context(HandReader(paths, "Learning"))
            gained, count = learn(store, reader, half_life), reader.counts["ok"]
        else:
            stored = reading.enter_context(opened(library))
            ids = without_samples(stored, wanted)
            gained, count = learn(store, with_bar(stored, ids, "Learning"), half_life), len(ids)
        report = {
            "hands": count,
            "new_hands": gained.hands,
            "players_updated": gained.players,
            "left_out": gained.left_out,
            "profiles": str(store.root),
        }
        if as_json:
            print_json(report)
        else:
            print(f"Read {counted(count, 'hand')}. New to the profiles: {gained.hands:,}.")
            print(printable(f"Updated {counted(gained.players, 'player')} in {store.root}."))
        if gained.left_out:
            warn(f"Left out, as bomb pots or double boards: {gained.left_out:,}")
    if store.newer_files:
        raise typer.Exit(1)
