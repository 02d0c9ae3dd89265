"""What holds for every preset, on any table."""

import random

import pytest

from railbird.arena.table import Table
from railbird.bots.files import load_preset, preset_files
from railbird.bots.spec import BotSpec
from railbird.cards.variant import VARIANTS
from railbird.game.dealer import Deal, deal_from
from railbird.game.rules import HouseRules, Rake, Setup

SEATINGS = [(name, game) for name in preset_files() for game in load_preset(name).games]


def wild(view):
    """Any legal action, so that the preset meets lines that sane bots never take."""
    rng, legal = random.Random(view.number * 100 + len(view.actions)), view.legal
    if rng.random() < 0.3:
        return legal.raise_near(legal.min_to * rng.choice([1, 1, 2, 1000]))
    return legal.check_or_call() if rng.random() < 0.8 else legal.check_or_fold()


def random_hands(preset, game, count):
    rng, variant = random.Random(preset), VARIANTS[game]
    names = [f"seat {place}" for place in range(10)]
    specs = [BotSpec.parse(wild if place % 2 else preset) for place in range(10)]
    table = Table(specs, names, range(10))
    for number in range(count):
        seats = rng.randint(2, 10)
        setup = Setup.standard(
            rng.sample(names, seats),
            [rng.randint(1, rng.choice([12, 100, 1000, 50_000])) for _ in range(seats)],
            5,
            10,
            ante=rng.choice([0, 0, 3]),
            straddle=rng.choice([0, 0, 20]) if seats > 2 else 0,
            variant=variant,
            rules=HouseRules(rake=Rake(rng.choice([0, 0.05]), 30)),
        )
        deck = tuple(rng.sample(variant.deck, len(variant.deck)))
        yield table, setup, deal_from(deck, seats, variant), number


@pytest.mark.parametrize(("preset", "game"), SEATINGS)
def test_acts_legally_explains_itself_and_conserves_chips(preset, game):
    decisions = []

    def check(hand, view, answer):
        if hasattr(answer, "mix"):
            decisions.append(answer)
            assert sum(answer.mix.values()) == pytest.approx(1)
            assert answer.reason
            assert answer.facts["tier"] in ("defaults", "table", "blend", "player")
            for action in answer.mix:
                assert not action.to or view.legal.min_to <= action.to <= view.legal.max_to
                assert action.kind != ("check" if view.legal.to_call else "fold")

    for table, setup, deal, number in random_hands(preset, game, 80):
        table.witness = check
        result = table.play(setup, deal, number).result
        assert sum(result.stacks) + result.rake == sum(setup.stacks)
    assert len(decisions) > 100


@pytest.mark.parametrize(("preset", "game"), SEATINGS)
def test_unseen_cards_never_change_a_decision(preset, game):
    """Two tables play the same hands, but at the second every card that stayed hidden from one
    seat is another. The other seats repeat their actions; that seat must too, by itself."""
    rng, compared = random.Random(1), 0
    for _, setup, deal, number in random_hands(preset, game, 25):
        hero = number % len(setup.names)
        specs = [
            BotSpec.parse(preset if name == setup.names[hero] else wild) for name in setup.names
        ]

        def play(deal, specs=specs, setup=setup, number=number, hero=hero):
            seen = []
            table = Table(specs, setup.names, range(len(specs)))
            table.witness = lambda _, view, answer: seen.append((view, answer))
            table.play(setup, deal, number)
            return [(view, a.action, a.mix, a.reason) for view, a in seen if view.seat == hero]

        first = play(deal)
        board = first[-1][0].board if first else ()
        hidden = [card for card in setup.variant.deck if card not in deal.holes[hero] + board]
        rng.shuffle(hidden)
        holes = [
            tuple(hidden.pop() for _ in hole) if s != hero else hole
            for s, hole in enumerate(deal.holes)
        ]
        assert play(Deal(holes, board + tuple(hidden[: 5 - len(board)]))) == first
        compared += len(first)
    assert compared > 10
