"""A persona after the flop."""

from typing import ClassVar, Final

from railbird.bots.decision import Choices, Facts, Mix
from railbird.bots.parameters import Parameters
from railbird.bots.personas.features import holding, is_nuts, postflop_spot
from railbird.bots.personas.postflop_model import (
    Holding,
    PostflopSpot,
    betting_chances,
    biased_equity,
    calling_width,
    facing_chances,
)
from railbird.bots.personas.preflop import PersonaPolicy
from railbird.bots.personas.sizes import postflop_bets, postflop_raises
from railbird.bots.personas.soft import noticeable, sigmoid
from railbird.bots.personas.traits import POSTFLOP_GROUPS
from railbird.bots.policies.spot import Spot
from railbird.cards.card import Cards
from railbird.cards.variant import Variant
from railbird.equity.evaluate import game_code
from railbird.equity.percentile import percentile, random_equity
from railbird.game.action import RIVER, Action
from railbird.game.view import View

_HAND: Final = "its hand feels better than {score:.0%} of hands here"
_PRICE: Final = "; at this price it plays on with the best {call_width:.0%}"
_WHY: Final = {
    "check": _HAND + ": not enough to bet",
    "value_bet": _HAND + ", so it bets for value {raise_chance:.0%} of the time",
    "bluff": _HAND + ": too weak for value, but it bluffs {raise_chance:.0%} of the time",
    "semi_bluff": _HAND + ", and with its draw it semi-bluffs {raise_chance:.0%} of the time",
    "fold": _HAND + _PRICE,
    "call": _HAND + _PRICE,
    "draw": _HAND + ", and it has a draw" + _PRICE,
    "value_raise": _HAND + ", so it raises for value {raise_chance:.0%} of the time",
    "bluff_raise": _HAND + _PRICE + ", and it bluff-raises {raise_chance:.0%} of the time",
    "nuts": "it never folds the nuts",
}
_APPRAISALS_KEPT: Final = 256
_appraisals: Final[dict[object, tuple[float, Holding]]] = {}


def appraised(hole: Cards, board: Cards, players: int, variant: Variant) -> tuple[float, Holding]:
    """Equity and features, kept because a hand acts again: on its street, and in each rotation."""
    key = (hole, board, players, game_code(variant))
    found = _appraisals.get(key)
    if found is None:
        if len(_appraisals) >= _APPRAISALS_KEPT:
            _appraisals.clear()
        found = random_equity(hole, board, players, variant), holding(hole, board, variant)
        _appraisals[key] = found
    return found


class PostflopPersona(PersonaPolicy):
    groups: ClassVar[tuple[type[Parameters], ...]] = POSTFLOP_GROUPS

    def mix(self, spot: Spot) -> Mix:
        view, traits, variant = spot.view, self.traits, spot.view.setup.variant
        players = len(view.opponents) + 1
        equity, hand = appraised(view.hole, view.board, players, variant)
        rank = self._tastes.hand(view.hole, variant).rank
        felt = biased_equity(traits, equity, rank, hand)
        score = percentile(felt, len(view.board), players, variant)
        facts: Facts = {"random_equity": equity, "biased_equity": felt, "score": score}
        seen = postflop_spot(view, players - 1, spot.mood)
        if view.legal.to_call:
            return self._facing_bet(view, seen, score, hand, facts)
        return self._unopened(view, seen, score, hand, facts)

    def _unopened(
        self, view: View, seen: PostflopSpot, score: float, hand: Holding, facts: Facts
    ) -> Mix:
        traits = self.traits
        value, bluff = betting_chances(traits, seen, score, hand)
        bets = facts["raise_chance"] = noticeable(value + bluff)
        choices: Choices = [(Action.check(), 1 - bets)] if bets < 1 else []
        if not bets:
            return Mix(choices, "check", _WHY["check"], facts)
        branch = "value_bet" if value >= bluff else "semi_bluff" if hand.draw >= 0.4 else "bluff"
        choices += postflop_bets(traits, view, score, value >= bluff, seen.mood, bets)
        return Mix(choices, branch, _WHY[branch], facts)

    def _facing_bet(
        self, view: View, seen: PostflopSpot, score: float, hand: Holding, facts: Facts
    ) -> Mix:
        traits = self.traits
        width = calling_width(traits, seen, hand)
        fold, value, bluff = facing_chances(traits, seen, score, hand, width)
        raises = noticeable(value + bluff)
        fold = min(noticeable(fold), 1 - raises)
        call = noticeable(1 - fold - raises)
        if raises > 0.05:
            branch = "value_raise" if value >= bluff else "bluff_raise"
        else:
            branch = "fold" if fold > call else "draw" if hand.draw >= 0.4 else "call"
        if fold and self._must_call(view, facts["random_equity"]):
            fold, call, branch = 0.0, fold + call, "nuts"
        total = fold + call + raises
        facts["call_width"], facts["raise_chance"] = sigmoid(width), raises / total
        choices: Choices = [(Action.fold(), fold / total)] if fold else []
        if call:
            choices.append((Action.call(), call / total))
        if raises:
            choices += postflop_raises(traits, view, score, raises / total)
        return Mix(choices, branch, _WHY[branch], facts)

    def _must_call(self, view: View, equity: float) -> bool:
        if view.street is not RIVER or not self.traits.keeps_nuts:
            return False
        # The nuts at worst split the pot, so most hands need no closer look.
        might_be = equity * (len(view.opponents) + 1) > 0.9
        return might_be and is_nuts(view.hole, view.board, view.setup.variant)
