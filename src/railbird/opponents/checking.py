"""Reading the players of recorded hands, and checking each read against their cards."""

from collections.abc import Callable, Collection, Iterator
from functools import lru_cache
from typing import Final

from railbird.game.action import FLOP
from railbird.game.hand import Hand
from railbird.game.rewind import turns
from railbird.game.view import View
from railbird.history.replayed import Replayed
from railbird.opponents.accuracy import Accuracy, check_read
from railbird.opponents.model import OpponentModel
from railbird.opponents.recorded import has_two_boards, named_hand, observe

_MAX_STAKES: Final = 64


class ReadChecker:
    """It has a model for each stakes, which learns from a hand only after reading it."""

    def __init__(self, new_model: Callable[[], OpponentModel]) -> None:
        self._model_at: Final = lru_cache(_MAX_STAKES)(lambda stakes: new_model())

    def check(self, replayed: Replayed, seats: Collection[int]) -> dict[int, Accuracy]:
        """Read those of these seats who acted on the flop and whose cards are known."""
        hand, model = named_hand(replayed), self._model_at(replayed.stakes)
        scores = {
            view.seat: check_read(
                model.range_of(view, view.seat),
                hand.holes[view.seat],
                view.board,
                hand.setup.variant,
            )
            for view in views_to_read(hand, seats)
        }
        observe(model.observer, replayed)
        return scores


def views_to_read(hand: Hand, seats: Collection[int]) -> Iterator[View]:
    """For each seat that can be read, its last turn: with its action added, and no hole cards."""
    on_flop = {acted.seat for acted in hand.actions if acted.street is FLOP}
    seats = {seat for seat in seats if seat in on_flop and len(hand.holes[seat]) == 2}
    if not seats or hand.setup.variant.hole_cards != 2 or has_two_boards(hand):
        return
    last = {view.seat: (view, acted) for view, acted in turns(hand) if acted and view.seat in seats}
    for view, acted in last.values():
        yield view.replace(hole=(), actions=(*view.actions, acted))
