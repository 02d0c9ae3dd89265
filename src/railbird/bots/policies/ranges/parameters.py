"""The parameters of Gen 5."""

from railbird.bots.parameters import Parameters, option, parameter


class Doubt(Parameters):
    """How far a read must be from break-even before it overrules balanced play."""

    stranger_doubt: float = parameter(0.06, 0, 0.5, "In equity or fold rate, for an unseen player.")
    least_doubt: float = parameter(0.02, 0, 0.5, "For one who has been watched for ever.")
    doubt_hands: float = parameter(60, 1, 5000, "Hands watched at which doubt is halfway down.")
    big_bet_doubt: float = parameter(0.3, 0, 0.5, "More, before paying off a huge bet on a read.")
    least_defence: float = parameter(0.7, 0, 1.2, "Of balanced defence, what no read takes away.")
    passive_relief: float = parameter(1.5, 0, 5, "How fast that falls against one who seldom bets.")


class PreflopRange(Parameters):
    """Preflop: answering a raise with the whole range."""

    realised_base: float = parameter(0.76, 0.3, 1.3, "Equity that a plain offsuit hand realises.")
    realised_position: float = parameter(0.08, 0, 0.3, "More in position, and less out of it.")
    realised_suited: float = parameter(0.15, 0, 0.4, "More for suited cards.")
    realised_connected: float = parameter(0.06, 0, 0.3, "More for touching ranks.")
    realised_pair: float = parameter(0.16, 0, 0.5, "More for a pair.")
    realised_strength: float = parameter(0.7, 0, 3, "More for each point of equity above 45%.")
    squeeze_risk: float = parameter(0.035, 0, 0.2, "Share of a call lost for each player behind.")
    preflop_bluff_equity: float = parameter(0.22, 0, 0.4, "What a called bluff is taken to keep.")
    three_bet_equity: float = parameter(0.50, 0.3, 0.8, "When called, to 3-bet for value.")
    four_bet_equity: float = parameter(0.52, 0.3, 0.8, "When called, to raise again for value.")
    three_bet_width: float = parameter(0.16, 0, 1, "Of our range, the most that 3-bets for value.")
    four_bet_width: float = parameter(0.08, 0, 1, "And the most that raises again for value.")
    preflop_bluffs: float = parameter(0.3, 0, 3, "How often a hand at the edge of a call bluffs.")
    preflop_lean: float = parameter(3.0, 0, 20, "Bluffs added for each point that they overfold.")
    shove_share: float = parameter(0.4, 0, 2, "Of our range, the most that shoves for one pot.")
    shove_margin: float = parameter(0.08, 0, 1, "Pots by which a shove must beat the next best.")
    shove_defence: bool = option(True, "For the stack, defend a balanced share whatever the price.")
    shove_edge: float = parameter(0.0, 0, 0.2, "Equity beyond the price that calls off a stack.")


class PostflopRange(Parameters):
    """Postflop: betting and calling with the whole range."""

    flop_size: float = parameter(0.55, 0.2, 1.5, "Every flop bet, as a share of the pot.")
    turn_size: float = parameter(0.72, 0.2, 2, "Every turn bet.")
    river_size: float = parameter(0.8, 0.2, 2, "Every river bet.")
    raise_size: float = parameter(0.8, 0.3, 2, "Every raise, over the pot after a call.")
    sticky_size: float = parameter(0.6, 0, 2, "How fast sizes grow as opponents fold less.")

    flop_value: float = parameter(0.52, 0.1, 0.9, "Strength when called that bets the flop.")
    turn_value: float = parameter(0.56, 0.1, 0.9, "The same on the turn.")
    river_value: float = parameter(0.58, 0.1, 0.9, "And on the river.")
    raise_value: float = parameter(0.68, 0.3, 0.95, "Strength when called that raises a bet.")
    raise_share: float = parameter(0.2, 0, 1, "Of the hands that defend, the most that raise so.")
    trap_share: float = parameter(0.2, 0, 0.9, "Value hands that check, with a bettor behind.")
    trap_last: float = parameter(0.1, 0, 0.9, "Those that check last, before the river.")
    trap_aggressor: float = parameter(0.7, 0, 1, "Those that check to the last raiser.")
    slow_play: float = parameter(0.4, 0, 1, "Those that only call a bet, before the river.")

    flop_bluffs: float = parameter(2.8, 0, 8, "Flop bluffs, over what the river would allow.")
    turn_bluffs: float = parameter(1.7, 0, 5, "The same on the turn.")
    river_bluffs: float = parameter(1.0, 0, 3, "And on the river, where 1 is balance.")
    raise_bluffs: float = parameter(0.7, 0, 2, "A factor on these for a raise.")
    air_strength: float = parameter(0.35, 0.05, 0.8, "Strength below which a hand may bluff.")
    bluff_lean: float = parameter(5.0, 0, 30, "Bluffs added for each point that they overfold.")

    equity_leak: float = parameter(0.15, 0, 1, "Strength that a made hand is bet out of later.")
    position_gain: float = parameter(0.06, 0, 0.5, "How far position changes that.")
    implied_odds: float = parameter(0.0, -1, 2, "Cards that later bets are worth to a draw.")
    bluff_equity: float = parameter(0.06, 0, 0.3, "What a called bluff keeps, per card to come.")
    defence: float = parameter(0.95, 0.2, 1.3, "Of the minimum defence, what balance keeps up.")
