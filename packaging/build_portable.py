"""Build a wheel that installs with no compiler on any Linux with glibc 2.17 or later.

    python packaging/build_portable.py [--python PYTHON] [--out FOLDER]

Zig's compiler aims at the old glibc and links its C++ library in. Then auditwheel checks that the
wheel needs nothing newer, and tags it. It needs Linux and the tools of the `portable` group.
"""

import argparse
import os
import platform
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

ROOT = Path(__file__).resolve().parents[1]
GLIBC = "2.17"


def build_portable(python: str, out: Path) -> None:
    import ziglang

    zig, target = Path(ziglang.__file__).with_name("zig"), f"{platform.machine()}-linux-gnu.{GLIBC}"
    tag = f"manylinux_{GLIBC.replace('.', '_')}_{platform.machine()}"
    compilers = {
        "CC": f"{zig} cc -target {target}",
        "CXX": f"{zig} c++ -target {target}",
        # Python's own command would bring in the folders of this machine's libraries.
        "LDSHARED": f"{zig} cc -target {target} -shared -s",
    }
    environment = {"RAILBIRD_COMPILE_PYTHON": "ON", **os.environ, **compilers}
    with TemporaryDirectory() as scratch:
        build = ["uv", "build", "-q", "-p", python, "-o", scratch, ROOT]
        subprocess.run(build, env=environment, check=True)
        repair = [sys.executable, "-m", "auditwheel", "repair", "--plat", tag, "--only-plat"]
        subprocess.run([*repair, "-w", out, *Path(scratch).glob("*.whl")], check=True)


def main() -> None:
    parser = argparse.ArgumentParser(description="Build a wheel for any Linux.")
    parser.add_argument("--python", default=sys.executable, help="the interpreter to build for")
    parser.add_argument("--out", type=Path, default=ROOT / "dist", help="the wheel's folder")
    arguments = parser.parse_args()
    try:
        build_portable(arguments.python, arguments.out)
    except subprocess.CalledProcessError as error:
        sys.exit(f"The build failed: {error}")


if __name__ == "__main__":
    main()
