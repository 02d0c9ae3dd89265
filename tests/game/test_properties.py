import copy
import random
from dataclasses import fields, is_dataclass

import pytest

from railbird.cards.card import Card
from railbird.cards.variant import VARIANTS
from railbird.errors import RuleError
from railbird.game.action import Action
from railbird.game.value import Value
from random_play import play, random_setup

every_game = pytest.mark.parametrize("variant", VARIANTS.values(), ids=list(VARIANTS))


@every_game
def test_chips_are_conserved(variant):
    rng = random.Random(1)

    def check(hand):
        cap = hand.setup.rules.cap
        in_play = sum(min(stack, cap or stack) for stack in hand.setup.stacks)
        assert hand.pot + sum(player.stack for player in hand.players) == in_play
        assert min(player.stack for player in hand.players) >= 0

    for _ in range(700):
        hand = play(rng, random_setup(rng, variant), check)
        result, seats = hand.result, range(len(hand.players))
        assert sum(result.stacks) + result.rake == sum(hand.setup.stacks)
        assert sum(pot.amount for pot in hand.pots()) == result.pot
        assert all(result.won(seat) == -hand.paid(seat) for seat in seats if result.folded[seat])
        if hand.setup.rules.trim_antes and hand.in_hand > 1:
            for seat in seats:  # Nobody wins more from an opponent than they could have lost.
                stake = hand.setup.stacks[seat]
                folded = sum(hand.paid(s) for s in seats if result.folded[s])
                live = sum(min(stake, hand.paid(s)) for s in hand.live if s != seat)
                assert result.won(seat) <= folded + live


def state(hand):
    names = [name for name in dir(hand) if not name.startswith("__")]
    return {name: copy.copy(v) for name in names if not callable(v := getattr(hand, name))}


@every_game
def test_an_illegal_step_changes_nothing(variant):
    rng = random.Random(2)

    def try_illegal_steps(hand):
        legal, seat, before = hand.legal, hand.actor, state(hand)
        amounts = [0, -5, legal.min_to - 1, legal.max_to + 1]
        steps = [(hand.apply, Action.raise_to(to)) for to in amounts]
        steps += [(hand.apply, Action.check())] * bool(legal.to_call)
        steps += [(hand.deal, variant.deck[:3]), (hand.show, seat, hand.holes[seat])]
        steps += [(hand.muck, seat), (hand.settle,), (hand.rerun, variant.deck[:5])]
        steps += [(hand.fold_out_of_turn, seat - 1)]
        for step, *arguments in steps:
            with pytest.raises(RuleError):
                step(*arguments)
        assert state(hand) == before

    for _ in range(80):
        play(rng, random_setup(rng, variant), try_illegal_steps)


def cards_in(value):
    """Every card that can be reached from a value."""
    if isinstance(value, Card):
        return {value}
    if isinstance(value, Value):
        value = [getattr(value, name) for name in value.fields]
    elif is_dataclass(value):
        value = [getattr(value, field.name) for field in fields(value)]
    elif value is None or isinstance(value, int | float | str):
        return set()
    return {card for part in value for card in cards_in(part)}


@every_game
def test_a_view_holds_only_its_own_cards(variant):
    rng = random.Random(3)

    def check(hand):
        assert cards_in(hand.view()) == {*hand.holes[hand.actor], *hand.board}

    for _ in range(10):
        play(rng, random_setup(rng, variant), check)
