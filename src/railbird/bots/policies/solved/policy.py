"""Gen 6: solved play, searched further when two are left, and leant toward what it has learnt."""

from math import sqrt
from typing import Final

import numpy as np

from railbird.bots.decision import Choices, Facts, Mix, mixed, value_key
from railbird.bots.parameters import BotSettings
from railbird.bots.policies.policy import Policy
from railbird.bots.policies.ranges.postflop import PostflopRanges
from railbird.bots.policies.ranges.preflop import PreflopRanges
from railbird.bots.policies.solved.charts import charted
from railbird.bots.policies.solved.lean import Rival, gains, later_gains, sized_up
from railbird.bots.policies.solved.network import SolvedPlay, cleaned
from railbird.bots.policies.solved.parameters import OwnCharts, Reliance, Thinking
from railbird.bots.policies.solved.postflop import Mind, PostflopTurn, postflop_turn
from railbird.bots.policies.solved.preflop import PreflopTurn, preflop_turn
from railbird.bots.policies.solved.reads import Reads, reads_of, sound_read
from railbird.bots.policies.solved.traits import DEALT, Table
from railbird.bots.policies.spot import Spot
from railbird.cards.holdings import hand_class, holding_index
from railbird.cards.variant import HOLDEM
from railbird.equity.board import holding_equities, mean_against
from railbird.equity.preflop import class_table, removal_tables
from railbird.errors import RuleError
from railbird.game.action import CALL, FOLD, Action
from railbird.game.hand import Hand
from railbird.game.view import View
from railbird.opponents.hand_kinds import kind_features
from railbird.opponents.reader import live_holdings
from railbird.solver.sizes import STREET_NAMES

_UNTRIED: Final = 0.02
"""The chance from which a lean starts, for an action that solved play has no use for."""
_MISJUDGED: Final = 0.3
"""With no skill, in pots: how far values are misjudged, and what the urge to call is worth."""
_CAREFUL_FROM: Final = 8
"""In big blinds. Even a weak player thinks harder about a larger pot."""
_POT_SLACK: Final = 0.2


class SolvedPolicy(Policy):
    groups = (Thinking, Reliance, OwnCharts)

    def __init__(self, settings: BotSettings) -> None:
        super().__init__(settings)
        self._thinking: Final = settings.of(Thinking)
        self._trust: Final = settings.of(Reliance)
        self._charts: Final = settings.of(OwnCharts).charts

    def mix(self, spot: Spot) -> Mix:
        """A game's snapshot may come with a story that no hand could have. Gen 5 needs none."""
        try:
            return self._solved(spot)
        except RuleError:
            preflop, postflop = PreflopRanges(self.settings), PostflopRanges(self.settings)
            postflop.follow(preflop)
            return (postflop if spot.view.board else preflop).mix(spot)

    def _solved(self, spot: Spot) -> Mix:
        raise NotImplementedError

    def _reads(self, spot: Spot) -> dict[int, Reads]:
        """Of all who have played this hand or still may."""
        view = spot.view
        seats = {
            *view.opponents,
            *(acted.seat for acted in view.actions if acted.paid or acted.street),
        }
        return {
            seat: reads_of(spot, seat, self._trust, self.settings.clones)
            for seat in seats
            if seat != view.seat
        }

    def _leans(self, view: View, reads: dict[int, Reads]) -> bool:
        least = self._trust.stranger_trust
        return any(reads[seat][1].trust > least for seat in view.opponents)

    def _mixed(
        self, view: View, plan: SolvedPlay, gained: Table | None, branch: str, facts: Facts
    ) -> Mix:
        """`plan` is for one hand."""
        actions, chances, values = plan
        if branch == "solved":
            values = _agreeing(plan)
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
        _check_story(turn.hand, view)
        facts = turn.standing(cell) if view.setup.payouts else {}
        if self._charts and (own := charted(self._charts, turn.view, turn.options)):
            return mixed(_choices(own.actions, own.chances[:, cell]), "own_chart", {"charted": 1})
        actions, chances, values = turn.plan
        gained = None
        if self._leans(view, reads):
            rivals = _preflop_rivals(turn, cell, reads)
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
        _check_story(turn.hand, view)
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
            gained = gains(turn.hand, plan.actions, _postflop_rivals(turn, view, reads))[:, None]
        return self._mixed(view, plan, gained, "searched" if turn.is_searched else "solved", facts)


def _check_story(hand: Hand, view: View) -> None:
    if hand.actor != view.seat or hand.board != view.board or hand.legal != view.legal:
        raise RuleError("the actions lead to another turn")
    if abs(hand.pot - view.pot) > _POT_SLACK * view.pot or hand.in_hand != len(view.opponents) + 1:
        raise RuleError("the actions lead to another pot")


def _choices(actions: list[Action], chances: Table) -> Choices:
    return [choice for choice in zip(actions, chances.tolist(), strict=True) if choice[1]]


def _agreeing(plan: SolvedPlay) -> Table:
    """A network knows its chances better than its values, which must not gainsay them."""
    played, values = plan.chances[:, 0].tolist(), plan.values[:, 0].tolist()
    if plan.actions[0].kind is FOLD:  # It is worth 0, and so is whatever is mixed with it.
        values = [
            value * (1 - played[0]) if chance else value
            for chance, value in zip(played, values, strict=True)
        ]
    values = [
        max(value, 0) if chance else value for chance, value in zip(played, values, strict=True)
    ]
    least = min(value for chance, value in zip(played, values, strict=True) if chance)
    return np.array(
        [
            [value if chance else min(value, least)]
            for chance, value in zip(played, values, strict=True)
        ],
        np.float32,
    )


def _shares(odds: Table) -> Table:
    weights: Table = np.exp(odds - odds.max())
    weights /= weights.sum()
    return weights


def _preflop_rivals(turn: PreflopTurn, cell: int, reads: dict[int, Reads]) -> dict[int, Rival]:
    """What they have done so far is in the ranges that the plan was made from."""
    left, rivals = removal_tables(HOLDEM)[:, 1, cell] * DEALT, {}
    for seat in turn.view.opponents:
        weights = turn.ranges[seat] * left
        weights /= weights.sum()
        beaten = weights * class_table()[cell]
        before, after = reads[seat]
        rivals[seat] = Rival(
            before._replace(trust=after.trust), (weights, weights), (beaten, beaten)
        )
    return rivals


def _postflop_rivals(turn: PostflopTurn, view: View, reads: dict[int, Reads]) -> dict[int, Rival]:
    equities = holding_equities(view.hole, view.board)
    count, rivals = len(kind_features(False)["any"]), {}
    for seat in view.opponents:
        held, read = turn.range_of(seat, False) * live_holdings(view.hole, 0), reads[seat][1]
        both = np.array([np.bincount(turn.kinds, each, count) for each in (held, held * equities)])
        sides = []
        for model in (read, sound_read(len(view.players), False)):
            narrowed = both
            for then, move in turn.bets_of(seat):
                narrowed = narrowed * (model.moves(then)[move] + 1e-6)
            sides.append(narrowed / narrowed[0].sum())
        rivals[seat] = Rival(read, *zip(*sides, strict=True))
    return rivals
