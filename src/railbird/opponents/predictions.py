"""What the bots believed at each decision, and how it stood up at showdown."""

import json
from collections.abc import Callable
from typing import Final

import numpy as np

from railbird.cards.card import Cards, format_cards
from railbird.cards.holdings import CLASS_COUNT, CLASS_OF, Weights
from railbird.game.event import HandEnded
from railbird.game.rules import Setup
from railbird.game.view import View
from railbird.opponents.accuracy import Accuracy, check_read
from railbird.opponents.model import OpponentModel
from railbird.opponents.observer import Observer

LOG_VERSION: Final = 1
LOG_OPENING: Final = f'{{"version":{LOG_VERSION},"event":'


def grid_of(weights: Weights) -> list[float]:
    """A range as the grid's 169 cells: the mean weight of live holdings, the likeliest at 1."""
    live = np.bincount(CLASS_OF, weights > 0, CLASS_COUNT)
    means = np.bincount(CLASS_OF, weights, CLASS_COUNT) / np.maximum(live, 1)
    cells: list[float] = (means / means.max()).round(3).tolist()
    return cells


def width_of(weights: Weights) -> float:
    """The share of live holdings that an even range would need, to be as uncertain as this one."""
    live = weights[weights > 0].astype(np.float64)
    chances = live / live.sum()
    return float(np.exp(-chances @ np.log(chances)) / len(live))


def ranges_held(view: View, model: OpponentModel) -> dict[int, Weights]:
    """By opponent's seat. There are none in Omaha."""
    seats = view.opponents if view.setup.variant.hole_cards == 2 else ()
    return {seat: model.range_of(view, seat) for seat in seats}


class Predictions:
    """Keeps one table's reads, and checks them against the cards that are shown.

    `write` gets each line of the JSON Lines log, with its line end. Without it, only the running
    accuracy is kept.
    """

    def __init__(self, observer: Observer, write: Callable[[str], object] | None = None) -> None:
        self._observer: Final = observer
        self._write: Final = write
        self._hand: tuple[int, Setup] | None = None
        # By the reader's seat and the seat that was read, the latest last.
        self._latest: dict[tuple[int, int], tuple[Weights, Cards]] = {}

    def note(self, view: View, model: OpponentModel, equity: float | None = None) -> None:
        """Call at a bot's decision, with the equity that it worked out, if any."""
        self.keep(view, ranges_held(view, model))
        if self._write:
            self._log(
                "decision",
                view.number,
                player=view.setup.names[view.seat],
                street=view.street.label,
                board=format_cards(view.board),
                equity=equity,
                tier=model.table_tendencies().tier,
                opponents=[self._describe(view, model, seat) for seat in view.opponents],
            )

    def keep(self, view: View, ranges: dict[int, Weights]) -> None:
        """As `note`, for ranges that were read elsewhere. It writes no line."""
        if self._hand != (view.number, view.setup):
            self._hand, self._latest = (view.number, view.setup), {}
        for seat, weights in ranges.items():
            self._latest.pop((view.seat, seat), None)
            self._latest[view.seat, seat] = (weights, view.board)

    def check(self, hand: HandEnded) -> dict[str, Accuracy]:
        """Score each bot's last read of each player who showed down.

        The very last read of a player goes into their profile. Call this after `Observer.record`.
        """
        latest = self._latest if self._hand == (hand.number, hand.setup) and hand.showdown else {}
        self._hand, self._latest = None, {}
        checked = {}
        for (reader, seat), (weights, board) in latest.items():
            shown, name = hand.shown[seat], hand.setup.names[seat]
            if len(shown) != 2 or hand.folded[seat]:
                continue
            score = checked[name] = check_read(weights, shown, board, hand.setup.variant)
            self._log(
                "showdown",
                hand.number,
                player=name,
                reader=hand.setup.names[reader],
                cards=format_cards(shown),
                board=format_cards(board),
                bits=round(score.bits, 4),
                in_range=round(score.in_range, 4),
                percentile_error=round(score.error, 4),
            )
        for name, score in checked.items():
            self._observer.table.accuracy += score
            if profile := self._observer.players.get(name):
                profile.accuracy += score
        return checked

    def _describe(self, view: View, model: OpponentModel, seat: int) -> dict[str, object]:
        name = view.setup.names[seat]
        known: dict[str, object] = {"player": name, "tier": model.tendencies(name).tier}
        if (view.seat, seat) not in self._latest:
            return known | {"width": round(model.top_share(view, seat), 4), "range": None}
        weights = self._latest[view.seat, seat][0]
        return known | {"width": round(width_of(weights), 4), "range": grid_of(weights)}

    def _log(self, event: str, hand: int, **fields: object) -> None:
        if self._write:
            record = {"version": LOG_VERSION, "event": event, "hand": hand, **fields}
            self._write(json.dumps(record, separators=(",", ":"), allow_nan=False) + "\n")
