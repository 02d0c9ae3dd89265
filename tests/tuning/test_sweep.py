import json
import os
import re
import signal
import subprocess
import sys
import time
from pathlib import Path

import pytest

from railbird.bots.spec import BotSpec
from railbird.errors import RailbirdError, UsageError
from railbird.outputs import signed
from railbird.tuning.sweeping.report import conclusion, write_report
from railbird.tuning.sweeping.space import Axis, resolve_axes
from railbird.tuning.sweeping.spec import Plan, SweepSpec
from railbird.tuning.sweeping.study import is_running, load_study, running
from railbird.tuning.sweeping.summary import heat_map, summary
from railbird.tuning.sweeping.sweep import create_study, run_sweep, sweep

BOTS = """
from railbird import Action, Parameters, parameter

class Style(Parameters):
    lowest: int = parameter(24, 0, 24, "The least sum of ranks that it pushes.")
    idle: float = parameter(0.5, 0, 1, "Changes nothing.")

def pusher(view, parameters=Style()):
    if view.hole[0].rank + view.hole[1].rank >= parameters.lowest:
        return view.legal.raise_near(view.legal.max_to)
    return view.legal.check_or_fold()

class Pusher:
    parameters = Style()

    def act(self, view):
        return pusher(view, self.parameters)
"""
SMALL = {"bot": "chump", "parameters": ["play_width", "raise_width=0:0.5"], "vs": ["flock"]}
SMALL |= {"hands": 48, "trials": 10, "batch": 3, "stack": 10}


