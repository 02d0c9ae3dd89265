"""The same hand at another moment, or with other cards: the one way to rebuild a hand."""

from collections.abc import Iterator, Sequence

from railbird.cards.card import Cards
from railbird.game.action import Street
from railbird.game.dealer import deal_street
from railbird.game.event import Acted
from railbird.game.hand import NOBODY, Hand
from railbird.game.view import View


def rebuild(
    record: Hand | View,
    before: int | None = None,
    *,
    holes: Sequence[Cards] | None = None,
    board: Cards | None = None,
    number: int | None = None,
) -> Hand:
    """A new hand that stands where this one does, or did `before` the action with that index.

    Nobody has cards in it unless `holes` are given. Another `board` replaces the record's.
    """
    holes = [() for _ in record.players] if holes is None else holes
    hand = Hand(record.setup, holes, record.number if number is None else number)
    for _ in _retrace(hand, record, record.board if board is None else board, before):
        pass
    return hand


def view_before(view: View, index: int) -> View:
    """What the player of `view.actions[index]` saw, without their cards."""
    return rebuild(view, index).view(view.actions[index].seat)


def turns(hand: Hand) -> Iterator[tuple[View, Acted | None]]:
    """Each decision as its player saw it, with what they played.

    A view holds its player's recorded cards, even those shown only later, and none unless all are
    known. An unfinished hand ends with the player to act, and None. A fold out of turn is no
    decision.
    """
    size = hand.setup.variant.hole_cards
    holes = [hole if len(hole) == size else () for hole in hand.holes]
    again = Hand(hand.setup, holes, hand.number)
    for acted in _retrace(again, hand, hand.board):
        yield again.view(), acted
    if again.actor != NOBODY:
        yield again.view(), None


def _retrace(
    hand: Hand, record: Hand | View, board: Cards, before: int | None = None
) -> Iterator[Acted]:
    """Play the record into a new hand, pausing before each action that was taken in turn."""
    for index, acted in enumerate(record.actions):
        _deal_up_to(hand, board, acted.street)
        if index == before:
            return
        if acted.seat == hand.actor:
            yield acted
            hand.apply(acted.action)
        else:
            hand.fold_out_of_turn(acted.seat)
    _deal_up_to(hand, board, record.street)


def _deal_up_to(hand: Hand, board: Cards, street: Street) -> None:
    while hand.actor == NOBODY and hand.street < street:
        deal_street(hand, board)
