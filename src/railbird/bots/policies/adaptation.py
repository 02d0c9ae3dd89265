"""How opponents' statistics move a policy's numbers."""

from typing import Final

from railbird.bots.policies.spot import Spot
from railbird.opponents.tendencies import DEFAULT_TENDENCIES

# Lists, because mypyc miscompiles a module's constant tuple of floats.
_VPIP: Final = [0.15, 0.45]
_FOLD_TO_BET: Final = [0.25, 0.65]
_AF: Final = [0.3, 3.0]


def clamp(value: float, low: float, high: float) -> float:
    return low if value < low else high if value > high else value


def looseness(vpip: float, usual: float = DEFAULT_TENDENCIES.vpip) -> float:
    """1 for a standard player. It is also the preflop multiplier, from the table's VPIP."""
    return clamp(vpip / usual, 0.7, 1.4)


def _floated(driver: float, drivers: list[float], first: float, last: float) -> float:
    return first + (last - first) * clamp((driver - drivers[0]) / (drivers[1] - drivers[0]), 0, 1)


class Opposition:
    """The players whom a postflop decision is about, summed up.

    Facing a bet, their style is the bettor's. First in, it is the mean of those in the hand.
    """

    def __init__(self, spot: Spot) -> None:
        view = spot.view
        bettor = view.aggressor if view.legal.to_call else None
        self.vpip = self.af = self.aggression = self.fold_to_bet = 0.0
        self.all_fold_to_bet = 1.0
        self.known = False
        counted = 0
        for seat in view.opponents:
            tendencies = spot.tendencies(seat)
            self.all_fold_to_bet *= tendencies.fold_to_bet if view.players[seat].stack else 0.0
            if bettor is None or seat == bettor:
                counted += 1
                self.vpip += tendencies.vpip
                self.af += tendencies.af
                self.aggression += tendencies.aggression
                self.fold_to_bet += tendencies.fold_to_bet
                self.known = self.known or tendencies.tier != DEFAULT_TENDENCIES.tier
        counted = max(counted, 1)  # The bettor may have folded out of turn.
        self.vpip /= counted
        self.af /= counted
        self.aggression /= counted
        self.fold_to_bet /= counted

    # Each floating parameter is a factor on the configured value: the floated value over the
    # static default. So the defaults float between the stated end points, and tuning still works.

    def fold_freq_factor(self) -> float:
        return _floated(self.fold_to_bet, _FOLD_TO_BET, 0.25, 1.0) / 0.625 if self.known else 1.0

    def bluff_divisor_factor(self) -> float:
        return _floated(self.fold_to_bet, _FOLD_TO_BET, 3.0, 1.5) / 2.25 if self.known else 1.0

    def call_base_factor(self) -> float:
        return _floated(self.af, _AF, 0.50, 0.38) / 0.40 if self.known else 1.0

    def value_size_factor(self) -> float:
        return _floated(self.vpip, _VPIP, 0.60, 0.75) / 0.67 if self.known else 1.0
