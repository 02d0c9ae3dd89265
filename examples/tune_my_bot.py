"""Judge the bot of `my_bot.py` against `g5`, and tune its two parameters.

python examples/tune_my_bot.py       # a glance: too few hands to settle anything
python examples/tune_my_bot.py 6000  # hands for each trial
"""

import sys
from pathlib import Path

from railbird import compare, sweep

BOT = f"{Path(__file__).with_name('my_bot.py')}:pot_odds"

if __name__ == "__main__":  # Workers may import this file.
    hands, trials, workers = (int(sys.argv[1]), 24, None) if sys.argv[1:] else (24, 2, 1)

    result = compare(BOT, "g5", hands=3 * hands, workers=workers)
    print(f"pot_odds minus g5: {result.difference} bb/100")

    knobs = ["bet_edge", "call_margin"]
    study = sweep(BOT, knobs, vs=["g5"], trials=trials, hands=hands, workers=workers)
    print(f"{study.winner} gains {study.confirmation.difference} bb/100 on fresh deals")
