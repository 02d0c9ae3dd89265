"""Gen 6: solved play, searched further when two are left, and leant toward what it has learnt."""

from math import sqrt
from typing import Final

import numpy as np

from railbird.bots.decision import Choices, Facts, Mix, mixed, surely, value_key
from railbird.bots.parameters import BotSettings
from railbird.bots.policies.policy import Policy
from railbird.bots.policies.ranges.postflop import PostflopRanges
from railbird.bots.policies.ranges.preflop import PreflopRanges
from railbird.bots.policies.solved.charts import charted
from railbird.bots.policies.solved.lean import (
    gains,
    later_gains,
    postflop_rivals,
    preflop_rivals,
    sized_up,
)
from railbird.bots.policies.solved.network import SolvedPlay, agreeing, cleaned
from railbird.bots.policies.solved.parameters import OwnCharts, Reliance, Thinking
from railbird.bots.policies.solved.postflop import Mind, postflop_turn
from railbird.bots.policies.solved.preflop import check_story, preflop_turn
from railbird.bots.policies.solved.reads import Reads, reads_of, seats_to_read
from railbird.bots.policies.solved.rules import read_rules, ruling
from railbird.bots.policies.solved.traits import Table
from railbird.bots.policies.spot import Spot
from railbird.cards.holdings import hand_class, holding_index
from railbird.equity.board import holding_equities, mean_against
from railbird.errors import RuleError
from railbird.game.action import CALL, Action
from railbird.game.view import View
from railbird.solver.sizes import STREET_NAMES

_UNTRIED: Final = 0.02
"""The chance from which a lean starts, for an action that solved play has no use for."""
_MISJUDGED: Final = 0.3
"""With no skill, in pots: how far values are misjudged, and what the urge to call is worth."""
_CAREFUL_FROM: Final = 8
"""In big blinds. Even a weak player thinks harder about a larger pot."""


class SolvedPolicy(Policy):
    groups = (Thinking, Reliance, OwnCharts)

    def __init__(self, settings: BotSettings) -> None:
        super().__init__(settings)
        self._thinking: Final = settings.of(Thinking)
        self._trust: Final = settings.of(Reliance)
        self._charts: Final = settings.of(OwnCharts).charts
        self._rules: Final = read_rules(settings.of(OwnCharts).rules)

    def mix(self, spot: Spot) -> Mix:
        """A game's snapshot may come with a story that no hand could have. Gen 5 needs none."""
        if self._rules and (rule := ruling(self._rules, spot.view)):
            return surely(rule.action(spot.view), "own_rule", {"ruled": 1})
        try:
            return self._solved(spot)
        except RuleError:
            preflop, postflop = PreflopRanges(self.settings), PostflopRanges(self.settings)
            postflop.follow(preflop)
            return (postflop if spot.view.board else preflop).mix(spot)

    def _solved(self, spot: Spot) -> Mix:
        raise NotImplementedError

    def _reads(self, spot: Spot) -> dict[int, Reads]:
        clones = self.settings.clones
        return {s: reads_of(spot, s, self._trust, clones) for s in seats_to_read(spot.view)}

    def _leans(self, view: View, reads: dict[int, Reads]) -> bool:
        least = self._trust.stranger_trust
        return any(reads[seat][1].trust > least for seat in view.opponents)

    def _mixed(
        self, view: View, plan: SolvedPlay, gained: Table | None, branch: str, facts: Facts
    ) -> Mix:
        """`plan` is for one hand."""
        actions, chances, values = plan
        if branch == "solved":
            values = agreeing(plan)
        if gained is not None:
            lean = self._trust.lean
            behind = np.minimum(values - (chances * values).sum(), 0)
            odds = np.maximum(np.log(chances + 1e-30), np.log(_UNTRIED) + lean * behind)
            leant = cleaned(_shares(odds + lean * gained))
            facts["leant"] = float(abs(leant - chances).sum() / 2)
            chances, values = leant, values + gained
        lack = 1 - self._thinking.skill
        if lack:
            calls = np.array([[action.kind is CALL] for action in actions])
            blur = lack * _MISJUDGED * min(1, sqrt(_CAREFUL_FROM * view.big_blind / view.pot))
            slips = _shares(values / np.float32(blur) + calls)
            chances = cleaned(chances + min(1, 2 * lack) * (slips - chances))
        blinds = (values[:, 0] * (view.pot / view.big_blind)).tolist()
        for action, worth in zip(actions, blinds, strict=True):
            facts[value_key(action)] = round(worth, 2)
        return mixed(_choices(actions, chances[:, 0]), branch, facts)


class PreflopSolved(SolvedPolicy):
    stand_in = PreflopRanges

    def _solved(self, spot: Spot) -> Mix:
        view, reads = spot.view, self._reads(spot)
        turn, cell = preflop_turn(view, reads, self._charts), hand_class(*view.hole)
        check_story(turn.hand, view)
        facts = turn.standing(cell) if view.setup.payouts else {}
        if self._charts and (own := charted(self._charts, turn.view, turn.options)):
            return mixed(_choices(own.actions, own.chances[:, cell]), "own_chart", {"charted": 1})
        actions, chances, values = turn.plan
        gained = None
        if self._leans(view, reads):
            rivals = preflop_rivals(turn, cell, reads)
            actions = sized_up(view, actions, rivals, self._trust)
            later = later_gains(view, actions, rivals, self._trust)
            gained = (gains(turn.hand, actions, rivals) + later)[:, None]
        plan = SolvedPlay(actions, chances[:, cell : cell + 1], values[:, cell : cell + 1])
        return self._mixed(view, plan, gained, "solved", facts)


class PostflopSolved(SolvedPolicy):
    stand_in = PostflopRanges

    def _solved(self, spot: Spot) -> Mix:
        view, reads, thinking = spot.view, self._reads(spot), self._thinking
        after = tuple(
            reads[seat][1] if seat in reads else None for seat in range(len(view.players))
        )
        effort = round(thinking.effort * spot.effort_share)
        mind = Mind(view.seat, after, effort, STREET_NAMES[thinking.search_from])
        turn = postflop_turn(view, preflop_turn(view, reads, self._charts), mind)
        check_story(turn.hand, view)
        holding = holding_index(*view.hole)
        plan = turn.plan(np.array([holding]))
        facts: Facts = {"hs": float(turn.strengths[holding]), "effort": effort * turn.is_searched}
        if (
            effort < thinking.effort
            and view.street >= mind.search_from
            and len(view.opponents) == 1
        ):
            facts["hurried"] = 1
        if view.legal.to_call:
            equities = holding_equities(view.hole, view.board)
            facts["equity"] = mean_against(equities, turn.opposition, view.hole)
        gained = None
        if not turn.is_searched and self._leans(view, reads):
            gained = gains(turn.hand, plan.actions, postflop_rivals(turn, view, reads))[:, None]
        return self._mixed(view, plan, gained, "searched" if turn.is_searched else "solved", facts)


def _choices(actions: list[Action], chances: Table) -> Choices:
    return [choice for choice in zip(actions, chances.tolist(), strict=True) if choice[1]]


def _shares(odds: Table) -> Table:
    weights: Table = np.exp(odds - odds.max())
    weights /= weights.sum()
    return weights
