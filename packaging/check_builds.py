"""Install Railbird into fresh environments as users will, and run `check_installed.py` in each.

    python packaging/check_builds.py [wheel] [sdist] [git] [--python PYTHON]

`wheel` is built from the sdist, so it proves both. It needs `uv`.
"""

import argparse
import os
import subprocess
import sys
import tempfile
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
WAYS = ("wheel", "sdist", "git")


def requirement(way: str, python: str, folder: Path) -> str:
    if way == "git":
        return f"railbird @ git+{ROOT.as_uri()}"
    only = ["--sdist"] if way == "sdist" else []
    subprocess.run(["uv", "build", "-q", *only, "-p", python, "-o", folder, ROOT], check=True)
    return str(next(folder.glob("*.tar.gz" if only else "*.whl")))


def check(way: str, python: str, compiled: bool) -> None:
    with tempfile.TemporaryDirectory() as scratch:
        home = Path(scratch, "environment")
        subprocess.run(["uv", "venv", "-q", "-p", python, home], check=True)
        inside = home / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
        wanted = requirement(way, python, Path(scratch, "dist"))
        subprocess.run(["uv", "pip", "install", "-q", "-p", inside, wanted], check=True)
        script = Path(__file__).with_name("check_installed.py")
        subprocess.run([inside, script, *(["--compiled"] if compiled else [])], check=True)


def main() -> None:
    parser = argparse.ArgumentParser(description="Check each way of installing Railbird.")
    parser.add_argument("ways", nargs="*", metavar="WAY", help=f"{', '.join(WAYS)}; or all")
    parser.add_argument("--python", default=sys.executable, help="the interpreter to install for")
    parser.add_argument("--uncompiled", action="store_true", help="leave mypyc out, to save time")
    arguments = parser.parse_args()
    if not set(arguments.ways) <= set(WAYS):
        parser.error(f"the ways are {', '.join(WAYS)}")
    os.environ["RAILBIRD_COMPILE_PYTHON"] = "OFF" if arguments.uncompiled else "ON"
    os.environ.pop("PYTHONPATH", None)
    for way in arguments.ways or WAYS:
        print(f"Installing from {way}", flush=True)
        try:
            check(way, arguments.python, not arguments.uncompiled)
        except subprocess.CalledProcessError as error:
            sys.exit(f"The install from {way} failed: {error}")


if __name__ == "__main__":
    main()
