import json
import shutil
import subprocess
from importlib.metadata import PackageNotFoundError
from pathlib import Path

import pytest

from programs import program
from railbird import career, decide, export
from railbird.errors import RailbirdError

EXAMPLES = Path(__file__).parents[2] / "examples" / "exported"


def test_the_examples_in_c_and_c_sharp(tmp_path):
    def run(name, *arguments):
        command = [program(name), *arguments]
        done = subprocess.run(command, cwd=tmp_path, capture_output=True, encoding="utf-8")
        assert not done.returncode, done.stdout + done.stderr
        return done.stdout

    export(["kettle"], "c", tmp_path / "c")
    package = export(["kettle"], "unity", tmp_path / "unity", desktops=[]).folder
    for file in (tmp_path / "c").glob("railbird*.[ch]*"):
        assert file.read_bytes() == (package / "Plugins" / "Source" / file.name).read_bytes()
    sources = ["c/railbird.cpp", "c/railbird_cast.cpp"]
    run("g++", "-std=c++17", "-shared", "-fPIC", *sources, "-o", "librailbird.so")
    strict = ["-std=c99", "-Wall", "-Wextra", "-Werror", "-pedantic"]
    run("gcc", *strict, "-Ic", EXAMPLES / "opponent.c", "./librailbird.so", "-o", "opponent")
    run("mcs", "-out:opponent.exe", EXAMPLES / "Opponent.cs", *package.glob("Runtime/*.cs"))

    turn = {"bot": "kettle", "seed": 1, "small_blind": 1, "big_blind": 2, "button": 0, "seat": 1}
    turn |= {"hole": "AhKh", "actions": [{"seat": 0, "action": "raise", "to": 6}]}
    answer = decide(turn | {"players": [{"stack": 200}] * 2})
    said = f"{answer.action} {answer.to} after {answer.cue.think_ms} ms\n"
    assert run("env", "./opponent") == said
    assert run("env", "LC_ALL=C.UTF-8", "mono", "opponent.exe") == (
        f"{said}Bo: calm\nZoë: a person\nThe hand is over, so actions is refused.\n"
    )


def test_unity_finds_a_meta_file_for_everything(tmp_path):
    export(["kettle"], "unity", tmp_path, desktops=[])
    metas = set(tmp_path.rglob("*.meta"))
    assert metas == {Path(f"{path}.meta") for path in set(tmp_path.rglob("*")) - metas}
    assert len({meta.read_text().splitlines()[1] for meta in metas}) == len(metas)


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("kettle best --for js", "best cannot be exported"),
        ("g48 --for c", "g48 cannot be exported"),
        ("ketle --for c", "kettle"),
        ("kettle kettle@skill=0 --for c", "two characters are called kettle"),
        ("--for c", "at least one"),
        ("kettle --for unty", "unity"),
        ("kettle --for unity --desktops mac", "macos"),
    ],
)
def test_a_refused_export_writes_nothing(cli, tmp_path, arguments, cause):
    run = cli("export", *arguments.split(), "--out", tmp_path / "cast")
    assert run.status and cause in run.err and not (tmp_path / "cast").exists()


def test_without_the_compiler_it_says_what_to_install(tmp_path, monkeypatch):
    def version(name):
        raise PackageNotFoundError(name)

    monkeypatch.setattr("railbird.runtime.compiler.version", version)
    with pytest.raises(RailbirdError, match=r"\[runtime\]"):
        export(["kettle"], "js", tmp_path / "cast", progress=lambda label, _: pytest.fail(label))
    assert not (tmp_path / "cast").exists()


def test_it_replaces_an_earlier_export_and_nothing_else(tmp_path):
    (tmp_path / "railbird.h").write_text("mine")
    with pytest.raises(RailbirdError, match=r"railbird\.h is in the way"):
        export(["kettle"], "c", tmp_path)
    assert [file.read_text() for file in tmp_path.iterdir()] == ["mine"]
    shutil.copy(Path(__file__).parents[1] / "stored" / "v1" / "railbird_cast.json", tmp_path)
    (tmp_path / "game.c").write_text("mine")
    export(["granite"], "c", tmp_path)
    manifest = tmp_path / "railbird_cast.json"
    assert [bot["name"] for bot in json.loads(manifest.read_bytes())["bots"]] == ["granite"]
    assert (tmp_path / "game.c").read_text() == "mine"
    for text, cause in [('{"format": 2}', "newer"), ('{"format": "mine"}', "is in the way")]:
        manifest.write_text(text)
        with pytest.raises(RailbirdError, match=cause):
            export(["granite"], "c", tmp_path)
        assert manifest.read_text() == text


def test_a_career_brings_its_characters_and_all_but_the_solvers_table(cli, tmp_path):
    told = cli("export", "--career", "--for", "c", "--out", tmp_path, "--json").json
    assert told["career"] == [table.to_json() for table in career()[:-1]]
    assert export(["kettle"], "c", tmp_path).about["career"] == []
