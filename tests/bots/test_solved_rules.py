"""A rule reads as a player would write it, and g6 follows it where it applies."""

from itertools import pairwise

import pytest

from railbird.bots.parameters import ConfigError
from railbird.bots.policies.solved.rule_terms import MADE_HANDS, STARTING_STEPS, rung_of, spot_of
from railbird.bots.policies.solved.rules import Rule
from railbird.bots.spec import BotSpec
from railbird.cards.card import parse_cards
from railbird.cards.range import Range
from railbird.errors import UsageError
from railbird.game.action import Action
from storytelling import spot

CALLED = "BTN raises 2.5, BB calls / Kh7c2d:"
TURN = f"{CALLED} BB checks, BTN bets 3, BB calls / 4s:"


def follower(rules):
    return BotSpec.parse("g6@effort=0").overridden({"rules": rules}).create()


@pytest.mark.parametrize(
    ("story", "name"),
    [
        ("UTG folds", "early"),
        ("CO folds", "steal"),
        ("CO calls", "vs limp"),
        ("CO raises 2.5", "vs open"),
        ("CO raises 100", "vs shove"),
        ("CO raises 2.5, BTN raises 8", ""),
        ("BTN raises 2.5, BB raises 10", "vs 3-bet"),
        ("BTN raises 2.5, BB raises 10, BTN raises 24", "vs 4-bet"),
        (CALLED, "lead"),
        (f"{CALLED} BB checks", "c-bet"),
        (f"{CALLED} BB bets 3", "vs bet"),
        (f"{CALLED} BB bets 1", ""),
        (f"{CALLED} BB bets 9", "vs overbet"),
        (f"{CALLED} BB checks, BTN bets 3, BB raises 10", "vs raise"),
        (f"{TURN} BB checks", "barrel"),
        (f"{CALLED} BB bets 3, BTN calls / 4s: BB checks", "stab"),
        (f"{CALLED} BB checks, BTN checks / 4s:", "probe"),
    ],
)
def test_the_situation_is_named(story, name):
    assert spot_of(spot("9s8s", story)) == name


@pytest.mark.parametrize(
    ("hole", "board", "kinds", "not_kinds"),
    [
        ("Ks5d", "Kh7c2d", "top pair+|one pair|below two pair", "below top pair|two pair+"),
        ("8s8d", "Kh7c2d", "second pair+|good pair|below top pair", "top pair+|no pair"),
        ("Ac5d", "Kh7c2d", "air|no pair|ace high or one pair", "pair+|draw"),
        ("9h8h", "Kh7h2d", "draw|no pair", "air|below top pair"),
        ("2h3h", "Kh7h2d", "pair+", "below top pair|draw"),
        ("Qs5d", "KhKc2d", "air", "pair+"),
    ],
)
def test_a_hand_is_of_its_kinds(hole, board, kinds, not_kinds):
    view = spot(hole, f"BTN raises 2.5, BB calls / {board}: BB checks")
    for names, expected in ((kinds, True), (not_kinds, False)):
        for kind in names.split("|"):
            assert Rule.parse(f"c-bet, {kind}: check").applies(view) is expected, kind


@pytest.mark.parametrize(("turn", "counts"), [("4s", True), ("4h", False)])
def test_top_pair_is_no_value_hand_where_one_card_makes_a_flush(turn, counts):
    story = f"BTN raises 2.5, BB calls / Kh7h2h: BB checks, BTN checks / {turn}:"
    assert Rule.parse("no bet, top pair+: bet 75%").applies(spot("KsQd", story)) is counts


def test_each_starting_range_holds_the_next():
    ranges = [Range.parse(hands).class_weights() for hands, _ in STARTING_STEPS.values()]
    assert all((wide >= narrow).all() for wide, narrow in pairwise(ranges))


