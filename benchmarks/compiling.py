"""What mypyc gains: `python benchmarks/compiling.py`, after `pip install .`."""

import sys
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

sys.path.append(str(Path(__file__).parents[1] / "packaging"))

from check_installed import copy_uncompiled, run

import railbird

TABLES = {"g48": 3000, "kettle": 3000, "g5": 600}
TURNS = 7

if __name__ == "__main__":
    with TemporaryDirectory() as scratch:
        plain = copy_uncompiled(Path(railbird.__file__).parent, Path(scratch))
        for bot, hands in TABLES.items():
            bench = ("bench", *[bot] * 6, "--hands", str(hands))
            turns = [
                run(*bench, path=plain)["seconds"] / run(*bench)["seconds"] for _ in range(TURNS)
            ]
            print(f"Six {bot}: {median(turns):.1f} times as fast compiled", flush=True)
