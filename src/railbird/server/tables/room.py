"""One live table: its chairs and clients, and the loop that deals hand after hand."""

import asyncio
import secrets
from itertools import count
from time import monotonic
from typing import Final

from railbird.bots.strategy import Strategy
from railbird.cards.variant import find_variant
from railbird.game.action import Action
from railbird.server.refusals import Refusal
from railbird.server.services import Services
from railbird.server.tables.archive import Archive
from railbird.server.tables.clock import Clock
from railbird.server.tables.memory import Memory
from railbird.server.tables.messages import TableOptions
from railbird.server.tables.play import LiveHand
from railbird.server.tables.seats import Client, Seat
from railbird.server.tables.structure import CashGame, Structure
from railbird.server.tables.wire import Json

HINT_BOT: Final = "g48"

_AFTER_A_HAND: Final = 1.4
_AFTER_A_SHOWDOWN: Final = 3.6


class Room:
    """Everything here runs on the event loop. A refused call changes nothing."""

    def __init__(
        self, options: TableOptions, host: str, services: Services, archive: Archive
    ) -> None:
        self.id: Final = secrets.token_hex(8)
        self.options: Final = options
        self.host: Final = host
        self.clients: Final[set[Client]] = set()
        self.deserted_at: float | None = monotonic()
        self.hands_played = 0
        self._services: Final = services
        self._archive: Final = archive
        self._structure: Final[Structure] = CashGame(options)
        self._memory: Final = Memory(services.ledger, self._structure.stakes, options.name)
        self._clock: Final = Clock(options.clock, options.pace)
        self._chairs: Final[list[Seat | None]] = [None] * options.chairs
        self._stirred: Final = asyncio.Event()
        self._live: LiveHand | None = None
        self._adviser: Strategy | None = None
        # Chair 0 is left for the host, and the bots are spread over the others.
        for place, bot in enumerate(options.bots, 1):
            self.add_bot(bot, place * options.chairs // (len(options.bots) + 1))

    @property
    def seats(self) -> list[Seat]:
        return [seat for seat in self._chairs if seat]

    def join(self, client: Client) -> None:
        limit = self._services.settings.limits.clients_per_table
        if len(self.clients) >= limit:
            # Watchers must not be able to keep a player from their seat.
            watcher = next((c for c in self.clients if not self._seat_of(c.holder)), None)
            twin = next((c for c in self.clients if c.holder == client.holder), None)
            if not self._seat_of(client.holder) or not (ousted := twin or watcher):
                raise Refusal(429, f"a table takes {limit} connections")
            self.clients.remove(ousted)
            ousted.end(4429, f"a table takes {limit} connections")
        self.clients.add(client)
        self.deserted_at = None
        self._table_changed()
        if self._live:
            client.send(self._live.message(client.holder))

    def part(self, client: Client) -> None:
        self.clients.discard(client)
        if not self.clients:
            self.deserted_at = monotonic()
        if self._seat_of(client.holder):
            self._set_paused(False)
            self._table_changed()

    def sit(self, holder: str, name: str, chair: int | None) -> None:
        if seated := self._seat_of(holder):
            leaving = "you can sit again after this hand"
            raise Refusal(409, leaving if seated.leaving else "you already have a seat")
        if self._is_taken(name):
            raise Refusal(409, f"{name!r} is taken at this table", "name")
        self._seat(Seat(self._free_chair(chair), name, holder))
        self._set_paused(False)

    def add_bot(self, bot: str, chair: int | None) -> None:
        chair = self._free_chair(chair)
        preset, overridden, _ = bot.strip().partition("@")
        names = (preset if repeat == 1 else f"{preset} {repeat}" for repeat in count(1))
        name = next(name for name in names if not self._is_taken(name))
        strategy = self._strategy(bot, name)
        # With overrides it is another player than the one that is stored under its name.
        self._seat(Seat(chair, name, strategy=strategy, bot=preset, remembered=not overridden))

    def remove(self, chair: int) -> None:
        """Empty a chair: now, or once the hand that it is in has ended."""
        seat = self._chairs[chair] if chair < len(self._chairs) else None
        if seat is None:
            raise Refusal(409, f"nobody sits in {chair}", "chair")
        seat.leaving = True
        if self._live and self._live.awaited is seat:
            self._clock.close_turn(None)
        if seat.holder:
            self._set_paused(False)
        self._clear_chairs()
        self._table_changed()

    def leave(self, holder: str) -> None:
        self.remove(self._require_seat(holder).chair)

    def set_away(self, holder: str, away: bool) -> None:
        self._require_seat(holder).away = away
        self._table_changed()

    def pause(self, holder: str, paused: bool) -> None:
        seat = self._require_seat(holder)
        if paused and any(other.holder and other is not seat for other in self.seats):
            raise Refusal(409, "only a table's one guest can pause it")
        self._set_paused(paused)

    def act(self, holder: str, turn: int, action: Action) -> None:
        seat = self._require_seat(holder)
        self._require_hand().act(seat, turn, action)
        self._set_paused(False)

    def hint(self, holder: str) -> Json:
        seat = self._require_seat(holder)
        self._adviser = self._adviser or self._strategy(HINT_BOT, "")
        return self._require_hand().hint(seat, self._adviser)

    def message(self, holder: str) -> Json:
        return self._public_message() | self._private_fields(holder)

    async def run(self) -> None:
        await self._memory.recall_table()
        while True:
            self._stirred.clear()
            if stranger := next(filter(self._memory.is_stranger, self.seats), None):
                await self._memory.recall(stranger)
                self._table_changed()
            elif upcoming := self._structure.next_hand(self.seats, self._is_ready):
                number, predictions = self.hands_played + 1, self._memory.predictions
                live = LiveHand(*upcoming, number, self._clock, predictions, self._hand_changed)
                await self._play(live)
            else:
                if self._live:
                    self._live = None
                    self._table_changed()
                await self._stirred.wait()

    async def _play(self, live: LiveHand) -> None:
        self._live = live
        result = await live.play()
        self.hands_played += 1
        self._structure.settle(live.seats, result)
        self._memory.learn(result, live.seats)
        for seat in live.seats:
            if seat.strategy:
                seat.strategy.observe(result)
        self._archive.add(self.id, live.hand, live.seats, live.thoughts)
        self._hand_changed()
        self._clear_chairs()
        self._table_changed()
        await self._clock.rest(_AFTER_A_SHOWDOWN if result.showdown else _AFTER_A_HAND)

    def _strategy(self, bot: str, name: str) -> Strategy:
        spec = self._services.library.find(bot)
        spec.check_game(find_variant(self.options.game))
        assert spec.config is not None
        return spec.config.create(secrets.randbits(62), self._memory.observer, name)

    def _seat(self, seat: Seat) -> None:
        self._structure.admit(seat)
        self._chairs[seat.chair] = seat
        self._table_changed()

    def _clear_chairs(self) -> None:
        playing = self._live.seats if self._live and not self._live.hand.result else ()
        for seat in self.seats:
            if seat.leaving and seat not in playing:
                self._chairs[seat.chair] = None
                self._memory.observer.forget(seat.name)

    def _set_paused(self, paused: bool) -> None:
        if paused != self._clock.paused:
            self._clock.pause(paused)
            self._table_changed()
            if self._clock.waiting:
                self._hand_changed()

    def _free_chair(self, wanted: int | None) -> int:
        free = [chair for chair, seat in enumerate(self._chairs) if seat is None]
        if not free:
            raise Refusal(409, "the table is full")
        if wanted is not None and wanted not in free:
            raise Refusal(409, f"{wanted} is not free: choose from {free}", "chair")
        return free[0] if wanted is None else wanted

    def _is_taken(self, name: str) -> bool:
        return any(seat.name.casefold() == name.casefold() for seat in self.seats)

    def _is_connected(self, seat: Seat) -> bool:
        return seat.holder is None or any(client.holder == seat.holder for client in self.clients)

    def _is_ready(self, seat: Seat) -> bool:
        return not seat.away and self._is_connected(seat)

    def _seat_of(self, holder: str) -> Seat | None:
        return next((seat for seat in self.seats if seat.holder == holder), None)

    def _require_seat(self, holder: str) -> Seat:
        seat = self._seat_of(holder)
        if seat is None:
            raise Refusal(403, "you have no seat at this table")
        return seat

    def _require_hand(self) -> LiveHand:
        if self._live is None:
            raise Refusal(409, "no hand is being played")
        return self._live

    def _hand_changed(self) -> None:
        for client in self.clients:
            client.send(self._require_hand().message(client.holder))

    def _table_changed(self) -> None:
        self._stirred.set()
        if self.clients:
            public = self._public_message()
            for client in self.clients:
                client.send(public | self._private_fields(client.holder))

    def _public_message(self) -> Json:
        return {
            "type": "table",
            "id": self.id,
            "options": self.options.model_dump(exclude={"bots"}),
            "chairs": [seat and self._seat_json(seat) for seat in self._chairs],
            "hands": self.hands_played,
            "dealing": self._live is not None,
            "paused": self._clock.paused,
        }

    def _private_fields(self, holder: str) -> Json:
        seat = self._seat_of(holder)
        return {"chair": seat and seat.chair, "host": holder == self.host}

    def _seat_json(self, seat: Seat) -> Json:
        return {
            "name": seat.name,
            "bot": seat.bot,
            "stack": seat.stack,
            "won": seat.won,
            "away": seat.away,
            "leaving": seat.leaving,
            "connected": self._is_connected(seat),
            **self._memory.statistics(seat.name),
        }
