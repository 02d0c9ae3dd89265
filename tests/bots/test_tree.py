"""Each of the tree's twelve branches, in a hand that reaches it."""

import pytest

from storytelling import chance, mix_of, spot

OPENED = "BTN raises 2.5, BB calls"
CHECKED = "BB checks, BTN checks"
RIVER = f"KhQh2c: {CHECKED} / 9s: {CHECKED} / 9d: BB checks"


@pytest.mark.parametrize(
    ("branch", "hole", "story", "verb"),
    [
        ("trap", "7s7d", "Kh7c2d:", "check"),
        ("check_raise_bluff", "8h7h", "9h6h2c:", "check"),
        ("continuation_bet", "5s4s", "KhQc9d: BB checks", "bet"),
        ("semi_bluff", "8h7h", f"9h6h2c: {CHECKED} / Ks:", "bet"),
        ("value_bet", "KsJd", "Kh7c2d:", "bet"),
        ("bluff", "6h5h", RIVER, "bet"),
        ("check", "Js8d", f"Ah7c2d: {CHECKED} / Ks: {CHECKED} / 8c:", "check"),
        ("rope_a_dope", "7s7d", "Kh7c2d: BB bets 3", "call"),
        ("semi_bluff_raise", "8h7h", "9h6h2c: BB checks, BTN bets 3", "raise"),
        ("raise", "KsQd", "Kh7c2d: BB bets 3", "raise"),
        ("call", "8s7s", "Kh7c2d: BB bets 3", "call"),
        ("fold", "5s4s", "KhQc9d: BB bets 3", "fold"),
    ],
)
def test_branch(branch, hole, story, verb):
    mix = mix_of("gen3@fold_freq_multiplier=0.7", spot(hole, f"{OPENED} / {story}"))
    assert mix.branch == branch, mix.reason
    assert chance(mix, verb) >= 0.5


def test_no_bluff_into_a_strong_range():
    view = spot("6h5h", f"{OPENED} / {RIVER}")
    assert mix_of("gen3@fold_freq_multiplier=0.7,bluff_opp_hs_max=0.5", view).branch == "check"


def test_gen2_is_blind_to_draws():
    view = spot("8h7h", f"{OPENED} / 9h6h2c: BB checks, BTN bets 3")
    assert mix_of("gen2", view).facts["ppot"] == 0
    assert mix_of("gen2", view).branch == "fold"
