"""Omaha ranges: weights over a fixed sample of hands, narrowed by each action after the flop.

No model is fitted to Omaha hands. A player who bets a third of the time is taken to bet the best
of what they still hold, draws included, and enough of the rest to make up that third.
"""

from functools import cache, lru_cache
from typing import Final, TypeAlias

import numpy as np
from numpy.typing import NDArray

from railbird.cards.card import Cards
from railbird.equity.omaha import HAND_COUNT, PLAYING, omaha_hands, prospects
from railbird.equity.seats import KernelSeat
from railbird.game.action import CALL, FLOP, PREFLOP, RAISE
from railbird.game.event import Acted
from railbird.game.view import View
from railbird.opponents.tendencies import DEFAULT_TENDENCIES, Tendencies

Shares: TypeAlias = NDArray[np.float64]

_SIZE: Final = 2000
_RANKS: Final = ((np.arange(_SIZE) + 0.5) / _SIZE) ** 1.5
"""Where each sampled hand stands. The best lie closer together, as narrow ranges need them."""
_STANDS_FOR: Final = _RANKS ** (1 / 3)
_RIVALS: Final = 3
"""Hands are judged as if against this many, which puts a draw to the nuts above a weak pair."""
_BLUFFS: Final = (0.0, 0.35, 0.25, 0.2)
"""By street, the share of a usual player's bets that are not for value. Raises have half."""
_USUAL_BET: Final = 0.6
"""In pots: the size that a player's rates are taken to describe."""
_SLOW_PLAY: Final = 0.35
_CHECK_TO_RAISER: Final = 0.75
_STRAY: Final = 0.004
"""Any hand takes any action this often, so that none is ever ruled out."""


@cache
def _hands() -> NDArray[np.uint8]:
    return omaha_hands(0, 1, PLAYING)[(_RANKS * HAND_COUNT).astype(np.intp)]


def omaha_range(view: View, seat: int, player: Tendencies, width: float) -> KernelSeat:
    """Hands and their weights, for a player who saw the flop with the top `width`."""
    weights = _STANDS_FOR * (_top(_RANKS, width) + _STRAY if width < 1 else 1.0)
    leader, size = -1, 0.0
    for acted in view.actions:
        if acted.kind is RAISE:
            size = (acted.paid - acted.to_call) / (acted.pot + acted.to_call)
        if acted.seat == seat and acted.street is not PREFLOP:
            order = _best_first(view.board[: acted.street + 2])
            held = weights.take(order)
            places = (held.cumsum() - held / 2) / held.sum()
            weights = np.zeros(_SIZE)
            weights[order] = held * (_chances(places, acted, player, leader, size) + _STRAY)
        if acted.kind is RAISE:
            leader = acted.seat
    possible = np.flatnonzero(weights)
    return _hands().take(possible, 0), weights.take(possible)


def fold_rate(player: Tendencies, size: float) -> float:
    """How often a player folds to a bet of this many pots."""
    odds = player.fold_to_bet / (1 - player.fold_to_bet) * (size / _USUAL_BET) ** 0.7
    return float(odds / (1 + odds))


@lru_cache(maxsize=2048)
def _best_first(board: Cards) -> NDArray[np.int16]:
    """The sampled hands that can be held on this board."""
    chances = prospects(_hands(), _STANDS_FOR, board, _RIVALS)
    return np.argsort(-chances, kind="stable")[: np.count_nonzero(chances)].astype(np.int16)


def _top(places: Shares, share: float) -> Shares:
    """Near 1 inside the best `share`, and near 0 well outside it."""
    squares = np.square(places / max(share, 0.005))
    return np.asarray(1 / (1 + squares * squares))


def _chances(places: Shares, acted: Acted, player: Tendencies, leader: int, size: float) -> Shares:
    """How likely the hand at each place in a range is to act so. `size` is the latest bet's."""
    if acted.to_call:
        rate, usual = player.raise_bet, DEFAULT_TENDENCIES.raise_bet
    elif acted.street is FLOP and leader == acted.seat:
        rate, usual = player.cbet, DEFAULT_TENDENCIES.cbet
    else:
        rate, usual = player.bet, DEFAULT_TENDENCIES.bet
    bluffs = min(0.7, _BLUFFS[acted.street] * (0.5 if acted.to_call else 1.0) * rate / usual)
    rate *= (2 / acted.in_hand) ** 0.7
    if acted.kind is RAISE:
        rate = min(0.95, rate * (_USUAL_BET / max(size, 0.2)) ** 0.3)
    value = _top(places, rate * (1 - bluffs))
    if acted.kind is RAISE:
        return value + (1 - value) * rate * bluffs / (1 - rate * (1 - bluffs))
    holds_back = _CHECK_TO_RAISER if leader > acted.seat and not acted.to_call else _SLOW_PLAY
    passive = 1 - value * (1 - holds_back) * acted.could_raise
    return passive * _top(places, 1 - fold_rate(player, size)) if acted.kind is CALL else passive
