"""A program in its seat. It is sent its turns, and each hand when that is over."""

import weakref
from math import inf
from typing import Final

from pydantic_core import to_json

from railbird.bots.chair import choices_of, illegality
from railbird.bots.code import MixPlayer
from railbird.bots.decision import Decision, Mix, literal
from railbird.bots.messages import hand_message, turn_fields
from railbird.bots.programs.answers import quoted, read_answer
from railbird.bots.programs.command import Command
from railbird.bots.programs.lifetime import PARTING_SECONDS, enrol
from railbird.bots.programs.process import ProgramProcess
from railbird.bots.protocol import Bot
from railbird.bots.shot_clock import Forfeit, OutOfTime, ShotClock, SitsOut
from railbird.game.action import Action
from railbird.game.event import Event, HandEnded, HandStarted
from railbird.game.hand import Hand
from railbird.game.rewind import rebuild
from railbird.game.rules import MAX_SEATS
from railbird.game.view import View
from railbird.game.wire import PROTOCOL_VERSION, Json, public_record

_SEEDS: Final = 2**31  # Every language's plain integer holds these.


class Program:
    """Its process starts when it is first needed, and again after one that failed."""

    def __init__(self, command: Command, seed: int, name: str, clock: ShotClock) -> None:
        self._command: Final = command
        self._seed: Final = seed
        self._name: Final = name
        self._clock: Final = clock
        self._process: ProgramProcess | None = None
        self._on_drop: weakref.finalize[[float], Program] | None = None
        self._starting = True
        self._turn = self._last_hand = 0
        self._events: list[Event] = []
        self._chairs: dict[str, int] = {}
        enrol(self)

    def act(self, view: View) -> Action | Decision:
        self._turn += 1
        holes = [view.hole if seat == view.seat else () for seat in range(len(view.players))]
        message = self._message(rebuild(view, holes=holes), view.seat)
        message |= turn_fields(view, self._turn)
        message["clock"] = self._clock.seconds if self._clock.seconds < inf else None
        answer = self._converse(message, view)
        assert answer is not None
        self._starting = False
        self._clock.answered()
        for action, _ in choices_of(answer):
            if fault := illegality(action, view.legal):
                raise Forfeit(f"broke the rules: {fault}")
        return answer

    def mix_for(self, view: View) -> Mix:
        answer = self.act(view)
        if not isinstance(answer, Decision):
            return Mix([(answer, 1.0)])
        return Mix(answer.choices, why=literal(answer.reasons))

    def observe(self, event: Event) -> None:
        if isinstance(event, HandStarted):
            self._events = []
        self._events.append(event)
        if isinstance(event, HandEnded) and not self._clock.sits_out:
            names = event.setup.names
            seat = names.index(self._name) if self._name in names else None
            self._converse(self._message(public_record(self._events), seat), None)

    def dismiss(self) -> None:
        if self._process is not None:
            self._process.dismiss()

    def stop(self, seconds: float) -> None:
        process, self._process = self._process, None
        if process is not None and self._on_drop is not None:
            self._on_drop.detach()
            process.stop(seconds)

    def _message(self, hand: Hand, seat: int | None) -> Json:
        """Chairs are given out in the order in which the players are first met."""
        names = hand.setup.names
        if len({*self._chairs, *names}) > MAX_SEATS:
            self._chairs = {}
        chairs = [self._chairs.setdefault(name, len(self._chairs)) for name in names]
        return hand_message(hand, chairs, seat)

    def _converse(self, message: Json, view: View | None) -> Action | Decision | None:
        """Send a message and, with the `view` of a turn, read the answer."""
        if self._clock.sits_out:
            self.stop(0)
            raise SitsOut
        lines, process = to_json(message) + b"\n", self._process
        try:
            if process is None:
                process, lines = self._start(), self._welcome() + lines
            if view is None:
                return self._clock.time(process.send, lines, "read its input", self._starting)
            return self._answer(process, lines, view)
        except BaseException as error:
            self.stop(0)  # Whatever it still says must not pass for the next answer.
            if isinstance(error, Forfeit) and not isinstance(error, OutOfTime):
                self._clock.failed()
            raise

    def _answer(self, process: ProgramProcess, lines: bytes, view: View) -> Action | Decision:
        try:
            line = self._clock.time(process.ask, lines, "answer", self._starting)
        except OutOfTime as late:
            if process.unread:
                raise OutOfTime(
                    f"{late} It printed {quoted(process.unread)} but no newline."
                ) from None
            raise (
                OutOfTime(f"{late} Does it flush its output?") if self._starting else late
            ) from None
        except Forfeit as fault:
            if self._starting or self._last_hand == view.number:
                raise
            # It may have failed on a finished hand, which needs no answer.
            raise Forfeit(f"{fault}\nIt last answered in hand {self._last_hand:,}.") from None
        self._last_hand = view.number
        answer = read_answer(line, view, self._turn, self._seed)
        if process.unread.startswith(b"{"):
            raise Forfeit(
                f"answered twice, the second time with {quoted(process.unread)}. "
                "Answer only the messages that have a `turn`."
            )
        return answer

    def _start(self) -> ProgramProcess:
        self._process, self._starting = ProgramProcess(self._command, self._clock.name), True
        self._on_drop = weakref.finalize(self, self._process.stop, PARTING_SECONDS)
        return self._process

    def _welcome(self) -> bytes:
        welcome = {"protocol": PROTOCOL_VERSION, "name": self._name, "seed": self._seed % _SEEDS}
        return to_json({"type": "welcome", **welcome, "turn": None}) + b"\n"


def seat_program(command: Command, seed: int, name: str, clock: ShotClock) -> Bot:
    program = Program(command, seed, name, clock)
    return MixPlayer(program, seed) if command.gives_mixes else program
