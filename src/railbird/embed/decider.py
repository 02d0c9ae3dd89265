"""Decisions for games that run their own rules: the HTTP call, without a server."""

import secrets
import zlib
from collections import OrderedDict
from collections.abc import Callable, Mapping
from functools import cache, lru_cache
from threading import RLock
from typing import Any, Final

from railbird.bots.config import BotConfig
from railbird.bots.personas.cues import decision_cue
from railbird.bots.personas.mood import Mood
from railbird.bots.spec import BotLike, BotSpec
from railbird.bots.strategy import Strategy
from railbird.cards.variant import VARIANTS
from railbird.embed.hand import finished, view_from_actions
from railbird.embed.memory import TableMemory, feeling
from railbird.embed.messages import (
    MAX_NAMES,
    MAX_TABLES,
    Answer,
    FinishedHand,
    Question,
    RequestError,
    TableReport,
    parse,
    read_state,
)
from railbird.embed.snapshot import view_from_snapshot
from railbird.errors import UsageError
from railbird.game.view import View

_MAX_TABLELESS_BOTS: Final = 256

Message = Mapping[str, Any] | str | bytes
Turn = tuple[Strategy, View, bool, int]
"""A bot, its view, whether to explain, and the seed of its cue."""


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
        self._tables: Final[OrderedDict[str, TableMemory]] = OrderedDict()
        self._tableless: Final = TableMemory("", _MAX_TABLELESS_BOTS)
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
                bot = self._table(question.table, question.game).bot(
                    view.me.name, spec, question.bot
                )
            else:
                bot = self._tableless.bot(question.bot, spec, question.bot)
            if bot.mood is not None and (question.mood or not question.table):
                mood = question.mood
                bot.mood = Mood(mood.level, mood.cheer) if mood else Mood()
            seed = secrets.randbits(62) if question.seed is None else question.seed
            bot.seed = _with_the_cards(seed, view)
            return bot, view, question.explain, seed % 2**62

    def record(self, hand: Message) -> TableReport:
        """Show a finished hand to the bots of its table."""
        told = parse(FinishedHand, hand)
        with self._lock:
            known = self._tables.get(told.table)
            ended = finished(told, known.hands if known else 0)
            table = self._table(told.table, told.game)
            table.record(ended, told.id)
            return table.report(told.table, ended)

    def report(self, table: str) -> TableReport | None:
        """What a table knows, if it is remembered."""
        with self._lock:
            return self._tables[table].report(table) if table in self._tables else None

    def save(self, table: str) -> dict[str, Any] | None:
        """A table's whole state, as plain JSON values, if it is remembered."""
        with self._lock:
            known = self._tables.get(table)
            return known.state().model_dump(exclude_none=True) if known else None

    def restore(self, table: str, state: Message) -> TableReport:
        """Replace what a table knows with what `save` gave, here or in an exported runtime."""
        if not 0 < len(table) <= 100:
            raise RequestError("table", "an id has 1 to 100 characters")
        restored = TableMemory.restored(read_state(state), self._find)
        with self._lock:
            self._keep(table, restored)
            return restored.report(table)

    def forget(self, table: str) -> None:
        with self._lock:
            self._tables.pop(table, None)

    def _table(self, name: str, game: str) -> TableMemory:
        table = self._tables.get(name) or TableMemory(game, MAX_NAMES)
        if table.game != game:
            raise RequestError("game", f"this table plays {table.game}; give each game its own")
        self._keep(name, table)
        return table

    def _keep(self, name: str, table: TableMemory) -> None:
        self._tables[name] = table
        self._tables.move_to_end(name)
        if len(self._tables) > self._max_tables:
            self._tables.popitem(last=False)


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


def _with_the_cards(seed: int, view: View) -> int:
    """The cards are mixed in, so that a game may send one seed all night and still see variety."""
    return (seed * 0x9E3779B97F4A7C15 + zlib.crc32(bytes((*view.hole, view.seat)))) % 2**62


def answer(turn: Turn) -> Answer:
    bot, view, explain, seed = turn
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
        mood=feeling(bot),
        facts=decision.facts if explain else None,
        cue=decision_cue(bot.manner, bot.mood or Mood(), view, acted, seed),
    )
