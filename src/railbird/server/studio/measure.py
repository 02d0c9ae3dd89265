"""A quick match that shows a persona's statistics."""

import random
from typing import Any, Final

from railbird.arena.duplicate import Lineup
from railbird.arena.schedule import sittings
from railbird.arena.sitting import play_sitting
from railbird.arena.stakes import Stakes
from railbird.bots.personas.cast import cast_names
from railbird.bots.spec import BotSpec
from railbird.cards.variant import Variant
from railbird.interval import Rate
from railbird.opponents.stats import Tally
from railbird.workers.jobs import Report

SEATS: Final = 6
_DEALS_A_TABLE: Final = 25


def measure(bot: BotSpec, variant: Variant, hands: int, report: Report) -> dict[str, Any]:
    """At tables drawn from the cast: the same every time, so a change is the sliders' doing."""
    draw, rate, tally = random.Random(0), Rate(), Tally()
    for sitting in sittings(hands, SEATS, _DEALS_A_TABLE):
        specs = (bot, *map(BotSpec.preset, draw.sample(cast_names(), SEATS - 1)))
        played = play_sitting(Lineup(specs, Stakes(variant)), 0, sitting)[0].bots[bot.name]
        rate.add(played.rate.won, played.rate.hands)
        tally += played.tally
        report({"done": rate.hands, "total": hands})
    return {"hands": rate.hands, "stats": tally.rates(), "bb_per_100": rate.mean, "ci95": rate.ci95}
