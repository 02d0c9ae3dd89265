"""A bot in its seat, anywhere. Whatever it does wrong comes out as a `BotError` that names it."""

from collections.abc import Callable
from math import inf
from typing import Any, Final

from railbird.bots.code import own_traceback
from railbird.bots.decision import Choices, Decision
from railbird.bots.long_calls import watched
from railbird.bots.protocol import gives_mixes
from railbird.bots.shot_clock import Forfeit, ShotClock, SitsOut
from railbird.errors import BotError
from railbird.game.action import CHECK, RAISE, Action, Legal
from railbird.game.event import Event
from railbird.game.view import View


class Chair:
    def __init__(self, name: str, bot: Any, clock: ShotClock | None = None) -> None:
        """`clock` is for a user's Python code. A program keeps its own."""
        self.name: Final = name
        self.bot: Final = bot
        self.clock: Final = clock
        self.gives_mixes: Final = gives_mixes(bot)
        self.observe: Final[Callable[[Event], object] | None] = getattr(bot, "observe", None)
        self.forgiven = 0
        self._act: Final[Callable[[View], Any]] = bot.act
        # With no limit, the clock's bookkeeping would take as long as a simple bot's turn.
        self._notice: Final = clock.notice if clock and clock.seconds == inf else None

    def ask(self, view: View) -> Action | Decision:
        try:
            if self.clock is None:
                answer = self._act(view)
            elif self._notice is not None:
                answer = watched(self._act, view, self._notice)
            else:
                answer = self.clock.time(self._act, view, "act")
                self.clock.answered()
        except Forfeit as forfeit:
            raise self.fault(str(forfeit)) from None
        except (Exception, SystemExit) as error:
            raise self.fault(f"raised an exception:\n{own_traceback(error)}") from None
        if not isinstance(answer.action if isinstance(answer, Decision) else answer, Action):
            raise self.fault(f"returned {repr(answer)[:80]}, which is no Action or Decision")
        checked: Action | Decision = answer
        return checked

    def tell(self, event: Event) -> None:
        try:
            if self.observe is None:
                return
            if self.clock is None:
                self.observe(event)
            elif self._notice is not None:
                watched(self.observe, event, self._notice)
            else:
                self.clock.time(self.observe, event, "return from observe")
        except SitsOut:
            return
        except Forfeit as forfeit:
            raise self.fault(str(forfeit)) from None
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


class Absentee:
    """In the chair of a bot that could not be made in time. It forfeits every turn."""

    def __init__(self, cause: str) -> None:
        self.cause: Final = cause

    def act(self, view: View) -> Action:
        raise Forfeit(self.cause)


def chosen(answer: Action | Decision) -> Action:
    return answer.action if isinstance(answer, Decision) else answer


def illegality(action: Action, legal: Legal) -> str:
    """Why an action is not open, if it is not, where there is no hand to try it on."""
    if action.kind is RAISE and not legal.can_raise:
        return f"{action} is illegal: no raise is open"
    if action.kind is RAISE and not legal.min_to <= action.to <= legal.max_to:
        return f"{action} is illegal: minimum {legal.min_to:,}, maximum {legal.max_to:,}"
    if action.kind is CHECK and legal.to_call:
        return f"check is illegal: there is {legal.to_call:,} to call"
    return ""


def choices_of(answer: Action | Decision) -> Choices:
    return answer.choices if isinstance(answer, Decision) else [(answer, 1.0)]
