"""Decisions and seeded results stay as they are, unless `playthrough.py` is run on purpose."""

import json
import re
from dataclasses import replace

import pytest

from pinned.playthrough import FOLDER, RESULTS, TABLES, playthrough, result

NUMBER = re.compile(r"(?<![\w#])(-?\d+(?:\.\d+)?)(?![\w.]\w|[cdhs])")
SEARCHED = re.compile(r"  g6#[02] \w{4} \w{8}")
"""A turn or a river of a bot that searches."""
DRIFT = {0: 2, 1: 0.5, 2: 0.5, 3: 0.06}
"""By a number's decimals: chips and percentages, values in big blinds, and chances."""


def alike(line, stored):
    """The same words, and numbers that differ by at most one in their last digit."""
    ours, theirs = NUMBER.split(line), NUMBER.split(stored)
    digits = [[int(number.replace(".", "")) for number in parts[1::2]] for parts in (ours, theirs)]
    return ours[::2] == theirs[::2] and all(abs(a - b) <= 1 for a, b in zip(*digits, strict=True))


def only_rounded(line, stored):
    """Processors round BLAS differently, and a short search magnifies it between equal options."""
    ours, theirs = NUMBER.split(line), NUMBER.split(stored)
    if not SEARCHED.match(stored) or ours[::2] != theirs[::2]:
        return False
    return all(
        abs(float(new) - float(old)) <= DRIFT[len(old.partition(".")[2])]
        for new, old in zip(ours[1::2], theirs[1::2], strict=True)
    )


def changes(name, table):
    stored = (FOLDER / "playthroughs" / f"{name}.txt").read_text("utf-8").splitlines()
    pairs = zip(playthrough(table, stored), stored, strict=True)
    changed = [(line, was) for line, was in pairs if not alike(line, was)]
    # Rounding moves up to four decisions here. A change to the search moves many more.
    return [] if len(changed) <= 5 and all(only_rounded(*pair) for pair in changed) else changed


@pytest.mark.parametrize("name", TABLES)
def test_each_family_plays_as_it_did(name):
    assert changes(name, TABLES[name]) == []


@pytest.mark.parametrize(
    ("name", "bots"),
    [
        ("ranges_heads_up", "g5@flop_bluffs=2.7 g5"),
        ("formula", "g48@bet_base=0.41 g48_draft chump"),
        ("solved", "g6@effort=70 g6@effort=0 g6@skill=0.5,effort=70 chump"),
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


def test_rounding_excuses_a_searchs_chances_but_not_its_sizes_or_claims():
    line = "  g6#2 ThAs 3cAhKh9c -> cbr 849 (cc 0.324): ahead about 84%. Worth: check +24.0"
    assert only_rounded(line.replace("0.324", "0.360").replace("24.0", "24.3"), line)
    for old, new in [("0.324", "0.400"), ("849", "900"), ("84%", "60%"), ("24.0", "26.0")]:
        assert not only_rounded(line.replace(old, new), line)
    flop = line.replace("3cAhKh9c", "3cAhKh")
    assert not only_rounded(flop.replace("0.324", "0.330"), flop)
