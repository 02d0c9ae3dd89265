"""How much a persona bets and raises."""

from railbird.bots.parameters import Parameters, parameter


class PreflopSizes(Parameters):
    """Preflop: sizes."""

    open_size: float = parameter(3.0, 2, 20, "An open, in big blinds.")
    limper_size: float = parameter(1.0, 0, 5, "Big blinds added for each limper.")
    small_opens: float = parameter(0.0, 0, 0.5, "How often an open is a small one.")
    small_open_size: float = parameter(0.8, 0.2, 1, "A small open, as a multiple of the usual.")
    big_opens: float = parameter(0.0, 0, 0.5, "How often an open is a big one.")
    big_open_size: float = parameter(
        2.0, 1, 10, "A big open, as a multiple of the usual. Half of them go only half way."
    )
    three_bet_size: float = parameter(3.0, 2, 10, "A 3-bet, as a multiple of the open.")
    four_bet_size: float = parameter(2.4, 2, 10, "Later raises, as a multiple of the last.")
    reraise_spread: float = parameter(
        0.0, 0, 2, "A fifth of re-raises are larger by this share, and a fifth smaller."
    )
    preflop_tell: float = parameter(0.0, -2, 2, "Added to size_tell before the flop.")
    preflop_rounding: float = parameter(
        0.0, 0, 0.2, "The share by which a raise may move to reach a round amount."
    )
    open_shove_bb: float = parameter(10, 0, 1000, "Stack up to which an open is all-in.")
    reshove_bb: float = parameter(25, 0, 1000, "Stack up to which a re-raise is all-in.")


class PostflopSizes(Parameters):
    """Postflop: sizes, which snap to the bet menu and the raise menu."""

    bet_size: float = parameter(0.7, 0.08, 3, "Its usual value bet, as a share of the pot.")
    bluff_size: float = parameter(0.55, 0.08, 3, "Its usual bluff, as a share of the pot.")
    size_variety: float = parameter(0.3, 0, 1, "How often it takes a size next to the usual.")
    small_bets: float = parameter(0.0, 0, 1, "How often a flop bet is a small one instead.")
    half_pot_bets: float = parameter(0.0, 0, 1, "How often it is half the pot instead.")
    three_quarter_bets: float = parameter(0.0, 0, 1, "How often it is 3/4 of the pot instead.")
    pot_bets: float = parameter(0.0, 0, 1, "How often it is the whole pot instead.")
    overbets: float = parameter(0.0, 0, 1, "How often it is an overbet instead.")
    small_bet_size: float = parameter(0.25, 0.08, 0.35, "A small bet, as a share of the pot.")
    overbet_size: float = parameter(1.5, 1.5, 3, "An overbet, as a share of the pot.")
    turn_size: float = parameter(1.0, 0.3, 3, "Above 1, turn bets are larger than the flop's.")
    river_size: float = parameter(1.0, 0.3, 3, "Above 1, river bets are larger than the flop's.")
    raise_size: float = parameter(3.0, 2, 16, "A raise, as a multiple of the bet.")
    raise_spread: float = parameter(
        0.0, 0, 2, "A fifth of raises are larger by this share, and a fifth smaller."
    )
    postflop_rounding: float = parameter(
        0.0, 0, 0.2, "The share by which a size may move to reach a round amount."
    )
    shove_spr: float = parameter(1.0, 0, 100, "Stack-to-pot ratio up to which a bet is all-in.")
