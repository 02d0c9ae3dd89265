"""An output never costs a file."""

import os
import subprocess
import sys
from pathlib import Path

import pytest

from history_samples import SAMPLES
from railbird.files import write_whole

HISTORY = SAMPLES / "pokerstars.txt"
PLAY = ["chump", "flock", "--hands", "8", "--workers", "1"]
TUNE = ["sweep", "chump", "-p", "play_width", "--vs", "flock", "--trials", "2", *PLAY[2:]]
OUTPUTS = {
    "log.phhs": ["match", *PLAY, "--log"],
    "sng.phhs": ["match", *PLAY[:2], "--sng", "sng_3max_hyper", "--tournaments", "1", "--log"],
    "reads.jsonl": ["match", "best", *PLAY[1:], "--predictions"],
    "report.html": ["compare", *PLAY, "--report"],
    "sweep.html": [*TUNE, "--report"],
    "winner.toml": [*TUNE, "--out"],
    "copy.phhs": ["replay", HISTORY, "--to"],
    "chart.svg": ["range", "AA", "--svg"],
}
MINE = 'preflop = "persona"  # Written by hand.\n'
posix = pytest.mark.skipif(os.name != "posix", reason="it needs file limits, links or devices")


@pytest.fixture(autouse=True)
def in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def asides():
    return sorted(Path().glob("*.old-*"))


@pytest.mark.parametrize("name", OUTPUTS)
def test_only_an_empty_file_or_railbirds_own_is_replaced(cli, name):
    path = Path(name)
    path.touch()
    for _ in range(2):
        assert cli(*OUTPUTS[name], path).status == 0
        assert path.stat().st_size and not asides()
    for number in (1, 2):
        path.write_text(MINE * number)
        run = cli(*OUTPUTS[name], path)
        assert run.status == 0 and f"which is now {asides()[-1]}" in run.err
    assert [aside.read_text() for aside in asides()] == [MINE, MINE * 2]


@pytest.mark.parametrize("name", OUTPUTS)
def test_a_folder_that_cannot_be_written_is_found_before_the_work(cli, name, monkeypatch):
    def refuse(**_):
        raise PermissionError(13, "Permission denied")

    monkeypatch.setattr("railbird.outputs.TemporaryFile", refuse)
    run = cli(*OUTPUTS[name], name)
    assert (run.status, run.out, list(Path().iterdir())) == (2, "", [])
    assert f"{name}: its folder cannot be written" in run.err


def test_a_log_does_not_replace_real_hands_that_railbird_converted(cli):
    cli("replay", HISTORY, "--to", "hands.phhs")
    real = Path("hands.phhs").read_bytes()
    cli(*OUTPUTS["log.phhs"], "hands.phhs")
    assert [aside.read_bytes() for aside in asides()] == [real]


def test_a_failed_match_leaves_the_old_log(cli):
    cli(*OUTPUTS["log.phhs"], "log.phhs")
    old = Path("log.phhs").read_bytes()
    Path("bot.py").write_text("def bot(view): 1 / 0")
    assert cli("match", "bot.py:bot", *PLAY[1:], "--log", "log.phhs").status == 1
    assert Path("log.phhs").read_bytes() == old


@posix
@pytest.mark.parametrize("name", ["log.phhs", "report.html", "copy.phhs", "chart.svg"])
def test_a_write_that_fails_leaves_the_old_file_whole_and_names_it(name):
    Path(name).write_text(MINE)
    limited = "import resource as r; r.setrlimit(r.RLIMIT_FSIZE, (200, 200)); "
    limited += "from railbird.cli.app import main; main()"
    call = [sys.executable, "-Bc", limited, *OUTPUTS[name], name]
    run = subprocess.run(call, capture_output=True, text=True, timeout=120)
    assert (run.returncode, f"Error: {name}: File too large" in run.stderr) == (1, True)
    assert {path.name: path.read_text() for path in Path().iterdir()} == {name: MINE}


def test_a_kill_leaves_the_old_file_whole():
    Path("copy.phhs").write_text(MINE)
    killed = "import os; os.fsync = lambda file: os._exit(9); "
    killed += "from railbird.cli.app import main; main()"
    call = [sys.executable, "-c", killed, *OUTPUTS["copy.phhs"], "copy.phhs"]
    assert subprocess.run(call, capture_output=True, timeout=120).returncode == 9
    assert Path("copy.phhs").read_text() == MINE


@posix
def test_links_are_followed_and_pipes_written_in_place(cli):
    Path("link.svg").symlink_to("real.svg")
    assert cli(*OUTPUTS["chart.svg"], "link.svg").status == 0
    call = [sys.executable, "-m", "railbird", *OUTPUTS["chart.svg"], "/dev/stdout"]
    piped = subprocess.run(call, capture_output=True, timeout=120).stdout
    assert Path("link.svg").is_symlink() and piped.startswith(Path("real.svg").read_bytes())


def test_a_file_that_windows_is_reading_is_replaced_when_it_is_free(monkeypatch):
    refusals, replace = [PermissionError()] * 3, Path.replace

    def refusing(draft, path):
        if refusals:
            raise refusals.pop()
        replace(draft, path)

    monkeypatch.setattr(Path, "replace", refusing)
    write_whole(Path("study.json"), "new")
    assert (Path("study.json").read_text(), refusals) == ("new", [])
