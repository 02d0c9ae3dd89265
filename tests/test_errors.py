import pytest

from railbird.errors import UsageError, suggestion

NAMES = ["Piifkizbit @ _bl6eNVMmI", "iifa78", "HERO", "bet_base", "bet_base_two"]


@pytest.mark.parametrize(
    ("word", "name"),
    [("piif", NAMES[0]), ("hero", "HERO"), ("heor", "HERO"), ("bet_b", "bet_base")],
)
def test_a_hint_ignores_case_and_prefers_a_name_that_was_begun(word, name):
    assert suggestion(word, NAMES) == f" Did you mean {name!r}?"


def test_only_an_endless_word_is_shortened():
    path = "folder/" * 40
    assert str(UsageError(f"{path} is missing")) == f"{path} is missing"
    assert str(UsageError(f"no {'x' * 10**6}y here")) == f"no {'x' * 250}...{'x' * 49}y here"
