"""A program's answer: the table's `act`, which may also have the `mix` and `reason` of a hint."""

from typing import Final, Literal

from pydantic import Field

from railbird.bots.decision import Decision, Mix
from railbird.bots.messages import Verb, Whole, WireAction
from railbird.bots.roll import draw
from railbird.bots.shot_clock import Forfeit
from railbird.game.action import Action
from railbird.game.view import View
from railbird.game.wire import action_of
from railbird.text import printable
from railbird.validation import Fault, checked

_QUOTED: Final = 120
_MARK: Final = "\ufeff".encode()  # .NET and PowerShell start their output with one.
_ROUNDING: Final = 0.02
"""Three chances of 0.33 are meant to add up."""


class _MixedAction(WireAction):
    action: Verb
    chance: float = Field(ge=0)
    reason: str | None = None


class _Answer(WireAction):
    type: Literal["act"] = "act"
    turn: Whole | None = None
    mix: list[_MixedAction] | None = None
    reason: str | None = None


def read_answer(line: bytes, view: View, turn: int, seed: int) -> Action | Decision:
    """Where it gives only a mix, the action is drawn by `seed`. The rules are not checked."""
    line = line.removeprefix(_MARK)

    def refusal(cause: object) -> Forfeit:
        return Forfeit(f"answered {quoted(line)}: {cause}")

    def blame(fault: Fault) -> Forfeit:
        if not line.startswith(b"{"):
            return Forfeit(
                f'printed {quoted(line)}, which is no answer such as {{"action": "call"}}. '
                "Standard output is for answers, in UTF-8: print all else to standard error."
            )
        return refusal(
            f'{printable(str(fault))}. An answer is like {{"action": "raise", "to": 300}}'
        )

    answer = checked(_Answer.model_validate_json, line, blame)
    if answer.turn not in (None, turn):
        raise refusal(f"the open turn is {turn}")
    reason = printable(answer.reason or "")
    action = answer.action and action_of(answer.action, answer.to)
    if not answer.mix:
        if action is None:
            raise refusal("it needs an `action` or a `mix`")
        return Decision(action, reason=reason) if reason else action

    total = sum([move.chance for move in answer.mix])
    if abs(total - 1) > _ROUNDING:
        raise refusal(f"mix: the chances add up to {total:g}, not 1")
    chances: dict[Action, float] = {}
    reasons: dict[Action, str] = {}
    for move in answer.mix:
        if move.chance:
            each = _plain(action_of(move.action, move.to), view)
            chances[each] = chances.get(each, 0.0) + move.chance / total
            reasons[each] = printable(move.reason or "") or reason
    if action is None:
        action = draw(Mix(list(chances.items())), seed, view).action
    elif (action := _plain(action, view)) not in chances:
        raise refusal(f"the mix gives no chance to {action}")
    return Decision(action, chances, reasons)


def quoted(output: bytes) -> str:
    text = output.strip()[:_QUOTED].decode(errors="backslashreplace")
    return f"`{printable(text)}{'...' if len(output.strip()) > _QUOTED else ''}`"


def _plain(action: Action, view: View) -> Action:
    """A call of nothing is a check."""
    return view.legal.check_or_call() if action == Action.call() else action
