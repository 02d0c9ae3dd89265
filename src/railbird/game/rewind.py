"""The same hand at another moment, rebuilt from public actions alone."""

from collections.abc import Sequence

from railbird.game.event import Acted
from railbird.game.hand import NOBODY, Hand
from railbird.game.view import View


def replay_public(view: View, actions: Sequence[Acted]) -> Hand:
    """The view's hand after these actions, with nobody's cards in it."""
    hand = Hand(view.setup, [() for _ in view.players], view.number)
    for acted in actions:
        _deal_up_to(hand, view, acted)
        if hand.actor == acted.seat:
            hand.apply(acted.action)
        else:
            hand.fold_out_of_turn(acted.seat)
    return hand


def view_before(view: View, index: int) -> View:
    """What the player of `view.actions[index]` saw, without their cards."""
    hand = replay_public(view, view.actions[:index])
    _deal_up_to(hand, view, view.actions[index])
    return hand.view(view.actions[index].seat)


def _deal_up_to(hand: Hand, view: View, acted: Acted) -> None:
    while hand.actor == NOBODY and hand.street < acted.street:
        hand.deal(view.board[len(hand.board) :][: hand.cards_due])
