"""Count every betting sequence at tiny stacks, as chess programs count moves."""

from functools import cache

import pytest

from railbird.cards.card import DECK
from railbird.cards.variant import HOLDEM, OMAHA
from railbird.game.action import Action
from railbird.game.dealer import advance, deal_from
from railbird.game.hand import Hand
from railbird.game.rules import Setup


def engine_count(setup):
    deal = deal_from(DECK, len(setup.names), setup.variant)

    def count(line):
        hand = Hand(setup, deal.holes)
        for action in line:
            advance(hand, deal.board)
            hand.apply(action)
        if hand.betting_over or hand.in_hand == 1:
            return 1
        advance(hand, deal.board)
        legal = hand.legal
        options = [legal.check_or_call()] + [Action.fold()] * bool(legal.to_call)
        if legal.can_raise:
            options += map(Action.raise_to, range(legal.min_to, legal.max_to + 1))
        return sum(count([*line, action]) for action in options)

    return count([])


def model_count(stacks, pot_limit):
    """The same rules, at blinds of 1 and 2, written another way: a queue of who is to speak."""
    seats = range(len(stacks))

    def around(first, live, paid):
        order = [(first + step) % len(stacks) for step in seats]
        return tuple(seat for seat in order if seat in live and paid[seat] < stacks[seat])

    @cache
    def count(street, live, paid, level, step, queue, faced):
        # `paid` and `level` count from the start of the hand; `faced` is raised since each spoke.
        able = around(0, live, paid)
        if len(live) == 1:
            return 1
        if len(able) == 1:
            return 2 if paid[able[0]] < max(paid[seat] for seat in live) else 1
        if not queue:
            if street == 3 or not able:
                return 1
            return count(street + 1, live, paid, level, 2, able, (None,) * len(stacks))
        seat, rest = queue[0], queue[1:]

        def put(values, value):
            return (*values[:seat], value, *values[seat + 1 :])

        called = put(paid, min(level, stacks[seat]))
        total = count(street, live, called, level, step, rest, put(faced, 0))
        if paid[seat] < level:
            total += count(street, live - {seat}, paid, level, step, rest, faced)
        if faced[seat] is None or faced[seat] >= step:
            most = min(stacks[seat], level + sum(called)) if pot_limit else stacks[seat]
            for to in range(level + 1, most + 1):
                if to - level >= step or to == stacks[seat]:
                    after = put(paid, to)
                    others = tuple(s for s in around(seat, live, after) if s != seat)
                    more = put([None if f is None else f + to - level for f in faced], 0)
                    total += count(street, live, after, to, max(step, to - level), others, more)
        return total

    blinds = (2, 1) if len(stacks) == 2 else (1, 2) + (0,) * (len(stacks) - 2)
    paid = tuple(map(min, blinds, stacks))
    live = frozenset(seats)
    first = 1 if len(stacks) == 2 else 2
    return count(0, live, paid, 2, 2, around(first, live, paid), (None,) * len(stacks))


@pytest.mark.parametrize(
    ("stacks", "variant"),
    [
        ((3, 3), HOLDEM),
        ((8, 7), HOLDEM),
        ((5, 3, 6), HOLDEM),
        ((6, 1, 6), HOLDEM),
        ((5, 5, 3, 4), HOLDEM),
        ((8, 8), OMAHA),
    ],
)
def test_the_engine_allows_exactly_the_sequences_of_an_independent_count(stacks, variant):
    setup = Setup.standard("ABCD"[: len(stacks)], stacks, 1, 2, variant=variant)
    assert engine_count(setup) == model_count(stacks, variant.pot_limit)


def test_the_smallest_count_by_hand():
    # The button folds (1), shoves (2 answers) or limps. Then the blind shoves (2) or checks, and
    # each of three streets offers two bets with 2 answers each, before the last check-down.
    assert model_count((3, 3), False) == 1 + 2 + 2 + 3 * 4 + 1
