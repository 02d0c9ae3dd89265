"""What a bot would have done in recorded hands, seeing only what each player could see."""

from collections.abc import Callable, Iterable, Iterator
from copy import copy
from dataclasses import dataclass, replace
from typing import Any, Final

from railbird.arena.seeds import Stream, derive_seed, seed_globals, stream_rng
from railbird.bots.chair import Chair, chosen
from railbird.bots.decision import Decision
from railbird.bots.files import DEFAULT_BOT
from railbird.bots.parameters import ConfigError
from railbird.bots.spec import BotLike, BotSpec
from railbird.bots.strategy import Strategy
from railbird.cards.card import format_cards
from railbird.errors import BotError, RuleError
from railbird.game.action import RAISE, Action
from railbird.game.event import Event
from railbird.game.rewind import turns
from railbird.game.view import View
from railbird.history.money import format_amount
from railbird.history.replayed import Replayed
from railbird.interval import Estimate
from railbird.opponents.observer import LIVE_HALF_LIFE, Observer
from railbird.opponents.recorded import TWO_BOARDS, has_two_boards, named_hand, observe
from railbird.study.playouts import cost_of

_RARELY: Final = 0.2
"""The bot disagrees with what it would do less often than this."""
_OTHER_SIZE: Final = 2.5
"""A raise that adds this many times more, or less, than the bot's is another action."""


@dataclass(frozen=True)
class Advice:
    """One decision. `played` is None for the player to act in an unfinished hand."""

    source: Replayed
    view: View
    played: Action | None
    decision: Decision
    cost: Estimate | None = None
    """In big blinds, of playing `played` and not `instead`, where it was measured."""

    @property
    def player(self) -> str:
        return self.view.me.name

    @property
    def instead(self) -> Action | None:
        """The bot's likeliest action, if it disagrees with what was played."""
        if self.played is None:
            return None
        mix = self.decision.mix
        others = [action for action in mix if not self._is_like(action, self.played)]
        if not others or 1 - sum([mix[action] for action in others]) >= _RARELY:
            return None
        return max(others, key=mix.__getitem__)

    def _is_like(self, one: Action, other: Action) -> bool:
        if one.kind is not RAISE or other.kind is not RAISE:
            return one.phh == other.phh
        view = self.view
        called = view.me.bet + view.legal.to_call
        small, large = sorted([min(a.to, view.effective_stack) - called for a in (one, other)])
        return large <= max(small, 0) * _OTHER_SIZE

    def written(self, action: Action) -> str:
        """An action as in PHH, in the file's own units."""
        if action.kind is RAISE:
            return f"cbr {format_amount(action.to, self.source.unit)}"
        return action.phh

    def to_json(self) -> dict[str, Any]:
        decision, instead = self.decision, self.instead
        mix, reasons = decision.written(self.written)
        entry = {
            "file": self.source.file,
            "line": self.source.line,
            "hand": self.source.id,
            "player": self.player,
            "street": self.view.street.label,
            "hole": format_cards(self.view.hole),
            "board": format_cards(self.view.board),
            "played": None if self.played is None else self.written(self.played),
            "action": self.written(decision.action),
            "mix": mix,
            "reason": decision.reason,
            "reasons": reasons,
            "facts": decision.facts,
            "instead": None if instead is None else self.written(instead),
        }
        if self.cost is not None:
            entry |= {"cost_bb": self.cost.mean, "ci95": self.cost.ci95}
        return entry


def is_player(name: str, player: str) -> bool:
    """PokerNow writes a name as `Ann @ id`, with a new ID at each login."""
    return player in (name, name.rpartition(" @ ")[0])


def advise(
    hands: Iterable[Replayed],
    bot: BotLike = DEFAULT_BOT,
    seed: int = 0,
    player: str | None = None,
    playouts: int = 0,
    on_unplayable: Callable[[Replayed, ConfigError], None] | None = None,
) -> Iterator[Advice]:
    """Advice for every decision whose player's cards are known, or for one player's.

    The bot learns from each hand after advising on it, as it would have at the table. With
    `playouts`, each disagreement gets its cost. A hand of a game that the bot cannot play goes to
    `on_unplayable`, or without one is an error. So does a hand with two boards, but it is no error.
    """
    spec = BotSpec.parse(bot)
    advisers: dict[str, _Adviser] = {}
    for count, replayed in enumerate(hands):
        if has_two_boards(replayed.played):
            if on_unplayable is not None:
                on_unplayable(replayed, ConfigError(TWO_BOARDS))
            continue
        try:
            spec.check_game(replayed.played.setup.variant)
        except ConfigError as error:
            if on_unplayable is None:
                raise
            on_unplayable(replayed, error)
            continue
        if replayed.stakes not in advisers:
            advisers[replayed.stakes] = _Adviser(spec, seed, playouts)
        try:
            yield from advisers[replayed.stakes].advise(replayed, count, player)
        except BotError as error:
            raise BotError(f"{replayed.file}:{replayed.line}: {error}") from None


class _Adviser:
    """The bot at one game and stake, with what it has seen there."""

    def __init__(self, spec: BotSpec, seed: int, playouts: int) -> None:
        self._seed, self._playouts = seed, playouts
        self._observer = Observer(LIVE_HALF_LIFE)
        self._chair = Chair(spec.name, spec.create(seed, self._observer))
        self._follows = spec.config is None  # A preset learns from the observer.
        # Imagined hands go to another instance: a bot that gives no mixes may remember them.
        bot = self._chair.bot
        spare = copy(bot) if self._chair.gives_mixes or not playouts else spec.create(seed)
        if isinstance(spare, Strategy):
            spare.effort_share = 0  # Each imagined card would cost a search.
        self._stand_in = Chair(spec.name, spare)

    def advise(self, replayed: Replayed, count: int, player: str | None) -> Iterator[Advice]:
        hand = named_hand(replayed)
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
                answer = self._chair.ask(view)
                decision = answer if isinstance(answer, Decision) else Decision(answer)
                yield self._priced(Advice(replayed, view, played, decision), count)
            self._show([] if acted is None else [acted])
        self._show(events)
        observe(self._observer, replayed)

    def _show(self, events: Iterable[Event]) -> None:
        for event in events if self._follows else ():
            self._chair.tell(event)

    def _priced(self, advice: Advice, count: int) -> Advice:
        if not self._playouts or advice.played is None or (instead := advice.instead) is None:
            return advice
        view, observer = advice.view, self._observer
        rng = stream_rng(self._seed, Stream.LUCK, count, len(view.actions))
        try:
            cost = cost_of(advice.played, instead, view, self._act, observer, self._playouts, rng)
        except RuleError as error:
            raise BotError(f"{self._chair.name}, playing the hand out: {error}") from None
        return replace(advice, cost=cost)

    def _act(self, view: View) -> Action:
        return chosen(self._stand_in.ask(view))
