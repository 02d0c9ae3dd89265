"""Hands that any sound player would play one way, put to the formula and to the tree."""

import pytest

from storytelling import chance, mix_of, spot

OPENED = "BTN raises 2.5, BB calls"
THREE_WAY = "CO raises 2.5, BTN calls, BB calls"
CBET_CALLED = "BB checks, BTN bets 3, BB calls"
CHECKED = "BB checks, BTN checks"

HANDS = {
    # Value bets
    "top pair bets the flop": ("AsKd", f"{OPENED} / Kh7c2d: BB checks", "bet"),
    "top pair bets the turn": ("AsKd", f"{OPENED} / Kh7c2d: {CBET_CALLED} / 4s: BB checks", "bet"),
    "top pair bets the river": (
        "AsKd",
        f"{OPENED} / Kh7c2d: {CBET_CALLED} / 4s: BB checks, BTN bets 7, BB calls / 9d: BB checks",
        "bet",
    ),
    "a set bets the flop": ("7s7d", f"{OPENED} / Kh7c2d: BB checks", "bet"),
    "a set bets the turn": ("7s7d", f"{OPENED} / Kh7c2d: {CBET_CALLED} / Js: BB checks", "bet"),
    "a set bets the river": (
        "7s7d",
        f"{OPENED} / Kh7c2d: {CBET_CALLED} / Js: {CHECKED} / 3d: BB checks",
        "bet",
    ),
    "a flush bets the flop": ("AhTh", f"{OPENED} / Qh7h2h: BB checks", "bet"),
    "a flush bets the turn": ("AhTh", f"{OPENED} / Qh7h2c: {CBET_CALLED} / 4h: BB checks", "bet"),
    "a flush bets the river": (
        "AhTh",
        f"{OPENED} / Qh7h2c: {CBET_CALLED} / 9s: {CHECKED} / 4h: BB checks",
        "bet",
    ),
    "an overpair bets into two": ("AsAd", f"{THREE_WAY} / Jh7c2d: BB checks, CO checks", "bet"),
    # Protection
    "top pair charges a wet flop": ("AsTd", f"{OPENED} / Th9h6c: BB checks", "bet"),
    "a low overpair charges overcards": ("9s9d", f"{OPENED} / 8h6h3c: BB checks", "bet"),
    "two pair charges a wet turn": (
        "Ts9d",
        f"{OPENED} / Th9h4c: {CBET_CALLED} / 5c: BB checks",
        "bet",
    ),
    # Semi-bluffs
    "the nut flush draw bets the flop": ("Ah5h", f"{OPENED} / Qh9h2c: BB checks", "bet"),
    "the nut flush draw bets the turn": (
        "Ah5h",
        f"{OPENED} / Qh9h2c: {CHECKED} / 3s: BB checks",
        "bet",
    ),
    "an open-ender bets the flop": ("JsTd", f"{OPENED} / Qh9c2d: BB checks", "bet"),
    "a straight and flush draw bets the turn": (
        "JhTh",
        f"{OPENED} / Qh9h2d: {CHECKED} / 4s: BB checks",
        "bet",
    ),
    # Checks
    "air gives up into two players": ("5s4s", f"{THREE_WAY} / KhQhJd: BB checks", "check"),
    "bottom pair checks a river that was called down": (
        "3s2s",
        f"{OPENED} / KhQc2d: {CBET_CALLED} / Js: BB checks, BTN bets 7, BB calls / 9d: BB checks",
        "check",
    ),
    # Facing aggression
    "middle pair folds to a flop 3-bet": (
        "9s8s",
        f"{OPENED} / Kh9c2d: BB bets 3, BTN raises 10, BB raises 32",
        "fold",
    ),
    "air folds to a continuation bet": (
        "5s4s",
        f"{OPENED} / KhQcTd: BB checks, BTN bets 4",
        "fold",
    ),
    "a flush draw calls a small bet": (
        "8h6h",
        f"{OPENED} / KhQh2c: BB checks, BTN bets 1.5",
        "play",
    ),
    "an open-ender calls with the odds": (
        "8s7d",
        f"{OPENED} / 9h6c2d: BB checks, BTN bets 1.5",
        "play",
    ),
    "a gutshot folds to a turn overbet": (
        "8s7d",
        f"{OPENED} / JhTc2d: {CHECKED} / 3s: BB checks, BTN bets 11",
        "fold",
    ),
    "top pair plays on against one bet": (
        "KsJd",
        f"{OPENED} / Kh7c2d: BB checks, BTN bets 3",
        "play",
    ),
    "a missed draw folds the river": (
        "8h6h",
        f"{OPENED} / KhQh2c: {CBET_CALLED} / 3s: {CHECKED} / Jd: BB checks, BTN bets 8",
        "fold",
    ),
    "the nuts raise the river": (
        "AhTh",
        f"{OPENED} / Qh7h2c: {CHECKED} / 9s: {CHECKED} / 4h: BB bets 4",
        "raise",
    ),
    "top set calls a huge shove": ("KsKd", f"{OPENED} / Kh8h2c: BB shoves", "call"),
    "second pair folds to a huge shove": ("8s7s", f"{OPENED} / Kh8h2c: BB shoves", "fold"),
    "an underpair folds to a bet and a raise": (
        "4s4d",
        f"{THREE_WAY} / KhJc8d: BB checks, CO bets 5, BTN raises 17",
        "fold",
    ),
    "the nuts call when they cannot raise": (
        "AhTh",
        f"{OPENED} / Qh7h2c: {CHECKED} / 9s: {CHECKED} / 4h: BB shoves",
        "call",
    ),
    # Check-call the flop, lead the turn, bet the river
    "a draw calls the flop": ("9h8h", f"{OPENED} / Kh7h2c: BB checks, BTN bets 2", "play"),
    "... leads the turn when it comes in": (
        "9h8h",
        f"{OPENED} / Kh7h2c: BB checks, BTN bets 2, BB calls / 3h:",
        "sometimes bet",
    ),
    "... and bets the river": (
        "9h8h",
        f"{OPENED} / Kh7h2c: BB checks, BTN bets 2, BB calls / 3h: BB bets 6, BTN calls / Jd:",
        "bet",
    ),
}


