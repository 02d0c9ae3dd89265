"""A player's statistics by seat, street and stakes beside the pool's, or the pool's alone."""

from collections.abc import Sequence
from typing import Any, Final

import numpy as np

from railbird.history.replayed import HERO
from railbird.opponents.summary import stakes_order
from railbird.opponents.tracker import BET_SIZES, LATER_STREETS, POSITIONS, TRACKER
from railbird.store.library.blocks import Column
from railbird.store.library.filter import Filter
from railbird.store.library.library import Library
from railbird.study.results import Json, grouped

_SIZES: Final = ("a bet up to 42% of the pot", "42–70%", "70–110%", "an overbet")


def _street(street: str) -> dict[str, str]:
    barrel = (
        {"cbet": "Continuation bet", "fold_to_cbet": "Fold to it"}
        if street == "flop"
        else {f"{street}_barrel": "Barrel", f"{street}_fold_to_barrel": "Fold to a barrel"}
    )
    own = {
        "bet": "Bet, with none before",
        "donk": "Lead into the aggressor",
        "check_raise": "Check-raise",
        "raise": "Raise, not having checked",
        **{f"fold_to_{size}": f"Fold to {it}" for size, it in zip(BET_SIZES, _SIZES, strict=True)},
    }
    return barrel | {f"{street}_{key}": label for key, label in own.items()}


SECTIONS: Final = {
    "Preflop": {
        "vpip": "VPIP",
        "pfr": "PFR",
        "open": "Open",
        "limp": "Open-limp",
        "steal": "Steal",
        "fold_to_steal": "Fold to a steal",
        "three_bet": "3-bet",
        "squeeze": "Squeeze",
        "fold_to_three_bet": "Fold to a 3-bet",
        "four_bet": "4-bet",
    },
    **{street.capitalize(): _street(street) for street in LATER_STREETS},
    "Overall": {
        "af": "Aggression factor",
        "fold_to_bet": "Fold to a bet or raise",
        "won_after_flop": "Won, having seen the flop",
        "wtsd": "Went to showdown",
        "won_at_showdown": "Won at showdown",
    },
}
"""Every statistic of `TRACKER` with its label, in the order in which people read them."""


def report(library: Library, wanted: Filter) -> Json:
    """One report for each person of the name. Without a name, one for each room's pool.

    A player's pool is every other seat at the stakes that they played, under the same filter.
    No pool holds `Hero`, who owns the records and would be a sixth of it.
    """
    with library.scan() as scan:
        people = {} if wanted.player is None else scan.named(wanted.player)
        seats = scan.columns(wanted.of_player(None), "person", "game", "position", "play")
        games, counts, heroes = scan.games, scan.counts, scan.called(HERO)
    tables, table_of = grouped(games, lambda game: (game.room, game.stakes))
    table = table_of.astype(np.int32)[seats["game"]]
    tally = _Tally(counts, seats, table, [stakes for _, stakes in tables])
    in_pool = ~np.isin(seats["person"], list(heroes))
    reports = []
    for id, person in people.items():
        own = seats["person"] == id
        played = np.bincount(table[own], minlength=len(tables)) > 0
        if played.any():
            reports.append(person._asdict() | tally.of(own, played[table] & in_pool & ~own))
    for room in {room.casefold(): room for room, _ in tables if not people}.values():
        here = np.array([other.casefold() == room.casefold() for other, _ in tables])
        if (own := here[table] & in_pool).any():
            reports.append({"name": None, "room": room} | tally.of(own, None))
    return {"reports": sorted(reports, key=lambda found: -found["hands"]), "sections": SECTIONS}


class _Tally:
    def __init__(
        self, counts: Column, seats: dict[str, Column], table: Column, stakes: Sequence[str]
    ) -> None:
        self._counts: Final = counts
        self._plays: Final = seats["play"]
        self._splits: Final = (("seat", POSITIONS, seats["position"]), ("stakes", stakes, table))

    def of(self, own: Column, pool: Column | None) -> Json:
        found: Json = {}
        for key, labels, groups in self._splits:
            ours = self._sums(own, groups, len(labels))
            theirs = None if pool is None else self._sums(pool, groups, len(labels))
            found |= _beside(ours.sum(0), None if theirs is None else theirs.sum(0))
            found[f"by_{key}"] = [
                {key: labels[at], **_beside(ours[at], None if theirs is None else theirs[at])}
                for at in np.flatnonzero(ours[:, -1]).tolist()
            ]
        found["by_stakes"].sort(key=lambda row: stakes_order(row["stakes"]))
        return found

    def _sums(self, mask: Column, groups: Column, size: int) -> Column:
        """For each group its counts, and then its hands."""
        kinds = len(self._counts)
        cells = groups[mask].astype(np.intp) * kinds + self._plays[mask]
        times = np.bincount(cells, minlength=size * kinds).reshape(size, kinds)
        return np.column_stack([times @ self._counts, times.sum(1)]).astype(np.int64)


def _beside(own: Column, pool: Column | None) -> Json:
    return _counted(own) | {"pool": None if pool is None else _counted(pool)}


def _counted(sums: Column) -> dict[str, Any]:
    pairs = sums[:-1].reshape(-1, 2).tolist()
    return {"hands": int(sums[-1]), "stats": dict(zip(TRACKER, pairs, strict=True))}
