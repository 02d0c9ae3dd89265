"""Decisions for games that run their own rules: the HTTP call, without a server."""

import secrets
import zlib
from collections import OrderedDict, deque
from collections.abc import Callable, Mapping
from functools import cache, lru_cache
from threading import RLock
from typing import Any, Final

from railbird.bots.config import BotConfig
from railbird.bots.personas.mood import Mood
from railbird.bots.spec import BotLike, BotSpec
from railbird.bots.strategy import Strategy
from railbird.cards.variant import VARIANTS
from railbird.embed.hand import finished, view_from_actions
from railbird.embed.messages import (
    Answer,
    Feeling,
    FinishedHand,
    Question,
    Read,
    RequestError,
    TableReport,
    parse,
)
from railbird.embed.snapshot import view_from_snapshot
from railbird.errors import UsageError
from railbird.game.event import HandEnded
from railbird.game.view import View
from railbird.opponents.observer import LIVE_HALF_LIFE, Observer
from railbird.opponents.tendencies import player_type

MAX_TABLES: Final = 1_000
MAX_NAMES: Final = 50
"""Players that one table remembers."""
RECENT_IDS: Final = 100
_MAX_TABLELESS_BOTS: Final = 256

Message = Mapping[str, Any] | str | bytes
Turn = tuple[Strategy, View, bool]
"""A bot, its view, and whether to explain."""


class _Table:
    """One observer, and the bots that share it. Those unseen for longest are forgotten first."""

    def __init__(self, game: str, capacity: int) -> None:
        self.game: Final = game
        self.hands = 0
        self.ids: Final[deque[str]] = deque(maxlen=RECENT_IDS)
        self.observer: Final = Observer(LIVE_HALF_LIFE)
        self._bots: Final[dict[str, tuple[BotSpec, Strategy]]] = {}
        self._names: Final[OrderedDict[str, None]] = OrderedDict()
        self._capacity: Final = capacity

    def bot(self, name: str, spec: BotSpec) -> Strategy:
        """The bot of this name. One whose config changes in mid-session keeps its mood."""
        self._see(name)
        known = self._bots.get(name)
        if known is None or (known[0] is not spec and known[0] != spec):
            assert spec.config is not None
            fresh = spec.config.create(0, self.observer, name)
            if known is not None and known[1].mood and fresh.mood:
                fresh.mood = known[1].mood
            known = self._bots[name] = (spec, fresh)
        return known[1]

    def record(self, hand: HandEnded) -> None:
        self.hands += 1
        self.observer.record(hand)
        for name in hand.setup.names:
            self._see(name)
            if name in self._bots:
                self._bots[name][1].observe(hand)

    def report(self, table: str) -> TableReport:
        reads = []
        for name in sorted(self._names):
            tendencies, profile = self.observer.tendencies(name), self.observer.players.get(name)
            read = Read(
                name=name,
                hands=profile.hands if profile else 0,
                type=player_type(tendencies),
                tier=tendencies.tier,
                stats=self.observer.tally(name).rates(),
                mood=_feeling(self._bots[name][1]) if name in self._bots else None,
            )
            reads.append(read)
        return TableReport(table=table, hands=self.hands, players=reads)

    def _see(self, name: str) -> None:
        self._names[name] = None
        self._names.move_to_end(name)
        if len(self._names) > self._capacity:
            oldest, _ = self._names.popitem(last=False)
            self._bots.pop(oldest, None)
            self.observer.forget(oldest)


