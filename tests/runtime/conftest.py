import pytest

from game_calls import PERSONAS
from railbird import export


@pytest.fixture(scope="session")
def exported(tmp_path_factory):
    """A JavaScript export of the whole cast."""
    return export(PERSONAS, "js", tmp_path_factory.mktemp("cast")).folder
