"""A leak, as a coach would put it."""

from typing import Any, Final

_FEW: Final = 5
_MOSTLY: Final = 0.6
"""Of a leak's cost."""
_POTS: Final = {"limped": "limped", "raised": "single-raised", "3bet": "3-bet", "4bet": "4-bet"}
_PREFLOP: Final = {
    "first in": "when first in",
    "after limpers": "after limpers",
    "facing a raise": "against a preflop raise",
    "facing a re-raise": "against a preflop re-raise",
}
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
    faced = f"a {street} {facing.removeprefix('facing a ')}"
    if street == "preflop":
        faced = _PREFLOP[facing].removeprefix("against ")
    if facing == "no bet yet":
        where = f"{'on ' * bool(size or kind == 'fold')}the {street}"
    elif not facing.startswith("facing"):
        where = faced
    else:
        where = f"{'against ' if size else 'to ' * (kind == 'fold')}{faced}"
    if size:
        return f"{_DOING[kind]} too {size} {where}"
    return f"{_DOING[kind]} {where} with hands that should {advised}"


def gathering(spot: str, splits: dict[str, list[dict[str, Any]]]) -> str:
    """`mostly in the BB, against large bets`: the parts that hold most of its cost."""
    found = []
    for split, rows in splits.items():
        total = sum([max(row["cost_bb"], 0) for row in rows])
        if sum([row["times"] for row in rows]) < _FEW or rows[0]["cost_bb"] < _MOSTLY * total:
            continue
        name, is_preflop = rows[0]["name"], spot.startswith("preflop")
        if split == "seat":
            found.append(f"in the {name}" if name in ("SB", "BB") else f"from the {name}")
        elif split == "pot" and name in _POTS and (not is_preflop or "re-raise" in spot):
            found.append(f"in {_POTS[name]} pots")
        elif split == "size" and name != "none":
            noun = "bets" if spot.endswith("a bet") else "raises"
            found.append(f"against {'huge' if name == 'overbet' else name} {noun}")
    return f"mostly {', '.join(found)}" if found else ""
