"""A decision's values from the solver, or from the networks that were fitted to its solves."""

from dataclasses import dataclass, replace
from math import log
from typing import Final

import numpy as np
from numpy.typing import NDArray

from railbird.bots.decision import Facts
from railbird.bots.policies.solved.lean import gains, postflop_rivals, preflop_rivals
from railbird.bots.policies.solved.menu import PASSES, PREFLOP_SHOVE_POTS
from railbird.bots.policies.solved.network import SolvedPlay, agreeing, planned
from railbird.bots.policies.solved.postflop import PostflopTurn, best_of
from railbird.bots.policies.solved.preflop import check_story, play
from railbird.bots.policies.solved.traits import Table, preflop_traits
from railbird.cards.holdings import CLASS_OF, Weights, hand_class, holding_index
from railbird.equity.board import holding_equities, mean_against, strengths_against
from railbird.game.action import CALL, FOLD, RAISE, Action
from railbird.game.view import View
from railbird.opponents.reader import live_holdings
from railbird.study.beliefs import Beliefs, Care, is_for_the_showdown
from railbird.study.situations import pot_of, pots_faced
from railbird.study.values import Method, nearest, size_gap

_CLOSE_CALL: Final = 0.01
_MARGINS: Final = (0.03, 0.06, 0.04, 0.03)
"""By street, in pots after a call: about twice the error of a value that `g6`'s page gives."""
_VALUE_MARGIN: Final = 0.08
"""Of a network's value, where that is more: it knows a monster's worth only roughly."""
READ_MARGIN: Final = 0.5
"""Of what a read adds to a cost."""
_SAME_SIZE: Final = log(2.2)
"""A network's value holds for raises within this ratio of its own."""
_SAME_BUTTON: Final = log(1.35)
_OVERSIZED: Final = 2.5
"""In pots. Solved play has no use for more, so what a sound player would hold is anyone's guess."""
_OVERSIZED_MARGIN: Final = 0.15
"""Of folding to that."""


@dataclass(frozen=True)
class Prices:
    """Values and margins are in big blinds, above folding."""

    actions: list[Action]
    chances: NDArray[np.float64]
    values: NDArray[np.float64]
    margins: NDArray[np.float64]
    method: Method
    """`sampled` where the values are too rough to use, and only the chances hold."""
    ranges: dict[int, Weights]
    facts: Facts


def solved_prices(view: View, beliefs: Beliefs, played: Action | None, care: Care) -> Prices:
    """With `played` among the actions."""
    find = _after_the_flop if view.board else _before_the_flop
    return _with_played(view, find(view, beliefs, played, care), played)


def _before_the_flop(view: View, beliefs: Beliefs, played: Action | None, _: Care) -> Prices:
    turn, cell = beliefs.before_the_flop(view), hand_class(*view.hole)
    check_story(turn.hand, view)
    actions, chances, values = turn.plan
    plan = SolvedPlay(actions, chances[:, cell : cell + 1], values[:, cell : cell + 1])
    if played is not None and played.kind is CALL and PASSES not in turn.options:
        # Solved play never limps here, but the network has seen limps from other seats.
        offered = dict(sorted({**turn.options, PASSES: played}.items()))
        limps = planned("preflop", offered, *preflop_traits(turn.view, offered, turn.ranges))
        plan = SolvedPlay(
            limps.actions,
            np.insert(plan.chances, 1, 0, axis=0),
            np.insert(plan.values, 1, limps.values[1, cell], axis=0),
        )
    ranges = {seat: turn.ranges[seat].take(CLASS_OF) for seat in view.opponents}
    if is_for_the_showdown(view):
        (rival,) = preflop_rivals(turn, cell, beliefs.reads).values()
        return _showdown(view, float(rival.beaten[0].sum()), ranges, {})
    gained = None
    if beliefs.leans:
        gained = gains(turn.hand, plan.actions, preflop_rivals(turn, cell, beliefs.reads))
    if gained is not None and not view.raises:
        # One reply ahead, loose callers only seem to spoil a hand: they pay for it after the flop.
        gained = np.maximum(gained, 0)
    return _in_blinds(view, plan._replace(values=agreeing(plan)), gained, ranges, {}, "charts")


def _after_the_flop(view: View, beliefs: Beliefs, played: Action | None, care: Care) -> Prices:
    turn, everyone = beliefs.after_the_flop(view, care)
    check_story(turn.hand, view)
    ranges = {seat: everyone[seat] for seat in view.opponents}
    holding, theirs = np.array([holding_index(*view.hole)]), best_of([*ranges.values()], view.board)
    strength = float(strengths_against(view.board, theirs)[holding[0]])
    facts: Facts = {"hs": strength, "effort": care.iterations * turn.is_searched}
    if view.legal.to_call:
        facts["equity"] = mean_against(holding_equities(view.hole, view.board), theirs, view.hole)
    if is_for_the_showdown(view):
        return _showdown(view, facts["equity"], ranges, facts)
    if turn.is_searched:
        return _in_blinds(view, _searched(turn, played, holding), None, ranges, facts, "solver")
    plan = turn.plan(holding)
    plan = plan._replace(values=_raked(view, plan.actions, agreeing(plan)))
    gained = None
    if beliefs.leans:
        gained = gains(turn.hand, plan.actions, postflop_rivals(turn, view, beliefs.reads))
    method: Method = "charts" if len(view.opponents) == 1 else "sampled"
    return _in_blinds(view, plan, gained, ranges, facts, method)


