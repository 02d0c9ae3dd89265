"""A round of a cash matchup: candidates take the same seats, cards and random numbers."""

from itertools import groupby
from math import ceil
from operator import itemgetter
from typing import Final

from railbird.arena.comparing.matchup import Matchup, RoundResult
from railbird.arena.comparing.reruns import Scorer
from railbird.arena.duplicate import Rotations
from railbird.arena.schedule import Round
from railbird.arena.seeds import Stream, derive_seed, seed_globals
from railbird.arena.stakes import BIG_BLIND
from railbird.game.action import PREFLOP, STREETS
from railbird.game.dealer import Deal
from railbird.game.hand import Hand

_BB_PER_100: Final = 100 / BIG_BLIND


def play_cash_round(matchup: Matchup, round_: Round) -> RoundResult:
    result = RoundResult(sitting=min(round_.sitting, ceil(round_.hands / matchup.rotations)))
    size = round_.sitting * matchup.rotations
    for index, first in enumerate(range(0, round_.hands, size)):
        seed = derive_seed(round_.seed, Stream.ROUND, index)
        _Sitting(matchup, seed, result).play(min(size, round_.hands - first))
    return result


class _Sitting:
    """Adds one sitting to a round's result."""

    def __init__(self, matchup: Matchup, seed: int, result: RoundResult) -> None:
        self.matchup, self.seed, self.result = matchup, seed, result
        self.seats = seats = len(matchup.sides[0].specs)
        self.scale = _BB_PER_100 / (seats // 2 if matchup.mirrored else 1)
        self.streams = [side * matchup.independent for side in range(len(matchup.sides))]
        turns = range(1 if matchup.mirrored else seats)
        self.sides = [
            Rotations(lineup, seed, [(turn, stream) for turn in turns], (), not matchup.mirrored)
            for lineup, stream in zip(matchup.sides, self.streams, strict=True)
        ]
        # A bot that does not give mixes may remember what it is asked, or draw from `random`.
        self.gives_mixes = all([side.tables[0].gives_mixes for side in self.sides])
        reruns, luck = matchup.reruns * self.gives_mixes, derive_seed(seed, Stream.LUCK)
        self.scorers = [
            [Scorer(table, matchup.candidates(at), reruns, luck) for table in side.tables]
            for at, side in enumerate(self.sides)
        ]

    def play(self, hands: int) -> None:
        counts_for = 2 if self.matchup.mirrored else 1
        for _, deals in groupby(self.sides[0].deals(ceil(hands / counts_for)), itemgetter(0)):
            leads = [self._play_sides(*deal) for deal in deals]
            self.result.plays += counts_for * len(leads)
            self.result.paired.add(sum(leads), 1)
        for side, scorers in zip(self.sides, self.scorers, strict=True):
            self.result.reruns += sum([scorer.reruns_played for scorer in scorers])
            self.result.count_forgiven(side)

    def _play_sides(self, count: int, rotation: int, deal: Deal) -> float:
        """Play one hand on every side, and return what it adds to A's lead."""
        hands: list[Hand] = []
        leads: dict[int, float] = {}
        for at, side in enumerate(self.sides):
            if not self.gives_mixes:
                # Afresh each hand, so that sides stay in step after they have played differently.
                seed_globals(self.seed + (count * self.seats + rotation) * 2 + self.streams[at])
            hands.append(side.play(count, rotation, deal, count + 1))
            plain = 0.0
            for seat, candidate, chips in self.scorers[at][rotation].scores:
                raw = hands[-1].settle().won(seat) * self.scale
                lead, raw_lead = self.result.add(candidate, chips * self.scale, raw)
                leads[seat] = leads.get(seat, 0.0) + lead
                plain += raw_lead
            self.result.plain[at].add(plain, 1)
        if len(hands) == 2 and any(leads.values()):
            _attribute(self.matchup, self.result, hands[0], hands[1], leads)
        return sum(leads.values())


def _attribute(
    matchup: Matchup, result: RoundResult, first: Hand, second: Hand, leads: dict[int, float]
) -> None:
    """Book a lead to its position, to the street where play parted, and to the opponents."""
    setup, total, seats = first.setup, sum(leads.values()), len(first.players)
    parts = [("position", setup.position(seat), lead) for seat, lead in leads.items()]
    if matchup.mirrored and seats == 2:
        parts = []  # What A wins in one seat B loses in the other, so both halves are equal.
    street = first.actions[-1].street if first.actions else PREFLOP
    for one, other in zip(first.actions, second.actions, strict=False):
        if one.kind is not other.kind or one.to != other.to:
            street = one.street
            break
    parts.append(("street", STREETS[street].label, total))
    if not matchup.mirrored:
        others = [seat for seat in range(seats) if seat not in leads]
        paid = [first.paid(seat) + second.paid(seat) for seat in others]
        for seat, chips in zip(others, paid, strict=True):
            share = chips / sum(paid) if any(paid) else 1 / len(others)
            parts.append(("opponent", setup.names[seat].partition("#")[0], total * share))
    for kind, label, lead in parts:
        result.parts[kind, label] += lead
