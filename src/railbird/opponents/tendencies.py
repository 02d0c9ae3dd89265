"""What to expect of a player: a profile's moving averages, shrunk and blended with the table's."""

from math import exp
from typing import Final

from railbird.opponents import habits, stats
from railbird.opponents.profile import Profile, shortness

TIERS: Final = ("defaults", "table", "blend", "player")
TABLE_HANDS: Final = 5
BLEND_HANDS: Final = 20
PLAYER_HANDS: Final = 50

_PRIOR_CHANCES: Final = 3.0
"""A rate starts from this many imagined chances: a player's at the table's rate, and so on."""
_SEAT_EFFECT: Final = 1.1
"""What a unit of `shortness` adds to the log-odds of VPIP and PFR."""

# One for each of `habits.TRACKED`. AF is held as the share of bets among bets and calls.
_DEFAULT_RATES: Final = [0.30, 0.18, 0.07, 0.6, 0.30, 0.55, 0.45, 0.45]
_DEFAULT_RATES.extend([0.35, 0.10, 0.50, 0.03, 0.35, 0.15, 0.20])
_NO_COUNTS: Final = [0.0] * habits.WIDTH


class Tendencies:
    """Estimated rates, with the tier that they came from. `vpip` and `pfr` are for six seats."""

    def __init__(
        self, tier: str, hands: int, rates: list[float], counts: list[float] | None = None
    ) -> None:
        self.tier: Final = tier
        self.hands: Final = hands
        self.rates: Final = rates  # In the order of `habits.TRACKED`.
        self.counts: Final = counts or _NO_COUNTS  # The player's own, decayed.
        self.vpip: Final = rates[stats.VPIP // 2]
        self.pfr: Final = rates[stats.PFR // 2]
        self.three_bet: Final = rates[stats.THREE_BET // 2]
        self.af: Final = rates[stats.AF // 2] / (1 - rates[stats.AF // 2])
        self.wtsd: Final = rates[stats.WTSD // 2]
        self.cbet: Final = rates[stats.CBET // 2]
        self.fold_to_cbet: Final = rates[stats.FOLD_TO_CBET // 2]
        self.fold_to_bet: Final = rates[stats.FOLD_TO_BET // 2]
        self.bet: Final = rates[habits.BET // 2]
        self.raise_bet: Final = rates[habits.RAISE_BET // 2]
        self.fold_to_reraise: Final = rates[habits.FOLD_TO_RERAISE // 2]
        self.shove: Final = rates[habits.SHOVE // 2]
        self.large_bet: Final = rates[habits.LARGE_BET // 2]
        self.overbet: Final = rates[habits.OVERBET // 2]
        self.bluff: Final = rates[habits.BLUFF // 2]
        # How often a postflop decision is a bet or raise, if one in three faces a bet.
        self.aggression: Final = (2 * self.bet + self.raise_bet) / 3

    def __repr__(self) -> str:
        rates = ", ".join([f"{key}={getattr(self, key):.2f}" for key in habits.TRACKED])
        return f"Tendencies({self.tier}, {self.hands} hands, {rates})"


DEFAULT_TENDENCIES: Final = Tendencies("defaults", 0, _DEFAULT_RATES)


def table_tendencies(table: Profile) -> Tendencies:
    """The pooled tendencies of a table, or the defaults for its first few hands."""
    if table.hands < TABLE_HANDS:
        return Tendencies("defaults", table.hands, _DEFAULT_RATES)
    return Tendencies("table", table.hands, _shrunk(table, _DEFAULT_RATES, 1.0))


def player_tendencies(player: Profile, table: Tendencies) -> Tendencies:
    """A player's tendencies, which take over from the table's as their hands add up."""
    hands = player.hands
    if hands < BLEND_HANDS:
        return Tendencies(table.tier, hands, table.rates)
    weight = min(1.0, (hands - BLEND_HANDS) / (PLAYER_HANDS - BLEND_HANDS))
    tier = "blend" if hands < PLAYER_HANDS else "player"
    return Tendencies(tier, hands, _shrunk(player, table.rates, weight), player.recent[:])


def at_seats(rate: float, seats: int) -> float:
    """A six-seat VPIP or PFR as it would show at a table of another size."""
    return _shifted(rate, _SEAT_EFFECT * shortness(seats))


def player_type(tendencies: Tendencies) -> str:
    """The name that a tracker would give this style."""
    if tendencies.hands < PLAYER_HANDS:  # Until then the rates are partly the table's.
        return "unknown"
    vpip = tendencies.vpip
    aggressive = tendencies.pfr >= 0.5 * vpip and tendencies.af >= 1
    if vpip < 0.15:
        return "nit"
    if vpip < 0.30:
        return "tight-aggressive" if aggressive else "tight-passive"
    if aggressive:
        return "maniac" if vpip >= 0.5 and tendencies.af >= 2.5 else "loose-aggressive"
    return "calling station" if vpip >= 0.4 and tendencies.fold_to_bet < 0.35 else "loose-passive"


def _shifted(rate: float, log_odds: float) -> float:
    scaled = rate * exp(log_odds)
    return scaled / (scaled + 1 - rate)


def _shrunk(profile: Profile, priors: list[float], weight: float) -> list[float]:
    recent = profile.recent
    dealt = recent[stats.VPIP + 1]
    seat_shift = _SEAT_EFFECT * profile.recent_shortness / dealt if dealt else 0.0
    rates = []
    for index, prior in enumerate(priors):
        place = 2 * index
        hits, chances = recent[place], recent[place + 1]
        if place == stats.AF:
            chances += hits
        if place <= stats.PFR and seat_shift:
            imagined = _PRIOR_CHANCES * _shifted(prior, seat_shift)
            rate = _shifted((hits + imagined) / (chances + _PRIOR_CHANCES), -seat_shift)
        else:
            rate = (hits + _PRIOR_CHANCES * prior) / (chances + _PRIOR_CHANCES)
        rates.append(prior + weight * (rate - prior))
    return rates
