"""Sit-and-go reads that draw on how each opponent has played, and on their ranges."""

from railbird.bots.policies.adaptation import clamp, looseness
from railbird.bots.policies.metrics import read_metrics
from railbird.bots.policies.sit_and_go.reads import Reads
from railbird.bots.policies.split_pots import likely_split
from railbird.bots.policies.spot import Spot
from railbird.opponents.tendencies import DEFAULT_TENDENCIES


class WatchfulReads(Reads):
    def looseness(self, spot: Spot, seat: int) -> float:
        """Sound play is tight here, so that alone tells little."""
        factor = looseness(spot.tendencies(seat).vpip)
        return factor if factor > 1 else factor**self.leanings.given.sng_tight_read

    def awareness(self, spot: Spot, seat: int) -> float:
        """Whoever plays many hands minds the prizes less."""
        if seat == spot.view.seat:
            return self.leanings.awareness
        surplus = spot.tendencies(seat).vpip / DEFAULT_TENDENCIES.vpip - 1
        careless = clamp(self.leanings.given.sng_loose_read * surplus, 0.0, 1.0)
        return self.leanings.rivals_awareness * (1 - careless)

    def board_equity(self, spot: Spot) -> float:
        return read_metrics(spot, 2).ehs

    def calling_equity(self, spot: Spot) -> tuple[float, float]:
        split = likely_split(spot)
        return (split.equity, split.tie) if split else (self.board_equity(spot), 0.0)
