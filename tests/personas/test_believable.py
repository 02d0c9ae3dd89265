"""The characters are wrong as people are, and in no way that makes a player groan."""

import pytest

from railbird import audit
from railbird.bots.personas.cast import cast_names
from railbird.bots.personas.traits import PREFERENCES
from railbird.game import Kind
from storytelling import chance, mix_of, spot

CAST = cast_names()
EVERYONE = [*CAST, "professional", "home_game"]
RAISED = "BTN raises 3, BB calls"
CHECKS = "BB checks, BTN checks"


def river(board, action):
    return f"{RAISED} / {board[:6]}: {CHECKS} / {board[6:8]}: {CHECKS} / {board[8:]}: {action}"


def folds(bot, hole, story, **table):
    return chance(mix_of(bot, spot(hole, story, **table)), "fold")


@pytest.mark.parametrize("bot", EVERYONE)
@pytest.mark.parametrize(
    ("hole", "story"),
    [
        ("3c2d", river("AsKdQhJcTs", "BB shoves")),
        ("3c2d", river("AsKsQsJsTs", "BB shoves")),
        ("3c2d", river("7s7h7d7cAs", "BB shoves")),
        ("Ad5c", river("KsQdJc4hTh", "BB bets 4, BTN raises 14, BB shoves")),
        ("AdTc", f"{RAISED} / KsQdJc: BB shoves"),
    ],
    ids=["broadway", "royal", "quads", "raised nuts", "flopped nuts"],
)
def test_a_hand_that_cannot_lose_never_folds(bot, hole, story):
    assert folds(bot, hole, story) == 0


def test_most_call_half_a_pot_with_a_straight_on_the_board_and_few_call_a_shove():
    half_pot = {bot: folds(bot, "3c2d", river("9s8d7h6c5s", "BB bets 3.25")) for bot in CAST}
    assert half_pot["barnacle"] == half_pot["sheriff"] == 0
    assert sum(fold < 0.25 for fold in half_pot.values()) >= 11
    assert sum(folds(bot, "3c2d", river("9s8d7h6c5s", "BB shoves")) > 0.75 for bot in CAST) >= 11


@pytest.mark.parametrize("bot", CAST)
def test_nobody_calls_off_with_nothing(bot):
    two_all_ins = (
        "CO raises 3, BTN calls, BB calls / QsQd7c: BB checks, CO bets 8, BTN calls, BB calls"
        " / 5h: BB shoves, CO calls"
    )
    assert folds(bot, "6c9d", two_all_ins) == 1
    assert folds(bot, "QcTd", "BTN raises 4, BB raises 16, BTN calls / 9s7d4h: BB shoves") == 1
    assert folds(bot, "Kc8c", river("QdQhTcAs3s", "BB bets 25")) == 1


def test_a_station_pays_off_with_pairs_and_chases_real_draws():
    story = "BTN raises 4, BB raises 16, BTN calls / 9s7s4h: BB shoves"
    assert [folds("barnacle", hole, story) for hole in ("9c2d", "Ac7d", "AsTs")] == [0, 0, 0]
    assert folds("barnacle", "Ah9c", river("9s7d4hKc2s", "BB bets 40")) < 0.02
    assert folds("abacus", "Ah9c", river("9s7d4hKc2s", "BB bets 40")) > 0.9


@pytest.mark.parametrize("taste", PREFERENCES)
@pytest.mark.parametrize("hole", ["AsKd", "QsQd"])
def test_no_taste_folds_a_premium_to_one_raise_or_none(taste, hole):
    for story in ("to UTG", "UTG raises 4, to SB"):
        assert folds(f"granite@preference={taste}", hole, story) == 0
    assert chance(mix_of(f"granite@preference={taste}", spot(hole, "to UTG")), "raise") > 0.95


@pytest.mark.parametrize("bot", EVERYONE)
def test_the_last_chips_go_in_at_seven_to_one(bot):
    story = f"{RAISED} / Kh9d4c: BB bets 9, BTN calls / 2s: BB shoves"
    assert folds(bot, "4s5s", story, stack=15.85) == 0
    assert folds(bot, "QsJd", story, stack=15.85) == 0


@pytest.mark.parametrize("bot", EVERYONE)
def test_a_river_monster_is_never_checked_back_or_only_called(bot):
    checked_to = mix_of(bot, spot("2d2h", river("2s8s3s9s3d", "BB checks")))
    bet_into = mix_of(bot, spot("AsKs", river("2s8s3dQs9h", "BB bets 5")))
    assert {action.kind for action in [*checked_to.chances, *bet_into.chances]} == {Kind.RAISE}


def test_the_wildest_table_seldom_makes_a_player_groan():
    table = ["granite", "barnacle", "wildfire", "magpie", "kettle", "firecracker"]
    found = audit(table, 2000, seed=16, workers=1)
    assert found.count(["trash_stack_off", "air_river_call", "monster_check"]) <= 0.003 * 2000
    assert found.counts.total() <= 0.01 * 2000
