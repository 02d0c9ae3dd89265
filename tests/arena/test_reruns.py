from random import Random

import numpy as np
import pytest

from railbird import Action, compare, equity
from railbird.arena.comparing import sides
from railbird.arena.comparing.control_variates import board_luck
from railbird.arena.comparing.junctions import junctions
from railbird.arena.comparing.sides import Side, redeal
from railbird.arena.table import Table
from railbird.bots.spec import BotSpec
from railbird.cards.card import DECK, parse_cards
from railbird.game.dealer import Deal, advance
from railbird.game.hand import Hand
from railbird.game.rules import Setup

SETUP = Setup.standard("AB", [10_000, 10_000])
DEAL = Deal([parse_cards("7c2d"), parse_cards("AhKh")], parse_cards("Qh7h6c3s9d"))


def has_an_ace(hole):
    return any(card.rank == 12 for card in hole)


class Teller:
    """Its open says that it has an ace, most of the time."""

    def mix_for(self, view):
        if view.actions:
            return {Action.call(): 1}
        opens = 0.9 if has_an_ace(view.hole) else 0.05
        return {Action.fold(): 1 - opens, Action.raise_to(1000): opens}


class Caller:
    def mix_for(self, view):
        return {Action.call() if view.actions else Action.fold(): 1}


class Folder:
    def mix_for(self, view):
        return {Action.fold(): 1}


@pytest.mark.parametrize("tries", [1, 200])
def test_a_redealt_holding_comes_from_the_range_that_the_mixes_imply(tries, monkeypatch):
    """However soon it gives up, since the real holding is from that range too."""
    monkeypatch.setattr(sides, "TRIES", tries)
    table = Table([BotSpec.parse(Caller), BotSpec.parse(Teller)], "AB", [1, 2])
    side, rng, aces = Side(table), Random(0), []
    deck = tuple(card for card in DECK if card not in (*DEAL.holes[0], *DEAL.board))
    while len(aces) < 600:
        hole = tuple(rng.sample(deck, 2))
        hand = table.play_out(SETUP, Deal([DEAL.holes[0], hole], DEAL.board), rng.getrandbits(30))
        past = side.take_turns()[:1]
        if hand.actions[0].kind == "raise":
            other = redeal(1, deck, [side], [past], rng)
            assert past[0][0].hole == (other or hole)
            aces.append(has_an_ace(other or hole))
    dealt = 1 - 41 * 40 / (45 * 44)
    assert np.mean(aces) == pytest.approx(
        0.9 * dealt / (0.9 * dealt + 0.05 * (1 - dealt)), abs=0.05
    )


def test_reruns_close_in_on_the_true_difference():
    """Against any two cards the call would gain a blind. Against that range it loses."""
    aces, against_aces = 198 / 1326, equity(["random", "AA,A2+"], trials=200_000).equity[0]
    opens = 0.9 * aces + 0.05 * (1 - aces)
    share = (0.85 * aces * against_aces + 0.05 * 0.5) / opens
    truth, blind_to_ranges = [opens / 2 * (2000 * each - 900) for each in (share, 0.5)]
    found = compare(Caller, Folder, 2400, vs=[Teller])
    assert abs(found.lead - truth) < found.ci95 < (blind_to_ranges - truth) / 2


def play(*actions):
    hand = Hand(SETUP, DEAL.holes)
    for action in actions:
        hand.apply(action)
        advance(hand, DEAL.board)
    while hand.result is None:
        hand.apply(Action.call())
        advance(hand, DEAL.board)
    return hand


def test_a_junction_knows_nothing_of_what_follows_it():
    opening, bet = [Action.raise_to(300), Action.call()], Action.raise_to(400)
    endings = [[], [Action.fold()], [Action.raise_to(9700)], [Action.call(), Action.raise_to(900)]]
    found = [list(junctions([play(*opening), play(*opening, bet, *end)], [0])) for end in endings]
    assert all(each[:2] == found[0][:2] for each in found)
    assert [(j.street, j.actions, j.parter) for j in found[0][:3]] == [
        (0, [2, 2], -1),
        (1, [3, 3], 0),
        (1, [4, 4], -1),
    ]
    assert found[3][2] == found[0][2] and found[3][3].weight > found[0][3].weight


def test_a_sampled_equity_before_the_flop_is_right_on_average():
    hand = play(Action.raise_to(300))
    lucks = [board_luck(hand, [0], seed=seed)[0] for seed in range(400)]
    assert np.mean(lucks) == pytest.approx(board_luck(hand, [0])[0], abs=3) and np.std(lucks) > 5
    all_in = play(Action.raise_to(10_000))
    assert board_luck(all_in, [0], seed=1) == board_luck(all_in, [0])


@pytest.mark.parametrize(("bot", "hands"), [("best@effort=10", 16), ("g48", 120), ("kettle", 120)])
def test_reruns_teach_the_bots_nothing(bot, hands):
    plain, rerun = (compare(bot, "g45", hands, sitting=30, reruns=n, workers=1) for n in (0, 1))
    assert rerun.reruns > 0 == plain.reruns
    assert rerun.raw_difference == plain.raw_difference


def test_a_rerun_keeps_the_number_of_its_hand():
    numbers = set()

    class Counting(Caller):
        def mix_for(self, view):
            numbers.add(view.number)
            return super().mix_for(view)

    assert compare(Counting, "chump", 40, sitting=10).reruns
    assert numbers == set(range(1, 11))


@pytest.mark.parametrize("slip", [Action.check(), Action.raise_to(10**6)])
def test_a_forgiven_slip_is_worth_what_the_fold_that_replaces_it_is(slip):
    class Limper:
        otherwise = Action.fold()

        def mix_for(self, view):
            if view.actions:
                return {Action.call(): 1}
            limps = 0.5 * has_an_ace(view.hole)
            return {Action.call(): limps, self.otherwise: 1 - limps}

    class Slipping(Limper):
        otherwise = slip

    class Shover:
        def mix_for(self, view):
            return {view.legal.raise_near(10**6) if view.actions else Action.fold(): 1}

    tidy, slipping = (
        compare(Shover, Caller, 600, vs=[bot], forgive=True) for bot in (Limper, Slipping)
    )
    assert slipping.forgiven and not slipping.luck.sign
    assert tidy.verdict == "b" and abs(slipping.lead - tidy.lead) < np.hypot(
        tidy.ci95, slipping.ci95
    )
