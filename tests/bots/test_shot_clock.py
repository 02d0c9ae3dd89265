"""A bot in Python that hangs."""

import threading
import time
from concurrent.futures import ThreadPoolExecutor

import pytest

from railbird import Action, HandEnded, exploit, match
from railbird.bots import long_calls, shot_clock
from railbird.errors import BotError
from scripted import caller

CLOCK = 0.05


@pytest.fixture(params=["main thread", "other thread"])
def play(request):
    def play(bot, hands=4, clock=CLOCK, **options):
        if request.param == "main thread":
            return match([bot, caller], hands, clock=clock, **options)
        with ThreadPoolExecutor(1) as thread:
            return thread.submit(match, [bot, caller], hands, clock=clock, **options).result()

    return play


def spins(view):
    while True:
        pass


def sleeps(view):
    time.sleep(99)


def retries(view):
    while True:
        try:  # noqa: SIM105
            time.sleep(99)
        except:  # noqa: E722
            pass


def apologises(view):
    try:
        time.sleep(99)
    except BaseException:
        return Action.call()


@pytest.mark.parametrize("bot", [spins, sleeps, retries, apologises])
def test_a_hang_names_the_bot_the_hand_and_the_line(play, bot):
    told = rf"(?s){bot.__name__} ran out of time.* 0.05 s.*line \d+, in {bot.__name__}.*hand 1\."
    with pytest.raises(BotError, match=told):
        play(bot)


class Deaf:
    def act(self, view):
        return Action.call()

    def observe(self, event):
        if isinstance(event, HandEnded):
            threading.Event().wait()


class Unborn(Deaf):
    def __init__(self):
        time.sleep(99)


@pytest.mark.parametrize(("bot", "task"), [(Deaf, "observe"), (Unborn, "get made")])
def test_a_hang_outside_a_turn_is_on_the_clock_too(play, monkeypatch, bot, task):
    monkeypatch.setattr(shot_clock, "START_UP_SECONDS", 0 if bot is Unborn else 30)
    with pytest.raises(BotError, match=f"{bot.__name__} ran out of time.*{task}"):
        play(bot, clock=0.2)


def test_a_bot_that_is_never_made_can_be_forgiven(monkeypatch):
    monkeypatch.setattr(shot_clock, "START_UP_SECONDS", 0)
    assert match([Unborn, caller], 4, clock=CLOCK, forgive=True).players[0].forgiven >= 4


@pytest.mark.parametrize(
    "call",
    [
        "match stuck.py:bot chump",
        "compare nit chump --vs stuck.py:bot",
        "compare nit chump --field field.toml",
        "sweep chump -p play_width --vs stuck.py:bot",
    ],
)
def test_a_hang_in_loading_is_on_the_clock(call, cli, tmp_path, monkeypatch):
    monkeypatch.setattr(shot_clock, "START_UP_SECONDS", 0)
    monkeypatch.chdir(tmp_path)
    (tmp_path / "stuck.py").write_text("import time\ntime.sleep(99)")
    (tmp_path / "field.toml").write_text('opponents = ["stuck.py:bot"]')
    run = cli(*call.split(), "--clock", 0.2)
    assert run.status == 1 and "stuck.py:bot ran out of time: it did not load" in run.err


def test_a_forgiven_hang_is_one_check_or_fold(play):
    naps = [99]

    def stalls(view):
        time.sleep(naps.pop() if naps else 0)
        return Action.call()

    (mine, _) = play(stalls, 20, clock=0.3, forgive=True).players
    assert 1 <= mine.forgiven < 5 and mine.stats["wtsd"] == 1


def test_a_bot_that_never_answers_is_not_waited_for_at_every_table(play):
    asked = []

    def hangs(view):
        asked.append(view)
        time.sleep(99)

    assert play(hangs, 200, sitting=10, forgive=True).players[0].forgiven >= 200
    assert len(asked) <= shot_clock.STRIKES


def test_a_bot_that_hangs_now_and_then_sits_out_in_the_end(monkeypatch, capsys):
    monkeypatch.setattr(shot_clock, "MOST_TIMEOUTS", 2)
    hung = []

    def hangs(view):
        if view.board:
            hung.append(view)
            time.sleep(99)
        return Action.call()

    match([hangs, caller], 100, clock=CLOCK, forgive=True)
    assert len(hung) <= 4 and "hangs keeps failing, so it sits out" in capsys.readouterr().err


def test_the_clock_reaches_workers(cli, tmp_path):
    (tmp_path / "stuck.py").write_text("def bot(view):\n    while True: pass")
    bot = f"{tmp_path}/stuck.py:bot"
    run = cli("match", bot, "chump", "--clock", CLOCK, "--workers", 2)
    assert run.status == 1 and "bot ran out of time" in run.err


def test_the_clock_changes_nothing_for_a_bot_in_time(play):
    def fails(view):
        return Action.call() if view.number < 30 else 1 / 0

    assert play(fails, 20, clock=60).players == play(fails, 20, clock=None).players
    with pytest.raises(BotError, match=r"(?s)fails raised an exception.*in fails.*ZeroDivision"):
        play(fails, 40, clock=60)


def test_without_a_clock_a_slow_bot_is_noticed_and_plays_on(monkeypatch, capsys):
    monkeypatch.setattr(long_calls, "LONG_SECONDS", 0.1)
    heard = []

    def slow(view):
        while not any(heard):
            time.sleep(0.01)
            heard.append(capsys.readouterr().err)
        return Action.call()

    assert exploit(slow, 2, from_street="river").hands == 2
    assert "".join(heard).startswith("slow has not answered for 0.1 s. To set a limit, use --clock")


@pytest.mark.parametrize("seconds", ["0", "-1", "nan"])
def test_a_clock_is_above_zero(cli, seconds):
    run = cli("match", "chump", "flock", "--clock", seconds)
    assert run.status == 2 and "the clock cannot be" in run.err


def test_a_sweep_keeps_the_clock(cli, tmp_path):
    (tmp_path / "slow.py").write_text("import time\ndef act(view): time.sleep(60)")
    call = ["gen3", "-p", "call_base", "--vs", f"{tmp_path / 'slow.py'}:act", "--workers", 1]
    run = cli("sweep", *call, "--study", tmp_path / "study.json", "--clock", 0.1)
    assert run.status == 1 and "act ran out of time" in run.err


def test_a_late_answer_from_compiled_code_is_late_too():
    def grinder(view):
        sum(range(5_000_000))  # No other thread runs meanwhile.
        return Action.call()

    with pytest.raises(BotError, match="grinder ran out of time"):
        match([grinder, "chump"], 1, clock=0.001)
