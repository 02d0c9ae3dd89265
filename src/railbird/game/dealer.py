"""The dealer's chores for a hand whose cards are all ours to deal."""

from collections.abc import Iterator, Sequence
from typing import Final

import numpy as np

from railbird.cards.card import Cards
from railbird.cards.variant import Variant
from railbird.game.hand import NOBODY, Hand

_SHUFFLES_AT_ONCE: Final = 256


class Deal:
    """Each seat's hole cards, and the five cards that the board will show."""

    def __init__(self, holes: Sequence[Cards], board: Cards) -> None:
        self.holes: Final = holes
        self.board: Final = board


def deal_from(deck: Cards, seats: int, variant: Variant) -> Deal:
    """The deal off the top of a shuffled deck."""
    size = variant.hole_cards
    return Deal([deck[5 + size * seat : 5 + size * (seat + 1)] for seat in range(seats)], deck[:5])


def shuffled_deals(rng: np.random.Generator, seats: int, variant: Variant) -> Iterator[Deal]:
    """An endless stream of deals."""
    deck = variant.deck
    needed = 5 + seats * variant.hole_cards
    unshuffled = np.tile(np.arange(len(deck)), (_SHUFFLES_AT_ONCE, 1))
    while True:
        orders: list[list[int]] = rng.permuted(unshuffled, axis=1)[:, :needed].tolist()
        for order in orders:
            yield deal_from(tuple([deck[index] for index in order]), seats, variant)


def advance(hand: Hand, board: Cards) -> None:
    """Deal, show down and settle, until somebody must act or the hand has its result."""
    while hand.actor == NOBODY and not hand.betting_over:
        deal_street(hand, board)
    if hand.actor != NOBODY or hand.result is not None:
        return
    if hand.in_hand > 1:
        for seat in hand.live:
            hand.show(seat, hand.holes[seat])
    while hand.cards_due:
        deal_street(hand, board)
    hand.settle()


def deal_street(hand: Hand, board: Cards) -> None:
    dealt = len(hand.board)
    hand.deal(board[dealt : dealt + hand.cards_due])
