"""The parameters of how a bot reads its opponents."""

from typing import Literal

from railbird.bots.parameters import Parameters, option, parameter


class Reading(Parameters):
    """How a bot reads its opponents."""

    adaptive_mode: bool = option(False, "Learn each opponent, and adjust to what is learnt.")
    ranges: Literal["random", "fixed", "vpip", "actions"] = option(
        "fixed",
        "Opponents hold anything, one fixed range, a range by VPIP, or what they play like.",
    )
    strong_hands_fraction: float = parameter(0.35, 0.02, 1, "Share of hands in the fixed range.")
    range_looseness: float = parameter(0.10, 0.01, 1, "Width of the fixed range's soft edge.")
    range_floor: float = parameter(0.02, 0, 1, "Weight of hands outside the fixed range.")
