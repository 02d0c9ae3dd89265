"""Leagues from end to end, with small bots whose results are known."""

import json
import random
import signal
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from functools import cache
from pathlib import Path
from statistics import fmean

import pytest

from programs import program
from railbird import Action, BotSpec, Interrupted, Parameters, league
from railbird.arena import write_league_report
from railbird.arena.leagues.results_file import ResultsFile, read_results
from railbird.bots.fingerprint import fingerprint
from railbird.errors import BotError
from scripted import scripted

BOTS = """
import os
import random

turns = 0

def folder(view):
    return view.legal.check_or_fold()

def caller(view):
    return view.legal.check_or_call()

def thief(view):
    return view.legal.check_or_call() if view.raises else view.legal.raise_near(0)

def gambler(view):
    global turns
    turns += 1
    if turns == int(os.environ.get("KILL_AT_TURN", 0)):
        os.kill(os.getpid(), 9)
    return thief(view) if random.random() < 0.5 else folder(view)

def clumsy(view):
    return 1 / 0 if view.number == 3 else folder(view)
"""
FOLDER, CALLER, THIEF, GAMBLER, CLUMSY = (
    f"bots.py:{name}" for name in ("folder", "caller", "thief", "gambler", "clumsy")
)
FILE = Path("kept.jsonl")


@pytest.fixture(autouse=True)
def in_a_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("bots.py").write_text(BOTS)


def play(bots, hands=24, **settings):
    return league(bots, hands, **{"workers": 1, "sitting": 2, "results": FILE, **settings})


def figures(result):
    return result.ranking, result.pairs, result.hands


def test_the_command_gives_win_rates_that_the_rules_dictate(cli):
    call = ("league", FOLDER, THIEF, FOLDER, "--hands", 40, "--workers", 1)
    found = cli(*call, "--json").json
    # The thief takes both blinds in turn. Two folders trade small blinds.
    ranking = [(one["name"], one["bb_per_100"], one["ci95"]) for one in found["ranking"]]
    assert ranking == [("thief", 75, 0), ("folder", -37.5, 0), ("folder#2", -37.5, 0)]
    pairs = [(one["bb_per_100"], one["verdict"], one["hands"]) for one in found["pairs"]]
    assert pairs == [(75, "a", 40), (75, "a", 40), (0, "undecided", 40)]
    again = cli(*call)
    assert "+75.0*" in again.out and "cannot tell folder from folder#2" in again.out
    assert "Played 0 new hands" in again.err


def test_close_pairs_get_more_hands_and_progress_reaches_its_total():
    steps = []
    result = play([FOLDER, THIEF, FOLDER], 192, progress=steps.append)
    assert [pair.hands for pair in result.pairs] == [64, 64, 192]
    assert result.new_hands == 320 and sum(steps) == 3 * 192
    assert {pair.hands for pair in play([FOLDER, THIEF, FOLDER], 192, even=True).pairs} == {192}


def test_three_against_three_gives_the_gap_between_win_rates():
    result = play([THIEF, "flock"], 24, seats=6, reruns=0)
    first, second = result.ranking
    assert first.bb_per_100 == pytest.approx(-second.bb_per_100, rel=0.25) and first.bb_per_100
    assert result.pairs[0].bb_per_100 == pytest.approx(first.bb_per_100 - second.bb_per_100)


def test_mixed_tables_pay_the_bot_that_steals_the_blinds():
    result = play([FOLDER, FOLDER, THIEF, FOLDER], seats=3)
    assert result.ranking[0].name == "thief" and 50 < result.ranking[0].bb_per_100 <= 100
    assert {pair.hands for pair in result.pairs} == {24} and result.hands < 6 * 24


def test_a_circle_is_named_and_a_pecking_order_has_none():
    def bot(name, prey):
        def act(view):
            if view.players[1 - view.seat].name in prey:
                return view.legal.raise_near(0)
            return view.legal.check_or_fold()

        return BotSpec(name, code=act)

    hands = [bot("rock", ["scissors"]), bot("scissors", ["paper"]), bot("paper", ["rock"])]
    result = play([*hands, FOLDER])
    assert result.circles == [["paper", "rock", "scissors"]]
    assert "paper beats rock, which beats scissors" in " ".join(str(result).split())
    assert play([bot("rock", ["scissors", "paper"]), hands[1], bot("paper", [])]).circles == []


