"""Omaha and short deck: spots that a player of each would recognise."""

import random
from dataclasses import replace

import numpy as np
import pytest

from railbird import Action, Hand, Setup
from railbird.bots.spec import BotSpec
from railbird.cards.card import DECK, format_cards, parse_cards
from railbird.cards.variant import OMAHA
from railbird.equity.evaluate import Category, category, rank_hand
from railbird.equity.omaha import PLAYING, omaha_hands, omaha_percentile, prospects
from railbird.opponents.observer import Observer
from railbird.opponents.omaha_ranges import omaha_range
from railbird.opponents.tendencies import DEFAULT_TENDENCIES, Tendencies
from storytelling import chance, mix_of, spot

BOTS = pytest.mark.parametrize("bot", ["best", "g48"])
ANTES = {"ante": 100, "button_blind": True}
OPENED = "BTN raises 3.5, SB folds, BB calls"


def omaha(bot, hole, story, **table):
    return mix_of(bot, spot(hole, story, game="omaha", **table))


def short(bot, hole, story, **table):
    return mix_of(bot, spot(hole, story, game="shortdeck", **table))


@pytest.mark.parametrize(
    ("better", "worse"),
    [
        ("JsTs9d8d", "JsTd9c8h"),
        ("JsTd9c8h", "KsQs5d4d"),
        ("KsQdJcTh", "6s5s4d3d"),
        ("As9s8d7d", "Ks9s6d2d"),
        ("KsKd7c2h", "KsKdKc5h"),
        ("AsAd7c2h", "AsKsQdJd"),
    ],
)
def test_the_playing_order_likes_cards_that_work_together(better, worse):
    first, second = (omaha_percentile(parse_cards(hand), PLAYING) for hand in (better, worse))
    assert first < second


def test_prospects_put_a_nut_wrap_above_a_weak_pair_and_nothing_on_dead_cards():
    named = [parse_cards(hand) for hand in ("AsQsJdTd", "9c6d4h3h", "Ks3c4c5c")]
    hands = np.vstack([np.array(named, np.uint8), omaha_hands(0, 1)[::500]])
    wrap, pair, dead = prospects(hands, np.ones(len(hands)), parse_cards("Ks9s2c"), 3)[:3]
    assert wrap / 2 > pair > dead == 0


def two_pair_or_better(story, player=DEFAULT_TENDENCIES):
    view = spot("AsJsTdQd", f"{OPENED} / Kh8c2d: {story}", game="omaha")
    hands, weights = omaha_range(view, 1, player, 0.5)
    kinds = [category(rank_hand(tuple(hand), view.board, OMAHA)) for hand in hands.tolist()]
    return np.average([kind >= Category.TWO_PAIR for kind in kinds], weights=weights)


def test_each_action_narrows_an_omaha_range_by_how_rare_it_is():
    stories = "BB checks", "BB bets 5", "BB checks, BTN bets 5, BB raises 20"
    checked, bet, raised = map(two_pair_or_better, stories)
    assert 1.5 * checked < bet < raised / 1.5
    maniac = Tendencies("player", 500, [0.8] * len(DEFAULT_TENDENCIES.rates))
    assert two_pair_or_better(stories[2], maniac) < raised / 2


@BOTS
@pytest.mark.parametrize(
    ("hole", "story"),
    [
        ("JsTs9d8d", "UTG raises 3.5, to BTN"),
        ("JsTs9d8d", "CO raises 3.5"),
        ("9s8s7d6d", "BTN raises 3.5, SB folds, BB raises 11"),
        ("JsTs9d8d", "CO raises 3.5, BTN calls, SB raises 15, BB folds, CO calls"),
        ("AsAd7c2h", "UTG raises 3.5, HJ raises 12, CO raises 41"),
        ("AsJsTdQd", f"{OPENED} / Ks9s2c: BB checks, BTN bets 5, BB raises 22.5"),
        ("QsJdTc4h", f"{OPENED} / Kh9s2c: BB checks, BTN bets 5"),
        ("As8s7d3c", f"{OPENED} / KsTs2c: BB checks, BTN bets 5"),
    ],
)
def test_omaha_hands_that_play_on(bot, hole, story):
    assert chance(omaha(bot, hole, story), "fold") == 0


@BOTS
@pytest.mark.parametrize(
    ("hole", "story"),
    [
        ("Ks8d5c2h", "CO raises 3.5"),
        ("2s2d2c7h", "BTN raises 3.5, SB folds"),
        ("AdAc7h3d", f"{OPENED} / JsTs9c: BB checks, BTN bets 5, BB raises 22.5"),
        ("6s5s3d3c", f"{OPENED} / KsKdTs: BB checks, BTN bets 7"),
    ],
)
def test_omaha_hands_that_fold(bot, hole, story):
    assert chance(omaha(bot, hole, story), "fold") == 1


