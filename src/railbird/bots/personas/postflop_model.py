"""The chances of each action after the flop, from traits, the spot and the hand.

`clone` runs this same source over arrays. So nothing here may branch on a number, and the only
functions to call are those of `soft`, and `lapse_of`.
"""

from typing import Final

from railbird.bots.personas.preflop_model import lapse_of
from railbird.bots.personas.soft import clears, flag, larger, logit, positive, sigmoid
from railbird.bots.personas.values import Traits

_MONSTER: Final = 3.2  # The logit of the top 4%.
_LOCK: Final = 2.4  # From the top 8% up, not even the timid are afraid to bet.
_SHOWDOWN_VALUE: Final = 0.6  # From about a weak pair up, a hand has no need to bluff.


class PostflopSpot:
    """What the table shows, as numbers. `features.postflop_spot` reads them from a view."""

    def __init__(self) -> None:
        self.turn = 0.0
        self.river = 0.0
        self.aggressor = 0.0  # The hand's last bet or raise was ours.
        self.donking = 0.0  # The aggressor has yet to act.
        self.checked_round = 0.0  # Nobody bet on the last street.
        self.high_board = 0.0  # From -1 for ten high or less, to 1 with an ace.
        self.limped = 0.0  # Nobody raised before the flop.
        self.in_position = 0.0
        self.crowd = 0.0  # Doublings of the opponents: 0 heads-up, 1 three-way.
        self.raises = 0.0  # On this street, after its first bet.
        self.barrels = 0.0  # Opponents' bets on earlier streets, and their 3-bets.
        self.built = 0.0  # The log of the pot's growth since the flop, before this bet.
        self.price = 0.0  # The log of the bet's size over 2/3 of the pot.
        self.committed = 0.0  # 0 from a stack-to-pot ratio of 3 up; 1 with no chips behind.
        self.stake = 0.0  # The log of the call, over 8 big blinds.
        self.priced_in = 0.0  # The last chips, at odds that nobody turns down.
        self.can_raise = 1.0
        self.mood = 0.0


class Holding:
    """What a hand has beside its equity. `holding.holding` makes one."""

    def __init__(self) -> None:
        self.flush = 0.0  # Made, or a draw.
        self.straight = 0.0  # Made or open-ended; a gutshot is one half.
        self.backdoor = 0.0
        self.paired = 0.0  # Just one pair, and not the board's own.
        self.top_pair = 0.0
        self.overcards = 0.0  # Board cards above that pair, up to 3.
        self.draw = 0.0  # 1 for a good draw, more for two, and less for a long shot.
        self.made = 0.0  # A pair of its own, or anything better, or a good board that plays.
        self.ace_high = 0.0
        self.nuts = 0.0  # Perhaps shared.
        self.monster = 0.0  # The nuts, or a full house or better, and not just the board's.
        self.chop = 0.0  # On the river, the share of random hands that it ties with.
        self.chop_comfort = 0.0  # What the logit of its strength gains if ties count as wins.


def biased_equity(traits: Traits, equity: float, rank: float, hand: Holding) -> float:
    """Equity as its taste makes it feel. `rank` is the starting hand's, with 0 the best."""
    flush_love = traits.flush_bias + traits.inherited_bias * (traits.suited_rating - 5.0)
    straight_love = traits.straight_bias + traits.inherited_bias * (traits.connected_rating - 5.0)
    bias = traits.hole_bias * (1.0 - 2.0 * rank) - traits.top_pair_caution * hand.top_pair
    bias = bias + flush_love * hand.flush + straight_love * hand.straight
    bias = bias + traits.backdoor_bias * hand.backdoor - traits.overcard_fear * hand.overcards
    # On the logit, so that no taste makes the nuts look weak or a dead hand alive.
    return sigmoid(logit(equity) + 4.0 * bias)


def _shown_strength(traits: Traits, spot: PostflopSpot) -> float:
    """How much stronger than random hands the action says that the opponents are."""
    return (
        traits.raise_respect * spot.raises
        + traits.barrel_respect * spot.barrels
        + traits.pot_respect * spot.built
        + traits.crowd_respect * spot.crowd
        - traits.limped_pot * spot.limped
    )


def _bluff_shift(traits: Traits, spot: PostflopSpot, hand: Holding, lapse: float) -> float:
    return (
        traits.bluff_draw * hand.draw
        + traits.turn_bluff * spot.turn
        + traits.river_bluff * spot.river
        + 1.5 * traits.tilt * spot.mood
        # Weak players bluff into crowds, and into players who have shown that they will call.
        - (1.0 - lapse) * (traits.bluff_crowd * spot.crowd + 0.5 * spot.built)
        - 0.4 * spot.built
    )


def _needs_folds(strength: float, hand: Holding) -> float:
    """How far a hand is one to bluff with: weak, or a draw with no pair to fall back on."""
    return sigmoid(2.0 * (_SHOWDOWN_VALUE - strength) + hand.draw * (4.0 - 2.5 * hand.paired))


def _slow_plays(traits: Traits, spot: PostflopSpot, strength: float) -> float:
    return traits.slow_play * sigmoid(3.0 * (strength - _MONSTER)) * (1.0 - spot.river)


