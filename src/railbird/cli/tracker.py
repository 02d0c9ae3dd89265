"""Players' statistics as a tracker's table."""

import shutil
import sys
from collections.abc import Mapping, Sequence
from typing import Final, NamedTuple

from railbird.cli.output import print_table

HEADINGS: Final = {
    "vpip": "VPIP",
    "pfr": "PFR",
    "three_bet": "3-bet",
    "af": "AF",
    "wtsd": "WTSD",
    "cbet": "C-bet",
    "fold_to_cbet": "F-cbet",
    "fold_to_bet": "F-bet",
}
LEGEND: Final = (
    "Rates are percentages, with their chances in brackets. AF is bets and raises per call.\n"
    "F-cbet is folding to a continuation bet, and F-bet to any bet or raise after the flop."
)


class StatRow(NamedTuple):
    """One line of a tracker's table."""

    name: str
    hands: int
    pairs: Mapping[str, tuple[int, int]]
    type: str = ""


def format_rate(key: str, rate: float) -> str:
    return f"{rate:.1f}" if key == "af" else f"{100 * rate:.0f}"


def stat_cells(pairs: Mapping[str, tuple[int, int]]) -> tuple[list[str], list[str]]:
    """Each statistic's rate, and its sample in brackets. VPIP's and PFR's is the hands."""
    rates, samples = [], []
    for key, (hits, chances) in pairs.items():
        sample = hits + chances if key == "af" else chances
        rates.append(format_rate(key, hits / chances) if chances else "∞" if hits else "-")
        samples.append(f"({sample:,})" if sample and key not in ("vpip", "pfr") else "")
    return rates, samples


def print_stats(heading: str, rows: Sequence[StatRow]) -> None:
    """A line for each row; in a narrow terminal two, with the type and samples underneath."""
    typed = any(row.type for row in rows)
    wide, stacked = [[heading, *["Type"] * typed, "Hands", *HEADINGS.values()]], []
    for row in rows:
        rates, samples = stat_cells(row.pairs)
        cells = [f"{rate} {sample}".rstrip() for rate, sample in zip(rates, samples, strict=True)]
        wide.append([row.name, *[row.type] * typed, f"{row.hands:,}", *cells])
        stacked += [[row.name, f"{row.hands:,}", *rates], [f" {row.type}", "", *samples]]
    width = sum(max(map(len, column)) + 2 for column in zip(*wide, strict=True))
    if sys.stdout.isatty() and width > shutil.get_terminal_size().columns:
        print_table([heading, "Hands", *HEADINGS.values()], stacked)
    else:
        print_table(wide[0], wide[1:], left=range(1 + typed))
