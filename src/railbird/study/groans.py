"""The plays that make a poker player groan. Each is judged only by what its player could see."""

from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from typing import Final

from railbird.bots.personas.preference import ACE, PREMIUMS
from railbird.bots.policies import sizing
from railbird.bots.policies.ranking import hand_rank
from railbird.cards.holdings import CLASS_NAMES, hand_class
from railbird.equity.board import FLUSH_DRAW, GUTSHOT, OPEN_ENDED, draws, is_nuts
from railbird.equity.evaluate import Category, category, rank_hand
from railbird.equity.percentile import random_equity
from railbird.game.action import CALL, CHECK, FLOP, FOLD, RAISE, RIVER
from railbird.game.event import Acted
from railbird.game.view import View

_TRASH_FROM: Final = 1 / 3
_GIVEAWAY_ODDS: Final = 1 / 7  # Six to one.


class Play:
    """One action, with what the checks ask about it."""

    def __init__(self, view: View, acted: Acted) -> None:
        self.view: Final = view
        self.kind: Final = acted.kind
        self.to_bb: Final = min(acted.to, view.effective_stack) / view.big_blind
        self.paid_bb: Final = acted.paid / view.big_blind
        self.called_bb: Final = self.paid_bb if acted.kind is CALL else 0.0
        self.two_cards: Final = len(view.hole) == 2
        self._own: Final = [card >> 2 for card in view.hole]
        self._board: Final = [card >> 2 for card in view.board]

    @cached_property
    def made(self) -> Category:
        view, variant = self.view, self.view.setup.variant
        return category(rank_hand(view.hole, view.board, variant), variant)

    @cached_property
    def equity(self) -> float:
        """Against one random hand."""
        return random_equity(self.view.hole, self.view.board, 2, self.view.setup.variant)

    @property
    def has_nuts(self) -> bool:
        view = self.view
        return bool(view.board) and is_nuts(view.hole, view.board, view.setup.variant)

    @property
    def has_pair(self) -> bool:
        """Of its own, or anything better; the board's pairs are everyone's."""
        own = self._own
        paired = len(set(own)) < len(own) or not set(own).isdisjoint(self._board)
        return paired or self.made >= Category.STRAIGHT

    @property
    def has_nothing(self) -> bool:
        """King high or worse, and no sure share of a double-paired board."""
        counts = sorted(Counter(self._board).values())
        shares = counts[-2:] == [2, 2] and len(self._board) == 5 and self.equity > 0.4
        return not self.has_pair and ACE not in self._own and not shares

    @property
    def has_top_pair(self) -> bool:
        """Or an overpair, or better."""
        top, own = max(self._board), self._own
        overpair = own[0] == own[1] and own[0] > top
        return top in own or overpair or (self.has_pair and self.equity > 0.85)

    def has_draw(self, kinds: int) -> bool:
        return bool(draws(self.view.hole, self.view.board, self.view.setup.variant) & kinds)

    @property
    def is_trash(self) -> bool:
        pocket_pair = self.two_cards and self._own[0] == self._own[1]
        return not pocket_pair and hand_rank(self.view) > _TRASH_FROM

    @property
    def is_priced_in(self) -> bool:
        return 0 < self.view.pot_odds < _GIVEAWAY_ODDS

    @property
    def closes_the_river(self) -> bool:
        """A check or a call would end the hand."""
        view = self.view
        if view.street is not RIVER or not sizing.can_raise(view):
            return False
        return len(view.opponents) == 1 if view.legal.to_call else view.in_position


def _stacks_off_with_trash(play: Play) -> bool:
    return not play.view.board and play.paid_bb > 0 and play.to_bb >= 50 and play.is_trash


def _calls_reraise_with_trash(play: Play) -> bool:
    view = play.view
    if view.board or play.called_bb < 12 or play.is_priced_in:
        return False
    return play.is_trash and hand_rank(view) > 0.6


def _folds_a_premium(play: Play) -> bool:
    view = play.view
    if view.board or play.kind is not FOLD or not play.two_cards or view.payouts:
        return False
    cell = hand_class(*view.hole)
    ordinary = view.raises < 2 and view.legal.to_call <= 6 * view.big_blind
    return CLASS_NAMES[cell] == "AA" or (ordinary and cell in PREMIUMS)


def _calls_river_with_nothing(play: Play) -> bool:
    return play.view.street is RIVER and play.called_bb >= 15 and play.has_nothing


def _calls_off_with_nothing(play: Play) -> bool:
    view = play.view
    if not view.board or view.street is RIVER or play.called_bb < 25 or play.is_priced_in:
        return False
    return play.has_nothing and not play.has_draw(FLUSH_DRAW | OPEN_ENDED)


