"""What the others are taken to hold in a sit-and-go, and to make of the prizes."""

from functools import lru_cache
from math import sqrt
from typing import Final

from railbird.bots.policies.line import hands_shown
from railbird.bots.policies.sit_and_go.leanings import Leanings, bent
from railbird.bots.policies.sit_and_go.push_fold import Push
from railbird.bots.policies.sit_and_go.showdowns import Numbers, showdowns
from railbird.bots.policies.sit_and_go.worth import Worth, chips_are_money
from railbird.bots.policies.split_pots import OFTEN_TIED
from railbird.bots.policies.spot import Spot
from railbird.equity.board import standing
from railbird.equity.percentile import random_equity
from railbird.game.action import CALL, FOLD, RAISE
from railbird.game.event import Acted
from railbird.game.hand import NOBODY
from railbird.game.icm import risk_premium
from railbird.game.view import View

COMMITTED: Final = 0.35
"""A raise of this share of the stack is taken for an all-in."""
_POT_LIMIT_DEPTH: Final = 0.6
"""A pot-sized raise commits only a much shorter stack."""
_LIMP_WIDTH: Final = 0.45

_risk_premium: Final = lru_cache(maxsize=64)(risk_premium)


class Reads:
    """From this hand's betting alone, as a persona takes them. `WatchfulReads` knows more."""

    def __init__(self, leanings: Leanings) -> None:
        self.leanings: Final = leanings

    def short_stack(self, view: View) -> float:
        """In chips. Antes make every stack shorter."""
        setup = view.setup
        unit = sqrt(float(setup.big_blind) * (sum(setup.blinds) + sum(setup.antes)) / 1.5)
        depth = self.leanings.given.sng_push_bb * max(unit, setup.big_blind)
        return depth * _POT_LIMIT_DEPTH if setup.variant.pot_limit else depth

    def looseness(self, spot: Spot, seat: int) -> float:
        """A factor on a seat's ranges."""
        return 1.0

    def awareness(self, spot: Spot, seat: int) -> float:
        """How far a seat plays for the prizes."""
        return self.leanings.awareness if seat == spot.view.seat else self.leanings.rivals_awareness

    def board_equity(self, spot: Spot) -> float:
        """After the flop, where each bet or call stands for more random hands to beat."""
        view = spot.view
        players = len(view.opponents) + 1
        equity = random_equity(view.hole, view.board, players, view.setup.variant)
        return float(equity ** _odds_on(view))

    def calling_equity(self, spot: Spot) -> tuple[float, float]:
        """The same in the face of a bet, and the chance of a split."""
        view, equity = spot.view, self.board_equity(spot)
        beaten, tied = standing(view.hole, view.board, view.setup.variant)
        if tied < OFTEN_TIED:
            return equity, 0.0
        rivals = len(view.opponents)
        unbeaten = (1 - beaten) ** (rivals * _odds_on(view))
        return max(equity, unbeaten / (rivals + 1)), unbeaten * tied / (tied + beaten)

    def premium(self, spot: Spot, seat: int, rival: int) -> float:
        """The risk premium that `seat` feels in playing `rival` for stacks."""
        setup = spot.view.setup
        if chips_are_money(setup):
            return 0.0
        return self.awareness(spot, seat) * _risk_premium(setup.stacks, setup.payouts, seat, rival)

    def edge(self, spot: Spot, seat: int, rival: int) -> float:
        """How much more `rival` has to fear from an all-in than `seat` has."""
        return self.premium(spot, rival, seat) - self.premium(spot, seat, rival)

    def equities(self, spot: Spot, raiser: int, rivals: list[int]) -> Numbers:
        """Each kind of starting hand's equity against these rivals."""
        view = spot.view
        table, short = showdowns(view.setup.variant), self.short_stack(view)
        turn = max([i for i, acted in enumerate(view.actions) if acted.seat == raiser])
        depth = min(stack_of(view, raiser), view.effective_stack)
        if view.actions[turn].to >= COMMITTED * depth:
            # Nobody pushes a deep stack as widely as the model allows.
            width = self.push(spot, raiser, view.actions[:turn]).width
            width *= min(1.0, short / depth) if short else 1.0
        else:
            others = [seat for seat in range(len(view.players)) if seat != raiser]
            gone = [acted.seat for acted in view.actions[:turn] if acted.kind is FOLD]
            feared = deepest(view, [seat for seat in others if seat not in gone])
            odds = self.leanings.boldness(self.edge(spot, raiser, feared))
            width = bent(_held(view, view.actions)[raiser], odds)
        width *= self.looseness(spot, raiser)
        # Odds against us add up over the rivals; whoever has called a push is stronger than it.
        against = 1 / table.against(width).clip(0.01) - 1
        if len(rivals) > 1:
            against += (len(rivals) - 1) * (1 / table.against(width / 2).clip(0.01) - 1)
        equities: Numbers = 1 / (1 + against)
        return equities

    def push(self, spot: Spot, seat: int, before: tuple[Acted, ...]) -> Push:
        """The push that `seat` could make after these actions."""
        view = spot.view
        setup, seats = view.setup, len(view.players)
        paid = [min(setup.stacks[s], setup.antes[s] + setup.blinds[s]) for s in range(seats)]
        favourite = (setup.opener - 1) % seats
        for acted in before:
            paid[acted.seat] += acted.paid
            if acted.kind is RAISE:
                favourite = acted.seat
        held = _held(view, before)
        in_turn = [(seat + step) % seats for step in range(1, seats)]
        holds = {other: held[other] for other in in_turn if held[other]}
        if favourite not in holds:
            favourite = next(iter(holds), NOBODY)
        worths = [Worth(setup, paid, self.awareness(spot, each)) for each in range(seats)]
        return Push(seat, holds, favourite, worths)


def _odds_on(view: View) -> float:
    """Each opponent is taken to hold the best of this many random hands."""
    return 1 + hands_shown(view) / len(view.opponents)


def _held(view: View, actions: tuple[Acted, ...]) -> list[float]:
    """The share of hands that each seat would play so, with raises of the usual size."""
    held = [1.0] * len(view.players)
    raised = 1.0
    for acted in actions:
        if acted.kind is RAISE:
            opening = 0.55 / max(1, view.setup.players_behind(acted.seat)) ** 0.6
            raised = held[acted.seat] = max(0.02, raised / 3) if acted.raises else opening
        elif acted.kind is CALL:
            held[acted.seat] = min(held[acted.seat], raised, _LIMP_WIDTH)
        elif acted.kind is FOLD:
            held[acted.seat] = 0.0
    return held


def rivals_in(view: View, raiser: int) -> list[int]:
    """The raiser, and whoever has matched the raise or has no chips left to."""
    players = view.players
    matched = [s for s in view.opponents if players[s].bet >= players[raiser].bet]
    return matched + [s for s in view.opponents if s not in matched and not players[s].stack]


def stack_of(view: View, seat: int) -> int:
    return view.players[seat].stack + view.players[seat].bet


def deepest(view: View, seats: list[int]) -> int:
    return max(seats, key=view.setup.stacks.__getitem__)
