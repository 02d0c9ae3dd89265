"""One live hand: it waits for guests, asks the house bots, and deals at a watchable pace."""

import asyncio
import logging
import secrets
from collections.abc import Callable, Sequence
from datetime import UTC, datetime
from functools import partial
from itertools import count
from time import monotonic
from typing import Final

from railbird.bots.messages import hand_message, turn_fields
from railbird.bots.personas.cues import Cue, decision_cue, result_cue
from railbird.bots.personas.mood import Mood
from railbird.bots.strategy import Strategy
from railbird.game.action import Action
from railbird.game.dealer import deal_from, deal_street
from railbird.game.event import HandEnded
from railbird.game.hand import NOBODY, Hand
from railbird.game.rules import Setup
from railbird.game.view import View
from railbird.game.wire import Json
from railbird.server.refusals import Refusal
from railbird.server.tables import entropy
from railbird.server.tables.clock import Clock
from railbird.server.tables.memory import Memory
from railbird.server.tables.messages import error_json
from railbird.server.tables.seats import Seat
from railbird.server.tables.thoughts import advise, think_aloud
from railbird.workers.thinking import FOR_TABLES

# Seconds, at a pace of 1. While a guest is in the hand, a bot takes as long as its cue says.
_THINKING_UNWATCHED: Final = 0.25
_BEFORE_A_STREET: Final = 0.8
_ALL_IN_STREET: Final = 1.2

# An answer that was meant for a turn before a restart must not fit one after it.
_TURNS: Final = count(1 + secrets.randbelow(10**9))


class LiveHand:
    """`changed` is called after every step, and should send each client its `message`."""

    def __init__(
        self,
        seats: Sequence[Seat],
        setup: Setup,
        number: int,
        clock: Clock,
        memory: Memory,
        changed: Callable[[], None],
        timed_out: Callable[[], None],
    ) -> None:
        deck = setup.variant.deck
        deal = deal_from(tuple(entropy.SOURCE.sample(deck, len(deck))), len(seats), setup.variant)
        self.seats: Final = seats
        holes = [tuple(sorted(hole, reverse=True)) for hole in deal.holes]
        self.hand: Final = Hand(setup, holes, number)
        self.dealt_at: Final = datetime.now(UTC).replace(microsecond=0)
        self.thoughts: Final[list[Json]] = []
        self._board: Final = deal.board
        self._clock: Final = clock
        self._memory: Final = memory
        self._changed: Final = changed
        self._timed_out: Final = timed_out
        self._turn = 0
        self._cues: tuple[int, list[Json]] = 0, []
        """How many events there were, and the cues of the last of them."""
        self._hint: asyncio.Task[Json] | None = None

    @property
    def awaited(self) -> Seat | None:
        """The guest whose turn is open."""
        return self.seats[self.hand.actor] if self._clock.waiting else None

    def message(self, holder: str) -> Json:
        hand = self.hand
        own = next((at for at, seat in enumerate(self.seats) if seat.holder == holder), None)
        message = hand_message(hand, [seat.chair for seat in self.seats], own)
        message["clock"] = self._clock.seconds_left
        message["cues"] = self._cues[1] if self._cues[0] == len(hand.events) else []
        if self._clock.waiting and hand.actor == own:
            return message | turn_fields(hand.view(), self._turn)
        return message

    def act(self, seat: Seat, turn: int, action: Action) -> None:
        self._require_turn(seat)
        if turn != self._turn:
            raise Refusal(409, f"{turn} has passed, and the open turn is {self._turn}", "turn")
        self.hand.apply(action)
        self._clock.close_turn(action)

    def hint(self, seat: Seat, new_adviser: Callable[[], Strategy]) -> asyncio.Task[Json]:
        """What an adviser would do. It is made afresh, so it has seen no other guest's cards."""
        self._require_turn(seat)
        if self._hint is None:
            self._hint = asyncio.create_task(_hint(self._turn, new_adviser(), self.hand.view()))
        return self._hint

    async def play(self) -> HandEnded:
        hand = self.hand
        while hand.actor != NOBODY or not hand.betting_over:
            if hand.actor == NOBODY:
                await self._deal_street(_BEFORE_A_STREET)
            elif strategy := self.seats[hand.actor].strategy:
                await self._ask_bot(strategy)
            else:
                await self._ask_guest(self.seats[hand.actor])
        await self._show_and_rest(_BEFORE_A_STREET)
        if hand.in_hand > 1:
            for place in hand.live:
                hand.show(place, hand.holes[place])
        while hand.cards_due:
            await self._deal_street(_ALL_IN_STREET)
        if hand.in_hand > 1:
            await self._show_and_rest(_BEFORE_A_STREET)
        result = hand.settle()
        bots = [(place, seat.strategy) for place, seat in enumerate(self.seats) if seat.strategy]
        self._cue({at: result_cue(bot.manner, result, at) for at, bot in bots if bot.mood})
        return result

    def _cue(self, cues: dict[int, Cue]) -> None:
        told = [{"seat": place, **cue.model_dump()} for place, cue in cues.items()]
        self._cues = len(self.hand.events), told

    async def _show_and_rest(self, seconds: float) -> None:
        self._changed()
        await self._clock.rest(seconds)

    async def _deal_street(self, pause: float) -> None:
        await self._show_and_rest(pause)
        deal_street(self.hand, self._board)

    async def _ask_guest(self, seat: Seat) -> None:
        if seat.leaving or seat.away:
            self.hand.apply(Action.fold() if seat.leaving else self.hand.legal.check_or_fold())
            return
        self._turn, self._hint = next(_TURNS), None
        answer = self._clock.open_turn()
        self._changed()
        if await answer is None:
            seat.away = True
            self._timed_out()
            self.hand.apply(self.hand.legal.check_or_fold())

    async def _ask_bot(self, strategy: Strategy) -> None:
        hand = self.hand
        guests = [place for place in hand.live if self.seats[place].holder]
        await self._show_and_rest(0)
        view, event, began = hand.view(), len(hand.events) - 1, monotonic()
        strategy.effort_share = FOR_TABLES.effort_share
        try:
            thought = await FOR_TABLES.think(partial(think_aloud, strategy, guests), view)
            acted = hand.fork().apply(thought.action)
        except Exception:  # One bot's fault should not end the evening for the people here.
            logging.getLogger("railbird").exception("%r failed to act", view.me.name)
            hand.apply(hand.legal.check_or_fold())
            return
        mood = strategy.mood or Mood()
        cue = decision_cue(strategy.manner, mood, view, acted, secrets.randbits(62))
        seconds = cue.think_ms / 1000 if guests else _THINKING_UNWATCHED
        await self._clock.rest(seconds, spent=monotonic() - began)
        hand.apply(thought.action)
        self._cue({view.seat: cue} if strategy.mood else {})
        self._memory.predictions.keep(view, thought.ranges)
        self.thoughts.append({"event": event, **thought.told})

    def _require_turn(self, seat: Seat) -> None:
        if self.awaited is not seat:
            raise Refusal(409, "it is not your turn")


async def _hint(turn: int, adviser: Strategy, view: View) -> Json:
    adviser.effort_share = FOR_TABLES.effort_share
    try:
        advice = await FOR_TABLES.think(partial(advise, adviser), view)
    except Exception:
        logging.getLogger("railbird").exception("the adviser failed")
        return error_json(Refusal(500, "the adviser failed: see the server's log"))
    return {"type": "hint", "turn": turn, **advice}
