"""What a bot brings to the seat that is locked to it: its range, and the sizes that it bets."""

from collections import Counter
from math import exp, log
from typing import Final

import numpy as np
from numpy.typing import NDArray

from railbird.bots.decision import Choices
from railbird.bots.range_mixes import RangeMixes
from railbird.cards.card import Cards
from railbird.cards.holdings import Weights, live_mask
from railbird.game.action import RAISE, RIVER, Action
from railbird.game.dealer import deal_street
from railbird.game.hand import Hand
from railbird.game.rewind import turns
from railbird.game.view import View
from railbird.solver.sizes import PLAYERS, Sizing
from railbird.solver.subgame import Subgame

_SIZE_BLUR: Final = 0.15
"""Bets within about this ratio, as a log, count as the same one."""
_OTHER_SIZE: Final = 0.05
"""What any other bet counts for, so that a size which the bot never uses tells nothing."""
_RUNOUTS: Final = 4
_RARE: Final = 0.1
"""A size that makes up less of its bets gets no place of its own in the tree."""


def own_range(bot: RangeMixes, start: Hand, seat: int) -> Weights | None:
    """The hands with which it would have played as this seat has; None if there are none."""
    weights = live_mask(start.board, start.setup.variant)
    for view, acted in turns(start):
        if acted is not None and acted.seat == seat:
            held, mixes, which = _asked(bot, view, weights)
            weights[held] *= np.array([_chance_of(mix, acted.action) for mix in mixes])[which]
            if not weights.any():
                return None
            weights /= weights.max()
    return weights


def own_sizing(bot: RangeMixes, subgame: Subgame, player: int) -> Sizing:
    """The subgame's sizes, with as many of the bot's likeliest in place of this player's."""
    usual, start, seat = subgame.sizing, subgame.start_for_bots, subgame.seats[player]
    tallies: dict[tuple[bool, str], Counter[str]] = {}
    room: dict[tuple[bool, str], list[str]] = {}
    spare = [card for card in subgame.variant.deck if card not in start.board]
    for runout in range(_RUNOUTS if len(start.board) < 5 else 1):
        board = (*start.board, spare[(11 * runout + 5) % len(spare)], spare[-1 - 8 * runout])
        for view in _chances_to_bet(start, seat, board) if board[-1] != board[-2] else []:
            key = view.raises > 0, view.street.label
            room[key] = [size.text for size in usual.offered(player, view)]
            weights = subgame.weights[player] * live_mask(view.board)
            if weights.any():
                _count_sizes(tallies.setdefault(key, Counter()), bot, view, weights)
    texts = [usual.bets, usual.raises]
    for (raising, street), tally in tallies.items():
        offered = room[raising, street]
        common = [size for size, count in tally.most_common() if count >= _RARE * tally.total()]
        sizes = [size for size in common if size != "a"][: max(1, len(set(offered) - {"a"}))]
        sizes.sort(key=lambda size: float(size[:-1]))
        if common and offered:
            sizes += ["a"] * ("a" in common or ("a" in offered and len(offered) > 1))
            texts[raising] += f"; {PLAYERS[player]} {street}: {','.join(sizes)}"
    return Sizing(texts[0], texts[1], usual.max_raises)


def _asked(
    bot: RangeMixes, view: View, weights: Weights
) -> tuple[NDArray[np.intp], list[Choices], NDArray[np.intp]]:
    held = np.flatnonzero(weights)
    return held, *bot(view, [view.board], held, np.ones((1, len(held)), dtype=bool))


def _chance_of(mix: Choices, taken: Action) -> float:
    total = 0.0
    for action, chance in mix:
        if action.kind is RAISE and taken.kind is RAISE:
            distance = log(max(action.to, 1) / taken.to) / _SIZE_BLUR
            total += chance * max(exp(-distance * distance), _OTHER_SIZE)
        elif action.phh == taken.phh:
            total += chance
    return total


def _chances_to_bet(start: Hand, seat: int, board: Cards) -> list[View]:
    """On each street of a hand that is checked down: with no bet, and facing two thirds."""
    hand, views = start.fork(), []
    while True:
        facing = hand.fork()
        if facing.actor == seat:
            facing.apply(Action.check())
        facing.apply(facing.legal.raise_near(2 * facing.pot / 3))
        views.append(facing.view())
        for _ in range(2):
            if hand.actor == seat:
                views.append(hand.view())
            hand.apply(Action.check())
        if hand.street is RIVER:
            return views
        deal_street(hand, board)


def _count_sizes(tally: Counter[str], bot: RangeMixes, view: View, weights: Weights) -> None:
    held, mixes, which = _asked(bot, view, weights)
    for mix, weight in zip(mixes, np.bincount(which, weights[held]).tolist(), strict=True):
        for action, chance in mix:
            if action.kind is RAISE and chance > 0:
                tally[_size_of(view, action.to)] += weight * chance


def _size_of(view: View, total: int) -> str:
    if total >= view.effective_stack:
        return "a"
    if view.raises:
        return f"{max(2, round(total / view.legal.to_call, 1)):g}x"
    return f"{max(1, round(100 * total / view.pot))}%"
