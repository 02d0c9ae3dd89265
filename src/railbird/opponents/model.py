"""One bot's picture of its opponents."""

from typing import Final

from railbird.cards.holdings import Weights
from railbird.errors import UsageError, suggestion
from railbird.game.action import CALL, PREFLOP, RAISE
from railbird.game.event import Acted
from railbird.game.view import View
from railbird.opponents.action_model import shipped_model
from railbird.opponents.circumstances import faced_after_bet, style_of
from railbird.opponents.hand_kinds import hand_kinds
from railbird.opponents.observer import Observer
from railbird.opponents.omaha_ranges import fold_rate
from railbird.opponents.ranges import draw_weight, table_shape, top_range_on, vpip_shape
from railbird.opponents.reader import live_holdings, require_two_cards
from railbird.opponents.tendencies import DEFAULT_TENDENCIES, Tendencies, at_seats

RANGE_MODELS: Final = ("random", "fixed", "vpip", "actions")

_RERAISE_NARROWING: Final = 0.45


class OpponentModel:
    """Ranges and tendencies, from the table's observer or, where not `adaptive`, the defaults."""

    def __init__(
        self,
        observer: Observer,
        *,
        ranges: str = "actions",
        adaptive: bool = True,
        frac: float = 0.35,
        looseness: float = 0.10,
        floor: float = 0.02,
    ) -> None:
        if ranges not in RANGE_MODELS:
            raise UsageError(f"unknown range model {ranges!r}.{suggestion(ranges, RANGE_MODELS)}")
        self.observer: Final = observer
        self.ranges: Final = ranges
        self.adaptive: Final = adaptive
        self._shape: Final = (frac, looseness, floor)
        self._reader: Final = observer.reader if adaptive else observer.default_reader

    def tendencies(self, name: str) -> Tendencies:
        return self.observer.tendencies(name) if self.adaptive else DEFAULT_TENDENCIES

    def table_tendencies(self) -> Tendencies:
        return self.observer.table_tendencies() if self.adaptive else DEFAULT_TENDENCIES

    def range_of(self, view: View, seat: int) -> Weights:
        """What the table can know of any seat's holding. The array is shared, and read-only.

        Holdings that use a board card are at 0, and all others above it, at most 1.5.
        """
        if self.ranges == "actions":
            return self._reader.range_of(view, seat)
        variant = view.setup.variant
        require_two_cards(variant)
        if self.ranges == "random":
            return live_holdings(view.board, variant.lowest_rank)
        player = self.tendencies(view.setup.names[seat])
        floating = self.ranges == "vpip" and player.tier != "defaults"
        draws = draw_weight(round(player.af, 1)) if floating else 1.0
        return top_range_on(view.board, self._shape_of(player), draws, variant)

    def top_share(self, view: View, seat: int) -> float:
        """The seat's range as a share of the best starting hands, in any game, Omaha included."""
        if self.ranges == "random":
            return 1.0
        player = self.tendencies(view.setup.names[seat])
        if self.ranges != "actions":
            return self._shape_of(player)[0]
        seats = len(view.players)
        share = 1.0
        for acted in view.actions:
            if acted.street is not PREFLOP:
                break
            if acted.seat == seat and acted.paid:
                share = min(share, _width(player, seats, acted))
        return max(share, 0.01)

    def fold_chance(self, view: View, seat: int, size: float) -> float:
        """The chance that a seat folds if the viewer now bets, or raises by, `size` pots."""
        opponent = view.players[seat]
        if opponent.folded or not opponent.stack:
            return float(opponent.folded)
        variant = view.setup.variant
        player = self.tendencies(opponent.name)
        if variant.hole_cards != 2:
            return fold_rate(player, size)
        faced = faced_after_bet(view, seat, size)
        going_on = shipped_model(variant).gate_chances(faced, style_of(player, not view.board))[0]
        weights = self.range_of(view, seat)
        kept = float(going_on.take(hand_kinds(view.board, variant)).dot(weights))
        return 1 - kept / float(weights.dot(live_holdings((), 0)))

    def after_bet(self, view: View, seat: int, size: float) -> tuple[float, Weights]:
        """`fold_chance`, and the range that does not fold: its weights add up to that chance."""
        variant = view.setup.variant
        weights = self.range_of(view, seat)
        everything = live_holdings((), 0)
        whole = float(weights.dot(everything))
        if not view.players[seat].stack:
            return 0.0, weights * (1 / whole)
        style = style_of(self.tendencies(view.setup.names[seat]), not view.board)
        chances = shipped_model(variant).gate_chances(faced_after_bet(view, seat, size), style)[0]
        going_on: Weights = (chances * (1 / whole)).take(hand_kinds(view.board, variant)) * weights
        return 1 - float(going_on.dot(everything)), going_on

    def _shape_of(self, player: Tendencies) -> tuple[float, float, float]:
        if self.ranges == "fixed" or player.tier == "defaults":
            return self._shape
        if player.tier == "table":
            return table_shape(round(player.vpip, 2), self._shape[2])
        return vpip_shape(round(player.vpip, 2))


def _width(player: Tendencies, seats: int, acted: Acted) -> float:
    """The share of hands with which a player puts chips in this way before the flop."""
    if acted.kind is RAISE and not acted.raises:
        return at_seats(player.pfr, seats)
    if acted.kind is CALL and acted.raises < 2:
        return at_seats(player.vpip, seats)
    # A caller of a re-raise is about as wide as the raise before it.
    further = acted.raises - (1 if acted.kind is RAISE else 3)
    narrowing = max(_RERAISE_NARROWING, player.three_bet)
    return min(at_seats(player.vpip, seats), player.three_bet * float(narrowing**further))
