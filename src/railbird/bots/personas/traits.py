"""What a persona's file can set, beside its sizes.

A shift moves a threshold along the logit of the hand's percentile: +0.7 doubles a narrow range.
"""

from collections.abc import Mapping
from typing import ClassVar, Final, Literal, Self

from pydantic import model_validator

from railbird.bots.parameters import Parameters, option, parameter
from railbird.bots.personas.mood import ROUTINE_BB, fade_of
from railbird.bots.personas.size_traits import PostflopSizes, PreflopSizes

RATINGS: Final = (
    "pair_rating",
    "suited_rating",
    "connected_rating",
    "high_rating",
    "high_curve_rating",
    "kicker_rating",
    "kicker_curve_rating",
)
PREFERENCES: Final[dict[str, tuple[float, ...]]] = {
    "neutral": (5, 5, 5, 5, 5, 5, 5),
    "pocket_pair_freak": (8, 3, 3, 5, 5, 5, 5),
    "flush_freak": (4, 10, 6, 3, 3, 3, 3),
    "straight_freak": (2, 4, 10, 1, 1, 1, 1),
    "ak_freak": (3, 3, 3, 8, 8, 3, 3),
    "dislike_weak_kicker": (3, 3, 3, 3, 3, 8, 8),
    "speculator": (6, 8, 10, 2, 2, 2, 2),
    "rank_prioritized": (3, 1, 1, 8, 8, 8, 8),
    "a_high_flush_freak": (3, 8, 3, 8, 8, 3, 3),
}


class Character(Parameters):
    """Character: what holds on every street."""

    skill: float = parameter(0.8, 0, 1, "Low skill chases, pays off, and ignores seat and price.")
    position: float = parameter(1.0, 0, 2, "How much its seat, and the raiser's, matter.")
    tilt: float = parameter(0.0, 0, 1, "How far a bad mood makes it loose, wild and careless.")
    size_tell: float = parameter(0.0, -1, 1, "Above 0, better hands bet more; below 0, less.")
    keeps_nuts: bool = option(True, "Never folds aces or the nuts, and bets its river monsters.")


class Temper(Parameters):
    """Temper: how its mood moves."""

    temper: float = parameter(0.5, 0, 1, "How hard a big loss hits its mood.")
    routine_pot: float = parameter(ROUTINE_BB, 0, 1000, "Big blinds won or lost with a shrug.")
    mood_half_life: float = parameter(12, 1, 1000, "Hands in which a mood fades by half.")

    @property
    def fade(self) -> float:
        return fade_of(self.mood_half_life)


class Manner(Parameters):
    """Manner: the cues for a game's animation. None of it changes how it plays."""

    pace: float = parameter(1.0, 0.25, 3, "How long it thinks, as a multiple of the usual.")
    talk: float = parameter(0.4, 0, 1, "How often it speaks up at a moment that calls for it.")
    voice: Literal["dry", "warm", "brash"] = option("dry", "Which lines it speaks.")
    tell: float = parameter(0.0, 0, 1, "How far its tell_sign gives its hand away.")
    tell_sign: Literal["trembles", "eyes_chips", "stares", "covers_mouth", "long_pause"] = option(
        "eyes_chips", "What it does with some of its bets after the flop."
    )
    tell_means: Literal["strong", "weak"] = option("strong", "What that sign then points to.")


class Taste(Parameters):
    """Taste: which starting hands it likes."""

    resets: ClassVar[Mapping[str, tuple[str, ...]]] = {"preference": RATINGS}

    preference: Literal[
        "neutral",
        "pocket_pair_freak",
        "flush_freak",
        "straight_freak",
        "ak_freak",
        "dislike_weak_kicker",
        "speculator",
        "rank_prioritized",
        "a_high_flush_freak",
    ] = option("neutral", "Supplies each of the seven ratings that is not set.")
    pair_rating: float = parameter(5, 0, 10, "Love of pocket pairs.")
    suited_rating: float = parameter(5, 0, 10, "Love of suited cards.")
    connected_rating: float = parameter(5, 0, 10, "Love of cards that make straights.")
    high_rating: float = parameter(5, 0, 10, "Weight of the higher card's rank.")
    high_curve_rating: float = parameter(5, 0, 10, "Weight of its square: aces and kings.")
    kicker_rating: float = parameter(5, 0, 10, "Weight of the lower card's rank.")
    kicker_curve_rating: float = parameter(5, 0, 10, "Weight of its square: big kickers.")
    strict_dominance: bool = option(False, "No hand scores below one that it dominates.")

    @model_validator(mode="after")
    def _fill_ratings(self) -> Self:
        # Written past pydantic, so that they still count as unset when another layer comes.
        for name, rating in zip(RATINGS, PREFERENCES[self.preference], strict=True):
            if name not in self.model_fields_set:
                self.__dict__[name] = float(rating)
        return self

    @property
    def ratings(self) -> tuple[float, ...]:
        return tuple([getattr(self, name) for name in RATINGS])


