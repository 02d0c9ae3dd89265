"""What range reading needs beyond the eight statistics: how a player bets, and with what."""

from typing import Final

from railbird.cards.holdings import holding_index
from railbird.equity.board import holding_strengths
from railbird.game.action import FOLD, PREFLOP, RAISE
from railbird.game.event import Acted, HandEnded
from railbird.opponents.stats import STATISTICS, Counts, count_hand, note

HABITS: Final = ("bet", "raise_bet", "fold_to_reraise", "shove", "large_bet", "overbet", "bluff")
TRACKED: Final = STATISTICS + HABITS

# Places in `Counts`, after the statistics'.
BET: Final = 16
RAISE_BET: Final = 18
FOLD_TO_RERAISE: Final = 20
SHOVE: Final = 22
LARGE_BET: Final = 24
OVERBET: Final = 26
BLUFF: Final = 28
WIDTH: Final = 30

_LARGE_POTS: Final = 0.7
_OVERBET_POTS: Final = 1.1
_SHOVE_POTS: Final = 3.0
_BLUFF_STRENGTH: Final = 0.55


def size_class(acted: Acted) -> int:
    """How big a raise is. Preflop: 1 for a shove, else 0. Later: 1 if large, 2 for an overbet."""
    pots = (acted.paid - acted.to_call) / max(1, acted.pot + acted.to_call)
    if acted.street is PREFLOP:
        return 1 if pots > _SHOVE_POTS or acted.paid == acted.stack else 0
    return 2 if pots > _OVERBET_POTS else 1 if pots >= _LARGE_POTS else 0


def count_tracked(hand: HandEnded) -> list[Counts]:
    """Each seat's counts for the statistics and then the habits."""
    seats = count_hand(hand, WIDTH)
    for acted in hand.actions:
        counts = seats[acted.seat]
        raised = acted.kind is RAISE
        if acted.street is PREFLOP:
            if acted.raises > 1 and acted.to > acted.paid + hand.setup.blinds[acted.seat]:
                note(counts, FOLD_TO_RERAISE, acted.kind is FOLD)
            if raised:
                note(counts, SHOVE, size_class(acted) > 0)
            continue
        if not acted.to_call:
            note(counts, BET, raised)
        elif acted.could_raise:
            note(counts, RAISE_BET, raised)
        if raised:
            _note_bet(hand, acted, counts)
    return seats


def _note_bet(hand: HandEnded, acted: Acted, counts: Counts) -> None:
    size = size_class(acted)
    note(counts, LARGE_BET, size > 0)
    if size:
        note(counts, OVERBET, size > 1)
    shown = hand.shown[acted.seat]
    variant = hand.setup.variant
    if len(shown) == variant.hole_cards == 2:
        strengths = holding_strengths(hand.board[: acted.street + 2], variant)
        note(counts, BLUFF, float(strengths[holding_index(shown[0], shown[1])]) < _BLUFF_STRENGTH)
