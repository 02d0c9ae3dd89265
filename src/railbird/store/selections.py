"""What the pages ask of the library about a set of hands, so that stored work stays true to it."""

from collections.abc import Iterable, Iterator, Sequence
from hashlib import blake2b
from typing import Any, Final

from railbird.store.library.library import Library

_AT_ONCE: Final = 999  # Parameters in one statement, before SQLite 3.32.


def digest_of(library: Library, ids: Sequence[int]) -> str:
    """It changes when one of the hands comes, goes, or gains something from a second record."""
    digest = blake2b(digest_size=16)
    for row in _rows(library, "SELECT id, identity, detail FROM hands WHERE id", ids):
        digest.update(repr(row).encode())
    return digest.hexdigest()


def holds_all(library: Library, ids: Sequence[int]) -> bool:
    counts = _rows(library, "SELECT count(*) FROM hands WHERE id", ids)
    return bool(sum([count for [count] in counts]) == len(ids))


def holders_in(library: Library, ids: Sequence[int]) -> set[str]:
    """Whose sealed cards lie in these hands."""
    return {one for [one] in _rows(library, "SELECT DISTINCT holder FROM sealed WHERE hand", ids)}


def counts_by_source(library: Library, ids: Iterable[int], sources: Iterable[int]) -> list[int]:
    """How many of these hands each source holds."""
    chosen, query = set(ids), "SELECT hand FROM held WHERE source = ?"
    with library.database.reading() as db:
        return [sum([hand in chosen for [hand] in db.execute(query, (id,))]) for id in sources]


def last_seat_at(library: Library, table: str, holder: str) -> tuple[int, int, int] | None:
    """A live table's source, and the last hand and seat that this holder was dealt there."""
    query = (
        "SELECT id, sealed.hand, seat FROM sources JOIN held ON source = id"
        " JOIN sealed ON sealed.hand = held.hand"
        " WHERE kind = 'table' AND key = ? AND holder = ? ORDER BY sealed.hand DESC"
    )
    with library.database.reading() as db:
        return next(db.execute(query, (table.encode(errors="replace"), holder)), None)


def _rows(library: Library, query: str, ids: Sequence[int]) -> Iterator[Any]:
    """A transaction for each few, so that writers never wait long."""
    for start in range(0, len(ids), _AT_ONCE):
        some = ids[start : start + _AT_ONCE]
        with library.database.reading() as db:
            rows = db.execute(f"{query} IN ({','.join('?' * len(some))})", some).fetchall()
        yield from rows
