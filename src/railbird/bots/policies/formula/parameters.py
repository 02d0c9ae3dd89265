"""The parameters of the Gen 4.8 formula."""

from typing import Literal

from railbird.bots.parameters import Parameters, option, parameter


class Formula(Parameters):
    """Postflop: the formula. The defaults are the original design, which `g48_draft` plays."""

    lookahead: int = parameter(1, 0, 2, "Cards of potential: none, the next, or to the river.")
    npot_weight: float = parameter(0.5, 0, 2, "How far vulnerability discounts the value score.")
    nutredraw_weight: float = parameter(0.3, 0, 1, "Value of a redraw to the nuts when behind.")
    ppot_weight: float = parameter(0.5, 0, 2, "Weight of potential in the draw score.")
    draw_quality_epsilon: float = parameter(0.01, 0.0001, 1, "Discounts draws to nothing much.")

    bet_base: float = parameter(0.15, 0, 1, "Score that bets the flop.")
    bet_river_base: float = parameter(0.47, 0, 1, "Score that bets the river.")
    street_exponent: float = parameter(2.0, 0.2, 5, "Curve of the gradient between the two.")
    trap_gate: float = parameter(0.85, 0, 1, "Value score from which a hand may trap.")
    trap_random_scale: float = parameter(1.0, 0, 100, "Scales how often it does.")
    bluff_hs_max: float = parameter(0.05, 0, 1, "Value score up to which a bet is a pure bluff.")
    bluff_fold_min: float = parameter(0.30, 0, 1, "Fold equity that a pure bluff needs.")
    fold_freq_mult: float = parameter(0.625, 0, 2, "Fold equity over the observed fold rate.")

    raise_base: float = parameter(0.80, 0, 1.5, "Score that raises a bet.")
    agg_penalty_base: float = parameter(0.08, 0, 0.5, "What a raise before us adds to that.")
    slow_play_mult: float = parameter(1.4, 1, 3, "Factor on it for a trap, before the river.")
    call_base: float = parameter(0.40, 0, 1, "Score that calls a tiny bet.")
    call_bs_weight: float = parameter(0.25, 0, 1, "What each pot of bet size adds to that.")
    multiway_margin: float = parameter(0.10, 0, 2, "Margin over pot odds in the cap on that.")
    call_safety_margin: float = parameter(1.10, 0.5, 3, "EHS over pot odds, where EHS calls.")

    sizing_base: float = parameter(0.50, 0.1, 2, "A bet at the threshold, as a share of the pot.")
    sizing_strength_mult: float = parameter(0.50, 0, 3, "How fast bets grow with the value score.")
    sizing_min: float = parameter(0.25, 0.05, 2, "The smallest bet.")
    sizing_max: float = parameter(1.0, 0.1, 3, "The largest bet.")
    bluff_size: float = parameter(0.40, 0.1, 2, "A pure bluff, as a share of the pot.")
    raise_sizing_base: float = parameter(0.75, 0.1, 2, "A raise, over the pot after a call.")
    raise_sizing_mult: float = parameter(1.0, 0, 5, "How fast raises grow with the score.")


class Corrections(Parameters):
    """Postflop: corrections to the formula. Each default is neutral, and changes nothing."""

    pot_odds_cap_players: int = parameter(
        2, 2, 11, "Players from which pot odds cap the call score."
    )
    draw_ppot: float = parameter(1.0, 0, 1, "Potential above which a hand counts as a draw.")
    ehs_call_above: float = parameter(1000, 0, 1000, "Past this call threshold, EHS may call too.")
    raise_at_least_call: bool = option(False, "Keep the raise threshold at or above the call's.")
    raise_ceiling: float = parameter(10, 0.5, 10, "Cap on the raise threshold, so the nuts raise.")
    looseness_weight: float = parameter(1.0, 0, 2, "Exponent on looseness in every threshold.")
    semi_bluff_looseness: float = parameter(1.0, 0, 1, "How far looseness also applies to draws.")
    fold_equity_weight: float = parameter(0.0, 0, 3, "Bet threshold saved by unit of fold equity.")
    trap_last_to_act: bool = option(True, "Trap even when nobody is left to bet for us.")
    river_trap: float = parameter(0.0, 0, 1, "Chance that a trapping hand checks the river too.")
    narrow_omaha: bool = option(False, "Narrow Omaha ranges hand by hand, by each action.")
    draw_equity: float = parameter(0.0, 0, 1, "How far the draw score is the equity it adds.")
    crowd_relief: float = parameter(0.0, 0, 1, "How fast bets need less against more players.")
    early_raise: float = parameter(0.0, 0, 0.5, "Raise threshold saved with two cards to come.")
    commit_score: float = parameter(10, 0, 10, "Score that raises where that commits the stack.")
    later_bets: float = parameter(0.0, 0, 0.5, "What bets to come add to a call, out of position.")
    bluff_share: float = parameter(1.0, 0, 1, "How often a hand that may be a pure bluff is bet.")
    overfold_bluffs: float = parameter(0.0, 0, 1, "Score up to which it bluffs a sure folder.")
    light_leads: bool = option(True, "Lead draws and air into any raiser, even a sticky one.")


class OpenQuestions(Parameters):
    """Postflop: a switch for each of the formula's four open questions."""

    ehs_calls: bool = option(False, "Call by EHS against pot odds, in place of the call score.")
    multiway_adjustment: bool = option(False, "Raise the bet threshold 10% for each extra player.")
    aggression_penalty: Literal["formula", "steps", "none"] = option(
        "formula", "After a raise: the penalty formula, the tree's fixed steps, or nothing."
    )
    short_stack_adjustment: bool = option(False, "Lower the bet threshold under 15 big blinds.")