class Style(Parameters):
    """Style: cumulative shares of all hands, for an average seat and ordinary sizes."""

    three_bet_width: float = parameter(0.05, 0, 1, "Hands that re-raise an open.")
    open_defend_width: float = parameter(0.10, 0, 1, "Hands that open, and call a 3-bet.")
    open_width: float = parameter(0.20, 0, 1, "Hands that open, and call an open.")
    limp_defend_width: float = parameter(0.0, 0, 1, "Hands that limp, and call even a 3-bet.")
    limp_width: float = parameter(0.0, 0, 1, "Hands that limp, and call an open.")
    trap_width: float = parameter(0.0, 0, 1, "The very best hands, which limp and call.")
    trap_spring: float = parameter(0.0, 0, 1, "How often those re-raise once there is a raise.")
    four_bet_width: float = parameter(0.016, 0, 1, "Hands that raise a 3-bet.")
    stack_off_width: float = parameter(0.035, 0, 1, "Hands that call 100 big blinds all-in.")
    mixing: float = parameter(0.15, 0, 2, "Blur at the edges of preflop ranges; 0 is sharp.")
    raise_mixing: float = parameter(0.0, 0, 2, "Further blur between raising and calling.")


class PreflopLeanings(Parameters):
    """Preflop: how the situation shifts those ranges."""

    blind_defence: float = parameter(0.9, -2, 4, "Shift of calls in the big blind.")
    small_blind_limp: float = parameter(0.4, -2, 4, "Shift of limps in the small blind.")
    blind_raise: float = parameter(0.0, -3, 3, "Shift of opens from the blinds.")
    blind_reraise: float = parameter(0.0, -3, 3, "Shift of re-raises from the blinds.")
    early_limp: float = parameter(0.0, -2, 3, "Above 0, its seat matters less to its limps.")
    limp_call: float = parameter(0.0, -3, 5, "Shift of calls of an open, once it has limped.")
    cheap_call: float = parameter(0.0, -2, 4, "Shift of calls of a minimum raise.")
    short_handed: float = parameter(0.0, -2, 3, "Shift of all ranges as six seats become two.")
    cold_call: float = parameter(0.0, -3, 3, "Shift of calls of an open, with no chips in yet.")
    raiser_respect: float = parameter(0.8, 0, 3, "How much tighter it is against early raisers.")
    multiway: float = parameter(-0.2, -2, 2, "Shift of raises for each limper or caller.")
    crowd_appeal: float = parameter(0.1, -2, 2, "Shift of calls for each limper or caller.")
    blind_overcall: float = parameter(0.0, -2, 2, "More of the same, in the big blind.")
    depth_awareness: float = parameter(0.5, 0, 2, "Pairs and suited connectors gain when deep.")
    ante_awareness: float = parameter(0.7, 0, 2, "How far antes widen its ranges.")
    rake_awareness: float = parameter(0.5, 0, 2, "How far rake narrows its ranges.")
    steal_bluff: float = parameter(0.0, 0, 1, "How often a folding hand opens from late seats.")
    reraise_bluff: float = parameter(0.0, 0, 1, "How often a hand at its range's edge re-raises.")
    ace_opening: float = parameter(0.0, -3, 3, "Shift for a hand with an ace, in unraised pots.")
    high_card_discount: float = parameter(0.0, -3, 3, "Shift against high cards facing a raise.")
    suited_call: float = parameter(0.0, -3, 3, "Shift for suited hands facing a raise.")
    late_high_card: float = parameter(0.0, -3, 3, "Shift for a high card, the later it opens.")
    trash_call: float = parameter(0.0, -1, 6, "Shift of how much it will put in with weak cards.")
    pair_flatting: float = parameter(0.0, -3, 3, "Shift from re-raising to calling with pairs.")


class SuddenAllIns(Parameters):
    """Preflop: all-ins out of the blue."""

    pair_shove: float = parameter(0.0, 0, 1, "How often a big pair just goes all-in.")
    pair_shove_rank: int = parameter(12, 2, 14, "The lowest such pair: 12 is queens, 14 aces.")
    big_card_shove: float = parameter(0.0, 0, 1, "How often AK, AQ, AJ or KQ goes all-in.")
    limper_shove: float = parameter(0.0, 0, 1, "How often it shoves over two or more limpers.")
    steal_shove: float = parameter(0.0, 0, 1, "How often a fair hand steals all-in from BTN or SB.")
    tilt_shove: float = parameter(0.0, 0, 1, "How often a fair hand goes all-in, at full tilt.")


