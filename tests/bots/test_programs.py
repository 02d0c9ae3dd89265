"""Bots that are programs: how they are named, what they are told, and what they may answer."""

import json
import runpy
import shlex
import sys
from pathlib import Path

import pytest

from history_samples import SAMPLES
from programs import program
from railbird import Action, compare, match
from railbird.arena.comparing.field import find_field
from railbird.bots.programs.answers import read_answer
from railbird.bots.shot_clock import Forfeit
from railbird.bots.spec import BotSpec
from railbird.cards.card import format_cards, parse_cards
from railbird.embed.decider import Decider
from railbird.errors import UsageError
from railbird.game.hand import Hand
from railbird.game.rules import Setup
from railbird.study.planning.plan import make_plan
from railbird.tuning.sweeping.spec import Plan, SweepSpec
from scripted import all_gone, caller, scripted, started

ROOT = Path(__file__).parents[2]
PYTHON = shlex.quote(sys.executable)
RIVER = "BB has Ah9h, BTN raises 2.5, BB calls / Kh9c4d: BB checks, BTN checks / 2h: "
RIVER += "BB checks, BTN checks / 3s"
VIEW = Hand(Setup.standard(["a", "b"], [10_000] * 2), [(), parse_cards("AhKh")]).view()


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def example(runner, file, kind="cmd"):
    return f"{kind}:{shlex.join([program(runner), str(ROOT / 'examples' / 'programs' / file)])}"


def won(bots, hands=40, **options):
    return match(bots, hands, **{"workers": 1, **options}).players[0].bb_per_100


def test_the_node_example_plays_as_its_twin_in_python_does():
    twin = runpy.run_path(str(ROOT / "benchmarks" / "programs.py"))["my_bot"]
    assert won([example("node", "my_bot.mjs"), "chump"], 200) == won([twin, "chump"], 200) != 0


def test_the_perl_example_gives_mixes_and_reasons(cli):
    bot = example("perl", "mixer.pl", "cmd+mixes")
    assert won([bot, "wildfire"], 30) == won([example("perl", "mixer.pl"), "wildfire"], 30) != 0
    run = cli("advise", "BB has Qh8h, UTG raises 3, to BB", "--bot", bot, "--json")
    (advice,) = run.json["decisions"]
    assert advice["mix"] == pytest.approx({"f": 2 / 6.5, "cc": 4.5 / 6.5})
    assert advice["reasons"]["f"] == "the price is too high"


def test_the_least_program_of_the_docs_plays():
    page = (ROOT / "docs/reference/arena/programs.md").read_text("utf-8")
    Path("my_bot.mjs").write_text(page.partition("```js\n")[2].partition("```")[0])
    program("node")
    assert won(["cmd:node my_bot.mjs", "chump"]) == won([caller, "chump"])


@pytest.mark.parametrize(
    ("arguments", "words", "name"),
    [
        ("bot.py", ["bot.py"], "bot"),
        (
            "-u 'my bots/a@b.py' --level 2",
            ["-u", "my bots/a@b.py", "--level", "2"],
            "a@b --level 2",
        ),
        ('bot.py "cfg/x.toml"', ["bot.py", "cfg/x.toml"], "bot x.toml"),
        ("bot.py a.py:b@c=1 #d;$e", ["bot.py", "a.py:b@c=1", "#d;$e"], "bot a.py:b@c=1 #d;$e"),
        ("bot.py \x1b" + "x" * 99, ["bot.py", "\x1b" + "x" * 99], "bot \\x1b" + "x" * 21 + "..."),
    ],
)
def test_a_command_is_words_and_has_a_short_name(arguments, words, name):
    spec = BotSpec.parse(f" cmd: {PYTHON} {arguments}")
    assert (spec.code.words, spec.name) == ((sys.executable, *words), name)


