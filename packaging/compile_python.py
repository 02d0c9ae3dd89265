"""Compile the hot Python modules with mypyc. CMake runs this while a wheel is built.

    python packaging/compile_python.py SOURCE OUTPUT

SOURCE is the folder that holds `railbird`. The extension modules land under OUTPUT, laid out as
the package is, and Python prefers them to the source files beside them.
"""

import argparse
import contextlib
import os
import re
import shutil
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from mypyc.build import mypycify
from setuptools import Distribution, Extension
from setuptools.command.build_ext import build_ext

HOT_MODULES = Path(__file__).with_name("hot_modules.txt")

# Blind to installed packages, mypyc writes the same C in every environment, and sooner.
_MYPY_OPTIONS = ["--no-site-packages", "--ignore-missing-imports", "--follow-imports=silent"]
# As in the uncompiled source: no fused multiply-add, and an i64's low bits survive overflow.
_GCC_OPTIONS = ["-ffp-contract=off", "-fwrapv", "-Wno-error"]


class ParallelBuild(build_ext):
    """Compiles the files of one extension on all cores. Setuptools takes them one at a time."""

    def build_extensions(self) -> None:
        compile_files = self.compiler.compile

        def compile_at_once(sources: list[str], **options: object) -> list[str]:
            largest_first = sorted(sources, key=os.path.getsize, reverse=True)
            with ThreadPoolExecutor(os.cpu_count()) as pool:
                made = pool.map(lambda source: compile_files([source], **options), largest_first)
                return [objects[0] for objects in made]

        if self.compiler.compiler_type != "msvc":  # Whose set-up is not safe in threads.
            self.compiler.compile = compile_at_once
        super().build_extensions()


def listed_modules(listing: Path) -> list[str]:
    lines = listing.read_text(encoding="utf-8").splitlines()
    return [f"railbird/{line}.py" for line in lines if line and not line.startswith("#")]


def native_traits(declarations: str) -> str:
    """The module `personas/values.py`, with a typed attribute for each trait that is a number."""
    lines = [
        "from typing import Any",
        "class Traits:",
        "  def __init__(self, values: dict[str, Any]) -> None:",
    ]
    for name, kind in re.findall(r"^    (\w+): (float|int|bool) = ", declarations, re.M):
        lines.append(f"    self.{name}: {kind} = values.get('{name}', {kind}())")
    return "\n".join(
        [*lines, "def traits_of(values: dict[str, Any]) -> Traits:", "  return Traits(values)\n"]
    )


def without_unsafe_trashcans(c_source: str) -> str:
    """mypyc 2.5 frees even an `acyclic` object through Python's trashcan, which deep in a nest of
    containers writes to a garbage collector's header that such an object does not have."""

    def mended(dealloc: re.Match[str]) -> str:
        tracked = "PyObject_GC_UnTrack" in dealloc[0]
        return dealloc[0] if tracked else re.sub(r".*CPy_TRASHCAN_.*\n", "", dealloc[0])

    return re.sub(r"^\w+_dealloc\(.*\n\{\n(?:.*\n)*?\}\n", mended, c_source, flags=re.M)


def translate(modules: list[str], level: str) -> list[Extension]:
    """Write the modules' C into the current folder."""
    # The packages' faces import every module for type checkers, and no hot one uses them.
    for face in Path("railbird").rglob("__init__.py*"):
        face.write_text("", encoding="utf-8")
    personas = Path("railbird/bots/personas")
    declared = [path.read_text(encoding="utf-8") for path in sorted(personas.glob("*traits.py"))]
    traits = native_traits("".join(declared))
    (personas / "values.py").write_text(traits, encoding="utf-8")
    extensions = mypycify(
        [*_MYPY_OPTIONS, *modules],
        opt_level=level,
        debug_level="0",
        group_name="railbird",  # Beside the package: inside it, `__file__` comes out wrong.
        multi_file=True,
    )
    for file in Path("build").rglob("__native*.c"):
        file.write_text(without_unsafe_trashcans(file.read_text("utf-8")), encoding="utf-8")
    if sys.platform != "win32":
        for extension in extensions:
            extension.extra_compile_args = [*extension.extra_compile_args, *_GCC_OPTIONS]
    return extensions


def build(extensions: list[Extension], output: Path) -> None:
    command = ParallelBuild(Distribution({"ext_modules": extensions}))
    command.build_lib = str(output)
    command.ensure_finalized()
    command.run()


def compile_package(source: Path, output: Path, modules: list[str], level: str) -> None:
    # In a copy, so that no build product and no other tool's config lands in the source tree.
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as scratch:
        shutil.copytree(source / "railbird", Path(scratch, "railbird"))
        with contextlib.chdir(scratch):
            build(translate(modules, level), Path("compiled"))
            # All or nothing: compiled modules call each other directly.
            shutil.copytree("compiled", output, dirs_exist_ok=True)


def main() -> None:
    parser = argparse.ArgumentParser(description="Compile the hot modules with mypyc.")
    parser.add_argument("source", type=Path)
    parser.add_argument("output", type=Path)
    parser.add_argument("--modules", type=Path, default=HOT_MODULES, help="another list")
    level = os.environ.get("MYPYC_OPT_LEVEL", "2")
    parser.add_argument("--level", default=level, help="the C compiler's level of optimisation")
    parser.add_argument("--optional", action="store_true", help="on failure, only warn")
    arguments = parser.parse_args()
    source, output = arguments.source.resolve(), arguments.output.resolve()
    output.mkdir(parents=True, exist_ok=True)
    try:
        compile_package(source, output, listed_modules(arguments.modules), arguments.level)
    except (Exception, SystemExit) as error:
        if not arguments.optional:
            raise
        print(
            f"WARNING: mypyc could not compile Railbird's Python ({error!r:.300}). "
            "It will run uncompiled: the same results, a few times slower.",
            file=sys.stderr,
        )


if __name__ == "__main__":
    main()
