"""Plans before the flop, by class of starting hand."""

from typing import Final

import numpy as np

from railbird.bots.decision import Facts, Mix, mixed
from railbird.bots.policies import sizing
from railbird.bots.policies.adaptation import clamp
from railbird.bots.policies.ranges import balance
from railbird.bots.policies.ranges.balance import MOST_BLUFFS, Doubts
from railbird.bots.policies.ranges.parameters import PreflopRange
from railbird.bots.policies.ranges.plan import SLIP, Defence, RangePlan, defence_branch, ramp
from railbird.bots.policies.situation import Situation
from railbird.bots.policies.spot import Spot
from railbird.cards.card import Cards
from railbird.cards.holdings import CLASS_COUNT, CLASS_OF, Weights, hand_class
from railbird.cards.variant import Variant
from railbird.equity.preflop import class_equities, preflop_equity
from railbird.game.action import RAISE, Action
from railbird.game.event import Acted
from railbird.opponents.tendencies import DEFAULT_TENDENCIES, at_seats

COMMITTED: Final = 0.36
"""Of the stack: past this, a raise before the flop cannot fold to a shove."""
_NARROWEST: Final = 0.01
_SHOVE_EQUITY: Final = 0.32
"""What a bluff keeps when its shove is called."""
_BLUFF_REACH: Final = 0.0625
"""How far from the price, in equity, a hand may be and still re-raise as a bluff."""