@pytest.mark.parametrize("seats", [2, 3])
def test_only_what_is_new_is_played(seats):
    def stored():
        return read_results(FILE)[1]

    old, everyone = [FOLDER, THIEF, GAMBLER, CALLER], [CALLER, "nit", GAMBLER, THIEF, FOLDER]
    first, before = play(old, 12, seats=seats), len(stored())
    joined = play(everyone, 12, seats=seats)
    assert 0 < joined.new_hands < joined.hands
    assert len({(*one.prints, one.deck) for one in stored()}) == len(stored())
    assert seats > 2 or all("nit" in one.names for one in stored()[before:])
    dropped = play(old[::-1], 12, seats=seats)
    assert dropped.new_hands == 0 and figures(dropped) == figures(first)
    longer = play(everyone, 24, seats=seats)
    assert longer.new_hands <= longer.hands - joined.hands
    assert figures(longer) == figures(play(everyone[::-1], 24, seats=seats, results=None))


def test_workers_change_nothing():
    bots = [GAMBLER, "nit", THIEF]
    assert figures(play(bots, workers=2)) == figures(play(bots, results=None))


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no SIGKILL")
def test_a_killed_league_ends_as_an_unbroken_one(monkeypatch):
    bots = [GAMBLER, THIEF, FOLDER]
    call = [sys.executable, "-m", "railbird", "league", *bots, "--results", FILE]
    with monkeypatch.context() as patch:
        patch.setenv("KILL_AT_TURN", "100")
        killed = subprocess.run([*call, "--hands", "120", "--sitting", "2", "--workers", "1"])
    assert killed.returncode == -signal.SIGKILL
    with FILE.open("a") as file:
        file.write('{"names":["gam')
    resumed = play(bots, 120)
    assert 0 < resumed.new_hands < resumed.hands
    assert figures(resumed) == figures(play(bots, 120, results=None))
    assert play(bots, 120).new_hands == 0


def test_ctrl_c_reports_and_keeps_what_had_finished(cli, monkeypatch):
    def add(file, played):
        if len(read_results(file.path)[1]) == allowed:
            raise KeyboardInterrupt
        really_add(file, played)

    really_add = ResultsFile.add
    monkeypatch.setattr(ResultsFile, "add", add)
    call = ("league", FOLDER, THIEF, CALLER, "--workers", 1, "--report", "league.html")
    allowed = 2
    run = cli(*call)
    assert run.status == 130 and "no ranking yet" in run.out and not Path("league.html").exists()
    allowed = 7
    run = cli(*call, "--json")
    assert (run.status, run.json["hands"], run.json["new_hands"]) == (130, 70, 50)
    assert run.json["interrupted"] and len(run.json["ranking"]) == 3
    with pytest.raises(Interrupted):
        league([FOLDER, THIEF, CALLER], results="leagues", workers=1)


def test_two_runs_share_a_file():
    terms = play([FOLDER, THIEF], 4).terms
    [played] = read_results(FILE)[1]

    def add_many(stage):
        file = ResultsFile(FILE, terms)
        for number in range(50):
            file.open()
            file.add(played.model_copy(update={"deck": (stage, number)}))

    with ThreadPoolExecutor() as threads:
        list(threads.map(add_many, (1, 2)))
    assert len({one.deck for one in read_results(FILE)[1]}) == 101


def test_a_changed_bot_plays_afresh():
    Path("mine.toml").write_text('extends = "nit"')
    first = play(["mine.toml", FOLDER, THIEF], 8)
    Path("mine.toml").write_text('extends = "nit"\nskill = 0.123')
    second = play(["mine.toml", FOLDER, THIEF], 8)
    assert (first.changed, second.changed, second.new_hands) == ([], ["mine"], 16)


