"""What a release offers to programs, as plain data.

With a release installed, `python tests/released/surface.py CHECKOUT` notes its surface and the
programs of its manual. Those files are then never edited.
"""

import dis
import inspect
import json
import re
import sys
import tempfile
from importlib import import_module
from pathlib import Path

import typer

import railbird
from railbird.cli.app import build_app
from railbird.server.app import create_app
from railbird.server.settings import Settings

FOLDER = Path(__file__).parent
# Those that the manual names in its prose, and the classes of what its calls return.
NAMED = """
    arena.exploit:ExploitResult arena.interval:Estimate arena.leaks:Leak arena.match:MatchResult
    arena.match:Standing arena.series:Entrant arena.series:SeriesResult arena.verdict:Comparison
    bots.config:BotConfig bots.personas.cast:cast bots.policies:POLICIES bots.policy:Policy
    cards.holdings:HOLDINGS equity.board:equities_against equity.board:holding_draws
    equity.board:holding_strengths equity.board:range_summary equity.board:strengths_against
    equity.groups:group_shares equity.groups:reweighed equity.percentile:percentile
    equity.percentile:random_equity equity.potential:omaha_metrics equity.preflop:class_equities
    equity.preflop:preflop_equity errors:Interrupted game.action:Legal game.rules:HouseRules
    game.rules:Rake game.tournament:Tournament game.view:Player history.replayed:Replayed
    history.turns:turns opponents.ledger:learn opponents.observer:Observer
    opponents.summary:summarize server.decide.messages:Answer server.decide.messages:RequestError
    server.tables.client:Sitting server.tables.client:play tuning.clone:Clone
    tuning.report:write_report tuning.spec:Plan tuning.spec:SweepSpec tuning.study:Study
    tuning.study:load_study tuning.study:request_stop tuning.summary:summary tuning.sweep:run_sweep
"""


def find(name):
    module, _, attribute = name.partition(":")
    return getattr(import_module(module), attribute)


def arguments(function):
    """In order, with `=` after those that have a default, and `*` before those given by name."""
    return [
        "*" * (one.kind >= one.KEYWORD_ONLY) + one.name + "=" * (one.default is not one.empty)
        for one in inspect.signature(function).parameters.values()
        if one.name != "self"
    ]


def members(kind):
    """A class's own public names: for a method, its arguments."""
    ours = [base for base in kind.__mro__ if base.__module__.startswith("railbird")]
    names = {name for base in ours for name in (*vars(base), *inspect.get_annotations(base))}
    for made in filter(inspect.isfunction, [base.__init__ for base in ours]):
        names |= {step.argval for step in dis.Bytecode(made) if step.opname == "STORE_ATTR"}
    return {
        name: arguments(member) if inspect.isfunction(member := getattr(kind, name, None)) else None
        for name in sorted(names)
        if not name.startswith(("_", "model_")) and name != "fields"
    }


def flags(command):
    parameters = typer.main.get_command(build_app([command])).commands[command].params
    return [flag for one in parameters for flag in (*one.opts, *one.secondary_opts)]


def routes():
    """Each with the names of its parameters."""
    with tempfile.TemporaryDirectory() as folder:
        paths = create_app(Settings(Path(folder), Path(folder))).openapi()["paths"]
    return {
        f"{method.upper()} {path}": [one["name"] for one in route.get("parameters", ())]
        for path, methods in paths.items()
        for method, route in methods.items()
    }


def note(checkout):
    from railbird.cli.app import COMMANDS

    programs = {path.name: path.read_text("utf-8") for path in checkout.glob("examples/*.py")}
    for page in (checkout / "README.md", *checkout.glob("docs/*.md")):
        if blocks := re.findall(r"^```python\n(.*?)^```", page.read_text("utf-8"), re.M | re.S):
            programs[f"{page.stem.lower()}_page.py"] = "\n".join(blocks)
    names = {f"railbird:{name}" for name in railbird.__all__}
    names |= {f"railbird.{name}" for name in NAMED.split()}
    for name, text in programs.items():
        (FOLDER / "programs" / name).write_text(text, encoding="utf-8")
        for module, imported in re.findall(r"^from (railbird\S*) import ([\w, ]+)", text, re.M):
            names |= {f"{module}:{one.strip()}" for one in imported.split(",")}
    found = {name: find(name) for name in sorted(names)}
    surface = {
        "functions": {name: arguments(it) for name, it in found.items() if inspect.isfunction(it)},
        "classes": {name: members(it) for name, it in found.items() if inspect.isclass(it)},
        "names": {name: None for name, it in found.items() if not inspect.isclass(it)},
        "flags": {command: flags(command) for command in COMMANDS},
        "routes": routes(),
    }
    parts = [
        f'"{part}": {{\n'
        + ",\n".join(f'  "{key}": {json.dumps(value)}' for key, value in entries.items())
        + "\n}"
        for part, entries in surface.items()
    ]
    (FOLDER / "surface.json").write_text("{\n" + ",\n".join(parts) + "\n}\n", encoding="utf-8")


if __name__ == "__main__":
    note(Path(sys.argv[1]))
