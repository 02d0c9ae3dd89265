"""A program that misbehaves is named, and none outlives its table."""

import gc
import os
import signal
import subprocess
import sys
from pathlib import Path

import psutil
import pytest

from railbird import Action, match
from railbird.arena.duplicate import Lineup, Rotations
from railbird.arena.stakes import Stakes
from railbird.bots import shot_clock
from railbird.bots.programs import lifetime
from railbird.bots.spec import BotSpec
from railbird.errors import BotError
from scripted import CALL, all_gone, caller, is_running, scripted, soon, started

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="these use POSIX's signals")
FOR_EVER = "for _ in iter(int, 1): "


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def in_hand_three(fault):
    return f"exec({fault!r}) if message['number'] == 3 else {CALL}"


@pytest.mark.parametrize(
    ("fault", "cause"),
    [
        ("spawn(); 1 / 0", "exited with status 1. Its last words:\n  Traceback"),
        ("sys.exit()", "exited. A program plays on until its input ends"),
        ("os.kill(os.getpid(), 9)", "was killed by signal 9"),
        ("print('\\x1b[2Jthinking')", "printed `\\x1b[2Jthinking`, which is no answer"),
        ("os.write(1, b'\\xff\\0\\n')", "printed `\\xff\\x00`"),
        (FOR_EVER + "print('again')", "printed `again`"),
        (FOR_EVER + "print()", "flooded standard output"),
        (FOR_EVER + "os.write(1, b'x' * 999)", "flooded standard output"),
        (FOR_EVER + "os.write(2, b'x' * 99 + b'\\n')", "flooded standard error"),
        (FOR_EVER + "os.write(2, b'\\x1b' * 999)", "flooded standard error"),
        ("""os.write(1, b'{"action": "call"}\\n' * 2)""", "answered twice"),
        ("say(action='raise', to=1)", "broke the rules: raise to 1 is illegal: minimum"),
        (
            "say(mix=[dict(action='call', chance=1), dict(action='raise', to=1, chance=1e-9)])",
            "broke the rules: raise to 1 is illegal",
        ),
    ],
)
def test_a_fault_names_the_bot_and_the_hand(cli, fault, cause):
    run = cli("match", scripted(in_hand_three(fault)), "flock", "--hands", 6, "--workers", 1)
    assert run.status == 1 and f"Error: mine {cause}" in run.err and "in hand 3." in run.err
    assert "\x1b" not in run.err and len(run.err) < 2e6 and all_gone()


def test_what_it_says_reaches_the_user_and_it_may_finish_its_work(cli):
    bot = scripted(start="print('ready', file=sys.stderr)", end="print('saved', file=sys.stderr)")
    run = cli("match", bot, "chump", "--hands", 1, "--json")
    assert (run.json["hands"], run.err) == (1, "mine: ready\nmine: saved\n")


def test_a_forgiven_program_is_started_again():
    bot = scripted(f"sys.exit(1) if turns == 5 else {CALL}")
    result = match([bot, caller], 16, workers=1, forgive=True)
    assert len(started()) >= result.players[0].forgiven > 2 * shot_clock.STRIKES


def test_a_program_that_always_crashes_is_not_started_for_every_turn(capsys):
    result = match([scripted("sys.exit(1)"), caller], 100, workers=1, forgive=True)
    assert result.players[0].forgiven >= 100 and len(started()) == 2 * shot_clock.STRIKES
    assert "mine keeps failing, so it sits out" in capsys.readouterr().err


def test_a_late_answer_is_not_taken_for_the_next_turns():
    # It answers as soon as the next message comes.
    late = "sys.stdin.readline(); say(action='raise', to=message['legal']['max_to'])"
    once = f"exec({late!r}) if turns == 2 and len(open('pids').readlines()) == 1 else {CALL}"
    (mine, _) = match([scripted(once), caller], 1, clock=0.5, forgive=True).players
    assert mine.forgiven >= 1 and not mine.stats["af"] and len(started()) >= 2


def test_a_program_has_a_clock_unless_it_is_given_another(monkeypatch):
    monkeypatch.setattr("railbird.bots.spec.PROGRAM_SECONDS", 0.1)
    bot = scripted(
        f"turns == 2 and time.sleep(float(open('nap').read())); {CALL}", start="time.sleep(0.3)"
    )
    Path("nap").write_text("99")
    with pytest.raises(BotError, match=r"mine ran out of time: .* within 0.1 s\. "):
        match([bot, caller], 1)
    Path("nap").write_text("0.3")
    assert match([bot, caller], 1, clock=60).hands == 1


