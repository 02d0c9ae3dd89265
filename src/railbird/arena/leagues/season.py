"""How many rounds each pair gets, and its figure from them. Nothing here plays a hand.

Stopping a pair when it is ahead would flatter the leader, and a row of flattered results would
tilt the ranking. So the opening rounds decide how many follow, and always carry the same weight
however many that is. Both parts are then unbiased, and the interval needs no correction.
"""

from bisect import bisect_left
from collections.abc import Iterator, Mapping
from itertools import accumulate, takewhile
from statistics import fmean
from typing import Final

from railbird.arena.comparing.totals import FEWEST_TO_STOP
from railbird.arena.leagues.figure import Figure, RoundRate
from railbird.arena.leagues.fixtures import Fixture, Pair
from railbird.arena.leagues.play import RoundTakings

OPENING_SHARE: Final = 1 / 6
CLEARANCE: Final = 2.5
"""The later rounds aim to put the gap that the opening showed this many half-widths from 0."""


class Season:
    """`takings` is filled in from outside. Only the rounds that a pair is due ever count for it."""

    def __init__(
        self,
        fixtures: Mapping[Pair, list[Fixture]],
        takings: Mapping[Fixture, RoundTakings],
        even: bool,
    ) -> None:
        self.fixtures, self.takings = fixtures, takings
        first = next(iter(fixtures.values()))
        self.heads_up = len(first[0].seated) == 2
        self.hands_after = [0, *accumulate([fixture.hands for fixture in first])]
        """By the number of rounds, which are equally long for every pair."""
        self.most, self.limit = len(first), self.hands_after[-1]
        opening = max(FEWEST_TO_STOP, bisect_left(self.hands_after, OPENING_SHARE * self.limit))
        self.opening = self.most if even else min(opening, self.most)
        self.due = dict.fromkeys(fixtures, self.opening)
        self.spared = 0
        """Hands under the limit that the pairs are not expected to need."""
        self._one_table = all([set(pair) <= set(first[0].seated) for pair in fixtures])

    def waves(self) -> Iterator[list[Fixture]]:
        """Each must be played before the next is asked for."""
        yield self._unplayed()
        if self.opening < self.most:
            self._set_due({pair: self._planned(pair) for pair in self.due})
            yield self._unplayed()
            # Seldom, an opening misleads. No pair is left open with hands to spare.
            self._set_due({p: n if self._sign(p) else self.most for p, n in self.due.items()})
            yield self._unplayed()

    def counted(self, pair: Pair) -> list[Fixture]:
        return list(takewhile(self.takings.__contains__, self.fixtures[pair][: self.due[pair]]))

    def win_rate(self, pair: Pair, bot: int) -> Figure:
        """One of a pair's bb/100 for each seat that it holds, at the tables that they share."""
        rounds = self.counted(pair)
        hands = self.hands_after[len(rounds)]
        weights = [fixture.hands / hands for fixture in rounds]
        if self.opening < len(rounds) == self.due[pair]:
            early = self.hands_after[self.opening]
            later = (1 - early / self.limit) / (hands - early)
            weights = [
                fixture.hands * (1 / self.limit if place < self.opening else later)
                for place, fixture in enumerate(rounds)
            ]
        return Figure.of(
            [
                RoundRate(fixture.deck, self._rate(fixture, bot), fixture.hands, weight)
                for fixture, weight in zip(rounds, weights, strict=True)
            ]
        )

    def lead(self, pair: Pair) -> Figure:
        """Heads-up, the first bot's win rate. At a larger table, that less the second's."""
        first = self.win_rate(pair, pair[0])
        if self.heads_up:
            return first
        return Figure.sum([(1, first), (-1, self.win_rate(pair, pair[1]))])

    def _rate(self, fixture: Fixture, bot: int) -> float:
        seats = zip(fixture.seated, self.takings[fixture].won, strict=True)
        return 100 * fmean([won for seated, won in seats if seated == bot]) / fixture.hands

    def _sign(self, pair: Pair) -> int:
        return self.lead(pair).estimate().sign

    def _planned(self, pair: Pair) -> int:
        seen, early = self.lead(pair).estimate(), self.hands_after[self.opening]
        if seen.ci95 is None or not seen.sign:
            return self.most
        later = early * max(1, (CLEARANCE * seen.ci95 / seen.mean) ** 2)
        rounds = max(bisect_left(self.hands_after, early + later), self.opening + FEWEST_TO_STOP)
        return min(rounds, self.most)

    def _set_due(self, due: dict[Pair, int]) -> None:
        # Where all the bots sit at every table, one pair's further hands are everybody's.
        self.due = dict.fromkeys(due, max(due.values())) if self._one_table else due
        self.spared = sum([self.limit - self.hands_after[rounds] for rounds in self.due.values()])

    def _unplayed(self) -> list[Fixture]:
        """Round by round, so that a league that is cut short has results for every pair."""
        due = [
            fixtures[place]
            for place in range(max(self.due.values()))
            for pair, fixtures in self.fixtures.items()
            if place < self.due[pair]
        ]
        return [fixture for fixture in dict.fromkeys(due) if fixture not in self.takings]