class Classes:
    """The starting hands of a game, as one bot sees them."""

    def __init__(self, ranks: list[float], params: PreflopRange) -> None:
        self.ranks: Final = ranks
        self.order: Final = sorted(range(CLASS_COUNT), key=ranks.__getitem__)
        self.holding_ranks: Final = np.array(ranks).take(CLASS_OF)
        self.shapes: Final = [_shape(cell // 13, cell % 13, params) for cell in range(CLASS_COUNT)]


def _shape(row: int, column: int, params: PreflopRange) -> float:
    """What a class realises of its equity, beyond a plain offsuit hand."""
    if row == column:
        return params.realised_pair
    connected = params.realised_connected * max(0, 4 - abs(row - column)) / 3
    return connected + (params.realised_suited if row < column else 0.0)


class _Against:
    """Equities against a range: of one hand, or of every class once that is asked for."""

    def __init__(self, weights: Weights, variant: Variant) -> None:
        self._weights: Final = weights
        self._variant: Final = variant
        self._by_class: list[float] = []

    def equity(self, kind: int, hole: Cards) -> float:
        if hole:
            return max(0.01, preflop_equity(hole, self._weights, self._variant))
        if not self._by_class:
            self._by_class = class_equities(self._weights, self._variant).tolist()
        return max(0.01, self._by_class[kind])


class Unraised(RangePlan):
    """Widths decide: the best hands raise, and the next best limp or check."""

    def __init__(
        self, spot: Spot, ours: Weights, classes: Classes, raising: float, playing: float
    ) -> None:
        super().__init__(spot.view, ours, CLASS_OF, classes.order)
        self._ranks: Final = classes.holding_ranks
        self._raising: Final = raising
        self._playing: Final = playing

    def after(self, acted: Acted) -> Weights | None:
        if acted.kind is RAISE:
            width, chosen = self._raising, self._ranks <= self._raising
        else:
            width = self._playing - self._raising
            chosen = (self._ranks > self._raising) & (self._ranks <= self._playing)
        if width < _NARROWEST:
            return None
        weights: Weights = np.where(chosen, self.ours, self.ours * SLIP)
        return weights


class _Reraise:
    """How the opponents answer a re-raise, and so which hands make one."""

    def __init__(self, spot: Spot, answer: "Raised") -> None:
        view, params = spot.view, answer.params
        to_call, cost = view.legal.to_call, answer.raise_.to - view.me.bet
        size = (cost - to_call) / (view.pot + to_call)
        folds, callers = 1.0, []
        for seat in answer.rivals:
            chance, going_on = spot.model.after_bet(view, seat, size)
            folds *= chance
            callers.append(going_on)
        folds *= answer.unsqueezed
        self.callers: Final = _Against(sum(callers[1:], callers[0]), view.setup.variant)
        self.folds: Final = folds
        self.all_in: Final = answer.raise_.to >= view.effective_stack
        self.cost: Final = cost
        # Wider than `sound`, a re-raise builds a pot that it cannot defend against the next one.
        if self.all_in:
            depth: float = (view.pot / cost) ** 0.8
            needed, sound = 0.5, params.shove_share * depth
        else:
            first = view.raises == 1
            needed = params.three_bet_equity if first else params.four_bet_equity
            sound = params.three_bet_width if first else params.four_bet_width
            sound *= 2.5 * view.pot / (view.pot + cost)
        self.needed: Final[float] = needed
        self.sound: Final[float] = sound
        surplus = balance.overfolds(folds, 0.85 * cost / (view.pot + cost), answer.doubt)
        self.bluff_rate: Final = balance.leaning(
            params.preflop_bluffs, params.preflop_lean * surplus
        )


class Raised(RangePlan):
    """Against a raise: a class is worth what it realises of its equity against the read."""

    def __init__(
        self,
        spot: Spot,
        ours: Weights,
        classes: Classes,
        situation: Situation,
        raise_: Action,
        raiser_range: Weights,
        params: PreflopRange,
        doubts: Doubts,
    ) -> None:
        view = spot.view
        super().__init__(view, ours, CLASS_OF, classes.order)
        to_call, players, raiser = view.legal.to_call, view.players, situation.raiser
        opponents = view.opponents
        # Those who matched the raise; the others will get a turn after us.
        rivals = [seat for seat in opponents if players[seat].bet >= situation.raised_to]
        self.rivals: Final[list[int]] = rivals or opponents
        self.params: Final = params
        self.raise_: Final = raise_
        self.doubt: Final = doubts.about(spot, raiser)
        self.unsqueezed: Final[float] = 1 - params.squeeze_risk * (
            len(opponents) - len(self.rivals)
        )
        self._spot: Final = spot
        self._classes: Final = classes
        self._clear_by: Final = doubts.big_bet / 2
        self._widest: Final = widest(spot)
        self._can_raise: Final = sizing.can_raise(view)
        self._committed: Final = view.me.bet + to_call >= COMMITTED * view.effective_stack
        self._reraise: _Reraise | None = None
        self._against: Final = [
            _Against(raiser_range if seat == raiser else spot.range_of(seat), view.setup.variant)
            for seat in self.rivals
        ]

        pot = view.winnable_pot + to_call
        behind = min(max([players[seat].stack for seat in self.rivals]), view.me.stack - to_call)
        price, depth = view.pot_odds, 0.0
        if self._committed:  # What is still behind goes in later, so the price is the stack's.
            price = (to_call + behind) / (pot + 2 * behind)
        else:
            depth = clamp(behind / pot / 8, 0.0, 1.0) ** 0.35
        position = (
            params.realised_position if view.seat > self.rivals[-1] else -params.realised_position
        )
        self._pot: Final = pot
        self._depth: Final[float] = depth
        self._unrealised: Final[float] = params.realised_base + position - 1
        self._strength_bonus: Final[float] = params.realised_strength

        # Nobody can take on a whole table with any two cards, so only a duel needs balance.
        defence = Defence(price, 0.0, 0.0, 0.0, params.shove_edge if self._committed else 0.0)
        for_the_stack = self._committed or not players[raiser].stack
        duel = len(opponents) == 1 and (situation.our_raise > 0 or len(players) == 2)
        if duel and (params.shove_defence or not for_the_stack):
            kept = _SHOVE_EQUITY if for_the_stack else params.preflop_bluff_equity
            balanced = balance.minimum_defence(view, kept, 0.0)
            least = balanced * doubts.least_defence(_boldness(spot, situation))
            # Equities lie closer together before the flop, and so do the doubts.
            to_pay = doubts.to_pay(view, self.doubt) / 2
            defence = Defence(price, balanced, least, self.doubt / 2, to_pay)
        self._defence: Final = defence

    def chances(self, kind: int) -> tuple[float, float]:
        return self._decide(kind, (), None)

    def mix(self, hole: Cards) -> Mix:
        kind = hand_class(hole[0], hole[1])
        facts: Facts = {"rank": self._classes.ranks[kind], "pot_odds": self._defence.price}
        stays, raises = self._decide(kind, hole, facts)
        if raises < 0.3:
            branch = defence_branch(self._defence, stays, facts["worth"])
        elif self._committed:
            branch = "reshove"
        else:
            branch = "reraise" if facts["for_value"] >= 0.3 else "bluff"
        return mixed(self.choices(stays, raises, self.raise_), branch, facts)

    def _decide(self, kind: int, hole: Cards, facts: Facts | None) -> tuple[float, float]:
        if self._classes.ranks[kind] > self._widest:
            return 0.0, 0.0
        odds_against = 0.0  # They add up, before the flop.
        for against in self._against:
            odds_against += 1 / against.equity(kind, hole) - 1
        equity = 1 / (1 + odds_against)
        against_one = 1 / (1 + odds_against / len(self._against))
        shape = self._classes.shapes[kind]
        gained = self._unrealised + shape + self._strength_bonus * max(0.0, against_one - 0.45)
        worth = equity * (1 + gained * self._depth) * self.unsqueezed
        edge = worth - self._defence.price
        stays = self.stays(self._defence, kind, worth)
        if facts is not None:
            facts["equity"], facts["worth"] = equity, worth
        if not self._can_raise or edge < -_BLUFF_REACH:
            return stays, 0.0
        if self._committed:
            return stays, stays

        reraise = self._reraise
        if reraise is None:
            reraise = self._reraise = _Reraise(self._spot, self)
        called = reraise.callers.equity(kind, hole)
        if reraise.all_in:
            value, bluff = self._shove(reraise, called, edge), 0.0
        else:
            value = ramp(called, reraise.needed, 0.03)
            # The best bluffs give up the least: they are the hands at the edge of a call.
            urge = max(0.0, 1 - abs(edge) / _BLUFF_REACH) * (0.3 + 5 * shape)
            bluff = min(urge * reraise.bluff_rate, MOST_BLUFFS)
        if value > 0 and called < reraise.needed + self._clear_by:
            value *= self.within(kind, reraise.sound)
        if facts is not None:
            facts["fold_equity"], facts["equity_called"] = reraise.folds, called
            facts["for_value"] = value
        raises = value + (1 - value) * bluff
        return max(stays, raises), raises

    def _shove(self, reraise: _Reraise, called: float, edge: float) -> float:
        """The chance to shove, by what that gains over the better of calling and folding."""
        pot, cost = self.view.pot, reraise.cost
        folds = max(0.0, reraise.folds - self.doubt)
        played = called * (pot + 2 * cost - self.view.legal.to_call) - cost
        gain = folds * pot + (1 - folds) * played - max(edge, 0.0) * self._pot
        return ramp(gain / pot, self.params.shove_margin, 0.1)


def _boldness(spot: Spot, situation: Situation) -> float:
    raiser, usual = spot.tendencies(situation.raiser), DEFAULT_TENDENCIES
    if situation.raises == 1:
        return raiser.pfr / usual.pfr
    return raiser.three_bet / at_seats(usual.three_bet, len(spot.view.players))


def widest(spot: Spot) -> float:
    """A bound on the hands that could play on against a raise, so that most folds need no plan."""
    view = spot.view
    if view.me.bet >= view.big_blind or view.pot_odds < 0.3:
        return 1.0
    raiser = spot.tendencies(balance.last_raise(view).seat)
    if view.raises > 1:
        return 0.03 + raiser.three_bet
    return 0.1 + at_seats(raiser.pfr, len(view.players))
