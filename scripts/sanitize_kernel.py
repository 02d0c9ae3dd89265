"""Runs the kernel's tests under AddressSanitizer and UBSan: `python scripts/sanitize_kernel.py`.

It needs Linux with GCC, and `pip install cmake nanobind` beside the test requirements. The checked
kernel is built into a temporary copy of the package, so the installed one is left alone. Any
arguments go to pytest. With `CXXFLAGS=-DRAILBIRD_PLAIN` it checks the code that stands in for
GCC's and Clang's extensions.
"""

import os
import shutil
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

ROOT = Path(__file__).resolve().parents[1]
CHECKED = ["tests/equity", "tests/solver/test_equilibrium.py", "tests/solver/test_locks.py"]
CHECKED += ["tests/bots/test_solved_play.py", "-k", "not best]"]  # A locked `best` takes minutes.


def library(name: str) -> str:
    return subprocess.check_output(["g++", f"-print-file-name={name}"], text=True).strip()


def main() -> int:
    with TemporaryDirectory() as scratch:
        build, package = Path(scratch, "build"), Path(scratch, "railbird")
        shutil.copytree(ROOT / "src" / "railbird", package, ignore=shutil.ignore_patterns("*.so"))
        options = [
            "-DRAILBIRD_SANITIZE=ON",
            "-DCMAKE_BUILD_TYPE=Debug",
            "-DCMAKE_CXX_COMPILER=g++",
            f"-DPython_EXECUTABLE={sys.executable}",
        ]
        subprocess.run(["cmake", "-S", ROOT, "-B", build, *options], check=True)
        subprocess.run(["cmake", "--build", build, "-j", str(os.cpu_count() or 1)], check=True)
        subprocess.run(["cmake", "--install", build, "--prefix", scratch], check=True)
        environment = {
            **os.environ,
            "PYTHONPATH": scratch,
            # The C++ runtime must be there from the start, or ASan cannot follow exceptions.
            "LD_PRELOAD": f"{library('libasan.so')} {library('libstdc++.so')}",
            "ASAN_OPTIONS": "detect_leaks=0",  # Python itself does not free everything.
        }
        loaded = (
            f"from railbird.equity import _kernel; assert _kernel.__file__.startswith({scratch!r})"
        )
        subprocess.run([sys.executable, "-c", loaded], env=environment, check=True)
        # A sanitizer writes its report to the real standard error, which must not be captured.
        tests = [sys.executable, "-m", "pytest", "--capture=sys", *CHECKED, *sys.argv[1:]]
        return subprocess.run(tests, cwd=ROOT, env=environment, check=False).returncode


if __name__ == "__main__":
    sys.exit(main())