def _calls_off_with_a_weak_pair(play: Play) -> bool:
    if not play.view.board or play.called_bb < 50 or play.is_priced_in or not play.has_pair:
        return False
    drawing = play.has_draw(FLUSH_DRAW | OPEN_ENDED)
    return play.made < Category.STRAIGHT and play.equity < 0.55 and not drawing


def _reraises_with_nothing(play: Play) -> bool:
    view = play.view
    if not view.board or play.kind is not RAISE or view.raises < 2 or play.to_bb < 40:
        return False
    return play.has_nothing and not play.has_draw(FLUSH_DRAW | OPEN_ENDED | GUTSHOT)


def _bluffs_the_committed(play: Play) -> bool:
    view = play.view
    if not view.board or play.kind is not RAISE or play.paid_bb < 5:
        return False
    level = view.me.bet + view.legal.to_call
    rest = view.effective_stack - level
    must_call = view.legal.to_call > 0 and rest < _GIVEAWAY_ODDS * (view.pot + rest)
    all_in = any([not view.players[seat].stack for seat in view.opponents])
    return (must_call or all_in) and play.has_nothing and not play.has_draw(FLUSH_DRAW | OPEN_ENDED)


def _checks_back_a_monster(play: Play) -> bool:
    if play.kind is not CHECK or not play.closes_the_river:
        return False
    # A full house that is all on the board is nothing to bet.
    return (play.made >= Category.FULL_HOUSE or play.has_nuts) and play.equity > 0.7


def _only_calls_with_the_nuts(play: Play) -> bool:
    return play.kind is CALL and play.closes_the_river and play.has_nuts and play.equity > 0.95


def _folds_the_nuts(play: Play) -> bool:
    # In Omaha the nuts of the moment can be an underdog with cards to come.
    return play.kind is FOLD and (play.two_cards or play.view.street is RIVER) and play.has_nuts


def _folds_top_pair_at_once(play: Play) -> bool:
    view = play.view
    if play.kind is not FOLD or view.street is not FLOP or view.setup.variant.name != "holdem":
        return False
    one_bet = view.raises == 1 and len(view.opponents) == 1 and sizing.bet_size_ratio(view) <= 1
    return one_bet and play.has_top_pair


def _folds_when_priced_in(play: Play) -> bool:
    view = play.view
    if play.kind is not FOLD or not play.is_priced_in or view.payouts:
        return False
    if view.legal.to_call < view.effective_stack - view.me.bet:
        return False
    return not view.board or play.equity > 0.5 or play.has_draw(FLUSH_DRAW | OPEN_ENDED)


def _folds_for_free(play: Play) -> bool:
    return play.kind is FOLD and not play.view.legal.to_call


@dataclass(frozen=True)
class Groan:
    key: str
    description: str
    applies: Callable[[Play], bool]


GROANS: Final = (
    Groan(
        "trash_stack_off",
        "Puts in 50 big blinds before the flop with trash",
        _stacks_off_with_trash,
    ),
    Groan(
        "trash_call",
        "Calls 12 big blinds before the flop with one of the worst hands",
        _calls_reraise_with_trash,
    ),
    Groan("premium_fold", "Folds aces, or QQ+ or AK to one raise or none", _folds_a_premium),
    Groan(
        "air_river_call",
        "Calls 15 big blinds on the river with king high or worse",
        _calls_river_with_nothing,
    ),
    Groan(
        "air_call_off",
        "Calls 25 big blinds on the flop or turn with no pair, ace or real draw",
        _calls_off_with_nothing,
    ),
    Groan(
        "weak_pair_call_off",
        "Calls 50 big blinds with a pair that is no better than a random hand",
        _calls_off_with_a_weak_pair,
    ),
    Groan(
        "air_reraise",
        "Re-raises to 40 big blinds after the flop with no pair, ace or draw",
        _reraises_with_nothing,
    ),
    Groan("hopeless_bluff", "Bluffs a player who is all-in, or all but", _bluffs_the_committed),
    Groan(
        "monster_check",
        "Checks back the river with the nuts, or a full house or better",
        _checks_back_a_monster,
    ),
    Groan("nuts_call", "Only calls the last river bet with the nuts", _only_calls_with_the_nuts),
    Groan("nuts_fold", "Folds the nuts", _folds_the_nuts),
    Groan(
        "top_pair_fold",
        "Folds top pair or better to one flop bet, heads-up",
        _folds_top_pair_at_once,
    ),
    Groan(
        "priced_in_fold",
        "Folds a live hand for the last chips at six to one",
        _folds_when_priced_in,
    ),
    Groan("free_fold", "Folds when it could check", _folds_for_free),
)


def groans_at(view: View, acted: Acted) -> list[Groan]:
    """The kinds of groan that this action is. The view must hold its player's cards."""
    play = Play(view, acted)
    return [groan for groan in GROANS if groan.applies(play)]
