"""How often bots choose the same action in recorded hands, and the action that was played.

python benchmarks/agreement.py HANDS/pluribus
"""

import argparse
from itertools import combinations
from pathlib import Path
from statistics import fmean

from railbird.history.sources import read_hands
from railbird.study.advice import advise


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("paths", type=Path, nargs="+")
    parser.add_argument("--bots", nargs="+", default=["g48_draft", "gen3", "g48", "best"])
    arguments = parser.parse_args()
    hands = [hand for hand in read_hands(arguments.paths) if hand.status == "ok"]
    choices = {}
    for bot in arguments.bots:
        advice = [one for one in advise(hands, bot) if one.played]
        choices[bot] = [one.decision.action.kind for one in advice]
    choices["played"] = [one.played.kind for one in advice if one.played]
    streets = {
        "preflop": [at for at, one in enumerate(advice) if not one.view.board],
        "postflop": [at for at, one in enumerate(advice) if one.view.board],
    }
    print(f"{len(hands):,} hands;", ", ".join(f"{len(v):,} {k}" for k, v in streets.items()))
    for one, other in combinations(choices, 2):
        same = [a == b for a, b in zip(choices[one], choices[other], strict=True)]
        shares = [f"{name} {fmean(same[at] for at in ats):.1%}" for name, ats in streets.items()]
        print(f"{one} and {other}:", ", ".join(shares))


if __name__ == "__main__":
    main()
