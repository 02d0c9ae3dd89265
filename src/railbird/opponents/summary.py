"""A profile as the commands and pages show it."""

import re
from typing import Any

from railbird.cards.order import class_percentile
from railbird.cards.variant import HOLDEM, OMAHA, SHORT_DECK, Variant
from railbird.game.action import Action
from railbird.game.hand import Hand
from railbird.game.rules import Setup
from railbird.opponents.action_model import shipped_model
from railbird.opponents.circumstances import faced_now, style_of
from railbird.opponents.habits import TRACKED
from railbird.opponents.profile import Profile, showdown_counts
from railbird.opponents.tendencies import Tendencies, player_type


def headline(profile: Profile, tendencies: Tendencies) -> dict[str, Any]:
    """What a list of players shows."""
    style = {"type": player_type(tendencies), "tier": tendencies.tier}
    return {"hands": profile.hands, **style, "stats": profile.tally.pairs()}


def summarize(profile: Profile, tendencies: Tendencies) -> dict[str, Any]:
    """Plain data: raw counts in `stats`, and in `tendencies` the estimates that the bots use."""
    return headline(profile, tendencies) | {
        "tendencies": {key: getattr(tendencies, key) for key in TRACKED},
        "showdowns": showdown_counts(profile),
        "accuracy": profile.accuracy.summary(),
    }


def stakes_variant(stakes: str) -> Variant:
    """The game that a key such as `cash_plo_1_2` belongs to."""
    game = stakes.partition("_")[2].partition("_")[0]
    return {"plo": OMAHA, "sd": SHORT_DECK}.get(game, HOLDEM)


def stakes_order(stakes: str) -> tuple[str, list[float], str]:
    """A sort key: by game, and then by big blind and small blind, or by seats."""
    game = re.split(r"\d", stakes, maxsplit=1)[0]
    return game, [float(size) for size in re.findall(r"\d+(?:\.\d+)?", stakes)[::-1]], stakes


def starting_range(tendencies: Tendencies, variant: Variant = HOLDEM) -> list[float]:
    """For each cell of the grid, the chance that it is played first in from a six-seat cutoff."""
    hand = Hand(Setup.standard("123456", [200] * 6, 1, 2, variant=variant), [()] * 6)
    hand.apply(Action.fold())
    hand.apply(Action.fold())
    first_in = faced_now(hand.view())
    played = shipped_model(variant).gate_chances(first_in, style_of(tendencies, True))[0]
    in_deck = class_percentile(variant) < 1
    return [round(chance, 3) for chance in (played * in_deck).tolist()]
