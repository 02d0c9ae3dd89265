"""What a bot would have done in recorded hands, seeing only what each player could see."""

from collections.abc import Callable, Iterable, Iterator
from copy import copy
from dataclasses import dataclass, replace
from decimal import Decimal
from math import log
from typing import Any, Final

from railbird.arena.seeds import Stream, derive_seed, seed_globals, stream_rng
from railbird.bots.chair import Chair, chosen
from railbird.bots.decision import Decision
from railbird.bots.files import DEFAULT_BOT, load_preset
from railbird.bots.parameters import ConfigError
from railbird.bots.roll import draw
from railbird.bots.spec import BotLike, BotSpec
from railbird.bots.strategy import Strategy
from railbird.cards.card import format_cards
from railbird.cards.variant import HOLDEM
from railbird.errors import BotError, RuleError, UsageError
from railbird.game.action import RAISE, Action
from railbird.game.event import Event
from railbird.game.hand import NOBODY, Hand
from railbird.game.rewind import turns
from railbird.game.rules import Rake
from railbird.game.view import View
from railbird.history.money import format_amount
from railbird.history.raking import with_rake
from railbird.history.replayed import OWN_SITE, Replayed
from railbird.history.story import BIG_BLIND, tell_story
from railbird.interval import Estimate
from railbird.opponents.observer import LIVE_HALF_LIFE, Observer
from railbird.opponents.recorded import TWO_BOARDS, has_two_boards, named_hand, observe
from railbird.study.judge import THOROUGH_DEALS, Judge
from railbird.study.playouts import PLAYOUTS, cost_of
from railbird.study.situations import spot_name
from railbird.study.subgames import SpotOptions
from railbird.study.values import MIXED_IN, RIGHT, ErrorKind, Values, size_gap

TOLD: Final = "spot"
"""The `file` of a hand that was told in one line."""
_MOST_RAISES_VALUED: Final = 20
"""Each decision replays the hand for hundreds of deals, so the time grows with their square."""
_RARELY: Final = 0.2
"""The bot disagrees with what it would do less often than this."""
_OTHER_SIZE: Final = log(2.5)
"""A raise that adds this many times more, or less, than the bot's is another action."""
_WORTH_A_SECOND_LOOK: Final = 2.0
"""In big blinds."""
_FINALISTS: Final = 10
"""Fixed, so that a review's totals do not depend on how much of it is listed."""
STUDY_HALF_LIFE: Final = 1000.0
"""A record's opponents do not adapt to its reader, so a steady read beats a quick one."""
_NOBODY: Final = "\0"


@dataclass(frozen=True)
class Advice:
    """One decision. `played` is None for the player to act in an unfinished hand."""

    source: Replayed
    view: View
    played: Action | None
    decision: Decision
    cost: Estimate | None = None
    """In big blinds, of playing `played` and not `instead`, where it was measured."""
    values: Values | None = None
    """Where `best` advises on hold'em."""

    @property
    def player(self) -> str:
        return self.view.me.name

    @property
    def instead(self) -> Action | None:
        """The bot's likeliest action, if what was played is worse, or not the bot's way."""
        if self.played is None:
            return None
        if self.values is not None and self.values.options:
            return self.values.grade(self.played).instead
        mix, rarely = self.decision.mix, _RARELY if self.values is None else MIXED_IN
        others = [action for action in mix if not self._is_like(action, self.played)]
        if not others or 1 - sum([mix[action] for action in others]) >= rarely:
            return None
        return max(others, key=mix.__getitem__)

    def _is_like(self, one: Action, other: Action) -> bool:
        if one.kind is not RAISE or other.kind is not RAISE:
            return one.phh == other.phh
        return size_gap(self.view, one, other) <= _OTHER_SIZE

    @property
    def error(self) -> ErrorKind | None:
        if self.values is None or self.played is None:
            return None
        return self.values.grade(self.played).error

    def written(self, action: Action) -> str:
        """An action as in PHH, in the file's own units."""
        if action.kind is RAISE:
            return f"cbr {format_amount(action.to, self.source.unit)}"
        return action.phh

    def to_json(self) -> dict[str, Any]:
        decision, instead, view = self.decision, self.instead, self.view
        mix, reasons = decision.written(self.written)
        entry = {
            "file": self.source.file,
            "line": self.source.line,
            "hand": self.source.id,
            "player": self.player,
            "seat": view.seat,
            "position": view.setup.position(view.seat),
            "step": len(view.actions),
            "street": view.street.label,
            "spot": spot_name(view),
            "story": tell_story(view),
            "hole": format_cards(view.hole),
            "board": format_cards(view.board),
            "pot_bb": view.pot / view.big_blind,
            "to_call_bb": view.legal.to_call / view.big_blind,
            "played": None if self.played is None else self.written(self.played),
            "action": self.written(decision.action),
            "mix": mix,
            "reason": decision.reason,
            "reasons": reasons,
            "facts": decision.facts,
            "instead": None if instead is None else self.written(instead),
            "error": self.error if self.cost and self.cost.sign > 0 else None,
            "method": "sampled",
            "options": [],
        }
        if (values := self.values) is not None:
            options = zip(values.options, values.to_json(self.played), strict=True)
            written = [{"action": self.written(each.action), **told} for each, told in options]
            entry |= {"method": values.method, "options": written}
        if self.cost is not None:
            entry |= {"cost_bb": self.cost.mean, "ci95": self.cost.ci95}
        return entry


