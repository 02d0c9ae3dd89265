"""Inputs with a trait from a public bug report, and their model-computed answers."""

import json
from collections import Counter
from pathlib import Path

import pytest

from railbird import Range
from railbird.history import read_hands

FOLDER = Path(__file__).parents[1] / "cases" / "reported"
CASES = json.loads((FOLDER / "expected.json").read_text("utf-8"))


def cases_with(key):
    return pytest.mark.parametrize(
        "case", [pytest.param(case, id=case["file"]) for case in CASES if key in case]
    )


@cases_with("net")
def test_each_players_net(cli, case):
    run = cli("replay", FOLDER / case["file"], "--json")
    assert {hand["status"] for hand in run.json["hands"]} == {"ok"}
    totals = Counter()
    for hand in run.json["hands"]:
        totals.update(dict(zip(hand["players"], hand["net"], strict=True)))
    assert dict(totals) == pytest.approx(case["net"])


@cases_with("net")
def test_a_conversion_keeps_the_money_the_time_and_the_people(cli, tmp_path, case):
    def facts(path):
        return [
            (h.identity, h.net, h.people, h.stakes, h.site, h.time, h.time_zone, h.currency)
            for h in read_hands([path])
        ]

    assert cli("replay", FOLDER / case["file"], "--to", tmp_path / "all.phhs").status == 0
    assert facts(tmp_path / "all.phhs") == facts(FOLDER / case["file"])


@cases_with("stakes_folders")
def test_the_stakes(case):
    assert sorted({h.stakes for h in read_hands([FOLDER / case["file"]])}) == case["stakes_folders"]


@cases_with("combos")
def test_ranges_from_other_tools(case):
    text = (FOLDER / case["file"]).read_text("utf-8")
    assert Range.parse(text).combos == pytest.approx(case["combos"])
