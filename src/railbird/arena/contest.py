"""Seating candidates: in turn among a field's bots, or against each other."""

from collections.abc import Sequence

from railbird.arena.cash import CashContest
from railbird.arena.field import Field
from railbird.arena.reruns import RERUNS
from railbird.arena.sample import Contest, Side
from railbird.arena.sit_and_go import TournamentContest
from railbird.arena.stakes import Stakes
from railbird.bots.spec import BotSpec
from railbird.errors import UsageError
from railbird.game.rules import MAX_SEATS, MIN_SEATS
from railbird.game.tournament import Structure


def in_field(
    candidates: Sequence[BotSpec],
    field: Field,
    *,
    independent: bool = False,
    forgive: bool = False,
    reruns: int = RERUNS,
) -> Contest:
    """One candidate, or two in turn, in every seat of a table of the field's bots."""
    variant = field.stakes.variant
    for candidate in candidates:
        candidate.check_game(variant)
    others = (None,) * len(field.opponents)
    sides = tuple([Side((*field.opponents, bot), (*others, i)) for i, bot in enumerate(candidates)])
    manner = (field.weight, False, independent, forgive)
    if field.structure is not None:
        return TournamentContest(field.name, sides, field.structure, variant, *manner)
    return CashContest(field.name, sides, field.stakes, *manner, reruns)


def head_to_head(
    a: BotSpec,
    b: BotSpec,
    seats: int,
    stakes: Stakes,
    structure: Structure | None = None,
    *,
    independent: bool = False,
    forgive: bool = False,
    reruns: int = RERUNS,
) -> Contest:
    """A and B in alternate seats, and then in each other's."""
    if structure is None and (seats % 2 or not MIN_SEATS <= seats <= MAX_SEATS):
        raise UsageError(f"two bots cannot share {seats} seats: take 2, 4, 6, 8 or 10")
    a.check_game(stakes.variant)
    b.check_game(stakes.variant)
    seatings = [tuple([(seat + first) % 2 for seat in range(seats)]) for first in (0, 1)]
    sides = tuple([Side(tuple([(a, b)[owner] for owner in owners]), owners) for owners in seatings])
    name = "heads-up" if seats == 2 else f"{(seats + 1) // 2} against {seats // 2}"
    manner = (1.0, True, independent, forgive)
    if structure is not None:
        return TournamentContest(name, sides, structure, stakes.variant, *manner)
    return CashContest(name, sides, stakes, *manner, reruns)
