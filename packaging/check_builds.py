"""Install Railbird into fresh environments as users will, and run `check_installed.py` in each.

    python packaging/check_builds.py [wheel] [sdist] [git] [FILE.whl] [--python PYTHON] [--lowest]

`wheel` is built from the sdist, so it proves both. `--lowest` builds and installs with the lowest
versions that `pyproject.toml` allows, and also runs tests that use each of them. It needs `uv`.
"""

import argparse
import os
import subprocess
import sys
import tempfile
import tomllib
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
WAYS = ("wheel", "sdist", "git")
TEST_TOOLS = ("httpx", "pokerkit", "pytest")
DEPENDENCY_TESTS = """
test_errors.py test_text.py test_outputs.py released stored
test_manual.py::test_every_help_has_an_example
bots/test_config.py history/test_phh.py history/test_sites.py store/test_profiles.py
history/test_rooms.py solver/test_solution_files.py equity/test_boundary.py
arena/test_compare.py::test_the_report_is_one_file_in_which_names_stay_text
tuning/test_sweep.py::test_a_sweep_that_is_stopped_again_and_again_ends_as_an_unbroken_one
tuning/test_sweep.py::test_the_reports_heat_map_is_centred_on_zero
tuning/test_clone.py::test_the_slopes_are_those_of_the_likelihood
tuning/test_clone.py::test_the_command_writes_an_ordinary_bot_file
server/test_guards.py server/test_library_routes.py server/test_saved_bots.py
server/tables/test_client.py::test_a_dropped_connection_is_made_again
server/tables/test_client.py::test_refusals_say_why
workers/test_pool.py::test_a_killed_workers_hands_are_played_again
workers/test_cluster.py::test_a_users_file_reaches_the_workers_and_all_results_are_the_local_ones
rl/test_against_bots.py rl/test_self_play.py
"""


def uv(*arguments: str | Path) -> None:
    subprocess.run(["uv", "-q", *arguments], check=True)


def requirement(way: str, python: str, folder: Path) -> str:
    if way not in WAYS:
        return way
    if way == "git":
        return f"railbird @ git+{ROOT.as_uri()}"
    only = ["--sdist"] if way == "sdist" else []
    uv("build", *only, "-p", python, "-o", folder, ROOT)
    return str(next(folder.glob("*.tar.gz" if only else "*.whl")))


def install_lowest(python: Path, pins: Path) -> None:
    """The dependencies, ahead of Railbird. The build's own are pinned for when it comes."""
    project = ROOT / "pyproject.toml"
    lowest = ["--resolution=lowest-direct", "-r", project, "--extra=cluster", "--extra=rl"]
    uv("pip", "install", "-p", python, *lowest)
    uv("pip", "install", "-p", python, *TEST_TOOLS)
    settings = tomllib.loads(project.read_text(encoding="utf-8"))
    building = settings["build-system"]["requires"]
    building += settings["tool"]["scikit-build"]["build"]["requires"]
    pins.write_text("\n".join(building).replace(">=", "=="), encoding="utf-8")
    os.environ["UV_BUILD_CONSTRAINT"] = str(pins)


def check(way: str, python: str, compiled: bool, lowest: bool) -> None:
    with tempfile.TemporaryDirectory() as scratch:
        home = Path(scratch, "environment")
        uv("venv", "-p", python, home)
        inside = home / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
        if lowest:
            install_lowest(inside, Path(scratch, "pins.txt"))
        uv("pip", "install", "-p", inside, requirement(way, python, Path(scratch, "dist")))
        script = Path(__file__).with_name("check_installed.py")
        subprocess.run([inside, script, *(["--compiled"] if compiled else [])], check=True)
        if lowest:
            del os.environ["UV_BUILD_CONSTRAINT"]
            tests = [f"tests/{name}" for name in DEPENDENCY_TESTS.split()]
            subprocess.run([inside, "-m", "pytest", "-q", *tests], cwd=ROOT, check=True)


def main() -> None:
    parser = argparse.ArgumentParser(description="Check each way of installing Railbird.")
    choices = f"{', '.join(WAYS)} or a wheel's file"
    parser.add_argument("ways", nargs="*", metavar="WAY", help=f"{choices}; by default the three")
    parser.add_argument("--python", default=sys.executable, help="the interpreter to install for")
    parser.add_argument("--uncompiled", action="store_true", help="leave mypyc out, to save time")
    parser.add_argument("--lowest", action="store_true", help="use the lowest versions declared")
    arguments = parser.parse_args()
    if not all(way in WAYS or way.endswith(".whl") for way in arguments.ways):
        parser.error(f"a way is {choices}")
    os.environ["RAILBIRD_COMPILE_PYTHON"] = "OFF" if arguments.uncompiled else "ON"
    os.environ.pop("PYTHONPATH", None)
    for way in arguments.ways or WAYS:
        print(f"Installing from {way}", flush=True)
        try:
            check(way, arguments.python, not arguments.uncompiled, arguments.lowest)
        except subprocess.CalledProcessError as error:
            sys.exit(f"The install from {way} failed: {error}")


if __name__ == "__main__":
    main()
