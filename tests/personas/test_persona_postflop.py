import pytest

from railbird.bots.personas.features import postflop_spot
from railbird.bots.personas.sizes import BET_MENU, RAISE_MENU
from railbird.cards.card import parse_cards
from railbird.cards.variant import HOLDEM, OMAHA, SHORT_DECK
from railbird.equity.board import is_nuts
from railbird.equity.percentile import percentile, random_equity
from storytelling import chance, mix_of, spot

RAISED = "BTN raises 3, BB calls"
FLOP = f"{RAISED} / Kh7h2c:"
RIVER = f"{FLOP} BB checks, BTN checks / 9d: BB checks, BTN checks / 4s:"
BARRELS = f"{FLOP} BB checks, BTN bets 4, BB calls / 9d: BB checks, BTN bets 10"
UNBIASED = "tight_aggressive@hole_bias=0,overcard_fear=0"


def test_the_score_is_the_percentile_of_equity_for_the_players_left():
    view = spot("KsQd", "CO calls, BTN calls, BB checks / Kh7h2c:")
    equity = random_equity(view.hole, view.board, 3)
    assert mix_of(UNBIASED, view).facts["score"] == pytest.approx(percentile(equity, 3, 3))


@pytest.mark.parametrize(
    ("trait", "touched", "untouched"),
    [
        ("flush_bias=0.2", "9h4h", "9s8d"),
        ("suited_rating=10", "9h4h", "9s8d"),
        ("straight_bias=0.2", "JsTd", "Js4d"),
        ("backdoor_bias=0.2", "7h3d", "7d7s"),
        ("top_pair_caution=-0.2", "Ks3d", "Qs3d"),
        ("overcard_fear=-0.2", "Qs3d", "Ks3d"),
    ],
)
def test_a_taste_biases_only_its_own_hands(trait, touched, untouched):
    def bias(hole):
        view = spot(hole, f"{RAISED} / KhQh2c:")
        bots = ["nit@hole_bias=0", f"nit@hole_bias=0,{trait}"]
        plain, biased = [mix_of(bot, view).facts["biased_equity"] for bot in bots]
        return biased - plain

    assert bias(touched) > 0.03
    assert bias(untouched) == pytest.approx(0)


def test_a_favourite_starting_hand_feels_better_after_the_flop():
    def felt(taste):
        bot = f"nit@hole_bias=0.2,preference={taste}"
        return mix_of(bot, spot("3s3d", FLOP)).facts["score"]

    assert felt("pocket_pair_freak") > felt("rank_prioritized")


def test_a_donk_bet_takes_the_initiative():
    def seen(story):
        return postflop_spot(spot("AsQd", story), 1)

    assert (seen(FLOP).donking, seen(f"{FLOP} BB checks").aggressor) == (1, 1)
    assert seen(f"{FLOP} BB bets 3").aggressor == 0
    assert seen(f"{FLOP} BB bets 3, BTN calls / 9d:").aggressor == 1
    assert seen(f"{FLOP} BB bets 3, BTN calls / 9d: BB checks").aggressor == 0
    assert seen(f"{FLOP} BB checks, BTN checks / 9d:").donking == 0


@pytest.mark.parametrize(
    ("hole", "verb", "seldom", "often"),
    [
        (
            "Js5d",
            "bet",
            "BTN calls, BB raises 3, BTN calls / Kh7h2c: BB checks",
            f"{FLOP} BB checks",
        ),
        (
            "Js5d",
            "bet",
            "BTN calls, BB checks / Kh7h2c:",
            "BTN calls, BB checks / Kh7h2c: BB checks",
        ),
        (
            "Js5d",
            "bet",
            "BTN raises 3, SB calls, BB calls / Kh7h2c: SB checks, BB checks",
            f"{FLOP} BB checks",
        ),
        ("AsQd", "call", f"{FLOP} BB bets 13", f"{FLOP} BB bets 2"),
    ],
    ids=["initiative", "position", "players", "price"],
)
def test_the_situation_changes_the_play(hole, verb, seldom, often):
    less, more = [chance(mix_of(UNBIASED, spot(hole, story)), verb) for story in (seldom, often)]
    assert more > less + 0.03


