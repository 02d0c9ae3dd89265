"""Our hand against what the opponents are read to hold."""

from typing import Final

from railbird.bots.policies.line import hands_shown
from railbird.bots.policies.spot import Spot
from railbird.equity.potential import Metrics, hand_metrics, omaha_metrics, omaha_metrics_against
from railbird.opponents.omaha_ranges import omaha_range

_OMAHA_TRIALS: Final = 300
_NARROWED_TRIALS: Final = 1200


def read_metrics(spot: Spot, lookahead: int, narrow_omaha: bool = False) -> Metrics:
    view = spot.view
    variant, opponents = view.setup.variant, view.opponents
    if variant.hole_cards == 2:
        ranges = [spot.range_of(seat) for seat in opponents]
        return hand_metrics(view.hole, view.board, ranges, lookahead, variant)

    tops = [round(spot.model.top_share(view, seat), 2) for seat in opponents]
    if narrow_omaha and spot.model.ranges == "actions":
        reads = [
            omaha_range(view, seat, spot.tendencies(seat), top)
            for seat, top in zip(opponents, tops, strict=True)
        ]
        return omaha_metrics_against(view.hole, view.board, reads, 0, lookahead, _NARROWED_TRIALS)
    hand = omaha_metrics(view.hole, view.board, tops, 0, lookahead, _OMAHA_TRIALS)
    if spot.model.ranges != "actions":
        return hand
    extra = hands_shown(view)
    hs: float = hand.hs ** (1 + extra / len(opponents))
    # Against a stronger range, only the outs that make the nuts are still good.
    clean = min(hand.ppot, hand.nutpot)
    ppot = clean + (hand.ppot - clean) / (1 + extra / 2)
    return Metrics(hs, ppot, hand.npot, hand.nutpot, hand.rpot)