def _searched(turn: PostflopTurn, played: Action | None, holding: NDArray[np.intp]) -> SolvedPlay:
    """A size that was played is solved as it is, and not taken for one that is near it."""
    hand, search = turn.hand, turn.search
    assert search is not None
    plan = search.plan(hand, holding)
    if played is None or not plan.actions[-1].kind is played.kind is RAISE:
        return plan
    if played.to < hand.legal.min_to or search.has_line(ahead := play(hand, hand.actor, played)):
        return plan
    before = None if turn.earlier is None else turn.earlier.search
    return turn.search_anew(before, ahead).plan(hand, holding)


def _showdown(view: View, equity: float, ranges: dict[int, Weights], facts: Facts) -> Prices:
    """It is a matter of equity alone, which is known better than any network's value."""
    pot = view.winnable_pot + view.legal.to_call
    call = equity * (pot - view.setup.rules.rake.taken_from(pot, True)) - view.legal.to_call
    calls = 0.5 if abs(call) < _CLOSE_CALL * pot else float(call > 0)
    plan = SolvedPlay(
        [Action.fold(), Action.call()],
        np.array([[1 - calls], [calls]], np.float32),
        np.array([[0], [call / view.pot]], np.float32),
    )
    return _in_blinds(view, plan, None, ranges, {**facts, "equity": equity}, "solver")


def _raked(view: View, actions: list[Action], values: Table) -> Table:
    """The network after the flop knows no rake: take it from what each action wins."""
    rake, raked = view.setup.rules.rake, values.copy()
    for row, action in zip(raked, actions, strict=True):
        paid = view.preview(action).paid
        pot = view.pot + 2 * paid - view.legal.to_call
        if action.kind is not FOLD:
            share = min(rake.share, 1 if rake.cap is None else rake.cap / pot)
            row -= share * np.maximum(row + paid / view.pot, 0)
    return raked


def _in_blinds(
    view: View,
    plan: SolvedPlay,
    gained: Table | None,
    ranges: dict[int, Weights],
    facts: Facts,
    method: Method,
) -> Prices:
    """`plan` is for one hand. A read, or the rake, changes the play only where it clearly gains."""
    pot = view.pot / view.big_blind
    chances, values = plan.chances[:, 0].astype(float), plan.values[:, 0].astype(float) * pot
    called = pot_of(view)
    margins = np.full_like(values, _MARGINS[view.street] * called)
    if method != "solver":
        margins = np.maximum(margins, _VALUE_MARGIN * abs(values).max(initial=0, where=chances > 0))
    leant = np.zeros_like(values) if gained is None else gained.astype(float) * pot
    values = np.maximum(values + leant, least_values(view, plan.actions))
    usual, best = int(chances.argmax()), int(values.argmax())
    if method != "solver":
        doubt = margins[best] + READ_MARGIN * abs(leant[best] - leant[usual])
        if values[best] - values[usual] > doubt:
            chances, usual = np.eye(len(values))[best], best
        margins = margins + READ_MARGIN * abs(leant - leant[usual])
        # Mixed actions are alike against sound play, but a read may rule one of them out.
        chances = chances * (values >= values[usual] - margins)
    if gained is None and _is_oversized(view):
        margins[0] = max(margins[0], _OVERSIZED_MARGIN * called)
    live = live_holdings((*view.board, *view.hole), 0)
    held = {seat: weights * live for seat, weights in ranges.items()}
    return Prices(plan.actions, chances / chances.sum(), values, margins, method, held, facts)


def least_values(view: View, actions: list[Action]) -> list[float]:
    """However the rest goes, one can give up after an action."""
    return [-view.preview(action).paid / view.big_blind for action in actions]


def _is_oversized(view: View) -> bool:
    is_shove = not view.board and is_for_the_showdown(view)
    return pots_faced(view) > (PREFLOP_SHOVE_POTS if is_shove else _OVERSIZED)


def _with_played(view: View, prices: Prices, played: Action | None) -> Prices:
    """A fold is always worth 0. A raise of an unheard-of size has to be sampled."""
    actions, value, method = prices.actions, 0.0, prices.method
    if played is None or (played.kind is not RAISE and played.phh in [a.phh for a in actions]):
        return prices
    index = 0
    if played.kind is RAISE:
        index = nearest(view, actions, played)
        if actions[index].kind is not RAISE:
            return prices
        gap, value = size_gap(view, actions[index], played), prices.values[index]
        if gap <= (_SAME_SIZE if method == "sampled" else _SAME_BUTTON):
            return replace(prices, actions=[*actions[:index], played, *actions[index + 1 :]])
        method = method if gap <= _SAME_SIZE else "sampled"
    place = sum([each.to < played.to for each in actions])
    return replace(
        prices,
        actions=[*actions[:place], played, *actions[place:]],
        chances=np.insert(prices.chances, place, 0),
        values=np.insert(prices.values, place, value),
        margins=np.insert(prices.margins, place, prices.margins[index]),
        method=method,
    )
