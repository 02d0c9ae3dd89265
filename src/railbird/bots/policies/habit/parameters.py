"""The parameters of a weak player's habits."""

from railbird.bots.parameters import Parameters, option, parameter


class PreflopHabits(Parameters):
    """Preflop: a weak player's habits."""

    play_width: float = parameter(0.75, 0, 1, "Hands that see a flop for an ordinary price.")
    raise_width: float = parameter(0.04, 0, 1, "Hands that raise; a third as many re-raise.")
    ordinary_price: float = parameter(4.0, 1, 1000, "Big blinds past which fewer hands call.")
    open_size: float = parameter(3.0, 2, 1000, "A raise, as a multiple of the bet faced.")


class PostflopHabits(Parameters):
    """Postflop: a weak player's habits. Strength is against one random hand."""

    bet_hs: float = parameter(0.88, 0, 1, "Strength that bets for value.")
    stab_chance: float = parameter(0.0, 0, 1, "How often a hand without a pair bets.")
    bet_size: float = parameter(0.5, 0.05, 100, "Bets and raises, as a share of the pot.")
    raise_hs: float = parameter(0.98, 0, 1, "Strength that raises.")
    call_hs: float = parameter(0.4, 0, 1, "Strength that calls a first bet.")
    pressure: float = parameter(0.0, 0, 1, "How far each later street or raise scares it.")
    calls_any_pair: bool = option(True, "Calls with any pair that uses its own cards.")
    draw_call_chance: float = parameter(1.0, 0, 1, "How often a draw, however thin, calls.")
