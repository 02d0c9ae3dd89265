import random
from fractions import Fraction
from itertools import permutations

import numpy as np
import pytest

from railbird.cards.variant import VARIANTS
from railbird.errors import RuleError
from railbird.game.action import Action
from railbird.game.dealer import advance, shuffled_deals
from railbird.game.event import HandEnded
from railbird.game.hand import Hand
from railbird.game.icm import icm, stacks_after
from railbird.game.rules import Setup
from railbird.game.tournament import Level, Structure, Tournament

LEVELS = (Level(10, 20), Level(20, 40, 5))


def start(seats, payouts=(100,), **keys):
    structure = Structure("test", seats, 1000, keys.pop("levels", LEVELS), payouts, **keys)
    return Tournament(structure, "ABCDEFGHI"[:seats])


def end_hand(tournament, forfeits=(), **gains):
    """Record a hand that moved these chips."""
    setup = tournament.setup()
    stacks = tuple(s + gains.get(n, 0) for n, s in zip(setup.names, setup.stacks, strict=True))
    return tournament.record(HandEnded(0, setup, (), (), (), (), 0, 0, stacks), forfeits)


def posts(tournament):
    """Who has the button, who posts what, and who is first to act."""
    setup = tournament.setup()
    blinds = {name: blind for name, blind in zip(setup.names, setup.blinds, strict=True) if blind}
    return tournament.names[tournament.button], blinds, setup.names[setup.opener]


def icm_by_definition(stacks, payouts):
    values = [Fraction(0)] * len(stacks)
    for order in permutations(range(len(stacks))):
        chance, left = Fraction(1), sum(stacks)
        for seat in order:
            chance *= Fraction(stacks[seat], left)
            left -= stacks[seat]
        for seat, prize in zip(order, payouts, strict=False):
            values[seat] += chance * prize
    return [float(value) for value in values]


def test_icm_of_a_case_worked_out_in_fractions():
    # The 2,000 stack: first 1/5; second 1/2 × 2/5 + 3/10 × 2/7 = 2/7; otherwise third.
    assert icm([5000, 3000, 2000], [50, 30, 20]) == pytest.approx([1075 / 28, 131 / 4, 202 / 7])


@pytest.mark.parametrize("seed", range(20))
def test_icm_sums_over_every_finishing_order(seed):
    rng = random.Random(seed)
    stacks = [rng.randint(1, 9000) for _ in range(rng.randint(2, 6))]
    payouts = sorted([rng.randint(0, 99) for _ in range(rng.randint(1, len(stacks)))], reverse=True)
    assert icm(stacks, payouts) == pytest.approx(icm_by_definition(stacks, payouts))


def test_players_without_chips_share_the_last_prizes():
    assert icm([0, 100, 0, 100], [50, 30, 20]) == [10, 40, 10, 40]


@pytest.mark.parametrize(
    ("stacks", "payouts"),
    [([], []), ([1, -1], [1]), ([1, float("nan")], [1]), ([1, 1], [1, 2]), ([1], [2, 1])],
)
def test_icm_refuses_nonsense(stacks, payouts):
    with pytest.raises(RuleError):
        icm(stacks, payouts)


def test_a_short_winner_takes_only_the_main_pot():
    assert stacks_after([100, 500, 900, 50], [100, 500, 700, 10], [0, 1, 2]) == [310, 800, 400, 40]


def test_levels_rise_and_then_keep_doubling():
    tournament, seen = start(3, hands_per_level=2), []
    for _ in range(7):
        seen.append((tournament.setup().big_blind, tournament.setup().antes[0]))
        end_hand(tournament)
    assert seen == [(20, 0), (20, 0), (40, 5), (40, 5), (80, 10), (80, 10), (160, 20)]
    assert (tournament.level_number, tournament.hands_to_next_level) == (4, 1)


def test_the_small_blind_is_dead_after_the_big_blind_busts_and_then_the_button():
    tournament = start(5)
    assert posts(tournament) == ("A", {"B": 10, "C": 20}, "D")
    end_hand(tournament, C=-1000, A=1000)
    assert posts(tournament) == ("B", {"D": 20}, "E")
    assert [tournament.setup().position(seat) for seat in range(4)] == ["BB", "UTG", "CO", "BTN"]
    end_hand(tournament)
    assert posts(tournament) == ("C", {"D": 10, "E": 20}, "A")
    assert tournament.setup().names == ("D", "E", "A", "B")


@pytest.mark.parametrize(
    ("busts", "button", "big"), [("A", "C", "B"), ("B", "C", "A"), ("C", "B", "A")]
)
def test_nobody_posts_the_big_blind_twice_on_going_heads_up(busts, button, big):
    tournament = start(3)
    end_hand(tournament, **{busts: -1000, big: 1000})
    assert posts(tournament) == (button, {button: 10, big: 20}, button)
    end_hand(tournament)
    assert posts(tournament) == (big, {big: 10, button: 20}, big)


