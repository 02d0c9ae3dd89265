"""The errors that name a fault in what a user gave us, and Ctrl-C."""

import re
from collections.abc import Iterable
from difflib import get_close_matches
from typing import Any


class RailbirdError(ValueError):
    """Bad input. The message names the cause and the place, and is fit to show as it is."""

    def __init__(self, *message: object, field: str | None = None) -> None:
        super().__init__(*([f"{field}: {message[0]}"] if field else message))
        self.field = field  # Of a request, such as `actions[2].to`.

    def __str__(self) -> str:
        # A message may quote its input, and a damaged file can hold one endless word.
        return re.sub(r"(?<!\S)(\S{250})\S{50,}(\S{50})", r"\1...\2", super().__str__())


class UsageError(RailbirdError):
    """A wrong call: an argument, bot or parameter that cannot be used. Exit status 2."""


class CardError(UsageError):
    """A card that does not exist, is not in this deck or appears twice."""


class NotFound(RailbirdError):
    """Something that was asked for by name, and is not there."""


class Conflict(RailbirdError):
    """A sound request that what is stored, or is running, leaves no room for."""


class RuleError(RailbirdError):
    """An action, deal or table that the rules do not allow."""


class BotError(RailbirdError):
    """A bot raised an exception or acted illegally."""


class WorkersLost(RailbirdError):
    """Work that cannot go on. `result` is the usual one, if any, for the part that had finished."""

    result: Any = None


class Interrupted(KeyboardInterrupt):
    """Ctrl-C during long play. `result` is the usual one, for the part that had finished."""

    def __init__(self, result: Any) -> None:
        super().__init__()
        self.result = result


def install_extra(extra: str) -> str:
    return f'run pip install ".[{extra}]" in your clone of Railbird'


def suggestion(word: str, known: Iterable[str]) -> str:
    """A sentence that offers the nearest known name, or a short list of them all."""
    names, word = sorted(known), word[:100].lower()
    spelled = {name.lower(): name for name in names}
    begun = [name for name in spelled if len(word) > 2 and name.startswith(word)]
    if nearest := sorted(begun, key=len) or get_close_matches(word, spelled, n=1):
        return f" Did you mean {spelled[nearest[0]]!r}?"
    return f" Choose from: {', '.join(names)}." if 0 < len(names) <= 12 else ""
