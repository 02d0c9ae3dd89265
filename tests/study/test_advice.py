from pathlib import Path

import pytest

from history_samples import SAMPLE_NAMES, SAMPLES, sample
from railbird.bots.config import BotConfig
from railbird.study.leak_words import gathering

HAND = """
variant = 'NT'
antes = [0, 0, 0]
blinds_or_straddles = [0.25, 0.5, 0]
min_bet = 0.5
starting_stacks = [50, 50, 50]
players = ['Ann', 'Bo', "\\u001b[31m[bold]Cy"]
actions = ['d dh p1 ????', 'd dh p2 {bo}', 'd dh p3 AsKd', 'p3 cbr 1.25', 'p1 f', 'p2 cc',
           'd db Kh7c2d', 'p2 cc']
"""


@pytest.fixture
def advise(cli, tmp_path):
    def run(bo, *options):
        (tmp_path / "hand.phh").write_text(HAND.replace("{bo}", bo))
        return cli("advise", tmp_path / "hand.phh", *options)

    return run


def test_every_known_decision_then_the_player_to_act(advise):
    decisions = advise("9s8s", "--json").json["decisions"]
    assert [(d["player"][-2:], d["street"], d["played"]) for d in decisions] == [
        ("Cy", "preflop", "cbr 1.25"),
        ("Bo", "preflop", "cc"),
        ("Bo", "flop", "cc"),
        ("Cy", "flop", None),
    ]
    for decision in decisions:
        assert decision["action"] in decision["mix"]
        assert sum(decision["mix"].values()) == pytest.approx(1)
        assert decision["reasons"].keys() == decision["mix"].keys()
        assert decision["reason"] == decision["reasons"][decision["action"]] != ""
        assert decision["facts"]["tier"] == "defaults"
    assert 1 <= float(decisions[0]["action"].removeprefix("cbr ")) <= 1.5


def test_other_players_cards_change_nothing(advise):
    def cys(bo):
        return [d for d in advise(bo, "--json").json["decisions"] if d["player"] != "Bo"]

    assert cys("7s7d") == cys("????")


def test_names_stay_text(advise):
    shown = advise("9s8s").out
    assert "\\x1b[31m[bold]Cy" in shown
    assert "\x1b" not in shown
    assert shown.startswith("\nHand 1 (")


def test_real_hands(cli, shared_hands):
    run = cli("advise", shared_hands / "pluribus" / "session_31.phhs", "--bot", "g48", "--json")
    decisions = run.json["decisions"]
    agreed = sum(d["action"][:2] == d["played"][:2] for d in decisions)
    assert agreed / len(decisions) > 0.7


RIVER = """
[{number}]
variant = 'NT'
antes = [0, 0]
blinds_or_straddles = [1, 2]
min_bet = 2
starting_stacks = [{stack}, {stack}]
players = ['Bo', 'Ann @ x{number}']
actions = ['d dh p1 {bo}', 'd dh p2 {ann}', 'p2 cbr 6', 'p1 cc', 'd db KhQhJh', 'p1 cc', 'p2 cc',
           'd db 4c', 'p1 cc', 'p2 cc', 'd db 5d', 'p1 cbr {shove}', 'p2 {answer}']
"""
FOLLOWER = """
class Follower:
    def __init__(self):
        self.seen = []

    def observe(self, event):
        print("noise")
        self.seen.append(type(event).__name__)

    def act(self, view):
        assert self.seen.count("Acted") == len(view.actions)
        assert self.seen.count("BoardDealt") == view.street
        return view.legal.check_or_call()
"""


@pytest.fixture
def review(cli, tmp_path):
    """Ann twice folds a royal flush in a pot of 26, and once calls 194 with three high."""

    def run(*options, bo="????"):
        hands = [("AhTh", 20, "f"), ("2c3d", 200, "cc"), ("ThAh", 20, "f")]
        text = "".join(
            RIVER.format(number=number, bo=bo, ann=ann, stack=stack, shove=stack - 6, answer=answer)
            for number, (ann, stack, answer) in enumerate(hands, 1)
        )
        (tmp_path / "hands.phhs").write_text(text)
        return cli("advise", tmp_path / "hands.phhs", "--bot", "g48", "--playouts", 10, *options)

    return run


