"""What options are worth, in spots whose answer a poker player knows."""

import pytest

from railbird import Action, match
from railbird.bots.files import load_preset
from railbird.bots.spec import BotSpec
from railbird.cards.card import parse_cards
from railbird.cards.holdings import holding_index
from railbird.game.rewind import turns
from railbird.game.rules import HouseRules, Rake
from railbird.history.sources import distinct_hands
from railbird.history.story import read_story, story_table, tell_story
from railbird.study.advice import advise, told_hand
from railbird.study.judge import Judge
from railbird.study.leak_words import leak_title
from railbird.study.review import Review
from railbird.study.situations import label, splits_of

FOLD, CALL = Action.fold(), Action.call()
RAKE = Rake(0.05, 400)
TO_THE_RIVER = (
    "BTN raises 2.5, BB calls / KhQhJh: BB checks, BTN checks / 4c: BB checks, BTN checks / 5d"
)
CROWD = "BTN has 9h9s, BTN raises 2.5, SB calls, BB calls / Ks9d2c: SB bets 4, BB calls"


def spot(story, rake=None):
    return read_story(story, story_table([100] * 6, rules=HouseRules(rake=rake or Rake()))).view()


def graded(story, action, rake=None, clone=None):
    return Judge(clone and load_preset(clone)).values(spot(story, rake), action).grade(action)


@pytest.mark.parametrize("seat", ["HJ", "CO", "BTN", "SB", "BB"])
def test_folding_queen_eight_suited_to_an_early_raise_is_no_error(seat):
    story = f"{seat} has Qh8h, UTG raises 3, to {seat}"
    assert graded(story, FOLD, RAKE).instead is None
    assert 0 < graded(story, CALL, RAKE).cost.mean < 1.5


@pytest.mark.parametrize(
    "story",
    [
        "BB has Jh9d, BTN raises 2.5, to BB",
        "BB has Kd8c, BTN raises 2.5, BB calls / Ks9d2c: BB checks, BTN bets 2",
        f"BTN has AhTh, {TO_THE_RIVER}: BB bets 5",
        "CO has KdKs, CO raises 2.5, BTN shoves, to CO",
    ],
)
def test_rake_makes_a_call_worth_less(story):
    free, raked = (Judge().values(spot(story, rake)).option_for(CALL) for rake in (None, RAKE))
    assert 0 < free.value - raked.value < 5


def test_folding_the_nuts_to_a_shove_costs_the_pot_less_its_rake():
    story = f"BTN has AhTh, {TO_THE_RIVER}: BB shoves"
    grade = graded(story, FOLD, RAKE)
    assert (grade.instead, grade.error) == (CALL, "sound")
    assert grade.cost.mean == pytest.approx(103 - 4)


def test_a_fold_with_no_bet_to_face_costs_what_a_check_is_worth():
    values = Judge().values(spot("BB has AhAd, BTN limps, to BB"), FOLD)
    assert values.option_for(FOLD).value == 0
    assert values.grade(FOLD).cost.mean > 5


def test_a_bluff_is_an_error_only_against_a_player_who_calls():
    story = "BTN has 6h5h, BTN raises 2.5, BB calls / Ks9d2c: BB checks"
    bluff = Action.raise_to(400)
    assert graded(story, bluff).instead is None
    grade = graded(story, bluff, clone="chump")
    assert (grade.instead.phh, grade.error) == ("cc", "opponent")
    assert graded("UTG has AhAd", FOLD, clone="chump").error == "sound"


@pytest.mark.parametrize(
    "story",
    [
        "BB has Qh8h, BTN raises 2.5, BB calls / Qs7d2c: BB checks, BTN shoves",
        "BB has TsTd, UTG shoves, to BB",
        "BB has KsJd, BTN raises 20, to BB",
    ],
)
def test_an_ordinary_fold_to_a_huge_bet_is_no_error(story):
    assert graded(story, FOLD).instead is None
    assert graded(f"BB has AhAd{story[11:]}", FOLD).cost.sign == 1


def test_bets_that_are_never_made_lose_more_as_they_grow():
    story = (
        "BB has Ad3c, HJ raises 3, BB calls / 9dAcAh: BB checks, HJ bets 2.2, BB calls / "
        "4d: BB bets 1, HJ raises 5.4, BB calls / 2d"
    )
    values = [option.value for option in Judge().values(spot(story), Action.raise_to(2560)).options]
    assert values[1:] == sorted(values[1:], reverse=True)


def test_a_bet_into_a_crowd_may_be_a_bluff():
    story = (
        "BTN has KdQd, CO raises 2.5, BTN calls, BB calls / Ks9h4c: BB checks, CO checks, "
        "BTN checks / 7h: BB checks, CO checks, BTN checks / 2s: BB bets 6, CO folds"
    )
    assert Judge().mix(spot(story)).facts["equity"] > 0.4


def test_the_advised_play_does_not_depend_on_what_was_played():
    def mix(story):
        return [one.decision.mix for one in advise([told_hand(story)], playouts=4)][-1]

    start = f"BTN has Kd9c, {TO_THE_RIVER}: BB checks"
    assert mix(start) == mix(f"{start}, BTN bets 3") == mix(f"{start}, BTN shoves")
    assert mix("BTN has AsAd") == mix("BTN has AsAd, BTN raises 4")


def test_a_story_tells_of_straddles_and_antes():
    hand = read_story("CO has AhKd, to CO", story_table([100] * 6, ante=10, straddle=200))
    assert tell_story(hand.view()) == "(UTG posts 2, 0.6 in antes) CO has AhKd, to CO"


