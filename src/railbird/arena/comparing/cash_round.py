"""A round of a cash matchup: candidates take the same seats, cards and random numbers."""

from itertools import groupby
from math import ceil
from operator import itemgetter
from typing import Final

from railbird.arena.comparing.junctions import parting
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
_AFTER_THE_HAND: Final = 1 << 31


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
        self.gives_mixes = all([side.tables[0].gives_mixes for side in self.sides])
        candidates = [matchup.candidates(at) for at in range(len(self.sides))]
        luck = derive_seed(seed, Stream.LUCK)
        self.scorers = [
            Scorer([side.tables[turn] for side in self.sides], candidates, matchup.reruns, luck)
            for turn in turns
        ]
        self.counts_for = 2 if matchup.mirrored else 1

    def play(self, hands: int) -> None:
        for _, deals in groupby(self.sides[0].deals(ceil(hands / self.counts_for)), itemgetter(0)):
            leads = [self._play_sides(*deal) for deal in deals]
            self.result.plays += self.counts_for * len(leads)
            self.result.paired.add(sum(leads), 1)
        self.result.reruns += sum([scorer.reruns_played for scorer in self.scorers])
        for side in self.sides:
            self.result.count_forgiven(side)

    def _play_sides(self, count: int, rotation: int, deal: Deal) -> float:
        """Play one hand on every side, and return what it adds to A's lead."""
        hands: list[Hand] = []
        for at, side in enumerate(self.sides):
            self._seed_users(count, rotation, at)
            setup = side.setup(count, rotation)
            hands.append(side.tables[rotation].play_out(setup, deal, count + 1))
        leads: dict[int, float] = {}
        scorer = self.scorers[rotation]
        for at, scores in enumerate(scorer.scores(hands)):
            self._seed_users(count, rotation, at, _AFTER_THE_HAND)
            self.sides[at].tables[rotation].announce(hands[at])
            plain = 0.0
            for seat, candidate, chips in scores:
                raw = hands[at].settle().won(seat) * self.scale
                lead, raw_lead = self.result.add(candidate, chips * self.scale, raw)
                leads[seat] = leads.get(seat, 0.0) + lead
                plain += raw_lead
            self.result.plain[at].add(plain, 1)
        self.result.parted += self.counts_for * scorer.parted
        if len(hands) == 2 and any(leads.values()):
            _attribute(self.matchup, self.result, hands[0], hands[1], leads)
        return sum(leads.values())

    def _seed_users(self, count: int, rotation: int, side: int, stage: int = 0) -> None:
        """Afresh each hand, so that sides stay in step after they have played differently."""
        if not self.gives_mixes:
            hand = count * self.seats + rotation
            seed_globals(self.seed + stage + hand * 2 + self.streams[side])


def _attribute(
    matchup: Matchup, result: RoundResult, first: Hand, second: Hand, leads: dict[int, float]
) -> None:
    """Book a lead to its position, to the street where play parted, and to the opponents."""
    setup, total, seats = first.setup, sum(leads.values()), len(first.players)
    parts = [("position", setup.position(seat), lead) for seat, lead in leads.items()]
    if matchup.mirrored and seats == 2:
        parts = []  # What A wins in one seat B loses in the other, so both halves are equal.
    index = parting(first, second)
    street = first.actions[-1 if index is None else index].street if first.actions else PREFLOP
    parts.append(("street", STREETS[street].label, total))
    if not matchup.mirrored:
        others = [seat for seat in range(seats) if seat not in leads]
        paid = [first.paid(seat) + second.paid(seat) for seat in others]
        for seat, chips in zip(others, paid, strict=True):
            share = chips / sum(paid) if any(paid) else 1 / len(others)
            parts.append(("opponent", setup.names[seat].partition("#")[0], total * share))
    for kind, label, lead in parts:
        result.parts[kind, label] += lead
