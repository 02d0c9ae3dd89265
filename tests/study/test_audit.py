import json

import pytest

from railbird import Action, RailbirdError, audit
from railbird.study.audit import story
from railbird.study.groans import GROANS, groans_at
from storytelling import spot

RAISED = "BTN raises 3, BB calls"
CHECKS = "BB checks, BTN checks"
FOLD, CALL, CHECK = Action.fold(), Action.call(), Action.check()


def river(action):
    return f"{RAISED} / Qs9d4h: {CHECKS} / 4c: {CHECKS} / 2s: {action}"


# Each kind: the spot, the action, cards that make it a groan, and cards that do not.
CASES = {
    "trash_stack_off": ("to BTN", Action.raise_to(10_000), "9c5s", "2c2s"),
    "trash_call": ("CO raises 3, BTN raises 14, to BB", CALL, "Tc3s", "9s8s"),
    "premium_fold": ("to UTG", FOLD, "AsKd", "AsJd"),
    "air_river_call": (river("BB bets 20"), CALL, "KsJd", "AsJd"),
    "air_call_off": (f"{RAISED} / 9s7s4h: BB bets 30", CALL, "QcTd", "QsTs"),
    "weak_pair_call_off": (
        f"{RAISED} / Qs9dJh: {CHECKS} / 7c: {CHECKS} / As: BB shoves", CALL, "3c3d", "AcJd",
    ),
    "air_reraise": (
        f"{RAISED} / 9s7s4h: BB checks, BTN bets 5, BB raises 18", Action.raise_to(5000),
        "Kc2d", "Tc8d",
    ),
    "hopeless_bluff": (river("BB bets 90"), Action.raise_to(9700), "8s7s", "Qd9c"),
    "monster_check": (river("BB checks"), CHECK, "9s9c", "AsQd"),
    "nuts_call": (river("BB bets 5"), CALL, "4s4d", "9s9c"),
    "nuts_fold": (river("BB shoves"), FOLD, "4s4d", "AsQd"),
    "top_pair_fold": (f"{RAISED} / 9s7s4h: BB bets 4", FOLD, "Ac9d", "Ac7d"),
    "priced_in_fold": (
        f"{RAISED} / Qs9d4h: BB bets 85, BTN calls / 4c: BB shoves", FOLD, "Ac9c", "6c2d",
    ),
}  # fmt: skip


def kinds(hole, told, action):
    view = spot(hole, told)
    return [groan.key for groan in groans_at(view, view.preview(action))]


@pytest.mark.parametrize("kind", CASES)
def test_each_kind_tells_a_groan_from_a_fair_play(kind):
    told, action, bad, fair = CASES[kind]
    assert kind in kinds(bad, told, action)
    assert kinds(fair, told, action) == []


def test_a_fold_for_nothing_is_a_groan_and_every_kind_has_a_case():
    assert kinds("7s2d", "BTN calls, to BB", FOLD) == ["free_fold"]
    assert {groan.key for groan in GROANS} == {*CASES, "free_fold"}


def test_checking_a_full_house_that_is_on_the_board_is_no_groan():
    told = f"{RAISED} / QsQdQh: {CHECKS} / 4c: {CHECKS} / 4s: BB checks"
    assert kinds("7s2d", told, CHECK) == []


def test_a_hand_is_told_as_a_player_would():
    view = spot("KsJd", "CO calls, BTN raises 4.5, CO calls / Qs9d4h: CO shoves")
    assert story(view, view.preview(CALL)) == [
        "Preflop: CO calls 1, BTN raises to 4.5, CO calls 3.5",
        "Flop Qs 9d 4h (pot 10.5): CO bets 95.5 all-in, BTN calls 95.5 all-in",
    ]


def test_a_bot_alone_sits_with_the_cast_and_only_it_is_counted():
    def folder(view):
        return Action.fold() if view.legal.to_call else Action.check()

    found = audit([folder], 600, examples=2).to_json()
    premiums = next(kind for kind in found["kinds"] if kind["kind"] == "premium_fold")
    assert found["players"] == ["folder"] and found["hands"] == 600
    assert 5 < premiums["count"] < 30 and premiums["per_100"] == premiums["count"] / 6
    assert [example["hole"][0] in "AKQ" for example in premiums["examples"]] == [True, True]


def test_a_seed_gives_one_result_for_any_workers():
    one, two = [audit(["always_shove", "chump"], 700, 3, workers=n).to_json() for n in (1, 2)]
    assert one == two and one["count"] > 300


@pytest.mark.parametrize(
    ("bots", "options", "cause"),
    [([], {}, "2 to 10"), ("kettle", {}, "a list"), (["kettle"], {"hands": 0}, "cannot be 0")],
)
def test_a_wrong_call_is_refused(bots, options, cause):
    with pytest.raises(RailbirdError, match=cause):
        audit(bots, **options)


@pytest.mark.parametrize("game", ["holdem", "omaha", "shortdeck"])
def test_the_command_prints_each_kind_and_examples(cli, game):
    call = ["audit", "chump", "--hands", "200", "--game", game, "--workers", "1"]
    found, text = json.loads(cli(*call, "--json").out), cli(*call).out
    assert [kind["kind"] for kind in found["kinds"]] == [groan.key for groan in GROANS]
    examples = [example for kind in found["kinds"] for example in kind["examples"]]
    assert examples and all(example["story"][-1] in text for example in examples)
