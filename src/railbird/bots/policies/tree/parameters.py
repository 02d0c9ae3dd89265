"""The parameters of the Gen 3 decision tree."""

from railbird.bots.parameters import Parameters, parameter


class Tree(Parameters):
    """Postflop: the decision tree."""

    lookahead: int = parameter(1, 0, 2, "Cards of potential: none, the next, or to the river.")
    check_raise_flop: float = parameter(0.95, 0, 1.01, "Strength that traps on the flop.")
    check_raise_turn: float = parameter(0.93, 0, 1.01, "Strength that traps on the turn.")
    npot_trap_ceiling: float = parameter(
        0.10, 0, 1, "A hand more vulnerable than this never traps."
    )
    cr_chance: float = parameter(0.5, 0, 1, "How often a trap, or a check-raise bluff, is tried.")
    raise_bluff_ppot: float = parameter(0.25, 0, 1.01, "Potential that check-raises as a bluff.")
    conti_fold_thresh: float = parameter(0.25, 0, 1.01, "Fold equity for a continuation bet.")
    conti_w_draw: float = parameter(0.5, 0, 3, "How much potential counts towards it.")
    semi_bluff_hs: float = parameter(0.45, 0, 1, "A stronger hand is no semi-bluff.")
    semi_bluff_ppot: float = parameter(0.22, 0, 1.01, "Potential that semi-bluffs.")
    nut_draw_discount: float = parameter(0.75, 0, 1, "Share of that which a nut draw needs.")
    semi_bluff_raise_fold: float = parameter(0.25, 0, 1.01, "Fold equity for a semi-bluff raise.")
    bet_flop_base: float = parameter(0.15, 0, 1, "Strength that bets the flop.")
    bet_turn_base: float = parameter(0.40, 0, 1, "Strength that bets the turn.")
    bet_river_base: float = parameter(0.47, 0, 1, "Strength that bets the river.")
    bet_w_protection: float = parameter(0.1, 0, 1, "How far vulnerability lowers those.")
    fold_freq_multiplier: float = parameter(0.625, 0, 2, "Fold equity over the observed fold rate.")
    bluff_factor: float = parameter(
        2.25, 0.5, 20, "Fold equity over the winning chance that bluffs."
    )
    bluff_success_floor: float = parameter(0.30, 0, 1.01, "Fold equity that a bluff needs.")
    bluff_opp_hs_max: float = parameter(0.70, 0, 1, "No bluff into a range stronger than this.")
    bluff_opp_ppot_max: float = parameter(0.20, 0, 1, "No bluff into a range with more potential.")
    rd_flop: float = parameter(0.95, 0, 1.01, "Strength that only calls the flop, as rope-a-dope.")
    rd_turn: float = parameter(0.93, 0, 1.01, "The same on the turn.")
    raise_base: float = parameter(0.80, 0, 1, "Strength that raises a bet.")
    raise_w_draw: float = parameter(0.10, 0, 1, "How far potential lowers that.")
    raise_w_protection: float = parameter(0.10, 0, 1, "How far vulnerability lowers that.")
    call_base: float = parameter(0.40, 0, 1, "Winning chance that calls a tiny bet.")
    call_w_pot_odds: float = parameter(0.25, 0, 1, "What each pot of bet size adds to that.")
    call_w_draw: float = parameter(0.50, 0, 2, "How far potential lowers it.")
    call_w_commitment: float = parameter(0.20, 0, 1, "How far having most chips in lowers it.")
    bet_value_fraction: float = parameter(0.67, 0.1, 2, "A value bet, as a share of the pot.")
    bet_bluff_fraction: float = parameter(0.40, 0.1, 2, "A bluff, as a share of the pot.")
    raise_fraction: float = parameter(0.75, 0.1, 2, "A raise, as a share of the pot after a call.")
