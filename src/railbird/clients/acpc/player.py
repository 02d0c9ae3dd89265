"""A bot at an ACPC dealer."""

import socket
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import Final

from railbird.arena.seeds import Stream, derive_seed, users_code
from railbird.bots.chair import chosen, illegality
from railbird.bots.spec import BotLike, BotSpec
from railbird.cards.variant import HOLDEM
from railbird.clients.acpc.game import AcpcGame
from railbird.clients.acpc.state import MatchState, ProtocolError, parse_state
from railbird.errors import BotError, RailbirdError
from railbird.game.action import Action
from railbird.game.event import HandEnded
from railbird.game.view import View

MAX_LINE: Final = 1 << 14
CONNECT_SECONDS: Final = 10
_NAME: Final = "Railbird"


@dataclass
class MatchScore:
    hands: int = 0
    chips: int = 0
    forgiven: int = 0
    unfinished: bool = False
    """The last state left a hand open."""


class AcpcPlayer:
    """Follows a match one line at a time, with no I/O of its own."""

    def __init__(
        self,
        game: AcpcGame,
        bot: BotLike,
        seed: int = 0,
        forgive: bool = False,
        on_hand: Callable[[HandEnded], None] | None = None,
    ) -> None:
        self.spec: Final = BotSpec.parse(bot).check_game(HOLDEM)
        self.game: Final = game
        self.seed: Final = seed
        self.score: Final = MatchScore()
        with users_code(derive_seed(seed, Stream.USER_CODE)):
            self._chair: Final = self.spec.seated(derive_seed(seed, Stream.BOT), None, _NAME)
        self._forgive: Final = forgive
        self._on_hand: Final = on_hand
        self._number = -1
        self._told = 0

    def reply(self, line: str) -> str | None:
        """The answer to a line, if it is our turn. Neither has a line end."""
        if not line or line[0] in "#;":
            return None
        state = parse_state(line, self.game, _NAME)
        self._follow(state, line)
        if not state.our_turn:
            return None
        if state.idle == state.seat:
            return f"{line}:c"
        return f"{line}:{state.written(self._act(state.view(), line))}"

    def _follow(self, state: MatchState, line: str) -> None:
        hand = state.hand
        if hand.number != self._number:
            self._number, self._told = hand.number, 0
        news = hand.events[self._told :]
        self._told += len(news)
        self.score.unfinished = hand.result is None
        for event in news:
            try:
                self._chair.tell(event)
            except BotError as error:
                self._fault(error, line)
            if isinstance(event, HandEnded):
                self.score.hands += 1
                self.score.chips += event.won(state.seat)
                if self._on_hand is not None:
                    self._on_hand(event)

    def _act(self, view: View, line: str) -> Action:
        try:
            action = chosen(self._chair.ask(view))
            # The dealer's limits are narrower than those that our own hand would check.
            if fault := illegality(action, view.legal):
                raise self._chair.fault(f"broke the rules: {fault}")
        except BotError as error:
            self._fault(error, line)
            return view.legal.check_or_fold()
        return action

    def _fault(self, error: BotError, line: str) -> None:
        self._chair.forgive(error, self._forgive, lambda: f"The state was {line}")
        self.score.forgiven += 1


def play(player: AcpcPlayer, host: str, port: int, timeout: float | None = None) -> MatchScore:
    """Play until the dealer hangs up. `timeout` is the longest silence to sit through."""
    try:
        connection = socket.create_connection((host, port), CONNECT_SECONDS)
    except (OSError, UnicodeError) as error:
        cause = getattr(error, "strerror", None) or error
        raise RailbirdError(f"no dealer answers at {host}:{port}: {cause}") from None
    with connection, users_code(derive_seed(player.seed, Stream.USER_CODE, 1)):
        connection.settimeout(timeout)
        connection.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        try:
            connection.sendall(b"VERSION:2.0.0\r\n")
            for line in _lines(connection):
                if reply := player.reply(line):
                    connection.sendall(f"{reply}\r\n".encode())
        except TimeoutError:
            raise ProtocolError(f"the dealer was silent for {timeout:g} s") from None
        except ConnectionError:
            player.score.unfinished = True
    if player.score.unfinished or not player.score.hands:
        raise ProtocolError(f"the dealer hung up early, after {player.score.hands:,} whole hands")
    return player.score


def _lines(connection: socket.socket) -> Iterator[str]:
    with connection.makefile("rb") as stream:
        while line := stream.readline(MAX_LINE + 1):
            if len(line) > MAX_LINE:
                raise ProtocolError(f"the dealer sent a line of more than {MAX_LINE:,} bytes")
            if not line.endswith(b"\n"):
                raise ConnectionResetError
            yield line.decode("ascii", errors="replace").rstrip("\r\n")
