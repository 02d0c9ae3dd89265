"""Asking a bot what it would do with cards that it does not hold."""

from collections.abc import Callable
from math import exp, log
from typing import Final

import numpy as np
from numpy.typing import NDArray

from railbird.bots.chair import Chair, choices_of
from railbird.bots.decision import Choices
from railbird.cards.card import Cards, format_cards
from railbird.cards.holdings import HOLDING_COUNT, HOLES, Weights
from railbird.equity.board import FLUSH_DRAW, OPEN_ENDED, holding_draws, holding_strengths
from railbird.errors import BotError, RailbirdError
from railbird.game.action import CALL, CHECK, FOLD, RAISE, Action
from railbird.game.event import Event
from railbird.game.view import View

Answer = tuple[float, float, float, float]
"""Three chances that add up to 1, and one more number that the asker wants with them."""
Answers = NDArray[np.float32]

_FIRST_QUESTIONS: Final = np.array([0.02, 0.14, 0.32, 0.52, 0.72, 0.88, 0.998])
_MADE_HAND: Final = 0.8
_SETTLED: Final = 0.004
"""A doubt about less than this share of a range is not worth another question."""
_SAME_SIZE: Final = 0.04


class ProbeError(RailbirdError):
    """A bot whose choices cannot be known from the spot and its cards."""


class Oracle:
    """A bot that gives mixes is asked directly. Of any other, ask a spare copy."""

    def __init__(self, chair: Chair) -> None:
        self.name: Final = chair.name
        self.failure: ProbeError | None = None
        self._chair: Final = chair
        self._observe: Final = None if chair.gives_mixes else chair.observe

    @property
    def forgets(self) -> bool:
        """It follows events, so it may answer differently about a spot that has passed."""
        return self._observe is not None

    def observe(self, event: Event) -> None:
        try:
            if self._observe is not None:
                self._chair.tell(event)
        except BotError as error:
            raise self.refusal(f"it {str(error).removeprefix(f'{self.name} ')}") from None

    def ask(self, view: View, holding: int) -> Choices:
        view = view.holding(HOLES[holding])
        try:
            return choices_of(self._chair.ask(view))
        except BotError as error:
            cause = str(error).removeprefix(f"{self.name} ")
            raise self.refusal(f"asked about {format_cards(view.hole)}, it {cause}") from None

    def refusal(self, cause: str) -> ProbeError:
        self.failure = ProbeError(f"{self.name} cannot be probed: {cause}")
        return self.failure


def chance_of(choices: Choices, taken: Action) -> float:
    """With nothing owed, a call is a check."""
    kinds = (CHECK, CALL) if taken.kind in (CHECK, CALL) else (taken.kind,)
    return sum([chance for one, chance in choices if one.kind in kinds and one.to == taken.to])


def by_kind(choices: Choices) -> Answer:
    """The chances to fold, to check or call and to raise, then the raise's total by its chance."""
    folds = stays = raises = total = 0.0
    for action, chance in choices:
        if action.kind is RAISE:
            raises += chance
            total += chance * action.to
        elif action.kind is FOLD:
            folds += chance
        else:
            stays += chance
    return folds, stays, raises, total


def beside(choices: Choices, taken: Action) -> Answer:
    """The chances of something more timid than `taken`, much the same and bolder; then of its kind.

    Sizes count, so a bot whose bets grow with its hand is read by them.
    """
    folds, stays, raises, _ = by_kind(choices)
    if taken.kind is FOLD:
        return 0.0, folds, stays + raises, folds
    if taken.kind is not RAISE:
        return folds, stays, raises, stays
    same = bolder = 0.0
    for action, chance in choices:
        if action.kind is RAISE and action.to > 0:
            alike = exp(-((log(action.to / taken.to) / _SAME_SIZE) ** 2))
            same += chance * alike
            if action.to > taken.to:
                bolder += chance * (1 - alike)
    return 1 - same - bolder, same, bolder, raises


class Survey:
    """A range after the flop, lined up so that neighbours tend to be played alike.

    Strong draws come first, then the other hands from weakest to strongest. A few questions span
    the line, the rest go where neighbours' answers differ, and each holding takes the nearest.
    """

    def __init__(self, board: Cards, weights: Weights) -> None:
        held = np.flatnonzero(weights)
        strengths = holding_strengths(board)[held]
        drawing = holding_draws(board)[held] & (FLUSH_DRAW | OPEN_ENDED) > 0
        order = np.argsort(strengths - (drawing & (strengths < _MADE_HAND)), kind="stable")
        self._line: Final = held[order]
        # Strong hands decide the big pots, so they get more than their share of questions.
        mass = weights[self._line].astype(np.float64) * (1 + 3 * strengths[order] ** 8)
        self._places: Final = (mass.cumsum() - mass / 2) / mass.sum()
        first = np.minimum(self._places.searchsorted(_FIRST_QUESTIONS), len(held) - 1)
        self._first: Final[list[int]] = sorted(set(first.tolist()))

    def answers(self, ask: Callable[[int], Answer], questions: int) -> Answers:
        """Four rows, with a column for every holding."""
        line, places = self._line, self._places
        asked = list(self._first)
        found = [ask(int(line[index])) for index in asked]

        def doubt(gap: int) -> float:
            low, high, left, right = asked[gap], asked[gap + 1], found[gap], found[gap + 1]
            if high - low < 2:
                return 0.0
            change = abs(left[0] - right[0]) + abs(left[1] - right[1]) + abs(left[2] - right[2])
            return change / 2 * float(places[high] - places[low])

        doubts = [doubt(gap) for gap in range(len(asked) - 1)]
        while len(asked) < questions and max(doubts, default=0) > _SETTLED:
            gap = doubts.index(max(doubts))
            low, high = asked[gap], asked[gap + 1]
            middle = int(places.searchsorted((places[low] + places[high]) / 2))
            middle = min(max(middle, low + 1), high - 1)
            asked.insert(gap + 1, middle)
            found.insert(gap + 1, ask(int(line[middle])))
            doubts[gap : gap + 1] = [doubt(gap), doubt(gap + 1)]
        marks = places[asked]
        nearest = np.zeros(HOLDING_COUNT, dtype=np.intp)
        nearest[line] = ((marks[1:] + marks[:-1]) / 2).searchsorted(places)
        return np.array(found, dtype=np.float32).T.take(nearest, axis=1)
