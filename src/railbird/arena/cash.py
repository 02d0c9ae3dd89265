"""Cash-game contests: candidates take the same seats, cards and random numbers."""

import sys
from contextlib import redirect_stdout
from dataclasses import dataclass
from math import ceil
from typing import Final

from railbird.arena.luck import Turn
from railbird.arena.measure import CASH, Measure
from railbird.arena.reruns import RERUNS, Referee
from railbird.arena.sample import Sample, Side
from railbird.arena.schedule import Round
from railbird.arena.seeds import Stream, derive_seed, seed_globals, seeded_globals, stream_rng
from railbird.arena.stakes import BIG_BLIND, Stakes
from railbird.arena.table import Table
from railbird.bots.decision import Decision
from railbird.bots.spec import distinct_names
from railbird.bots.strategy import Strategy
from railbird.game.action import PREFLOP, STREETS, Action
from railbird.game.dealer import Deal, shuffled_deals
from railbird.game.hand import Hand
from railbird.game.view import View

_BB_PER_100: Final = 100 / BIG_BLIND


@dataclass(frozen=True)
class CashContest:
    """Each side plays every deal."""

    name: str
    sides: tuple[Side, ...]
    stakes: Stakes
    weight: float = 1.0
    mirrored: bool = False
    """The candidates share a table, and the second side is the first with their seats swapped."""
    independent: bool = False
    """Each side draws its own random numbers."""
    forgive: bool = False
    reruns: int = RERUNS

    @property
    def has_user_code(self) -> bool:
        return any(not spec.config for side in self.sides for spec in side.specs)

    @property
    def measure(self) -> Measure:
        return CASH

    @property
    def rotations(self) -> int:
        return 2 if self.mirrored else len(self.sides[0].specs)

    def play(self, round_: Round) -> Sample:
        sides = len(self.sides)
        sample = Sample(0, [0.0] * sides, [0.0] * sides)
        size = round_.sitting * self.rotations
        sample.sitting = min(round_.sitting, ceil(round_.hands / self.rotations))
        # What users' bots print goes to standard error, so that it cannot spoil --json.
        with seeded_globals(round_.seed), redirect_stdout(sys.stderr):
            for index, first in enumerate(range(0, round_.hands, size)):
                seed = derive_seed(round_.seed, Stream.ROUND, index)
                _Sitting(self, seed, sample).play(min(size, round_.hands - first))
        return sample


class _ScoredTable:
    """One side's fresh bots. After each hand, `scores` has its candidates' seats."""

    def __init__(
        self, contest: CashContest, side: Side, order: list[int], seeds: list[int], seed: int
    ) -> None:
        names = distinct_names(side.specs)
        self.table = Table(side.specs, names, seeds, forgive=contest.forgive)
        self.table.witness, self.table.auditor = self._note, self._audit
        self.owners = dict(zip(names, side.owners, strict=True))
        seated = [names[place] for place in order]
        self.setups = [contest.stakes.setup(seated[n:] + seated[:n]) for n in range(len(names))]
        self.ours: dict[str, Strategy] = {
            name: self.table.chairs[name].bot
            for name, spec in zip(names, side.specs, strict=True)
            if spec.config
        }
        # A user's bot may remember what it is asked, so it is never asked about a rerun.
        self.referee = Referee(self.ours, 0 if contest.has_user_code else contest.reruns, seed)
        self.turns: list[Turn] = []
        self.scores: list[tuple[int, int, float]] = []  # Seat, owner, and chips less luck.

    def _note(self, hand: Hand, view: View, answer: Action | Decision) -> None:
        self.turns.append(Turn(view, answer, self.ours.get(view.me.name)))

    def _audit(self, hand: Hand) -> None:
        owners = [self.owners[name] for name in hand.setup.names]
        scored = [(seat, owner) for seat, owner in enumerate(owners) if owner is not None]
        won = self.referee.corrected(hand, self.turns, [seat for seat, _ in scored])
        self.scores = [(*pair, chips) for pair, chips in zip(scored, won, strict=True)]
        self.turns = []


