"""A hand as JSON, and back."""

import json
from dataclasses import replace

import numpy as np
import pytest

from railbird.cards.card import parse_cards
from railbird.cards.variant import find_variant
from railbird.game.action import Action
from railbird.game.dealer import advance, shuffled_deals
from railbird.game.hand import Hand
from railbird.game.rules import HouseRules, Setup
from railbird.game.wire import catch_up, hand_json, opening_of


def rebuilt(state):
    state = json.loads(json.dumps(state))
    hand = opening_of(state, [None] * len(state["players"]))
    list(catch_up(hand, state))
    return hand


@pytest.mark.parametrize("game", ["holdem", "omaha", "shortdeck"])
def test_the_public_state_rebuilds_any_hand(game):
    rng, variant = np.random.default_rng(1), find_variant(game)
    for number in range(150):
        seats = 2 + number % 8
        stacks = rng.integers(1, 80, seats).tolist()
        setup = Setup.standard("ABCDEFGHI"[:seats], stacks, 5, 10, ante=number % 3, variant=variant)
        setup = replace(setup, rules=HouseRules(trim_antes=number % 2 == 0), payouts=(2, 1))
        deal = next(shuffled_deals(rng, seats, variant))
        hand = Hand(setup, deal.holes, number)
        advance(hand, deal.board)
        while hand.result is None:
            moves = Action.fold(), Action.call(), hand.legal.raise_near(float(rng.integers(80)))
            hand.apply(moves[rng.integers(3)])
            advance(hand, deal.board)
        state = hand_json(hand, range(seats), ())
        assert rebuilt(state).result == hand.result
        assert sum(state["result"]["collected"]) == state["pot"]


def test_a_walk_past_a_dead_small_blind_has_no_pot():
    setup = Setup(("A", "B", "C"), (100,) * 3, (10, 0, 0), (0,) * 3, 10, 1)
    hand = Hand(setup, [()] * 3)
    hand.apply(Action.fold())
    hand.apply(Action.fold())
    hand.settle()
    result = hand_json(hand, range(3), ())["result"]
    assert (result["won"], result["winners"]) == ([0, 0, 0], [])


def test_omahas_best_five_hold_exactly_two_hole_cards():
    setup = Setup.standard("AB", [10, 10], 10, 10, variant=find_variant("omaha"))
    hand = Hand(setup, [parse_cards("AhKhQhJh"), parse_cards("2c3c4d7s")])
    advance(hand, parse_cards("Th9h8h2d2s"))
    best = hand_json(hand, range(2), ())["result"]["best"]
    assert set(parse_cards(best)) == set(parse_cards("QhJhTh9h8h"))