def is_player(name: str, player: str) -> bool:
    """PokerNow writes a name as `Ann @ id`, with a new ID at each login."""
    return player in (name, name.rpartition(" @ ")[0])


def told_hand(story: str, seats: int | None = None, depth: float | None = None) -> Replayed:
    """A hand in one line, to advise on."""
    hand = SpotOptions(seats=seats, depth=depth).record_of(story)
    if not any(hand.holes):
        raise UsageError("say whose cards to advise on, as in: BB has Qh8h, UTG raises 3, to BB")
    acted = {each.seat for each in hand.actions}
    if all(seat not in acted for seat, hole in enumerate(hand.holes) if hole):
        while not hand.board and hand.actor != NOBODY and not hand.holes[hand.actor]:
            hand.apply(Action.fold())  # Round to that player, as `to BB` does.
    if not any(view.hole for view, _ in turns(hand)):
        raise UsageError("the player whose cards are given has no decision in this spot")
    return Replayed(TOLD, 1, "1", hand=hand, unit=Decimal(1) / BIG_BLIND, site=OWN_SITE)


def advise(
    hands: Iterable[Replayed],
    bot: BotLike = DEFAULT_BOT,
    seed: int = 0,
    player: str | None = None,
    playouts: int = 0,
    on_unplayable: Callable[[Replayed, ConfigError], None] | None = None,
    *,
    only: Callable[[Replayed], bool] | None = None,
    thorough: bool = False,
    rake: Rake | None = None,
) -> Iterator[Advice]:
    """Advice for every decision whose player's cards are known, or for one player's.

    The bot learns from each hand after advising on it, as it would have at the table, and from
    those that `only` leaves out. With `playouts`, what cannot be solved is sampled, and errors that
    may be among the costliest are priced again; if `thorough`, every decision is.
    `rake`, with its cap in hundredths of a big blind, replaces the hands' own.

    A hand of a game that the bot cannot play goes to `on_unplayable`, or without one is an error.
    So does a hand with two boards, but it is no error.
    """
    spec = BotSpec.parse(bot)
    advisers: dict[str, _Adviser] = {}
    contest = _Contest(thorough)
    for count, (replayed, own_rake) in enumerate(with_rake(hands)):
        is_wanted = only is None or only(replayed)
        if has_two_boards(replayed.played):
            if on_unplayable is not None and is_wanted:
                on_unplayable(replayed, ConfigError(TWO_BOARDS))
            continue
        try:
            spec.check_game(replayed.played.setup.variant)
        except ConfigError as error:
            if on_unplayable is None:
                raise
            if is_wanted:
                on_unplayable(replayed, error)
            continue
        if replayed.stakes not in advisers:
            advisers[replayed.stakes] = _Adviser(spec, replayed, seed, playouts, contest)
        if rake is not None:
            cap = rake.cap and round(rake.cap * replayed.played.setup.big_blind / BIG_BLIND)
            own_rake = replace(rake, cap=cap)
        try:
            adviser = advisers[replayed.stakes]
            yield from adviser.advise(replayed, own_rake, count, player if is_wanted else _NOBODY)
        except BotError as error:
            raise BotError(f"{replayed.file}:{replayed.line}: {error}") from None


def _is_a_raising_war(hand: Hand) -> bool:
    return sum([acted.kind is RAISE for acted in hand.actions]) > _MOST_RAISES_VALUED