def test_a_size_is_solved_as_it_was_played():
    view, bet = spot(f"BTN has Kd9c, {TO_THE_RIVER}: BB checks"), Action.raise_to(275)
    values = Judge().values(view, bet)
    assert values.method == "solver" and values.option_for(bet).action == bet


def test_a_call_of_an_unusual_size_narrows_the_range_on_the_next_street():
    turn = "BTN has AhKd, BTN raises 2.5, BB calls / Ks9d2c: BB checks, BTN checks / 4h: BB checks"
    (held,) = (
        Judge().values(spot(f"{turn}, BTN bets 3.6, BB calls / 4d: BB checks")).ranges.values()
    )
    air, pair = (held[holding_index(*parse_cards(hole))] for hole in ("8h6h", "9h8h"))
    assert air < pair / 4


def test_a_crowd_is_sampled_and_priced_again_on_other_deals():
    view, judge = spot(CROWD), Judge(playouts=4)
    first, again = judge.screen(view, FOLD), judge.confirm(view, FOLD)
    assert first.method == again.method == "sampled"
    assert again.grade(FOLD).cost.sign == 1
    assert again.grade(FOLD).cost.mean != first.grade(FOLD).cost.mean
    assert again.grade(FOLD).cost.ci95 < first.grade(FOLD).cost.ci95


def test_solved_values_do_not_depend_on_the_seed():
    view = spot(f"BTN has Kd9c, {TO_THE_RIVER}: BB bets 4")
    assert Judge(seed=1).values(view).options == Judge(seed=2).values(view).options


class CallsEveryOpen:
    sound = BotSpec.parse("best@effort=0,adaptive_mode=false").create()

    def act(self, view):
        action = self.sound.act(view).action
        return CALL if not view.board and view.raises == 1 and action == FOLD else action


def review_of(bot, folder, hands=90):
    others = ["best@effort=0,adaptive_mode=false"] * 5
    name = match([bot, *others], hands, seed=3, workers=1, log=folder / "log.phhs").players[0].name
    review = Review(name)
    list(review.weigh(advise(review.watch(distinct_hands([folder])), player=name)))
    return review


def test_a_planted_leak_comes_first(tmp_path):
    review = review_of(CallsEveryOpen, tmp_path)
    leak = review.to_json()["leaks"][0]
    assert (leak["spot"], leak["played"], leak["advised"], leak["error"]) == (
        "preflop, facing a raise", "call", "fold", "sound",
    )  # fmt: skip
    assert 0.5 < leak["cost_bb"] / leak["times"] < 1.5
    for rows in leak["splits"].values():
        assert sum(row["times"] for row in rows) == leak["times"]
        assert sum(row["cost_bb"] for row in rows) == pytest.approx(leak["cost_bb"])
        assert all(row["times"] <= row["chances"] for row in rows)


def test_one_slip_in_a_long_record_is_no_leak():
    review, slip = Review("UTG"), told_hand("UTG has AhAd, UTG folds")
    usual = told_hand("UTG has 7h2d, UTG folds")
    list(review.weigh(advise(review.watch([slip]), player="UTG")))
    assert review.is_clear(review.habits[0])
    list(review.watch([usual] * 400))
    assert not review.is_clear(review.habits[0]) and review.costliest[0].source is slip


def test_a_sound_bot_is_charged_next_to_nothing(tmp_path):
    review = review_of("best@adaptive_mode=false", tmp_path)
    assert review.spots.total() > 90
    assert review.cost_of("sound").mean < 3


def test_a_story_reads_back_as_the_same_decision(tmp_path):
    match(["wildfire", "chump", "kettle", "tourist"], 40, workers=1, log=tmp_path / "log.phhs")
    views = [view for hand in distinct_hands([tmp_path]) for view, _ in turns(hand.played)]
    assert {view.street for view in views} == {0, 1, 2, 3}
    for view in views:
        again = read_story(tell_story(view), view.setup).view()
        assert (again.seat, again.hole, again.board) == (view.seat, view.hole, view.board)
        assert (again.actions, again.legal) == (view.actions, view.legal)


@pytest.mark.parametrize(
    ("story", "seat", "pot", "size"),
    [
        ("to CO", "CO", "unopened", "none"),
        ("UTG limps, to BB", "BB", "limped", "none"),
        ("BTN raises 2, to BB", "BB", "raised", "small"),
        ("BTN raises 2.5, BB raises 11", "BTN", "3bet", "large"),
        ("BTN raises 2.5, BB calls / Kh7c2d: BB bets 3", "BTN", "raised", "medium"),
        ("BTN raises 2.5, BB calls / Kh7c2d: BB bets 3, BTN shoves", "BB", "raised", "overbet"),
    ],
)
def test_splits(story, seat, pot, size):
    assert splits_of(spot(story)) == {"seat": seat, "pot": pot, "size": size}


def test_the_words():
    view = spot("BTN raises 2.5, to BB")
    actions = (FOLD, CALL, Action.raise_to(1050), Action.raise_to(10_000))
    assert [label(view, action) for action in actions] == [
        "Fold", "Call 1.5 bb", "Raise to 10.5 bb", "All-in 100 bb",
    ]  # fmt: skip
    for leak, title in {
        ("river, facing a bet", "call", "fold"): "Calling a river bet with hands that should fold",
        ("turn, no bet yet", "bet big", "bet smaller"): "Betting too big on the turn",
        ("preflop, first in", "limp", "raise"): "Limping first in with hands that should raise",
        ("preflop, facing a raise", "raise", "fold"): "3-betting with hands that should fold",
    }.items():
        assert leak_title(*leak) == title
