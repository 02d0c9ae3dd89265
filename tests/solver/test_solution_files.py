"""Solutions are saved, reopened and solved further, and Ctrl-C keeps them."""

import json

import numpy as np
import pytest

from railbird import Solution, solve
from railbird.cards.card import parse_cards
from railbird.cli import solve as command
from railbird.errors import Interrupted, RailbirdError
from railbird.game.action import Action
from railbird.game.rules import HouseRules
from railbird.history.story import read_story, story_table
from railbird.solver.lines import nodes_json
from solver.spots import RIVER, TO_THE_RIVER, TURN, solved


@pytest.mark.parametrize(
    "spot",
    [
        TURN | {"rake": 0.05, "rake_cap": 40},
        TURN | {"lock": "kettle", "seat": "ip", "trust": 0.5},
        TURN | {"lock_nodes": "x, x, Kh = bet: 50%", "trust": 0.9},
        {"spot": TO_THE_RIVER, "depth": [30, 20, 25, 40], "ante": 0.1, "prizes": [5, 3, 2]},
    ],
    ids=["rake", "seat", "node", "story"],
)
def test_a_reopened_solution_is_the_same_and_goes_on_the_same(spot, tmp_path):
    game = solved(spot, iterations=10)
    game.save(tmp_path / "spot")
    again = Solution.load(tmp_path / "spot")
    assert again.to_json() == game.to_json()
    for each in (game, again):
        solve(each, iterations=25, target=0.001, workers=1)
    assert again.iterations == 25 and nodes_json(again, "check") == nodes_json(game, "check")


def test_a_fold_out_of_turn_keeps_its_place_before_the_next_card(tmp_path):
    story = "BTN calls, SB calls, BB checks / Kh9c4d: SB checks, BB checks, BTN checks"
    hand = read_story(story, story_table([10] * 3, rules=HouseRules(folds_out_of_turn=True)))
    hand.fold_out_of_turn(0)
    hand.deal(parse_cards("2h"))
    hand.apply(Action.check())
    hand.apply(Action.check())
    hand.fold_out_of_turn(2)
    game = solve(hand, oop="AA", ip="QQ,99", bet="a", iterations=2, workers=1)
    assert (game.subgame.names, game.played) == (["BB", "BTN"], ["check", "check"])
    game.save(tmp_path / "spot")
    assert Solution.load(tmp_path / "spot").to_json() == game.to_json()


def test_stopping_on_the_way_changes_nothing():
    whole = solved(RIVER, iterations=60, target=0.001)
    parts = solve(solved(RIVER, iterations=7), iterations=60, target=0.001)
    assert np.array_equal(whole.play.cells[0], parts.play.cells[0])


def test_a_damaged_or_newer_file_is_refused_by_name(tmp_path):
    path = tmp_path / "spot.npz"
    solved(RIVER).save(path)
    whole = path.read_bytes()
    with np.load(path) as file:
        arrays = dict(file)
    flipped = whole[:-2000] + bytes([whole[-2000] ^ 1]) + whole[-1999:]
    for content, message in (
        (whole[:3000], "damaged"),
        (flipped, "damaged"),
        (b"", "not a solution"),
    ):
        path.write_bytes(content)
        with pytest.raises(RailbirdError, match=rf"spot\.npz is {message}"):
            Solution.load(path)
    header = json.loads(arrays["railbird_solution"].item())
    for change, message in (
        ({"format": 2}, "newer"),
        ({"sizing": ["a", "a", None]}, "do not fit"),
        ({"sizing": ["1%", "1%", None]}, "cannot be opened here: this tree has too many lines"),
    ):
        np.savez(path, **arrays | {"railbird_solution": json.dumps(header | change)})
        with pytest.raises(RailbirdError, match=message):
            Solution.load(path)


def test_a_process_that_may_not_take_the_memory_says_so(monkeypatch):
    zeros = np.zeros

    def capped(shape, dtype=float):
        return zeros(2**60 if dtype is np.int16 else shape, dtype)

    monkeypatch.setattr(np, "zeros", capped)
    with pytest.raises(RailbirdError, match="more memory than this process may take"):
        solved(RIVER)


def test_saving_moves_another_kind_of_file_aside(tmp_path):
    path = tmp_path / "notes.txt"
    path.write_text("mine")
    for _ in range(2):
        solved(RIVER).save(path)
    assert [file.read_text() for file in tmp_path.glob("*.old*")] == ["mine"]


@pytest.mark.parametrize("stage", ["equilibrium", "model", "exploit"])
def test_ctrl_c_gives_the_solution_so_far(stage, tmp_path):
    def press(progress):
        if progress.stage == stage:
            raise KeyboardInterrupt

    with pytest.raises(Interrupted) as stopped:
        solved(RIVER, lock="kettle", seat="ip", trust=0.5, progress=press)
    stopped.value.result.save(tmp_path / "spot")
    kept = Solution.load(tmp_path / "spot")
    assert 0 < kept.exploitability_percent < 10 and (kept.exploit is None) == (stage != "exploit")
    assert solve(kept).exploitability_percent <= 0.5


def test_ctrl_c_on_the_command_line_saves_even_when_no_file_was_named(cli, monkeypatch, tmp_path):
    def press(_):
        raise KeyboardInterrupt

    monkeypatch.setenv("RAILBIRD_DATA", str(tmp_path))
    with monkeypatch.context() as patch:
        patch.setattr(command, "solve", lambda *spot, **k: solve(*spot, **k | {"progress": press}))
        run = cli("solve", TO_THE_RIVER, "--json")
    (file,) = tmp_path.glob("solutions/*")
    assert (run.status, run.json["interrupted"]) == (130, True) and str(file) in run.err
    further = cli("solve", file, "--target", 0.2, "--json").json
    assert (
        further["iterations"] > run.json["iterations"] and further["exploitability_percent"] <= 0.2
    )


def test_a_wrong_line_does_not_lose_a_long_solve(cli, monkeypatch, tmp_path):
    monkeypatch.setenv("RAILBIRD_DATA", str(tmp_path))
    monkeypatch.setattr(command, "_WORTH_KEEPING", 0)
    run = cli("solve", TO_THE_RIVER, "--line", "bet 1")
    (file,) = tmp_path.glob("solutions/*")
    assert run.status == 2 and str(file) in run.err and "Choose from" in run.err