class _Sitting:
    """Adds one sitting to a sample."""

    def __init__(self, contest: CashContest, seed: int, sample: Sample) -> None:
        self.contest, self.seed, self.sample = contest, seed, sample
        self.seats = seats = len(contest.sides[0].specs)
        self.scale = _BB_PER_100 / (seats // 2 if contest.mirrored else 1)
        order = list(range(seats))
        if not contest.mirrored:
            order = stream_rng(seed, Stream.SEATING).permutation(seats).tolist()
        self.streams = [side if contest.independent else 0 for side in range(len(contest.sides))]
        luck = derive_seed(seed, Stream.LUCK)
        self.tables = [
            [
                _ScoredTable(contest, side, order, self._bot_seeds(rotation, stream), luck)
                for side, stream in zip(contest.sides, self.streams, strict=True)
            ]
            for rotation in range(1 if contest.mirrored else seats)
        ]
        self.has_user_code = contest.has_user_code

    def play(self, hands: int) -> None:
        contest, sample = self.contest, self.sample
        deals = shuffled_deals(
            stream_rng(self.seed, Stream.DECK), self.seats, contest.stakes.variant
        )
        for number in range(ceil(hands / contest.rotations)):
            deal, lead = next(deals), 0.0
            for rotation in range(min(len(self.tables), hands - number * contest.rotations)):
                lead += self._play_sides(deal, number, rotation)
                sample.hands += 2 if contest.mirrored else 1
            sample.paired.add(lead)
        for tables in self.tables:
            for scored in tables:
                sample.reruns += scored.referee.played
                chairs = scored.table.chairs.values()
                sample.forgiven.update({c.name: c.forgiven for c in chairs if c.forgiven})

    def _bot_seeds(self, rotation: int, stream: int) -> list[int]:
        return [derive_seed(self.seed, Stream.BOT, rotation, stream, p) for p in range(self.seats)]

    def _play_sides(self, deal: Deal, number: int, rotation: int) -> float:
        """Play one hand on every side, and return what it adds to A's lead."""
        sample, hands = self.sample, []
        leads: dict[int, float] = {}
        for side, scored in enumerate(self.tables[rotation]):
            if self.has_user_code:
                # Afresh each hand, so that sides stay in step after they have played differently.
                seed_globals(self.seed + (number * self.seats + rotation) * 2 + self.streams[side])
            setup = scored.setups[(number + rotation) % self.seats]
            hand = scored.table.play(setup, deal, number + 1)
            hands.append(hand)
            plain = 0.0
            for seat, owner, chips in scored.scores:
                raw, sign = hand.settle().won(seat) * self.scale, -1 if owner else 1
                sample.raw[owner] += raw
                sample.won[owner] += chips * self.scale
                plain += sign * raw
                leads[seat] = leads.get(seat, 0.0) + sign * chips * self.scale
            sample.plain[side].add(plain)
        if len(hands) == 2 and any(leads.values()):
            self._attribute(hands[0], hands[1], leads)
        return sum(leads.values())

    def _attribute(self, first: Hand, second: Hand, leads: dict[int, float]) -> None:
        """Book a lead to its position, to the street where play parted, and to the opponents."""
        setup, total = first.setup, sum(leads.values())
        parts = [("position", setup.position(seat), lead) for seat, lead in leads.items()]
        if self.contest.mirrored and self.seats == 2:
            parts = []  # What A wins in one seat B loses in the other, so both halves are equal.
        street = first.actions[-1].street if first.actions else PREFLOP
        for one, other in zip(first.actions, second.actions, strict=False):
            if one.kind is not other.kind or one.to != other.to:
                street = one.street
                break
        parts.append(("street", STREETS[street].label, total))
        if not self.contest.mirrored:
            others = [seat for seat in range(self.seats) if seat not in leads]
            paid = [first.paid(seat) + second.paid(seat) for seat in others]
            for seat, chips in zip(others, paid, strict=True):
                share = chips / sum(paid) if any(paid) else 1 / len(others)
                parts.append(("opponent", setup.names[seat].partition("#")[0], total * share))
        for kind, label, lead in parts:
            self.sample.parts[kind, label] = self.sample.parts.get((kind, label), 0.0) + lead