def test_a_low_stack_to_pot_ratio_commits():
    deep, short = [spot("5s5d", f"{FLOP} BB bets 6", stack=stack) for stack in (100, 10)]
    assert mix_of("nit", short).facts["call_width"] > mix_of("nit", deep).facts["call_width"]
    bet = mix_of("nit@slow_play=0", spot("KsKd", f"{FLOP} BB checks", stack=9))
    assert bet.pick(0.5).to == 600


def test_turn_and_river_habits_touch_only_their_street():
    def bluffs(bot):
        stories = [f"{FLOP} BB checks", f"{RIVER} BB checks"]
        return [chance(mix_of(bot, spot("Js5d", story)), "bet") for story in stories]

    usual, bold = bluffs("nit"), bluffs("nit@river_bluff=2")
    assert bold[0] == usual[0]
    assert bold[1] > usual[1] + 0.1


@pytest.mark.parametrize("size", [0.1, 0.45, 0.8, 2.7])
def test_sizes_come_from_the_two_menus(size):
    bot = f"firecracker@bet_size={size},raise_size={2 + 4 * size},size_variety=0.5"
    story = "BTN raises 20, BB calls / Kh7h2c: BB checks"
    bets = mix_of(bot, spot("KsKd", story, stack=5000)).chances
    raises = mix_of(bot, spot("KsKd", f"{story}, BTN bets 30", stack=5000)).chances
    for chances, menu, unit in ((bets, BET_MENU, 4050), (raises, RAISE_MENU, 3000)):
        sizes = {action.to for action in chances if action.to}
        assert len(sizes) > 1
        assert sizes <= {int(entry * unit + 0.5) for entry in menu}


@pytest.mark.parametrize(
    ("hole", "story"),
    [
        ("Js8d", f"{BARRELS}"),
        ("7s5d", f"{BARRELS}, BB calls / 4s: BB checks, BTN bets 26"),
        ("7s5d", f"{FLOP} BB checks, BTN bets 40"),
    ],
    ids=["chasing", "paying off", "ignoring the price"],
)
def test_weak_players_make_human_mistakes(hole, story):
    weak, strong = [
        mix_of(f"tight_aggressive@skill={skill}", spot(hole, story)) for skill in (0, 1)
    ]
    assert chance(weak, "fold") < chance(strong, "fold") - 0.15


def test_weak_players_make_no_random_mistakes():
    weak = "tight_passive@skill=0"
    assert chance(mix_of(weak, spot("5s3d", f"{RIVER} BB bets 6")), "call") == 0
    assert chance(mix_of(weak, spot("KsKd", f"{FLOP} BB bets 6")), "fold") == 0


@pytest.mark.parametrize(
    ("hole", "board"), [("KsKd", "Kh7h2c/9d/4s"), ("3c2d", "AsKsQh/Jd/Tc")], ids=["set", "board"]
)
def test_the_nuts_fold_only_by_an_explicit_override(hole, board):
    flop, turn, river = board.split("/")
    checks = "BB checks, BTN checks"
    view = spot(hole, f"{RAISED} / {flop}: {checks} / {turn}: {checks} / {river}: BB shoves")
    assert chance(mix_of("nit@call_width=0", view), "fold") == 0
    assert chance(mix_of("nit@call_width=0,keeps_nuts=false", view), "fold") > 0.5


@pytest.mark.parametrize(
    ("variant", "board", "nuts", "second"),
    [
        (HOLDEM, "Kh7h2h9d4s", "Ah3h", "QhJh"),
        (HOLDEM, "KhKd2c9d4s", "Ks9s", "Ks4d"),  # Its king rules out quads.
        (OMAHA, "Kh7h2h9h4s", "Ah3h5c5d", "AhAsKsKd"),
        (SHORT_DECK, "KhKd7h9hAs", "KsKc", "AdAc"),
    ],
)
def test_the_nuts_of_each_game(variant, board, nuts, second):
    assert is_nuts(parse_cards(nuts), parse_cards(board), variant)
    assert not is_nuts(parse_cards(second), parse_cards(board), variant)
