"""A bot's mix for every holding, on many boards, in one call."""

from collections.abc import Sequence
from typing import Final

import numpy as np
from numpy.typing import NDArray

from railbird.bots.chair import choices_of
from railbird.bots.decision import Choices
from railbird.bots.spec import BotSpec
from railbird.cards.card import Cards, format_cards
from railbird.cards.holdings import HOLDINGS, HOLES
from railbird.errors import BotError
from railbird.game.view import View

_HOLE_KEYS: Final = 2 * 26 * 26


class RangeMixes:
    """A bot that only acts is asked once about each holding, and taken always to act so."""

    def __init__(self, spec: BotSpec) -> None:
        self.name: Final = spec.name
        self._chair: Final = spec.seated()
        config = spec.config
        self.suits_alike: Final = config is not None and not config.own_policies
        """It is known to have no favourite suit."""
        self._by_sight: Final = config is not None and config.policies[1].plays_by_sight

    def __call__(
        self,
        view: View,
        boards: Sequence[Cards],
        holdings: NDArray[np.intp],
        wanted: NDArray[np.bool_],
    ) -> tuple[list[Choices], NDArray[np.intp]]:
        """The different mixes, and the place among them of each that `wanted` marks.

        `wanted` has a row for each board, and a column for each of `holdings`.
        """
        rows, columns = wanted.nonzero()
        held = holdings[columns]
        like = asked = np.arange(len(held))
        if self._by_sight and len(view.board) == 5 and not view.payouts:
            keys = _sights(boards, rows, held)
            _, asked, like = np.unique(keys, return_index=True, return_inverse=True)
        mixes: list[Choices] = []
        known: dict[object, int] = {}
        places = []
        views = [view.replace(board=board) for board in boards]
        for row, holding in zip(rows[asked].tolist(), held[asked].tolist(), strict=True):
            choices = self._ask(views[row].holding(HOLES[holding]))
            key = tuple([(action.kind, action.to, chance) for action, chance in choices])
            places.append(known.setdefault(key, len(mixes)))
            if places[-1] == len(mixes):
                mixes.append(choices)
        return mixes, np.array(places, dtype=np.intp)[like]

    def _ask(self, view: View) -> Choices:
        try:
            return choices_of(self._chair.ask(view))
        except BotError as error:
            cards = f"{format_cards(view.hole)} on {format_cards(view.board) or 'no board'}"
            raise BotError(f"asked about {cards}, {error}") from None


def _sights(
    boards: Sequence[Cards], rows: NDArray[np.intp], held: NDArray[np.intp]
) -> NDArray[np.intp]:
    """Equal for rivers and holdings that differ only in order, and in suits that make no flush."""
    numbers: dict[object, int] = {}
    kinds, flush_suits = [], []
    for board in boards:
        suits = [card & 3 for card in board]
        flush = next((suit for suit in range(4) if suits.count(suit) > 2), -1)
        seen = tuple(sorted((card >> 2, card & 3 == flush) for card in board))
        kinds.append(numbers.setdefault(seen, len(numbers)))
        flush_suits.append(flush)
    cards = HOLDINGS[held]
    faces = 2 * (cards >> 2) + (cards & 3 == np.array(flush_suits)[rows, None])
    suited = cards[:, 0] & 3 == cards[:, 1] & 3
    hole = 2 * (26 * faces.max(axis=1) + faces.min(axis=1)) + suited
    keys: NDArray[np.intp] = np.array(kinds)[rows] * _HOLE_KEYS + hole
    return keys
