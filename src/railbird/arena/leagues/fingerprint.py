"""A digest of all that a bot plays by, so that a changed bot does not inherit results."""

import ast
import inspect
import os
import pickle
import re
import sys
from collections.abc import Iterator
from contextlib import suppress
from hashlib import file_digest, sha256
from io import BytesIO
from pathlib import Path
from types import CodeType, FunctionType, ModuleType
from typing import Any, Final
from uuid import uuid4

from railbird.bots.code import Source
from railbird.bots.config import BotConfig
from railbird.bots.programs.command import Command
from railbird.bots.spec import BotSpec

_SCRIPTS: Final = "py js mjs cjs ts pl pm rb lua php r jl sh".split()  # noqa: SIM905
_DATA: Final = [
    *("json", "toml", "yaml", "yml", "ini", "cfg", "zip", "bin", "wasm", "pkl", "joblib"),
    *("npy", "npz", "pt", "pth", "ckpt", "onnx", "safetensors", "h5", "keras"),
]
# Not every file that a bot names: one that writes a log would never be the same bot twice.
_QUOTED_FILE: Final = re.compile(
    rf"""["']([^"'\n\0]{{1,200}}\.(?:{"|".join(_SCRIPTS + _DATA)}))["']"""
)
_REQUIRED: Final = re.compile(r"""["'](\.\.?/[\w./-]{1,200})["']""")
"""JavaScript may leave out a module's suffix."""
_PYTHONS_OWN: Final = ("__", "_abc_")
_LIBRARY_FOLDERS: Final = {"site-packages", "dist-packages"}


def fingerprint(bot: BotSpec) -> str:
    parts = _config(bot.config) if bot.config else [_code(bot.code), bot.values]
    return sha256(ascii(parts).encode()).hexdigest()


def _config(config: BotConfig) -> list[object]:
    own = config.own_policies
    return [
        [_code(own[st]) if st in own else getattr(config, st) for st in ("preflop", "postflop")],
        sorted(config.values.items()),
        {game: sorted(values.items()) for game, values in config.given_by_game.items()},
        {name: _config(clone) for name, clone in sorted(config.clones.items())},
    ]


def _code(code: object) -> object:
    if isinstance(code, Command):
        folder = Path(code.folder)
        return code.digest, _files([folder / word for word in code.words], folder)
    if isinstance(code, Source) and code.text is not None:
        return code.attribute, code.text, _files([Path(code.location)], Path(code.location).parent)
    if isinstance(code, Source):
        return str(code), _module(code.location)
    stream = BytesIO()
    try:
        _Describer(stream).dump(code)
    except Exception:  # Whatever its own `__reduce__` raises. It is then a new bot every time.
        return uuid4().hex
    return sha256(stream.getvalue()).hexdigest()


def _module(name: str) -> list[str]:
    if not (file := getattr(sys.modules.get(name), "__file__", None)):
        return []
    root = Path(file).parents[name.count(".") + (Path(file).stem == "__init__")]
    return _files([Path(file)], root, name.partition(".")[0])


def _files(first: list[Path], root: Path, package: str = "") -> list[str]:
    """Digests of these files, and in turn of those that they import from `root` or name."""
    digests: dict[Path, str] = {}
    waiting = list(first)
    while waiting:
        path = waiting.pop()
        if not os.path.isfile(path) or (path := path.resolve()) in digests:  # noqa: PTH113 (takes any word)
            continue
        with path.open("rb") as file:
            digests[path] = file_digest(file, "sha256").hexdigest()
        if path.suffix[1:].lower() in _SCRIPTS:
            text = path.read_bytes()
            waiting += _named(text.decode(errors="replace"), path.parent, root)
            waiting += _imported(text, path, root, package) if path.suffix == ".py" else []
    return sorted(digests.values())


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
                is_library = root.name in _LIBRARY_FOLDERS and steps[0] != package
                if not level and (is_library or steps[0] == "railbird"):
                    continue
                folders = path.parents[level - 1 : level] if level else (root, path.parent)
                for folder in folders:
                    for step in steps:
                        yield from (
                            folder / f"{step}.py",
                            (folder := folder / step) / "__init__.py",
                        )


class _Describer(pickle.Pickler):
    """For a live object. Pickle gives only the names of code, so this spells the user's out."""

    def __init__(self, stream: BytesIO) -> None:
        super().__init__(stream)
        self._met: list[object] = []

    def persistent_id(self, thing: object) -> object:
        """A set's order differs from one process to the next."""
        return sorted(map(ascii, thing)) if isinstance(thing, set | frozenset) else None

    def reducer_override(self, thing: Any) -> Any:
        if isinstance(thing, CodeType):
            named = _named(ascii(thing.co_consts))
            return tuple, ([thing.co_code, thing.co_consts, thing.co_names, _files(named, Path())],)
        if isinstance(thing, ModuleType):
            return tuple, ([thing.__name__, _is_users(thing.__name__) and _module(thing.__name__)],)
        if isinstance(thing, property):
            return tuple, ([thing.fget],)
        if not isinstance(thing, FunctionType | type) and hasattr(thing, "__wrapped__"):
            return tuple, ([thing.__wrapped__],)  # A cached function, or a static or class method.
        if not isinstance(thing, FunctionType | type):
            return NotImplemented
        if "<locals>" not in thing.__qualname__ and not _is_users(thing.__module__):
            return NotImplemented
        if thing in self._met:
            return int, (self._met.index(thing),)
        self._met.append(thing)
        return tuple, (_members(thing),)


def _members(thing: FunctionType | type) -> list[object]:
    if isinstance(thing, type):
        # Python's own entries, such as `__dict__`, say nothing of play and cannot be pickled.
        members = vars(thing).items()
        own = [m for m in members if inspect.isfunction(m[1]) or not m[0].startswith(_PYTHONS_OWN)]
        return [thing.__bases__, own]
    cells = [cell.cell_contents for cell in thing.__closure__ or ()]
    used = [thing.__globals__.get(name) for name in _names_in(thing.__code__)]
    return [thing.__code__, thing.__defaults__, thing.__kwdefaults__, cells, used]


def _names_in(code: CodeType) -> list[str]:
    inner = [_names_in(constant) for constant in code.co_consts if isinstance(constant, CodeType)]
    return [name for names in (code.co_names, *inner) for name in names]


def _is_users(module: str) -> bool:
    file = getattr(sys.modules.get(module), "__file__", None) or ""
    is_known = module.partition(".")[0] in (*sys.stdlib_module_names, "railbird")
    return not is_known and _LIBRARY_FOLDERS.isdisjoint(Path(file).parts)
