"""Seats any bot at a live table, over the WebSocket protocol."""

import asyncio
import json
import logging
import time
from collections import deque
from collections.abc import Callable
from dataclasses import dataclass
from typing import Final
from urllib.parse import urlsplit

from websockets.exceptions import ConnectionClosed, InvalidStatus, WebSocketException
from websockets.sync.client import ClientConnection, connect

from railbird.bots.chair import chosen
from railbird.bots.programs.lifetime import programs_stopped
from railbird.bots.spec import BotLike, BotSpec
from railbird.cards.variant import find_variant
from railbird.clients.addresses import is_loopback, socket_address
from railbird.errors import BotError, RailbirdError
from railbird.game.event import Event, HandEnded
from railbird.game.hand import Hand
from railbird.game.wire import MAX_NAME, PROTOCOL_VERSION, Json, action_json, catch_up, opening_of

RETRY_MINUTES: Final = 5
"""How long a lost table is waited for: enough for its server to be restarted by hand."""
_RETRY_SECONDS: Final = (0.2, 1, 2)
_POLL_SECONDS: Final = 0.5
_HANDS_RECALLED: Final = 10_000
_TABLE_CLOSED: Final = 4410
_TOO_SLOW: Final = 4408
_NOT_BACK_YET: Final = 4503
_PROXY_WITHOUT_SERVER: Final = (502, 503, 504)
_LEAVE: Final = json.dumps({"type": "leave"})


@dataclass
class Stay:
    """How a bot's stay went."""

    name: str
    hands: int = 0
    won: int = 0
    big_blinds: float = 0.0
    place: int | None = None
    """In a sit-and-go, once it is known."""
    prize: int | None = None


def play(
    bot: BotLike,
    link: str,
    *,
    name: str | None = None,
    hands: int | None = None,
    token: str | None = None,
    seed: int = 0,
    clock: float | None = None,
    on_hand: Callable[[Stay], object] | None = None,
) -> Stay:
    """Play at the table that an invitation links to, for `hands` hands or to the end."""
    spec = BotSpec.parse(bot, clock)
    with programs_stopped():
        guest = RemoteBot(spec, link, name=name, token=token, seed=seed, on_hand=on_hand)
        return guest.stay(hands)


