"""What a bot is."""

from collections.abc import Callable
from typing import Protocol

from railbird.bots.decision import Decision
from railbird.game.action import Action
from railbird.game.view import View

BotFunction = Callable[[View], Action | Decision]


class Bot(Protocol):
    """Anything that acts. If it also has `observe(event)`, it is shown every public event."""

    def act(self, view: View) -> Action | Decision: ...


class FunctionBot:
    def __init__(self, function: BotFunction) -> None:
        self.act = function
