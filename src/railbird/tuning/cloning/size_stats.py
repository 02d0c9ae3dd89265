"""The sizes of a player's bets and raises, counted alike for the real player and the clone."""

from collections import Counter, defaultdict
from typing import Final

import numpy as np

from railbird.bots.personas.sizes import rounded
from railbird.game.action import CALL, FOLD, PREFLOP, RAISE
from railbird.game.event import HandEnded

SMALL: Final = 0.4
LARGE: Final = 0.8
"""A bet of under `SMALL` pots is small, and one of over `LARGE` is large."""
BIG_OPEN: Final = 4.5
"""Big blinds, above which an open is big."""
SHARES: Final = {
    "small_bets": f"Bets under {SMALL} pots",
    "large_bets": f"Bets over {LARGE} pots",
    "big_opens": f"Opens over {BIG_OPEN} bb",
    "round_amounts": "Round amounts",
}
RANGES: Final = {
    "open": "Open, bb",
    "three_bet": "3-bet, × open",
    "flop_bet": "Flop bet, pots",
    "turn_bet": "Turn bet, pots",
    "river_bet": "River bet, pots",
    "raise": "Raise, × bet",
}
"""The statistics, with their labels. A range is the 5th, 50th and 95th percentile of a size."""
_BETS: Final = ("flop_bet", "turn_bet", "river_bet")


def bet_class(pots: float) -> int:
    """-1 for a small bet, 1 for a large one, and 0 between."""
    return (pots > LARGE) - (pots < SMALL)


def is_round(chips: int) -> bool:
    """A multiple of 5 with no rounder amount within a twentieth: 350 or 1,500, and not 360."""
    return chips % 5 == 0 and rounded(chips, 0.05) == chips


class SizeTally:
    """Opens are first in. Of the all-ins, only bets after the flop count."""

    def __init__(self) -> None:
        self._sizes: Final[defaultdict[str, Counter[float]]] = defaultdict(Counter)
        self._hits: Final[Counter[str]] = Counter()
        self._chances: Final[Counter[str]] = Counter()

    def add(self, hand: HandEnded, seat: int) -> None:
        setup = hand.setup
        blind, called = max(setup.big_blind, *setup.blinds), False
        put_in = setup.blinds[seat]
        rivals = {at: had - setup.antes[at] for at, had in enumerate(setup.stacks) if at != seat}
        for acted in hand.actions:
            called |= acted.kind is CALL
            if acted.seat == seat:
                put_in += acted.paid
            elif acted.kind is FOLD:
                del rivals[acted.seat]
            if acted.seat != seat or acted.kind is not RAISE:
                continue
            faced = acted.to - acted.paid + acted.to_call
            if acted.street is not PREFLOP and not acted.raises:
                pots = acted.to / acted.pot
                self._sizes[_BETS[acted.street - 1]][round(pots, 2)] += 1
                self._note("small_bets", bet_class(pots) < 0)
                self._note("large_bets", bet_class(pots) > 0)
            # With the deeper stack, a person pushes it all and a bot only what can be called.
            if acted.all_in or put_in >= max(rivals.values()):
                continue
            self._note("round_amounts", is_round(acted.to))
            if acted.street is PREFLOP and not acted.raises and not called:
                self._sizes["open"][round(acted.to / blind, 2)] += 1
                self._note("big_opens", acted.to > BIG_OPEN * blind)
            elif acted.street is PREFLOP and acted.raises == 1:
                self._sizes["three_bet"][round(acted.to / faced, 2)] += 1
            elif acted.street is not PREFLOP and acted.raises:
                self._sizes["raise"][round(acted.to / faced, 2)] += 1

    def pairs(self) -> dict[str, tuple[int, int]]:
        """Each share's (hits, chances)."""
        return {key: (self._hits[key], self._chances[key]) for key in SHARES}

    def rates(self) -> dict[str, float | None]:
        return {key: pair[0] / pair[1] if pair[1] else None for key, pair in self.pairs().items()}

    def count(self, key: str) -> int:
        """How many sizes stand behind a share or a range."""
        return self._chances[key] if key in SHARES else self._sizes[key].total()

    def ranges(self) -> dict[str, list[float] | None]:
        found: dict[str, list[float] | None] = dict.fromkeys(RANGES)
        for key in filter(self.count, RANGES):
            sizes, counts = np.array(sorted(self._sizes[key].items())).T
            marks = np.array([0.05, 0.5, 0.95]) * counts.sum()
            found[key] = sizes[counts.cumsum().searchsorted(marks)].tolist()
        return found

    def _note(self, key: str, hit: bool) -> None:
        self._hits[key] += hit
        self._chances[key] += 1
