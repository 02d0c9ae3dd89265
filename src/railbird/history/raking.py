"""A room's rake, worked out from what it took: no history says how it was set."""

from collections import defaultdict, deque
from collections.abc import Iterable, Iterator
from math import inf, log2
from typing import Final

import numpy as np

from railbird.errors import RailbirdError
from railbird.game.rules import Rake
from railbird.history.replayed import Replayed

_SIZES: Final = 32
"""Pots are tallied by size, with two steps for each doubling."""
_SHARE_STEPS: Final = 400
_CAP_STEPS: Final = 4
"""In a big blind. Both are rounded, so that one more hand seldom changes them."""
_READ_AHEAD: Final = 200


class RakeTally:
    """For one game and stake. Fees and jackpot drops count as rake."""

    def __init__(self) -> None:
        self._sums: Final = np.zeros((_SIZES + 1, 3))
        """Hands, pots and rakes, in big blinds. The last row is of the hands with no flop."""

    def add(self, replayed: Replayed) -> None:
        hand = replayed.played
        if hand.result is not None and hand.result.stacks is not None and hand.pot:
            pot, rake = (chips / hand.setup.big_blind for chips in (hand.pot, hand.result.rake))
            size = min(int(2 * log2(1 + pot)), _SIZES - 1) if hand.board else _SIZES
            self._sums[size] += 1, pot, rake

    def rake(self, big_blind: int) -> Rake:
        """The share and cap that fit best, in the chips of a table with this big blind."""
        hands, pots, rakes = self._sums[:-1][self._sums[:-1, 0] > 0].T
        if not rakes.any():
            return Rake()
        # One fit for each size from which the cap might hold, and a last one with no cap.
        shares = rakes.cumsum() / pots.cumsum()
        caps = np.append((rakes[::-1].cumsum() / hands[::-1].cumsum())[-2::-1], inf)
        misses = np.minimum(np.outer(shares, pots), np.outer(caps, hands)) - rakes
        best = -1 - int((misses**2 / pots).sum(axis=1).round(9)[::-1].argmin())
        share, cap, (_, early_pots, early_rakes) = shares[best], caps[best], self._sums[-1]
        return Rake(
            min(1, round(share * _SHARE_STEPS) / _SHARE_STEPS),
            None if cap == inf else round(round(cap * _CAP_STEPS) / _CAP_STEPS * big_blind),
            no_flop_no_drop=bool(early_rakes <= share / 2 * early_pots),
        )


def with_rake(hands: Iterable[Replayed]) -> Iterator[tuple[Replayed, Rake]]:
    """Each hand with its game's rake. It reads ahead, so that the first hands know theirs too."""
    tallies: dict[tuple[str, str], RakeTally] = defaultdict(RakeTally)
    waiting: deque[Replayed] = deque()

    def first() -> tuple[Replayed, Rake]:
        replayed = waiting.popleft()
        setup, tally = replayed.played.setup, tallies[replayed.site, replayed.stakes]
        return replayed, setup.rules.rake if setup.rules.rake.share else tally.rake(setup.big_blind)

    stopped = None
    try:
        for replayed in hands:
            tallies[replayed.site, replayed.stakes].add(replayed)
            waiting.append(replayed)
            if len(waiting) > _READ_AHEAD:
                yield first()
    except (KeyboardInterrupt, RailbirdError) as error:
        stopped = error  # The hands that were read before it are still given.
    while waiting:
        yield first()
    if stopped:
        raise stopped
