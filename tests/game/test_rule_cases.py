import tomllib
from pathlib import Path

import pytest

from railbird.history.sources import read_bytes

CASES = Path(__file__).parents[1] / "cases"


def cases(folder):
    return pytest.mark.parametrize("path", sorted((CASES / folder).iterdir()), ids=lambda p: p.stem)


@cases("rules")
def test_the_engine_reaches_the_stacks_without_being_told_them(path):
    text = path.read_text()
    [replayed] = read_bytes(text.replace("finishing_stacks", "_hidden").encode(), path.name)
    assert replayed.finishing_stacks == tomllib.loads(text)["finishing_stacks"]


@cases("illegal")
def test_the_last_action_is_the_illegal_one(path):
    actions = tomllib.loads(path.read_text())["actions"]
    [replayed] = read_bytes(path.read_bytes(), path.name)
    assert replayed.status == "error"
    assert replayed.reason.startswith(f"action {len(actions)}, {actions[-1]!r}: ")