class BoardTaste(Parameters):
    """Postflop: what it adds to an even-money hand's equity, out of taste."""

    hole_bias: float = parameter(0.03, -0.5, 0.5, "For its favourite starting hands.")
    flush_bias: float = parameter(0.0, -0.5, 0.5, "For a flush or flush draw.")
    straight_bias: float = parameter(0.0, -0.5, 0.5, "For a straight or straight draw.")
    backdoor_bias: float = parameter(0.0, -0.5, 0.5, "For a backdoor draw.")
    top_pair_caution: float = parameter(0.0, -0.5, 0.5, "Taken off for a bare top pair.")
    overcard_fear: float = parameter(0.015, -0.5, 0.5, "Taken off for each card above its pair.")
    inherited_bias: float = parameter(
        0.015, 0, 0.1, "For flushes and straights, per point of their rating above 5."
    )


class Betting(Parameters):
    """Postflop: when nobody has bet. Widths are shares of random hands, heads-up on the flop."""

    bet_width: float = parameter(0.25, 0, 1, "Hands that bet for value.")
    initiative: float = parameter(0.5, -3, 3, "Shift of value bets as the aggressor.")
    donk_caution: float = parameter(1.2, -3, 6, "Shift against betting into the aggressor.")
    flop_donk_caution: float = parameter(0.6, -3, 6, "More of the same, on the flop.")
    position_bet: float = parameter(0.4, -3, 3, "Shift of bets and bluffs when last to act.")
    stab: float = parameter(0.0, -3, 3, "Shift of bets and bluffs after a street of checks.")
    turn_bet: float = parameter(0.2, -3, 3, "Shift of value bets on the turn.")
    river_bet: float = parameter(0.2, -3, 3, "Shift of value bets on the river.")
    slow_play: float = parameter(0.1, 0, 1, "How often a monster checks or just calls.")
    bluff: float = parameter(0.18, 0, 1, "How often a weak hand bets.")
    bluff_initiative: float = parameter(1.1, -3, 5, "Shift of bluffs as the aggressor.")
    bluff_draw: float = parameter(1.6, -3, 5, "Shift of bluffs with a good draw.")
    bluff_crowd: float = parameter(1.0, -3, 5, "Shift against bluffs, per doubling of opponents.")
    scare_bluff: float = parameter(0.2, -3, 3, "Shift of the aggressor's bluffs on high boards.")
    hopeless_bluff: float = parameter(0.5, -3, 3, "Shift of river bluffs with its worst hands.")
    turn_bluff: float = parameter(0.3, -5, 3, "Shift of bluffs on the turn.")
    river_bluff: float = parameter(-0.2, -5, 3, "Shift of bluffs on the river.")
    postflop_mixing: float = parameter(0.25, 0, 2, "Blur at the edges of postflop ranges.")


class Calling(Parameters):
    """Postflop: facing a bet. Widths are for 2/3 of the pot, heads-up on the flop."""

    call_width: float = parameter(0.34, 0, 1, "Hands that play on.")
    raise_width: float = parameter(0.05, 0, 1, "Hands that raise for value.")
    raise_bluff: float = parameter(0.015, 0, 1, "How often a weak hand raises.")
    check_raise: float = parameter(0.0, -3, 3, "Shift of raises when it is not last to act.")
    call_mixing: float = parameter(0.0, 0, 2, "Further blur between calling and folding.")
    price_sense: float = parameter(0.9, 0, 3, "How sharply the bet's size changes its calls.")
    draw_call: float = parameter(0.9, -3, 5, "Shift of calls with a good draw.")
    pair_call: float = parameter(0.0, -3, 3, "Shift of calls with a pair of its own, or better.")
    air_call: float = parameter(0.0, -2, 6, "Shift of how much it pays with a weak hand.")
    ace_high_call: float = parameter(0.8, -1, 4, "More of the same, with ace high.")
    position_call: float = parameter(0.2, -3, 3, "Shift of calls when last to act.")
    turn_call: float = parameter(-0.25, -3, 3, "Shift of calls on the turn.")
    river_call: float = parameter(-0.35, -3, 3, "Shift of calls on the river.")
    raise_respect: float = parameter(1.0, 0, 4, "Shift against playing on, for each raise.")
    barrel_respect: float = parameter(0.35, 0, 3, "The same, for each earlier bet by opponents.")
    pot_respect: float = parameter(0.45, 0, 3, "The same, as the pot grows.")
    crowd_respect: float = parameter(0.5, 0, 3, "The same, per doubling of opponents.")
    limped_pot: float = parameter(0.0, -3, 3, "Shift toward playing on in an unraised pot.")
    commitment: float = parameter(0.4, 0, 3, "Shift toward playing on as the SPR falls under 3.")


PREFLOP_GROUPS: Final = (
    Character,
    Temper,
    Manner,
    Taste,
    Style,
    PreflopLeanings,
    PreflopSizes,
    SuddenAllIns,
)
POSTFLOP_GROUPS: Final = (
    Character,
    Temper,
    Manner,
    Taste,
    BoardTaste,
    Betting,
    Calling,
    PostflopSizes,
)
