"""Hands from short scripts, and sittings between simple players."""

from random import Random

import numpy as np

from railbird.cards.card import parse_cards
from railbird.cards.holdings import holding_index
from railbird.cards.order import preflop_percentile
from railbird.cards.variant import HOLDEM
from railbird.equity.board import holding_strengths
from railbird.game.action import Action
from railbird.game.dealer import advance, shuffled_deals
from railbird.game.hand import Hand
from railbird.game.rules import Setup
from railbird.opponents.observer import Observer

NAMES = ("Ann", "Bo", "Cy", "Di", "Ed", "Flo")
HOLES = ("AhAd", "7c6c", "QsJs", "9d9h", "4s3d", "Td8h")
BOARD = "Kh7d2hJc5s"


def play(script, names=NAMES, stacks=None, holes=HOLES, board=BOARD, **options):
    """A hand at blinds of 1 and 2 after words such as `f c 6`: fold, check or call, raise to 6."""
    setup = Setup.standard(names, stacks or [200] * len(names), 1, 2, **options)
    hand = Hand(setup, [parse_cards(hole) for hole in holes[: len(names)]])
    for word in script.split():
        passive = {"f": Action.fold(), "c": Action.call()}
        hand.apply(passive.get(word) or Action.raise_to(int(word)))
        advance(hand, parse_cards(board))
    return hand


def strength(view):
    holding = holding_index(*view.hole)
    if view.board:
        return holding_strengths(view.board, HOLDEM)[holding]
    return 1 - preflop_percentile()[holding]


def maniac(view):
    if view.raises < 2:
        return view.legal.raise_near(view.me.bet + view.legal.to_call + 0.65 * view.pot)
    return view.legal.check_or_call()


def station(view):
    if view.board and not view.raises and strength(view) > 0.9:
        return view.legal.raise_near(0.6 * view.pot)
    return view.legal.check_or_call()


def nit(view):
    if strength(view) > 0.9:
        return maniac(view)
    return view.legal.check_or_call() if strength(view) > 0.87 else view.legal.check_or_fold()


def erratic(seed):
    random = Random(seed)

    def act(view):
        legal = view.legal
        raises = [legal.raise_near(to) for to in (0, 0, view.pot)]
        if random.random() < 0.04:
            return legal.raise_near(legal.max_to)
        return random.choice([legal.check_or_fold(), *[legal.check_or_call()] * 4, *raises])

    return act


def sitting(players, hands, seed=0, stack=200, variant=HOLDEM, **options):
    """The finished hands between players, given as name → function."""
    names = list(players)
    deals = shuffled_deals(np.random.default_rng(seed), len(names), variant)
    for number, deal in zip(range(hands), deals, strict=False):
        names = names[1:] + names[:1]
        setup = Setup.standard(names, [stack] * len(names), 1, 2, variant=variant, **options)
        hand = Hand(setup, deal.holes, number)
        advance(hand, deal.board)
        while hand.result is None:
            hand.apply(players[names[hand.actor]](hand.view()))
            advance(hand, deal.board)
        yield hand


def watch(hands, observer=None):
    observer = observer or Observer()
    for hand in hands:
        observer.record(hand.result)
    return observer
