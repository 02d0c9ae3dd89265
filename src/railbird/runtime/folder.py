"""`export`: characters as a folder that a game can use as it is."""

import json
from collections.abc import Callable, Collection
from dataclasses import dataclass
from itertools import count
from pathlib import Path
from typing import Any, Final

from railbird.errors import Conflict, UsageError, suggestion
from railbird.files import write_whole
from railbird.runtime.cast import EXPORT_FORMAT, Bots, about, gather, traits
from railbird.runtime.compiler import WASM, library, zig_version
from railbird.runtime.declarations import typescript
from railbird.runtime.sources import HERE, runtime_source
from railbird.runtime.unity_package import DESKTOPS, meta, unity_package

TARGETS: Final = ("js", "c", "unity")
MANIFEST: Final = "railbird_cast.json"
_PIECE: Final = 2000
"""Characters. Some compilers limit the length of a string."""

Progress = Callable[[str, float], None]


@dataclass(frozen=True)
class Export:
    folder: Path
    files: dict[str, int]
    """Each one's size in bytes, by its path in the folder."""
    about: dict[str, Any]
    """What `railbird_cast.json` holds: the bots, their tells, the career and the cues' text."""

    def to_json(self) -> dict[str, Any]:
        shown = {key: self.about[key] for key in ("bots", "career")}
        return {"folder": str(self.folder), "files": self.files, **shown}


def export(
    bots: Bots,
    target: str,
    out: str | Path,
    *,
    desktops: Collection[str] = tuple(DESKTOPS),
    progress: Progress | None = None,
) -> Export:
    """Write personas and clones into the folder `out`, for `js`, `c` or `unity`.

    It replaces the files of an earlier export, and no others. `desktops` are the systems that get
    a library in a Unity package. `progress` is called with a label and the share that is done.
    """
    for word, known in [(target, TARGETS), *[(desktop, tuple(DESKTOPS)) for desktop in desktops]]:
        if word not in known:
            raise UsageError(f"cannot export for {word[:60]!r}.{suggestion(word, known)}")
    folder, cast = Path(out), gather(bots)
    is_ours = _holds_an_export(folder)
    _check_room(folder, is_ours, ["package.json"] * (target == "unity"))
    builds = {"js": 1, "c": 0, "unity": sum(len(DESKTOPS[each][2]) for each in desktops)}[target]
    if builds:
        zig_version()  # Without a compiler, refuse before anything is begun.
    folder.mkdir(parents=True, exist_ok=True)
    steps = count()

    def begin(label: str) -> None:
        if progress:
            progress(label, next(steps) / (1 + builds))

    def begin_build(system: str) -> None:
        begin(f"Compiling for {system}, which takes minutes the first time")

    begin("Writing the runtime")
    told = about(cast)
    whole = {"about": told, "bots": {name: traits(config) for name, config in cast.items()}}
    sources = {
        "railbird.h": _shipped("cpp/railbird.h"),
        "railbird.cpp": runtime_source(),
        "railbird_cast.cpp": _cast_source(json.dumps(whole, separators=(",", ":"))),
    }
    files: dict[str, str | bytes] = {MANIFEST: json.dumps(told, indent=1) + "\n"}
    if target == "js":
        begin_build("WebAssembly")
        files["railbird.wasm"] = library(WASM, sources["railbird_cast.cpp"])
        files["railbird.mjs"] = _shipped("js/railbird.mjs")
        files["railbird.d.mts"] = _shipped("js/railbird.d.mts") + typescript()
    elif target == "unity":
        files |= {
            f"{MANIFEST}.meta": meta(MANIFEST),
            **unity_package(sources, desktops, begin_build),
        }
    else:
        files |= sources
    _check_room(folder, is_ours, files)
    sizes = {}
    for name, content in files.items():
        data = content.encode() if isinstance(content, str) else content
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        write_whole(folder / name, data)
        sizes[name] = len(data)
    return Export(folder, sizes, told)


def _shipped(path: str) -> str:
    return (HERE / path).read_text(encoding="utf-8")


def _cast_source(text: str) -> str:
    # Two question marks could begin a trigraph.
    pieces = [
        json.dumps(text[at : at + _PIECE]).replace("?", "\\?") for at in range(0, len(text), _PIECE)
    ]
    head = "// The cast, written by `railbird export`.\n"
    head += 'extern "C" const char* const railbird_cast_json[] = {\n'
    return head + "".join(f"    {piece},\n" for piece in pieces) + "    nullptr,\n};\n"


def _holds_an_export(folder: Path) -> bool:
    try:
        version = json.loads((folder / MANIFEST).read_bytes())["format"]
        is_newer = version > EXPORT_FORMAT
    except (FileNotFoundError, ValueError, KeyError, TypeError):
        return False
    if is_newer:
        raise Conflict(f"{folder} holds a newer Railbird's export: choose another folder")
    return bool(version == EXPORT_FORMAT)


def _check_room(folder: Path, is_ours: bool, names: Collection[str]) -> None:
    for name in names:
        path = folder / name
        if not path.exists():
            continue
        # A JavaScript export may stand beside a game's own package.json.
        if not is_ours or (
            name == "package.json" and b"com.railbird.cast" not in path.read_bytes()
        ):
            raise Conflict(f"{path} is in the way, and no export wrote it: choose another folder")
