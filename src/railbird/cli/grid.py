"""The 13×13 grid of starting hands, in a terminal."""

from collections.abc import Sequence
from typing import Final

from rich.console import Console
from rich.text import Text

from railbird.cards.holdings import CLASS_NAMES

_EMPTY: Final = "grey50 on grey11"
_SHADES: Final = (
    "white on #14351f",
    "white on #1b5e32",
    "white on #23864a",
    "black on #4cc273",
    "black on #a5f0b8",
)


def shade(share: float) -> str:
    """A Rich style for a cell that is this full, from 0 to 1."""
    return _SHADES[min(len(_SHADES) - 1, int(share * len(_SHADES)))] if share > 0 else _EMPTY


def print_grid(labels: Sequence[str], styles: Sequence[str], *, lowest_rank: int = 0) -> None:
    """Draw 169 labels in the order of `CLASS_NAMES`, each in its Rich style.

    A pipe gets no colours, so the labels alone must tell the story.
    """
    console = Console(highlight=False)
    width = max(map(len, labels))
    for row in range(13 - lowest_rank):
        cells = range(13 * row, 13 * row + 13 - lowest_rank)
        line = Text.assemble(*((f" {labels[cell]:<{width}} ", styles[cell]) for cell in cells))
        console.print(line, soft_wrap=True)


def print_shares(shares: Sequence[float], *, least: float = 0.05, lowest_rank: int = 0) -> None:
    """Draw a range: shaded by each class's share, and a dot for those under `least`."""
    shown = [share if share >= least else 0.0 for share in shares]
    labels = [name if share else " · " for name, share in zip(CLASS_NAMES, shown, strict=True)]
    print_grid(labels, [shade(share) for share in shown], lowest_rank=lowest_rank)