def test_a_players_leaks_come_costliest_first_with_the_right_cost(review):
    report = review("--player", "Ann", "--json").json
    assert {d["player"] for d in report["decisions"]} == {"Ann @ x1", "Ann @ x2", "Ann @ x3"}
    river = [leak for leak in report["leaks"] if leak["spot"] == "river, facing a bet"]
    assert [(leak["played"], leak["advised"], leak["times"]) for leak in river] == [
        ("call", "fold", 1),
        ("fold", "call", 2),
    ]
    assert river[0] == report["leaks"][0]
    assert river[0]["cost_bb"] == pytest.approx(97, abs=5)  # All but another 32 beat her.
    assert (river[1]["cost_bb"], river[1]["ci95"], river[1]["chances"]) == (26, 0, 3)
    costs = [decision["cost_bb"] for decision in report["costliest"]]
    assert costs[:3] == [river[0]["cost_bb"], 13, 13]
    assert report["cost_bb"] == pytest.approx(sum(leak["cost_bb"] for leak in report["leaks"]))


def test_costs_do_not_depend_on_the_opponents_real_cards(review):
    options = ("--player", "Ann", "--json")
    assert review(*options, bo="9s9d").json == review(*options).json


def test_the_review_reads_as_text(review):
    text = " ".join(review("--player", "Ann").out.split())
    assert "2. Folding to a river bet with hands that should call 866.7 bb/100: 26.0 ± 0.0" in text
    assert "in 2 of 3 chances. Worst hand: 1 Seat BTN 26.0 bb (2 of 3)" in text
    assert "/ 5d: BB bets 97, [BTN calls]" in text
    assert "Played call. The bot: fold 100%" in text


def test_best_gives_each_option_its_value_and_the_kind_of_error(review):
    report = review("--player", "Ann", "--bot", "best", "--json").json
    fold = next(d for d in report["costliest"] if d["played"] == "f")
    assert [(o["action"], o["value_bb"], o["is_played"]) for o in fold["options"]] == [
        ("f", 0, True),
        ("cc", 13, False),
    ]
    assert (fold["cost_bb"], fold["error"], fold["method"]) == (13, "sound", "solver")
    assert review("--player", "Ann", "--bot", "best", "--json", bo="9s9d").json == report


def test_one_hand_is_shown_whole(review):
    run = review("--hand", "3", "--bot", "best")
    assert (run.status, run.out.count("\nHand ")) == (0, 1)
    assert "River  Kh Qh Jh 4c 5d" in run.out
    assert "That costs 13.0 ± " in run.out
    missing = review("--hand", "9")
    assert (missing.status, "there is no hand 9" in missing.err) == (1, True)


def test_the_library_is_reviewed_as_its_files_are(cli, review, tmp_path):
    files = review("--player", "Ann", "--json").json
    options = ("--library", tmp_path / "hands.sqlite")
    cli("import", tmp_path / "hands.phhs", *options)
    options += ("--bot", "g48", "--playouts", 10, "--json")
    stored = cli("advise", "--player", "ann", *options).json
    assert (stored["player"], stored["cost_bb"]) == ("Ann", files["cost_bb"])
    assert cli("advise", "--player", "Ann", "--last", 1, *options).json["hands"] == 1
    (tmp_path / "later.phhs").write_text(
        RIVER.format(number=1, bo="????", ann="9c9d", stack=20, shove=14, answer="f") + "hand = 2"
    )
    cli("import", tmp_path / "later.phhs", *options[:2])
    for number, lines in ((1, {1}), (2, {2}), ("#2", {4}), (4, {4})):  # The ID comes first.
        assert {
            d["line"] for d in cli("advise", "--hand", number, *options).json["decisions"]
        } == lines


def test_a_stored_hand_goes_by_the_id_that_commands_take(cli, tmp_path):
    (tmp_path / "a.phhs").write_text(
        RIVER.format(number=1, bo="????", ann="3c2d", stack=100, shove=94, answer="cc")
        + "hand = 777"
    )
    library = ("--library", tmp_path / "l")
    cli("import", tmp_path / "a.phhs", *library)
    options = (*library, "--bot", "g48", "--playouts", 10)
    text = " ".join(cli("advise", "--player", "Ann", *options).out.split())
    assert "all from one hand" in text and "777" not in text
    assert "Worst hand: 1 " in text and "Hand 1 of the library" in text
    for call in (["hands", 1, *library], ["advise", "--hand", 777, *options]):
        assert cli(*call).out.lstrip().startswith("Hand 1 of the library, #777")


def test_the_totals_do_not_depend_on_how_much_is_listed(review):
    short, long = (review("--player", "Ann", "--json", "--top", top).json for top in (0, 20))
    assert short["leaks"] == long["leaks"] and short["cost_bb"] == long["cost_bb"]


