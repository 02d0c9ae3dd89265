"""The parameters of sit-and-go play. Every preset and persona has them."""

from railbird.bots.parameters import Parameters, parameter


class SitAndGo(Parameters):
    """Sit-and-gos: short stacks and the bubble. Cash games read none of these."""

    sng_push_bb: float = parameter(11, 0, 30, "Stack at which it only pushes or folds; 0 is never.")
    sng_push_shift: float = parameter(0, -3, 3, "Shift of its pushes; +0.7 doubles a narrow range.")
    sng_call_shift: float = parameter(0, -3, 3, "The same, for its calls of a short all-in.")
    icm_awareness: float = parameter(1, 0, 1, "At 0 it plays for chips, and at 1 for prizes.")
    rival_icm_awareness: float = parameter(1, 0, 1, "The same, as it assumes of its opponents.")
    sng_loose_read: float = parameter(1, 0, 3, "How fast that falls for one who plays many hands.")
    sng_tight_read: float = parameter(0, 0, 1, "How far few hands played mean few all-ins too.")
    sng_pressure: float = parameter(6, 0, 20, "How much more it raises those with more to lose.")
    sng_caution: float = parameter(4, 0, 20, "How much less it raises those with less to lose.")
    sng_later_risk: float = parameter(1, 0, 3, "What later bets add to a call's risk premium.")
