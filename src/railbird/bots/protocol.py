"""What a bot is, and what more it may be able to do."""

from collections.abc import Callable, Mapping
from typing import Protocol, SupportsFloat, TypeGuard

from railbird.bots.decision import Decision, Mix
from railbird.game.action import Action
from railbird.game.view import View
from railbird.opponents.model import OpponentModel

BotFunction = Callable[[View], Action | Decision]


class Bot(Protocol):
    """Anything that acts. If it also has `observe(event)`, it is shown every public event."""

    def act(self, view: View) -> Action | Decision: ...


class GivesMixes(Protocol):
    """A bot that can be asked for its mix, and asking changes nothing. Railbird draws from it.

    It has no `act`: one that has is asked to act, whatever else it has.
    If it has `observe(event)`, it is shown a hand's events once that hand is over.
    """

    def mix_for(self, view: View) -> Mix | Mapping[Action, SupportsFloat]: ...


def gives_mixes(bot: object) -> TypeGuard[GivesMixes]:
    """Whether a seated bot's `act` does no more than draw from `mix_for`, by the bot's `seed`."""
    # Of the class, because a bot that wraps one of ours may act in its own way.
    return getattr(type(bot), "acts_by_drawing", False)


def is_off_the_clock(code: object) -> bool:
    """Code of our own may say so, where its time is spent waiting for others."""
    return getattr(code, "off_the_clock", False) is True


def model_of(bot: object) -> OpponentModel | None:
    """How a bot reads its opponents, if it does so by one of our models."""
    model = getattr(bot, "model", None)
    return model if isinstance(model, OpponentModel) else None
