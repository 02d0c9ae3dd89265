"""What follows a reason where the bot has a value for each option."""

from typing import Final

from railbird.bots.decision import VALUE_OF
from railbird.bots.reasons.case import Case
from railbird.game.view import View

_OWN_BRANCHES: Final = ("solved", "searched")
"""Any other has overruled the values."""
_LEANT: Final = 0.4


def values_told(case: Case) -> str:
    facts, told = case.facts, ""
    if facts.get("leant", 0) > _LEANT:
        told += ". It leans on what it knows of them"
    values = [
        f"{_named(key.removeprefix(VALUE_OF), case.view)} {signed_blinds(value)}"
        for key, value in facts.items()
        if key.startswith(VALUE_OF)
    ]
    if case.branch in _OWN_BRANCHES and len(values) > 1:
        told += f". Worth in big blinds: {', '.join(values)}"
    if "hurried" in facts:
        told += f". The server is busy, so it searched {'less' if facts['effort'] else 'nothing'}"
    return told


def signed_blinds(value: float) -> str:
    digits = 2 if abs(value) < 1 else 1
    return f"{value:+.{digits}f}" if round(value, digits) else "0"


def _named(phh: str, view: View) -> str:
    owed = view.legal.to_call
    if not phh.startswith("cbr"):
        return "fold" if phh == "f" else "call" if owed else "check"
    total = int(phh.removeprefix("cbr"))
    if total >= view.effective_stack:
        return "all-in"
    return "raise" if owed or not view.board else f"bet {total / view.pot:.0%}"
