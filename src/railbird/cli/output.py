"""What commands print: JSON, tables, warnings and progress."""

import json
import sys
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from functools import partial
from typing import TypeVar

from railbird.errors import Interrupted, WorkersLost
from railbird.text import printable

Result = TypeVar("Result")


def print_json(value: object) -> None:
    """One strict JSON object on standard output."""
    print(json.dumps(value, allow_nan=False))


def warn(message: str) -> None:
    """A message on standard error, with users' text made harmless."""
    print("\n".join(map(printable, message.split("\n"))), file=sys.stderr)


def print_table(
    headers: Sequence[str], rows: Iterable[Sequence[str]], *, left: Sequence[int] = (0,)
) -> None:
    """A table of plain text. Columns are right-aligned, but for those in `left`."""
    from rich import box
    from rich.console import Console
    from rich.table import Table
    from rich.text import Text

    table = Table(box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False, collapse_padding=True)
    for column, header in enumerate(headers):
        table.add_column(header, justify="left" if column in left else "right", overflow="fold")
    for row in rows:
        table.add_row(*(Text(printable(cell)) for cell in row))
    # A pipe has no width, and a folded row would defeat grep.
    Console(width=None if sys.stdout.isatty() else 240).print(table)


@contextmanager
def long_play(plays: str, total: int | None, play: Callable[..., Result]) -> Iterator[Result]:
    """Call `play(progress=...)` under a bar, and give its result to print.

    If it is cut short, that is the result of what had finished, and the command then fails.
    """
    try:
        with progress_bar(plays.title(), total) as progress:
            result = play(progress=progress)
    except (Interrupted, WorkersLost) as stopped:
        warn(f"Interrupted after {stopped.result.to_json()[plays]:,} {plays}.")
        yield stopped.result
        raise
    yield result


@contextmanager
def progress_bar(label: str, total: int | None) -> Iterator[Callable[[int], None]]:
    """A bar on standard error. Call what it yields with each amount of work finished."""
    with _bar(label, total, counts=True) as update:
        yield lambda amount: update(advance=amount)


@contextmanager
def staged_bar() -> Iterator[Callable[[str, float], None]]:
    """A bar for work in stages. Call what it yields with a label and the share done."""
    with _bar("Starting", 1, counts=False) as update:
        yield lambda label, share: update(description=label, completed=min(share, 0.99))


@contextmanager
def _bar(label: str, total: int | None, *, counts: bool) -> Iterator[Callable[..., None]]:
    if not sys.stderr.isatty():
        yield lambda **_: None
        return
    from rich.console import Console
    from rich.progress import MofNCompleteColumn, Progress

    with Progress(
        *Progress.get_default_columns(),
        *[MofNCompleteColumn()] * counts,
        console=Console(stderr=True),
        transient=True,
        redirect_stdout=sys.stdout.isatty(),
    ) as bar:
        yield partial(bar.update, bar.add_task(label, total=total))
