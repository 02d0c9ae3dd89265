"""How often bots favour the same kind of action in recorded hands, and the kind that was played.

python benchmarks/agreement.py HANDS/pluribus
"""

import argparse
from collections.abc import Sequence
from itertools import combinations
from pathlib import Path
from statistics import fmean

from railbird.game.action import Kind
from railbird.history.sources import read_hands
from railbird.study.advice import advise

Kinds = tuple[list[Kind], list[Kind]]
"""Before the flop, and after it."""


def likeliest_kinds(paths: Sequence[Path], bot: str) -> tuple[Kinds, Kinds]:
    """The bot's, and those that were played."""
    favoured: Kinds = [], []
    played: Kinds = [], []
    for one in advise((hand for hand in read_hands(paths) if hand.status == "ok"), bot):
        if one.played:
            chances = dict.fromkeys(Kind, 0.0)
            for action, chance in one.decision.mix.items():
                chances[one.view.preview(action).kind] += chance
            favoured[bool(one.view.board)].append(max(chances, key=chances.__getitem__))
            played[bool(one.view.board)].append(one.played.kind)
    return favoured, played


def agreement(one: Kinds, other: Kinds) -> list[float]:
    return [
        fmean(a is b for a, b in zip(*pair, strict=True)) for pair in zip(one, other, strict=True)
    ]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("paths", type=Path, nargs="+")
    parser.add_argument("--bots", nargs="+", default=["g48_draft", "gen3", "g48"])
    arguments = parser.parse_args()
    kinds = {}
    for bot in arguments.bots:
        kinds[bot], played = likeliest_kinds(arguments.paths, bot)
    kinds["played"] = played
    print("{:,} decisions before the flop, {:,} after it".format(*map(len, played)))
    for one, other in combinations(kinds, 2):
        print(one, "and {}: {:.1%}, {:.1%}".format(other, *agreement(kinds[one], kinds[other])))


if __name__ == "__main__":
    main()
