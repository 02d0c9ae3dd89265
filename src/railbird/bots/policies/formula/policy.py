"""The Gen 4.8 formula: three scores, compared with thresholds."""

from typing import ClassVar, Final

from mypy_extensions import mypyc_attr

from railbird.bots.decision import Facts, Mix, either, mixed, surely
from railbird.bots.parameters import BotSettings, Parameters
from railbird.bots.policies import sizing
from railbird.bots.policies.adaptation import Opposition, clamp, looseness
from railbird.bots.policies.formula.parameters import Corrections, Formula, OpenQuestions
from railbird.bots.policies.line import (
    cards_to_come,
    has_checked_and_never_bet,
    has_initiative,
    raiser_is_behind,
    street_progress,
)
from railbird.bots.policies.metrics import read_metrics
from railbird.bots.policies.policy import Policy
from railbird.bots.policies.spot import Spot
from railbird.bots.policies.tree.policy import aggression_steps
from railbird.cards.variant import VARIANTS
from railbird.equity.potential import Metrics
from railbird.game.action import Action
from railbird.game.view import View

_SHORT_STACK_BB: Final = 15.0
_IN_POSITION: Final = 0.4
"""Of the cost of later bets, what is left for the player who acts last."""
_FAIR_FOLDS: Final = 0.6
"""Fold equity above which any bluff gains, with room for the estimate's error."""


def value_score(hand: Metrics, formula: Formula) -> float:
    """Strength now, less vulnerability, plus a little for a redraw to the nuts."""
    redraw = hand.nutpot * formula.nutredraw_weight * (1 - hand.hs)
    return hand.hs * (1 - hand.npot * formula.npot_weight) + redraw


def draw_score(hand: Metrics, formula: Formula) -> float:
    """Potential, weighted by how much of it is to the nuts."""
    quality = hand.nutpot / (hand.nutpot + hand.rpot + formula.draw_quality_epsilon)
    return hand.ppot * quality * formula.ppot_weight


def _raise_commits(view: View) -> bool:
    """A raise of the pot would leave too little behind to fold."""
    return sizing.can_raise(view) and sizing.pot_share(view, 1.0).to >= 0.55 * view.effective_stack


class Scores:
    """The numbers behind one decision."""

    def __init__(self, spot: Spot, formula: Formula, corrections: Corrections) -> None:
        hand = read_metrics(spot, formula.lookahead, corrections.narrow_omaha)
        opposition = Opposition(spot)
        draw = draw_score(hand, formula)
        draw += corrections.draw_equity * ((1 - hand.hs) * hand.ppot - draw)
        opp_looseness = looseness(opposition.vpip)
        self.hand: Final = hand
        self.value: Final = value_score(hand, formula)
        self.combined: Final = self.value + draw
        self.fold_equity: Final = min(
            1.0, opposition.all_fold_to_bet * formula.fold_freq_mult * opposition.fold_freq_factor()
        )
        self.looseness: Final[float] = opp_looseness**corrections.looseness_weight
        self.aggression: Final = opposition.aggression
        self.facts: Final[Facts] = {
            "hs": hand.hs,
            "ppot": hand.ppot,
            "npot": hand.npot,
            "nutpot": hand.nutpot,
            "rpot": hand.rpot,
            "ehs": hand.ehs,
            "value_score": self.value,
            "draw_score": draw,
            "combined": self.combined,
            "fold_equity": self.fold_equity,
            "opp_looseness": opp_looseness,
            "opp_aggression": self.aggression,
        }


