"""A bot in its seat, anywhere. Whatever it does wrong comes out as a `BotError` that names it."""

from collections.abc import Callable
from typing import Any, Final

from railbird.bots.code import own_traceback
from railbird.bots.decision import Choices, Decision
from railbird.bots.protocol import gives_mixes
from railbird.errors import BotError
from railbird.game.action import Action
from railbird.game.event import Event
from railbird.game.view import View


class Chair:
    def __init__(self, name: str, bot: Any) -> None:
        self.name: Final = name
        self.bot: Final = bot
        self.gives_mixes: Final = gives_mixes(bot)
        self.observe: Final[Callable[[Event], object] | None] = getattr(bot, "observe", None)
        self.forgiven = 0
        self._act: Final[Callable[[View], Any]] = bot.act

    def ask(self, view: View) -> Action | Decision:
        try:
            answer = self._act(view)
        except (Exception, SystemExit) as error:
            raise self.fault(f"raised an exception:\n{own_traceback(error)}") from None
        if not isinstance(answer.action if isinstance(answer, Decision) else answer, Action):
            raise self.fault(f"returned {repr(answer)[:80]}, which is no Action or Decision")
        checked: Action | Decision = answer
        return checked

    def tell(self, event: Event) -> None:
        try:
            if self.observe is not None:
                self.observe(event)
        except (Exception, SystemExit) as error:
            raise self.fault(f"raised an exception in observe:\n{own_traceback(error)}") from None

    def fault(self, cause: str) -> BotError:
        return BotError(f"{self.name} {cause}")

    def forgive(self, fault: Exception, allowed: bool, place: Callable[[], str]) -> None:
        """Count a fault where that is allowed, and otherwise stop and say where it came."""
        if not allowed:
            advice = "To check or fold for it and play on, use --forgive."
            raise BotError(f"{fault}\n\n{place()}\n{advice}") from None
        self.forgiven += 1


def chosen(answer: Action | Decision) -> Action:
    return answer.action if isinstance(answer, Decision) else answer


def choices_of(answer: Action | Decision) -> Choices:
    return answer.choices if isinstance(answer, Decision) else [(answer, 1.0)]
