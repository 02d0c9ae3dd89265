"""The reason for one action of a mix: `top pair, weak kicker: calls, getting 3 to 1`.

It is made from the player's own view and the policy's numbers, so it knows no hidden card.
"""

from collections.abc import Mapping
from numbers import Real
from typing import Any

from railbird.bots.reasons.case import Case
from railbird.bots.reasons.postflop import postflop_reason
from railbird.bots.reasons.preflop import preflop_reason
from railbird.bots.reasons.values import values_told
from railbird.game.action import Action
from railbird.game.view import View


def explain(
    view: View,
    action: Action,
    chances: Mapping[Action, float],
    branch: str,
    facts: Mapping[str, Any],
    ranges: str,
) -> str:
    """`ranges` is the bot's parameter of that name: what its `hs` was taken against."""
    # A sit-and-go passes on the facts of a user's policy, which may be of any type.
    usable = {key: fact for key, fact in facts.items() if isinstance(fact, Real) or key == "urge"}
    case = Case(view, action, chances, branch, usable)
    reason = postflop_reason(case, ranges) if view.board else preflop_reason(case)
    return reason + values_told(case)
