"""The chances of each preflop action, from traits, the spot and the hand.

`clone` runs this same source over arrays. So nothing here may branch on a number, except on
`PreflopSpot.raises`, and the only functions to call are those of `soft`.
"""

from typing import Final

from railbird.bots.personas.soft import clears, flag, larger, logit, positive, sigmoid
from railbird.bots.personas.values import Traits

_SEAT_SLOPE: Final = 1.35  # A 20% range becomes 14% under the gun and 36% on the button.
_SOUND_LAPSE: Final = 0.3  # Up to here, a persona keeps to its style's bands.
_WANTS_ACTION: Final = 0.05  # A hand this good has no need to steal.


class PreflopSpot:
    """What the table shows, as numbers. `features.preflop_spot` reads them from a view."""

    def __init__(self) -> None:
        self.raises = 0  # 0, 1, or 2 for any more.
        self.later_raises = 0.0  # Past the 3-bet.
        self.callers = 0.0  # Of the last raise; in an unraised pot, the limpers.
        self.lateness = 0.0  # Of our seat: 0 is average, and the button about 0.6.
        self.raiser_lateness = 0.0
        self.short_handed = 0.0  # 0 at six seats, 1 heads-up, and below 0 at a full table.
        self.in_position = 0.0  # On the last raiser.
        self.small_blind = 0.0
        self.big_blind = 0.0
        self.entered = 0.0  # We have already chosen to put chips in.
        self.stealing = 0.0  # Folded to us on the button or in the small blind.
        self.pressure = 0.0  # 0 for an ordinary size, up to 1 for 100 big blinds.
        self.cheap = 0.0  # 1 for an open of 2 big blinds, down to 0 from 3 up.
        self.bargain = 0.0  # How far the pot odds are better than any ordinary raise's.
        self.depth = 0.0  # The log of the stack over 100 big blinds, within ±1.5.
        self.shortness = 0.0  # 0 from 12 big blinds up, and growing below.
        self.antes = 0.0  # The log of the starting pot over the blinds alone.
        self.rake = 0.0
        # The logs of what it would have put in, over 8 big blinds.
        self.call_stake = 0.0
        self.raise_stake = 0.0
        self.shove_stake = 0.0
        self.priced_in = 0.0  # The last chips, at odds that nobody turns down.
        self.free = 0.0  # Checking is possible.
        self.can_raise = 1.0
        self.mood = 0.0


class StartingHand:
    """A hand as a persona sees it. `features.starting_hand` makes one."""

    def __init__(self, rank: float, sound_rank: float) -> None:
        self.rank = rank  # The share of hands that it likes better.
        self.liking = logit(rank)
        self.soundness = logit(sound_rank)  # The same by the neutral taste.
        self.pair = 0.0  # Its rank, from 2 to 14; 0 without one.
        self.ace = 0.0
        self.top_card = 0.0  # From -1 for a two to 1 for an ace.
        self.suited = 0.0
        self.high_cards = 0.0  # Unpaired: the two ranks' sum, from 0 to 1.
        self.big_cards = 0.0  # AK, AQ, AJ or KQ.
        self.speculative = 0.0  # A small pair or a suited connector.
        self.premium = 0.0  # QQ+ or AK.
        self.story = 0.0  # The largest stake that a person could explain with such cards.


def lapse_of(traits: Traits, mood: float) -> float:
    """How badly it plays just now, from 0 to 1."""
    lack = 1.0 - traits.skill * (1.0 - 0.7 * traits.tilt * mood)
    # The first mistakes cost the least, so they come the fastest: even steps of skill cost alike.
    return lack * (1.5 - 0.5 * lack)


def cutoffs(traits: Traits, spot: PreflopSpot) -> tuple[float, float]:
    """The logits of the shares of hands that raise, and that play at all."""
    lapse = lapse_of(traits, spot.mood)
    slip = positive(lapse - _SOUND_LAPSE)
    aware = traits.position * (1.0 - lapse)
    steam = traits.tilt * spot.mood
    stakes = traits.ante_awareness * spot.antes - 6.0 * traits.rake_awareness * spot.rake
    shift = stakes + 1.2 * steam + traits.short_handed * spot.short_handed
    in_blind = spot.small_blind + spot.big_blind
    raising = shift + traits.multiway * spot.callers
    playing = shift + traits.crowd_appeal * spot.callers
    playing = playing + 3.5 * spot.bargain * (1.0 - 0.5 * lapse)

    opens_firm = larger(traits.three_bet_width, traits.open_defend_width)
    opens = larger(opens_firm, traits.open_width)
    limps = larger(traits.trap_width, larger(traits.limp_defend_width, traits.limp_width))
    plays = logit(larger(opens, limps))
    if spot.raises == 0:
        seat = aware * _SEAT_SLOPE * spot.lateness
        # Raising limpers from a blind buys a big pot out of position.
        exposed = aware * in_blind * flag(spot.callers > 0.0) * (1.0 - spot.in_position)
        raising = raising + logit(opens) + seat - exposed + (1.0 - lapse) * spot.shortness
        raising = raising + traits.blind_raise * in_blind
        playing = playing + plays + seat - aware * traits.early_limp * spot.lateness
        playing = playing + aware * traits.small_blind_limp * spot.small_blind
        return raising, larger(raising, playing)

    respect = aware * traits.raiser_respect * spot.raiser_lateness
    seat = aware * 0.4 * (spot.in_position - 0.5)
    cold = 1.0 - spot.entered
    raising = raising + traits.blind_reraise * in_blind
    if spot.raises == 1:
        raising = raising + logit(traits.three_bet_width) + respect
        playing = playing + plays + respect + seat + aware * traits.blind_defence * spot.big_blind
        playing = playing + traits.cold_call * cold * (1.0 - spot.big_blind)
        playing = playing + traits.limp_call * spot.entered + traits.cheap_call * spot.cheap
        playing = playing + traits.blind_overcall * spot.big_blind * spot.callers
    else:
        firm = larger(opens_firm, larger(traits.trap_width, traits.limp_defend_width))
        defends = logit(firm)
        # A late open is wide, and so are the 3-bets that answer it.
        seat = seat + aware * (0.8 * spot.lateness * spot.entered - 1.0 * cold) + 0.5 * respect
        later = spot.later_raises * (1.0 - slip)
        raising = raising + logit(traits.four_bet_width) + 0.5 * seat - 0.3 * later
        playing = playing + defends + seat + (plays - defends) * slip * spot.entered - 0.5 * later

    # Large raises draw both ranges in, toward the hands that would play for a whole stack.
    stack_off = logit(traits.stack_off_width) + 1.8 * slip + 1.5 * steam + 4.5 * spot.bargain
    playing = playing - spot.pressure * positive(playing - stack_off)
    raising = raising - spot.pressure * positive(raising - stack_off)
    return raising, larger(raising, playing)


