"""Scoring a bot's range reading on recorded hands."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field
from typing import Final

from railbird.bots.files import DEFAULT_BOT
from railbird.bots.spec import BotSpec
from railbird.bots.strategy import Strategy
from railbird.errors import UsageError
from railbird.game.action import FLOP
from railbird.game.hand import Hand
from railbird.game.view import View
from railbird.history.replayed import Replayed
from railbird.history.turns import turns
from railbird.opponents.accuracy import Accuracy, check_read
from railbird.opponents.model import OpponentModel
from railbird.opponents.observer import LIVE_HALF_LIFE, Observer

_MAX_STAKES: Final = 64


@dataclass
class ReadScores:
    """All reads together, and those of each named player."""

    total: Accuracy = field(default_factory=Accuracy)
    players: dict[str, Accuracy] = field(default_factory=dict)
    at_showdown: int = 0
    """Reads of hands that were shown down. Where that is nearly all, the sample is biased."""


def score_reads(hands: Iterable[Replayed], bot: BotSpec | str = DEFAULT_BOT) -> ReadScores:
    """Read each player who acted on the flop and whose cards are known, after their last action.

    The bot starts with no profiles, and learns from each hand only after reading it.
    """
    spec = BotSpec.parse(bot)

    def new_model() -> OpponentModel:
        strategy = spec.create(0, Observer(LIVE_HALF_LIFE)) if spec.config else None
        if not isinstance(strategy, Strategy):
            raise UsageError(f"{spec.name} holds no ranges to score: name a preset or a TOML file")
        return strategy.model

    new_model()  # Refuse a wrong bot before reading anything.
    return _score(hands, new_model)


def _score(hands: Iterable[Replayed], new_model: Callable[[], OpponentModel]) -> ReadScores:
    scores = ReadScores()
    models: dict[str, OpponentModel] = {}  # By stakes, the latest last.
    for replayed in hands:
        hand, stakes, anonymous = replayed.played, replayed.stakes, replayed.anonymous
        model = models[stakes] = models.pop(stakes) if stakes in models else new_model()
        if len(models) > _MAX_STAKES:
            del models[next(iter(models))]
        names = hand.setup.names
        for view in views_to_read(hand):
            seat = view.seat
            weights = model.range_of(view, seat)
            score = check_read(weights, hand.holes[seat], view.board, hand.setup.variant)
            scores.total += score
            if seat not in anonymous:
                scores.players[names[seat]] = scores.players.get(names[seat], Accuracy()) + score
            if hand.result and hand.result.showdown and not hand.result.folded[seat]:
                scores.at_showdown += 1
        if hand.result:
            model.observer.record(hand.result)
            for seat in anonymous:
                model.observer.forget(names[seat])
    return scores


def views_to_read(hand: Hand) -> Iterator[View]:
    """For each player to be read, their last turn: with its action added, and no hole cards."""
    seats = {
        acted.seat
        for acted in hand.actions
        if acted.street is FLOP and len(hand.holes[acted.seat]) == 2
    }
    if not seats or hand.setup.variant.hole_cards != 2:
        return
    last = {view.seat: (view, acted) for view, acted in turns(hand) if acted and view.seat in seats}
    for view, acted in last.values():
        yield View(
            view.seat,
            (),
            view.board,
            view.street,
            view.pot,
            view.legal,
            view.players,
            (*view.actions, acted),
            view.setup,
            view.number,
        )
