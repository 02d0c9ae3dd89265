"""Solutions are right: by known values, by toy games, and by a slow best response."""

import json
import os
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest

from railbird import equity
from railbird.cards.range import Range
from railbird.equity import _kernel
from solver.slow_response import Slow
from solver.spots import POLAR, RIVER, TURN, at, solved

CASES = json.loads((Path(__file__).parents[1] / "cases" / "solver.json").read_text("utf-8"))
FLAGS = ("board", "oop", "ip", "pot", "stack", "bet", "raise", "rake", "rake_cap")


@pytest.mark.parametrize(
    "case", [case for case in CASES if case["peer_megabytes"] < 20], ids=lambda case: case["name"]
)
def test_known_values(case, cli):
    flags = [word for key in FLAGS for word in (f"--{key.replace('_', '-')}", case[key])]
    found = cli("solve", *flags, "--target", 0.1, "--workers", 1, "--json").json
    assert found["ev"] == pytest.approx(case["ev"], abs=0.003 * case["pot"])
    assert found["exploitability_percent"] <= 0.1
    assert found["iterations"] > 0 and found["seconds"] > 0


def test_kuhn_poker():
    cards = "AhAd,QhQd,JhJd"
    game = solved(RIVER, oop=cards, ip=cards, pot=2, stack=1, bet="a", target=0.005)
    assert game.ev[0] - 1 == pytest.approx(-1 / 18, abs=1e-3)
    ace, queen, jack = map(at, cards.split(","))
    bets = game.node().strategy[1]
    assert (bets[ace], bets[queen]) == pytest.approx((3 * bets[jack], 0), abs=0.02)
    assert game.node("bet").strategy[1, [ace, queen, jack]] == pytest.approx(
        [1, 1 / 3, 0], abs=0.01
    )
    assert game.node("check").strategy[1, jack] == pytest.approx(1 / 3, abs=0.01)


@pytest.mark.parametrize("size", [0.5, 1, 2])
def test_a_polar_range_bluffs_by_the_odds_that_it_lays(size):
    game = solved(POLAR, stack=1000 * size, target=0.005)
    bluffs, facing = size / (1 + size), game.node("bet")
    assert game.node().frequencies[1] == pytest.approx((1 + bluffs) / 3, abs=0.01)
    assert facing.frequencies == pytest.approx([bluffs, 1 - bluffs], abs=0.01)
    assert game.ev[0] == pytest.approx(1000 * (1 + bluffs) / 3, abs=1)
    assert facing.action_values[:, at("QhQd")] == pytest.approx([0, 0], abs=5)
    assert facing.equity[1, at("QhQd")] == pytest.approx(size / (1 + 2 * size), abs=0.01)


SHORT_FLOP = {"board": "Ts8s6s", "game": "shortdeck", "oop": "AKs,TT", "ip": "QQ,97s", "pot": 300}


@pytest.mark.parametrize(
    "spot",
    [
        RIVER,
        RIVER | {"rake": 0.1, "rake_cap": 250},
        RIVER | {"stack": [2500, 4000, 800, 6000], "prizes": [50, 30, 20]},
        RIVER | {"board": "5h6d7c8s9h", "stack": [700, 4000], "prizes": [65, 35]},
        TURN,
        TURN | {"board": "7s7d4hKs", "oop": "AsQs,TT,65s:0.3"},
        SHORT_FLOP | {"stack": 500, "bet": "flop: a; turn: a"},
    ],
    ids=["river", "rake", "bubble", "ties for prizes", "like suits", "unlike suits", "short flop"],
)
def test_a_slow_best_response_finds_what_the_solver_reports(spot):
    game = solved(spot, iterations=12, target=0.001)
    (first, first_best), (second, second_best) = Slow(game).totals(game.node())
    stake = game.subgame.stake
    assert game.ev == pytest.approx((first, second), abs=1e-4 * stake)
    gained = 50 * (first_best - first + second_best - second) / stake
    assert game.exploitability_percent == pytest.approx(gained, abs=0.01) and gained > 0.05


def test_values_deep_in_the_tree_on_a_card_that_another_stands_for():
    game = solved(TURN, iterations=20)
    slow, hand = Slow(game), game.subgame.start.fork()
    assert len(game.play.tree.symmetries) == 6
    node = game.node()
    for step in ("check", "bet", "call", "Kh", "check"):
        before, node = node, node.after(step)
        if before.cards:
            hand.deal(node.board[-1:])
        else:
            hand.apply(before.place.state.actions[before.place.state.next.index(node.place.state)])
    reach = [node.reach[player, slow.held[player]] for player in (0, 1)]
    pairs = [slow.apart * reach[1], slow.apart.T * reach[0]]
    for player, values in enumerate(slow.values(node, hand, pairs)[:, 0]):
        held = slow.held[player]
        live = node.holds[player, held]
        expected = values[: len(held)][live] / pairs[player].sum(1)[live] + 300
        assert node.values[player, held][live] == pytest.approx(expected, abs=0.1)
    blended = (node.strategy * node.action_values).sum(0)
    assert blended == pytest.approx(node.values[1], abs=0.1, nan_ok=True)
    assert np.isnan(node.values[0, at("AsKh")]) and node.pot == 1200
    exact = equity(["QsQd", node.range(0)], board="Ts8s5s2sKh").equity[0]
    assert node.equity[1, at("QsQd")] == pytest.approx(exact, abs=1e-4)


def fingerprint(workers):
    game = solved(TURN, board="Ts8s5d", bet="flop: 50%; river: a", iterations=3, workers=workers)
    again = solved(TURN, iterations=10, lock="kettle", seat="ip", trust=0.5, workers=workers)
    plays = (game.play, again.exploit.play)
    return [game.ev, *(int(cells.sum(dtype=np.int64)) for play in plays for cells in play.cells)]


def test_threads_and_instruction_sets_change_no_bit():
    expected = fingerprint(1)
    assert fingerprint(3) == expected
    script = "from solver.test_equilibrium import fingerprint; print(fingerprint(2))"
    paths = os.pathsep.join([str(Path(__file__).parents[1]), *sys.path])
    sets = ["portable", "avx2", "avx512"]
    for simd in set(sets[: sets.index(_kernel.BEST_SIMD) + 1]) - {_kernel.SIMD}:
        environment = {**os.environ, "RAILBIRD_SIMD": simd, "PYTHONPATH": paths}
        printed = subprocess.check_output(
            [sys.executable, "-c", script], env=environment, text=True
        )
        assert printed.strip() == str(expected), simd


def test_an_exported_range_reads_back_and_has_no_spans():
    node = solved(RIVER, oop="22+,A2s+").node()
    text = node.export(0, "check")
    assert "+" not in text and "-" not in text
    weights = node.reach[0] * node.strategy[0]
    assert Range.parse(text).weights == pytest.approx(weights / weights.max(), abs=1e-4)
