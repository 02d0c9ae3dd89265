"""A quick match that shows a persona's statistics."""

import random
from typing import Any, Final

from railbird.arena.duplicate import Lineup, play_sitting
from railbird.arena.interval import Rate
from railbird.arena.schedule import sittings
from railbird.arena.stakes import BIG_BLIND, Stakes
from railbird.bots.personas.cast import cast_names
from railbird.bots.spec import BotSpec
from railbird.cards.variant import Variant
from railbird.opponents.stats import Tally
from railbird.server.jobs.job import Report

SEATS: Final = 6
_DEALS_A_TABLE: Final = 25


def measure(bot: BotSpec, variant: Variant, hands: int, report: Report) -> dict[str, Any]:
    """At tables drawn from the cast: the same every time, so a change is the sliders' doing."""
    draw, rate, tally = random.Random(0), Rate(), Tally()
    for sitting in sittings(hands, SEATS, _DEALS_A_TABLE):
        specs = (bot, *map(BotSpec.preset, draw.sample(cast_names(), SEATS - 1)))
        names = tuple([spec.name for spec in specs])
        played = play_sitting(Lineup(specs, names, Stakes(variant), seed=0), sitting)
        rate.add(100 * sum([won[0] for won in played.won]) / BIG_BLIND, sum(played.hands))
        tally += played.tallies[0]
        report({"done": rate.hands, "total": hands})
    return {"hands": rate.hands, "stats": tally.rates(), "bb_per_100": rate.mean, "ci95": rate.ci95}
