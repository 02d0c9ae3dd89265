"""What a persona sees in its own cards on a board."""

from typing import Final

from railbird.bots.personas.postflop_model import Holding
from railbird.bots.personas.preference import ACE
from railbird.bots.personas.soft import flag, logit
from railbird.cards.card import Cards
from railbird.cards.variant import Variant
from railbird.equity.board import (
    BACKDOOR_FLUSH,
    BACKDOOR_STRAIGHT,
    FLUSH_DRAW,
    GUTSHOT,
    OPEN_ENDED,
    OVERCARDS,
    draws,
    standing,
)
from railbird.equity.evaluate import Category, category, game_code, rank_hand
from railbird.equity.percentile import random_equity

_PAIR: Final = Category.PAIR
_TRIPS: Final = Category.TRIPS
_STRAIGHT: Final = Category.STRAIGHT
_FLUSH: Final = Category.FLUSH
_FULL_HOUSE: Final = Category.FULL_HOUSE
_JACK: Final = 9
_APPRAISALS_KEPT: Final = 256
_appraisals: Final[dict[object, tuple[float, Holding]]] = {}


def appraised(hole: Cards, board: Cards, players: int, variant: Variant) -> tuple[float, Holding]:
    """Equity and features, kept because a hand acts again: on its street, and in each rotation."""
    key = (hole, board, players, game_code(variant))
    found = _appraisals.get(key)
    if found is None:
        if len(_appraisals) >= _APPRAISALS_KEPT:
            _appraisals.clear()
        found = random_equity(hole, board, players, variant), holding(hole, board, variant)
        _appraisals[key] = found
    return found


def holding(hole: Cards, board: Cards, variant: Variant) -> Holding:
    hand, flags = Holding(), draws(hole, board, variant)
    made, pair = category(rank_hand(hole, board, variant), variant), _own_pair(hole, board)
    hand.flush = flag(made is _FLUSH or flags & FLUSH_DRAW > 0)
    hand.straight = (
        1.0 if made is _STRAIGHT or flags & OPEN_ENDED else 0.5 * flag(flags & GUTSHOT > 0)
    )
    hand.backdoor = flag(flags & (BACKDOOR_FLUSH | BACKDOOR_STRAIGHT) > 0)
    if made is _PAIR:
        above = len([card for card in board if card >> 2 > pair])
        hand.top_pair = flag(pair == max(board) >> 2)
        hand.overcards = 0.0 if pair < 0 else float(min(above, 3))
        hand.paired = flag(pair >= 0)
    hand.draw = _draw_worth(flags, hole, board)
    hand.made = flag(pair >= 0 or made >= _STRAIGHT)
    hand.ace_high = flag(not hand.made and max(hole) >> 2 == ACE)
    # Below trips somebody can always hold a set, and only a paired board makes many ties.
    if made >= _TRIPS or (len(board) == 5 and made > _PAIR):
        _compare_with_the_rest(hand, hole, board, variant)
        hand.monster = flag((hand.nuts > 0 or made >= _FULL_HOUSE) and hand.chop < 0.5)
    return hand


def _own_pair(hole: Cards, board: Cards) -> int:
    """The rank of a pair that uses a hole card, or -1."""
    ranks = [card >> 2 for card in hole + board]
    for rank in ranks[: len(hole)]:
        if ranks.count(rank) > 1:
            return rank
    return -1


def _draw_worth(flags: int, hole: Cards, board: Cards) -> float:
    flush = 1.0 if flags & FLUSH_DRAW else 0.1 if flags & BACKDOOR_FLUSH else 0.0
    straight = 0.85 if flags & OPEN_ENDED else 0.4 if flags & GUTSHOT else 0.0
    if flags & (FLUSH_DRAW | OPEN_ENDED | GUTSHOT):
        suits = [card & 3 for card in board]
        for suit in range(4):
            if suits.count(suit) > 2:
                # A flush may be out already, and one small card draws to a losing one.
                straight *= 0.6
                best = max([card >> 2 for card in hole if card & 3 == suit], default=ACE)
                flush *= 0.5 if len(hole) == 2 and best < _JACK else 1.0
        if len({card >> 2 for card in board}) < len(board):
            flush, straight = 0.9 * flush, 0.8 * straight
    worth = flush + straight + (0.15 if flags & OVERCARDS else 0.0)
    # Four cards nearly always hold some draw, and so do their opponents'.
    return worth if len(hole) == 2 else worth / 2


def _compare_with_the_rest(hand: Holding, hole: Cards, board: Cards, variant: Variant) -> None:
    beaten, tied = standing(hole, board, variant)
    # In Omaha the nuts of the moment can be an underdog with cards to come.
    hand.nuts = flag(not beaten and (len(hole) == 2 or len(board) == 5))
    if len(board) == 5:
        hand.chop = tied
        hand.chop_comfort = logit(1 - beaten) - logit(1 - beaten - tied / 2) if beaten else 0.0
        hand.made = max(hand.made, flag(tied > 0.5 and beaten < 0.25))
