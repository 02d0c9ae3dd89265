"""Finding hands and players in the library."""

from contextlib import suppress
from typing import Final, Literal

import numpy as np

from railbird.cards.card import format_cards
from railbird.errors import NotFound, UsageError
from railbird.history.money import to_number
from railbird.history.replayed import HERO, Replayed
from railbird.opponents.summary import stakes_order
from railbird.opponents.tracker import POTS, kind_of_pot, lines_of
from railbird.store.library.blocks import ANONYMOUS, Column, IndexBlock
from railbird.store.library.catalogue import Person
from railbird.store.library.filter import Filter
from railbird.store.library.library import EVERYTHING, Library
from railbird.study.results import Json

Order = Literal["newest", "oldest", "pot", "won", "lost"]

_OF_A_SEAT: Final = (
    *("player", "hero", "seat", "cards", "line", "did", "could"),
    *("result", "min_result", "showdown", "all_in"),
)

SAMPLE_ROOM: Final = "Sample hands"
"""A room of their own keeps them out of every real player's results and pool."""


def search(
    library: Library, wanted: Filter, order: Order = "newest", limit: int = 50, offset: int = 0
) -> Json:
    """The `total` that match, and some of those `hands`, each from the side of a matching seat."""
    best, total = np.zeros((3, 0)), 0
    with library.scan() as scan:
        for block, mask in scan.matches(wanted):
            total += int(block.any_seat(mask).sum())
            rank = _rank(block, order)
            if best.shape[1] == offset + limit > 0:
                mask &= rank <= best[0, -1]
            if mask.any():
                found = np.stack([rank[mask], block["hand"][mask], block["seat"][mask]])
                best = _first(np.hstack([best, found]), offset + limit, order)
        chosen = order in ("won", "lost") or any(
            [getattr(wanted, key) is not None for key in _OF_A_SEAT]
        )
        hands = [
            summary(library.hand(int(id)), int(seat) if chosen else None)
            for _, id, seat in best.T[offset:]
        ]
    return {"total": total, "hands": hands}


def _rank(block: IndexBlock, order: Order) -> Column:
    """The lowest comes first."""
    if order in ("won", "lost"):
        won = block["net"] / block["big_blind"]
        return np.nan_to_num(-won if order == "won" else won, nan=np.inf)
    rank: Column = block["pot" if order == "pot" else "time"] * (1.0 if order == "oldest" else -1.0)
    return rank


def _first(found: Column, count: int, order: Order) -> Column:
    """Of seats as (rank, hand, seat), the first few of different hands."""
    ranks, hands, _ = found
    found = found[:, np.lexsort((hands if order == "oldest" else -hands, ranks))]
    return found[:, np.sort(np.unique(found[1], return_index=True)[1])[:count]]


def own_seat(replayed: Replayed) -> int:
    """Whose side to take where nothing says: the record's owner's, or else the winner's."""
    hand, people = replayed.played, replayed.people
    shown = hand.result.shown if hand.result else [()] * len(people)
    private = [seat for seat, hole in enumerate(hand.holes) if hole and not shown[seat]]
    if HERO in people or len(private) == 1:
        return people.index(HERO) if HERO in people else private[0]
    return int(np.argmax(replayed.net_chips or [0]))


def summary(replayed: Replayed, seat: int | None = None) -> Json:
    """A hand of the library in one line of a list."""
    hand, seat = replayed.played, own_seat(replayed) if seat is None else seat
    setup, net = hand.setup, replayed.net_chips
    return {
        "id": replayed.line,
        "number": replayed.id if replayed.numbered else None,
        "time": replayed.time and replayed.time.isoformat(),
        "room": replayed.site,
        "stakes": replayed.stakes,
        "currency": replayed.currency or None,
        "tournament": replayed.tournament,
        "player": replayed.people[seat] or setup.names[seat],
        "place": seat,
        "seat": setup.position(seat),
        "cards": format_cards(sorted(hand.holes[seat], reverse=True)) or None,
        "board": format_cards(hand.board),
        "line": lines_of(hand.actions, len(setup.names))[seat],
        "pot_kind": POTS[kind_of_pot(hand.actions, setup.rules.bomb_pot)],
        "pot": replayed.pot,
        "pot_bb": hand.pot / setup.big_blind,
        "net": net and to_number(net[seat], replayed.unit),
        "net_bb": net and net[seat] / setup.big_blind,
    }


def people_meant(library: Library, wanted: Filter) -> list[Person]:
    """Whom the filter's `player` may be: the exact spelling first, and then the most hands."""
    assert wanted.player is not None
    with library.scan() as scan:
        named = scan.named(wanted.player)
        ids, counts = np.unique(scan.columns(wanted, "person")["person"], return_counts=True)
    people = [named[id] for id in ids[np.argsort(-counts, kind="stable")].tolist()]
    return sorted(people, key=lambda person: person.name != wanted.player)


def without_samples(library: Library, wanted: Filter) -> list[int]:
    """The matches, less the sample hands unless the conditions name their room."""
    ids = library.ids(wanted)
    with suppress(NotFound):
        samples = set() if wanted.room else set(library.ids(Filter.of(room=SAMPLE_ROOM)))
        return [id for id in ids if id not in samples]
    return ids


def hands_to_clone(library: Library, wanted: Filter) -> tuple[str | None, list[int]]:
    """The name, as the hands spell it, of the one person who is meant, and those hands."""
    if wanted.player is None:
        return None, without_samples(library, wanted)
    people = sorted(people_meant(library, wanted))
    if len(people) > 1:
        listed = "; ".join([f"{name} at {room or 'none'}" for name, room in people[:10]])
        raise UsageError(f"that is {len(people)} people: give a room or a whole name ({listed})")
    return people[0].name if people else wanted.player, library.ids(wanted)


def contents(
    library: Library, wanted: Filter = EVERYTHING, containing: str = "", limit: int = 50
) -> Json:
    """How many `hands` there are in which `games`, and the `players` with the most of them."""
    with library.scan() as scan:
        games, people = scan.games, scan.people
        by_game = np.zeros(max(games, default=0) + 1, np.int64)
        by_person = np.zeros(max(people, default=0) + 1, np.int64)
        for block, mask in scan.matches(wanted):
            by_game += np.bincount(
                block.stored("game")[block.any_seat(mask)], minlength=len(by_game)
            )
            by_person += np.bincount(block["person"][mask], minlength=len(by_person))
    rows: dict[tuple[str, str, str], int] = {}
    for id in np.flatnonzero(by_game).tolist():
        rows[games[id][:3]] = rows.get(games[id][:3], 0) + int(by_game[id])
    anonymous, by_person[ANONYMOUS] = int(by_person[ANONYMOUS]), 0
    ranked = np.argsort(-by_person, kind="stable")[: np.count_nonzero(by_person)].tolist()
    found = [id for id in ranked if containing.casefold() in people[id].name.casefold()]
    return {
        "hands": int(by_game.sum()),
        "games": [
            {"room": room, "stakes": stakes, "currency": currency or None, "hands": hands}
            for (room, stakes, currency), hands in sorted(
                rows.items(), key=lambda row: (row[0][0], stakes_order(row[0][1]), row[0][2])
            )
        ],
        "anonymous_seats": anonymous,
        "total_players": len(found),
        "players": [people[id]._asdict() | {"hands": int(by_person[id])} for id in found[:limit]],
    }
