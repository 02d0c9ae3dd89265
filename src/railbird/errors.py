"""The errors that name a fault in what a user gave us."""

from collections.abc import Iterable
from difflib import get_close_matches


class RailbirdError(ValueError):
    """Bad input. The message names the cause and the place, and is fit to show as it is."""


class UsageError(RailbirdError):
    """A wrong call: an argument, bot or parameter that cannot be used. Exit status 2."""


class CardError(UsageError):
    """A card that does not exist, is not in this deck or appears twice."""


class RuleError(RailbirdError):
    """An action, deal or table that the rules do not allow."""


class BotError(RailbirdError):
    """A bot raised an exception or acted illegally."""


def suggestion(word: str, known: Iterable[str]) -> str:
    """A sentence that offers the nearest known name, or a short list of them all."""
    names = sorted(known)
    if nearest := get_close_matches(word[:100].lower(), names, n=1):
        return f" Did you mean {nearest[0]!r}?"
    return f" Choose from: {', '.join(names)}." if 0 < len(names) <= 12 else ""
