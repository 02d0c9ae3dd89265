"""Compile the hot Python modules with mypyc. CMake runs this while a wheel is built.

    python packaging/compile_python.py SOURCE OUTPUT

SOURCE is the folder that holds `railbird`. The extension modules land under OUTPUT, laid out as
the package is, and Python prefers them to the source files beside them.
"""

import os
import shutil
import sys
import tempfile
from pathlib import Path

from mypyc.build import mypycify
from setuptools import setup

HOT_MODULES = Path(__file__).with_name("hot_modules.txt")
# Every instruction set must give the same decisions, and so must the uncompiled source.
_EXACT_FLOATS = [] if sys.platform == "win32" else ["-ffp-contract=off"]


def main(source: Path, output: Path) -> None:
    lines = HOT_MODULES.read_text(encoding="utf-8").splitlines()
    modules = [f"railbird/{line}.py" for line in lines if line and not line.startswith("#")]
    # In a copy, so that no build product and no other tool's config lands in the source tree.
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as scratch:
        shutil.copytree(source / "railbird", Path(scratch, "railbird"))
        os.chdir(scratch)
        extensions = mypycify(
            ["--ignore-missing-imports", "--follow-imports=silent", *modules],
            opt_level="2",
            debug_level="0",
            group_name="railbird._hot",
        )
        for extension in extensions:
            extension.extra_compile_args = [*extension.extra_compile_args, *_EXACT_FLOATS]
        build = ["build_ext", "--build-lib", str(output), "--parallel", str(os.cpu_count() or 1)]
        setup(name="railbird", packages=[], ext_modules=extensions, script_args=["-q", *build])
        os.chdir(source)


if __name__ == "__main__":
    main(Path(sys.argv[1]).resolve(), Path(sys.argv[2]).resolve())
