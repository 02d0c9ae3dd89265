"""Main and side pots: who may win each, and how it is divided."""

from typing import Final

from mypy_extensions import mypyc_attr

from railbird.game.rules import Setup
from railbird.game.value import Value


@mypyc_attr(acyclic=True)
class Pot(Value):
    def __init__(self, amount: int, seats: tuple[int, ...]) -> None:
        self.amount: Final = amount
        self.seats: Final = seats  # Those who may win it, from the left of the button.


def build_pots(setup: Setup, antes: list[int], wagers: list[int], live: list[int]) -> list[Pot]:
    """The main pot, then the side pots, from what each seat has paid."""
    pots = [Pot(setup.dead_money, tuple(live))] if setup.dead_money else []
    if antes.count(0) < len(antes):
        # Whoever paid their own ante in full contests all dead money, a big-blind ante included.
        trim, full = setup.rules.trim_antes, max(antes)
        claims = [paid if trim and paid < setup.antes[s] else full for s, paid in enumerate(antes)]
        _add_layers(pots, antes, claims, live)
    _add_layers(pots, wagers, wagers, live)
    return pots


def _add_layers(pots: list[Pot], paid: list[int], claims: list[int], live: list[int]) -> None:
    levels = sorted({claims[seat] for seat in live})
    floor = 0
    for level in levels:
        # Chips of folded players above every live claim stay in the last pot.
        ceiling = max(paid) if level == levels[-1] else level
        amount = 0
        for chips in paid:
            amount += min(chips, ceiling) - min(chips, floor)
        floor = level
        if not amount:
            continue
        seats = tuple([seat for seat in live if claims[seat] >= level])
        if pots and pots[-1].seats == seats:
            amount += pots.pop().amount
        pots.append(Pot(amount, seats))


def after_rake(pots: list[Pot], rake: int) -> list[Pot]:
    """The pots less the rake, each paying in proportion to its size."""
    if not rake:
        return pots
    left = sum([pot.amount for pot in pots])
    raked: list[Pot] = []
    for pot in pots:
        part = rake * pot.amount // left
        raked.append(Pot(pot.amount - part, pot.seats))
        rake -= part
        left -= pot.amount
    return raked


def split(amount: int, ways: int) -> list[int]:
    """Equal shares, with the odd chips going one each to the first."""
    share, odd = amount // ways, amount % ways
    return [share + (1 if place < odd else 0) for place in range(ways)]
