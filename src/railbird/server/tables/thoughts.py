"""A bot's thinking, with its JSON for hints and replays. It runs in the thinker's process."""

from collections.abc import Iterable
from numbers import Real
from typing import NamedTuple

from railbird.bots.decision import Decision
from railbird.bots.strategy import Strategy
from railbird.cards.holdings import Weights
from railbird.game.action import Action
from railbird.game.view import View
from railbird.game.wire import Json, action_json
from railbird.opponents.model import OpponentModel
from railbird.opponents.predictions import grid_of, ranges_held, width_of


class Thought(NamedTuple):
    action: Action
    told: Json
    ranges: dict[int, Weights]
    """As the best bots read them, whoever was thinking."""


def think_aloud(bot: Strategy, guests: list[int], view: View) -> Thought:
    decision, reader = bot.act(view), OpponentModel(bot.observer)
    told = _explain(decision) | {"reads": _reads(view, bot, reader, guests)}
    return Thought(decision.action, told, ranges_held(view, reader))


def advise(adviser: Strategy, view: View) -> Json:
    decision = adviser.act(view)
    return action_json(decision.action) | _explain(decision)


def _explain(decision: Decision) -> Json:
    facts, reasons = decision.facts.items(), decision.reasons
    return {
        "reason": decision.reason,
        "mix": [
            action_json(action) | {"chance": round(chance, 4), "reason": reasons[action]}
            for action, chance in decision.mix.items()
        ],
        "facts": {k: round(float(v), 3) if isinstance(v, Real) else str(v) for k, v in facts},
    }


def _reads(view: View, bot: Strategy, stand_in: OpponentModel, seats: Iterable[int]) -> list[Json]:
    """The range that a bot gives each of these seats. It comes from public actions alone.

    Personas and the simplest bots think of no range, so `stand_in` reads in their place.
    """
    own = bot.mood is None and bot.model.ranges != "random"
    model = bot.model if own else stand_in
    found = []
    for seat in seats:
        read: Json = {"seat": seat, "model": model.ranges, "own": own}
        if view.setup.variant.hole_cards == 2:
            weights = model.range_of(view, seat)
            read |= {"width": round(width_of(weights), 3), "grid": grid_of(weights)}
        else:
            read |= {"width": round(model.top_share(view, seat), 3), "grid": None}
        found.append(read)
    return found