@pytest.fixture(autouse=True)
def in_a_folder_with_bots(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("bots.py").write_text(BOTS)


def plan(**keys):
    return Plan.of(SweepSpec.parse(SMALL | keys))


def outcome(study):
    return study.trials, study.finalists, study.confirmation.difference


@pytest.mark.parametrize("bot", ["pusher", "Pusher"])
def test_a_spoiled_parameter_of_a_users_bot_is_recovered(bot, cli):
    call = ["sweep", f"bots.py:{bot}", "--vs", "nit", "--stack", 4, "--trials", 8, "--hands", 96]
    found = cli(*call, "--workers", 1, "--out", "won.toml", "--report", "r.html", "--json").json
    assert found["confirmed"] and found["winner"]["lowest"] <= 12
    assert found["gain_bb_per_100"] == found["confirmation"]["difference_bb_per_100"]
    assert next(iter(found["importance"])) == "lowest"
    assert BotSpec.parse("won.toml").values == found["winner"]
    assert f'extends = "bots.py:{bot}"' in Path("won.toml").read_text("utf-8")
    assert "Confirmed" in Path("r.html").read_text("utf-8")


def test_hopeless_trials_stop_early_and_the_winner_is_a_preset():
    start = "gen3@push_fold_bb=0"
    axes = ["open_heads_up=0,0.05,0.8", "open_size=2.5,2.51"]
    study = sweep(start, axes, vs=["nit"], search="grid", hands=480, workers=1)
    pruned = [trial for trial in study.trials if trial.state == "pruned"]
    assert study.searched == 6 and len(pruned) >= 4 and study.winner["open_heads_up"] == 0.8
    assert all(len(trial.rates) < len(study.round_hands) for trial in pruned)
    Path("won.toml").write_text(study.winner_toml, "utf-8")
    assert BotSpec.parse("won.toml").values == BotSpec.parse(start).values | study.winner


def test_trials_share_their_deals_and_the_confirmation_does_not():
    study = sweep(
        "bots.py:pusher", ["idle"], vs=["flock"], trials=3, hands=48, confirm_hands=48, workers=1
    )
    assert {tuple(trial.rates) for trial in study.trials} == {tuple(study.trials[0].rates)}
    searched = sum(study.trials[0].rates) / len(study.round_hands)
    assert study.confirmation.rate_b.mean != pytest.approx(searched)
    assert study.winner == study.start


@pytest.mark.parametrize("search", ["grid", "random", "tpe", "cmaes"])
def test_a_sweep_that_is_stopped_again_and_again_ends_as_an_unbroken_one(search):
    whole = run_sweep(plan(search=search), "whole.json", workers=1)
    assert len({tuple(trial.values.values()) for trial in whole.trials}) == 11
    for stored in (2, 5, 9):
        stop = lambda: len(load_study("cut.json").trials) >= stored  # noqa: B023, E731
        assert run_sweep(plan(search=search), "cut.json", workers=1, stop=stop).stage != "done"
    assert outcome(run_sweep(plan(search=search), "cut.json", workers=1)) == outcome(whole)


@pytest.mark.skipif(os.name != "posix", reason="it sends POSIX signals")
def test_the_same_command_resumes_after_ctrl_c_and_after_a_kill(cli):
    call = ["sweep", "bots.py:pusher", "--vs", "flock", "--search", "random", "--trials", "30"]
    call += ["--hands", "48", "--workers", "1"]
    kept = []
    for how, status in ((signal.SIGINT, 130), (signal.SIGKILL, -signal.SIGKILL)):
        with subprocess.Popen(
            [sys.executable, "-m", "railbird", *call, "--study", "cut.json"],
            stderr=subprocess.PIPE,
            preexec_fn=lambda: signal.signal(signal.SIGINT, signal.default_int_handler),
        ) as process:
            while not Path("cut.json").exists() or load_study("cut.json").searched <= len(kept):
                assert process.poll() is None
                time.sleep(0.02)
            seen = load_study("cut.json").trials
            process.send_signal(how)
            assert b"Traceback" not in process.communicate()[1] and process.returncode == status
        kept = load_study("cut.json").trials
        assert kept[: len(seen)] == seen and not is_running("cut.json")
    assert "Resuming" in cli(*call, "--study", "cut.json").err
    cli(*call, "--study", "whole.json")
    assert outcome(load_study("cut.json")) == outcome(load_study("whole.json"))


def test_more_trials_can_be_added_but_other_settings_are_another_sweep():
    first = run_sweep(plan(trials=3), "s.json", workers=1)
    more = run_sweep(plan(trials=5), "s.json", workers=1)
    assert more.trials[:4] == first.trials and more.searched == 5
    for change in ({"hands": 50}, {"bot": "chump@open_size=4"}, {"seed": 1}, {"vs": ["nit"]}):
        with pytest.raises(UsageError, match="another sweep"):
            run_sweep(plan(**change), "s.json")


@pytest.mark.parametrize(
    ("file", "text", "bot"),
    [
        ("sweep_helper.py", "SIZE = 2", "importer.py:pusher"),
        ("ann.toml", 'extends = "kettle"', "g6@clones.Ann=ann.toml"),
        ("mine.toml", 'extends = "chump"\nholdem.play_width = 0.1', "mine.toml"),
    ],
)
def test_a_study_does_not_resume_once_a_part_of_a_bot_has_changed(file, text, bot):
    Path("importer.py").write_text(f"{BOTS}\ndef later():\n    import sweep_helper\n    's.json'")
    Path("sweep_helper.py").write_text("")
    for name in ("ann.toml", "mine.toml"):
        Path(name).write_text('extends = "chump"')
    first = create_study(plan(vs=[bot]), "s.json")
    assert create_study(plan(vs=[bot]), "s.json") == first
    Path(file).write_text(text)
    with pytest.raises(UsageError, match=r"has changed since s\.json"):
        create_study(plan(vs=[bot]), "s.json")

    # One that was stored without these prints resumes, and has them from then on.
    Path("s.json").write_text(first.model_dump_json(exclude={"whole_prints"}))
    assert create_study(plan(vs=[bot]), "s.json").whole_prints == plan(vs=[bot]).whole_prints


def test_a_verdict_stands_until_more_trials_have_their_own():
    def verdict(study):
        return study.winner, study.finalists, study.confirmation.difference, study.winner_toml

    first = run_sweep(plan(trials=3), "s.json", workers=1)
    whole = run_sweep(plan(trials=9), "whole.json", workers=1)
    assert first.winner != whole.winner
    for stage in ("search", "playoff", "confirmation"):
        stop = lambda: load_study("s.json").stage == stage  # noqa: B023, E731
        run_sweep(plan(trials=9), "s.json", workers=1, stop=stop)
        cut = load_study("s.json")
        assert cut.stage == stage and verdict(cut) == verdict(first)
        assert conclusion(cut).endswith(f"The verdict after 3 stands. {conclusion(first)}")
    more = run_sweep(plan(trials=9), "s.json", workers=1)
    assert verdict(more) == verdict(whole) and conclusion(more) == conclusion(whole)


def test_ctrl_c_during_more_trials_still_gives_the_winner(cli, monkeypatch):
    first = run_sweep(plan(trials=3), "s.json", workers=1)
    interrupt = lambda *_: signal.default_int_handler(signal.SIGINT, None)  # noqa: E731
    monkeypatch.setattr("railbird.tuning.sweeping.sweep.play_round", interrupt)
    run = cli("sweep", "--study", "s.json", "--trials", 6, "--workers", 1)
    assert run.status == 130 and conclusion(first) in run.out
    assert Path("s.toml").read_text("utf-8") == signed(first.winner_toml, "sweep")


def test_more_trials_for_an_older_releases_study_can_be_stopped_and_resumed(monkeypatch):
    run_sweep(plan(trials=1), "s.json", workers=1)
    monkeypatch.setattr("railbird.tuning.sweeping.sweep.__version__", "99")
    assert run_sweep(plan(trials=2), "s.json", workers=1, stop=lambda: True).stage == "search"
    assert run_sweep(plan(trials=2), "s.json", workers=1).stage == "done"


def test_the_reports_heat_map_is_centred_on_zero():
    write_report(run_sweep(plan(trials=3), "s.json", workers=1), "r.html")
    charts = re.search(r'application/json">(.*?)</script>', Path("r.html").read_text("utf-8"))
    traces = [trace for chart in json.loads(charts[1]) for trace in chart["data"]]
    (heat,) = [trace for trace in traces if trace.get("type") == "heatmap"]
    assert heat["zmid"] == 0 and [place for place, _ in heat["colorscale"]] == [0, 0.5, 1]


@pytest.mark.parametrize(("text", "cause"), [('{"format": 2}', "format 2"), ("[1", "not a study")])
def test_a_newer_or_broken_study_is_refused_and_left_alone(text, cause):
    Path("s.json").write_text(text)
    with pytest.raises(RailbirdError, match=cause):
        run_sweep(plan(), "s.json")
    assert Path("s.json").read_text() == text


def test_a_page_can_read_a_study_at_any_moment():
    seen = []

    def look(_):
        assert is_running("s.json")
        seen.append(summary(load_study("s.json")))

    study = run_sweep(plan(), "s.json", workers=1, progress=look)
    assert not is_running("s.json")
    assert {found["stage"] for found in seen} == {"search", "playoff", "confirmation", "done"}
    assert all((found["gain_bb_per_100"] is None) == (found["stage"] != "done") for found in seen)
    curve = json.loads(json.dumps(summary(study), allow_nan=False))["curves"]["play_width"]
    assert len(curve["values"]) == len(curve["gain"]) and min(curve["ci95"]) > 0
    heat = heat_map(study, "play_width", "raise_width")
    assert len(heat["gain"]) == len(heat["ci95"]) == len(heat["y"])


def test_a_sit_and_go_sweep_measures_the_return(cli):
    call = ["sweep", "gen3", "-p", "sng_push_shift=-2,2", "--search", "grid", "--vs", "flock"]
    found = cli(*call, "--sng", "sng_3max_hyper", "--tournaments", 6, "--workers", 1, "--json").json
    assert found["confirmation"]["tournaments"] == 18 and "gain_roi_percent" in found
    assert "18 fresh tournaments" in found["winner_toml"]


def test_a_spec_from_the_network_opens_no_file_but_may_name_saved_bots():
    with pytest.raises(UsageError, match="unknown bot"):
        Plan.of(SweepSpec.parse(SMALL | {"vs": ["bots.py:pusher"]}), files=False)
    saved = {"ann": BotSpec.parse("flock").config}
    found = Plan.of(
        SweepSpec.parse(SMALL | {"bot": "ann", "vs": ["ann"]}), files=False, saved=saved
    )
    assert found.bot.config == found.fields[0].opponents[0].config == saved["ann"]


def test_axes_take_ranges_steps_lists_and_patterns():
    texts = ["sng_*_shift", "sng_call_shift=0:1:3", "adaptive_mode", "open_size=3,2"]
    axes = {a.name: a for a in resolve_axes([*map(Axis.parse, texts)], BotSpec.parse("gen3"))}
    assert axes["sng_push_shift"].span == (-3, 3) and axes["sng_call_shift"].values == (0, 0.5, 1)
    assert axes["adaptive_mode"].values == (False, True) and axes["open_size"].values == (2, 3)


def test_one_study_has_one_writer(monkeypatch):
    monkeypatch.setattr("railbird.tuning.sweeping.study._LOCK_SECONDS", 0)
    with running(Path("s.json")), pytest.raises(UsageError, match="already running"):
        run_sweep(plan(), "s.json")


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        ("g48", "name a parameter"),
        ("g48 -p bet_bse", "Did you mean 'bet_base'"),
        ("g48 -p bet_base=0.5:0.1", "low end first"),
        ("g48 -p bet_base=0:99", "bet_base cannot be"),
        ("g48 -p bet_base=a:b", "name=LOW:HIGH"),
        ("g48 -p bet_base --search luck", "search"),
        ("g48 -p * --search grid", "the limit is"),
        ("--study missing.json", "missing.json"),
    ],
)
def test_a_wrong_call_is_named(call, cause, cli):
    run = cli("sweep", *call.split())
    assert run.status == 2 and cause in run.err and not Path("sweeps").exists()


@pytest.mark.parametrize("flag", ["--out=my@home.toml", "--study=my@home.json"])
def test_the_winner_never_replaces_the_starting_config(flag, cli):
    Path("my@home.toml").write_text('extends = "chump"')
    run = cli("sweep", "my@home.toml@open_size=3", "-p", "play_width", flag)
    assert run.status == 2 and "is the starting config" in run.err


def test_a_folder_is_no_study(cli):
    assert "must be named *.json" in cli("sweep", "chump", "-p", "play_width", "--study", ".").err