def check(mix, expected):
    if expected == "play":
        assert chance(mix, "fold") == 0, mix.reason
    elif expected == "sometimes bet":
        assert chance(mix, "bet") > 0.3, mix.reason
    else:
        assert chance(mix, expected) == pytest.approx(1), mix.reason


@pytest.mark.parametrize("title", HANDS)
@pytest.mark.parametrize("bot", ["g48", "g47"])
def test_hand(bot, title):
    hole, story, expected = HANDS[title]
    check(mix_of(bot, spot(hole, story)), expected)


def test_a_flopped_set_check_calls_twice_and_raises_the_river():
    def g48(story):
        return mix_of("g48", spot("5s5d", story))

    flop = f"{OPENED} / Kh5c2d:"
    assert g48(flop).branch == "trap"
    assert 0 < chance(g48(flop), "check") < 1
    assert g48(f"{flop} BB checks, BTN bets 3").branch == "slow_play"
    turn = f"{flop} {CBET_CALLED} / 9s:"
    assert 0 < chance(g48(turn), "check") < chance(g48(flop), "check")
    assert g48(f"{turn} BB checks, BTN bets 8").branch == "slow_play"
    river = f"{turn} BB checks, BTN bets 8, BB calls / Jc:"
    assert 0 < chance(g48(river), "check") < 1
    assert chance(g48(f"{river} BB checks, BTN bets 16"), "raise") == 1


def test_the_draft_never_checks_its_trap_on_the_river():
    story = f"{OPENED} / Kh5c2d: {CBET_CALLED} / 9s: BB checks, BTN bets 8, BB calls / Jc:"
    assert chance(mix_of("g48_draft", spot("5s5d", story)), "bet") == 1


# Bluffs need an opponent who folds, here by taking the default fold rate at face value.
BLUFFER = "g48@fold_freq_mult=1"


@pytest.mark.parametrize(
    ("hole", "story"),
    [
        pytest.param("4s3s", f"{OPENED} / Kh9c8d: BB checks", id="air on a dry flop"),
        pytest.param("4s3s", f"{OPENED} / KhKc8d: {CHECKED} / Js: BB checks", id="air on the turn"),
        pytest.param(
            "6h5h",
            f"{OPENED} / KhQh2c: {CBET_CALLED} / 9s: {CHECKED} / 9d: BB checks",
            id="a missed flush draw",
        ),
        pytest.param(
            "5s4d",
            f"{OPENED} / 7h6cKd: {CBET_CALLED} / Js: {CHECKED} / Qd: BB checks",
            id="a missed straight draw",
        ),
    ],
)
def test_bluff(hole, story):
    assert chance(mix_of(BLUFFER, spot(hole, story)), "bet") == 1
    assert chance(mix_of("g48@fold_freq_mult=0", spot(hole, story)), "bet") == 0
