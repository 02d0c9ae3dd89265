"""Before the flop: everyone's range, action by action, and the plan for all 169 classes."""

from functools import cached_property, lru_cache
from typing import Final

import numpy as np

from railbird.bots.policies.solved.charts import charted
from railbird.bots.policies.solved.menu import MEDIUM, Options, options, pots_raised, slot_of
from railbird.bots.policies.solved.network import SolvedPlay, planned
from railbird.bots.policies.solved.reads import Expectation, Reads
from railbird.bots.policies.solved.traits import DEALT, Table, preflop_traits
from railbird.cards.holdings import CLASS_COUNT
from railbird.cards.order import class_percentile
from railbird.errors import RuleError
from railbird.game.action import FOLD, RAISE, Action, Kind
from railbird.game.hand import Hand
from railbird.game.rules import HouseRules, Setup
from railbird.game.view import View
from railbird.opponents.action_model import RAISED, move_of

OWN_SLIP: Final = 2e-3
"""No hand is ever out of its own range, since it may be asked about any."""
_POT_SLACK: Final = 0.2
_TRAP: Final = 0.1
_WIDEST: Final = 0.4
_TOP_POTS: Final = (4.0, 0.8)
"""Over a huge raise's size in pots: the best share of a range that opens so, and that re-raises."""


class PreflopTurn:
    """A hand as the table sees it. Equal ones are one object, so each plan is made once."""

    def __init__(self, hand: Hand, ranges: tuple[Table, ...]) -> None:
        self.hand: Final = hand
        self.ranges: Final = ranges

    @cached_property
    def view(self) -> View:
        return self.hand.view()

    @cached_property
    def options(self) -> Options:
        return options(self.view)

    @cached_property
    def plan(self) -> SolvedPlay:
        return planned(
            "preflop", self.options, *preflop_traits(self.view, self.options, self.ranges)
        )

    def standing(self, cell: int) -> dict[str, float]:
        """A class's place among all hands by its worth here, and the shares that play and raise."""
        actions, chances, values = self.plan
        plays = [action.kind is not FOLD for action in actions]
        raises = [action.kind is RAISE for action in actions]
        worth, shares = values[plays].max(axis=0), DEALT / DEALT.sum()
        return {
            "rank": float(shares[worth >= worth[cell]].sum()),
            "play_width": float(chances[plays].sum(axis=0) @ shares),
            "raise_width": float(chances[raises].sum(axis=0) @ shares),
        }

    def likelihood(self, action: Action, read: Expectation | str) -> Table:
        """`read` is of an opponent. For the bot itself it is its user's charts, if any."""
        view, solved = self.view, np.zeros(CLASS_COUNT, dtype=np.float32)
        slot, move = slot_of(view, action), move_of(view.preview(action))
        own = isinstance(read, str)
        plan = (
            charted(read, view, self.options) if isinstance(read, str) and read else None
        ) or self.plan
        if own or slot != MEDIUM or move == RAISED:  # A huge raise is not the usual one.
            for offered, chances in zip(plan.actions, plan.chances, strict=True):
                if slot_of(view, offered) == slot:
                    solved += chances
        if isinstance(read, str):
            return solved + OWN_SLIP
        if action.kind is RAISE and not solved.any():
            pots = max(1, pots_raised(view, action.to))
            solved = self._best_hands(_TOP_POTS[view.raises > 0] / pots)
        return read.blend(solved, read.moves(view)[move])

    def _best_hands(self, share: float) -> Table:
        """A raise that solved play has no use for may be a trap, so it is given some respect."""
        order, held = np.argsort(class_percentile()), self.ranges[self.view.seat] * DEALT
        chances, share = np.zeros(CLASS_COUNT, dtype=np.float32), min(share, _WIDEST)
        chances[order[held[order].cumsum() - held[order] <= share * held.sum()]] = _TRAP
        return chances


def preflop_turn(view: View, reads: dict[int, Reads], charts: str) -> PreflopTurn:
    """The view's own, or the end of the betting before the flop. `reads` is by live opponent."""
    setup = view.setup
    turn = _dealt(
        setup.stacks,
        setup.blinds,
        setup.antes,
        setup.big_blind,
        setup.opener,
        setup.rules,
        setup.dead_money,
    )
    for acted in view.actions:
        if acted.street:
            break
        read = reads[acted.seat][0] if acted.seat in reads and acted.kind is not FOLD else charts
        turn = _after(turn, acted.seat, acted.kind, acted.to, read)
    return turn


def check_story(hand: Hand, view: View) -> None:
    if hand.actor != view.seat or hand.board != view.board or hand.legal != view.legal:
        raise RuleError("the actions lead to another turn")
    if abs(hand.pot - view.pot) > _POT_SLACK * view.pot or hand.in_hand != len(view.opponents) + 1:
        raise RuleError("the actions lead to another pot")


def play(hand: Hand, seat: int, action: Action) -> Hand:
    following = hand.fork()
    if seat == hand.actor:
        following.apply(action)
    elif action.kind is FOLD:
        following.fold_out_of_turn(seat)
    else:
        raise RuleError(f"seat {seat} is not to act")
    return following


@lru_cache(maxsize=128)
def _dealt(
    stacks: tuple[int, ...],
    blinds: tuple[int, ...],
    antes: tuple[int, ...],
    big_blind: int,
    opener: int,
    rules: HouseRules,
    dead_money: int,
) -> PreflopTurn:
    """Without names, which change nothing, and prizes, which the playbook weighs afterwards."""
    names = tuple(map(str, range(len(stacks))))
    setup = Setup(
        names, stacks, blinds, antes, big_blind, opener, rules=rules, dead_money=dead_money
    )
    anything = np.ones(CLASS_COUNT, dtype=np.float32)
    return PreflopTurn(Hand(setup, [()] * len(stacks)), (anything,) * len(stacks))


@lru_cache(maxsize=2048)
def _after(
    turn: PreflopTurn, seat: int, kind: Kind, to: int, read: Expectation | str
) -> PreflopTurn:
    action, ranges = action_of(kind, to), list(turn.ranges)
    hand = play(turn.hand, seat, action)
    if kind is not FOLD:
        ranges[seat] = narrowed(ranges[seat], turn.likelihood(action, read))
    return PreflopTurn(hand, tuple(ranges))


def action_of(kind: Kind, to: int) -> Action:
    return Action(kind, to if kind is RAISE else 0)


def narrowed(weights: Table, likelihood: Table) -> Table:
    """With its likeliest hand at 1."""
    product = weights * likelihood
    product *= 1 / product.max()
    return product
