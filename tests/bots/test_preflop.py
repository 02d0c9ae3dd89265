import pytest

from railbird.bots.spec import BotSpec
from railbird.cards.card import DECK
from railbird.cards.holdings import HOLDINGS
from storytelling import chance, mix_of, spot

STRONG = ["gen3", "g47"]
DEPTHS = [10, 20, 40, 100, 200]
WARS = [
    "to UTG",
    "UTG calls, to BTN",
    "CO raises 2.5, to BTN",
    "CO raises 2, BTN raises 6, to CO",
    "CO raises 2, BTN raises 4, CO raises 8",
    "UTG shoves, to BB",
    "UTG shoves, HJ calls, to BB",
    "CO raises 2.5, BTN shoves, to CO",
]


def share(bot, story, *verbs, **table):
    """Of all 1,326 holdings, how many take one of these actions."""
    view, strategy = spot("AhKh", story, **table), BotSpec.parse(bot).create()
    mixes = [strategy.mix(view.holding((DECK[a], DECK[b]))) for a, b in HOLDINGS.tolist()]
    return sum(chance(mix, verb) for mix in mixes for verb in verbs) / len(mixes)


@pytest.mark.parametrize("bot", STRONG)
@pytest.mark.parametrize("stack", DEPTHS)
def test_aces_never_fold_and_seven_deuce_always_does(bot, stack):
    for story in WARS:
        assert chance(mix_of(bot, spot("AsAh", story, stack=stack)), "fold") == 0, story
        assert chance(mix_of(bot, spot("7s2h", story, stack=stack)), "fold") > 0.99, story


@pytest.mark.parametrize("bot", STRONG)
def test_opens_widen_towards_the_button(bot):
    widths = [share(bot, f"to {seat}", "raise") for seat in ("UTG", "HJ", "CO", "BTN")]
    assert widths == sorted(widths)
    assert 0.13 < widths[0] < 0.25
    assert 0.35 < widths[-1] < 0.55
    assert share(bot, "to BTN", "raise", seats=2) > 0.7


def test_the_score_gradient_is_position_squared():
    bot = "g47@open_score_early=0.9,open_score_late=0.5,position_exponent=2"
    halfway = mix_of(bot, spot("AhKh", "to LJ", seats=9))
    assert halfway.facts["raise_width"] == pytest.approx(0.1 + 0.4 * 0.5**2)


@pytest.mark.parametrize("bot", STRONG)
def test_ten_big_blinds_shove_or_fold(bot):
    assert [a.to for a in mix_of(bot, spot("As9s", "to CO", stack=10)).chances] == [1000]
    assert 0.5 < share(bot, "to SB", "raise", stack=10) < 0.7
    assert 0.25 < share(bot, "SB shoves", "call", stack=10) < 0.5


@pytest.mark.parametrize("bot", STRONG)
def test_a_deep_shove_is_called_only_by_premiums(bot):
    assert 0.004 < share(bot, "UTG shoves, to BB", "call", stack=200) < 0.07


@pytest.mark.parametrize("bot", STRONG)
def test_the_price_decides_how_wide_the_blind_defends(bot):
    cheap, usual, dear = (
        share(bot, f"BTN raises {to}, to BB", "call", "raise") for to in (2, 3, 8)
    )
    assert cheap > usual > dear
    assert cheap > 0.5
    assert dear < 0.35


@pytest.mark.parametrize("bot", STRONG)
def test_a_three_bet_does_not_win_outright_too_often(bot):
    opened = share(bot, "to BTN", "raise")
    defended = share(bot, "BTN raises 2.5, BB raises 10", "call", "raise")
    assert 0.3 < defended / opened < 0.7


@pytest.mark.parametrize("bot", STRONG)
def test_kings_go_on_against_a_four_bet_and_ace_ten_does_not(bot):
    story = "UTG raises 2.5, BTN raises 8, UTG raises 22"
    assert chance(mix_of(bot, spot("KsKh", story)), "fold") == 0
    assert chance(mix_of(bot, spot("AsTh", story)), "fold") == 1