@BOTS
def test_top_set_charges_the_draws_of_a_crowd(bot):
    story = "UTG raises 3.5, HJ calls, CO calls, BTN calls, SB folds, BB folds / Js9s6d: UTG "
    assert chance(omaha(bot, "JdJc4h2c", story + "checks, HJ checks, CO checks"), "bet") == 1
    assert chance(omaha(bot, "JdJc4h2c", story + "bets 10, HJ calls, CO folds"), "bet") == 1


@BOTS
def test_it_does_not_lead_into_the_raiser_with_air(bot):
    assert chance(omaha(bot, "7d6d5h4c", f"{OPENED} / KsQsTc:"), "bet") == 0


@BOTS
def test_it_defends_about_half_its_omaha_hands_against_a_continuation_bet(bot):
    rng, player, folds = random.Random(1), BotSpec.parse(bot).create(), []
    while len(folds) < 150:
        cards = rng.sample(DECK, 7)
        hole, flop = format_cards(cards[:4]), format_cards(cards[4:])
        before = spot(hole, "BTN raises 3.5, SB folds", game="omaha")
        if chance(player.mix_for(before), "call"):
            view = spot(hole, f"{OPENED} / {flop}: BB checks, BTN bets 5", game="omaha")
            folds.append(chance(player.mix_for(view), "fold"))
    assert 0.35 < np.mean(folds) < 0.58


def watched_folding(name):
    observer = Observer()
    for _ in range(100):
        hand = Hand(Setup.standard([name, "Bo"], [200, 200], 1, 2, variant=OMAHA), [(), ()])
        for action in (Action.raise_to(6), Action.call()):
            hand.apply(action)
        hand.deal(parse_cards("Kh8c2d"))
        for action in (Action.check(), Action.raise_to(8), Action.fold()):
            hand.apply(action)
        observer.record(hand.settle())
    return observer


@pytest.mark.parametrize(
    ("rival", "story"),
    [("BB", "BB checks, BTN checks / 3s: BB checks, BTN checks / 9d: BB checks"), ("BTN", "")],
    ids=["on the river", "into the raiser"],
)
def test_it_bluffs_a_middling_omaha_hand_only_into_one_who_overfolds(rival, story):
    view = spot("As8d6c5h", f"{OPENED} / KhJc6d: {story}", game="omaha")
    assert chance(mix_of("best", view), "bet") == 0
    assert chance(mix_of("best", view, watched_folding(rival)), "bet") == 1


def test_the_formulas_parameters_still_steer_best_in_omaha():
    story = f"{OPENED} / Kh8c2d: BB checks"
    assert chance(omaha("best", "AsKd9c8h", story), "bet") == 1
    assert chance(omaha("best@bet_base=1,fold_equity_weight=0", "AsKd9c8h", story), "bet") == 0


@BOTS
@pytest.mark.parametrize("table", [{}, ANTES], ids=["blinds", "antes"])
@pytest.mark.parametrize("seat", ["UTG", "HJ", "CO"])
def test_short_deck_first_in(bot, table, seat):
    for hole in ("AsTs", "Ts9s", "9s9d"):
        assert chance(short(bot, hole, f"to {seat}", **table), "bet") == 1
    for hole in ("Js6d", "9s6d"):
        assert chance(short(bot, hole, f"to {seat}", **table), "fold") == 1


@BOTS
def test_antes_make_raises_larger_and_some_hands_limp(bot):
    blinds, antes = (short(bot, "AsKs", "", **table).pick(0.5) for table in ({}, ANTES))
    assert antes.to > 2 * blinds.to
    assert chance(short(bot, "Ks9s", "to UTG", **ANTES), "fold") == 0


@BOTS
@pytest.mark.parametrize(
    ("story", "table"),
    [
        ("BTN shoves", {"seats": 2}),
        ("BTN raises 2.5, BB shoves", {"seats": 2, "stack": 40}),
        ("BTN raises 2.5, BB raises 10, BTN shoves", {"seats": 2, "stack": 50}),
        ("BB calls, BTN shoves", {"seats": 2, "stack": 25, **ANTES}),
        ("CO raises 7, BTN shoves", {"stack": 50, **ANTES}),
    ],
)
def test_short_deck_calls_off_with_good_hands_only(bot, story, table):
    for hole in ("9s6d", "Js6d", "Qs7d"):
        assert chance(short(bot, hole, story, **table), "fold") == 1
    for hole in ("AsAd", "AsKs"):
        assert chance(short(bot, hole, story, **table), "fold") == 0


def test_no_short_deck_bluff_raises_itself_into_an_all_in():
    story = "UTG raises 7, UTG+1 calls, HJ calls"
    for hole in ("7s7d", "9s6s", "8s7s", "Ts6d"):
        assert chance(short("best", hole, story, **ANTES), "bet") == 0


def test_without_its_own_values_a_game_is_played_by_holdems():
    best = BotSpec.parse("best")
    plain = replace(best, config=replace(best.config, given_by_game={}))
    assert chance(omaha(plain, "JsTs9d8d", "UTG raises 3.5, to BTN"), "fold") == 1
    assert not BotSpec.parse("g48_draft").config.given_by_game
