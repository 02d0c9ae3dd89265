"""From a view and a hand to the numbers that the persona model takes."""

import math
from functools import lru_cache
from typing import Final

import numpy as np

from railbird.bots.personas.postflop_model import PostflopSpot
from railbird.bots.personas.preference import (
    ACE,
    PREMIUMS,
    Preference,
    connectivity,
    example_of,
    neutral_preference,
    preference,
)
from railbird.bots.personas.preflop_model import PreflopSpot, StartingHand
from railbird.bots.personas.soft import flag
from railbird.bots.personas.traits import Taste
from railbird.bots.policies.situation import Situation
from railbird.cards.card import Cards
from railbird.cards.holdings import CLASS_COUNT, hand_class
from railbird.cards.order import class_percentile
from railbird.cards.variant import HOLDEM, Variant
from railbird.equity.omaha import omaha_percentile
from railbird.game.action import FLOP, PREFLOP, RAISE, RIVER, STREETS, TURN
from railbird.game.rules import Setup
from railbird.game.view import View

_AVERAGE_BEHIND: Final = 3.6
_ORDINARY_OPEN_BB: Final = 3.5
_ORDINARY_RERAISE_BB: Final = 11.0
_ORDINARY_ODDS: Final = 0.27
_SHORT_BB: Final = 12.0
_BIG_CARDS: Final = ((12, 11), (12, 10), (12, 9), (11, 10))
_MONEY_BB: Final = 8.0
# The most big blinds that a person puts in before the flop, by the hand's true rank. In the real
# hands, nine in ten of the pots of 40 or more were played with the best quarter.
_STORY_RANKS: Final = [0.0, 0.15, 0.22, 0.33, 0.6, 1.0]
_STORY_BB: Final = [3000.0, 300.0, 80.0, 24.0, 13.0, 12.0]
_STORIES: Final = [math.log(blinds / _MONEY_BB) for blinds in _STORY_BB]
_ANY_PAIR_RANK: Final = 0.18


def lateness(setup: Setup, seat: int) -> float:
    """0 for an average seat. The blinds count as the button does: few hands are left to beat."""
    behind = 1 if len(setup.names) == 2 else max(2, setup.players_behind(seat))
    return math.log(_AVERAGE_BEHIND / behind)


def _stake(chips: float, blind: float) -> float:
    return math.log(max(1.0, chips / blind) / _MONEY_BB)


def _priced_in(view: View) -> float:
    """1 for the last chips at six to one, down to 0 at four to one."""
    to_call = view.legal.to_call
    if not to_call or view.effective_stack - view.me.bet > 1.5 * to_call:
        return 0.0
    return max(0.0, min(1.0, (0.2 - view.pot_odds) / 0.055))


def preflop_spot(view: View, situation: Situation, mood: float = 0.0) -> PreflopSpot:
    setup, legal, spot = view.setup, view.legal, PreflopSpot()
    posted, bet = setup.blinds[view.seat], view.me.bet
    spot.raises = min(situation.raises, 2)
    spot.later_raises = float(situation.raises - spot.raises)
    spot.callers = float(min(situation.callers, 4))
    spot.lateness = lateness(setup, view.seat)
    spot.short_handed = math.log(6 / len(setup.names)) / math.log(3)
    spot.small_blind = flag(0 < posted < situation.blind)
    spot.big_blind = flag(posted == situation.blind)
    spot.entered = flag(situation.entered)
    spot.depth = max(-1.5, min(1.5, math.log(max(situation.stack_bb, 0.01) / 100)))
    spot.shortness = math.log(_SHORT_BB / max(1.0, min(_SHORT_BB, situation.stack_bb)))
    dead = setup.dead_money
    for ante in setup.antes:
        dead += ante
    spot.antes = min(1.5, math.log(1 + dead / (1.5 * situation.blind)))
    rake = setup.rules.rake
    # A cap spares the larger pots: it is weighed against one of 20 big blinds.
    capped = 1.0 if rake.cap is None else rake.cap / (20 * setup.big_blind)
    spot.rake = min(rake.share, capped, 0.2)
    spot.free = flag(not legal.to_call)
    spot.can_raise = flag(legal.can_raise and view.effective_stack > bet + legal.to_call)
    spot.mood = mood
    level, stack = bet + legal.to_call, view.effective_stack
    raised = (3 + situation.callers) * level if situation.raises else 3 * level
    spot.call_stake = _stake(min(level, stack), situation.blind)
    spot.raise_stake = _stake(raised if raised < 0.4 * stack else stack, situation.blind)
    spot.shove_stake = _stake(stack, situation.blind)
    spot.priced_in = _priced_in(view)
    if legal.to_call and (situation.raises or situation.callers or not spot.can_raise):
        spot.bargain = max(0.0, math.log(_ORDINARY_ODDS / view.pot_odds))
        if spot.can_raise and not situation.raises:
            spot.bargain *= 0.4  # A cheap limp still has three streets to pay for.
    if not situation.raises:
        spot.in_position = flag(view.in_position)
        spot.stealing = flag(not situation.callers and 0 < setup.players_behind(view.seat) <= 2)
        return spot
    spot.raiser_lateness = lateness(setup, situation.raiser)
    spot.in_position = flag(view.seat > situation.raiser)
    ordinary = _ORDINARY_OPEN_BB if situation.raises == 1 else _ORDINARY_RERAISE_BB
    size = max(ordinary, (bet + legal.to_call) / situation.blind)
    spot.cheap = max(0.0, min(1.0, 3 - situation.raised_to / situation.blind))
    spot.pressure = min(1.0, math.log(size / ordinary) / math.log(100 / ordinary))
    return spot


