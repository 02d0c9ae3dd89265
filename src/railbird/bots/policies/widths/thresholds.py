"""Preflop by position thresholds: one opening width for each seat."""

from typing import ClassVar

from mypy_extensions import mypyc_attr

from railbird.bots.parameters import BotSettings, Parameters
from railbird.bots.policies.widths.parameters import Thresholds, Widths
from railbird.bots.policies.widths.policy import WidthPolicy


@mypyc_attr(allow_interpreted_subclasses=True)
class ThresholdPolicy(WidthPolicy):
    groups: ClassVar[tuple[type[Parameters], ...]] = (Thresholds, Widths)

    def __init__(self, settings: BotSettings) -> None:
        seat = settings.of(Thresholds)
        opens = [seat.open_heads_up, seat.open_small_blind, seat.open_button, seat.open_cutoff]
        opens += [seat.open_hijack, seat.open_lojack] + [seat.open_early] * 4
        super().__init__(settings, opens)
