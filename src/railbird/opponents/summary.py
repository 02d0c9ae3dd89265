"""A profile as the commands and pages show it."""

from typing import Any

from railbird.cards.order import class_percentile
from railbird.cards.variant import HOLDEM, OMAHA, SHORT_DECK, Variant
from railbird.game.action import FOLD, PREFLOP
from railbird.game.event import Acted
from railbird.game.rules import Setup
from railbird.opponents.action_model import shipped_model
from railbird.opponents.habits import TRACKED
from railbird.opponents.profile import Profile
from railbird.opponents.profile_file import showdown_counts
from railbird.opponents.spots import spot_of, style_of
from railbird.opponents.tendencies import Tendencies, player_type


def summarize(profile: Profile, tendencies: Tendencies) -> dict[str, Any]:
    """Plain data: raw counts in `stats`, and in `tendencies` the estimates that the bots use."""
    return {
        "hands": profile.hands,
        "type": player_type(tendencies),
        "tier": tendencies.tier,
        "stats": profile.tally.pairs(),
        "tendencies": {key: getattr(tendencies, key) for key in TRACKED},
        "showdowns": showdown_counts(profile),
        "accuracy": profile.accuracy.summary(),
    }


def stakes_variant(stakes: str) -> Variant:
    """The game that a key such as `cash_plo_1_2` belongs to."""
    game = stakes.partition("_")[2].partition("_")[0]
    return {"plo": OMAHA, "sd": SHORT_DECK}.get(game, HOLDEM)


def starting_range(tendencies: Tendencies, variant: Variant = HOLDEM) -> list[float]:
    """For each cell of the grid, the chance that it is played first in from a six-seat cutoff."""
    setup = Setup.standard("123456", [200] * 6, 1, 2, variant=variant)
    folds = [Acted(seat, PREFLOP, FOLD, 0, 0, 2, 3, 200, 0, 8 - seat, True) for seat in (2, 3, 4)]
    spot = spot_of(setup, tuple(folds), 2)
    played = shipped_model(variant).gate_chances(spot, style_of(tendencies, True))[0]
    in_deck = class_percentile(variant) < 1
    return [round(chance, 3) for chance in (played * in_deck).tolist()]
