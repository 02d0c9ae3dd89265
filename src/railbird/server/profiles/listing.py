"""The list of players."""

import heapq
from collections import defaultdict
from collections.abc import Iterable, Iterator
from typing import Any, Final

from railbird.opponents.stats import Tally
from railbird.opponents.summary import headline, stakes_order
from railbird.opponents.tendencies import DEFAULT_TENDENCIES, player_tendencies
from railbird.store.profile_file import StoredProfile

MAX_LISTED: Final = 5_000


def list_players(profiles: Iterable[StoredProfile]) -> dict[str, Any]:
    """Those with the most hands. `total` and `pools` count the others too."""
    pools: defaultdict[str, Tally] = defaultdict(Tally)
    total = 0

    def counted() -> Iterator[StoredProfile]:
        nonlocal total
        for stored in profiles:
            total += 1
            pools[stored.key.stakes] += stored.profile.tally
            yield stored

    listed = heapq.nlargest(MAX_LISTED, counted(), key=lambda stored: stored.profile.hands)
    return {
        "players": [_row(stored) for stored in listed],
        "total": total,
        "pools": [
            {"stakes": stakes, "stats": pools[stakes].pairs()}
            for stakes in sorted(pools, key=stakes_order)
        ],
    }


def _row(stored: StoredProfile) -> dict[str, Any]:
    found = headline(stored.profile, player_tendencies(stored.profile, DEFAULT_TENDENCIES))
    return {"name": stored.key.name, "stakes": stored.key.stakes, **found}
