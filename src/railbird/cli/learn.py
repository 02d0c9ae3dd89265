"""`railbird learn`: add recorded hands to the stored profiles."""

from typing import Annotated

import typer

from railbird.cli.hands import HandReader
from railbird.cli.options import Json, Paths
from railbird.cli.output import print_json, warn
from railbird.cli.profiles import Profiles
from railbird.opponents.observer import LIVE_HALF_LIFE
from railbird.store.ledger import learn
from railbird.store.profiles import ProfileStore
from railbird.text import printable


def command(
    paths: Paths,
    profiles: Profiles = None,
    half_life: Annotated[
        float, typer.Option(help="Chances after which an observation counts half.")
    ] = LIVE_HALF_LIFE,
    as_json: Json = False,
) -> None:
    """Add recorded hands to the stored profiles. Hands that they already hold count once.

    Give the oldest files first: the latest hands weigh most.

    Example: railbird learn histories/ --profiles profiles
    """
    store = ProfileStore(profiles, warn)
    with HandReader(paths, "Learning") as hands:
        gained = learn(store, hands, half_life)
        report = {
            "hands": hands.counts["ok"],
            "new_hands": gained.hands,
            "players_updated": gained.players,
            "profiles": str(store.root),
        }
        if as_json:
            print_json(report)
        else:
            print(f"Hands read: {report['hands']:,}, of them new: {report['new_hands']:,}.")
            print(printable(f"Players updated in {store.root}: {report['players_updated']:,}."))
    if store.newer_files:
        raise typer.Exit(1)