@mypyc_attr(allow_interpreted_subclasses=True)
class FormulaPolicy(Policy):
    groups: ClassVar[tuple[type[Parameters], ...]] = (Formula, Corrections, OpenQuestions)
    games: ClassVar[tuple[str, ...]] = tuple(VARIANTS)

    def __init__(self, settings: BotSettings) -> None:
        self.formula: Final = settings.of(Formula)
        self.corrections: Final = settings.of(Corrections)
        self.questions: Final = settings.of(OpenQuestions)

    def mix(self, spot: Spot) -> Mix:
        view = spot.view
        scores = Scores(spot, self.formula, self.corrections)
        if view.legal.to_call:
            return self._facing_bet(view, scores)
        untrapped = self._first_in(view, scores)
        chance = self._trap_chance(view, scores)
        if not chance or untrapped.branch == "check":
            return untrapped
        scores.facts["trap_prob"] = chance
        bet = untrapped.choices[-1][0]
        return mixed(either(Action.check(), bet, 1 - chance), "trap", scores.facts)

    def _trap_chance(self, view: View, scores: Scores) -> float:
        formula = self.formula
        if scores.value < formula.trap_gate:
            return 0.0
        if view.in_position and not self.corrections.trap_last_to_act:
            return 0.0
        if not cards_to_come(view):
            return self.corrections.river_trap if has_checked_and_never_bet(view) else 0.0
        early = 1 - street_progress(view) ** 2
        chance = (scores.value - formula.trap_gate) * scores.aggression * early
        return clamp(chance * formula.trap_random_scale, 0, 1)

    def _bet_threshold(self, view: View) -> float:
        """The street gradient, before the opponents' looseness."""
        formula = self.formula
        gradient: float = street_progress(view) ** formula.street_exponent
        threshold = formula.bet_base + (formula.bet_river_base - formula.bet_base) * gradient
        if self.questions.multiway_adjustment:
            threshold *= 1 + 0.1 * (len(view.opponents) - 1)
        if self.questions.short_stack_adjustment:
            threshold /= max(1.0, _SHORT_STACK_BB * view.big_blind / view.effective_stack)
        return self._in_a_crowd(view, threshold)

    def _in_a_crowd(self, view: View, threshold: float) -> float:
        """Even the best hand has little equity against several draws, and must charge them."""
        if not cards_to_come(view) or threshold >= 1:
            return threshold
        return float(threshold ** (1 + self.corrections.crowd_relief * (len(view.opponents) - 1)))

    def _raise_threshold(self, view: View) -> float:
        """Before the opponents' looseness and the raises so far."""
        early = self.corrections.early_raise * (1 - street_progress(view))
        return self._in_a_crowd(view, max(0.0, self.formula.raise_base - early))

    def _later_bets(self, view: View, hand: Metrics) -> float:
        """What a call needs beyond its price, because later bets may push it off its equity."""
        to_call = view.legal.to_call
        behind = (view.effective_stack - view.me.bet - to_call) / (view.winnable_pot + to_call)
        cost = self.corrections.later_bets * (1 - street_progress(view)) * clamp(behind / 2, 0, 1)
        # When it makes the nuts, those bets are no cost but a gain.
        return cost * max(0.0, 1 - 2 * hand.nutpot) * (_IN_POSITION if view.in_position else 1.0)

    def _first_in(self, view: View, scores: Scores) -> Mix:
        formula, corrections, facts = self.formula, self.corrections, scores.facts
        base = self._bet_threshold(view)
        threshold = min(base / scores.looseness, corrections.raise_ceiling)
        drawing = scores.hand.ppot > corrections.draw_ppot
        # A loose opponent pays off thinner value, but is no reason to bet a draw.
        lighter: float = threshold
        if drawing:
            lighter = base / scores.looseness**corrections.semi_bluff_looseness
        overfolds = clamp((scores.fold_equity - _FAIR_FOLDS) / (1 - _FAIR_FOLDS), 0, 1)
        waits = not (corrections.light_leads or overfolds) and raiser_is_behind(view)
        if (drawing or has_initiative(view)) and not waits:
            lighter -= corrections.fold_equity_weight * scores.fold_equity

        facts["bet_thresh"] = threshold
        if scores.value >= threshold:
            branch = "value_bet"
        elif scores.combined >= lighter:
            facts["bet_thresh"] = lighter
            semi_bluff = drawing or scores.combined >= threshold
            branch = "semi_bluff" if semi_bluff else "continuation_bet"
        elif max(scores.value, 0.0) < overfolds * corrections.overfold_bluffs:
            return surely(sizing.pot_share(view, formula.bluff_size), "bluff", facts)
        elif (
            scores.value <= formula.bluff_hs_max
            and scores.fold_equity >= formula.bluff_fold_min
            and not waits
        ):
            bluff = sizing.pot_share(view, formula.bluff_size)
            return mixed(either(Action.check(), bluff, corrections.bluff_share), "bluff", facts)
        else:
            facts["bet_thresh"] = lighter
            return surely(Action.check(), "check", facts)
        size = formula.sizing_base + (scores.value - threshold) * formula.sizing_strength_mult
        facts["size"] = size = clamp(size, formula.sizing_min, formula.sizing_max)
        return surely(sizing.pot_share(view, size), branch, facts)

    def _facing_bet(self, view: View, scores: Scores) -> Mix:
        formula, corrections, facts = self.formula, self.corrections, scores.facts
        facts["pot_odds"] = pot_odds = view.pot_odds
        call_thresh = formula.call_base + formula.call_bs_weight * sizing.bet_size_ratio(view)
        call_thresh /= scores.looseness
        if len(view.opponents) + 1 >= corrections.pot_odds_cap_players:
            call_thresh = min(call_thresh, pot_odds * (1 + formula.multiway_margin))
        later = self._later_bets(view, scores.hand)
        call_thresh += later
        raise_thresh = self._raise_threshold(view) / scores.looseness
        raise_thresh += self._penalty(view, scores.hand)
        if cards_to_come(view) and _raise_commits(view):
            raise_thresh = min(raise_thresh, self._in_a_crowd(view, corrections.commit_score))
        if corrections.raise_at_least_call:
            raise_thresh = max(raise_thresh, call_thresh)
        raise_thresh = min(raise_thresh, corrections.raise_ceiling)
        would_raise = scores.combined >= raise_thresh
        if (
            cards_to_come(view)
            and scores.value >= formula.trap_gate
            and has_checked_and_never_bet(view)
        ):
            raise_thresh *= formula.slow_play_mult
        facts["call_thresh"], facts["raise_thresh"] = call_thresh, raise_thresh

        if would_raise and not sizing.can_raise(view):
            return surely(Action.call(), "call", facts)
        if scores.combined >= raise_thresh:
            size = (scores.combined - raise_thresh) * formula.raise_sizing_mult
            facts["size"] = size = formula.raise_sizing_base + size
            return surely(sizing.pot_share(view, size), "raise", facts)
        if would_raise:
            return surely(Action.call(), "slow_play", facts)
        if scores.combined >= call_thresh and not self.questions.ehs_calls:
            return surely(Action.call(), "call", facts)
        # The score is no equity: it sells draws short, and cannot reach an overbet's threshold.
        if (
            self.questions.ehs_calls
            or scores.hand.ppot > corrections.draw_ppot
            or call_thresh > corrections.ehs_call_above
        ):
            facts["ehs_needed"] = needed = formula.call_safety_margin * pot_odds + later
            if scores.hand.ehs >= needed:
                return surely(Action.call(), "call_on_odds", facts)
            return surely(Action.fold(), "fold", facts)
        return surely(Action.fold(), "fold", facts)

    def _penalty(self, view: View, hand: Metrics) -> float:
        """What the raises before us add to the raise threshold. The first bet is no raise."""
        kind, raises = self.questions.aggression_penalty, view.raises - 1
        if raises < 1 or kind == "none":
            return 0.0
        if kind == "steps":
            return aggression_steps(view.raises, hand.npot)
        formula = self.formula
        return formula.agg_penalty_base * (1 + raises * 0.5) * (1 + hand.npot * formula.npot_weight)
