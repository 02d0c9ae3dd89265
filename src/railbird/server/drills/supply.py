"""Keeping each drill in spots: the one in play and the next ones, dealt while the player thinks."""

import asyncio
import logging
import secrets
from collections.abc import Callable
from typing import Final, TypeVar

import numpy as np

from railbird.bots.config import BotConfig
from railbird.cards.variant import HOLDEM
from railbird.errors import Conflict, RailbirdError, UsageError
from railbird.game.wire import Json
from railbird.server.services import Services
from railbird.store.library.drills import SPOTS_WAITING, KeptSpot, SavedDrills
from railbird.store.library.library import Library
from railbird.study.drilling.dealing import SpotOrder, deal
from railbird.study.drilling.progress import kinds_to_try
from railbird.study.drilling.terms import DrillTerms
from railbird.workers.thinking import FOR_DRILLS

Found = TypeVar("Found")

_AT_ONCE: Final = 2
"""Searches share one process, so more of them would only make each slower."""


class SpotSupply:
    """At most one search runs for a drill, however many requests wait for it."""

    def __init__(self, shared: Services) -> None:
        self._shared: Final = shared
        self._searches: Final[dict[int, asyncio.Task[bool]]] = {}
        self._room: Final = asyncio.Semaphore(_AT_ONCE)
        self._is_closed = False

    async def stored(self, work: Callable[[SavedDrills], Found]) -> Found:
        """Off the event loop, since another process may be keeping the library busy."""

        def opened() -> Found:
            with Library(self._shared.settings.library, holders=()) as library:
                return work(library.drills)

        return await asyncio.to_thread(opened)

    def opponent(self, terms: DrillTerms) -> BotConfig | None:
        if terms.opponent is None:
            return None
        try:
            return self._shared.bots.find(terms.opponent).check_game(HOLDEM).config
        except RailbirdError as error:
            raise UsageError(str(error), field="opponent") from None

    async def current(self, drill: int) -> Json:
        """The question that waits for an answer. Asking again gives the same one."""
        while not (waiting := await self._waiting(drill)):
            # A client that goes away must not end the search that another waits for.
            await asyncio.shield(self.prepare(drill))
        if len(waiting) < SPOTS_WAITING:
            self.prepare(drill)
        return {"id": waiting[0].id, **waiting[0].question}

    def prepare(self, drill: int) -> asyncio.Task[bool]:
        """The search for one more spot, begun now if need be. Others follow until enough wait."""
        search = self._searches.get(drill)
        if search is None or search.done():
            search = self._searches[drill] = asyncio.create_task(self._search(drill))
            search.add_done_callback(lambda done: self._go_on(drill, done))
        return search

    def close(self) -> None:
        self._is_closed = True
        for search in self._searches.values():
            search.cancel()

    def _go_on(self, drill: int, search: asyncio.Task[bool]) -> None:
        """A refusal comes again when the player asks for that spot, and is shown then."""
        if self._searches.get(drill) is search:
            del self._searches[drill]
        if search.cancelled():
            return
        if not (error := search.exception()) and search.result() and not self._is_closed:
            self.prepare(drill)
        elif error and not isinstance(error, RailbirdError):
            logging.getLogger("railbird").error("drill %d: dealing failed", drill, exc_info=error)

    async def _waiting(self, drill: int) -> list[KeptSpot]:
        return await self.stored(lambda drills: drills.waiting(drill))

    async def _search(self, id: int) -> bool:
        """Whether a spot was wanted."""
        if len(await self._waiting(id)) >= SPOTS_WAITING:
            return False
        drill, answers = await self.stored(lambda drills: (drills.drill(id), drills.answers(id)))
        terms = DrillTerms(**drill.terms)
        try:
            opponent = await asyncio.to_thread(self.opponent, terms)
        except UsageError:
            cause = f"this drill's opponent, {terms.opponent}, is gone: save a bot of that name"
            raise Conflict(cause) from None
        for kind in await asyncio.to_thread(kinds_to_try, drill, answers, np.random.default_rng()):
            if await self._dealt(id, SpotOrder(terms, kind, opponent, secrets.randbits(62))):
                return True
        raise Conflict(
            "no such spot with a clear answer came up in the hands that were played out against "
            f"{terms.opponent or 'sound play'}: it is too rare at this table, so try other kinds "
            "or another opponent"
        )

    async def _dealt(self, id: int, order: SpotOrder) -> bool:
        async with self._room:
            spot = await FOR_DRILLS.think(deal, order)
        if spot is None:
            await self.stored(lambda drills: drills.add_dry_search(id, order.kind.key))
        else:
            await self.stored(lambda drills: drills.add_spot(id, order.kind.key, *spot))
        return spot is not None
