"""A decision to make: the view, and what the bot believes about its opponents."""

from typing import Final

from railbird.cards.holdings import Weights
from railbird.game.view import View
from railbird.opponents.model import OpponentModel
from railbird.opponents.tendencies import TIERS, Tendencies


class Spot:
    """Reads are made only when a policy asks, because most decisions need few of them."""

    def __init__(self, view: View, model: OpponentModel, mood: float = 0.0) -> None:
        self.view: Final = view
        self.model: Final = model
        self.mood: Final = mood  # A persona's level of tilt.
        self.effort_share = 1.0  # Of the search that a policy would otherwise make.
        self._tier = ""

    @property
    def tier(self) -> str:
        """The least informed tier that this decision drew on."""
        return self._tier or TIERS[0]

    def tendencies(self, seat: int) -> Tendencies:
        return self._noted(self.model.tendencies(self.view.players[seat].name))

    def note_tiers(self, seats: list[int]) -> None:
        """For a decision that rests on reads which were made earlier."""
        for seat in seats:
            self.tendencies(seat)

    def table_tendencies(self) -> Tendencies:
        return self._noted(self.model.table_tendencies())

    def range_of(self, seat: int) -> Weights:
        self.tendencies(seat)
        return self.model.range_of(self.view, seat)

    def _noted(self, tendencies: Tendencies) -> Tendencies:
        tier = tendencies.tier
        if tier != self._tier and (not self._tier or TIERS.index(tier) < TIERS.index(self._tier)):
            self._tier = tier
        return tendencies
