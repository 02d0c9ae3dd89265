"""A quick run of hands that shows a persona's statistics, and its worst plays."""

from typing import Any, Final

from railbird.arena.duplicate import Lineup
from railbird.arena.seeds import Stream, derive_seed, stream_rng
from railbird.arena.stakes import BIG_BLIND, Stakes
from railbird.bots.personas.cast import cast_names
from railbird.bots.spec import BotSpec
from railbird.cards.variant import Variant
from railbird.game.dealer import shuffled_deals
from railbird.interval import Rate
from railbird.study.audit import Audit
from railbird.workers.jobs import Report

SEATS: Final = 6
_HANDS_A_DRAW: Final = 5 * SEATS


def measure(bot: BotSpec, variant: Variant, hands: int, report: Report) -> dict[str, Any]:
    """Against draws from the cast: the same every time, so a change is the sliders' doing.

    It is all one sitting, because moods and reads take hundreds of hands to build up.
    """
    lineup = Lineup((bot, *map(BotSpec.preset, cast_names())), Stakes(variant))
    table = lineup.fresh_table([derive_seed(0, Stream.BOT, at) for at in range(len(lineup.names))])
    audit = Audit([bot.name])
    table.witness = audit.witness
    draw, rate = stream_rng(0, Stream.SEATING), Rate()
    deals = shuffled_deals(stream_rng(0, Stream.DECK), SEATS, variant)
    for first in range(0, hands, _HANDS_A_DRAW):
        names = [bot.name, *draw.permutation(lineup.names[1:])[: SEATS - 1].tolist()]
        setups = [lineup.stakes.setup(names[turn:] + names[:turn]) for turn in range(SEATS)]
        numbers, won = range(first, min(first + _HANDS_A_DRAW, hands)), 0
        for number in numbers:
            hand = table.play(setups[number % SEATS], next(deals), number + 1)
            audit.end_hand()
            won += hand.settle().won(hand.setup.names.index(bot.name))
        rate.add(100 * won / BIG_BLIND, len(numbers))
        report({"done": rate.hands, "total": hands})
    stats = table.observer.tally(bot.name).rates()
    won_at = {"bb_per_100": rate.mean, "ci95": rate.ci95}
    return {"hands": rate.hands, "stats": stats, **won_at, "audit": audit.to_json()}
