"""Check the Railbird that this Python has installed, from a folder outside the checkout.

    python packaging/check_installed.py [--compiled]

Every file of the source must be there, `match`, `solve` and `serve` must work, and the installed
modules must make the same decisions, and the same export, as their own source does uncompiled.
It prints a digest of the decisions and the solve, by which to compare two builds on one machine.
"""

import argparse
import filecmp
import json
import os
import platform
import re
import shutil
import subprocess
import sys
import tempfile
import urllib.request
from hashlib import sha256
from importlib import import_module
from importlib.machinery import EXTENSION_SUFFIXES
from importlib.util import find_spec
from pathlib import Path
from typing import Any
from urllib.parse import urljoin

SOURCE = Path(__file__).resolve().parents[1] / "src" / "railbird"
COMMAND = [sys.executable, "-m", "railbird"]
TABLES = (
    ["g48", "g47", "gen3", "tight_aggressive", "flock", "chump"],
    ["best", "gen2", "kettle", "trapdoor"],
)
RIVER = "--board Ks9h4d2c7s --oop AA,33 --ip QQ --pot 100 --stack 100 --bet a --raise none"
ACES = {
    "small_blind": 1,
    "big_blind": 2,
    "button": 0,
    "seat": 0,
    "players": [{"stack": 200}, {"stack": 200}],
    "hole": "AhAs",
}


def require(holds: object, complaint: str) -> None:
    if not holds:
        sys.exit(f"The install is broken: {complaint}")


def run(*arguments: str, path: Path | None = None) -> Any:
    environment = {**os.environ, "PYTHONPATH": str(path or "")}
    output = subprocess.check_output([*COMMAND, *arguments, "--json"], env=environment)
    return json.loads(output)


def check_files(package: Path) -> None:
    """Presets, tables, pages, `py.typed` and the stub, and the source of compiled modules too."""
    require(package != SOURCE, "railbird is imported from the checkout")
    built = (".pyc", *EXTENSION_SUFFIXES)
    for file in SOURCE.rglob("*"):
        if file.is_file() and not file.name.endswith(built):
            name = file.relative_to(SOURCE)
            require((package / name).is_file(), f"{name} is missing")


def check_instruction_set() -> None:
    """A build that overlooks the processor's vectors gives the same results, only slower."""
    if (sys.platform, platform.machine()) == ("linux", "x86_64"):
        flags = set(Path("/proc/cpuinfo").read_text().split())
        best = "avx512" if "avx512bw" in flags else "avx2" if "avx2" in flags else "portable"
        found = import_module("railbird.equity._kernel").BEST_SIMD
        require(found == best, f"the kernel finds {found} on a processor with {best}")


def check_match() -> None:
    result = run("match", *TABLES[0], "--hands", "2400", "--workers", "2")
    require(result["hands"] == 2400, f"a match of 2,400 hands played {result['hands']}")
    require(abs(sum(player["bb_per_100"] for player in result["players"])) < 1e-6, "chips leak")


def check_solve() -> list[float]:
    """With a pot-sized bet, the aces and half of the threes take the pot: 3/4 of the range."""
    ev: list[float] = run("solve", *RIVER.split(), "--target", "0.1", "--workers", "2")["ev"]
    require(abs(ev[0] - 75) < 0.2, f"a river that is worth 75 was solved as {ev[0]}")
    return ev


def copy_uncompiled(package: Path, plain: Path) -> Path:
    """A folder from which the same Railbird imports, with only its kernel compiled."""
    shutil.copytree(package, plain / "railbird")
    for suffix in EXTENSION_SUFFIXES:
        for file in plain.rglob(f"*{suffix}"):
            if file.with_name(file.name.split(".")[0] + ".py").exists():
                file.unlink()
    return plain


def check_digests(package: Path, compiled: bool) -> list[str]:
    plain, digests = copy_uncompiled(package, Path("plain").resolve()), []
    for table in TABLES:
        ours, theirs = (run("bench", *table, "--hands", "600", path=p) for p in (None, plain))
        require(ours["compiled"] or not compiled, "the hot modules are not compiled")
        require(not theirs["compiled"], "the uncompiled source could not be run")
        require(ours["digest"] == theirs["digest"], f"uncompiled, {table} decide differently")
        digests.append(ours["digest"])
    for out, path in (("ours", None), ("theirs", plain)):
        run("export", "kettle", "--for", "c", "--out", out, path=path)
    same = filecmp.cmp("ours/railbird.cpp", "theirs/railbird.cpp", shallow=False)
    require(same, "uncompiled, it exports another runtime")
    return digests


def check_serve() -> None:
    command = [*COMMAND, "serve", "--port", "0", "--data", "data"]
    browser = urllib.request.build_opener(urllib.request.ProxyHandler({}))
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
        try:
            assert server.stdout is not None
            address = re.search(r"http://127\.0\.0\.1:\d+", server.stdout.readline())
            require(address, "the server did not start")
            assert address is not None
            page = browser.open(address[0], timeout=60).read().decode()
            assets = re.findall(r'(?:src|href)="([^"]+)"', page)
            require(
                any(asset.endswith(".js") for asset in assets), "the first page loads no script"
            )
            for asset in assets:
                content = browser.open(urljoin(address[0], asset), timeout=60).read()
                require(content, f"{asset} is empty")
            answer = browser.open(f"{address[0]}/v1/decide", json.dumps(ACES).encode(), timeout=60)
            require(json.load(answer)["action"] != "fold", "the server folds aces")
        finally:
            server.terminate()


def main() -> None:
    parser = argparse.ArgumentParser(description="Check an installed Railbird.")
    parser.add_argument("--compiled", action="store_true", help="require the mypyc modules")
    compiled = parser.parse_args().compiled
    found = find_spec("railbird")
    if found is None or found.origin is None:
        sys.exit(f"Railbird is not installed for {sys.executable}")
    package = Path(found.origin).resolve().parent
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as scratch:
        os.chdir(scratch)
        check_files(package)
        check_instruction_set()
        check_match()
        results = [check_solve(), check_digests(package, compiled)]
        check_serve()
    print(f"{package} is sound, with digest {sha256(repr(results).encode()).hexdigest()[:16]}")


if __name__ == "__main__":
    main()