class Decider:
    """Answers requests, and remembers the tables that they name. Threads may share one.

    A request's `bot` is only ever looked up, among the presets and `bots`, so a request may come
    from anywhere. `bots` gives names to your own configs: `{"old_tom": "cast/tom.toml"}`.
    """

    def __init__(
        self,
        bots: Mapping[str, BotLike | BotConfig] | None = None,
        *,
        max_tables: int = MAX_TABLES,
        find: Callable[[str], BotSpec] | None = None,
    ) -> None:
        own = {name: _config_of(name, bot) for name, bot in (bots or {}).items()}
        self._find: Final = find or lru_cache(512)(lambda bot: BotSpec.preset(bot, own))
        self._tables: Final[OrderedDict[str, _Table]] = OrderedDict()
        self._tableless: Final = _Table("", _MAX_TABLELESS_BOTS)
        self._max_tables: Final = max_tables
        self._lock: Final = RLock()

    def decide(self, request: Message) -> Answer:
        """What the bot does. Raises `RequestError`, which names the field at fault."""
        with self._lock:
            return answer(self.turn(request))

    def turn(self, request: Message) -> Turn:
        """What `answer` takes. The next call may alter its bot, so copy it to answer later."""
        question = parse(Question, request)
        try:
            spec = self._find(question.bot).check_game(VARIANTS[question.game])
        except UsageError as error:
            raise RequestError("bot", error) from None
        with self._lock:
            known = self._tables.get(question.table)
            number = known.hands if known else 0
            if question.pot is None:
                view = view_from_actions(question, number)
            else:
                view = view_from_snapshot(question, question.pot, number)
            if question.table:
                bot = self._table(question.table, question.game).bot(view.me.name, spec)
            else:
                bot = self._tableless.bot(question.bot, spec)
            if bot.mood is not None and (question.mood or not question.table):
                mood = question.mood
                bot.mood = Mood(mood.level, mood.cheer) if mood else Mood()
            bot.seed = _seed_for(question, view)
            return bot, view, question.explain

    def record(self, hand: Message) -> TableReport:
        """Show a finished hand to the bots of its table."""
        told = parse(FinishedHand, hand)
        with self._lock:
            known = self._tables.get(told.table)
            ended = finished(told, known.hands if known else 0)
            table = self._table(told.table, told.game)
            if not told.id or told.id not in table.ids:
                table.ids.append(told.id)
                table.record(ended)
            return table.report(told.table)

    def report(self, table: str) -> TableReport | None:
        """What a table knows, if it is remembered."""
        with self._lock:
            return self._tables[table].report(table) if table in self._tables else None

    def forget(self, table: str) -> None:
        with self._lock:
            self._tables.pop(table, None)

    def _table(self, name: str, game: str) -> _Table:
        table = self._tables.get(name)
        if table is None:
            table = self._tables[name] = _Table(game, MAX_NAMES)
            if len(self._tables) > self._max_tables:
                self._tables.popitem(last=False)
        elif table.game != game:
            raise RequestError("game", f"this table plays {table.game}; give each game its own")
        self._tables.move_to_end(name)
        return table


def decide(request: Message) -> Answer:
    """`POST /v1/decide` as a function. To post hands back, or name your own bots, use `Decider`."""
    return _shared_decider().decide(request)


@cache
def _shared_decider() -> Decider:
    return Decider()


def _config_of(name: str, bot: BotLike | BotConfig) -> BotConfig:
    config = bot if isinstance(bot, BotConfig) else BotSpec.parse(bot).config
    if config is None:
        raise UsageError(f"{name} is code, and a decider takes presets and TOML files")
    return config


def _seed_for(question: Question, view: View) -> int:
    """The cards are mixed in, so that a game may send one seed all night and still see variety."""
    if question.seed is None:
        return secrets.randbits(62)
    return (question.seed * 0x9E3779B97F4A7C15 + zlib.crc32(bytes((*view.hole, view.seat)))) % 2**62


def _feeling(bot: Strategy) -> Feeling | None:
    mood = bot.mood
    return None if mood is None else Feeling(level=mood.level, cheer=mood.cheer, label=mood.label)


def answer(turn: Turn) -> Answer:
    bot, view, explain = turn
    decision = bot.act(view)
    acted = view.preview(decision.action)
    mix, reasons = decision.written(lambda choice: choice.phh)
    return Answer(
        action=acted.kind.value,
        to=acted.to,
        pay=acted.paid,
        all_in=acted.all_in,
        mix=mix,
        reason=decision.reason,
        reasons=reasons,
        mood=_feeling(bot),
        facts=decision.facts if explain else None,
    )
