"""What a player can do, and when."""

from enum import IntEnum, StrEnum
from typing import Any, Final, SupportsInt

from mypy_extensions import mypyc_attr

from railbird.errors import RuleError
from railbird.game.value import Value


class Street(IntEnum):
    PREFLOP = 0
    FLOP = 1
    TURN = 2
    RIVER = 3

    @property
    def label(self) -> str:
        return self.name.lower()


class Kind(StrEnum):
    """A bet is the first raise of its street."""

    FOLD = "fold"
    CHECK = "check"
    CALL = "call"
    RAISE = "raise"


# Hot loops compare with these: a lookup on the enum class costs several times as much.
PREFLOP: Final = Street.PREFLOP
FLOP: Final = Street.FLOP
TURN: Final = Street.TURN
RIVER: Final = Street.RIVER
STREETS: Final[tuple[Street, ...]] = (PREFLOP, FLOP, TURN, RIVER)
FOLD: Final = Kind.FOLD
CHECK: Final = Kind.CHECK
CALL: Final = Kind.CALL
RAISE: Final = Kind.RAISE


def whole_chips(amount: Any, what: str) -> int:
    """Any whole number as a plain `int`, which is all that the compiled modules take."""
    if type(amount) is int:
        return amount
    try:
        if amount == int(amount):
            return int(amount)
    except (TypeError, ValueError, OverflowError):
        pass
    raise RuleError(f"{what} {amount!r} is illegal: chips are whole numbers")


@mypyc_attr(acyclic=True)
class Action(Value):
    """A choice. `to` is a raise's total for the street, and 0 for the other kinds."""

    def __init__(self, kind: Kind, to: int = 0) -> None:
        self.kind: Final = kind
        self.to: Final = to

    @staticmethod
    def fold() -> "Action":
        return _FOLD

    @staticmethod
    def check() -> "Action":
        return _CHECK

    @staticmethod
    def call() -> "Action":
        """A call, or a check when nothing is owed."""
        return _CALL

    @staticmethod
    def raise_to(to: SupportsInt) -> "Action":
        """A bet or raise to this total for the street: any whole number, NumPy's included."""
        return Action(RAISE, whole_chips(to, "raise to"))

    @property
    def phh(self) -> str:
        """As PHH and our JSON write it: `f`, `cc` or `cbr 210`."""
        if self.kind is RAISE:
            return f"cbr {self.to}"
        return "f" if self.kind is FOLD else "cc"

    def __str__(self) -> str:
        return f"raise to {self.to:,}" if self.kind is RAISE else str(self.kind)

    def __repr__(self) -> str:
        return f"Action.raise_to({self.to})" if self.kind is RAISE else f"Action.{self.kind}()"


_FOLD: Final = Action(FOLD)
_CHECK: Final = Action(CHECK)
_CALL: Final = Action(CALL)


@mypyc_attr(acyclic=True)
class Legal(Value):
    """What the player to act may do. Folding is always legal.

    `to_call` is capped by the stack. Without `can_raise`, `min_to` and `max_to` are 0.
    """

    def __init__(self, to_call: int, can_raise: bool, min_to: int, max_to: int) -> None:
        self.to_call: Final = to_call
        self.can_raise: Final = can_raise
        self.min_to: Final = min_to
        self.max_to: Final = max_to

    def check_or_call(self) -> Action:
        return _CALL if self.to_call else _CHECK

    def check_or_fold(self) -> Action:
        return _FOLD if self.to_call else _CHECK

    def raise_near(self, to: float) -> Action:
        """The legal raise nearest to this total, or a check or call where none is legal."""
        if not self.can_raise:
            return self.check_or_call()
        return Action(RAISE, max(self.min_to, min(self.max_to, int(to + 0.5))))
