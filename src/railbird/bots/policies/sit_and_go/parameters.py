"""The parameters of sit-and-go play. Every preset and persona has them."""

from railbird.bots.parameters import Parameters, parameter


class SitAndGo(Parameters):
    """Sit-and-gos: short stacks and the bubble. Cash games read none of these."""

    sng_push_bb: float = parameter(11, 0, 30, "Stack at which it only pushes or folds; 0 is never.")
    sng_push_shift: float = parameter(0, -3, 3, "Shift of its pushes; +0.7 doubles a narrow range.")
    sng_call_shift: float = parameter(0, -3, 3, "The same, for its calls of a short all-in.")
    icm_awareness: float = parameter(1, 0, 1, "At 0 it plays for chips, and at 1 for prizes.")
    rival_icm_awareness: float = parameter(0.6, 0, 1, "The same, as it assumes of its opponents.")
