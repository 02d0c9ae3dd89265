"""One pass over any number of hands: exact statistics, and a random sample to fit to."""

import random
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Final

from railbird.bots.personas.mood import Mood
from railbird.bots.personas.traits import Temper
from railbird.cards.variant import Variant
from railbird.errors import RailbirdError, suggestion
from railbird.game.hand import Hand
from railbird.history.replayed import Replayed
from railbird.opponents.recorded import seat_names, shows_style
from railbird.opponents.stats import Tally, count_hand
from railbird.tuning.cloning.size_stats import SizeTally

MAX_HANDS: Final = 6000
_NAMES_KEPT: Final = 10_000


@dataclass(frozen=True)
class SampledHand:
    """A finished hand, and the seats in it that count, each with its player's level of tilt."""

    hand: Hand
    moods: dict[int, float]


class HandSample:
    def __init__(self, seed: int) -> None:
        self.tally: Final = Tally()
        self.sizes: Final = SizeTally()
        """Both are of every seat met, kept or not."""
        self.hands = 0
        self.left_out = 0
        """Bomb pots and hands with two boards."""
        self.kept: Final[list[SampledHand]] = []
        """In a random order, so that any first part of it is a fair sample too."""
        self._random = random.Random(seed)

    def offer(self, seated: SampledHand, counts: list[list[int]]) -> None:
        if not seated.moods:
            return
        assert seated.hand.result is not None
        for seat in seated.moods:
            self.tally.add(counts[seat])
            self.sizes.add(seated.hand.result, seat)
        self.hands += 1
        place = self._random.randrange(self.hands)
        if len(self.kept) < MAX_HANDS:
            self.kept.append(seated)
            self.kept[-1], self.kept[place] = self.kept[place], seated
        elif place < MAX_HANDS:
            self.kept[place] = seated


def draw_samples(
    hands: Iterable[Replayed], player: str | None, variant: Variant, seed: int
) -> tuple[HandSample, HandSample]:
    """The player's sample, and that of everyone else. With no player, the first is the pool's."""
    own, others = HandSample(seed), HandSample(seed)
    temper = Temper()
    moods: dict[str, Mood] = {}
    other_games: Counter[str] = Counter()
    met_anonymous = False
    for replayed in hands:
        hand = replayed.played
        result, names = hand.result, seat_names(replayed)
        if result is None:
            continue
        if hand.setup.variant.name != variant.name:
            other_games[hand.setup.variant.name] += player is None or player in names
            continue
        if not shows_style(hand):
            own.left_out += player is None or player in names
            continue
        if len(moods) > _NAMES_KEPT:
            moods = {name: mood for name, mood in moods.items() if name == player}
        ours, theirs = SampledHand(hand, {}), SampledHand(hand, {})
        seats = replayed.seats_of(player)
        for seat, person in enumerate(replayed.people):
            if player is None and seat not in seats:
                continue
            mood = Mood() if person is None else moods.setdefault(person, Mood())
            met_anonymous |= person is None and names[seat] == player
            (ours if seat in seats else theirs).moods[seat] = mood.level
            mood.record(result.won(seat) / hand.setup.big_blind, temper.temper, temper.fade)
        counts = count_hand(result)
        own.offer(ours, counts)
        others.offer(theirs, counts)
    if own.hands:
        return own, others

    whose = "" if player is None else f" of {player[:60]!r}"
    if met_anonymous:
        hint = " That name stands for different people from hand to hand: clone the pool."
    elif own.left_out:
        hint = " Bomb pots and hands with two boards do not count."
    elif +other_games:
        hint = f" There are {' and '.join(+other_games)} hands: choose that game."
    else:
        hint = "" if player is None else suggestion(player, moods)
    raise RailbirdError(f"there is no finished {variant.name} hand{whose}.{hint}")
