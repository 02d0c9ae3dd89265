"""Preflop by position thresholds: one opening width for each seat."""

from typing import ClassVar

from railbird.bots.parameters import Parameters, parameter
from railbird.bots.policy import Settings
from railbird.bots.preflop.widths import WidthPolicy, Widths


class Thresholds(Parameters):
    """Preflop: the share of hands that each position opens."""

    open_early: float = parameter(0.12, 0, 1, "Six or more players behind.")
    open_lojack: float = parameter(0.17, 0, 1, "Five behind: first to act at a table of six.")
    open_hijack: float = parameter(0.21, 0, 1, "Four behind.")
    open_cutoff: float = parameter(0.28, 0, 1, "Three behind.")
    open_button: float = parameter(0.43, 0, 1, "On the button.")
    open_small_blind: float = parameter(0.40, 0, 1, "In the small blind.")
    open_heads_up: float = parameter(0.80, 0, 1, "On the button at a table of two.")


class ThresholdPolicy(WidthPolicy):
    groups: ClassVar[tuple[type[Parameters], ...]] = (Thresholds, Widths)

    def __init__(self, settings: Settings) -> None:
        by = settings.of(Thresholds)
        opens = [by.open_heads_up, by.open_small_blind, by.open_button, by.open_cutoff]
        opens += [by.open_hijack, by.open_lojack] + [by.open_early] * 4
        super().__init__(settings, opens)