@pytest.mark.parametrize(
    ("utg", "bb", "where"),
    [
        ([57.9], [3.6] * 7, "mostly from one hand, and 25.2 bb from 7 others"),
        ([50.6], [], "all from one hand"),
        ([50.6, 0.1, 0.1, 0.1], [0.1], "mostly from one hand, and 0.4 bb from 4 others"),
        ([30, 30, 0.1], [2, 2], ""),
        ([25, 5, 5], [7, 7], ""),
        ([12, 10, 8], [2, 2], "mostly from UTG"),
        ([1], [5] * 4, "mostly in the BB"),
        ([2], [-9], ""),
    ],
)
def test_a_place_is_named_only_where_several_costly_hands_share_it(utg, bb, where):
    parts = {("seat", seat): costs for seat, costs in (("UTG", utg), ("BB", bb)) if costs}
    assert gathering("river, facing a bet", utg + bb, parts) == where


@pytest.mark.parametrize("bot", ["g48", "best"])
def test_a_raising_war_gets_advice_with_no_values(bot, cli):
    raises = [f"{('BTN', 'BB')[to % 2]} raises {to}" for to in range(2, 23)]
    call = ("advise", ", ".join(["BB has Qh8h", *raises]), "--bot", bot)
    decisions = cli(*call, "--json").json["decisions"]
    assert len(decisions) == 11 and all(one["mix"] and not one["options"] for one in decisions)
    assert cli(*call).status == 0


def test_a_spot_in_one_line(cli):
    def call(*options):
        run = cli("advise", "BB has Kh9d, BTN raises 2.5", "--json", *options)
        (decision,) = run.json["decisions"]
        assert decision["played"] is None and decision["action"] in decision["mix"]
        return next(o["value_bb"] for o in decision["options"] if o["action"] == "cc")

    assert call("--rake", 0.08, "--rake-cap", 5) < call()


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["BTN raises 2.5, to BB"], "say whose cards"),
        (["BB has Kh9d, BTN raises lots"], "cannot follow"),
        (["BB has Kh9d, to BB", "--player", "Ann"], "this is one spot"),
        (["BB has Kh9d, to BB", "--rake", "5"], "--rake: a rake of 5.0 is not a share"),
        (["BB has Kh9d, to BB", "--rake-cap", "3"], "give that too"),
        (["BB has Kh9d, to BB", "--seats", "12"], "12"),
        ([SAMPLES, "--depth", "20"], "for a spot in one line"),
        ([SAMPLES, "--last", "20"], "picks from the library"),
        (["My Hands Folder"], "My Hands Folder"),
        ([SAMPLES / "ggpoker.txt", "--hand", "RC9000000001", "--player", "hero"], "Did you mean"),
        ([], "give a PATH or a spot"),
    ],
)
def test_wrong_calls(cli, arguments, cause):
    run = cli("advise", *arguments)
    assert (run.status, run.out) == (2, "")
    assert cause in " ".join(run.err.split())


def test_a_player_who_is_not_there_is_a_wrong_call(review):
    run = review("--player", "bo", "--json")
    assert (run.status, run.out) == (2, "")
    assert "'bo' is in none of these hands" in run.err
    assert "no played decision with known hole cards" in review("--player", "Bo").err


def test_every_format_gets_advice(cli):
    run = cli("advise", SAMPLES, "--json")
    assert run.status == 0
    assert {Path(decision["file"]).name for decision in run.json["decisions"]} == set(SAMPLE_NAMES)


@pytest.mark.parametrize(("game", "hole"), [("omaha", 8), ("shortdeck", 4)])
def test_other_games_are_priced(cli, tmp_path, game, hole):
    log = tmp_path / "log.phhs"
    bots = ("chump", "best", "flock")
    cli("match", *bots, "--game", game, "--hands", 12, "--workers", 1, "--log", log)
    decisions = cli("advise", log, "--player", "chump", "--playouts", 10, "--json").json[
        "decisions"
    ]
    assert {len(decision["hole"]) for decision in decisions} == {hole}
    assert any(decision.get("cost_bb") and decision["board"] for decision in decisions)
    assert all(("cost_bb" in d) == (d["instead"] is not None) for d in decisions)


def test_a_game_that_the_bot_cannot_play_is_left_out(cli, tmp_path, monkeypatch):
    monkeypatch.setattr(BotConfig, "games", ("holdem",))
    run = cli("advise", SAMPLES / "ggpoker.txt", "--json")
    assert (run.status, {d["hand"] for d in run.json["decisions"]}) == (0, {"RC9000000001"})
    assert "best cannot play omaha: it plays holdem. Hands left out: 1" in run.err
    (tmp_path / "omaha.txt").write_text("Poker" + sample("ggpoker.txt").split("Poker")[2])
    assert cli("advise", tmp_path / "omaha.txt").status == 2


def test_a_users_bot_sees_each_event_before_it_is_asked(advise, tmp_path):
    (tmp_path / "mine.py").write_text(FOLLOWER)
    run = advise("9s8s", "--bot", f"{tmp_path / 'mine.py'}:Follower", "--json")
    assert [decision["action"] for decision in run.json["decisions"]] == ["cc"] * 4
