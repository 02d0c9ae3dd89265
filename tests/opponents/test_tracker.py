import pytest

from railbird import Action
from railbird.game.hand import NOBODY
from railbird.history.story import read_story, story_table
from railbird.opponents.stats import STATISTICS
from railbird.opponents.tracker import POTS, TRACKER, count_tracker, kind_of_pot, lines_of
from railbird.study.tracking import SECTIONS

FLOP = "BTN raises 2.5, BB calls / Kh7c2d: "


def finished(story, stacks=(100,) * 6, **table):
    """Whoever has still to act at its end folds."""
    hand = read_story(story, story_table(stacks, **table))
    while hand.actor != NOBODY:
        hand.apply(Action.fold())
    hand.settle()
    return hand


def counts(story, who, **table):
    hand = finished(story, **table)
    names, result = hand.setup.names, hand.result
    won = [result.won(seat) + hand.paid(seat) > 0 for seat in range(len(names))]
    flat = count_tracker(result, names, won)[names.index(who)]
    pairs = dict(zip(TRACKER, zip(flat[::2], flat[1::2], strict=True), strict=True))
    return {key: pair for key, pair in pairs.items() if pair[1] and key not in STATISTICS}


@pytest.mark.parametrize(
    ("story", "who", "expected"),
    [
        ("UTG raises 3", "UTG", {"open": (1, 1), "limp": (0, 1)}),
        ("UTG raises 3", "BB", {}),
        ("CO raises 3", "HJ", {"open": (0, 1), "limp": (0, 1)}),
        ("CO raises 3", "CO", {"open": (1, 1), "limp": (0, 1), "steal": (1, 1)}),
        ("CO raises 3", "BB", {"fold_to_steal": (1, 1)}),
        ("CO raises 3", "BTN", {}),
        ("UTG calls, BTN raises 4", "UTG", {"open": (0, 1), "limp": (1, 1)}),
        ("UTG calls, BTN raises 4", "BTN", {}),
        ("UTG calls, BTN raises 4", "BB", {}),
        ("CO raises 3, BTN calls, BB raises 14", "BB", {"squeeze": (1, 1)}),
        ("CO raises 3, BTN calls, BB raises 14", "BTN", {}),
        ("CO raises 3, SB raises 11", "SB", {"fold_to_steal": (0, 1)}),
        ("CO raises 3, SB raises 11", "BB", {}),
        ("SB folds", "SB", {"open": (0, 1), "limp": (0, 1), "steal": (0, 1)}),
    ],
)
def test_before_the_flop(story, who, expected):
    assert counts(story, who) == expected


def test_the_big_blind_opens_behind_a_straddle():
    assert counts("BB raises 6", "BB", straddle=200) == {"open": (1, 1), "limp": (0, 1)}


def test_only_the_opener_folds_to_a_three_bet():
    story = "UTG raises 3, CO raises 9, UTG raises 22"
    found = counts(story, "UTG")
    assert (found["fold_to_three_bet"], found["four_bet"]) == ((0, 1), (1, 1))
    assert counts(story, "BTN") == counts(story, "CO") == {}
    assert "four_bet" not in counts("UTG raises 3, CO shoves", "UTG")


def test_three_barrels_and_the_sizes_faced():
    story = FLOP + (
        "BB checks, BTN bets 33%, BB calls / 9s: BB checks, BTN bets 75%, BB calls"
        " / 3d: BB checks, BTN bets 150%"
    )
    bettor, caller = counts(story, "BTN"), counts(story, "BB")
    assert bettor["turn_barrel"] == bettor["river_barrel"] == bettor["won_after_flop"] == (1, 1)
    assert {key: pair for key, pair in caller.items() if "_fold_to_" in key} == {
        "flop_fold_to_small": (0, 1),
        "turn_fold_to_large": (0, 1),
        "turn_fold_to_barrel": (0, 1),
        "river_fold_to_overbet": (1, 1),
        "river_fold_to_barrel": (1, 1),
    }
    assert caller["flop_donk"] == caller["river_donk"] == caller["turn_check_raise"] == (0, 1)
    assert "flop_raise" not in caller and "won_at_showdown" not in caller


@pytest.mark.parametrize(
    "flop",
    [
        "BB checks, BTN checks",
        "BB checks, BTN bets 2, BB raises 7, BTN calls",
        "BB bets 2, BTN calls",
    ],
)
def test_no_barrel_follows_a_flop_that_was_not_a_called_continuation_bet(flop):
    story = f"{FLOP}{flop} / 9s: BB checks, BTN bets 50%"
    assert counts(story, "BTN")["turn_bet"] == (1, 1)
    assert "turn_barrel" not in counts(story, "BTN")
    assert "turn_fold_to_barrel" not in counts(story, "BB")


def test_raises_and_leads():
    assert counts(FLOP + "BB checks, BTN bets 2, BB raises 7", "BB")["flop_check_raise"] == (1, 1)
    story = FLOP + "BB bets 3, BTN raises 9"
    assert counts(story, "BB")["flop_donk"] == counts(story, "BTN")["flop_raise"] == (1, 1)
    behind = "SB raises 3, BB calls / Kh7c2d: SB checks, BB bets 2"
    assert "flop_donk" not in counts(behind, "BB")


def test_a_short_stack_faces_the_part_of_a_bet_that_it_can_call():
    found = counts(FLOP + "BB checks, BTN bets 20", "BB", stacks=(100, 4, 100, 100, 100, 100))
    assert found["flop_fold_to_small"] == (1, 1)


def test_won_at_showdown():
    story = "BB has AsKd, BTN has QsQd, BTN shoves, BB calls / Kh7c2d / 9s / 3d"
    assert counts(story, "BB")["won_at_showdown"] == (1, 1)
    assert counts(story, "BTN")["won_at_showdown"] == (0, 1)


@pytest.mark.parametrize(
    ("story", "pot", "lines"),
    [
        ("SB folds", "walk", {"SB": "f", "BB": ""}),
        ("SB calls, BB checks / Kh7c2d: SB bets 1", "limped", {"SB": "l/b", "BB": "x/f"}),
        (FLOP + "BB checks, BTN bets 2, BB raises 7", "raised", {"BB": "c/xr", "BTN": "r/bf"}),
        ("UTG raises 3, CO raises 9", "3bet", {"UTG": "rf", "CO": "3"}),
        ("UTG raises 3, CO raises 9, UTG raises 22, CO shoves", "4bet", {"UTG": "r4f", "CO": "35"}),
    ],
)
def test_lines_and_kinds_of_pot(story, pot, lines):
    hand = finished(story)
    found = dict(zip(hand.setup.names, lines_of(hand.actions, 6), strict=True))
    assert {who: found[who] for who in lines} == lines
    assert POTS[kind_of_pot(hand.actions, False)] == pot


def test_a_report_shows_every_statistic_once():
    assert sorted(key for labels in SECTIONS.values() for key in labels) == sorted(TRACKER)