def test_an_answer_with_no_newline_is_pointed_out():
    bot = scripted(f"{CALL} if turns == 1 else os.write(1, b'{{}}')")
    with pytest.raises(BotError, match=r"It printed `\{\}` but no newline"):
        match([bot, caller], 1, clock=0.5)


def test_a_program_that_stops_reading_runs_out_of_time():
    chair = BotSpec.parse(scripted(start="time.sleep(99)"), 0.1).seated()
    lineup = Lineup((BotSpec.parse("chump"),) * 2, Stakes())
    ((_, hand),) = Rotations.of_sitting(lineup, 0, 0).cash_hands(1)
    with pytest.MonkeyPatch.context() as patch, pytest.raises(BotError, match="read its input"):
        patch.setattr(shot_clock, "START_UP_SECONDS", 0)
        for event in hand.events * 10_000:
            chair.tell(event)


def test_an_error_in_another_bot_ends_it_with_all_that_it_started(monkeypatch):
    def fails(view):
        return 1 / 0 if view.number == 3 else Action.call()

    monkeypatch.setattr(lifetime, "PARTING_SECONDS", 0.1)
    bot = scripted(start="spawn(); spawn(start_new_session=True)", end="time.sleep(99)")
    with pytest.raises(BotError, match="fails raised"):
        match([bot, fails], 10)
    assert len(started()) == 6 and all_gone()


def test_tables_that_are_dropped_leave_no_processes_or_descriptors(monkeypatch):
    monkeypatch.setattr("railbird.bots.programs.process._FEW", 3)
    lineup = Lineup((BotSpec.parse(scripted()), BotSpec.parse("chump")), Stakes())
    counts = []
    gc.disable()
    try:
        for sitting in range(12):
            rotations = Rotations(lineup, 0, [(sitting,)])
            rotations.tables[0].witness = lambda *_, cycle=rotations: None
            list(rotations.cash_hands(1))
            counts.append((sum(map(is_running, started())), psutil.Process().num_fds()))
        del rotations
    finally:
        gc.enable()
    gc.collect()
    assert max(counts)[0] <= 6 and all_gone()
    assert psutil.Process().num_fds() < counts[0][1]


@pytest.mark.parametrize(("sent", "workers"), [("SIGINT", 1), ("SIGINT", 2), ("SIGKILL", 1)])
def test_nothing_is_left_when_railbird_is_stopped(sent, workers):
    # The shell's child is an orphan from the start, so only its group can find it.
    orphan = "os.system('sleep 99 & echo $! >> pids')"
    bot = scripted(f"spawn(); {orphan}; note(1, 'stuck'); time.sleep(99)")
    call = ["match", bot, "chump", "--workers", str(workers), "--clock", "99"]
    paths = os.pathsep.join(sys.path)
    with subprocess.Popen(
        [sys.executable, "-m", "railbird", *call],
        env=os.environ | {"PYTHONPATH": paths},
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    ) as railbird:
        stuck = Path("stuck")
        assert soon(lambda: stuck.exists() and len(stuck.read_text().split()) == workers)
        railbird.send_signal(getattr(signal, sent))
    assert len(started()) == 3 * workers and all_gone()


def test_a_crash_is_no_timeout_though_a_child_holds_the_pipes():
    bot = scripted(in_hand_three("1 / 0"), start="spawn(start_new_session=True)")
    with pytest.raises(BotError, match="mine exited with status 1"):
        match([bot, caller], 6, clock=60)
    assert all_gone()


def test_a_crash_on_a_finished_hand_is_reported(capsys):
    bot = scripted(hear="message.get('result') and sys.exit(7)", name="learner")
    match([bot, caller], 1)
    assert "learner exited with status 7 after its last turn" in capsys.readouterr().err
    with pytest.raises(BotError, match=r"(?s)status 7.*last answered in hand 1\."):
        match([bot, caller], 4)


def test_only_a_program_that_has_never_answered_is_asked_if_it_flushes(monkeypatch):
    with pytest.raises(BotError, match="ran out of time") as late:
        match([scripted(f"turns == 2 and time.sleep(99); {CALL}"), caller], 1, clock=0.2)
    assert "flush" not in str(late.value)
    monkeypatch.setattr(shot_clock, "START_UP_SECONDS", 0)
    with pytest.raises(BotError, match="Does it flush"):
        match([scripted("pass"), caller], 1, clock=0.2)


@pytest.mark.parametrize("bot", ["my_bot.mjs", "node my_bot.mjs"])
def test_a_program_without_its_prefix_is_shown_how(cli, bot):
    run = cli("match", bot, "chump")
    assert run.status == 2 and '"cmd:node my_bot.mjs"' in run.err
