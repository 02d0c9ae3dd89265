"""`railbird stats`: each player's statistics in recorded hands."""

from collections import defaultdict
from collections.abc import Mapping
from typing import Annotated, Final

import typer

from railbird.cli.hands import HandReader
from railbird.cli.options import Json, Paths
from railbird.cli.output import print_json, print_table
from railbird.opponents.stats import Tally, count_hand

HEADINGS: Final = {
    "vpip": "VPIP",
    "pfr": "PFR",
    "three_bet": "3-bet",
    "af": "AF",
    "wtsd": "WTSD",
    "cbet": "C-bet",
    "fold_to_cbet": "F-cbet",
    "fold_to_bet": "F-bet",
}
LEGEND: Final = "Percentages, with their chances in brackets. AF is bets and raises per call."


def command(
    paths: Paths,
    min_hands: Annotated[int, typer.Option(min=1, help="Leave out players with fewer.")] = 1,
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
                skipped = () if anonymous else replayed.anonymous
                unnamed += len(skipped)
                for seat, counts in enumerate(count_hand(result)):
                    if seat not in skipped:
                        tallies[result.setup.names[seat]].add(counts)
        ranked = sorted(tallies.items(), key=lambda item: (-item[1].hands, item[0]))
        listed = {name: tally for name, tally in ranked if tally.hands >= min_hands}
        if as_json:
            players = {name: {"hands": t.hands, **t.pairs()} for name, t in listed.items()}
            print_json({"hands": counted, "anonymous_seats": unnamed, "players": players})
            return
        if listed:
            print_table(
                ["Player", "Hands", *HEADINGS.values()],
                ([name, f"{t.hands:,}", *stat_cells(t.pairs())] for name, t in listed.items()),
            )
            print(f"\n{LEGEND}")
        print(f"Finished hands: {counted:,}. Players listed: {len(listed):,} of {len(tallies):,}.")
        if unnamed:
            print(f"Anonymous seats left out: {unnamed:,}. --anonymous counts them by name.")


def format_rate(key: str, rate: float) -> str:
    return f"{rate:.1f}" if key == "af" else f"{100 * rate:.0f}"


def stat_cells(pairs: Mapping[str, tuple[int, int]]) -> list[str]:
    """Each statistic with its sample, as a tracker prints them. VPIP's and PFR's is the hands."""
    cells = []
    for key, (hits, chances) in pairs.items():
        sample = hits + chances if key == "af" else chances
        rate = format_rate(key, hits / chances) if chances else "∞" if hits else "-"
        cells.append(f"{rate} ({sample})" if sample and key not in ("vpip", "pfr") else rate)
    return cells
