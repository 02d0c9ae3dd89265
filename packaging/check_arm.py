"""Run the kernel's tests on an emulated ARM64: `python packaging/check_arm.py`.

Zig builds the kernel for conda-forge's Python for ARM, and the Python runs uncompiled. It needs
Linux with qemu-user and `micromamba`, and the tools of the `portable` group.
"""

import os
import shutil
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

import nanobind
from check_builds import ROOT, TEST_TOOLS

PYTHON = "3.12"
FLAGS = ["-std=c++17", "-O2", "-DNDEBUG", "-ffp-contract=off", "-fno-trapping-math", "-w", "-s"]
# The emulator cannot start a second Python, which the tests of instruction sets do.
TESTS = ["tests/equity", "--ignore=tests/equity/test_simd.py", "tests/solver/test_equilibrium.py"]
TESTS += ["tests/pinned"]


def furnish(python: Path, site: Path) -> None:
    create = ["micromamba", "create", "-qyp", python, "-c", "conda-forge", "--no-pyc"]
    system = [f"python={PYTHON}", "sysroot_linux-aarch64", "libstdcxx"]
    subprocess.run([*create, "--platform=linux-aarch64", *system], check=True)
    install = ["uv", "pip", "install", "-q", "--target", site, f"--python-version={PYTHON}"]
    wanted = ["-r", ROOT / "pyproject.toml", *TEST_TOOLS]
    subprocess.run([*install, "--python-platform=aarch64-manylinux_2_28", *wanted], check=True)
    shutil.copytree(ROOT / "src/railbird", site / "railbird", ignore=shutil.ignore_patterns("*.so"))


def build_kernel(python: Path, module: Path) -> None:
    binder = Path(nanobind.__file__).parent
    headers = [python / f"include/python{PYTHON}", *binder.glob("**/include")]
    compiler = [sys.executable, "-m", "ziglang", "c++", "-target", "aarch64-linux-gnu.2.17", *FLAGS]
    compiler += ["-shared", "-fPIC", "-fvisibility=hidden", *(f"-I{path}" for path in headers)]
    sources = [*ROOT.glob("kernel/**/*.cpp"), binder / "src/nb_combined.cpp"]
    subprocess.run([*compiler, "-fno-strict-aliasing", *sources, "-o", module], check=True)


def main() -> int:
    with TemporaryDirectory() as scratch:
        python, site = Path(scratch, "python"), Path(scratch, "site")
        furnish(python, site)
        build_kernel(python, site / "railbird/equity/_kernel.so")
        emulator = ["qemu-aarch64", "-L", python / "aarch64-conda-linux-gnu/sysroot"]
        tests = [*emulator, python / "bin/python", "-m", "pytest", "-q", *TESTS, *sys.argv[1:]]
        environment = {**os.environ, "PYTHONPATH": str(site), "OPENBLAS_NUM_THREADS": "1"}
        return subprocess.run(tests, cwd=ROOT, env=environment).returncode


if __name__ == "__main__":
    sys.exit(main())
