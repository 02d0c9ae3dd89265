"""The parameters of the preflop policies."""

from railbird.bots.parameters import Parameters, option, parameter


class Thresholds(Parameters):
    """Preflop: the share of hands that each position opens."""

    open_early: float = parameter(0.12, 0, 1, "Six or more players behind.")
    open_lojack: float = parameter(0.17, 0, 1, "Five behind: first to act at a table of six.")
    open_hijack: float = parameter(0.21, 0, 1, "Four behind.")
    open_cutoff: float = parameter(0.28, 0, 1, "Three behind.")
    open_button: float = parameter(0.43, 0, 1, "On the button.")
    open_small_blind: float = parameter(0.40, 0, 1, "In the small blind.")
    open_heads_up: float = parameter(0.80, 0, 1, "On the button at a table of two.")


class Score(Parameters):
    """Preflop: the hand score, and the gradient of its opening threshold."""

    pair_bonus: float = parameter(0.02, -0.3, 0.3, "Extra score for a pair.")
    suited_bonus: float = parameter(0.02, -0.3, 0.3, "Extra score for suited cards.")
    connected_bonus: float = parameter(0.02, -0.3, 0.3, "Extra score for touching ranks.")
    open_score_early: float = parameter(0.88, 0, 1, "Score that opens first of nine.")
    open_score_late: float = parameter(0.58, 0, 1, "Score that opens on the button or small blind.")
    open_score_heads_up: float = parameter(0.18, 0, 1, "Score that opens at a table of two.")
    position_exponent: float = parameter(2.0, 0.5, 5, "Curve of the gradient between the two.")
    playing_order: bool = option(False, "Outside hold'em, rank hands by how they play, not all-in.")


class Widths(Parameters):
    """Preflop: answering raises, short stacks and sizes."""

    isolate_share: float = parameter(0.75, 0, 1.5, "Of the opening range, what raises a limper.")
    blind_raise_width: float = parameter(0.14, 0, 1, "Hands that raise limpers from a blind.")
    overlimp_share: float = parameter(1.0, 0, 3, "Of the opening range, what limps behind.")
    cold_call_share: float = parameter(0.45, 0, 2, "Hands that play on, over the opener's width.")
    blind_defence_share: float = parameter(1.3, 0, 3, "The same, in the big blind.")
    widest_call: float = parameter(1.0, 0, 1, "The most hands that call a raise.")
    three_bet_share: float = parameter(0.22, 0, 1, "Hands that 3-bet, over the opener's width.")
    defend_share: float = parameter(0.45, 0, 1, "Of a raising range, what plays on when re-raised.")
    squeeze_defence: float = parameter(0, 0, 1, "Of a calling range, the least that plays on then.")
    four_bet_share: float = parameter(0.11, 0, 1, "Of a raising range, what raises again.")
    price_exponent: float = parameter(1.8, 0, 5, "How sharply the price changes calling widths.")
    shove_call_margin: float = parameter(
        1.05, 0.8, 1.5, "Equity over pot odds to call off a stack."
    )
    push_fold_bb: float = parameter(12, 0, 30, "Stack at which opens become shoves.")
    push_width: float = parameter(0.58, 0.1, 1, "Hands that shove 10 big blinds into one player.")
    open_size: float = parameter(2.5, 2, 6, "An open, in big blinds, plus one for each limper.")
    three_bet_size: float = parameter(3.2, 2, 6, "A 3-bet in position, as a multiple of the open.")
    four_bet_size: float = parameter(2.3, 2, 4, "Later raises, as a multiple of the last.")
    ante_size: float = parameter(0, 0, 2, "Added to an open for each big blind of antes.")
    ante_raises: float = parameter(0, 0, 1, "How fast raising ranges widen with those antes.")
    ante_limps: float = parameter(0, 0, 1, "How fast limping ranges do.")
    any_limp_odds: float = parameter(0.15, 0, 0.5, "Pot odds below which every hand limps.")
    usual_vpip: float = parameter(0.3, 0.1, 0.9, "Of a table that is neither loose nor tight.")
