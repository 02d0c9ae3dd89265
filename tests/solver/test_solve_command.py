"""From a hand against a clone to the best line against it, with no range typed."""

import pytest

from railbird import BotSpec, Range
from railbird.history.phh_writer import format_phh
from railbird.history.story import read_story, story_table
from solver.spots import TO_THE_RIVER


@pytest.fixture
def history(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    sections = []
    stories = [TO_THE_RIVER + ": BB checks, BTN bets 6, BB folds", "BTN folds, SB folds"]
    for number, story in enumerate(stories, 1):
        hand = read_story(story, story_table([100] * 3, ["Bo", "Hero\x1b[31m", "Ann"]))
        hand.settle()
        sections.append(f"[{number}]\n{format_phh(hand)}")
    (tmp_path / "night.phhs").write_text("\n".join(sections))
    (tmp_path / "ann.toml").write_text(BotSpec.parse("kettle").config.to_toml())
    return "night.phhs"


def test_a_recorded_hand_gives_the_best_line_against_a_clone(history, cli):
    found = cli("solve", history, "--lock", "ann.toml", "--json").json
    assert (found["board"], found["played"]) == ("Kh9c4d2h7s", ["check", "bet 600", "fold"])
    assert found["exploit"]["locked"] == "ip" and found["exploit"]["gain"] > 0
    (advice,) = found["advice"]
    facing = advice["decisions"][1]
    # Kettle bluffs far too much for second pair to fold.
    assert facing["labels"][facing["played"]] == "fold" and facing["exploit"]["strategy"][0] == 0
    assert max(facing["exploit"]["values"]) > 500 and advice["best_line"][0]["player"] == 0

    text = cli("solve", history, "--hand", 1, "--lock", "ann.toml").out
    assert "Ann is locked to ann" in text and "The best line with Ah9h against ann" in text
    assert "fold (played)" in text and "\x1b" not in text


def test_a_saved_solution_is_walked_locked_and_exported(history, cli):
    assert cli("solve", history, "--out", "spot.npz").status == 0
    text = cli("solve", "spot.npz", "--line", "check", "--lock", "granite").out
    assert "at equilibrium" in text and "as locked" in text and "top pair" in text
    assert "is over" in cli("solve", "spot.npz", "--line", "x,x").out
    rows = dict(line.split("\t") for line in cli("solve", "spot.npz", "--export").out.splitlines())
    assert list(rows)[:3] == ["oop", "ip", "oop check"] and Range.parse(rows["ip"]).combos > 50


@pytest.mark.parametrize(
    ("arguments", "status", "message"),
    [
        (["night.phhs", "--hand", 9], 1, "has no hand 9"),
        (["night.phhs", "--hand", 2], 2, "has no flop"),
        (["night.phhs", "--lock", "kettle", "--seat", "Bo"], 2, "'Bo' is neither player"),
        (["BTN raises 2, BB calls / Ks9h4d", "--ante", "1e308"], 2, "an ante cannot be 1e+308"),
        (["missing.phhs"], 2, "no such file"),
        (["night.phhs", "--out", "nowhere/spot.npz"], 2, "no such folder"),
        (["--board", "Ks9h4d", "--stack", "9,400"], 2, "--stack cannot be '9,400'"),
        (["--board", "Ks9h4d"], 2, "Missing: oop, ip, pot, stack"),
    ],
)
def test_a_wrong_call(history, cli, arguments, status, message):
    run = cli("solve", *arguments)
    assert run.status == status and message in run.err and not run.out
