"""Where there is no search: what a read adds to the worth of each action.

Each action is valued one reply ahead, against the players as they are read and against sound
ones. Only the difference is used, so that the faults of so short a look cancel.
"""

from collections.abc import Sequence
from statistics import fmean
from typing import Final, NamedTuple

import numpy as np
from numpy.typing import NDArray

from railbird.bots.policies.solved.parameters import Reliance
from railbird.bots.policies.solved.postflop import PostflopTurn
from railbird.bots.policies.solved.preflop import PreflopTurn, play
from railbird.bots.policies.solved.reads import Expectation, Reads, sound_read
from railbird.bots.policies.solved.traits import DEALT, Table
from railbird.cards.variant import HOLDEM
from railbird.equity.board import holding_equities
from railbird.equity.preflop import class_table, removal_tables
from railbird.game.action import FOLD, RAISE, Action
from railbird.game.hand import NOBODY, Hand
from railbird.game.view import View
from railbird.opponents.action_model import FOLDED, PASSED, RAISED
from railbird.opponents.hand_kinds import kind_features
from railbird.opponents.reader import live_holdings

_LATER_BETS: Final = (0.3, 0.35, 0.25, 0.0)
"""By street, in pots: what more the better hand wins, and the worse one loses."""
_RAISE_POTS: Final = 0.7
_WORST_EQUITY: Final = 0.33
_TEN: Final = 8
_BAD_KICKER: Final = 0.35
"""Offsuit with a low card, a hand makes second-best pairs, and pays weak players off."""
_SURE_ENOUGH: Final = 0.25
_ROOM: Final = 0.22
"""Of the effective stack. With more in the pot, little is left to outplay anyone for."""


class Rival(NamedTuple):
    """By kind of hand. Rows are the read's range and a sound player's."""

    read: Expectation
    weights: Sequence[NDArray[np.floating]]
    beaten: Sequence[NDArray[np.floating]]
    """The part of each weight that our hand wins against."""


def preflop_rivals(turn: PreflopTurn, cell: int, reads: dict[int, Reads]) -> dict[int, Rival]:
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


def postflop_rivals(turn: PostflopTurn, view: View, reads: dict[int, Reads]) -> dict[int, Rival]:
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


def gains(hand: Hand, actions: list[Action], rivals: dict[int, Rival]) -> Table:
    """In pots, and already scaled by trust."""
    found = np.zeros(len(actions), dtype=np.float32)
    for index, action in enumerate(actions):
        if action.kind is not FOLD:
            as_read, as_sound = _worth(hand, action, rivals)
            found[index] = (as_read - as_sound) / hand.pot
    return found


def later_gains(
    view: View, actions: list[Action], rivals: dict[int, Rival], trust: Reliance
) -> Table:
    """Before the flop, in pots: what their mistakes on later streets add, which `gains` misses.

    It needs chips behind, and a hand that can win something.
    """
    weakness = fmean(rival.read.trust for rival in rivals.values()) - trust.stranger_trust
    equity = min(float(rival.beaten[0].sum()) for rival in rivals.values())
    scale = weakness * min(1.3, max(0, (equity - _WORST_EQUITY) / (0.5 - _WORST_EQUITY)))
    low, high = sorted(view.hole, key=lambda card: card.rank)
    if low.suit != high.suit and low.rank < min(high.rank, _TEN):
        scale *= _BAD_KICKER
    return np.array(
        [
            scale * (trust.edge + trust.initiative * (action.kind is RAISE))
            if action.kind is not FOLD and _leaves_room(view, view.preview(action).to)
            else 0
            for action in actions
        ],
        np.float32,
    )


def sized_up(
    view: View, actions: list[Action], rivals: dict[int, Rival], trust: Reliance
) -> list[Action]:
    """Before the flop, a player who calls too much is charged more, with every hand alike."""
    loose = max(rival.read.trust * _calls_too_much(rival.read, view) for rival in rivals.values())
    stretch = 1 + trust.loose_sizing * loose * (loose > _SURE_ENOUGH)
    return [
        view.legal.raise_near(action.to * stretch)
        if action.kind is RAISE and _leaves_room(view, action.to * stretch)
        else action
        for action in actions
    ]


def _calls_too_much(read: Expectation, view: View) -> bool:
    """One who raises many hands may still fold them to a re-raise."""
    if not read.style:
        return False
    vpip, _, _, folds_to_reraise, _ = read.style
    return vpip > 0 and not (view.raises and folds_to_reraise > 0)


def _leaves_room(view: View, total: float) -> bool:
    return view.raises < 2 and total < _ROOM * view.effective_stack


def _worth(hand: Hand, action: Action, rivals: dict[int, Rival]) -> tuple[float, float]:
    view = hand.view()
    after = play(hand, view.seat, action)
    paid = after.actions[-1].paid
    behind = max(0, view.effective_stack - view.me.bet - paid)
    replies = _replies(after) if action.kind is RAISE else {}
    sound = sound_read(len(view.players), not view.board)
    pot = (view.pot if action.kind is RAISE else view.winnable_pot) + paid
    wins, extra = [1.0, 1.0], [0.0, 0.0]
    for seat, rival in rivals.items():
        reply = replies.get(seat)
        owed = 0 if reply is None else reply.legal.to_call
        depth = min(behind, view.players[seat].stack - owed) / (pot + owed)
        later, raised = min(depth, _LATER_BETS[view.street]), min(depth, _RAISE_POTS)
        outcomes = []
        for side, read in enumerate((rival.read, sound)):
            weights, beaten = rival.weights[side], rival.beaten[side]
            if reply is None:
                folds, kept = 0.0, _kept(weights.sum(), beaten.sum(), later)
            else:
                moves = read.moves(reply)
                met, won = (
                    (moves * weights).sum(axis=1).tolist(),
                    (moves * beaten).sum(axis=1).tolist(),
                )
                folds = met[FOLDED]
                kept = _kept(met[PASSED], won[PASSED], later)
                kept += _kept(sum(met[RAISED:]), sum(won[RAISED:]), raised + later * (depth > 1))
            outcomes.append((folds, kept))
        trust = rival.read.trust
        outcomes[0] = tuple(b + trust * (a - b) for a, b in zip(*outcomes, strict=True))
        for side, (folds, kept) in enumerate(outcomes):
            wins[side] *= folds + kept
            extra[side] += owed * kept / (folds + kept + 1e-9)
    return wins[0] * (pot + extra[0]), wins[1] * (pot + extra[1])


def _kept(met: float, won: float, more: float) -> float:
    """Our share of the pot when `more` pots may yet go in, which we need not pay if it is bad."""
    return max(0.0, won + (2 * won - met) * more)


def _replies(hand: Hand) -> dict[int, View]:
    """What each opponent faces, if those before them have folded. It uses the hand up."""
    views = {}
    while hand.actor != NOBODY and hand.legal.to_call:
        views[hand.actor] = hand.view()
        hand.apply(Action.fold())
    return views
