import json
from dataclasses import dataclass
from pathlib import Path

import pytest

from railbird.cli.app import main

SHARED_HANDS = Path(__file__).resolve().parents[2] / "shared" / "hands"


@dataclass
class Run:
    status: int
    out: str
    err: str

    @property
    def json(self):
        return json.loads(self.out)


@pytest.fixture
def cli(capsys):
    """Run the command line in this process: `cli("equity", "AA", "KK", "--json")`."""

    def run(*arguments):
        with pytest.raises(SystemExit) as stopped:
            main([str(argument) for argument in arguments])
        return Run(stopped.value.code, *capsys.readouterr())

    return run


@pytest.fixture(scope="session")
def shared_hands():
    if not SHARED_HANDS.is_dir():
        pytest.skip("other people's hand histories (../shared/hands) are not here")
    return SHARED_HANDS
