"""Every table of docs/performance.md, each row beside its peer: `python benchmarks/speed.py`.

Run it on an idle machine, after `pip install ".[peers]"`: an editable install is not compiled.
"""

import argparse
import os
import platform
import re
from contextlib import redirect_stdout
from functools import partial
from importlib.metadata import version
from io import StringIO
from pathlib import Path

# As the command line does. Idle BLAS threads spin, and their time would count as ours.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")

import scaling
from replay import replay_row
from timing import print_markdown

import arena
import cards
from railbird.arena.bench import bench
from railbird.equity.jobs import core_count

PEERS = ("open_spiel", "pokerkit", "xiapl", "eval7", "poker-equity")
PAGE = Path(__file__).parents[1] / "docs" / "performance.md"
_BEGINS, _ENDS = "<!-- speed.py begins -->\n", "<!-- speed.py ends -->\n"


def processor() -> str:
    listing = Path("/proc/cpuinfo")
    named = re.search(r"model name\s*: (.*)", listing.read_text()) if listing.exists() else None
    return named[1] if named else platform.processor()


def describe_machine() -> str:
    build = bench(hands=6)
    return (
        f"{processor()}, {core_count()} cores, {build.instruction_set}; {platform.system()}; "
        f"Python {platform.python_version()}; Railbird {'' if build.compiled else 'un'}compiled; "
        f"{', '.join(f'{peer} {version(peer)}' for peer in PEERS)}."
    )


def report(ompeval: Path | None) -> None:
    print(describe_machine(), end="\n\n")
    extra = [partial(cards.beside_ompeval, ompeval, others) for others in (1, 5) if ompeval]
    print_markdown(row() for row in (*arena.ROWS, *cards.ROWS, *extra, replay_row))
    print()
    scaling.main()


def write_page(ompeval: Path | None) -> None:
    with redirect_stdout(StringIO()) as tables:
        report(ompeval)
    head, _, rest = PAGE.read_text(encoding="utf-8").partition(_BEGINS)
    tail = rest.partition(_ENDS)[2]
    PAGE.write_text(f"{head}{_BEGINS}\n{tables.getvalue()}\n{_ENDS}{tail}", encoding="utf-8")
    print(tables.getvalue())


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description="Measure Railbird beside its peers.")
    parser.add_argument("--write", action="store_true", help=f"put the tables in {PAGE.name}")
    parser.add_argument("--ompeval", type=Path, help="a library, as cards.py describes it")
    arguments = parser.parse_args()
    (write_page if arguments.write else report)(arguments.ompeval)
