"""The parameters of Gen 5's postflop play."""

from railbird.bots.parameters import Parameters, parameter


class ExpectedValue(Parameters):
    """Postflop: what a hand is worth, and the balanced strategy that its worth bends."""

    nut_gain: float = parameter(0.8, 0, 3, "Pots that the nuts win on later streets.")
    equity_leak: float = parameter(0.3, 0, 1.5, "Equity that middling hands are bet out of.")
    position_gain: float = parameter(0.12, 0, 0.6, "How far position changes that.")
    implied_odds: float = parameter(0.5, 0, 3, "What a draw to the nuts wins beyond its equity.")
    check_induces: float = parameter(0.3, 0, 1, "Streets of betting that follow an early check.")

    flop_size: float = parameter(0.55, 0.2, 1.5, "Every flop bet, as a share of the pot.")
    turn_size: float = parameter(0.72, 0.2, 2, "Every turn bet.")
    river_size: float = parameter(0.8, 0.2, 2, "Every river bet.")
    raise_size: float = parameter(0.8, 0.3, 2, "Every raise, over the pot after a call.")
    sticky_size: float = parameter(0.6, 0, 2, "How fast sizes grow as opponents fold less.")

    value_bet_chance: float = parameter(0.8, 0.05, 0.99, "In balance, how often value bets.")
    thin_bet_chance: float = parameter(0.12, 0.01, 0.9, "And how often a middling hand does.")
    flop_bluffs: float = parameter(1.3, 0, 4, "Flop bluffs for each value bet; the river's is set.")
    value_raise_chance: float = parameter(0.5, 0.05, 0.99, "In balance, how often value raises.")
    draw_raise_chance: float = parameter(0.15, 0.01, 0.9, "And how often a strong draw does.")
    donk_discount: float = parameter(1.0, 0, 6, "Log-odds against leading into the aggressor.")
    bet_softness: float = parameter(0.035, 0.005, 0.5, "Gain, in pots, that adds 1 to log-odds.")
    bluff_lean: float = parameter(2.5, 0, 10, "The most log-odds that a read adds to a bluff.")

    defence: float = parameter(0.85, 0.2, 1.3, "Of the minimum defence, what balance keeps up.")
    defence_softness: float = parameter(0.12, 0.02, 2, "How gradually that part of the range ends.")
    call_softness: float = parameter(0.02, 0.002, 0.3, "Edge that adds one to a call's log-odds.")
    call_margin: float = parameter(0.0, -0.2, 0.2, "Edge over the pot odds that a call needs.")
