"""g6 against strangers, as a coach would check it."""

import numpy as np
import pytest

from railbird import Range
from railbird.bots.decision import value_key
from railbird.bots.personas.preference import example_of
from railbird.bots.policies.solved import postflop
from railbird.bots.spec import BotSpec
from railbird.cards.holdings import CLASS_COMBOS, HOLES
from railbird.game.action import RAISE
from railbird.game.rules import HouseRules, Rake
from storytelling import chance, mix_of, spot

BOTH = pytest.mark.parametrize("bot", ["g6", "g6@effort=0"])
OPENED = "BTN raises 2.5, BB calls"
RIVER = f"{OPENED} / Kh7c2d: BB checks, BTN checks / 4s: BB checks, BTN checks / 9d:"


def width(story, **table):
    bot, view = BotSpec.parse("g6").create(), spot("AsAd", story, **table)
    folds = [chance(bot.mix(view.holding(example_of(cell))), "fold") for cell in range(169)]
    return 1 - np.average(folds, weights=CLASS_COMBOS)


def test_it_pushes_and_calls_as_nash_does_at_ten_big_blinds():
    assert width("", seats=2, stack=10) == pytest.approx(0.583, abs=0.025)
    assert width("BTN raises 10", seats=2, stack=10) == pytest.approx(0.374, abs=0.025)


def test_it_opens_wider_from_seat_to_seat():
    stories = ["", "UTG folds", "HJ folds", "CO folds"]
    assert [width(story) for story in stories] == pytest.approx([0.18, 0.22, 0.29, 0.41], abs=0.04)
    assert width("", seats=9) < 0.14
    assert width("", seats=2) > 0.8


def test_its_defence_follows_the_raiser_the_price_and_the_rake():
    usual = width("BTN raises 2.5, SB folds")
    assert width("UTG raises 2.5, SB folds") < usual - 0.12
    assert width("BTN raises 4, SB folds") < usual - 0.12
    assert width("BTN raises 2.5, SB folds", ante=15) > usual + 0.05
    assert width("BTN raises 2.5, SB folds", rules=HouseRules(rake=Rake(0.08, 600))) < usual - 0.03
    assert width("UTG raises 2, SB folds") < 0.75


def test_a_strangers_huge_raise_is_neither_paid_off_nor_let_through():
    widths = [width(f"BTN raises {size}", seats=2) for size in (2.5, 6, 10, 30, 100)]
    assert widths == sorted(widths, reverse=True)
    assert 0.025 < widths[-1] < 0.07


@pytest.mark.parametrize("stack", [20, 40, 100, 200])
@pytest.mark.parametrize(
    ("hole", "story", "folds"),
    [
        ("7s2s", "UTG raises 2.5, CO folds", 1),
        ("Ks6d", "UTG raises 2.5, BTN raises 8, BB folds", 1),
        ("AsKd", "CO raises 2.5, BTN raises 8, BB folds", 0),
        ("7s6s", "CO raises 2.5, BTN raises {stack}, BB folds", 1),
        ("KsKd", "CO raises 2.5, BTN raises {stack}, BB folds", 0),
        ("AsAd", "UTG raises {stack}, HJ calls, CO calls", 0),
    ],
)
def test_plain_choices_before_the_flop(hole, story, folds, stack):
    mix = mix_of("g6", spot(hole, story.format(stack=stack), stack=stack))
    assert chance(mix, "fold") == pytest.approx(folds, abs=0.1)


@BOTH
def test_sizes_follow_the_board(bot):
    def mean_size(board):
        player = BotSpec.parse(bot).create()
        view = spot("AsAd", f"{OPENED} / {board}: BB checks")
        holes = [HOLES[at] for at in np.flatnonzero(Range.parse("22+,A2s+,K9s+,A9o+,QJo").weights)]
        mixes = [player.mix(view.holding(hole)) for hole in holes if not {*hole} & {*view.board}]
        bets = [(a.to, p) for mix in mixes for a, p in mix.choices if a.kind is RAISE]
        return np.average([to for to, _ in bets], weights=[p for _, p in bets]) / view.pot

    assert mean_size("KsKd4c") + 0.1 < mean_size("KsQd7c")


