"""How much a persona bets and raises."""

from railbird.bots.parameters import Parameters, parameter


class PreflopSizes(Parameters):
    """Preflop: sizes."""

    open_size: float = parameter(3.0, 2, 20, "An open, in big blinds.")
    limper_size: float = parameter(1.0, 0, 5, "Big blinds added for each limper.")
    three_bet_size: float = parameter(3.0, 2, 10, "A 3-bet, as a multiple of the open.")
    four_bet_size: float = parameter(2.4, 2, 10, "Later raises, as a multiple of the last.")
    open_shove_bb: float = parameter(10, 0, 1000, "Stack up to which an open is all-in.")
    reshove_bb: float = parameter(25, 0, 1000, "Stack up to which a re-raise is all-in.")


class PostflopSizes(Parameters):
    """Postflop: sizes, which snap to the bet menu and the raise menu."""

    bet_size: float = parameter(0.7, 0.08, 3, "A value bet, as a share of the pot.")
    bluff_size: float = parameter(0.55, 0.08, 3, "A bluff, as a share of the pot.")
    raise_size: float = parameter(3.0, 2, 16, "A raise, as a multiple of the bet.")
    size_variety: float = parameter(0.3, 0, 1, "How often it takes a neighbouring size.")
    shove_spr: float = parameter(1.0, 0, 100, "Stack-to-pot ratio up to which a bet is all-in.")