@pytest.mark.parametrize(
    ("bot", "edited"),
    [
        ("main.py:act", "main.py"),
        ("main.py:act", "league_parts/sizes.py"),
        ("main.py:act", "weights.json"),
        ("league_parts.bot:act", "league_parts/sizes.py"),
        (f"cmd:'{sys.executable}' main.py", "main.py"),
        (f"cmd:'{sys.executable}' main.py", "league_parts/sizes.py"),
    ],
)
def test_a_fingerprint_follows_imports_and_data_but_no_log(bot, edited, monkeypatch, request):
    request.addfinalizer(lambda: [sys.modules.pop(f"league_parts{n}", 0) for n in ("", ".bot")])
    monkeypatch.syspath_prepend(Path.cwd())
    Path("league_parts").mkdir()
    for name, text in {
        "main.py": "def act(view):\n    import league_parts.bot\n    'weights.json', 'log.txt'\n",
        "league_parts/__init__.py": "",
        "league_parts/bot.py": "def act(view):\n    from . import sizes\n",
        "league_parts/sizes.py": "",
        "weights.json": "1",
    }.items():
        Path(name).write_text(text)
    before = fingerprint(BotSpec.parse(bot))
    Path("log.txt").write_text("a hand")
    assert fingerprint(BotSpec.parse(bot)) == before
    Path(edited).write_text(Path(edited).read_text() + "\n0")
    assert fingerprint(BotSpec.parse(bot)) != before


def test_a_fingerprint_follows_a_module_that_is_required_without_its_suffix():
    Path("bot.js").write_text('require("./helper")')
    Path("helper.js").write_text("")
    bot = BotSpec.parse(f"cmd:'{sys.executable}' bot.js")
    before = fingerprint(bot)
    Path("helper.js").write_text("1")
    assert fingerprint(bot) != before


def test_the_rounds_of_a_program_that_is_edited_meanwhile_are_not_kept():
    def edit(_):
        scripted("say(action='fold')")

    edited = play([scripted(), FOLDER], 16, progress=edit)
    assert edited.edited == ["mine"] and "mine changed while" in str(edited)
    restored = play([scripted(), FOLDER], 16)
    assert figures(restored) == figures(play([scripted(), FOLDER], 16, results=None))


def test_live_bots_are_known_by_their_code_and_values():
    class Style(Parameters):
        pass

    def closure(size):
        sized = cache(lambda: size)
        return lambda view: view.legal.raise_near(sized())

    def instance(size, _nerve=0.5):
        class Raiser:
            _NERVE, parameters = _nerve, Style()

            def act(self, view):
                return Action.raise_to(self.size * random.random())

        bot = Raiser()
        bot.size = size
        return bot

    def prints():
        bots = closure(2), closure(3), instance(2), instance(3), instance(3, 0.6), lambda view: 2
        return [fingerprint(BotSpec.parse(bot)) for bot in bots]

    assert len(set(prints())) == 6 and prints() == prints()


def test_a_program_takes_part_and_resumes():
    script = Path(__file__).parents[2] / "examples" / "programs" / "my_bot.mjs"
    bots = [f"cmd:'{program('node')}' '{script}'", FOLDER]
    first, again = play(bots, 8), play(bots, 8)
    assert {one.name for one in first.ranking} == {"my_bot", "folder"} and first.new_hands == 8
    assert again.new_hands == 0 and figures(again) == figures(first)


@pytest.mark.parametrize("seats", [2, 3])
def test_forgiven_rounds_count_only_where_faults_are_forgiven(seats):
    settings = {"seats": seats, "sitting": 4}
    assert set(play([CLUMSY, THIEF], forgive=True, **settings).forgiven) == {"clumsy"}
    assert play([CLUMSY, THIEF], forgive=True, **settings).new_hands == 0
    with pytest.raises(BotError, match="clumsy"):
        play([CLUMSY, THIEF], **settings)