@pytest.mark.parametrize(
    ("bot", "cause"),
    [
        ("cmd:", "names no program"),
        ("cmd:node 'bot.mjs", "no closing quotation"),
        ("cmd:no-such-runner bot.mjs", "no program 'no-such-runner' on PATH"),
        ("cmd:./missing", "no program './missing' in"),
        ("cmd:bot.mjs", "put what runs it first"),
        (f"g6@clones.Ann=cmd:{PYTHON}", "name a preset or a .toml file"),
    ],
)
def test_a_command_that_cannot_run_is_a_wrong_call(cli, bot, cause):
    Path("bot.mjs").touch()
    run = cli("match", bot, "chump")
    assert run.status == 2 and cause in run.err


def test_a_file_runs_its_programs_in_its_own_folder(monkeypatch, tmp_path):
    bot = json.dumps(scripted())
    Path("field.toml").write_text(f"opponents = [{bot}]")
    Path("slow.toml").write_text(f"extends = {bot}\nclock = 60")
    monkeypatch.chdir(tmp_path.parent)
    named = BotSpec.parse(tmp_path / "slow.toml")
    assert (named.name, named.clock) == ("slow", 60)
    result = match([named, *find_field(tmp_path / "field.toml").opponents], 4, workers=1)
    assert [player.stats["wtsd"] for player in result.players] == [1, 1]


def test_a_files_clock_of_true_is_not_one_second(cli):
    Path("timed.toml").write_text(f"extends = {json.dumps(scripted())}\nclock = true")
    assert "timed.toml: the clock cannot be True" in cli("bots", "timed.toml").err


def test_it_is_told_what_a_python_bot_is_and_no_more():
    views, ends = [], []

    class Twin:
        def act(self, view):
            views.append(view)
            return Action.call()

        def observe(self, event):
            ends.extend([event] * hasattr(event, "shown"))

    won([Twin, "wildfire", "nit"], 30)
    won([scripted(hear="note(line.strip(), f'{os.getpid()}.jsonl')"), "wildfire", "nit"], 30)
    logs = [[*map(json.loads, Path(f"{pid}.jsonl").read_text().splitlines())] for pid in started()]
    assert [(log[0]["type"], log[0]["name"]) for log in logs] == [("welcome", "mine")] * 3
    hands = sorted([each for log in logs for each in log[1:]], key=lambda each: each["number"])

    def holes(message):
        return [player["hole"] or "" for player in message["players"]]

    assert [(holes(m), m["board"], m["pot"], m["legal"]) for m in hands if m["turn"]] == [
        (
            [format_cards(view.hole) * (seat == view.seat) for seat in range(3)],
            format_cards(view.board),
            view.pot,
            view.legal.to_dict(),
        )
        for view in views
    ]
    assert [(holes(m), m["result"]["won"]) for m in hands if not m["turn"]] == [
        ([*map(format_cards, end.shown)], [*map(end.won, range(3))]) for end in ends
    ]
    assert {end.showdown for end in ends} == {True, False}
    assert all(len({m["players"][m["seat"]]["chair"] for m in log[1:]}) == 1 for log in logs)


def test_its_seed_makes_a_match_repeat_on_any_workers():
    bot = scripted(
        "say(action=random.choice(['call', 'fold']))",
        start="import random",
        hear="'seed' in message and (random.seed(message['seed']), note(message['seed'], 'seeds'))",
    )
    assert won([bot, "chump"], sitting=10) == won([bot, "chump"], sitting=10, workers=2)
    seeds = Path("seeds").read_text().split()
    assert (len(seeds), len(set(seeds))) == (8, 4) and all_gone()


def test_only_a_program_that_promises_is_asked_about_hands_never_played():
    act = "say(action='raise', to=2000) if message['pot'] < 400 else say(action='call')"
    reruns = [
        compare(
            scripted(act, kind=kind), scripted(name="other", kind=kind), hands=2, workers=1
        ).reruns
        for kind in ("cmd", "cmd+mixes")
    ]
    assert reruns[0] == 0 < reruns[1]


