"""Builds the runtime with Zig's C++ compiler, which makes code for any system on any other."""

import struct
import subprocess
import sys
from hashlib import sha256
from importlib.metadata import PackageNotFoundError, version
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Final

from filelock import FileLock
from platformdirs import user_cache_path

from railbird.errors import RailbirdError, UsageError, install_extra
from railbird.runtime.sources import HERE, runtime_source

WASM: Final = "wasm32-wasi"
_WASM_FLAGS: Final = ("-Os", "-fexceptions", "-fwasm-exceptions", "-mexception-handling")
_WASM_LINKING: Final = (
    "-mexec-model=reactor",
    "-Wl,-z,stack-size=1048576",
    "-Wl,--export-dynamic,--export=malloc,--export=free",
)
_APPLE_PAGE_BITS: Final = 14


def library(target: str, cast_source: str) -> bytes:
    """A WebAssembly module, or a shared library. What all casts share is compiled once and kept."""
    flags = ["-target", target, "-std=c++17", "-g0", "-w", "-fvisibility=hidden"]
    flags += _WASM_FLAGS if target == WASM else ("-O2", "-fPIC")
    header = (HERE / "cpp" / "railbird.h").read_text(encoding="utf-8")
    recipe = "\n".join([zig_version(), *flags, header, runtime_source()])
    kept = user_cache_path("railbird", ensure_exists=True) / "runtime"
    kept.mkdir(exist_ok=True)
    shared = kept / f"{target}-{sha256(recipe.encode()).hexdigest()[:16]}.o"
    with TemporaryDirectory(dir=kept) as name:
        folder = Path(name)
        sources = {"railbird.h": header, "railbird.cpp": runtime_source(), "cast.cpp": cast_source}
        for file, text in sources.items():
            (folder / file).write_text(text, encoding="utf-8")
        with FileLock(shared.with_suffix(".lock")):
            if not shared.exists():
                _zig(folder, *flags, "-c", "railbird.cpp", "-o", "railbird.o")
                (folder / "railbird.o").replace(shared)
        linking = _WASM_LINKING if target == WASM else ["-shared"]
        _zig(folder, *flags, *linking, "-s", str(shared), "cast.cpp", "-o", "railbird")
        return (folder / "railbird").read_bytes()


def universal(*libraries: bytes) -> bytes:
    """One macOS library for several processors."""
    page = 1 << _APPLE_PAGE_BITS
    head, body = struct.pack(">II", 0xCAFEBABE, len(libraries)), b""
    for one in libraries:
        processor = struct.unpack_from("<II", one, 4)
        head += struct.pack(">5I", *processor, page + len(body), len(one), _APPLE_PAGE_BITS)
        body += one + bytes(-len(one) % page)
    return head.ljust(page, b"\0") + body


def zig_version() -> str:
    try:
        return version("ziglang")
    except PackageNotFoundError:
        raise UsageError(f"this export needs a compiler: {install_extra('runtime')}") from None


def _zig(folder: Path, *arguments: str) -> None:
    command = [sys.executable, "-m", "ziglang", "c++", *arguments]
    done = subprocess.run(command, cwd=folder, capture_output=True, text=True, errors="replace")
    if done.returncode:
        raise RailbirdError(f"the compiler failed:\n{done.stderr[-2000:]}")
