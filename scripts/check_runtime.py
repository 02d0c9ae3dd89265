"""The slow checks of the exported runtime. They need the `test` extra.

    python scripts/check_runtime.py same --on node gcc clang arm windows unity dll
    python scripts/check_runtime.py compile --on windows windows-arm macos macos-arm arm
    python scripts/check_runtime.py fuzz --seconds 600

`same` asks Python and each build the same random legal calls. `arm` needs qemu-user, `windows`
and `dll` (Unity's for Windows) need wine, and `unity` Mono. `compile` runs nothing, so it also
takes systems that this one cannot run. `fuzz` needs clang with libFuzzer.
"""

import argparse
import os
import random
import subprocess
import sys
from collections import Counter
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from rich.progress import track

ROOT = Path(__file__).resolve().parents[1]
sys.path.insert(0, str(ROOT / "tests"))

from exported import DRIVER, as_text, in_python, nearly, replies_of  # noqa: E402
from game_calls import PERSONAS, game_calls  # noqa: E402
from game_requests import odd_snapshot  # noqa: E402
from railbird import Decider, export  # noqa: E402

C_DRIVER = DRIVER.with_suffix(".c")
SOURCES = ["railbird.cpp", "railbird_cast.cpp"]
ZIG = [sys.executable, "-m", "ziglang", "c++", "-w", "-target"]
BUILDS = {
    "gcc": (["g++", "-Wall", "-Wextra"], []),
    "clang": (["clang++", "-Wall", "-Wextra"], []),
    "arm": ([*ZIG, "aarch64-linux-musl"], ["qemu-aarch64"]),
    "arm32": ([*ZIG, "arm-linux-musleabihf"], ["qemu-arm"]),
    "windows": ([*ZIG, "x86_64-windows-gnu"], ["wine"]),
    "windows-arm": ([*ZIG, "aarch64-windows-gnu"], []),
    "macos": ([*ZIG, "x86_64-macos.11.0"], []),
    "macos-arm": ([*ZIG, "aarch64-macos.11.0"], []),
}
"""Each one's compiler, and what runs its programs."""
BATCH = 5_000


def built(build: str, folder: Path) -> list[Any]:
    """The command that answers calls."""

    def run(*command: Any) -> None:
        subprocess.run(command, cwd=folder, check=True)

    if build == "node":
        export(PERSONAS, "js", folder)
        return ["node", DRIVER, folder]
    if build == "unity":
        export(PERSONAS, "unity", folder, desktops=["linux"])
        plugins = folder / "Plugins" / "Linux"
        example = ROOT / "examples" / "exported" / "Opponent.cs"
        run("mcs", f"-out:{plugins}/opponent.exe", example, *folder.glob("Runtime/*.cs"))
        run("mono", plugins / "opponent.exe")
        linking = [f"-L{plugins}", f"-Wl,-rpath,{plugins}", "-lrailbird"]
        run("gcc", "-IPlugins/Source", C_DRIVER, *linking, "-o", "answer")
        return [folder / "answer"]
    if build == "dll":
        export(PERSONAS, "unity", folder, desktops=["windows"])
        library = folder / "Plugins" / "Windows" / "railbird.dll"
        program = library.with_name("answer.exe")
        run(*BUILDS["windows"][0], "-IPlugins/Source", C_DRIVER, library, "-o", program)
        return ["wine", program]
    export(PERSONAS, "c", folder)
    compiler, runner = BUILDS[build]
    run(*compiler, "-std=c++17", "-O2", "-I.", "-x", "c++", *SOURCES, C_DRIVER, "-o", "answer.exe")
    return [*runner, folder / "answer.exe"]


def compile_only(options: argparse.Namespace, scratch: Path) -> int:
    export(PERSONAS, "c", scratch)
    for build in options.on:
        for source in SOURCES:
            command = [*BUILDS[build][0], "-std=c++17", "-g0", "-c", source, "-o", "compiled.o"]
            subprocess.run(command, cwd=scratch, check=True)
        print(f"{build}: the runtime compiles", flush=True)
    return 0


def same(options: argparse.Namespace, scratch: Path) -> int:
    commands = {build: built(build, scratch / build) for build in options.on}
    made, differing = Counter[str](), Counter[str]()
    for batch in track(range(-(-options.requests // BATCH)), "Asking"):
        calls = game_calls(f"{options.seed} {batch}", min(BATCH, options.requests))
        decider = Decider()
        expected = [nearly(in_python(decider, *call)) for call in calls]
        made.update(name for name, _ in calls)
        for build, command in commands.items():
            replies = replies_of(command, calls)
            for call, wanted, reply in zip(calls, expected, replies, strict=True):
                if reply != wanted:
                    differing[build] += 1
                    print(f"{build}: {as_text(call)}\n  gave {reply}\n  not {wanted}")
    for build in commands:
        asked = f"{made['decide']:,} decisions and {made['record']:,} finished hands"
        print(f"{build}: {differing[build]} replies differ from Python's, of {asked}")
    return 1 if differing else 0


def fuzz(options: argparse.Namespace, scratch: Path) -> int:
    export(PERSONAS, "c", scratch)
    checks = ["-fsanitize=fuzzer,address,undefined,float-cast-overflow", "-fno-sanitize-recover"]
    entry = DRIVER.with_name("fuzz_calls.cpp")
    compiling = ["clang++", "-std=c++17", "-O1", "-gline-tables-only", "-D_GLIBCXX_ASSERTIONS"]
    subprocess.run([*compiling, *checks, "-I.", *SOURCES, entry], cwd=scratch, check=True)
    corpus = options.corpus or scratch / "corpus"
    corpus.mkdir(exist_ok=True)
    rng = random.Random(options.seed)
    odd = [("decide", odd_snapshot(rng) | {"bot": "kettle"}) for _ in range(300)]
    for number, (name, message) in enumerate([*game_calls(options.seed, 1000), *odd]):
        decider, message = Decider(), message | {"table": "t"}
        in_python(decider, name, message)
        lines = f"{name}\t{as_text(message)}\n"
        lines += f"restore\tt\t{as_text(decider.save('t'))}\n" * (number % 10 == 0)
        (corpus / f"seed{number}").write_text(lines, encoding="utf-8")
    limits = [
        f"-max_total_time={options.seconds}",
        "-timeout=10",
        "-print_final_stats=1",
        "-print_funcs=0",
    ]
    return subprocess.run([scratch / "a.out", *limits, "-verbosity=0", corpus]).returncode


def main() -> int:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    checks = {"same": same, "compile": compile_only, "fuzz": fuzz}
    parser.add_argument("check", choices=checks)
    parser.add_argument(
        "--on", nargs="+", default=["node"], choices=["node", *BUILDS, "unity", "dll"]
    )
    parser.add_argument("--requests", type=int, default=100_000)
    parser.add_argument("--seconds", type=int, default=600, help="of fuzzing")
    parser.add_argument("--corpus", type=Path, help="a folder that keeps the fuzzer's finds")
    parser.add_argument("--seed", type=int, default=0)
    options = parser.parse_args()
    if options.check == "compile" and not set(options.on) <= set(BUILDS):
        parser.error(f"compile takes --on with any of {', '.join(BUILDS)}")
    os.environ.setdefault("WINEDEBUG", "-all")
    with TemporaryDirectory() as scratch:
        return checks[options.check](options, Path(scratch))


if __name__ == "__main__":
    sys.exit(main())