def _dares(traits: Traits, spot: PreflopSpot, hand: StartingHand, stake: float) -> float:
    """However wide its ranges, it takes real cards to put in real money."""
    nerve = hand.story + traits.trash_call + 0.2 * traits.tilt * spot.mood
    return clears(nerve - stake, 0.1)


def _trap_share(traits: Traits, spot: PreflopSpot, place: float) -> float:
    """Of the times that a hand at this place would raise, those in which it only calls."""
    trapping = clears(logit(traits.trap_width) - place, traits.mixing)
    trapping = trapping * flag(traits.trap_width > 0.0)
    if spot.raises == 0:
        return trapping * (1.0 - spot.free)
    return trapping * (1.0 - traits.trap_spring)


def preflop_chances(
    traits: Traits, spot: PreflopSpot, hand: StartingHand, cuts: tuple[float, float]
) -> tuple[float, float, float, float, float, float]:
    """The chances to fold, to check or call, to raise, and to go all-in out of the blue; and the
    parts of those calls and raises that are traps and bluffs.

    `cuts` is `cutoffs(traits, spot)`.
    """
    raise_cut, play_cut = cuts
    place = hand.liking - traits.depth_awareness * spot.depth * hand.speculative
    paired = flag(hand.pair > 0.0)
    if spot.raises == 0:
        place = place - traits.late_high_card * spot.lateness * hand.top_card
        place = raise_place = place - traits.ace_opening * hand.ace
    else:
        # With the stack at stake, a good player sets taste aside.
        place = place + spot.pressure * traits.skill * (hand.soundness - place)
        place = place + traits.high_card_discount * hand.high_cards
        place = place - traits.suited_call * hand.suited
        raise_place = place + traits.pair_flatting * paired
    ordinary = flag(spot.raises < 2) * flag(spot.pressure < 0.2)
    keeps = flag(traits.keeps_nuts) * larger(flag(hand.pair > 13.5), hand.premium * ordinary)
    plays = clears(play_cut - place, traits.mixing)
    plays = plays * _dares(traits, spot, hand, spot.call_stake - 3.0 * spot.bargain)
    plays = larger(plays, larger(keeps, spot.priced_in))
    raises = clears(raise_cut - raise_place, traits.mixing + traits.raise_mixing)
    raises = raises - positive(raises - plays)
    trapped = raises * _trap_share(traits, spot, place)
    daring = _dares(traits, spot, hand, spot.raise_stake)
    raises = (raises - trapped) * daring
    if spot.raises == 0:
        bluffs = traits.steal_bluff * spot.stealing * (1.0 - plays) * daring
        folds = 1.0 - plays - bluffs
    else:
        # The hands to bluff with are those around the edge of the calling range.
        edge = sigmoid(3.0 * (place - play_cut))
        room = 1.0 - spot.pressure
        rate = traits.reraise_bluff * 4.0 * edge * (1.0 - edge) * room * room * room * daring
        bluffs = rate * (1.0 - raises)
        folds = (1.0 - plays) * (1.0 - rate)
    raises = (raises + bluffs) * spot.can_raise
    folds = folds + (1.0 - plays - folds) * (1.0 - spot.can_raise)
    folds = folds * (1.0 - spot.free)

    pair, big_cards, limpers, steal, tilt = shove_urges(traits, spot, hand)
    resists = (1.0 - pair) * (1.0 - big_cards) * (1.0 - limpers) * (1.0 - steal) * (1.0 - tilt)
    stays = 1.0 - (1.0 - resists) * spot.can_raise
    calls, bluffs = positive(1.0 - folds - raises) * stays, bluffs * spot.can_raise * stays
    return folds * stays, calls, raises * stays, 1.0 - stays, trapped * stays, bluffs


def shove_urges(
    traits: Traits, spot: PreflopSpot, hand: StartingHand
) -> tuple[float, float, float, float, float]:
    """The chance of an all-in from a pair, big cards, limpers, a steal and tilt."""
    limped = flag(spot.raises == 0) * flag(spot.callers > 1.5)
    daring = _dares(traits, spot, hand, spot.shove_stake)
    return (
        traits.pair_shove * flag(hand.pair >= traits.pair_shove_rank),
        traits.big_card_shove * hand.big_cards,
        traits.limper_shove * limped * flag(hand.rank < 0.5) * daring,
        traits.steal_shove * spot.stealing * flag(hand.rank > _WANTS_ACTION) * daring,
        traits.tilt_shove * positive(spot.mood - 0.35) / 0.65 * daring,
    )
