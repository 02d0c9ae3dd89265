"""Control variates, after AIVAT (Burch and others): a hand's luck, to take out without bias.

Whenever chance moves, by dealing the board or by drawing from a mix, we subtract what it gave
and add what it gives on average, both by a value function that is fixed beforehand. Each such
term has mean zero whatever that function is: a poor one only cancels less.
"""

from collections.abc import Sequence
from functools import lru_cache
from typing import Final

from railbird.bots.decision import Decision
from railbird.cards.card import Cards
from railbird.cards.variant import BOARD_SIZES, Variant
from railbird.equity.equity import showdown_shares
from railbird.game.action import FLOP, FOLD, RAISE, Action
from railbird.game.hand import Hand
from railbird.game.icm import prize_equity, stacks_after
from railbird.game.view import View

GROWTH: Final = (0.0, 0.8, 0.6, 0.4)
"""By street: the pots still to be bet, for each pot there is when its cards come."""
CALL_RATE: Final = 0.4
"""How much of a bet the value function expects to be called."""
_RUNOUTS: Final = 1000
"""Their error adds under 1% to the variance of a flop's luck."""

Turn = tuple[View, Decision | None]
"""None unless the action was drawn from a mix."""


def less_luck(hand: Hand, turns: Sequence[Turn], seats: Sequence[int], seed: int) -> list[float]:
    """What each of `seats` won, without the luck of the board and of the draws."""
    result, luck, holes = hand.settle(), board_luck(hand, seats, seed=seed), tuple(hand.holes)
    for view, drawn in turns:
        if drawn is not None and len(drawn.choices) > 1:
            for seat in seats:
                luck[seat] += mix_luck(view, drawn, holes, seat, seed)
    return [result.won(seat) - luck[seat] for seat in seats]


@lru_cache(maxsize=512)
def _shares(
    holes: tuple[Cards, ...],
    live: tuple[int, ...],
    board: Cards,
    variant: Variant,
    seed: int | None,
) -> list[float]:
    """Each seat's equity, sampled if there is a `seed`. Folded cards count as dead."""
    shares = [0.0] * len(holes)
    if len(live) == 1:
        shares[live[0]] = 1.0
        return shares
    dead = tuple([card for seat, hole in enumerate(holes) if seat not in live for card in hole])
    hands, runouts = [holes[seat] for seat in live], 0 if seed is None else _RUNOUTS
    found = showdown_shares(hands, board, variant, dead, runouts=runouts, seed=seed or 0)
    for seat, share in zip(live, found, strict=True):
        shares[seat] = share
    return shares


def board_luck(
    hand: Hand, seats: Sequence[int], after: int = 0, seed: int | None = None
) -> list[float]:
    """The chips that the board gave each seat `after` a street, while one of `seats` was in.

    Once nobody can bet, the terms add up to the result less its all-in expected value. With a
    `seed`, the equity before a flop that is bet on is sampled: far quicker, and as unbiased.
    """
    setup, holes = hand.setup, tuple(hand.holes)
    luck = [0.0] * len(holes)
    for street in range(after + 1, hand.street + 1):
        gone = [a.seat for a in hand.actions if a.kind is FOLD and a.street < street]
        if all([seat in gone for seat in seats]):
            break
        live = tuple([seat for seat in range(len(holes)) if seat not in gone])
        stake = float(hand.pot - setup.rules.rake.taken_from(hand.pot, True))
        sampled = None
        for acted in hand.actions:
            if acted.street == street:
                stake = acted.pot + min(GROWTH[street] * acted.pot, acted.stack)
                sampled = seed if street == FLOP else None
                break
        before = _shares(holes, live, hand.board[: BOARD_SIZES[street - 1]], setup.variant, sampled)
        now = _shares(holes, live, hand.board[: BOARD_SIZES[street]], setup.variant, None)
        for seat in live:
            luck[seat] += stake * (now[seat] - before[seat])
    return luck


def prize_luck(hand: Hand, seat: int) -> float:
    """The prize money that the board gave a seat in a tournament, by the ICM of each winner."""
    setup, holes, luck = hand.setup, tuple(hand.holes), 0.0
    paid = [hand.paid(player) for player in range(len(holes))]
    values: dict[int, float] = {}
    for street in range(hand.street, 0, -1):
        # Back to how things stood when this street's cards came.
        actions = [acted for acted in hand.actions if acted.street == street]
        if actions:
            paid, values = _paid_before(hand, street), {}
        gone = [a.seat for a in hand.actions if a.kind is FOLD and a.street < street]
        live = tuple([player for player in range(len(holes)) if player not in gone])
        # An all-in between others moves our prize too, but a small pot hardly does.
        if seat in gone and all([paid[player] < setup.stacks[player] for player in live]):
            continue
        for winner in live:
            if winner not in values:
                ranking = [winner, *[player for player in live if player != winner]]
                stacks = stacks_after(setup.stacks, paid, ranking)
                values[winner] = prize_equity(stacks, setup.payouts, seat)
        before = _shares(holes, live, hand.board[: BOARD_SIZES[street - 1]], setup.variant, None)
        after = _shares(holes, live, hand.board[: BOARD_SIZES[street]], setup.variant, None)
        luck += sum([(after[winner] - before[winner]) * values[winner] for winner in live])
    return luck


def _paid_before(hand: Hand, street: int) -> list[int]:
    """Later bets must leave no trace in it, or the value function would know the cards."""
    paid = [hand.paid(seat) for seat in range(len(hand.holes))]
    for acted in reversed(hand.actions):
        if acted.street >= street:
            paid[acted.seat] = hand.setup.stacks[acted.seat] - acted.stack
    return paid


def mix_luck(
    view: View, answer: Decision, holes: tuple[Cards, ...], seat: int, seed: int | None = None
) -> float:
    """The chips that one draw from a mix gave a seat. `seed` is as for `board_luck`."""
    # Before the flop, equity among many hands costs more than the small pots are worth.
    if view.players[seat].folded or (not view.board and len(view.opponents) > 1):
        return 0.0
    if len(answer.choices) < 2 or len(mix := answer.mix) < 2:
        return 0.0
    values = {action: _value(view, action, holes, seat, seed) for action in mix}
    return values[answer.action] - sum([mix[action] * values[action] for action in mix])


def _value(
    view: View, action: Action, holes: tuple[Cards, ...], seat: int, seed: int | None
) -> float:
    """What a seat wins from here if bets are called in part, and the hand is then checked down."""
    actor, players = view.seat, view.players
    folds = action.kind is FOLD
    if folds and actor == seat:
        return 0.0
    live = tuple(view.opponents if folds else sorted([actor, *view.opponents]))
    bet = view.me.bet + view.legal.to_call
    raised = action.to - bet if action.kind is RAISE else 0
    added = [
        min(bet - players[s].bet, players[s].stack) + CALL_RATE * raised if s in live else 0.0
        for s in range(len(players))
    ]
    share = _shares(holes, live, view.board, view.setup.variant, None if view.board else seed)[seat]
    return share * (view.pot + sum(added)) - added[seat]
