"""A leak, as a coach would put it."""

from collections.abc import Mapping
from typing import Final

from railbird.text import counted

Part = tuple[str, str]
"""Of a split: `("seat", "BB")`."""

SPLITS: Final = ("seat", "pot", "size")
_FEW: Final = 5
_SEVERAL: Final = 3
_COSTLY: Final = 0.5
"""Of the mean cost of a leak's errors."""
_MOSTLY: Final = 0.6
"""Of a leak's cost."""
_POTS: Final = {"limped": "limped", "raised": "single-raised", "3bet": "3-bet", "4bet": "4-bet"}
_DOING: Final = {
    "fold": "Folding",
    "check": "Checking",
    "limp": "Limping",
    "call": "Calling",
    "bet": "Betting",
    "raise": "Raising",
}


def leak_title(spot: str, played: str, advised: str) -> str:
    """`Calling a river bet with hands that should fold`."""
    street, _, facing = spot.partition(", ")
    kind, _, size = played.partition(" ")
    doing, where = _DOING[kind], facing
    if (spot, kind) == ("preflop, facing a raise", "raise"):
        doing, where = "3-betting", ""
    elif facing == "no bet yet":
        where = f"{'on ' * bool(size or kind == 'fold')}the {street}"
    elif facing.startswith("facing"):
        over = (
            "to "
            if kind == "fold"
            else "over "
            if kind == "raise" and (size or street == "preflop")
            else ""
        )
        where = f"{over}a {street} {facing.removeprefix('facing a ')}"
    parts = (
        (doing, f"too {size}", where)
        if size
        else (doing, where, f"with hands that should {advised}")
    )
    return " ".join(filter(None, parts))


def gathering(spot: str, costs: list[float], parts: Mapping[Part, list[float]]) -> str:
    """`mostly in the BB, against large bets`, from each error's cost, in all and by part."""
    total, worst = sum(costs), max(costs)
    if total <= 0:
        return ""
    if worst >= _MOSTLY * total:
        if round(rest := total - worst, 1) <= 0:
            return "all from one hand"
        return f"mostly from one hand, and {rest:,.1f} bb from {counted(len(costs) - 1, 'other')}"
    if len(costs) < _FEW:
        return ""
    found = []
    for (split, name), own in parts.items():
        whole = sum([max(sum(each), 0) for part, each in parts.items() if part[0] == split])
        costly = sum([cost >= _COSTLY * total / len(costs) for cost in own])
        # A place must hold most of the cost even without its worst hand.
        if costly >= _SEVERAL and sum(own) - max(own) >= _MOSTLY * (whole - max(own)):
            found.append((SPLITS.index(split), _place(spot, split, name)))
    places = [place for _, place in sorted(found) if place]
    return f"mostly {', '.join(places)}" if places else ""


def _place(spot: str, split: str, name: str) -> str:
    if split == "seat":
        return (
            f"in the {name}" if name in ("SB", "BB") else f"from {'the ' * (name[0] != 'U')}{name}"
        )
    if split == "pot" and name in _POTS and (not spot.startswith("preflop") or "re-raise" in spot):
        return f"in {_POTS[name]} pots"
    if split == "size" and name != "none":
        noun = "bets" if spot.endswith("a bet") else "raises"
        return f"against {'huge' if name == 'overbet' else name} {noun}"
    return ""
