"""A leak, as a coach would put it."""

from typing import Any, Final

_FEW: Final = 5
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


def gathering(spot: str, splits: dict[str, list[dict[str, Any]]]) -> str:
    """`mostly in the BB, against large bets`: the parts that hold most of its cost."""
    found = []
    for split, rows in splits.items():
        total = sum([max(row["cost_bb"], 0) for row in rows])
        if sum([row["times"] for row in rows]) < _FEW or rows[0]["cost_bb"] < _MOSTLY * total:
            continue
        name, is_preflop = rows[0]["name"], spot.startswith("preflop")
        if split == "seat":
            found.append(
                f"in the {name}"
                if name in ("SB", "BB")
                else f"from {'the ' * (name[0] != 'U')}{name}"
            )
        elif split == "pot" and name in _POTS and (not is_preflop or "re-raise" in spot):
            found.append(f"in {_POTS[name]} pots")
        elif split == "size" and name != "none":
            noun = "bets" if spot.endswith("a bet") else "raises"
            found.append(f"against {'huge' if name == 'overbet' else name} {noun}")
    return f"mostly {', '.join(found)}" if found else ""