class _Contest:
    """The largest of many rough costs is mostly luck, so each contender is priced again.

    So is a cost as far below zero, or sums would keep the bad luck and lose the good.
    """

    def __init__(self, is_open: bool) -> None:
        self.is_open = is_open
        self._costs: list[float] = []

    def admits(self, cost: Estimate | None) -> bool:
        if cost is None:
            return False
        bar = self._costs[0] if len(self._costs) == _FINALISTS else 0
        return abs(cost.mean) + (cost.ci95 or 0) / 2 > max(bar, _WORTH_A_SECOND_LOOK)

    def enter(self, cost: Estimate | None) -> None:
        if cost is not None and cost.sign > 0:
            self._costs = sorted([*self._costs, cost.mean])[-_FINALISTS:]


class _Adviser:
    """The bot at one game and stake, with what it has seen there."""

    def __init__(
        self, spec: BotSpec, first: Replayed, seed: int, playouts: int, contest: _Contest
    ) -> None:
        self._seed, self._playouts, self._contest = seed, playouts, contest
        judges = spec.config == load_preset(DEFAULT_BOT) and first.played.setup.variant == HOLDEM
        self._observer = Observer(STUDY_HALF_LIFE if judges else LIVE_HALF_LIFE)
        self._judge = Judge(None, seed, self._observer, playouts or PLAYOUTS) if judges else None
        self._chair = spec.seated(seed, self._observer)
        self._follows = spec.config is None  # A preset learns from the observer.
        # Imagined hands go to another instance: a bot that gives no mixes may remember them.
        if self._chair.gives_mixes or not playouts:
            self._stand_in = Chair(spec.name, copy(self._chair.bot), self._chair.clock)
        else:
            self._stand_in = spec.seated(seed)
        if isinstance(self._stand_in.bot, Strategy):
            self._stand_in.bot.effort_share = 0  # Each imagined card would cost a search.

    def advise(
        self, replayed: Replayed, rake: Rake, count: int, player: str | None
    ) -> Iterator[Advice]:
        if player is not _NOBODY or self._follows:
            yield from self._decisions(replayed, rake, count, player)
        observe(self._observer, replayed)

    def _decisions(
        self, replayed: Replayed, rake: Rake, count: int, player: str | None
    ) -> Iterator[Advice]:
        hand = named_hand(replayed)
        raked = replace(hand.setup, rules=replace(hand.setup.rules, rake=rake))
        seed = derive_seed(self._seed, Stream.BOT, count)
        if self._chair.gives_mixes:
            self._chair.bot.seed = seed
        else:
            seed_globals(seed)
        events = iter(hand.events)
        for view, acted in turns(hand):
            self._show(iter(events.__next__, acted))
            if view.hole and (player is None or is_player(view.me.name, player)):
                played = None if acted is None else acted.action
                yield self._advice(replayed, view.replace(setup=raked), played, count, seed)
            self._show([] if acted is None else [acted])
        self._show(events)

    def _show(self, events: Iterable[Event]) -> None:
        for event in events if self._follows else ():
            self._chair.tell(event)

    def _advice(
        self, replayed: Replayed, view: View, played: Action | None, count: int, seed: int
    ) -> Advice:
        judge, contest = self._judge, self._contest
        if judge is None:
            answer = self._chair.ask(view)
            decision = answer if isinstance(answer, Decision) else Decision(answer)
        else:
            decision = draw(judge.mix(view), seed, view)
        if _is_a_raising_war(replayed.played):
            return Advice(replayed, view, played, decision)
        if judge is None:
            advice = self._priced(Advice(replayed, view, played, decision), count, 1)
            if contest.is_open or contest.admits(advice.cost):
                advice = self._priced(advice, count, THOROUGH_DEALS)
                contest.enter(advice.cost)
            return advice

        def valued(values: Values) -> Advice:
            grade = RIGHT if played is None else values.grade(played)
            cost = None if grade.instead is None else grade.cost
            return Advice(replayed, view, played, decision, cost, values)

        if contest.is_open or played is None:
            return valued(judge.values(view, played))
        advice = valued(judge.screen(view, played, samples=bool(self._playouts)))
        if self._playouts and contest.admits(advice.cost):
            advice = valued(judge.confirm(view, played))
            contest.enter(advice.cost)
        return advice

    def _priced(self, advice: Advice, count: int, more: int) -> Advice:
        if not self._playouts or advice.played is None or (instead := advice.instead) is None:
            return advice
        view, deals = advice.view, more * self._playouts
        rng = stream_rng(self._seed, Stream.LUCK, more, count, len(view.actions))
        try:
            cost = cost_of(advice.played, instead, view, self._act, self._observer, deals, rng)
        except RuleError as error:
            raise BotError(f"{self._chair.name}, playing the hand out: {error}") from None
        return replace(advice, cost=cost)

    def _act(self, view: View) -> Action:
        return chosen(self._stand_in.ask(view))