class RemoteBot:
    """It follows each hand on a rules engine of its own, so the bot gets the arena's `View`."""

    def __init__(
        self,
        bot: BotLike,
        link: str,
        *,
        name: str | None = None,
        token: str | None = None,
        seed: int = 0,
        on_hand: Callable[[Stay], object] | None = None,
    ) -> None:
        self._spec: Final = BotSpec.parse(bot)
        self._url, linked_token = socket_address(link)
        self._token: Final = token or linked_token
        usual_name = f"{self._spec.name.partition('@')[0][: MAX_NAME - 9]} (remote)"
        self.sitting: Final = Stay(" ".join((name or usual_name).split()))
        self._chair: Final = self._spec.seated(seed, name=self.sitting.name)
        self._on_hand: Final = on_hand
        self._secret: str | None = None
        self._seated = False
        self._hand: Hand | None = None
        self._counted: Final[deque[tuple[int, int, int]]] = deque(maxlen=_HANDS_RECALLED)
        """Each hand's number, our net and the big blind."""
        self._answered = 0
        self._answer: Json = {}
        self._run: str | None = None
        self._failures = 0
        self._lost_at = 0.0
        self._cancelled = False

    def stay(self, hands: int | None = None) -> Stay:
        """A dropped connection is made again, and keeps the seat, also across a restart.

        The socket's own thread answers pings and takes in messages, however long the bot thinks.
        """
        headers = {"authorization": f"Bearer {self._token}"} if self._token else None
        direct = is_loopback(urlsplit(self._url).hostname or "")
        while not self._cancelled:
            try:
                with connect(
                    self._url,
                    additional_headers=headers,
                    proxy=None if direct else True,
                    max_queue=None,
                ) as socket:
                    self._sit_and_play(socket, hands)
                return self.sitting
            except InvalidStatus as error:
                if not self._secret or error.response.status_code not in _PROXY_WITHOUT_SERVER:
                    answer = bytes(error.response.body).decode(errors="replace")[:200]
                    raise RailbirdError(f"{self._url} refused: {answer or error}") from None
                self._wait_to_retry(str(error))
            except (OSError, WebSocketException) as error:
                closing = error.rcvd if isinstance(error, ConnectionClosed) else None
                if closing and closing.code == _TABLE_CLOSED:
                    return self.sitting
                if closing and closing.code >= 4000:
                    if closing.code not in (_TOO_SLOW, _NOT_BACK_YET):
                        raise RailbirdError(closing.reason) from None
                    self._wait_to_retry(closing.reason)
                else:
                    self._wait_to_retry(str(error))
        return self.sitting

    async def play(self, hands: int | None = None) -> Stay:
        try:
            return await asyncio.to_thread(self.stay, hands)
        except asyncio.CancelledError:
            self._cancelled = True
            raise

    def _wait_to_retry(self, cause: str) -> None:
        if self._secret and not self._failures:
            self._lost_at = time.monotonic()
            _say(f"The connection is lost. Trying again for {RETRY_MINUTES} minutes.")
        if not self._secret or time.monotonic() - self._lost_at > 60 * RETRY_MINUTES:
            raise RailbirdError(f"cannot reach {self._url}: {cause}") from None
        time.sleep(_RETRY_SECONDS[min(self._failures, len(_RETRY_SECONDS) - 1)])
        self._failures += 1

    def _come_back(self, run: str | None, hands_saved: int) -> None:
        if run == self._run:
            _say("Back at the table.")
            return
        void = ", and the hand is void" if self._hand and not self._hand.result else ""
        _say(f"Back at the table. The server has restarted{void}.")
        while self._counted and self._counted[-1][0] > hands_saved:
            _, won, big_blind = self._counted.pop()
            self._count(-1, -won, big_blind)
        # The hand's number is dealt again, and a kill may have lost a seat that was just taken.
        self._hand, self._answer, self._seated = None, {}, False

    def _sit_and_play(self, socket: ClientConnection, hands: int | None) -> None:
        socket.send(json.dumps({"type": "hello", "secret": self._secret}))
        welcome = json.loads(socket.recv())
        if welcome.get("protocol") != PROTOCOL_VERSION:
            raise RailbirdError(f"the server does not speak protocol {PROTOCOL_VERSION}")
        table = json.loads(socket.recv())
        if self._secret:
            self._come_back(welcome.get("run"), table["hands"])
        self._secret, self._run = welcome["secret"], welcome.get("run")
        self._failures, self._answered = 0, 0
        self._spec.check_game(find_variant(table["options"]["game"]))
        if opening := self._reply(table) or (not self._seated and self._sit()):
            socket.send(json.dumps(opening))
        try:
            while not self._has_finished(hands):
                try:
                    message = socket.recv(timeout=_POLL_SECONDS)
                except TimeoutError:
                    continue
                if reply := self._reply(json.loads(message)):
                    socket.send(json.dumps(reply))
        except (RailbirdError, KeyboardInterrupt):
            socket.send(_LEAVE)
            raise
        socket.send(_LEAVE)

    def _has_finished(self, hands: int | None) -> bool:
        played_enough = hands is not None and self.sitting.hands >= hands
        return self._cancelled or played_enough or self.sitting.place is not None

    def _sit(self) -> Json:
        return {"type": "sit", "name": self.sitting.name}

    def _reply(self, message: Json) -> Json | None:
        if message["type"] == "hand":
            try:
                return self._follow(message)
            except BotError as error:
                raise BotError(f"{error}\n\nThat was in hand {message['number']:,}.") from None
        if message["type"] == "table":
            if message["chair"] is not None:
                self._seated = True
                self._note_finish(message)
                if message["chairs"][message["chair"]]["away"]:
                    return {"type": "away", "away": False}
            elif self._seated or message.get("removed"):
                raise RailbirdError(f"the host has removed {self.sitting.name} from the table")
        elif message["type"] == "error":
            if not self._seated:
                raise RailbirdError(message["detail"])
            if message["status"] != 409:  # That one means that the clock ran out first.
                raise self._chair.fault(f"broke the rules: {message['detail']}")
        return None

    def _note_finish(self, table: Json) -> None:
        name = table["chairs"][table["chair"]]["name"]
        for finisher in table["tournament"]["finishers"] if table["tournament"] else ():
            if finisher["name"] == name:
                self.sitting.place, self.sitting.prize = finisher["place"], finisher["prize"]

    def _follow(self, state: Json) -> Json | None:
        seat = state["seat"]
        if seat is None:
            return None
        if self._hand is None or self._hand.number != state["number"]:
            players = enumerate(state["players"])
            self._hand = opening_of(state, [p["hole"] if at == seat else None for at, p in players])
            self._observe(self._hand.events[0], seat)
        for event in catch_up(self._hand, state):
            self._observe(event, seat)
        if state["turn"] in (None, self._answered):
            return None
        self._answered = state["turn"]
        if self._answer.get("turn") != state["turn"]:  # A dropped connection may have lost it.
            action = chosen(self._chair.ask(self._hand.view()))
            self._answer = {"type": "act", "turn": state["turn"], **action_json(action)}
        return self._answer

    def _observe(self, event: Event, seat: int) -> None:
        self._chair.tell(event)
        if isinstance(event, HandEnded):
            self._counted.append((event.number, event.won(seat), event.setup.big_blind))
            self._count(1, event.won(seat), event.setup.big_blind)
            if self._on_hand:
                self._on_hand(self.sitting)

    def _count(self, hands: int, won: int, big_blind: int) -> None:
        self.sitting.hands += hands
        self.sitting.won += won
        self.sitting.big_blinds += won / big_blind


def _say(news: str) -> None:
    logging.getLogger("railbird").warning("%s", news)
