"""What is counted, and in what unit: hands and bb/100, or tournaments and their return."""

from dataclasses import dataclass
from typing import Final

from railbird.errors import UsageError


@dataclass(frozen=True)
class Units:
    plays: str
    unit: str
    key: str
    """The unit in a JSON key."""
    winnings: str
    """What 100 plays at a rate of 1 come to."""
    usual_length: int
    until_limit: int
    shortest_sitting: int
    longest_sitting: int


# Bots need about 200 hands to learn a table, so a default sitting aims no lower.
CASH: Final = Units("hands", "bb/100", "bb_per_100", "Big blinds", 20_000, 1_000_000, 200, 2_000)
# Every tournament has fresh bots. They are grouped only so that a sample is less skewed.
SIT_AND_GO: Final = Units("tournaments", "% ROI", "roi_percent", "Buy-ins", 500, 20_000, 10, 20)
RERUNS: Final = 3
"""How much of the play is run again on other cards, unless the user says."""


def units_of(sit_and_go: object) -> Units:
    return SIT_AND_GO if sit_and_go else CASH


def length_of(
    sng: object, hands: int | None, tournaments: int | None, **cash: object
) -> int | None:
    """Whichever count applies. `cash` has the other settings that a sit-and-go cannot take."""
    if not sng:
        if tournaments is not None:
            raise UsageError("a number of tournaments needs a structure, such as --sng sng_9max")
        return hands
    if hands is not None:
        raise UsageError("a sit-and-go has no number of hands: give --tournaments")
    for name, value in cash.items():
        if value is not None:
            option = name.replace("_", "-")
            raise UsageError(f"--{option} is for cash games: a sit-and-go follows its structure")
    return tournaments
