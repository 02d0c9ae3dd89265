"""`railbird stats`: each player's statistics in recorded hands."""

from collections import defaultdict
from typing import Annotated

import typer

from railbird.cli.hands import HandReader
from railbird.cli.options import Json, Paths
from railbird.cli.output import print_json
from railbird.cli.tracker import LEGEND, StatRow, print_stats
from railbird.opponents.recorded import seat_names
from railbird.opponents.stats import Tally, count_hand


def command(
    paths: Paths,
    min_hands: Annotated[int, typer.Option(min=1, help="Leave out players with fewer hands.")] = 1,
    anonymous: Annotated[
        bool, typer.Option("--anonymous", help="Count names such as Player1 as one person each.")
    ] = False,
    as_json: Json = False,
) -> None:
    """Count each player's statistics in recorded hands. A repeated hand counts once.

    Example: railbird stats histories/ --min-hands 100
    """
    tallies: defaultdict[str, Tally] = defaultdict(Tally)
    counted = unnamed = 0
    with HandReader(paths) as hands:
        for replayed in hands:
            if result := replayed.played.result:
                counted += 1
                names = seat_names(replayed) if anonymous else replayed.people
                for name, counts in zip(names, count_hand(result), strict=True):
                    if name is None:
                        unnamed += 1
                    else:
                        tallies[name].add(counts)
        ranked = sorted(tallies.items(), key=lambda item: (-item[1].hands, item[0]))
        listed = {name: tally for name, tally in ranked if tally.hands >= min_hands}
        if as_json:
            players = {name: {"hands": t.hands, **t.pairs()} for name, t in listed.items()}
            print_json({"hands": counted, "anonymous_seats": unnamed, "players": players})
            return
        if listed:
            print_stats("Player", [StatRow(name, t.hands, t.pairs()) for name, t in listed.items()])
            print(f"\n{LEGEND}")
        print(f"Finished hands: {counted:,}. Players listed: {len(listed):,} of {len(tallies):,}.")
        if unnamed:
            print(f"Anonymous seats left out: {unnamed:,}. --anonymous counts them by name.")
