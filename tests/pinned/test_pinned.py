"""Decisions and seeded results stay as they are, unless `playthrough.py` is run on purpose."""

import json
import re
from dataclasses import replace

import pytest

from pinned.playthrough import FOLDER, RESULTS, TABLES, playthrough, result

NUMBER = re.compile(r"(?<![\w#])(-?\d+(?:\.\d+)?)(?![\w.]\w|[cdhs])")


def alike(line, stored):
    """The same words, and numbers that differ by at most one in their last digit."""
    ours, theirs = NUMBER.split(line), NUMBER.split(stored)
    digits = [[int(number.replace(".", "")) for number in parts[1::2]] for parts in (ours, theirs)]
    return ours[::2] == theirs[::2] and all(abs(a - b) <= 1 for a, b in zip(*digits, strict=True))


def changes(name, table):
    stored = (FOLDER / "playthroughs" / f"{name}.txt").read_text("utf-8").splitlines()
    pairs = zip(playthrough(table, stored), stored, strict=True)
    return [(line, was) for line, was in pairs if not alike(line, was)]


@pytest.mark.parametrize("name", TABLES)
def test_each_family_plays_as_it_did(name):
    assert changes(name, TABLES[name]) == []


@pytest.mark.parametrize(
    ("name", "bots"),
    [
        ("ranges_heads_up", "g5@flop_bluffs=2.7 g5"),
        ("formula", "g48@bet_base=0.41 g48_draft chump"),
    ],
)
def test_a_small_change_of_strategy_shows(name, bots):
    assert changes(name, replace(TABLES[name], bots=bots))


def test_only_the_last_digit_may_move():
    line = "  best#0 2h3h 9s8d7c -> cbr 250 (cc 0.380): strength 41%"
    assert alike(line.replace("0.380", "0.379").replace("250", "251"), line)
    for old, new in [("0.380", "0.378"), ("41%", "43%"), ("2h3h", "2h4h"), ("#0", "#1")]:
        assert not alike(line.replace(old, new), line)


def flat(value, path=""):
    if isinstance(value, dict | list):
        items = value.items() if isinstance(value, dict) else enumerate(value)
        return {k: v for key, part in items for k, v in flat(part, f"{path}/{key}").items()}
    return {path: value}


@pytest.mark.parametrize("name", RESULTS)
def test_a_seed_gives_the_result_that_it_did(name):
    """A study's deals and fingerprint are among these: a stopped one must go on where it was."""
    stored, found = (
        flat(json.loads((FOLDER / "results.json").read_bytes())[name]),
        flat(result(name)),
    )
    for key, value in stored.items():
        near = pytest.approx(value, rel=1e-5, abs=1e-6) if isinstance(value, float) else value
        assert found[key] == near, key
