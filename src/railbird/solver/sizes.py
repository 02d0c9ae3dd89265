"""The bets and raises that a tree offers: `33%,75%,a`, or `50%; river: 75%,a; oop flop: none`."""

import re
from dataclasses import dataclass
from functools import cached_property
from itertools import product
from typing import Final, NamedTuple

from railbird.errors import UsageError
from railbird.game.action import FLOP, RIVER, TURN, Street
from railbird.game.view import View

PLAYERS: Final = ("oop", "ip")
MOST_SIZES: Final = 8
STREET_NAMES: Final = {street.label: street for street in (FLOP, TURN, RIVER)}
_SIZE: Final = re.compile(r"([0-9]{0,6})(?:\.([0-9]{1,6}))?([%x])")
_ALL_IN: Final = ("a", "all-in", "allin")

DEFAULT_BETS: Final = {
    FLOP: "75%; flop: 33%",
    TURN: "33%,75%; river: 33%,75%,150%",
    RIVER: "33%,75%,150%,a",
}
DEFAULT_RAISES: Final = {FLOP: "a; flop: 4x", TURN: "3x", RIVER: "3x,a"}
DEFAULT_MAX_RAISES: Final = {FLOP: 1}
"""By the street on which a solve starts. Each street more multiplies the tree by hundreds."""


class Size(NamedTuple):
    text: str
    millionths: int = 0
    """Of the pot, or of the bet faced. Whole numbers, so that a half is exactly a half."""

    def total(self, view: View) -> int:
        """The street's total that it comes to, held between the least raise and all-in."""
        faced, owed = view.me.bet + view.legal.to_call, view.legal.to_call
        if self.text == "a":
            wanted = view.effective_stack
        elif self.text.endswith("x"):
            wanted = _share(faced, self.millionths)
        else:
            wanted = faced + _share(view.pot + owed, self.millionths)
        return max(view.legal.min_to, min(wanted, view.effective_stack))


_Menus = dict[tuple[int, Street], tuple[Size, ...]]


@dataclass(frozen=True)
class Sizing:
    bets: str
    raises: str
    max_raises: int | None = None
    """On each street, after its first bet."""

    def __post_init__(self) -> None:
        if self.max_raises is not None and self.max_raises < 0:
            raise UsageError(f"the most raises cannot be {self.max_raises}: give 0 or more")
        _ = self._menus

    def offered(self, player: int, view: View) -> tuple[Size, ...]:
        if self.max_raises is not None and view.raises > self.max_raises:
            return ()
        return self._menus[view.raises > 0].get((player, view.street), ())

    @cached_property
    def _menus(self) -> tuple[_Menus, _Menus]:
        return read_menus(self.bets, "bet"), read_menus(self.raises, "raise")


def _share(chips: int, millionths: int) -> int:
    return (chips * millionths + 500_000) // 1_000_000


def read_menus(text: str, kind: str) -> _Menus:
    """Where clauses overlap, the last holds."""
    menus: _Menus = {}
    for clause in filter(str.strip, text.lower().split(";")):
        scope, _, listed = clause.rpartition(":")
        words = scope.replace(",", " ").split()
        for word in words:
            if word not in PLAYERS and word not in STREET_NAMES:
                raise UsageError(
                    f"cannot read {word[:40]!r} in the {kind} sizes: "
                    "before a colon, name oop, ip, flop, turn or river"
                )
        players = [PLAYERS.index(word) for word in words if word in PLAYERS] or [0, 1]
        streets = [
            STREET_NAMES[word] for word in words if word in STREET_NAMES
        ] or STREET_NAMES.values()
        terms = re.sub(r"\s+(?=[%x])", "", listed.replace("×", "x")).replace(",", " ").split()
        sizes = {} if terms == ["none"] else dict.fromkeys(_read_size(t, kind) for t in terms)
        if len(sizes) > MOST_SIZES:
            raise UsageError(f"a player may have {MOST_SIZES} {kind} sizes, not {len(sizes)}")
        menus.update(dict.fromkeys(product(players, streets), tuple(sizes)))
    return menus


def _read_size(term: str, kind: str) -> Size:
    if term in _ALL_IN:
        return Size("a")
    found = _SIZE.fullmatch(term)
    if not found:
        forms = "33% of the pot" if kind == "bet" else "3x the bet, 75% of the pot"
        raise UsageError(
            f"cannot read the {kind} size {term[:40]!r}: write {forms}, a for all-in, or none"
        )
    millionths = int(found[1] + (found[2] or "").ljust(6, "0")) // (100 if found[3] == "%" else 1)
    if found[3] == "x" and kind == "bet":
        raise UsageError(f"a bet faces no bet to be {term} of: write a share of the pot, as in 75%")
    if millionths <= (1_000_000 if found[3] == "x" else 0):
        raise UsageError(f"a {kind} of {term} adds no chips")
    return Size(term, millionths)
