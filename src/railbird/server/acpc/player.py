"""A bot at an ACPC dealer."""

import socket
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import Final

from railbird.arena.seeds import Stream, derive_seed, seeded_globals
from railbird.bots.code import own_traceback
from railbird.bots.decision import Decision
from railbird.bots.spec import BotSpec
from railbird.cards.variant import HOLDEM
from railbird.errors import BotError, RailbirdError
from railbird.game.action import CHECK, RAISE, Action
from railbird.game.event import HandEnded
from railbird.game.view import View
from railbird.server.acpc.game import AcpcGame
from railbird.server.acpc.state import MatchState, ProtocolError, parse_state

MAX_LINE: Final = 1 << 14
CONNECT_SECONDS: Final = 10
_NAME: Final = "Railbird"


@dataclass
class Score:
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
        bot: object,
        seed: int = 0,
        forgive: bool = False,
        on_hand: Callable[[HandEnded], None] | None = None,
    ) -> None:
        self.spec: Final = BotSpec.parse(bot)
        self.spec.check_game(HOLDEM)
        self.game: Final = game
        self.seed: Final = seed
        self.score: Final = Score()
        with seeded_globals(derive_seed(seed, Stream.USER_CODE)):
            self._bot: Final = self.spec.create(derive_seed(seed, Stream.BOT), None, _NAME)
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
        return f"{line}:{state.written(self._act(state.view(), line))}"

    def _follow(self, state: MatchState, line: str) -> None:
        hand = state.hand
        if hand.number != self._number:
            self._number, self._told = hand.number, 0
        news = hand.events[self._told :]
        self._told += len(news)
        self.score.unfinished = hand.result is None
        observe = getattr(self._bot, "observe", None)
        for event in news:
            try:
                if observe is not None:
                    observe(event)
            except (Exception, SystemExit) as error:
                self._fault(f"raised an exception in observe:\n{own_traceback(error)}", line)
            if isinstance(event, HandEnded):
                self.score.hands += 1
                self.score.chips += event.won(state.seat)
                if self._on_hand is not None:
                    self._on_hand(event)

    def _act(self, view: View, line: str) -> Action:
        legal = view.legal
        try:
            answer: object = self._bot.act(view)
        except (Exception, SystemExit) as error:
            self._fault(f"raised an exception:\n{own_traceback(error)}", line)
            return legal.check_or_fold()
        action = answer.action if isinstance(answer, Decision) else answer
        if not isinstance(action, Action):
            self._fault(f"returned {repr(answer)[:80]}, which is no Action or Decision", line)
        elif action.kind is RAISE and not legal.can_raise:
            self._fault(f"broke the rules: {action} is illegal: no raise is open", line)
        elif action.kind is RAISE and not legal.min_to <= action.to <= legal.max_to:
            limits = f"minimum {legal.min_to:,}, maximum {legal.max_to:,}"
            self._fault(f"broke the rules: {action} is illegal: {limits}", line)
        elif action.kind is CHECK and legal.to_call:
            self._fault(f"broke the rules: there is {legal.to_call:,} to call", line)
        else:
            return action
        return legal.check_or_fold()

    def _fault(self, cause: str, line: str) -> None:
        if not self._forgive:
            raise BotError(
                f"{self.spec.name} {cause}\n\nThe state was {line}\n"
                "To check or fold for it and play on, use --forgive."
            ) from None
        self.score.forgiven += 1


def play(player: AcpcPlayer, host: str, port: int, timeout: float | None = None) -> Score:
    """Play until the dealer hangs up. `timeout` is the longest silence to sit through."""
    try:
        connection = socket.create_connection((host, port), CONNECT_SECONDS)
    except (OSError, UnicodeError) as error:
        cause = getattr(error, "strerror", None) or error
        raise RailbirdError(f"no dealer answers at {host}:{port}: {cause}") from None
    with connection, seeded_globals(derive_seed(player.seed, Stream.USER_CODE, 1)):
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
