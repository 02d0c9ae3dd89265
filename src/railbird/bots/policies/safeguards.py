"""Plays that no threshold may talk a policy into or out of: the nuts, splits and the last chips."""

from typing import Final

from railbird.bots.decision import Choices, Facts, Mix, mixed
from railbird.bots.policies import sizing
from railbird.bots.policies.line import chance_of
from railbird.bots.policies.metrics import read_metrics
from railbird.bots.policies.sit_and_go.showdowns import showdowns
from railbird.bots.policies.split_pots import OFTEN_TIED, likely_split
from railbird.bots.policies.spot import Spot
from railbird.equity.board import is_nuts, standing
from railbird.equity.percentile import random_equity
from railbird.game.action import FOLD, PREFLOP, RAISE, RIVER, Action
from railbird.game.view import View

_LAST_CHIPS_ODDS: Final = 0.2
_ANY_CHIPS_ODDS: Final = 0.06
"""Pot odds at which equity alone decides: for the last chips, and with more behind."""
_MISREAD: Final = 0.25
"""At such odds, how often a read is taken to be wrong altogether."""
_STRONG_RANGE: Final = 0.1
_NUT_SIZE: Final = 0.75


def safeguarded(spot: Spot, own: Mix) -> Mix:
    """The policy's own mix, unless it is one that would make a player groan."""
    view = spot.view
    folds = chance_of(own, FOLD) > 0
    if view.street is PREFLOP:
        return _at_long_odds(spot, own) if folds else own
    if not folds and view.street is not RIVER:
        return own
    if is_nuts(view.hole, view.board, view.setup.variant):
        return _with_the_nuts(view, own)
    if not folds:
        return own
    mix = _at_long_odds(spot, own)
    return _for_a_split(spot, own) if mix is own else mix


def _with_the_nuts(view: View, own: Mix) -> Mix:
    tied = standing(view.hole, view.board, view.setup.variant)[1]
    facts: Facts = {"tied": tied, "pot_odds": view.pot_odds}
    raises = chance_of(own, RAISE)
    if view.street is RIVER and sizing.can_raise(view):
        rake, shared = view.setup.rules.rake, tied >= OFTEN_TIED
        pot = view.pot + view.legal.to_call
        raked = rake.taken_from(pot + 2 * view.effective_stack, True) > rake.taken_from(pot, True)
        # Whoever raises on such a board has it too, and more chips would only feed the rake.
        if raked and (tied == 1 or (shared and view.raises > 1)):
            if raises or chance_of(own, FOLD):
                return _only(view.legal.check_or_call(), own, "raked_split", facts)
        elif raises < 1 and tied < 1 and _is_last(view):
            wanted = own.choices[-1][0]
            action = wanted if wanted.kind is RAISE else sizing.pot_share(view, _NUT_SIZE)
            return _only(action, own, "nuts_bet", facts)
    if not chance_of(own, FOLD):
        return own
    return _calling(own, "nuts_call", facts)


def _for_a_split(spot: Spot, own: Mix) -> Mix:
    split = likely_split(spot)
    if split is None or split.equity < split.price:
        return own
    facts: Facts = {"equity": split.equity, "needed": split.price, "tie_chance": split.tie}
    facts["pot_odds"] = spot.view.pot_odds
    return _calling(own, "split_call", facts)


def _at_long_odds(spot: Spot, own: Mix) -> Mix:
    view = spot.view
    to_call = view.legal.to_call
    if to_call > _LAST_CHIPS_ODDS * (view.pot + to_call):
        return own
    odds, behind = view.pot_odds, view.effective_stack - view.me.bet - to_call
    if odds > (_LAST_CHIPS_ODDS if behind <= to_call else _ANY_CHIPS_ODDS):
        return own
    variant, rivals = view.setup.variant, len(view.opponents)
    if view.street is PREFLOP:
        heads_up = showdowns(variant).equity(view.hole, _STRONG_RANGE)
        equity = heads_up / (heads_up + rivals * (1 - heads_up))
    else:
        blind = random_equity(view.hole, view.board, rivals + 1, variant)
        equity = _MISREAD * blind + (1 - _MISREAD) * read_metrics(spot, 2).ehs
    if equity < odds:
        return own
    return _calling(own, "priced_in", {"equity": equity, "pot_odds": odds})


def _is_last(view: View) -> bool:
    """A check or a call would end the betting."""
    if not view.legal.to_call:
        return view.in_position
    level = view.me.bet + view.legal.to_call
    return not any([view.players[s].stack and view.players[s].bet < level for s in view.opponents])


def _calling(own: Mix, branch: str, facts: Facts) -> Mix:
    """It calls where it would have folded, and raises as it would have."""
    raises: Choices = [choice for choice in own.choices if choice[0].kind is RAISE]
    choices = [(Action.call(), 1 - chance_of(own, RAISE)), *raises]
    return mixed(choices, branch, {**own.facts, **facts})


def _only(action: Action, own: Mix, branch: str, facts: Facts) -> Mix:
    return mixed([(action, 1.0)], branch, {**own.facts, **facts})