@pytest.mark.parametrize("seats", [2, 3])
def test_the_clock_reaches_the_table(seats):
    Path("slow.py").write_text("def act(view):\n    while True: pass")
    with pytest.raises(BotError, match="out of time"):
        play(["slow.py:act", "nit"], seats=seats, clock=0.05)


@pytest.mark.parametrize(
    ("spoil", "more", "status", "cause"),
    [
        (str, ["--seed", 1, "--stack", 20], 2, "stack 100.0, not 20.0; seed 0, not 1"),
        (lambda text: "my notes\n", [], 1, "not a league's results"),
        (lambda text: text.replace('"format":1', '"format":2'), [], 1, "format 2"),
        (lambda text: text.replace('"won":[', '"won":[1,'), [], 1, "damaged at line 2"),
        (lambda text: text.replace('"hands":4', '"hands":NaN'), [], 1, "damaged at line 2"),
        (lambda text: text + "notes", [], 1, "damaged at line 3"),
    ],
)
def test_a_file_that_does_not_fit_is_refused_and_left_alone(spoil, more, status, cause, cli):
    play([FOLDER, THIEF], 4)
    FILE.write_text(text := spoil(FILE.read_text()))
    run = cli("league", FOLDER, THIEF, "--sitting", 2, "--results", FILE, *more)
    assert (run.status, FILE.read_text()) == (status, text) and cause in run.err


def test_a_league_with_an_endless_clock_is_kept_and_resumes():
    settings = {"clock": float("inf"), "forgive": True, "sitting": 4}
    assert play([CLUMSY, THIEF], 8, **settings).forgiven
    assert play([CLUMSY, THIEF], 8, **settings).new_hands == 0


def test_a_folder_keeps_other_stakes_apart():
    play([FOLDER, THIEF], 4, results="kept")
    assert play([FOLDER, THIEF], 4, results="kept", ante=1).new_hands == 4
    assert play([FOLDER, THIEF], 4, results="kept").new_hands == 0


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        ("nit", "2 to 64 bots"),
        ("nit nitt", "Did you mean"),
        ("nit nit --seats 11", "2 to 10 seats"),
        ("nit nit --stack 0", "stack"),
        ("nit nit --clock 0", "clock"),
        ("nit nit --reruns -1", "reruns"),
        ("nit nit --hands 100000000", "10,000,000"),
        ("nit nit --hands 1000000 --sitting 1", "--sitting"),
        ("nit " * 64 + "--hands 10000000", "fewer bots or hands"),
        ("nit nit --results bots.py", "*.jsonl"),
        ("nit nit --report bots.py", "*.html"),
    ],
)
def test_a_wrong_call_is_refused_before_anything_is_written(call, cause, cli):
    run = cli("league", *call.split())
    assert run.status == 2 and cause in run.err and not Path("leagues").exists()


@pytest.mark.parametrize(("count", "parts"), [(10, 1), (14, 2)])
def test_the_text_fits_80_columns(count, parts):
    names = [f"a_very_long_name_{'x' * 70}@size={size:02}" for size in range(count)]
    bots = [replace(BotSpec.parse(THIEF if "03" in n else FOLDER), name=n) for n in names]
    text = str(play(bots, 4, sitting=1, results=None))
    assert max(map(len, text.splitlines())) <= 80
    assert sum("…" in line and "size=03" in line for line in text.splitlines()) == parts


def test_the_report_needs_no_network_and_keeps_names_as_text(new_page):
    name = "<img src=x onerror=alert(1)></script>"
    result = play([replace(BotSpec.parse(THIEF), name=name), FOLDER, GAMBLER])
    assert result.ranking[0].bb_per_100 == fmean([p.bb_per_100 for p in result.pairs[:2]])
    write_league_report(result, "league.html")
    page = new_page(Path("league.html").resolve().as_uri(), phone=True)
    page.wait_for_selector(".scatterlayer .point", state="attached")
    assert f"{name} ranks first." in page.inner_text(".lead") and not page.locator("img").count()
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")
    assert page.evaluate("performance.getEntriesByType('resource').length") == 0
    assert json.loads(page.text_content("#charts"))[0]["data"][0]["x"][-1] > 0
