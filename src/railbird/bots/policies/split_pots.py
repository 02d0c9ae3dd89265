"""What a hand takes from a pot that it may have to share.

The action model tells hands apart by strength, to which playing the board looks like holding
nothing. So here a bettor is read by who beats us, who ties, and what each would dare.
"""

from math import log2
from typing import Final

import numpy as np

from railbird.bots.policies import sizing
from railbird.bots.policies.adaptation import clamp
from railbird.bots.policies.spot import Spot
from railbird.cards.holdings import Weights, live_mask
from railbird.equity.board import holding_ranks, standing
from railbird.equity.evaluate import rank_hand
from railbird.equity.potential import strength_and_potential
from railbird.game.action import CALL, FLOP, PREFLOP, RAISE, RIVER
from railbird.game.view import View
from railbird.opponents.ranges import top_range
from railbird.opponents.tendencies import DEFAULT_TENDENCIES

OFTEN_TIED: Final = 0.04
"""Of all holdings. From here up, one card is enough to tie with us, or none."""
_SPLIT_MATTERS: Final = 0.15
"""The share of the bettor's range that must tie, for a pot to count as one that may be split."""
_BLUFFS: Final = 0.15
"""How readily a hand that we beat bets the pot, beside one that beats us."""
_LATER_BETS: Final = 0.05
"""The equity that a call needs in hand, with a card and a bet to come."""


class Split:
    """Our `equity` in the pot, the `price` of a call, and the chance `tie` that the bettor ties."""

    def __init__(self, spot: Spot, beaten: float) -> None:
        """`beaten` is the share of all holdings that beat ours. Two-card games only."""
        view = spot.view
        variant, to_call = view.setup.variant, view.legal.to_call
        ranks, ours = holding_ranks(view.board, variant), rank_hand(view.hole, view.board, variant)
        live = live_mask(view.hole + view.board, variant)
        pot = float(view.winnable_pot + to_call)
        self.tie = 0.0
        ranges: list[Weights] = []
        # The chance that nobody beats us and so many tie.
        sharing = [1.0]
        for seat in view.opponents:
            width = round(spot.model.top_share(view, seat), 2)
            weights = top_range(width, width / 2, 0.05, variant) * live
            seen = spot.tendencies(seat).bet / DEFAULT_TENDENCIES.bet
            bold, shown = clamp(seen, 0.3, 1.0), _strength_shown(view, seat)
            # A hand that ties bets the more freely, the less there is to run into.
            dares = _BLUFFS + (1 - _BLUFFS) * (1 - beaten) ** 4
            weights[ranks == ours] *= (bold * dares) ** shown
            weights[ranks < ours] *= (bold * _BLUFFS) ** shown
            total = float(weights.sum())
            wins = float(weights[ranks < ours].sum()) / total
            ties = float(weights[ranks == ours].sum()) / total
            both = zip([*sharing, 0.0], [0.0, *sharing], strict=True)
            sharing = [as_many * wins + one_fewer * ties for as_many, one_fewer in both]
            player = view.players[seat]
            pot += ties * clamp(view.me.bet + to_call - player.bet, 0, player.stack)
            if seat == view.aggressor:
                self.tie = ties
            ranges.append(np.asarray(weights, dtype=np.float32))
        equity = sum([chance / (others + 1) for others, chance in enumerate(sharing)])
        price = to_call / max(1.0, pot - view.setup.rules.rake.taken_from(int(pot), True))
        if view.street is not RIVER:
            hs, ppot, npot = strength_and_potential(view.hole, view.board, ranges, 2, variant)
            equity += (1 - hs) * ppot - hs * npot
            price += _LATER_BETS if sizing.can_raise(view) else 0.0
        self.equity: Final[float] = clamp(equity, 0.0, 1.0)
        self.price: Final[float] = price


def likely_split(spot: Spot) -> Split | None:
    """Facing a bet after the flop: None unless ties are a good part of what we face."""
    view = spot.view
    # On the flop both cards play, and in Omaha always two, so a tie is rare short of the nuts.
    if view.street is FLOP or len(view.hole) > 2:
        return None
    beaten, tied = standing(view.hole, view.board, view.setup.variant)
    if tied < OFTEN_TIED or beaten > 0.5:
        return None
    split = Split(spot, beaten)
    return split if split.tie >= _SPLIT_MATTERS or tied >= beaten / 2 else None


def _strength_shown(view: View, seat: int) -> float:
    """A seat's play since the flop, counted in bets of the pot."""
    shown = 0.0
    for acted in view.actions:
        if acted.seat == seat and acted.street is not PREFLOP:
            weight = 1.0 if acted.street is view.street else 0.3
            if acted.kind is RAISE:
                most = view.setup.stacks[view.seat]
                size = min(acted.paid - acted.to_call, most) / (acted.pot + acted.to_call)
                shown += weight * (0.5 + 0.5 * log2(1 + size) + acted.raises)
            elif acted.kind is CALL:
                shown += weight / 2
    return shown
