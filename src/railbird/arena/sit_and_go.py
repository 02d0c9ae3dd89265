"""Bots play a sit-and-go to its end; and candidates take the same seats and cards in many."""

import sys
from collections.abc import Iterator
from contextlib import redirect_stdout
from dataclasses import dataclass
from typing import Final

from railbird.arena.luck import prize_luck
from railbird.arena.measure import SIT_AND_GO, Measure
from railbird.arena.sample import Sample, Side
from railbird.arena.schedule import Round
from railbird.arena.seeds import Stream, derive_seed, seed_globals, seeded_globals, stream_rng
from railbird.arena.table import Table
from railbird.bots.spec import distinct_names
from railbird.bots.strategy import Strategy
from railbird.cards.variant import Variant
from railbird.game.dealer import Deal, shuffled_deals
from railbird.game.hand import Hand
from railbird.game.tournament import Structure, Tournament

STAGES: Final = ("early", "bubble", "in the money")


def play_out(tournament: Tournament, table: Table, seed: int, user_seed: int) -> Iterator[Hand]:
    """Each hand, once it is recorded. A seat's cards do not depend on who else is left."""
    has_user_code = any(not isinstance(chair.bot, Strategy) for chair in table.chairs.values())
    deals = shuffled_deals(stream_rng(seed, Stream.DECK), len(tournament.names), tournament.variant)
    while not tournament.over:
        deal, number = next(deals), tournament.hands + 1
        if has_user_code:
            seed_globals(user_seed + number)
        holes = [deal.holes[seat] for seat in tournament.order]
        hand = table.play(tournament.setup(), Deal(holes, deal.board), number)
        tournament.record(hand.result)
        yield hand


@dataclass(frozen=True)
class TournamentContest:
    """As a `CashContest`, with a tournament for a hand and the return in percent for the rate."""

    name: str
    sides: tuple[Side, ...]
    structure: Structure
    variant: Variant
    weight: float = 1.0
    mirrored: bool = False
    independent: bool = False
    forgive: bool = False

    @property
    def measure(self) -> Measure:
        return SIT_AND_GO

    @property
    def rotations(self) -> int:
        return 2 if self.mirrored else 1

    def play(self, round_: Round) -> Sample:
        sample = Sample(0, [0.0] * len(self.sides), [0.0] * len(self.sides))
        with seeded_globals(round_.seed), redirect_stdout(sys.stderr):
            for index in range(0, round_.hands, self.rotations):
                seed = derive_seed(round_.seed, Stream.ROUND, index)
                leads = [self._play_side(side, seed, sample) for side in range(len(self.sides))]
                sample.paired.add(sum(leads))
                sample.hands += self.rotations
        return sample

    def _play_side(self, index: int, seed: int, sample: Sample) -> float:
        """Add one tournament to the sample, and return what it adds to A's lead."""
        side, seats, buy_in = self.sides[index], self.structure.seats, self.structure.buy_in
        names, stream = distinct_names(side.specs), index if self.independent else 0
        order = stream_rng(seed, Stream.SEATING).permutation(seats).tolist()
        if self.mirrored:
            order = [(order[0] + step) % seats for step in range(seats)]
        seeds = [derive_seed(seed, Stream.BOT, stream, place) for place in range(seats)]
        table = Table(side.specs, names, seeds, forgive=self.forgive)
        tournament = Tournament(self.structure, [names[place] for place in order], self.variant)
        owners = {
            n: owner for n, owner in zip(names, side.owners, strict=True) if owner is not None
        }
        scale = 100 / buy_in * (2 / seats if self.mirrored else 1)
        values = dict.fromkeys(owners, float(buy_in))
        lead = plain = 0.0
        user_seed = derive_seed(seed, Stream.USER_CODE, stream)
        for hand in play_out(tournament, table, seed, user_seed):
            stage = _stage(len(hand.players), len(self.structure.payouts))
            after = {name: tournament.equity(tournament.names.index(name)) for name in values}
            for name, value in after.items():
                luck = prize_luck(hand, hand.setup.names.index(name))
                owner, gain = owners[name], scale * (value - values[name])
                sample.raw[owner] += gain
                sample.won[owner] += gain - scale * luck
                sign = -1 if owner else 1
                plain += sign * gain
                lead += sign * (gain - scale * luck)
                part = sample.parts.get(("stage", stage), 0.0) + sign * (gain - scale * luck)
                sample.parts["stage", stage] = part
            stacks = dict(zip(tournament.names, tournament.stacks, strict=True))
            values = {name: value for name, value in after.items() if stacks[name]}
            if not values:  # Nothing that the others do can change the candidates' prizes.
                break
        sample.plain[index].add(plain)
        sample.forgiven.update({c.name: c.forgiven for c in table.chairs.values() if c.forgiven})
        return lead


def _stage(players: int, paid: int) -> str:
    return STAGES[0] if players > paid + 1 else STAGES[1] if players > paid else STAGES[2]