def starting_hand(hole: Cards, taste: Preference) -> StartingHand:
    hand = StartingHand(taste.rank(hole), neutral_preference(taste.variant).rank(hole))
    ranks = sorted([card >> 2 for card in hole], reverse=True)
    pair = max([rank + 2 for rank in ranks if ranks.count(rank) > 1], default=0)
    high, low = ranks[0], ranks[1]
    hand.pair = float(pair)
    hand.ace = flag(high == ACE)
    hand.top_card = 2 * high / ACE - 1
    hand.high_cards = 0.0 if pair else (high + low) / (2 * ACE)
    if len(hole) > 2:
        true_rank = omaha_percentile(hole)
    else:
        cell = hand_class(hole[0], hole[1])
        true_rank = min(float(class_percentile(taste.variant)[cell]), _ANY_PAIR_RANK if pair else 1)
        hand.premium = flag(cell in PREMIUMS)
        hand.big_cards = flag((high, low) in _BIG_CARDS)
        suited = hole[0] & 3 == hole[1] & 3
        hand.suited = flag(suited)
        hand.speculative = flag(0 < pair < 9 or (suited and connectivity(high, low) >= 3))
    hand.story = float(np.interp(true_rank, _STORY_RANKS, _STORIES))
    return hand


@lru_cache(64)
def _class_hands(taste: Preference) -> list[StartingHand]:
    if taste.variant.hole_cards != 2:
        return []
    return [starting_hand(example_of(cell), taste) for cell in range(CLASS_COUNT)]


class Tastes:
    """Starting hands as one persona sees them, in whichever game it is dealt."""

    def __init__(self, taste: Taste) -> None:
        self._ratings: Final = taste.ratings
        self._strict: Final = taste.strict_dominance
        self._variant = HOLDEM
        self._taste: Preference = preference(self._ratings, self._strict, HOLDEM)
        self._by_class: list[StartingHand] = _class_hands(self._taste)

    def hand(self, hole: Cards, variant: Variant) -> StartingHand:
        if variant is not self._variant:
            self._variant, self._taste = variant, preference(self._ratings, self._strict, variant)
            self._by_class = _class_hands(self._taste)
        if self._by_class:
            return self._by_class[hand_class(hole[0], hole[1])]
        return starting_hand(hole, self._taste)


def postflop_spot(view: View, opponents: int, mood: float = 0.0) -> PostflopSpot:
    spot, street, to_call = PostflopSpot(), view.street, view.legal.to_call
    aggressor, flop_pot, barrels, bets = -1, 0, 0, 0
    before, limped, checked_round = STREETS[street - 1], True, street is not FLOP
    for acted in view.actions:
        if not flop_pot and acted.street is not PREFLOP:
            flop_pot = acted.pot
        if acted.kind is RAISE:
            aggressor = acted.seat
            limped = limped and acted.street is not PREFLOP
            checked_round = checked_round and acted.street is not before
            if acted.street is street:
                bets += 1
            elif acted.seat != view.seat and (acted.street is not PREFLOP or acted.raises):
                barrels += 1
    pot = max(1, view.winnable_pot - to_call)
    behind = view.effective_stack - view.me.bet - to_call
    spot.turn = flag(street is TURN)
    spot.river = flag(street is RIVER)
    spot.aggressor = flag(aggressor == view.seat)
    # Nobody waits for an aggressor who has let a street go by.
    if not bets and not checked_round and aggressor > view.seat:
        player = view.players[aggressor]
        spot.donking = flag(player.stack > 0 and not player.folded)
    spot.checked_round = flag(checked_round)
    top = 0
    for card in view.board:
        top = max(top, card >> 2)
    spot.high_board = max(-1.0, (top - 10) / 2)
    spot.limped = flag(limped)
    spot.in_position = flag(view.in_position)
    spot.crowd = math.log(opponents) / math.log(2)
    spot.raises = float(max(0, bets - 1))
    spot.barrels = float(barrels)
    spot.built = math.log(pot / flop_pot) if 0 < flop_pot < pot else 0.0
    spot.price = math.log(1.5 * to_call / pot) if to_call else 0.0
    spot.committed = max(0.0, 1 - (max(0, behind) + to_call) / (3 * pot))
    spot.stake = _stake(to_call, view.big_blind)
    spot.priced_in = _priced_in(view)
    spot.can_raise = flag(view.legal.can_raise and behind > 0)
    spot.mood = mood
    return spot
