"""A local best response (Lisý and Bowling): the best action if no bet came after the reply.

It is given only its own view and the public actions, so it cannot see the bot's cards.
"""

from collections.abc import Callable
from typing import Final

import numpy as np

from railbird.arena.probing.oracle import Answer, Answers, Oracle, Survey, beside, by_kind
from railbird.bots.decision import Choices
from railbird.cards.holdings import CLASS_COUNT, CLASS_OF, HOLDING_COUNT, Weights, live_mask
from railbird.equity.potential import hand_metrics
from railbird.equity.preflop import preflop_equity
from railbird.game.action import PREFLOP, RAISE, Action, Street
from railbird.game.event import Event, HandStarted
from railbird.game.hand import NOBODY
from railbird.game.rewind import rebuild
from railbird.game.view import View

# In pots, after our call. All-in is always tried too, and 0 is the smallest legal size.
_PREFLOP_SIZES: Final = (0.0, 0.75, 1.25, 2.5)
_BET_SIZES: Final = (0.25, 0.55, 1.0, 2.0)
_RAISE_SIZES: Final = (0.0, 0.6, 1.3)

_QUESTIONS_FOR_A_BET: Final = 13
_QUESTIONS_FOR_A_READ: Final = 22
_PREFLOP_MEMORY: Final = 60
"""Hands for which answers before the flop are reused. A learning bot drifts more slowly."""
_NEGLIGIBLE: Final = 0.003
_WRONG_SIZE: Final = 0.004
_WRONG_KIND: Final = 0.001
"""A survey can misplace a holding, so none is ever ruled out."""

# What the later streets are worth, as a share of the pot; more with a hand that is ahead.
_LATER_POTS: Final = (1.0, 0.8, 0.5, 0.0)
_EDGE: Final = 0.25
_EDGE_AHEAD: Final = 1.0

_ONE_OF_EACH_CLASS: Final[list[int]] = np.unique(CLASS_OF, return_index=True)[1].tolist()


class Probe:
    """Before `from_street` it only checks and calls."""

    off_the_clock = True
    oracle: Oracle

    def __init__(self, from_street: Street = PREFLOP) -> None:
        self.from_street: Final = from_street
        self.weights: Weights = np.ones(HOLDING_COUNT, dtype=np.float32)
        """The bot's range, by its public actions."""
        self._hands = 0
        self._charts: dict[tuple[int, ...], dict[int, Choices]] = {}

    def observe(self, event: Event) -> None:
        if isinstance(event, HandStarted):
            self.weights = np.ones(HOLDING_COUNT, dtype=np.float32)
            self._hands += 1
            # Learning is quickest at the start.
            if self._hands % _PREFLOP_MEMORY == 0 or self._hands == _PREFLOP_MEMORY // 2:
                self._charts.clear()
        self.oracle.observe(event)

    def read(self, spot: View, taken: Action) -> None:
        """Narrow the range by what the bot did in `spot`, which is its view without its cards."""
        if spot.street is PREFLOP:
            answers = self._chart(spot, lambda choices: beside(choices, taken))
            if answers[1].max() < 0.01 and self._charts.pop(_line(spot), None):
                answers = self._chart(spot, lambda choices: beside(choices, taken))
        else:
            self.weights = self.weights * live_mask(spot.board)
            answers = Survey(spot.board, self.weights).answers(
                lambda holding: beside(self.oracle.ask(spot, holding), taken),
                _QUESTIONS_FOR_A_READ,
            )
        weights = self.weights * (answers[1] + _WRONG_SIZE * answers[3] + _WRONG_KIND)
        self.weights = np.maximum(weights / weights.max(), np.float32(1e-9))

    def act(self, view: View) -> Action:
        legal = view.legal
        if view.street < self.from_street:
            return legal.check_or_call()
        weights = self.weights * live_mask(view.hole + view.board)
        survey = None if view.street is PREFLOP else Survey(view.board, weights)
        best, most = Action.fold(), -float(_paid(view)) if legal.to_call else -float("inf")
        for action in (legal.check_or_call(), *_raises(view)):
            value = self._value(view, action, weights, survey)
            if value > most + 0.5:  # Ties go to the smaller pot, not to rounding.
                best, most = action, value
        return best

    def _value(self, view: View, action: Action, weights: Weights, survey: Survey | None) -> float:
        """The hand's expected result in chips: this action, the bot's reply and ours to that."""
        paid = _paid(view) + (action.to - view.me.bet if action.to else view.legal.to_call)
        spot = _after(view, action)
        if spot is None:
            return self._playing_on(view, weights, paid)
        if survey is None:
            answers = self._chart(spot, by_kind)
        else:
            answers = survey.answers(
                lambda holding: by_kind(self.oracle.ask(spot, holding)), _QUESTIONS_FOR_A_BET
            )
        replies = answers * weights
        folds, stays, raises, raised_to = replies.sum(axis=1, dtype=np.float64).tolist()
        value: float = folds * _paid(spot)
        if stays:
            value += stays * self._playing_on(view, replies[1], paid)
        if raises:
            level = _paid(spot) - spot.me.bet + raised_to / raises
            value += raises * max(-paid, self._playing_on(view, replies[2], level))
        return value / float(folds + stays + raises or 1)

    def _playing_on(self, view: View, weights: Weights, paid: float) -> float:
        """The result when both have put in `paid` and this street is over."""
        if view.street is PREFLOP:
            equity = preflop_equity(view.hole, weights)
        else:
            equity = hand_metrics(view.hole, view.board, [weights], 2).ehs
        lead = 2 * equity - 1
        behind = max(0.0, min(view.setup.stacks) - paid)
        at_stake = min(2 * paid * _LATER_POTS[view.street], behind / 2)
        return lead * paid + at_stake * (_EDGE + _EDGE_AHEAD * lead * max(lead, 0))

    def _chart(self, spot: View, summary: Callable[[Choices], Answer]) -> Answers:
        """Answers before the flop, asked once for each class that is still in the range."""
        chart = self._charts.setdefault(_line(spot), {})
        rows: list[Answer] = [(0.0, 0.0, 0.0, 0.0)] * CLASS_COUNT
        for cell in np.flatnonzero(self.weights[_ONE_OF_EACH_CLASS] > _NEGLIGIBLE).tolist():
            if cell not in chart:
                chart[cell] = self.oracle.ask(spot, _ONE_OF_EACH_CLASS[cell])
            rows[cell] = summary(chart[cell])
        return np.array(rows, dtype=np.float32).T.take(CLASS_OF, axis=1)


def _paid(view: View) -> int:
    return view.setup.stacks[view.seat] - view.me.stack


def _line(spot: View) -> tuple[int, ...]:
    return tuple([acted.to for acted in spot.actions])


def _raises(view: View) -> list[Action]:
    legal = view.legal
    if not legal.can_raise:
        return []
    sizes: tuple[float, ...] = _RAISE_SIZES if legal.to_call else _BET_SIZES
    if view.street is PREFLOP:
        sizes = _PREFLOP_SIZES
    level, pot = view.me.bet + legal.to_call, view.pot + legal.to_call
    totals = {legal.raise_near(level + size * pot).to for size in sizes} | {legal.max_to}
    return [Action(RAISE, total) for total in sorted(totals)]


def _after(view: View, action: Action) -> View | None:
    """The bot's spot after this action, without cards; None if the action ends the street."""
    hand = rebuild(view)
    hand.apply(action)
    return None if hand.actor == NOBODY else hand.view()
