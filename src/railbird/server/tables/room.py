"""One live table: its chairs and clients, and the loop that deals hand after hand."""

import asyncio
import secrets
from itertools import count
from time import monotonic
from typing import Final

from railbird.bots.config import BotConfig
from railbird.bots.strategy import Strategy
from railbird.cards.variant import find_variant
from railbird.game.action import Action
from railbird.game.rules import Setup
from railbird.game.wire import Json
from railbird.server.refusals import Refusal
from railbird.server.services import Services
from railbird.server.tables import entropy
from railbird.server.tables.archive import Archive
from railbird.server.tables.clock import Clock
from railbird.server.tables.formats import format_of
from railbird.server.tables.memory import Memory, alias_of
from railbird.server.tables.messages import TableOptions
from railbird.server.tables.play import LiveHand
from railbird.server.tables.records import replay_of
from railbird.server.tables.seats import Client, Seat
from railbird.server.tables.state import SERIALS_PER_TABLE, RoomState, SeatState

_AFTER_A_HAND: Final = 1.4
_AFTER_A_SHOWDOWN: Final = 3.6


class Room:
    """Everything here runs on the event loop. A refused call changes nothing."""

    def __init__(self, id: str, state: RoomState, services: Services, archive: Archive) -> None:
        options = state.options
        self.id: Final = id
        self.options: Final = options
        self.host: Final = state.host
        self.clients: Final[set[Client]] = set()
        self.deserted_at: float | None = monotonic()
        self.hands_played = state.hands
        self.rematch = state.rematch
        """The table at which these players play again."""
        self.revision = 0
        """It rises whenever `state()` may have changed."""
        self._serials: Final = state.serials
        self._services: Final = services
        self._archive: Final = archive
        self._format: Final = format_of(state)
        self._memory: Final = Memory(services.ledger, self._format.stakes, options.name)
        self._clock: Final = Clock(options.clock, options.pace)
        self._clock.pause(state.paused)
        self._chairs: Final[list[Seat | None]] = [None] * options.chairs
        self._removed: Final = set(state.removed)
        self._stirred: Final = asyncio.Event()
        self._live: LiveHand | None = None
        self._adviser: Final = self._find(options.adviser)
        for saved in state.seats:
            strategy = self._create(self._find(saved.bot), saved.name) if saved.bot else None
            self._chairs[saved.chair] = saved.to_seat(strategy)
        # The hand that these were to leave after is void.
        for chair in state.forfeits:
            if seat := self._seat_in(chair):
                self._format.forfeit(seat)
        self._clear_chairs()

    @staticmethod
    def open(options: TableOptions, host: str, services: Services, archive: Archive) -> "Room":
        serials = (1 + secrets.randbelow(10**8)) * SERIALS_PER_TABLE
        state = RoomState(options=options, host=host, serials=serials)
        room = Room(secrets.token_hex(8), state, services, archive)
        if options.host_name:
            room.sit(host, options.host_name, 0)
        # Chair 0 is left for the host, and the bots are spread over the others.
        for place, bot in enumerate(options.bots, 1):
            room.add_bot(bot, place * options.chairs // (len(options.bots) + 1))
        return room

    def state(self) -> RoomState:
        return RoomState(
            options=self.options,
            host=self.host,
            serials=self._serials,
            hands=self.hands_played,
            seats=[SeatState.of(seat) for seat in self.seats],
            removed=sorted(self._removed),
            rematch=self.rematch,
            paused=self._clock.paused,
            **self._format.to_state(),
        )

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
        if seat := self._seat_of(client.holder):
            seat.connected = True
        self._table_changed()
        if self._live:
            client.send(self._live.message(client.holder))

    def part(self, client: Client) -> None:
        self.clients.discard(client)
        if not self.clients:
            self.deserted_at = monotonic()
        if (seat := self._seat_of(client.holder)) and not self._is_connected(client.holder):
            seat.connected = False
            self._table_changed()

    def sit(self, holder: str, name: str, chair: int | None) -> None:
        if seated := self._seat_of(holder):
            leaving = "you can sit again after this hand"
            can_return = seated.leaving and not self._format.seats_fixed
            raise Refusal(409, leaving if can_return else "you already have a seat")
        if self._is_taken(name):
            raise Refusal(409, f"{name!r} is taken at this table", "name")
        chair, alias = self._free_chair(chair), alias_of(name, self._services.bots.saved)
        self._removed.discard(holder)
        self._seat(Seat(chair, name, holder, alias=alias, connected=self._is_connected(holder)))
        self._set_paused(False)

    def add_bot(self, bot: str, chair: int | None) -> None:
        chair = self._free_chair(chair)
        bot = bot.strip()
        preset = bot.partition("@")[0]
        names = (preset if repeat == 1 else f"{preset} {repeat}" for repeat in count(1))
        name = next(name for name in names if not self._is_taken(name))
        self._seat(Seat(chair, name, strategy=self._create(self._find(bot), name), bot=bot))

    def remove(self, chair: int) -> None:
        seat = self._seat_in(chair)
        if seat is None:
            raise Refusal(409, f"nobody sits in {chair}", "chair")
        if self._format.seats_fixed:
            raise Refusal(409, "nobody can be removed from a sit-and-go that has started")
        if seat.holder:
            self._removed.add(seat.holder)
        self._unseat(seat)

    def leave(self, holder: str) -> None:
        self._unseat(self._require_seat(holder))

    def move_to(self, rematch: "Room") -> None:
        """Keep everyone's chair at an empty table, but not for guests who left and are gone."""
        for seat in self.seats:
            if seat.holder and (seat.connected or not seat.leaving):
                rematch.sit(seat.holder, seat.name, seat.chair)
        for seat in self.seats:
            if seat.bot:
                rematch.add_bot(seat.bot, seat.chair)
        self.rematch = rematch.id
        self._table_changed()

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

    def hint(self, client: Client) -> None:
        """It comes when it is ready. The guest may act meanwhile."""
        seat = self._require_seat(client.holder)
        hint = self._require_hand().hint(seat, lambda: self._create(self._adviser))
        hint.add_done_callback(lambda _: None if hint.cancelled() else client.send(hint.result()))

    def require_host(self, holder: str, deed: str) -> None:
        if holder != self.host:
            raise Refusal(403, f"only the table's host can {deed}")

    def message(self, holder: str) -> Json:
        return self._public_message() | self._private_fields(holder)

    async def run(self) -> None:
        await self._memory.recall_table()
        while True:
            self._stirred.clear()
            if stranger := next(filter(self._memory.is_stranger, self.seats), None):
                await self._memory.recall(stranger)
                self._table_changed()
            elif upcoming := self._format.next_hand(self.seats):
                await self._play(*upcoming)
            else:
                if self._live:
                    self._live = None
                    self._table_changed()
                await self._stirred.wait()

    async def _play(self, seats: list[Seat], setup: Setup) -> None:
        changes = self._hand_changed, self._table_changed
        live = LiveHand(seats, setup, self.hands_played + 1, self._clock, self._memory, *changes)
        was_dealing = self._live is not None
        if any(seat.holder for seat in seats):
            self._live = live
        else:  # The bots finish a sit-and-go among themselves, at once and out of sight.
            self._live, self._clock.pace = None, 0
        if not was_dealing and self._live:
            self._table_changed()
        result = await live.play()
        self.hands_played += 1
        serial = self._serials + self.hands_played
        phh_fields = {"table": self.options.name, "hand": serial, **self._format.phh_fields}
        in_company = sum(bool(seat.holder) for seat in self.seats) > 1
        self._archive.add(replay_of(self.id, live, phh_fields, in_company))
        self._format.settle(live.seats, result)
        self._memory.learn(live.hand, live.seats, serial)
        for seat in live.seats:
            if seat.strategy:
                seat.strategy.observe(result)
        self._hand_changed()
        self._clear_chairs()
        self._table_changed()
        await self._clock.rest(_AFTER_A_SHOWDOWN if result.showdown else _AFTER_A_HAND)

    def _find(self, bot: str) -> BotConfig:
        spec = self._services.bots.find(bot).check_game(find_variant(self.options.game))
        assert spec.config is not None
        return spec.config

    def _create(self, config: BotConfig, name: str = "") -> Strategy:
        return config.create(entropy.SOURCE.getrandbits(62), self._memory.observer, name)

    def _seat(self, seat: Seat) -> None:
        seat.stack = self._format.buy_in
        self._chairs[seat.chair] = seat
        self._table_changed()

    def _unseat(self, seat: Seat) -> None:
        """Empty a chair: now, or once the hand that it is in has ended."""
        seat.leaving = True
        self._format.forfeit(seat)
        if self._live and self._live.awaited is seat:
            self._clock.close_turn(None)
        if seat.holder:
            self._set_paused(False)
        self._clear_chairs()
        self._table_changed()

    def _clear_chairs(self) -> None:
        playing = self._live.seats if self._live and not self._live.hand.result else ()
        for seat in self.seats:
            if seat.leaving and seat not in playing and not self._format.seats_fixed:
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

    def _is_connected(self, holder: str) -> bool:
        return any(client.holder == holder for client in self.clients)

    def _seat_in(self, chair: int) -> Seat | None:
        return self._chairs[chair] if chair < len(self._chairs) else None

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
        if self._live:
            for client in self.clients:
                client.send(self._live.message(client.holder))

    def _table_changed(self) -> None:
        self.revision += 1
        self._stirred.set()
        if self.clients:
            public = self._public_message()
            for client in self.clients:
                client.send(public | self._private_fields(client.holder))

    def _public_message(self) -> Json:
        return {
            "type": "table",
            "id": self.id,
            "options": self.options.model_dump(exclude={"bots", "host_name"}),
            "chairs": [seat and self._seat_json(seat) for seat in self._chairs],
            "hands": self.hands_played,
            "dealing": self._live is not None,
            "paused": self._clock.paused,
            "tournament": self._format.to_json(),
            "rematch": self.rematch,
        }

    def _private_fields(self, holder: str) -> Json:
        seat = self._seat_of(holder)
        removed = holder in self._removed
        return {"chair": seat and seat.chair, "host": holder == self.host, "removed": removed}

    def _seat_json(self, seat: Seat) -> Json:
        mood = seat.strategy.mood if seat.strategy else None
        return {
            "name": seat.name,
            "bot": seat.preset,
            "spec": seat.bot,
            "mood": mood and mood.label,
            "stack": seat.stack,
            "won": seat.won,
            "away": seat.away,
            "leaving": seat.leaving,
            "connected": seat.connected,
            **self._memory.statistics(seat.name),
        }
