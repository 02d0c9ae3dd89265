"""What a hand was worth to each seat when the betting ended with cards to come."""

from functools import lru_cache

from railbird.cards.card import Cards
from railbird.cards.variant import BOARD_SIZES, Variant
from railbird.equity.equity import showdown_shares
from railbird.game.action import PREFLOP, RIVER
from railbird.game.hand import Hand
from railbird.game.pots import after_rake


def expected_payouts(hand: Hand) -> list[float] | None:
    """Each seat's mean part of the raked pots over all runouts, from the last action on.

    None unless the hand has ended in an all-in before the river, with every live hand known.
    Folded cards count as still in the deck, since most records do not have them.
    """
    street = hand.actions[-1].street if hand.actions else PREFLOP
    if hand.in_hand < 2 or street is RIVER or hand.result is None:
        return None
    variant = hand.setup.variant
    if any([len(hand.holes[seat]) < variant.hole_cards for seat in hand.live]):
        return None
    boards = (hand.board, *hand.reruns) if hand.setup.rules.double_board else (hand.board,)
    seen = [board[: BOARD_SIZES[street]] for board in boards]
    payouts = [0.0] * len(hand.players)
    for pot in after_rake(hand.pots(), hand.result.rake):
        holes = tuple([hand.holes[seat] for seat in pot.seats])
        dead = [card for seat in hand.live if seat not in pot.seats for card in hand.holes[seat]]
        for board in seen:
            others = [card for other in seen for card in other if card not in board]
            shares = _shares(holes, board, variant, (*dead, *others))
            for seat, share in zip(pot.seats, shares, strict=True):
                payouts[seat] += share * pot.amount / len(seen)
    return payouts


@lru_cache(maxsize=4096)
def _shares(holes: tuple[Cards, ...], board: Cards, variant: Variant, dead: Cards) -> list[float]:
    return [1.0] if len(holes) == 1 else showdown_shares(holes, board, variant, dead)
