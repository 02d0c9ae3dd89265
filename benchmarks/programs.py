"""What it costs to play as a program: the Node example beside the same bot in Python.

    python benchmarks/programs.py [HANDS]

A program works in another process, so these are seconds on the wall, start-ups included.
"""

import re
import shlex
import sys
from pathlib import Path
from statistics import median

from railbird import Action, View, match
from railbird.equity.evaluate import describe, rank_hand

EXAMPLE = Path(__file__).parents[1] / "examples" / "programs" / "my_bot.mjs"
TURNS = 5


def strength(view: View) -> float:
    low, high = sorted(card.rank for card in view.hole)
    if not view.board:
        return 0.6 + high / 30 if low == high else (high + low) / 30
    if re.search("straight|flush|full|four", describe(rank_hand(view.hole, view.board))):
        return 0.9
    ranks = [card.rank for card in view.board]
    pairs = [rank for rank in (low, high) if rank in ranks]
    if len(pairs) == 2:
        return 0.9
    if not pairs and low != high:
        return 0.15
    return 0.7 if max([low, *pairs]) >= max(ranks) else 0.4


def my_bot(view: View) -> Action:
    legal, chance = view.legal, strength(view)
    odds = legal.to_call / (view.pot + legal.to_call)
    if legal.can_raise and chance >= (0.85 if odds > 0.26 else 0.6):
        return legal.raise_near(view.me.bet + legal.to_call + (view.pot + legal.to_call) * 2 // 3)
    return legal.check_or_call() if chance >= odds + 0.1 else legal.check_or_fold()


def main(hands: int = 10_000) -> None:
    sides = {
        "Python": (my_bot, None),
        "Python, with `--clock 1`": (my_bot, 1),
        "Node": (f"cmd:node {shlex.quote(str(EXAMPLE))}", None),
    }
    seconds: dict[str, list[float]] = {name: [] for name in sides}
    won = set()
    for _ in range(TURNS):  # In turns, so that all meet the same machine.
        for name, (bot, clock) in sides.items():
            result = match([bot, "chump"], hands, workers=1, clock=clock)
            seconds[name].append(result.seconds)
            won.add(result.players[0].bb_per_100)
    assert len(won) == 1, "the two bots no longer play alike"
    print("| Bot | Hands a second |\n|---|---|")
    for name, times in seconds.items():
        print(f"| {name} | {hands / median(times):,.0f} |")


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
