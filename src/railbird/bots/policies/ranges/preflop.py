"""Gen 5 preflop: opens by the score, and answers a raise with a plan for its whole range."""

from typing import ClassVar, Final

from railbird.bots.decision import Mix, surely
from railbird.bots.parameters import BotSettings, Parameters
from railbird.bots.policies.policy import Policy
from railbird.bots.policies.ranges.balance import Doubts
from railbird.bots.policies.ranges.parameters import Doubt, PreflopRange
from railbird.bots.policies.ranges.plan import RangePlan
from railbird.bots.policies.ranges.plan_cache import PlanCache, last_turn
from railbird.bots.policies.ranges.preflop_plan import COMMITTED, Classes, Raised, Unraised, widest
from railbird.bots.policies.situation import Situation
from railbird.bots.policies.spot import Spot
from railbird.bots.policies.widths.parameters import Score, Widths
from railbird.bots.policies.widths.score import ScorePolicy
from railbird.cards.holdings import Weights
from railbird.cards.variant import Variant
from railbird.game.action import Action
from railbird.opponents.ranges import top_range
from railbird.opponents.reader import live_holdings


class PreflopRanges(ScorePolicy):
    groups: ClassVar[tuple[type[Parameters], ...]] = (Score, Widths, PreflopRange, Doubt)
    games: ClassVar[tuple[str, ...]] = ("holdem", "shortdeck")
    stand_in: ClassVar[type[Policy] | None] = ScorePolicy  # Omaha has too many holdings.

    def __init__(self, settings: BotSettings) -> None:
        super().__init__(settings)
        self._plans: Final = PlanCache()
        self._params: Final = settings.of(PreflopRange)
        self._doubts: Final = Doubts(settings.of(Doubt))
        self._classes: Final[dict[str, Classes]] = {}

    def mix(self, spot: Spot) -> Mix:
        view = spot.view
        if not view.raises:
            self._plans.plan_for(view, spot.model.table_tendencies())
            return super().mix(spot)
        rank, width = self.rank(view), widest(spot)
        if rank > width:
            return surely(Action.fold(), "fold", {"rank": rank, "call_width": width})
        plan = self._plan(spot)
        assert isinstance(plan, Raised)
        spot.note_tiers(plan.rivals)
        return plan.mix(view.hole)

    def end_hand(self) -> None:
        self._plans.clear()

    def our_range(self, spot: Spot) -> Weights:
        """What we hold here, given how we have played before the flop."""
        view = spot.view
        index = last_turn(view)
        if index < 0:
            return live_holdings((), view.setup.variant.lowest_rank)
        before = self._plans.earlier(view, index, spot.model.table_tendencies())
        weights = self._plan(Spot(before, spot.model)).after(view.actions[index])
        # None: somebody else played the hand so far, as in a history.
        return spot.model.range_of(view, view.seat) if weights is None else weights

    def _plan(self, spot: Spot) -> RangePlan:
        view = spot.view
        plan = self._plans.plan_for(view, spot.model.table_tendencies())
        if plan is not None:
            return plan
        ours, situation = self.our_range(spot), Situation(view)
        classes = self._classes_of(view.setup.variant)
        if situation.raises:
            raise_, read = self.reraise(view, situation), self._raiser_range(spot, situation)
            plan = Raised(spot, ours, classes, situation, raise_, read, self._params, self._doubts)
        else:
            raising, playing = self.unraised_widths(spot, situation)
            plan = Unraised(spot, ours, classes, raising, playing)
        self._plans.keep(plan)
        return plan

    def _classes_of(self, variant: Variant) -> Classes:
        classes = self._classes.get(variant.name)
        if classes is None:
            classes = self._classes[variant.name] = Classes(self.ranks_of(variant), self._params)
        return classes

    def _raiser_range(self, spot: Spot, situation: Situation) -> Weights:
        """Shoves are too rare to read well, so against one a sound player's range has a say."""
        view, raiser = spot.view, situation.raiser
        read = spot.range_of(raiser)
        if view.players[raiser].stack and situation.raised_to < COMMITTED * view.effective_stack:
            return read
        width = round(self._sound_width(view, situation), 2)
        sound = top_range(width, width / 2, 0.003, view.setup.variant)
        trust = 0.8 if spot.tendencies(raiser).tier == "player" else 0.35
        blend: Weights = read * (trust / read.sum()) + sound * ((1 - trust) / sound.sum())
        return blend
