"""What one of a game's tables remembers: reads, moods, and the hands that it has counted."""

from collections import OrderedDict, deque
from collections.abc import Callable
from typing import Final, NamedTuple

from railbird.bots.personas.cues import result_cue
from railbird.bots.personas.mood import Mood
from railbird.bots.spec import BotSpec
from railbird.bots.strategy import Strategy
from railbird.embed.messages import (
    MAX_NAMES,
    RECENT_IDS,
    STATE_FORMAT,
    Feeling,
    Read,
    Remembered,
    RequestError,
    Seen,
    TableReport,
    TableState,
)
from railbird.errors import UsageError
from railbird.game.event import HandEnded
from railbird.opponents.habits import TRACKED
from railbird.opponents.observer import LIVE_HALF_LIFE, Observer
from railbird.opponents.profile import Profile
from railbird.opponents.stats import Tally
from railbird.opponents.tendencies import player_type
from railbird.store.profile_file import check_counts


class _Sitter(NamedTuple):
    asked_for: str
    spec: BotSpec
    bot: Strategy


class TableMemory:
    """One observer, and the bots that share it. Those unseen for longest are forgotten first."""

    def __init__(self, game: str, capacity: int) -> None:
        self.game: Final = game
        self.hands = 0
        self._ids: Final[deque[str]] = deque(maxlen=RECENT_IDS)
        self._observer: Final = Observer(LIVE_HALF_LIFE)
        self._sitters: Final[dict[str, _Sitter]] = {}
        self._names: Final[OrderedDict[str, None]] = OrderedDict()
        self._capacity: Final = capacity

    def bot(self, name: str, spec: BotSpec, asked_for: str) -> Strategy:
        """The bot of this name. One whose config changes in mid-session keeps its mood."""
        self._see(name)
        known = self._sitters.get(name)
        if known is None or (known.spec is not spec and known.spec != spec):
            assert spec.config is not None
            fresh = spec.config.create(0, self._observer, name)
            if known is not None and known.bot.mood and fresh.mood:
                fresh.mood = known.bot.mood
            known = self._sitters[name] = _Sitter(asked_for, spec, fresh)
        return known.bot

    def record(self, hand: HandEnded, id: str) -> None:
        if id:
            if id in self._ids:
                return
            self._ids.append(id)
        self.hands += 1
        self._observer.record(hand)
        for name in hand.setup.names:
            self._see(name)
            if name in self._sitters:
                self._sitters[name].bot.observe(hand)

    def report(self, table: str, hand: HandEnded | None = None) -> TableReport:
        """Given a hand, its personas have a cue for how they take it."""
        reads = []
        for name in sorted(self._names):
            tendencies, profile = self._observer.tendencies(name), self._observer.players.get(name)
            bot, cue = self._persona(name), None
            if bot and hand and name in hand.setup.names:
                cue = result_cue(bot.manner, hand, hand.setup.names.index(name))
            read = Read(
                name=name,
                hands=profile.hands if profile else 0,
                type=player_type(tendencies),
                tier=tendencies.tier,
                stats=self._observer.tally(name).rates(),
                mood=feeling(bot) if bot else None,
                cue=cue,
            )
            reads.append(read)
        return TableReport(table=table, hands=self.hands, players=reads)

    def state(self) -> TableState:
        players = []
        for name in self._names:
            bot, profile = self._persona(name), self._observer.players.get(name)
            player = Remembered(
                name=name,
                bot=self._sitters[name].asked_for if bot else "",
                mood=feeling(bot) if bot else None,
                seen=_seen(profile) if profile else None,
            )
            players.append(player)
        return TableState.model_construct(
            format=STATE_FORMAT,
            game=self.game,
            hands=self.hands,
            ids=list(self._ids),
            players=players,
            seen=_seen(self._observer.table),
        )

    @staticmethod
    def restored(state: TableState, find: Callable[[str], BotSpec]) -> "TableMemory":
        table = TableMemory(state.game, MAX_NAMES)
        table.hands = state.hands
        table._ids.extend(state.ids)
        if state.seen:
            table._observer.adopt_table(_profile(state.seen, "seen"))
        for index, player in enumerate(state.players):
            place = f"players[{index}]"
            if player.name in table._names:
                raise RequestError(f"{place}.name", f"two players are called {player.name!r}")
            table._see(player.name)
            if player.seen:
                table._observer.adopt(player.name, _profile(player.seen, f"{place}.seen"))
            if player.bot:
                try:
                    bot = table.bot(player.name, find(player.bot), player.bot)
                except UsageError as error:
                    raise RequestError(f"{place}.bot", error) from None
                if bot.mood and player.mood:
                    bot.mood = Mood(player.mood.level, player.mood.cheer)
        return table

    def _persona(self, name: str) -> Strategy | None:
        sitter = self._sitters.get(name)
        return sitter.bot if sitter and sitter.bot.mood else None

    def _see(self, name: str) -> None:
        self._names[name] = None
        self._names.move_to_end(name)
        if len(self._names) > self._capacity:
            oldest, _ = self._names.popitem(last=False)
            self._sitters.pop(oldest, None)
            self._observer.forget(oldest)


def feeling(bot: Strategy) -> Feeling | None:
    mood = bot.mood
    return None if mood is None else Feeling(level=mood.level, cheer=mood.cheer, label=mood.label)


def _seen(profile: Profile) -> Seen:
    return Seen(
        hands=profile.hands,
        seats_dealt=profile.tally.hands,
        totals=profile.tally.counts,
        recent=profile.recent,
        shortness=profile.recent_shortness,
    )


def _profile(seen: Seen, field: str) -> Profile:
    profile = Profile()
    profile.hands, profile.tally = seen.hands, Tally(seen.seats_dealt, seen.totals)
    profile.recent, profile.recent_shortness = seen.recent, seen.shortness
    recent = dict(zip(TRACKED, zip(seen.recent[::2], seen.recent[1::2], strict=True), strict=True))
    try:
        check_counts(profile.tally.pairs(), recent, seen.shortness)
    except ValueError as error:
        raise RequestError(field, error) from None
    return profile
