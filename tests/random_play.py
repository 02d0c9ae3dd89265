"""Seeded random tables and play, for the tests of the rules and of the PHH writer."""

from railbird.cards.variant import VARIANTS
from railbird.game.action import Action
from railbird.game.dealer import advance, deal_from
from railbird.game.hand import Hand
from railbird.game.rules import HouseRules, Rake, Setup


def random_setup(rng, variant=None):
    """Any game, seats, antes, straddle, rake and house rules, with stacks down to one chip."""
    variant = variant or rng.choice(list(VARIANTS.values()))
    seats = rng.randint(2, 10)
    big = rng.choice([2, 10, 25])
    stacks = [rng.randint(1, rng.choice([big, 5 * big, 100 * big])) for _ in range(seats)]
    rules = HouseRules(
        trim_antes=rng.random() < 0.5,
        full_straddle=rng.random() < 0.5,
        rake=rng.choice([Rake(), Rake(0.05, 3 * big), Rake(0.29, None, False)]),
        cap=rng.choice([None, None, 20 * big]),
    )
    return Setup.standard(
        [f"Name{seat}" for seat in range(seats)],
        stacks,
        big // 2,
        big,
        ante=rng.choice([0, 0, 1, big]),
        straddle=2 * big if seats > 2 and rng.random() < 0.3 else 0,
        variant=variant,
        rules=rules,
    )


def random_action(rng, legal):
    roll = rng.random()
    if roll < 0.25 and legal.can_raise:
        between = rng.randint(legal.min_to, legal.max_to)
        return Action.raise_to(rng.choice([legal.min_to, legal.min_to, between, legal.max_to]))
    return legal.check_or_fold() if roll > 0.75 else legal.check_or_call()


def play(rng, setup, before_action=lambda hand: None):
    deck = tuple(rng.sample(setup.variant.deck, len(setup.variant.deck)))
    deal = deal_from(deck, len(setup.names), setup.variant)
    hand = Hand(setup, deal.holes)
    advance(hand, deal.board)
    while hand.result is None:
        before_action(hand)
        hand.apply(random_action(rng, hand.legal))
        advance(hand, deal.board)
    return hand
