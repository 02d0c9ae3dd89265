"""A table's observer, filled from the stored profiles and feeding them."""

import asyncio
import re
from collections.abc import Container, Sequence
from typing import Final

from railbird.bots.files import preset_files
from railbird.cards.card import format_cards
from railbird.game.hand import Hand
from railbird.game.wire import Json, catch_up, hand_json, opening_of
from railbird.history.replayed import OWN_SITE, Replayed
from railbird.opponents.observer import LIVE_HALF_LIFE, Observer
from railbird.opponents.predictions import Predictions
from railbird.opponents.tendencies import player_type
from railbird.server.tables.seats import Seat
from railbird.store.ledger import Ledger

_ENDINGS: Final = re.compile(r"( \d+)?( \(guest\))*$")


def alias_of(name: str, saved_bots: Container[str]) -> str | None:
    """For a guest whose profile would be a house bot's (`kettle`, `kettle 2`) or such a guest's."""
    bot = _ENDINGS.sub("", name)
    return f"{name} (guest)" if bot in preset_files() or bot in saved_bots else None


class Memory:
    def __init__(self, ledger: Ledger, stakes: str, table: str) -> None:
        self.observer: Final = Observer(LIVE_HALF_LIFE)
        self.predictions: Final = Predictions(self.observer)
        self._ledger: Final = ledger
        self._stakes: Final = stakes
        self._table: Final = table

    async def recall_table(self) -> None:
        store = self._ledger.store
        self.observer.adopt_table(await asyncio.to_thread(store.table, self._stakes, self._table))

    def is_stranger(self, seat: Seat) -> bool:
        return seat.remembered and not seat.leaving and seat.name not in self.observer.players

    async def recall(self, seat: Seat) -> None:
        store = self._ledger.store
        profile = await asyncio.to_thread(store.player, self._stakes, seat.profile_name)
        if not seat.leaving:
            self.observer.adopt(seat.name, profile)

    def learn(self, hand: Hand, dealt_in: Sequence[Seat], serial: int) -> None:
        """It is noted as its download will be, so that learning that too counts nothing twice."""
        filed = _under_aliases(hand, dealt_in)
        assert hand.result is not None and filed.result is not None
        self.observer.record(hand.result)
        reads = self.predictions.check(hand.result)
        self._ledger.add(
            filed.result,
            self._stakes,
            self._table,
            identity=Replayed("", 0, str(serial), hand=filed, site=OWN_SITE).identity,
            skip=[place for place, seat in enumerate(dealt_in) if not seat.remembered],
            accuracy={s.profile_name: reads[s.name] for s in dealt_in if s.name in reads},
        )

    def statistics(self, name: str) -> Json:
        tally, tendencies = self.observer.tally(name), self.observer.tendencies(name)
        return {"hands": tally.hands, "style": player_type(tendencies), "stats": tally.pairs()}


def _under_aliases(hand: Hand, dealt_in: Sequence[Seat]) -> Hand:
    if not any(seat.alias for seat in dealt_in):
        return hand
    state = hand_json(hand, [seat.chair for seat in dealt_in], ())
    names = [seat.profile_name for seat in dealt_in]
    renamed = opening_of(state, [format_cards(hole) for hole in hand.holes], names)
    list(catch_up(renamed, state))
    return renamed
