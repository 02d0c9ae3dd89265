"""The README, the docs and the examples are true of the code."""

import inspect
import re
import runpy
import shlex
import subprocess
import sys
from collections import Counter
from importlib import import_module
from pathlib import Path
from typing import get_args

import pytest
import typer

import railbird
from railbird.cli.app import COMMANDS, build_app

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/**/*.md"))]


def blocks(page, language):
    return re.findall(rf"^```{language}\n(.*?)^```", page.read_text("utf-8"), re.M | re.S)


def without_code(text):
    return re.sub(r"^```.*?^```", "", text, flags=re.M | re.S)


def anchors(page):
    headings = re.findall(r"^#+ (.*)", without_code(page.read_text("utf-8")), re.M)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


def run_python(script, folder):
    run = subprocess.run([sys.executable, script], cwd=folder, capture_output=True, text=True)
    assert run.returncode == 0, run.stderr
    return run.stdout


@pytest.mark.parametrize("page", [p for p in PAGES if blocks(p, "python")], ids=lambda p: p.name)
def test_python_blocks_run(page, tmp_path):
    (tmp_path / "page.py").write_text("\n".join(blocks(page, "python")), encoding="utf-8")
    run_python("page.py", tmp_path)


@pytest.mark.parametrize("example", sorted(ROOT.glob("examples/*.py")), ids=lambda p: p.name)
def test_examples_run(example, tmp_path):
    assert run_python(example, tmp_path)


def check_call(line):
    """The command takes these arguments."""
    name, *arguments = shlex.split(re.split(r" [>|&]", line)[0], comments=True)
    command = typer.main.get_command(build_app([name])).commands[name]
    command.make_context(name, arguments)


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_commands_and_links_exist(page):
    text = page.read_text("utf-8")
    for block in re.findall(r"^```(?:sh|bash|console)\n(.*?)^```", text, re.M | re.S):
        for line in re.findall(r"^(?:\$ )?railbird (\w.*)", block.replace("\\\n", " "), re.M):
            check_call(line)
    for link, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", without_code(text)):
        target = page.parent / link if link else page
        assert target.exists(), link
        assert not anchor or anchor in anchors(target), f"{link}#{anchor}"


@pytest.mark.parametrize("name", COMMANDS)
def test_every_help_has_an_example(name, cli):
    assert f"railbird {name}" in cli(name, "--help").out.partition("Example")[2]


def test_the_help_lists_every_command_under_a_user(cli):
    groups = re.findall(r"^(?:To|For) .*:\n((?:  .*\n)+)", cli("--help").out, re.M)
    assert len(groups) == 4
    assert re.findall(r"^  (\w+)", "".join(groups), re.M) == list(COMMANDS)


def test_the_parameter_reference_is_current():
    script = runpy.run_path(str(ROOT / "scripts" / "write_parameter_reference.py"))
    assert script["PAGE"].read_text("utf-8") == script["reference"]()


def test_the_readme_lists_every_page():
    readme = PAGES[0].read_text("utf-8")
    assert [page for page in PAGES[1:] if page.relative_to(ROOT).as_posix() not in readme] == []


PACKAGES = [
    ".".join(face.parent.relative_to(ROOT / "src").parts)
    for face in sorted(ROOT.glob("src/**/__init__.pyi"))
]
API = (ROOT / "docs" / "api.md").read_text("utf-8")


@pytest.mark.parametrize("name", PACKAGES)
def test_every_public_name_loads_and_is_listed(name):
    package = import_module(name)
    for public in set(package.__all__) - {"__version__"}:
        found = getattr(package, public)
        assert not inspect.ismodule(found) or callable(found)
        assert re.search(rf"`{public}[`(]", API), public


@pytest.mark.parametrize("event", get_args(railbird.Event))
def test_every_field_of_an_event_is_listed(event):
    rows = re.search(rf"^\| `{event.__name__}` .*\n(\| \| .*\n)*", API, re.M)[0]
    assert [name for name in inspect.signature(event).parameters if f"`{name}`" not in rows] == []


def test_no_two_classes_share_a_name():
    source = "".join(path.read_text("utf-8") for path in ROOT.glob("src/**/*.py"))
    names = Counter(re.findall(r"^class ([A-Z]\w*)", source, re.M))
    assert [name for name, count in names.items() if count > 1] == []
