"""The files of a Unity package, with the `.meta` files that say which platform takes which."""

import json
from collections.abc import Callable, Collection, Mapping
from hashlib import sha256
from pathlib import PurePosixPath
from typing import Final

from railbird.runtime.compiler import library, universal
from railbird.runtime.declarations import csharp
from railbird.runtime.sources import HERE
from railbird.version import __version__

DESKTOPS: Final = {
    "windows": ("Plugins/Windows/railbird.dll", "Win64", ["x86_64-windows-gnu"]),
    "macos": (
        "Plugins/macOS/librailbird.dylib",
        "OSXUniversal",
        ["x86_64-macos.11.0", "aarch64-macos.11.0"],
    ),
    "linux": ("Plugins/Linux/librailbird.so", "Linux64", ["x86_64-linux-gnu.2.27"]),
}
"""Each one's file, Unity's name for its platform, and the compiler's targets."""
_EDITOR_SYSTEMS: Final = {"Win64": "Windows", "OSXUniversal": "OSX", "Linux64": "Linux"}
_PACKAGE: Final = {
    "name": "com.railbird.cast",
    "version": __version__,
    "displayName": "Railbird cast",
    "description": "Poker opponents that decide inside the game.",
    "unity": "2022.3",
}


def unity_package(
    sources: Mapping[str, str], desktops: Collection[str], begin: Callable[[str], None]
) -> dict[str, str | bytes]:
    """`begin` is told of each compiler's target in turn."""
    files: dict[str, str | bytes] = {
        "package.json": json.dumps(_PACKAGE, indent=2),
        "Runtime/Railbird.asmdef": json.dumps({"name": "Railbird"}),
        "Runtime/Cast.cs": (HERE / "unity" / "Cast.cs").read_text(encoding="utf-8"),
        "Runtime/Messages.cs": csharp(),
    }
    importers = {}
    for name, text in sources.items():
        files[f"Plugins/Source/{name}"] = text
        flags = "CompileFlags: -std=c++17 -fexceptions"
        importers[f"Plugins/Source/{name}"] = _importer(
            {"Android: Android": "", "iPhone: iOS": flags}
        )
    for desktop in desktops:
        path, platform, targets = DESKTOPS[desktop]
        built = []
        for target in targets:
            begin(target)
            built.append(library(target, sources["railbird_cast.cpp"]))
        files[path] = universal(*built) if len(built) > 1 else built[0]
        editor = f"OS: {_EDITOR_SYSTEMS[platform]}"
        importers[path] = _importer({"Editor: Editor": editor, f"Standalone: {platform}": ""})
    folders = {str(folder) for path in files for folder in PurePosixPath(path).parents[:-1]}
    importers |= dict.fromkeys(folders, "folderAsset: yes\n")
    return files | {
        f"{path}.meta": meta(path, importers.get(path, "")) for path in {*files, *folders}
    }


def meta(path: str, importer: str = "") -> str:
    """The id follows from the path, so that a game's references outlast a new export."""
    guid = sha256(f"railbird/{path}".encode()).hexdigest()[:32]
    return f"fileFormatVersion: 2\nguid: {guid}\n{importer}"


def _importer(platforms: Mapping[str, str]) -> str:
    lines = ["PluginImporter:", "  serializedVersion: 2", "  platformData:"]
    for platform, setting in {"Any:": None, **platforms}.items():
        lines += ["  - first:", f"      {platform}", "    second:"]
        lines += [
            f"      enabled: {int(setting is not None)}",
            f"      settings: {{{setting or ''}}}",
        ]
    return "\n".join(lines) + "\n"
