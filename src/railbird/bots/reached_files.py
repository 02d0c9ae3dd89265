"""The files that a user's bot reaches: its scripts, their imports and the data that they name."""

import ast
import os
import re
import sys
from collections.abc import Iterator
from contextlib import suppress
from functools import lru_cache
from hashlib import file_digest
from pathlib import Path
from typing import Final

from railbird.bots.code import Source
from railbird.bots.programs.command import SCRIPT_SUFFIXES, Command

Digests = dict[Path, str]

LIBRARY_FOLDERS: Final = {"site-packages", "dist-packages"}
_DATA_SUFFIXES: Final = (
    *(".json", ".toml", ".yaml", ".yml", ".ini", ".cfg", ".zip", ".bin", ".wasm", ".pkl"),
    *(".joblib", ".npy", ".npz", ".pt", ".pth", ".ckpt", ".onnx", ".safetensors", ".h5", ".keras"),
)
# Not every file that a bot names: one that writes a log would never be the same bot twice.
_SUFFIX: Final = "|".join(map(re.escape, SCRIPT_SUFFIXES + _DATA_SUFFIXES))
_QUOTED_FILE: Final = re.compile(rf"""["']([^"'\n\0]{{1,200}}(?:{_SUFFIX}))["']""")
_REQUIRED: Final = re.compile(r"""["'](\.\.?/[\w./-]{1,200})["']""")
"""JavaScript may leave out a module's suffix."""


def is_script(path: Path) -> bool:
    return path.suffix.lower() in SCRIPT_SUFFIXES


def files_of(code: Command | Source) -> Digests:
    if isinstance(code, Command):
        return _reached([Path(code.folder, word) for word in code.words], Path(code.folder))
    if code.text is None:
        return files_of_module(code.location)
    return _reached([Path(code.location)], Path(code.location).parent)


def files_of_module(name: str) -> Digests:
    if not (file := getattr(sys.modules.get(name), "__file__", None)):
        return {}
    root = Path(file).parents[name.count(".") + (Path(file).stem == "__init__")]
    return _reached([Path(file)], root, name.partition(".")[0])


def files_named_in(text: str) -> Digests:
    return _reached(_named(text), Path())


def _reached(first: list[Path], root: Path, package: str = "") -> Digests:
    """These files, and in turn those that they import from `root` or name."""
    digests: Digests = {}
    waiting = list(first)
    while waiting:
        path = waiting.pop()
        if not os.path.isfile(path) or (path := path.resolve()) in digests:  # noqa: PTH113 (takes any word)
            continue
        status = path.stat()
        stamp = status.st_size, status.st_mtime_ns, status.st_ctime_ns
        digests[path], further = _read(path, stamp, root, package)
        waiting += further
    return digests


@lru_cache(maxsize=4096)
def _read(path: Path, stamp: object, root: Path, package: str) -> tuple[str, list[Path]]:
    """A league asks after every round, and weights may be large. The `stamp` tells of an edit."""
    with path.open("rb") as file:
        digest = file_digest(file, "sha256").hexdigest()
    if not is_script(path):
        return digest, []
    text = path.read_bytes()
    imported = _imported(text, path, root, package) if path.suffix == ".py" else ()
    return digest, [*_named(text.decode(errors="replace"), path.parent, root), *imported]


def _named(text: str, *folders: Path) -> list[Path]:
    names = _QUOTED_FILE.findall(text)
    names += [stem + end for stem in _REQUIRED.findall(text) for end in (".js", ".ts", "/index.js")]
    return [folder / name for name in names for folder in (*folders, Path())]


def _imported(text: bytes, path: Path, root: Path, package: str) -> Iterator[Path]:
    with suppress(SyntaxError, ValueError):
        for node in ast.walk(ast.parse(text)):
            if not isinstance(node, ast.Import | ast.ImportFrom):
                continue
            level, module = getattr(node, "level", 0), getattr(node, "module", None) or ""
            for alias in node.names:
                steps = f"{module}.{alias.name}".strip(".").split(".")
                is_library = root.name in LIBRARY_FOLDERS and steps[0] != package
                if not level and (is_library or steps[0] == "railbird"):
                    continue
                folders = path.parents[level - 1 : level] if level else (root, path.parent)
                for folder in folders:
                    for step in steps:
                        yield from (
                            folder / f"{step}.py",
                            (folder := folder / step) / "__init__.py",
                        )
