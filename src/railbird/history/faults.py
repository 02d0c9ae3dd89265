"""Why a hand or a file could not be replayed."""

from railbird.errors import RailbirdError


class HistoryError(RailbirdError):
    """A record that is broken or contradicts itself; `line` is the place, where it is known."""

    def __init__(self, message: str, line: int = 0) -> None:
        super().__init__(message)
        self.line = line


class NotPlayed(HistoryError):
    """A sound record of something that we do not replay, such as another game."""


def excerpt(value: object) -> str:
    """A piece of a file, quoted and short enough for a message."""
    text = str(value)
    return repr(text if len(text) <= 70 else text[:67] + "...")