def test_a_big_blind_ante_and_a_button_blind():
    assert start(3, posting="big_blind_ante", levels=LEVELS[1:]).setup().antes == (0, 5, 0)
    tournament = start(4, posting="button_blind", levels=(Level(0, 20, 10),))
    assert posts(tournament) == ("A", {"A": 20}, "B")
    end_hand(tournament, B=-1000, A=1000)
    assert posts(tournament) == ("C", {"C": 20}, "D")


def test_of_two_who_bust_together_the_larger_stack_finishes_higher():
    tournament = start(4, (50, 30, 20))
    end_hand(tournament, A=-1, B=1)
    out = end_hand(tournament, A=-999, B=-1001, C=2000)
    assert [(f.name, f.place, f.prize) for f in out] == [("A", 4, 0), ("B", 3, 80)]
    assert tournament.setup().payouts == (200, 120)


def test_equal_stacks_that_bust_together_share_their_prizes():
    tournament = start(4, (50, 30, 20))
    out = end_hand(tournament, A=-1000, B=-1000, C=-1000, D=3000)
    assert [(f.place, f.prize) for f in out] == [(2, 67), (2, 67), (2, 66), (1, 200)]
    assert tournament.over
    with pytest.raises(RuleError, match="over"):
        tournament.setup()


def test_one_who_gives_up_in_a_hand_finishes_below_those_who_bust_in_it():
    tournament = start(4, (50, 30, 20))
    out = end_hand(tournament, [0], A=1000, B=-1000)
    assert [(f.name, f.place, f.prize) for f in out] == [("A", 4, 0), ("B", 3, 80)]
    assert tournament.stacks == [0, 0, 1000, 1000]
    out = end_hand(tournament, [2], C=1000, D=-1000)
    assert [(f.name, f.place) for f in out] == [("C", 2), ("D", 1)] and tournament.over


@pytest.mark.parametrize(
    ("seats", "leaver", "after"),
    [
        (4, 2, ("A", {"B": 10, "D": 20}, "A")),
        (4, 1, ("A", {"C": 20}, "D")),
        (3, 0, ("B", {"B": 10, "C": 20}, "B")),
        (3, 1, ("A", {"A": 10, "C": 20}, "A")),
        (3, 2, ("B", {"B": 10, "A": 20}, "B")),
    ],
)
def test_the_blinds_go_on_past_one_who_gives_up_between_hands(seats, leaver, after):
    tournament = start(seats)
    assert [(f.seat, f.place) for f in tournament.forfeit(leaver)] == [(leaver, seats)]
    assert posts(tournament) == after
    with pytest.raises(RuleError, match="cannot give up"):
        tournament.forfeit(leaver)


def test_the_last_player_wins_when_the_others_give_up():
    tournament = start(2)
    assert [(f.name, f.prize) for f in tournament.forfeit(1)] == [("B", 0), ("A", 200)]
    with pytest.raises(RuleError, match="cannot give up"):
        tournament.forfeit(0)


def test_another_tables_hand_is_refused():
    setup = Setup.standard("AB", [5, 5])
    with pytest.raises(RuleError, match="coming hand"):
        start(2).record(HandEnded(0, setup, (), (), (), (), 0, 0, (5, 5)))


@pytest.mark.parametrize("seed", range(48))
def test_random_play_keeps_every_chip_and_pays_out_the_pool(seed):
    rng = random.Random(seed)
    seats, variant = 2 + seed % 8, rng.choice(list(VARIANTS.values()))
    posting = rng.choice(["blinds", "big_blind_ante", "button_blind"])
    level = Level(0 if posting == "button_blind" else 15, 30, 7)
    payouts = (100,) if seats == 2 else (33.33,) * 3
    structure = Structure("test", seats, 200, (level,), payouts, 3, 7, posting)
    tournament = Tournament(structure, "ABCDEFGHI"[:seats], variant, rng.randrange(seats))
    last_big, boldness = None, rng.choice([0, 0.2, 0.8])
    while not tournament.over:
        setup = tournament.setup()
        big = setup.names[setup.opener - 1]
        assert big != last_big and max(setup.blinds) == setup.blinds[setup.opener - 1]
        deal = next(
            shuffled_deals(np.random.default_rng(rng.randrange(999)), len(setup.names), variant)
        )
        hand, last_big = Hand(setup, deal.holes), big
        advance(hand, deal.board)
        while hand.result is None:
            bold = rng.random() < boldness
            hand.apply(hand.legal.raise_near(rng.choice([0, 999])) if bold else Action.fold())
            advance(hand, deal.board)
        tournament.record(hand.result)
        assert sum(tournament.stacks) == 200 * seats
        assert sum(tournament.equities()) == pytest.approx(7 * seats)
    assert sum(finish.prize for finish in tournament.finishes) == 7 * seats
    assert sorted(finish.seat for finish in tournament.finishes) == list(range(seats))
