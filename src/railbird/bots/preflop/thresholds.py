"""Preflop by position thresholds: one opening width for each seat."""

from typing import ClassVar

from mypy_extensions import mypyc_attr

from railbird.bots.parameters import Parameters
from railbird.bots.policy import Settings
from railbird.bots.preflop.parameters import Thresholds, Widths
from railbird.bots.preflop.widths import WidthPolicy


@mypyc_attr(allow_interpreted_subclasses=True)
class ThresholdPolicy(WidthPolicy):
    groups: ClassVar[tuple[type[Parameters], ...]] = (Thresholds, Widths)

    def __init__(self, settings: Settings) -> None:
        by = settings.of(Thresholds)
        opens = [by.open_heads_up, by.open_small_blind, by.open_button, by.open_cutoff]
        opens += [by.open_hijack, by.open_lojack] + [by.open_early] * 4
        super().__init__(settings, opens)