def betting_chances(
    traits: Traits, spot: PostflopSpot, score: float, hand: Holding
) -> tuple[float, float]:
    """With no bet to face: the chances of a value bet and of a bluff. The rest checks."""
    strength, lapse = logit(score), lapse_of(traits, spot.mood)
    seat = traits.position * (1.0 - lapse) * traits.position_bet * (spot.in_position - 0.5)
    manners = seat - traits.donk_caution * spot.donking * (1.0 - 0.5 * lapse)
    manners = manners + traits.stab * spot.checked_round
    manners = manners - traits.flop_donk_caution * spot.donking * (1.0 - spot.turn - spot.river)
    width = logit(traits.bet_width) + manners + traits.initiative * spot.aggressor
    width = width + traits.turn_bet * spot.turn + traits.river_bet * spot.river
    width = width + traits.commitment * spot.committed + traits.tilt * spot.mood
    width = width - (1.0 - 0.5 * lapse) * _shown_strength(traits, spot)
    strong = clears(width + strength, traits.postflop_mixing)
    # Weak players miss value: they are glad to get to the showdown.
    timid = 0.45 * lapse * (0.5 * spot.turn + spot.river) * sigmoid(3.0 * (_LOCK - strength))
    value = strong * (1.0 - _slow_plays(traits, spot, strength)) * (1.0 - timid)
    value = larger(value, flag(traits.keeps_nuts) * hand.monster * spot.river * spot.in_position)

    urge = logit(traits.bluff) + manners + traits.bluff_initiative * spot.aggressor
    urge = urge + traits.scare_bluff * spot.high_board * spot.aggressor
    urge = urge + traits.hopeless_bluff * spot.river * positive(-strength)
    urge = urge + _bluff_shift(traits, spot, hand, lapse)
    bluff = (1.0 - larger(strong, value)) * _needs_folds(strength, hand) * sigmoid(urge)
    return value * spot.can_raise, bluff * spot.can_raise * flag(traits.bluff > 0.0)


def calling_width(traits: Traits, spot: PostflopSpot, hand: Holding) -> float:
    """The logit of the share of random hands that would play on, with such a draw."""
    lapse = lapse_of(traits, spot.mood)
    sense = 1.0 - lapse
    width = logit(traits.call_width) + traits.turn_call * spot.turn + traits.river_call * spot.river
    width = width + traits.position * sense * traits.position_call * (spot.in_position - 0.5)
    # The leaks of a weak player: ignoring the price, paying off, chasing, and loving a pair.
    width = width - traits.price_sense * (spot.price - 0.7 * lapse * positive(spot.price))
    width = width - (1.0 - 0.9 * lapse) * _shown_strength(traits, spot)
    width = width + (traits.draw_call + 2.5 * lapse) * hand.draw
    width = width + (traits.pair_call + 0.7 * lapse) * hand.made
    # A call for half the pot needs only not to lose, but a large one risks much for little.
    width = width + hand.chop_comfort - hand.chop * positive(spot.price)
    return width + traits.commitment * spot.committed + 0.5 * lapse * spot.built


def _nerve(traits: Traits, spot: PostflopSpot, hand: Holding, strength: float) -> float:
    """How far the call is below the most that it pays with such a hand, as a log.

    Against random hands king high, a gutshot or an underpair looks fair. People pay big bets with
    real pairs and real draws, however loose they are.
    """
    lapse = lapse_of(traits, spot.mood)
    hope = 0.9 + 0.2 * lapse + 0.5 * traits.pair_call + 1.6 * positive(strength + hand.chop_comfort)
    hope = (
        hope * hand.made
        + traits.ace_high_call * hand.ace_high
        + 2.6 * hand.draw * hand.draw
        - 0.2 * spot.crowd
    )
    cheap = 0.5 * positive(-spot.price) * (1.0 - spot.river)
    return traits.air_call + 0.25 * lapse - 0.15 * spot.river + hope + cheap - spot.stake


def facing_chances(
    traits: Traits, spot: PostflopSpot, score: float, hand: Holding, width: float
) -> tuple[float, float, float]:
    """Facing a bet: the chances of a fold, a value raise and a bluff raise. The rest calls.

    `width` is `calling_width(traits, spot, hand)`.
    """
    strength, lapse = logit(score), lapse_of(traits, spot.mood)
    # However blurred the edge, a hand well inside it is no close decision.
    margin = width + strength + 0.4 * positive(width + strength - 1.0) ** 2
    plays = clears(margin, traits.postflop_mixing + traits.call_mixing)
    nerve, nuts = _nerve(traits, spot, hand, strength), flag(traits.keeps_nuts) * hand.nuts
    live = larger(1.0 - spot.river, hand.made * sigmoid(4.0 * strength + 2.0))
    plays = larger(plays * clears(nerve, 0.15), larger(nuts, spot.priced_in * live))

    shown = _shown_strength(traits, spot) + 0.5 * traits.price_sense * spot.price
    raising = logit(traits.raise_width) - (0.9 - 0.8 * lapse) * shown + traits.tilt * spot.mood
    seat = traits.check_raise * (1.0 - spot.in_position)
    raising = raising + seat + traits.commitment * spot.committed
    strong = clears(raising + strength, traits.postflop_mixing)
    value = plays * strong * (1.0 - _slow_plays(traits, spot, strength))
    value = larger(value, nuts * hand.monster * spot.river) * spot.can_raise

    urge = logit(traits.raise_bluff) + seat + _bluff_shift(traits, spot, hand, lapse)
    urge = urge - (1.0 - 0.5 * lapse) * (2.0 * spot.raises + spot.price + 2.0 * spot.committed)
    rate = _needs_folds(strength, hand) * sigmoid(urge) * clears(nerve + 0.3, 0.15)
    rate = rate * spot.can_raise * flag(traits.raise_bluff > 0.0)
    return (1.0 - plays) * (1.0 - rate), value, (1.0 - value) * rate
