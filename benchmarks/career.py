"""Measure the career's tables, and write the rates into the package.

python benchmarks/career.py                # all of them
python benchmarks/career.py casino --seed 1 --dry-run
"""

import argparse
import json

from railbird import win_rate
from railbird.bots.personas.career import RATES_FILE, TABLES, YARDSTICKS


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("tables", nargs="*", default=list(TABLES), metavar="TABLE")
    parser.add_argument("--hands", type=int, default=60_000, help="at a table of personas")
    parser.add_argument("--solver-hands", type=int, default=2_400, help="at one of `best`")
    parser.add_argument("--seed", type=int, default=90_003, help="none that tables were chosen on")
    parser.add_argument("--dry-run", action="store_true", help="only print the rates")
    options = parser.parse_args()
    rates = json.loads(RATES_FILE.read_text(encoding="utf-8")) if RATES_FILE.exists() else {}
    for name in options.tables:
        bots = TABLES[name][1]
        hands = options.solver_hands if "best" in bots else options.hands
        won = {
            label: win_rate(yardstick, hands, options.seed, vs=bots, seats=6, sitting=50)
            for label, yardstick in YARDSTICKS.items()
        }
        print(f"| `{name}` | {' | '.join(map(str, won.values()))} | {hands:,} |", flush=True)
        rates[name] = {"hands": hands} | {
            label: {key: round(number, 1) for key, number in vars(rate).items()}
            for label, rate in won.items()
        }
        if not options.dry_run:
            RATES_FILE.write_text(json.dumps(rates, indent=1) + "\n", encoding="utf-8")


if __name__ == "__main__":
    main()
