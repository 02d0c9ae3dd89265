"""Compile the kernel for other systems with Zig's cross-compiler. Nothing is linked or run.

    python packaging/check_targets.py [TARGET...]

It takes every file of `kernel/`, with the solver and the bindings, and a warning is an error.
Python's headers for each system come from conda-forge. It needs `micromamba` and the tools of the
`portable` group. `scripts/check_runtime.py compile` does the same for an export.
"""

import argparse
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

import nanobind

ROOT = Path(__file__).resolve().parents[1]
TARGETS = {
    "windows": ("x86_64-windows-gnu", "win-64"),
    "windows-arm": ("aarch64-windows-gnu", "win-64"),
    "macos": ("x86_64-macos.11.0", "osx-64"),
    "macos-arm": ("aarch64-macos.11.0", "osx-arm64"),
    "arm": ("aarch64-linux-gnu.2.17", "linux-aarch64"),
}
"""Zig's name for each, and conda-forge's. On Windows all processors share Python's headers."""
FLAGS = ["-std=c++17", "-g0", "-fno-sanitize=undefined", "-Wall", "-Wextra", "-Werror"]


def compiles(target: str, platform: str, scratch: Path) -> bool:
    python = scratch / "python"
    create = ["micromamba", "create", "-qyp", python, "-c", "conda-forge", "--platform", platform]
    subprocess.run([*create, "--no-deps", "--no-pyc", "python=3.12"], check=True)
    headers = next(python.glob("include/**/Python.h")).parent
    compiler = [sys.executable, "-m", "ziglang", "c++", "-target", target, *FLAGS]
    compiler += ["-isystem", str(headers), "-isystem", nanobind.include_dir()]
    return not any(
        [
            subprocess.run([*compiler, "-c", source, "-o", scratch / "compiled.o"]).returncode
            for source in sorted(ROOT.glob("kernel/**/*.cpp"))
        ]
    )


def main() -> int:
    parser = argparse.ArgumentParser(description="Compile the kernel for other systems.")
    parser.add_argument("targets", nargs="*", metavar="TARGET", help=", ".join(TARGETS))
    names = parser.parse_args().targets or TARGETS
    if not set(names) <= set(TARGETS):
        parser.error(f"the targets are {', '.join(TARGETS)}")
    status = 0
    for name in names:
        with TemporaryDirectory() as scratch:
            sound = compiles(*TARGETS[name], Path(scratch))
        print(f"{name}: the kernel {'compiles' if sound else 'does not compile'}", flush=True)
        status |= not sound
    return status


if __name__ == "__main__":
    sys.exit(main())
