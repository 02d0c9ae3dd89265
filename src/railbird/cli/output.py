"""What commands print: JSON, tables, warnings and progress."""

import json
import sys
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from functools import partial
from shutil import get_terminal_size
from textwrap import TextWrapper
from typing import Final, TypeVar

from railbird.errors import Interrupted, WorkersLost
from railbird.text import printable

Result = TypeVar("Result")

_PROSE_WIDTH: Final = 96
_MOST_FOLDED_ROWS: Final = 500
"""Rich measures and folds each cell, which takes half a minute for a large room's players."""


def print_json(value: object) -> None:
    """One strict JSON object on standard output."""
    print(json.dumps(value, allow_nan=False))


def warn(message: str) -> None:
    """A message on standard error, with users' text made harmless."""
    print("\n".join(map(printable, message.split("\n"))), file=sys.stderr)


def say(paragraph: str, mark: str = "", indent: str | None = None) -> None:
    """Print it after `mark`, with its later lines as far in, or else after `indent`."""
    # A pipe has no width unless $COLUMNS gives one, and a folded line would defeat grep.
    width = min(get_terminal_size((0, 0)).columns, _PROSE_WIDTH) or sys.maxsize
    later = " " * len(mark) if indent is None else indent
    print(TextWrapper(width, mark, later, break_on_hyphens=False).fill(printable(paragraph)))


def print_table(
    headers: Sequence[str], rows: Iterable[Sequence[str]], *, left: Sequence[int] = (0,)
) -> None:
    """A table of plain text. Columns are right-aligned, but for those in `left`."""
    from rich import box
    from rich.console import Console
    from rich.table import Table
    from rich.text import Text

    cells = [[printable(cell) for cell in row] for row in rows]
    if len(cells) > _MOST_FOLDED_ROWS:
        _print_unfolded([list(headers), *cells], left)
        return
    table = Table(box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False, collapse_padding=True)
    for column, header in enumerate(headers):
        table.add_column(header, justify="left" if column in left else "right", overflow="fold")
    for row in cells:
        table.add_row(*map(Text, row))
    # A pipe has no width, and a folded row would defeat grep.
    Console(width=None if sys.stdout.isatty() else 240).print(table)


def _print_unfolded(rows: list[list[str]], left: Sequence[int]) -> None:
    from rich.cells import cell_len

    widths = [max(map(cell_len, column)) for column in zip(*rows, strict=True)]
    for number, row in enumerate(rows):
        gaps = [" " * (width - cell_len(cell)) for width, cell in zip(widths, row, strict=True)]
        print(*[c + gaps[at] if at in left else gaps[at] + c for at, c in enumerate(row)], sep="  ")
        if not number:
            print("─" * (sum(widths) + 2 * len(widths) - 2))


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
