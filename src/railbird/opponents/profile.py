"""All that has been seen of one player, or of everyone at one table."""

from math import exp, log
from typing import Final

from mypy_extensions import mypyc_attr

from railbird.cards.holdings import CLASS_COUNT, CLASS_NAMES, hand_class
from railbird.game.event import HandEnded
from railbird.opponents.accuracy import Accuracy
from railbird.opponents.habits import WIDTH, count_tracked
from railbird.opponents.stats import AF, VPIP, Counts, Tally

NOT_SHOWN: Final = -1
_LOG_HALF: Final = log(0.5)


class Sighting:
    """One player in one hand: the counts, the class shown down, and the seats dealt."""

    def __init__(self, counts: Counts, shown: int, seats: int) -> None:
        self.counts: Final = counts
        # Most players fold at once, and leave all but two or three pairs at 0.
        self.places: Final = [at for at in range(0, WIDTH, 2) if counts[at + 1] or counts[at]]
        self.shown: Final = shown
        self.shortness: Final = shortness(seats)


def sightings_of(hand: HandEnded) -> list[Sighting]:
    """What a finished hand says of each seat."""
    seats = len(hand.folded)
    showdown = hand.setup.variant.hole_cards == 2 and hand.showdown
    sightings = []
    for seat, counts in enumerate(count_tracked(hand)):
        cards = hand.shown[seat]
        shown = hand_class(cards[0], cards[1]) if showdown and len(cards) == 2 else NOT_SHOWN
        sightings.append(Sighting(counts, shown, seats))
    return sightings


def showdown_counts(profile: "Profile") -> dict[str, int]:
    """How often each starting hand was shown down, for those that were."""
    return {CLASS_NAMES[cell]: count for cell, count in enumerate(profile.showdowns) if count}


def shortness(seats: int) -> float:
    """How short-handed a table is: 0 with six seats, and more with fewer."""
    return log(6 / seats)


@mypyc_attr(serializable=True)
class Profile:
    """Raw totals, and moving averages that forget."""

    def __init__(self) -> None:
        self.hands = 0
        self.tally = Tally()  # A table's has a hand for each seat dealt.
        self.recent: list[float] = [0.0] * WIDTH  # Decayed `Counts`.
        self.recent_shortness = 0.0  # Summed over VPIP's chances, and decayed with them.
        self.showdowns: list[int] = [0] * CLASS_COUNT
        self.accuracy = Accuracy()

    def add_player(self, sighting: Sighting, half_life: float) -> None:
        """Take in one hand of this player's. The half-life counts each statistic's own chances."""
        self.hands += 1
        fade = _LOG_HALF / half_life
        self._add(sighting, fade, exp(fade))

    def add_table(self, sightings: list[Sighting], half_life: float) -> None:
        """Take in one hand of this table's. It remembers as many hands as a player's profile."""
        self.hands += 1
        fade = _LOG_HALF / (half_life * len(sightings))
        keep = exp(fade)
        for sighting in sightings:
            self._add(sighting, fade, keep)

    def _add(self, sighting: Sighting, fade: float, keep: float) -> None:
        counts, recent = sighting.counts, self.recent
        self.tally.add_at(counts, sighting.places)
        for place in sighting.places:
            hits, chances = counts[place], counts[place + 1]
            # AF's bets are not among its calls, and each of either is a chance to learn it.
            trials = hits + chances if place == AF else chances
            kept = keep if trials == 1 else exp(fade * trials)
            recent[place] = recent[place] * kept + hits
            recent[place + 1] = recent[place + 1] * kept + chances
        if counts[VPIP + 1]:
            self.recent_shortness = self.recent_shortness * keep + sighting.shortness
        if sighting.shown != NOT_SHOWN:
            self.showdowns[sighting.shown] += 1

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Profile) and self.__getstate__() == other.__getstate__()
