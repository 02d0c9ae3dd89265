"""What a bot would have done in recorded hands, seeing only what each player could see."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import Any

from railbird.arena.seeds import Stream, derive_seed
from railbird.arena.table import BotError
from railbird.bots.code import own_traceback
from railbird.bots.decision import Decision
from railbird.bots.protocol import Bot
from railbird.bots.spec import BotSpec
from railbird.bots.strategy import Strategy
from railbird.cards.card import format_cards
from railbird.game.action import RAISE, Action
from railbird.game.view import View
from railbird.history.money import format_amount
from railbird.history.replayed import Replayed
from railbird.history.turns import turns
from railbird.opponents.observer import LIVE_HALF_LIFE, Observer


@dataclass(frozen=True)
class Advice:
    """One decision. `played` is None for the player to act in an unfinished hand."""

    source: Replayed
    view: View
    played: Action | None
    decision: Decision

    @property
    def player(self) -> str:
        return self.view.me.name

    def written(self, action: Action) -> str:
        """An action as in PHH, in the file's own units."""
        if action.kind is RAISE:
            return f"cbr {format_amount(action.to, self.source.unit)}"
        return action.phh

    def to_json(self) -> dict[str, Any]:
        decision = self.decision
        mix: dict[str, float] = {}
        for action, chance in decision.mix.items():
            mix[self.written(action)] = mix.get(self.written(action), 0.0) + chance
        return {
            "file": self.source.file,
            "hand": self.source.id,
            "player": self.player,
            "street": self.view.street.label,
            "hole": format_cards(self.view.hole),
            "board": format_cards(self.view.board),
            "played": None if self.played is None else self.written(self.played),
            "action": self.written(decision.action),
            "mix": mix,
            "reason": decision.reason,
            "facts": decision.facts,
        }


def advise(
    hands: Iterable[Replayed], bot: object = "g48", seed: int = 0, player: str | None = None
) -> Iterator[Advice]:
    """Advice for every decision whose player's cards are known, or for one player's.

    The bot learns from each hand after advising on it, as it would have at the table.
    """
    spec = BotSpec.parse(bot)
    watchers: dict[str, tuple[Bot, Observer]] = {}
    for count, replayed in enumerate(hands):
        hand = replayed.played
        spec.check_game(hand.setup.variant)
        if replayed.stakes not in watchers:
            observer = Observer(LIVE_HALF_LIFE)
            watchers[replayed.stakes] = spec.create(seed, observer), observer
        adviser, observer = watchers[replayed.stakes]
        if isinstance(adviser, Strategy):
            adviser.seed = derive_seed(seed, Stream.BOT, count)
        for view, acted in turns(hand):
            if view.hole and player in (None, view.me.name):
                played = None if acted is None else acted.action
                yield Advice(replayed, view, played, _ask(adviser, view, spec.name, replayed))
        if hand.result is not None:
            observer.record(hand.result)
            for seat in replayed.anonymous:
                observer.forget(hand.setup.names[seat])


def _ask(bot: Bot, view: View, name: str, source: Replayed) -> Decision:
    place = f"{source.file}:{source.line}"
    try:
        answer = bot.act(view)
    except (Exception, SystemExit) as error:
        raise BotError(f"{place}: {name} raised an exception:\n{own_traceback(error)}") from None
    decision = answer if isinstance(answer, Decision) else Decision(answer)
    if not isinstance(decision.action, Action):
        raise BotError(f"{place}: {name} returned {answer!r}, which is no Action or Decision")
    return decision
