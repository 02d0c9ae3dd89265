"""A decision to make: the view, and what the bot believes about its opponents."""

from typing import Final, Literal

from railbird.bots.parameters import Parameters, option, parameter
from railbird.cards.holdings import Weights
from railbird.equity.potential import Metrics, hand_metrics
from railbird.game.view import View
from railbird.opponents.model import OpponentModel
from railbird.opponents.tendencies import TIERS, Tendencies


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


class Spot:
    """Reads are made only when a policy asks, because most decisions need few of them."""

    __slots__ = ("_tier", "model", "mood", "view")

    def __init__(self, view: View, model: OpponentModel, mood: float = 0.0) -> None:
        self.view: Final = view
        self.model: Final = model
        self.mood: Final = mood  # A persona's level of tilt.
        self._tier = ""

    @property
    def tier(self) -> str:
        """The least informed tier that this decision drew on."""
        return self._tier or TIERS[0]

    def tendencies(self, seat: int) -> Tendencies:
        return self._noted(self.model.tendencies(self.view.players[seat].name))

    def table_tendencies(self) -> Tendencies:
        return self._noted(self.model.table_tendencies())

    def range_of(self, seat: int) -> Weights:
        self.tendencies(seat)
        return self.model.range_of(self.view, seat)

    def metrics(self, lookahead: int) -> Metrics:
        """Our hand against every opponent's range."""
        view = self.view
        ranges = [self.range_of(seat) for seat in view.opponents]
        return hand_metrics(view.hole, view.board, ranges, lookahead, view.setup.variant)

    def _noted(self, tendencies: Tendencies) -> Tendencies:
        tier = tendencies.tier
        if tier != self._tier and (not self._tier or TIERS.index(tier) < TIERS.index(self._tier)):
            self._tier = tier
        return tendencies
