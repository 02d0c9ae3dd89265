"""A room's rake, worked out from what it took: no history says how it was set."""

from collections import defaultdict
from typing import Final

from railbird.game.rules import Rake
from railbird.history.replayed import Replayed

_SHARE_STEPS: Final = 400
_CAP_STEPS: Final = 4
"""In a big blind. Both are rounded, so that one more hand seldom changes them."""
_UNCAPPED: Final = 0.75
"""Of the largest rake. A pot that paid less has not met the cap."""


class RakeTally:
    """For one game and stake. Fees and jackpot drops count as rake."""

    def __init__(self) -> None:
        self._pots: Final[dict[int, float]] = defaultdict(float)
        self._rakes: Final[dict[int, float]] = defaultdict(float)
        """Both in big blinds, of hands with a flop, summed by the size of the rake."""
        self._early_pots = self._early_rakes = 0.0

    def add(self, replayed: Replayed) -> None:
        hand = replayed.played
        if hand.result is None or hand.result.stacks is None:
            return
        pot, rake = (chips / hand.setup.big_blind for chips in (hand.pot, hand.result.rake))
        if hand.board:
            size = round(rake * _CAP_STEPS)
            self._pots[size] += pot
            self._rakes[size] += rake
        else:
            self._early_pots += pot
            self._early_rakes += rake

    def rake(self, big_blind: int) -> Rake:
        """In the chips of a table with this big blind."""
        if not any(self._rakes.values()):
            return Rake()
        most = max(self._pots)
        below = [size for size in self._pots if size < _UNCAPPED * most]
        sizes = below if any(self._rakes[size] for size in below) else list(self._pots)
        share = sum(self._rakes[size] for size in sizes) / sum(self._pots[size] for size in sizes)
        capped = self._rakes[most] < 0.9 * share * self._pots[most]
        return Rake(
            round(share * _SHARE_STEPS) / _SHARE_STEPS,
            round(most / _CAP_STEPS * big_blind) if capped else None,
            no_flop_no_drop=self._early_rakes <= share / 2 * self._early_pots,
        )