@BOTH
def test_it_keeps_aces_against_a_check_raise(bot):
    story = f"{OPENED} / 5cTd9h: BB checks, BTN bets 3, BB calls / Ks: BB checks, BTN bets 7"
    assert chance(mix_of(bot, spot("AsAd", f"{story}, BB raises 21")), "fold") < 0.1


@BOTH
@pytest.mark.parametrize("bet", [1, 3.7, 9, 97.5])
def test_any_size_is_called_by_a_set_and_never_by_the_worst_hand(bot, bet):
    story = f"{RIVER} BB bets {bet}"
    assert chance(mix_of(bot, spot("9s9c", story)), "fold") == 0
    assert chance(mix_of(bot, spot("5s3s", story)), "call") == 0


@BOTH
def test_it_bluffs_less_into_a_crowd(bot):
    flop = "Qh9c6h: BB checks"
    limped = "HJ calls, CO calls, BTN raises 4, BB calls, HJ calls, CO calls"
    alone = spot("Ks4s", f"{OPENED} / {flop}")
    crowd = spot(
        "Ks4s",
        f"{limped} / {flop}, HJ checks, CO checks",
    )
    assert chance(mix_of(bot, crowd), "bet") < 0.25 < chance(mix_of(bot, alone), "bet")


@pytest.mark.parametrize(
    ("bot", "streets"),
    [
        ("g6@effort=0", ""),
        ("g6", "TR"),
        ("g6@search_from=river", "R"),
        ("g6@search_from=flop", "FTR"),
    ],
)
def test_the_streets_that_are_searched(bot, streets):
    stories = {"F": RIVER.split(" BB checks")[0], "T": RIVER.split("4s:")[0] + "4s:", "R": RIVER}
    found = {name: mix_of(bot, spot("8s7s", story)).branch for name, story in stories.items()}
    assert found == {name: "searched" if name in streets else "solved" for name in stories}


def test_other_holdings_and_other_copies_cost_no_second_search(monkeypatch):
    made, search = [], postflop.Search
    monkeypatch.setattr(postflop, "Search", lambda *given: made.append(1) or search(*given))
    story = f"{RIVER} BB bets 3.21"
    first = mix_of("g6@effort=23", spot("AsAd", story))
    searches = len(made)
    assert mix_of("g6@effort=23", spot("6s3s", story)).chances != first.chances
    assert len(made) == searches > 0


@BOTH
def test_an_answer_does_not_depend_on_what_was_asked_before(bot):
    story = f"{RIVER} BB checks, BTN bets 4"
    for earlier in (RIVER, f"{RIVER} BB checks"):
        mix_of(bot, spot("QsJs", earlier))
    warm = mix_of(bot, spot("8s7s", story))
    for cached in (postflop._flop, postflop._dealt, postflop._after):
        cached.cache_clear()
    cold = mix_of(bot, spot("8s7s", story))
    assert (cold.chances, cold.facts) == (warm.chances, warm.facts)


@BOTH
def test_a_reason_gives_each_options_value(bot):
    decision = BotSpec.parse(bot).create().act(spot("KsQs", f"{RIVER} BB bets 4"))
    assert "Worth in big blinds: fold 0, call +" in decision.reason
    assert 4 < decision.facts["value of cc"] < 9.5


def test_less_skill_gives_up_more_but_keeps_to_plausible_errors():
    views = [spot(hole, f"{RIVER} BB bets 4") for hole in ("KsQs", "8s7s", "AsJs", "QsTs", "3s3d")]

    def worth(skill):
        mixes = [mix_of(f"g6@skill={skill}", view) for view in views]
        return sum(p * mix.facts[value_key(a)] for mix in mixes for a, p in mix.choices)

    assert worth(1) > worth(0.7) > worth(0.35) > worth(0)
    assert chance(mix_of("g6@skill=0", spot("AsAd", "UTG raises 3")), "fold") == 0
    assert chance(mix_of("g6@skill=0", spot("7s2d", "UTG raises 100")), "call") == 0
