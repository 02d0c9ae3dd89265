"""A played hand again, one decision at a time."""

from collections.abc import Iterator

from railbird.game.event import Acted, BoardDealt
from railbird.game.hand import NOBODY, Hand
from railbird.game.view import View


def turns(hand: Hand) -> Iterator[tuple[View, Acted | None]]:
    """Each decision as its player saw it, with what they played.

    A view holds its player's recorded cards, even those shown only later, and none unless all are
    known. An unfinished hand ends with the player to act, and None. A fold out of turn is no
    decision.
    """
    size = hand.setup.variant.hole_cards
    again = Hand(
        hand.setup, [hole if len(hole) == size else () for hole in hand.holes], hand.number
    )
    for event in hand.events:
        if isinstance(event, BoardDealt):
            again.deal(event.cards)
        elif isinstance(event, Acted):
            if event.seat == again.actor:
                yield again.view(), event
                again.apply(event.action)
            else:
                again.fold_out_of_turn(event.seat)
    if again.actor != NOBODY:
        yield again.view(), None
