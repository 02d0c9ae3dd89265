"""Whose turn it was in a recorded hand, and what they saw."""

from collections.abc import Iterator, Sequence

from railbird.cards.card import Cards
from railbird.game.action import Street
from railbird.game.event import Acted, BoardDealt
from railbird.game.hand import NOBODY, Hand
from railbird.game.view import View
from railbird.history.faults import HistoryError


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
            _repeat(again, event)
    if again.actor != NOBODY:
        yield again.view(), None


def rebuild(view: View, holes: Sequence[Cards], number: int) -> Hand:
    """A hand that stands where this view does, with these hole cards."""
    hand = Hand(view.setup, holes, number)
    for acted in view.actions:
        _deal_to(hand, view.board, acted.street)
        _repeat(hand, acted)
    _deal_to(hand, view.board, view.street)
    return hand


def _deal_to(hand: Hand, board: Cards, street: Street) -> None:
    while hand.street is not street:
        hand.deal(board[len(hand.board) :][: hand.cards_due])


def _repeat(hand: Hand, acted: Acted) -> None:
    if acted.seat == hand.actor:
        hand.apply(acted.action)
    else:
        hand.fold_out_of_turn(acted.seat)


def has_idle_option(hand: Hand, seat: int) -> bool:
    """Some dealers ask the last player with chips to check, though nothing can come of it."""
    player = hand.players[seat]
    if not hand.betting_over or hand.in_hand < 2 or player.folded or not player.stack:
        return False
    return not any([acted.seat == seat and acted.street is hand.street for acted in hand.actions])


def out_of_turn(hand: Hand, seat: int) -> HistoryError:
    """The fault of a record in which this seat acts now."""
    names = hand.setup.names
    if hand.actor != NOBODY:
        return HistoryError(f"{names[seat]} acts out of turn: {names[hand.actor]} is to act")
    due = "the board is due" if hand.cards_due else "the betting is over"
    return HistoryError(f"{names[seat]} cannot act: {due}")
