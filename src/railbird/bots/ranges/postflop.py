"""Gen 5 postflop: a balanced plan for the whole range, bent as far as the read is beyond doubt."""

from typing import ClassVar, Final

from railbird.bots.decision import Mix
from railbird.bots.parameters import Parameters
from railbird.bots.policy import Policy, Settings
from railbird.bots.postflop.formula import FormulaPolicy
from railbird.bots.postflop.formula_parameters import Corrections, Formula, OpenQuestions
from railbird.bots.ranges.balance import Doubts
from railbird.bots.ranges.notebook import Notebook, last_turn
from railbird.bots.ranges.parameters import Doubt, PostflopRange
from railbird.bots.ranges.postflop_plan import BoardPlan
from railbird.bots.ranges.preflop import PreflopRanges
from railbird.bots.spot import Spot
from railbird.cards.holdings import Weights
from railbird.game.action import PREFLOP
from railbird.opponents.reader import live_holdings


class PostflopRanges(FormulaPolicy):
    """Omaha has too many holdings to plan for, so there the formula plays."""

    groups: ClassVar[tuple[type[Parameters], ...]] = (
        PostflopRange,
        Doubt,
        Formula,
        Corrections,
        OpenQuestions,
    )

    def __init__(self, settings: Settings) -> None:
        super().__init__(settings)
        self._by: Final = settings.of(PostflopRange)
        self._doubts: Final = Doubts(settings.of(Doubt))
        self._notebook: Final = Notebook()
        self._preflop: PreflopRanges | None = None

    def follow(self, preflop: Policy) -> None:
        if isinstance(preflop, PreflopRanges):
            self._preflop = preflop

    def mix(self, spot: Spot) -> Mix:
        view = spot.view
        if len(view.hole) > 2:
            return super().mix(spot)
        spot.note_tiers(view.opponents)
        return self._plan(spot).mix(view.hole)

    def end_hand(self) -> None:
        self._notebook.clear()

    def _plan(self, spot: Spot) -> BoardPlan:
        plan = self._notebook.turn_to(spot.view, spot.model.table_tendencies())
        if not isinstance(plan, BoardPlan):
            plan = BoardPlan(spot, self._our_range(spot), self._by, self._doubts)
            self._notebook.keep(plan)
        return plan

    def _our_range(self, spot: Spot) -> Weights:
        view = spot.view
        index = last_turn(view)
        weights = None
        if index >= 0 and view.actions[index].street is not PREFLOP:
            before = self._notebook.earlier(view, index, spot.model.table_tendencies())
            weights = self._plan(Spot(before, spot.model)).after(view.actions[index])
            if weights is not None and len(before.board) == len(view.board):
                return weights
        elif self._preflop is not None:
            weights = self._preflop.our_range(spot)
        if weights is None:  # Another policy or another player had the hand so far.
            return spot.model.range_of(view, view.seat)
        live: Weights = weights * live_holdings(view.board, view.setup.variant.lowest_rank)
        return live