def test_streets_and_crowds_limit_a_rule():
    crowd = spot("9s8s", "CO raises 2.5, BTN calls, BB calls / Kh7c2d: BB checks")
    assert Rule.parse("c-bet, anything: bet 50%").is_spot(crowd)
    assert not Rule.parse("c-bet heads-up, anything: bet 50%").is_spot(crowd)
    turn = spot("9s8s", f"{TURN} BB checks")
    assert Rule.parse("turn river no bet, two pair+: bet 50%").is_spot(turn)
    assert not Rule.parse("river no bet, anything: bet 50%").is_spot(turn)


@pytest.mark.parametrize(
    ("rule", "story", "stack", "blinds"),
    [
        ("c-bet, anything: bet 100%", f"{CALLED} BB checks", 100, 5.5),
        ("vs bet, anything: raise 3x", f"{CALLED} BB bets 3", 100, 9),
        ("vs limp, anything: raise 3x", "HJ calls, CO calls", 100, 5),
        ("vs open, anything: raise 4x", "CO raises 2.5", 20, 20),
    ],
)
def test_sizes(rule, story, stack, blinds):
    view = spot("9s8s", story, stack=stack)
    assert Rule.parse(rule).action(view) == Action.raise_to(blinds * view.big_blind)


def test_a_raise_that_nobody_can_answer_is_a_call():
    view = spot("AsAd", "BTN raises 100", seats=2)
    assert Rule.parse("vs shove, anything: all-in").action(view) == Action.call()


def test_a_rule_is_read_however_it_is_spaced_and_said_in_words():
    rule = Rule.parse("  River  TURN Barrel heads-up ,no pair :  Bet 75 %")
    assert str(rule) == "barrel heads-up, no pair: bet 75%"
    assert rule.in_words() == (
        "Heads-up on the turn or river, after they call your last bet, "
        "bet three quarters of the pot with any hand that has no pair"
    )


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("bet a lot", "write one such as"),
        ("cbet, air: check", "Did you mean 'c-bet'"),
        ("river c-bet, air: check", "no 'c-bet' on the street 'river'"),
        ("steal, air: fold", "unknown kind of hand"),
        ("c-bet, air: fold", "cannot fold"),
        ("vs bet, air: raise 1x", "too small"),
        ("vs bet, air: raise", "cannot read the move"),
    ],
)
def test_a_bad_rule_is_named_with_its_line(text, cause):
    with pytest.raises(UsageError, match=cause):
        Rule.parse(text)
    with pytest.raises(ConfigError, match="rules, line 2"):
        follower(f"# Mine\n{text}")


def test_g6_follows_the_last_rule_that_fits_and_says_so():
    bot = follower("steal, anything: raise 5x\nsteal, premium+: call  # A trap.")
    trash = spot("7s2d", "CO folds")
    decision = bot.act(trash)
    assert decision.mix == {Action.raise_to(5 * trash.big_blind): 1}
    assert decision.reason.endswith("opens, by a rule of its plan")
    assert bot.act(spot("AsAd", "CO folds")).action == Action.call()
    assert bot.act(spot("7s2d", "UTG folds")).action == Action.fold()


def test_no_rule_folds_the_nuts():
    bot, story = follower("vs bet, anything: fold"), f"{CALLED} BB bets 3"
    assert bot.act(spot("KsQd", story)).action == Action.fold()
    assert bot.act(spot("KsKd", story)).action == Action.call()


@pytest.mark.parametrize(
    ("hole", "board"),
    [
        ("KsKd", "Kh5c6d7s8c"),
        ("AsAd", "Ah9h6h2hKc"),
        ("QcJc", "Ah9hTh2hKc"),
        ("AcQd", "9h9s9d9c2h"),
        ("2c3d", "AhKsQdJcTh"),
    ],
)
def test_no_named_hand_covers_one_whose_name_misleads(hole, board):
    rung = rung_of(parse_cards(hole), parse_cards(board))
    assert [name for name, term in MADE_HANDS.items() if rung in term.rungs] == ["anything"]
