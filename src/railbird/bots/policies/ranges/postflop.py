"""Gen 5 postflop: a balanced plan for the whole range, bent as far as the read is beyond doubt."""

from typing import ClassVar, Final

from railbird.bots.decision import Mix
from railbird.bots.parameters import BotSettings, Parameters
from railbird.bots.policies.formula.policy import FormulaPolicy
from railbird.bots.policies.policy import Policy
from railbird.bots.policies.ranges.balance import Doubts
from railbird.bots.policies.ranges.parameters import Doubt, PostflopRange
from railbird.bots.policies.ranges.plan_cache import PlanCache, last_turn
from railbird.bots.policies.ranges.postflop_plan import BoardPlan
from railbird.bots.policies.ranges.preflop import PreflopRanges
from railbird.bots.policies.spot import Spot
from railbird.cards.holdings import Weights
from railbird.game.action import PREFLOP
from railbird.opponents.reader import live_holdings


class PostflopRanges(Policy):
    groups: ClassVar[tuple[type[Parameters], ...]] = (PostflopRange, Doubt)
    games: ClassVar[tuple[str, ...]] = ("holdem", "shortdeck")
    stand_in: ClassVar[type[Policy] | None] = FormulaPolicy  # Omaha has too many holdings.

    def __init__(self, settings: BotSettings) -> None:
        self._params: Final = settings.of(PostflopRange)
        self._doubts: Final = Doubts(settings.of(Doubt))
        self._plans: Final = PlanCache()
        self._preflop: PreflopRanges | None = None

    def follow(self, preflop: Policy) -> None:
        if isinstance(preflop, PreflopRanges):
            self._preflop = preflop

    def mix(self, spot: Spot) -> Mix:
        view = spot.view
        spot.note_tiers(view.opponents)
        return self._plan(spot).mix(view.hole)

    def end_hand(self) -> None:
        self._plans.clear()

    def _plan(self, spot: Spot) -> BoardPlan:
        plan = self._plans.plan_for(spot.view, spot.model.table_tendencies())
        if not isinstance(plan, BoardPlan):
            plan = BoardPlan(spot, self._our_range(spot), self._params, self._doubts)
            self._plans.keep(plan)
        return plan

    def _our_range(self, spot: Spot) -> Weights:
        view = spot.view
        index = last_turn(view)
        weights = None
        if index >= 0 and view.actions[index].street is not PREFLOP:
            before = self._plans.earlier(view, index, spot.model.table_tendencies())
            weights = self._plan(Spot(before, spot.model)).after(view.actions[index])
            if weights is not None and len(before.board) == len(view.board):
                return weights
        elif self._preflop is not None:
            weights = self._preflop.our_range(spot)
        if weights is None:  # Another policy or another player had the hand so far.
            return spot.model.range_of(view, view.seat)
        live: Weights = weights * live_holdings(view.board, view.setup.variant.lowest_rank)
        return live
