"""Hands that cannot lose, boards that play, and the last chips."""

import random
from itertools import combinations

import pytest

from railbird.bots.decision import always
from railbird.bots.files import load_preset, preset_files
from railbird.bots.policies.policy import Policy
from railbird.bots.policies.ranges.postflop_plan import draws_in
from railbird.bots.spec import BotSpec
from railbird.cards.card import format_cards, parse_cards
from railbird.cards.variant import HOLDEM, OMAHA, SHORT_DECK, VARIANTS
from railbird.equity.board import is_nuts, standing
from railbird.equity.evaluate import rank_hand
from railbird.game.action import Action
from railbird.game.rules import HouseRules, Rake
from railbird.opponents.hand_kinds import board_kinds
from storytelling import chance, mix_of, spot

PRESETS = [name for name in preset_files() if load_preset(name).postflop != "persona"]
BOTS = ["best", "g48", "g47", "gen3", "gen2", "flock", "solid", "g5", "g5@ranges=random"]
RAKED = HouseRules(rake=Rake(0.05))


def checked_to(board, last, before="BTN raises 2.5, BB calls", checks="BB checks, BTN checks"):
    """The story of a pot that is checked until the board's last card."""
    streets = [board[:6], board[6:8], board[8:]][: len(board) // 2 - 2]
    early = [f"{cards}: {checks}" for cards in streets[:-1]]
    return " / ".join([before, *early, f"{streets[-1]}: {last}"])


def folds(bot, hole, board, last, **table):
    return chance(mix_of(bot, spot(hole, checked_to(board, last), seats=2, **table)), "fold")


@pytest.mark.parametrize("bot", [*BOTS, "chump"])
@pytest.mark.parametrize("board", ["AsKdQhJcTs", "AsKsQsJsTs", "7s7d7h7cAs"])
@pytest.mark.parametrize("bet", ["bets 5", "bets 15", "shoves"])
def test_nobody_folds_a_board_that_cannot_be_beaten(bot, board, bet):
    assert folds(bot, "3c2d", board, f"BB {bet}") == 0


@pytest.mark.parametrize("bot", BOTS)
@pytest.mark.parametrize("board", ["KsQdJc4hTh", "KsQdJcTh", "KhQdJcTh"])
def test_broadway_calls_a_shove_though_it_is_often_tied(bot, board):
    assert folds(bot, "Ad5c", board, "BB bets 4, BTN raises 14, BB shoves") == 0


@pytest.mark.parametrize("bot", BOTS)
@pytest.mark.parametrize(
    ("hole", "board"),
    [
        ("3c2d", "9s8d7h6c5s"),
        ("3c2d", "AsKsJs9s7s"),
        ("3c2d", "8s8d8h6c6s"),
        ("3c3d", "AsAdKhKcQs"),
        ("Ac3d", "7s7d6h6c2s"),
    ],
)
def test_a_likely_split_calls_a_small_bet_and_not_a_huge_one(bot, hole, board):
    assert folds(bot, hole, board, "BB bets 2") == 0
    if hole != "Ac3d":
        assert folds(bot, hole, board, "BB shoves") > 0.5


@pytest.mark.parametrize("bot", BOTS)
def test_the_straight_on_the_board_calls_half_the_pot_but_a_weak_flush_there_folds(bot):
    assert folds(bot, "3c2d", "9s8d7h6c5s", "BB bets 2.5") == 0
    assert folds(bot, "3c2d", "8s6s5s3s2s", "BB bets 7") > 0.5


@pytest.mark.parametrize("bot", ["best", "g48"])
def test_the_board_is_no_call_against_a_range_that_beats_it(bot):
    story = "BTN raises 2.5, BB raises 10, BTN calls / AsKdQh: BB bets 12, BTN calls"
    story += " / Ac: BB bets 25, BTN calls / Ks: BB shoves"
    assert chance(mix_of(bot, spot("8c7c", story, seats=2)), "fold") > 0.9


def test_a_kicker_that_does_not_play_calls_a_small_bet_as_well_as_a_larger():
    assert [folds("flock", "Ac3d", "AsKdQh9c9s", f"BB bets {n}") for n in (1.5, 2.5, 5)] == [0] * 3


def test_a_counterfeited_pair_is_no_pair_to_a_caller():
    assert folds("chump", "3c3d", "KsKdQhQc4s", "BB bets 4") == 1
    assert folds("chump", "3c3d", "KsKdQh9c4s", "BB bets 4") == 0


@pytest.mark.parametrize("bot", [*BOTS, "chump", "always_pot", "always_min_raise"])
def test_a_sure_split_puts_no_more_chips_into_the_rake(bot):
    for last, verb in (("BB checks", "check"), ("BB bets 3", "call")):
        view = spot("3c2d", checked_to("AsKdQhJcTs", last), seats=2, rules=RAKED)
        assert chance(mix_of(bot, view), verb) == 1


def unbeaten(rng, variant, cards):
    """A board, often one that plays, and a hand that no two cards beat on it."""
    while True:
        deck = variant.deck[-rng.choice([12, 20, len(variant.deck)]) :]
        board = tuple(rng.sample(deck, cards))
        left = [card for card in variant.deck if card not in board]
        for _ in range(30):
            hole = tuple(rng.sample(left, variant.hole_cards))
            if is_nuts(hole, board, variant):
                return format_cards(hole).replace(" ", ""), format_cards(board).replace(" ", "")


@pytest.mark.parametrize(
    ("preset", "game"), [(name, game) for name in PRESETS for game in load_preset(name).games]
)
def test_no_policy_folds_the_nuts_or_lets_the_river_go_by_with_them(preset, game):
    rng, variant, bot = random.Random(preset), VARIANTS[game], BotSpec.parse(preset).create()
    three = "BTN raises 2.5, SB calls, BB calls", "SB checks, BB checks, BTN checks"
    for _ in range(12):
        hole, board = unbeaten(rng, variant, rng.choice([3, 4, 5, 5]))
        table = {"stack": [90, 60, 2, 50], "game": game, "payouts": rng.choice([(), (1, 1, 1)])}
        for last in (
            "SB checks, BB checks",
            "SB shoves, BB calls",
            "SB checks, BB bets 2, BTN raises 6, SB folds, BB shoves",
        ):
            view = spot(hole, checked_to(board, last, *three), **table)
            mix = bot.mix(view)
            assert chance(mix, "fold") == 0, (hole, board, last)
            beats_some = standing(view.hole, view.board, variant)[1] < 1
            if len(view.board) == 5 and beats_some and view.legal.can_raise:
                assert chance(mix, "raise") == pytest.approx(1), (hole, board, last)


@pytest.mark.parametrize("variant", [HOLDEM, SHORT_DECK, OMAHA])
def test_standing_agrees_with_ranking_every_holding(variant):
    rng = random.Random(3)
    for size in (3, 4, 5, 5):
        cards = rng.sample(variant.deck[-28:], size + variant.hole_cards)
        board, hole = tuple(cards[:size]), tuple(cards[size:])
        pairs = list(combinations([card for card in variant.deck if card not in cards], 2))
        if variant is OMAHA:
            ranks = [max(rank_hand(p, three) for three in combinations(board, 3)) for p in pairs]
        else:
            ranks = [rank_hand(pair, board, variant) for pair in pairs]
        ours = rank_hand(hole, board, variant)
        counts = sum(rank > ours for rank in ranks), ranks.count(ours)
        assert standing(hole, board, variant) == tuple(count / len(pairs) for count in counts)


def test_the_nuts_knows_its_blockers_and_omahas_two_cards():
    assert is_nuts(parse_cards("AsTs"), parse_cards("9s8s7s2d2c")) is False
    assert is_nuts(parse_cards("Ts6s"), parse_cards("9s8s7s2d2c"))
    assert is_nuts(parse_cards("AdTc3h2h"), parse_cards("KsQdJcTh"), OMAHA)
    assert not is_nuts(parse_cards("Ad5c3h2h"), parse_cards("KsQdJcTh"), OMAHA)


@pytest.mark.parametrize("bot", [*BOTS, "nut_peddler", "shove_strong"])
@pytest.mark.parametrize(
    ("hole", "board"), [("9h8h", "KsTd7c2s"), ("Th9h", "KsTd4c2s"), ("Th9h", "KsTd4c2sQd")]
)
def test_the_last_385_go_into_2823_with_outs_or_a_pair(bot, hole, board):
    story = checked_to(board, "BB shoves", "BTN raises 12.19, BB calls")
    view = spot(hole, story, seats=2, stack=16.04)
    assert (view.legal.to_call, view.pot) == (385, 2823)
    assert chance(mix_of(bot, view), "fold") == 0


@pytest.mark.parametrize("bot", [*BOTS, "chump", "nut_peddler"])
def test_the_last_chips_go_in_before_the_flop_but_not_with_no_way_to_win(bot):
    view = spot("9c4d", "BTN raises 17, BB shoves", seats=2, stack=20)
    assert chance(mix_of(bot, view), "fold") == 0
    story = checked_to("KsTd7c5sQd", "BB shoves", "BTN raises 12, BB calls")
    assert chance(mix_of(bot, spot("3h2h", story, seats=2, stack=16)), "fold") > 0.5


def test_a_users_policy_is_not_overruled():
    class Folder(Policy):
        def mix(self, spot):
            return always(Action.fold(), "fold", "it folds", {})

    bot = load_preset("g48").overridden({"postflop": Folder}, "test").create()
    view = spot("3c2d", checked_to("AsKdQhJcTs", "BB bets 3"), seats=2)
    assert chance(bot.mix(view), "fold") == 1


def test_short_deck_counts_outs_in_its_own_deck():
    kinds = [draw for _, _, draw in board_kinds()]
    straight, flush = kinds.index(4), kinds.index(5)
    full, short = draws_in(HOLDEM).hits, draws_in(SHORT_DECK).hits
    assert short[straight] == pytest.approx(full[straight] * 46 / 30)
    assert 4 / 30 < short[flush] <= 5 / 30 < short[straight]
