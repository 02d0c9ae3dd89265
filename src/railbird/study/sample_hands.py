"""Hands for somebody who has none yet: a player with leaks, among five regulars."""

from collections.abc import Callable, Iterator
from datetime import date, datetime, time, timedelta
from typing import Final

from railbird.arena.seeds import Stream, derive_seed, stream_rng
from railbird.arena.stakes import Stakes
from railbird.arena.table import Table
from railbird.bots.spec import BotSpec
from railbird.game.dealer import shuffled_deals
from railbird.game.hand import Hand
from railbird.history.replayed import Replayed
from railbird.store.library.intake import HandSource
from railbird.store.library.library import Library
from railbird.study.search import SAMPLE_ROOM as SAMPLE_ROOM

SAMPLE_PLAYER: Final = "Sam (sample)"
"""Not `Hero`, which is the user's own name at most rooms."""
SAMPLE_HANDS: Final = 2000
SESSION_HANDS: Final = 400

_LEAKS: Final = {
    # Pays off the turn and the river.
    "turn_call": 0.9,
    "river_call": 1.6,
    "air_call": 0.8,
    # Limps weak hands, and then calls a raise with them.
    "limp_width": 0.4,
    "limp_call": 1.0,
    # Checks hands that are worth a bet.
    "turn_bet": -1.2,
    "river_bet": -1.6,
}
_REGULARS: Final = {
    "Tess (sample)": "tourist",
    "Grant (sample)": "granite",
    "Willa (sample)": "wildfire",
    "Barney (sample)": "barnacle",
    "Abby (sample)": "abacus",
}
SAMPLE_NAMES: Final = (SAMPLE_PLAYER, *_REGULARS)
_STAKES: Final = Stakes(rake=0.05, rake_cap=3)
_SOURCE: Final = HandSource.of_table("samples", SAMPLE_ROOM)


def play_samples(hands: int = SAMPLE_HANDS, seed: int = 0) -> Iterator[Replayed]:
    """An evening's session a day, up to yesterday. A seed gives the same hands on any day."""
    names = list(SAMPLE_NAMES)
    specs = [BotSpec.preset("abacus").overridden(_LEAKS), *map(BotSpec.preset, _REGULARS.values())]
    table = Table(specs, names, [derive_seed(seed, Stream.BOT, at) for at in range(len(names))])
    rng = stream_rng(seed, Stream.DECK)
    deals = shuffled_deals(rng, len(names), _STAKES.variant)
    sessions = -(-hands // SESSION_HANDS)
    first = datetime.combine(date.today() - timedelta(days=sessions), time(19))
    for number in range(hands):
        session, dealt = divmod(number, SESSION_HANDS)
        if session and not dealt:
            names = [names[at] for at in rng.permutation(len(names))]
        names = [*names[1:], names[0]]
        hand = table.play(_STAKES.setup(names), next(deals), number + 1)
        yield Replayed(
            SAMPLE_ROOM,
            number + 1,
            str(number + 1),
            hand=_as_seen_from(hand, names.index(SAMPLE_PLAYER)),
            site=SAMPLE_ROOM,
            table=SAMPLE_ROOM,
            time=first + timedelta(days=session, seconds=30 * dealt),
        )


def add_samples(
    library: Library, hands: int = SAMPLE_HANDS, progress: Callable[[int], None] = lambda _: None
) -> int:
    """Returns how many were new. `progress` hears how many have been played."""
    with library.intake() as intake:
        for played, hand in enumerate(play_samples(hands), 1):
            intake.add(hand, _SOURCE)
            progress(played)
    return intake.new


def _as_seen_from(hand: Hand, seat: int) -> Hand:
    assert hand.result is not None
    seen = hand.fork()
    for other, shown in enumerate(hand.result.shown):
        if other != seat:
            seen.holes[other] = shown
    return seen