@pytest.mark.parametrize(
    "call",
    [
        ["match", "BOT", "chump", "--sng", "sng_3max_hyper", "--tournaments", 2, "--workers", 1],
        ["compare", "nit", "chump", "--vs", "BOT", "--hands", 2, "--workers", 1],
        ["exploit", "BOT", "--hands", 2, "--from-street", "river", "--workers", 1],
        ["advise", SAMPLES / "pokerstars.txt", "--bot", "BOT", "--playouts", 10],
        ["solve", RIVER, "--lock", "BOT", "--bet", "a", "--workers", 1],
        ["audit", "BOT", "--hands", 6, "--workers", 1],
        ["bench", "BOT", "chump", "--hands", 6],
    ],
    ids=lambda call: call[0],
)
def test_it_plays_wherever_a_bot_is_asked_for(cli, call):
    bot = scripted("turns == 1 and note(message['seat'], 'asked'); say(action='call')")
    run = cli(*[bot if word == "BOT" else word for word in call], "--json")
    assert run.status == 0, run.err
    assert Path("asked").exists() and all_gone()


def test_a_plan_spars_with_it():
    def stop(stage, share):
        if started():
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        make_plan(scripted(), 2, deals=100, workers=1, progress=stop)
    assert all_gone()


def test_a_sweep_knows_when_an_opponents_script_has_changed():
    def fingerprint(act):
        asked = SweepSpec(bot="g48", parameters=["bet_base"], vs=[scripted(act)])
        return Plan.of(asked).fingerprint

    assert (
        fingerprint("say(action='call')") == fingerprint("say(action='call')") != fingerprint("0")
    )


def test_what_takes_no_code_says_so_and_starts_nothing(cli):
    bot = scripted()
    assert cli("bots", bot, "--json").json["folder"] == str(Path.cwd())
    assert "only presets and files" in cli("range", "--bot", bot).err
    with pytest.raises(UsageError, match="mine is code"):
        Decider(bots={"mine": bot})
    assert not started()


@pytest.mark.parametrize(
    ("line", "action"),
    [
        (b'{"type": "act", "turn": 7, "action": "raise", "to": 300.0}', Action.raise_to(300)),
        (b'\xef\xbb\xbf{"action": "fold", "to": null, "reason": null}\r', Action.fold()),
        (b'{"action": "call", "to": 0, "mix": []}', Action.call()),
    ],
)
def test_an_answer_is_the_tables_act(line, action):
    assert read_answer(line, VIEW, 7, 0) == action


def test_a_mix_alone_is_drawn_from_by_the_seed():
    third = [{"action": each, "chance": 0.33} for each in ("fold", "call", "call")]
    line = json.dumps({"mix": third, "reason": "a {guess}\x1b"}).encode()
    drawn = [read_answer(line, VIEW, 1, seed) for seed in range(300)]
    assert drawn[0].mix == pytest.approx({Action.fold(): 1 / 3, Action.call(): 2 / 3})
    assert drawn[0].reason == "a {guess}\\x1b"
    assert 70 < sum(each.action == Action.fold() for each in drawn) < 130


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        (b"call", "no answer such as"),
        (b"{}", "needs an `action` or a `mix`"),
        (b"{'action': 'call'}", "not valid JSON"),
        (b'{"action": "call", "reason": "\xe9"}', "not valid JSON"),
        (b'{"action": "bet"}', "'fold', 'check', 'call' or 'raise'"),
        (b'{"action": "raise"}', "a raise needs `to`"),
        (b'{"action": "raise", "to": 250.5}', "to: Input should be a valid integer"),
        (b'{"action": "raise", "amount": 300}', "amount: Extra"),
        (b'{"action": "call", "turn": 6}', "the open turn is 7"),
        (b'{"mix": [{"action": "call", "chance": 50}]}', "add up to 50"),
        (b'{"mix": [{"action": "call", "chance": NaN}]}', r"mix\[0\].chance"),
        (b'{"action": "fold", "mix": [{"action": "call", "chance": 1}]}', "no chance to fold"),
        (b'{"mix": ' + b"[" * 9999, "not valid JSON"),
    ],
    ids=lambda value: str(value)[:30],
)
def test_a_wrong_answer_says_what_is_wrong(line, cause):
    with pytest.raises(Forfeit, match=cause):
        read_answer(line, VIEW, 7, 0)
