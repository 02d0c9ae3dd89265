"""What a player won: in all, by stakes, seat and date, and as a graph."""

from collections.abc import Callable, Sequence
from typing import Any, Final, Literal

import numpy as np

from railbird.errors import UsageError
from railbird.interval import Rate
from railbird.opponents.summary import stakes_order
from railbird.opponents.tracker import POSITIONS
from railbird.store.library.blocks import Column
from railbird.store.library.catalogue import Game
from railbird.store.library.entry import ALL_IN, SHOWDOWN, UNDATED, UNKNOWN_EVENT
from railbird.store.library.filter import Filter
from railbird.store.library.library import Library

Json = dict[str, Any]
Period = Literal["day", "month", "year"]

GRAPH_POINTS: Final = 500
MONEY: Final = ("net", "all_in_net", "rake", "rake_contributed")
_COLUMNS: Final = (
    *("person", "game", "time", "position", "flags", "big_blind"),
    *("net", "expected", "rake", "contributed"),
)
_DAY: Final = 86_400
_MOST_DATES: Final = 45


def results(library: Library, wanted: Filter, by: Period | None = None) -> Json:
    """An account for each person of the name, each currency, and their tournaments.

    With one account its figures stand at the top too. Nothing adds two accounts together.
    """
    if wanted.player is None:
        raise UsageError("results are one player's: give a name", field="player")
    with library.scan() as scan:
        people, games = scan.named(wanted.player), scan.games
        seats = scan.columns(wanted, *_COLUMNS)
    purses, purse_of = grouped(games, lambda game: (bool(game.event), game.currency))
    keys = seats["person"].astype(np.int64) * len(purses) + purse_of[seats["game"]]
    settled = ~np.isnan(seats["net"])
    accounts: list[Json] = []
    for key in np.unique(keys[settled]).tolist():
        own = np.flatnonzero((keys == key) & settled)
        own = own[np.argsort(seats["time"][own], kind="stable")]
        person, (tournament, currency) = people[key // len(purses)], purses[key % len(purses)]
        account = _Account({name: column[own] for name, column in seats.items()}, games, tournament)
        named = {"name": person.name, "room": person.room, "currency": currency or None}
        accounts.append(named | {"tournament": tournament} | account.to_json(by))
    accounts.sort(key=lambda account: -account["hands"])
    only = accounts[0] if len(accounts) == 1 else {}
    return {
        "hands": int(settled.sum()),
        **{key: only.get(key) for key in (*MONEY, "bb_per_100", "ci95", "currency")},
        "unsettled": int((~settled).sum()),
        "accounts": accounts,
    }


def grouped(games: dict[int, Game], label: Callable[[Game], Any]) -> tuple[list[Any], Column]:
    """The different labels of the games, and for each game's number the place of its own."""
    places: dict[Any, int] = {}
    place_of = np.zeros(max(games, default=0) + 1, np.intp)
    for id, game in games.items():
        place_of[id] = places.setdefault(label(game), len(places))
    return list(places), place_of


class _Account:
    """Seats whose amounts are of one kind, in the order of time."""

    def __init__(self, seats: dict[str, Column], games: dict[int, Game], tournament: bool) -> None:
        self._seats: Final = seats
        self._games: Final = games
        played = np.flatnonzero(np.bincount(seats["game"])).tolist()
        # A chip of one tournament is not worth a chip of another, so then only big blinds add up.
        events = {games[id].event for id in played}
        self._adds_up: Final = not tournament or (len(events) == 1 and UNKNOWN_EVENT not in events)
        self._won: Final = seats["net"] / seats["big_blind"]
        self._expected: Final = seats["expected"] / seats["big_blind"]

    def to_json(self, by: Period | None) -> Json:
        seats = self._seats
        stakes, stakes_of = grouped(self._games, lambda game: game.stakes)
        by_stakes = self._rows("stakes", stakes, stakes_of[seats["game"]])
        [total] = self._rows("", [""], np.zeros(len(self._won), np.intp))
        del total[""]
        return total | {
            "rake_bb": _tidy((seats["rake"] / seats["big_blind"]).sum()),
            "rake_contributed_bb": _tidy((seats["contributed"] / seats["big_blind"]).sum()),
            "all_ins": int(np.count_nonzero(seats["flags"] & ALL_IN)),
            "by_stakes": sorted(by_stakes, key=lambda row: stakes_order(row["stakes"])),
            "by_seat": self._rows("seat", POSITIONS, seats["position"].astype(np.intp)),
            "by_date": self._rows("date", *_dates(seats["time"], by)),
            "graph": self._graph(),
        }

    def _rows(self, key: str, labels: Sequence[object], groups: Column) -> list[Json]:
        seats, hands = self._seats, np.bincount(groups)
        amounts = [seats[name] for name in ("net", "expected", "rake", "contributed")]
        money = [np.bincount(groups, amount) for amount in amounts]
        won, expected = (
            (np.bincount(groups, each), np.bincount(groups, each * each))
            for each in (self._won, self._expected)
        )
        rows = []
        for at in np.flatnonzero(hands).tolist():
            count = int(hands[at])
            row: Json = {key: labels[at], "hands": count}
            for name, sums in zip(MONEY, money, strict=True):
                row[name] = _tidy(sums[at]) if self._adds_up else None
            for prefix, (sums, squares) in (("", won), ("all_in_", expected)):
                rate = Rate.of_hands(count, float(sums[at]), float(squares[at]))
                row[f"{prefix}bb"] = _tidy(rate.won)
                row[f"{prefix}bb_per_100"] = 100 * rate.mean
                row[f"{prefix}ci95"] = rate.ci95 and 100 * rate.ci95
            rows.append(row)
        return rows

    def _graph(self) -> Json:
        """Running totals, in big blinds and where they add up in the hands' own units."""
        seats, count = self._seats, len(self._won)
        ends = np.unique(np.linspace(0, count, GRAPH_POINTS + 1).round().astype(np.intp))
        shown = seats["flags"] & SHOWDOWN > 0

        def curves(won: Column, expected: Column) -> Json:
            parts = won, won * shown, won * ~shown, expected
            return {
                name: [0, *map(_tidy, np.add.reduceat(part, ends[:-1]).cumsum().tolist())]
                for name, part in zip(
                    ("total", "showdown", "non_showdown", "expected"), parts, strict=True
                )
            }

        money = curves(seats["net"], seats["expected"]) if self._adds_up else None
        return {"hands": ends.tolist(), "money": money, "bb": curves(self._won, self._expected)}


def _dates(times: Column, by: Period | None) -> tuple[list[str | None], Column]:
    """Each period's name and each hand's period; by default the shortest that give a short list."""
    days = np.where(times == UNDATED, -1, times // _DAY)
    firsts = np.flatnonzero(np.diff(days, prepend=-2))
    for period in [by] if by else ["day", "month", "year"]:
        names = days[firsts].astype("datetime64[D]").astype(f"datetime64[{period[0].upper()}]")
        periods, places = np.unique(names, return_inverse=True)
        if len(periods) <= _MOST_DATES:
            break
    labels: list[str | None] = [str(period) for period in periods]
    if days[0] < 0:
        labels[0] = None
    return labels, np.repeat(places, np.diff(firsts, append=len(days)))


def _tidy(amount: float) -> int | float:
    """Without the noise that a sum of binary fractions gathers."""
    rounded = float(f"{round(amount, 8):.11g}") if amount % 1 else amount
    return float(rounded) if rounded % 1 else int(rounded)
