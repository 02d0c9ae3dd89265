"""What dealing a drill's spot costs, and what a player scores who always presses one button."""

import argparse
from collections import defaultdict
from statistics import median
from time import process_time

from railbird.bots.files import load_preset
from railbird.study.drilling.dealing import SpotOrder, deal
from railbird.study.drilling.terms import DrillTerms

BUTTONS = {
    "fold, or check": lambda actions: 0,
    "check or call": lambda actions: actions.index("call" if "call" in actions else "check"),
    "the smallest bet or raise": lambda actions: (
        actions.index("raise") if "raise" in actions else len(actions) - 1
    ),
}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--opponent", help="A preset. Without one, sound play.")
    parser.add_argument("--spots", type=int, default=6, help="Of each everyday kind.")
    given = parser.parse_args()
    terms = DrillTerms(opponent=given.opponent)
    opponent = load_preset(given.opponent) if given.opponent else None
    seconds, right, dealt = defaultdict(list), defaultdict(int), 0
    for seed, kind in enumerate(terms.kinds * given.spots):
        start = process_time()
        spot = deal(SpotOrder(terms, kind, opponent, seed))
        seconds[kind.leak.street.label].append(process_time() - start)
        if spot:
            dealt += 1
            actions = [option["action"] for option in spot.question["options"]]
            for name, press in BUTTONS.items():
                right[name] += spot.solution["options"][press(actions)]["verdict"] != "miss"
    for street, times in seconds.items():
        print(f"{street}: median {median(times):.2f} s, slowest {max(times):.2f} s of {len(times)}")
    print(f"{dealt} of {len(terms.kinds) * given.spots} dealt. Right, by always pressing:")
    for name, count in right.items():
        print(f"  {name}: {count / dealt:.0%}")


if __name__ == "__main__":
    main()
