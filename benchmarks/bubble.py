"""What minding the bubble at every depth gains, and the search over its dials.

python benchmarks/bubble.py          # the gain, for docs/reference/poker/tournaments.md
python benchmarks/bubble.py --tune
"""

import argparse
from pathlib import Path

from railbird import compare, sweep

LAST_FIVE = str(Path(__file__).with_name("last_five.toml"))
FIELDS = ("personas", "mixed")
RELEASED = (
    "g5@rival_icm_awareness=0.6,sng_loose_read=0,sng_tight_read=1,"
    "sng_pressure=0,sng_caution=0,sng_later_risk=0"
)
"""The sit-and-go play of release 0.1.0."""
DIALS = ("sng_pressure=2:12", "sng_caution=1:8", "sng_later_risk=0.6:2", "sng_loose_read=0:3")


def gain(workers: int | None) -> None:
    for table in (
        {"sng": LAST_FIVE, "field": FIELDS, "tournaments": 600},
        {"sng": LAST_FIVE, "vs": [RELEASED] * 4, "tournaments": 400},
        {"sng": "sng_9max_turbo", "field": "personas", "tournaments": 360},
    ):
        print(compare("g5", RELEASED, seed=31, workers=workers, **table), end="\n\n", flush=True)


def tune(workers: int | None) -> None:
    """A default changes only if the fresh tournaments of the confirmation bear the winner out."""
    study = sweep(
        "g5",
        DIALS,
        field=FIELDS,
        sng=LAST_FIVE,
        trials=12,
        tournaments=100,
        confirm_tournaments=300,
        seed=30,
        workers=workers,
    )
    print(study.winner, study.confirmation and study.confirmation.difference, "% ROI")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--tune", action="store_true")
    parser.add_argument("--workers", type=int)
    given = parser.parse_args()
    (tune if given.tune else gain)(given.workers)


if __name__ == "__main__":
    main()
