"""A table's observer, filled from the stored profiles and feeding them."""

import asyncio
from collections.abc import Sequence
from typing import Final

from railbird.game.hand import Hand
from railbird.game.wire import Json
from railbird.history.replayed import Replayed
from railbird.opponents.model import OpponentModel
from railbird.opponents.observer import LIVE_HALF_LIFE, Observer
from railbird.opponents.predictions import Predictions
from railbird.opponents.tendencies import player_type
from railbird.server.tables.seats import Seat
from railbird.store.ledger import Ledger

VENUE: Final = "Railbird"


class Memory:
    def __init__(self, ledger: Ledger, stakes: str, table: str) -> None:
        self.observer: Final = Observer(LIVE_HALF_LIFE)
        self.predictions: Final = Predictions(self.observer)
        self.reader: Final = OpponentModel(self.observer, ranges="actions", adaptive=True)
        """Reads hands as the best bots do, whoever sits here."""
        self._ledger: Final = ledger
        self._stakes: Final = stakes
        self._table: Final = table

    async def recall_table(self) -> None:
        store = self._ledger.store
        self.observer.adopt_table(await asyncio.to_thread(store.table, self._stakes, self._table))

    def is_stranger(self, seat: Seat) -> bool:
        return seat.remembered and seat.name not in self.observer.players

    async def recall(self, seat: Seat) -> None:
        profile = await asyncio.to_thread(self._ledger.store.player, self._stakes, seat.name)
        if not seat.leaving:
            self.observer.adopt(seat.name, profile)

    def learn(self, hand: Hand, dealt_in: Sequence[Seat], serial: int) -> None:
        """It is noted as its download will be, so that learning that too counts nothing twice."""
        result = hand.result
        assert result is not None
        self.observer.record(result)
        self._ledger.add(
            result,
            self._stakes,
            self._table,
            identity=Replayed("", 0, str(serial), hand=hand, site=VENUE).identity,
            skip=[place for place, seat in enumerate(dealt_in) if not seat.remembered],
            accuracy=self.predictions.check(result),
        )

    def statistics(self, name: str) -> Json:
        tally, tendencies = self.observer.tally(name), self.observer.tendencies(name)
        return {"hands": tally.hands, "style": player_type(tendencies), "stats": tally.pairs()}
