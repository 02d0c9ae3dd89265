"""A chart as an SVG picture that stands alone."""

from html import escape
from pathlib import Path
from typing import Final

from railbird.bots.personas.chart import IN_RANGE, Cell, Chart
from railbird.text import printable

COLOURS: Final = {
    "all_in": "#7b3fa0",
    "raise": "#c8442f",
    "call": "#1f7f8c",
    "fold": "#2b3038",
    IN_RANGE: "#23864a",
}
_BACKGROUND: Final = "#14171c"
_LETTERING: Final = 'font-family="system-ui, sans-serif" font-size="13" fill="#fff">'
_CELL: Final = 44
_MARGIN: Final = 16
_HEAD: Final = 44
_FOOT: Final = 44
_LETTER_WIDTH: Final = 0.58  # Of the font's size, on the wide side.


def chart_svg(chart: Chart) -> str:
    """Each cell is split by how often it takes each action; hovering gives the reasons."""
    side = 13 - chart.variant.lowest_rank
    width, height = side * _CELL + 2 * _MARGIN, _HEAD + side * _CELL + _FOOT
    title = printable(chart.title)
    title = title if len(title) <= 100 else title[:99] + "…"
    size = min(16.0, side * _CELL / (_LETTER_WIDTH * max(len(title), 1)))
    parts = [
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {width} {height}" width="{width}" '
        f'height="{height}" {_LETTERING}',
        f"<title>{escape(title)}</title>",
        f'<rect width="{width}" height="{height}" fill="{_BACKGROUND}"/>',
        f'<text x="{_MARGIN}" y="28" font-size="{size:.1f}" font-weight="600">'
        f"{escape(title)}</text>",
    ]
    cells = {cell.index: cell for cell in chart.cells}
    for row in range(side):
        for column in range(side):
            index = 13 * row + column
            x, y = _MARGIN + column * _CELL, _HEAD + row * _CELL
            parts.append(_cell(cells.get(index, Cell(index, {})), x, y))
    shown = [(key, total) for key, total in chart.totals.items() if total]
    for place, (key, total) in enumerate(shown):
        x, y = _MARGIN + place * min(130, side * _CELL // len(shown)), height - 28
        parts.append(
            f'<rect x="{x}" y="{y}" width="14" height="14" fill="{COLOURS[key]}" stroke="#59616d"/>'
            f'<text x="{x + 19}" y="{y + 12}">{chart.legend[key]} {total:.1%}</text>'
        )
    return "\n".join([*parts, "</svg>\n"])


def is_chart(path: Path) -> bool:
    with path.open("rb") as file:
        return file.readline(300).rstrip().endswith(_LETTERING.encode())


def _cell(cell: Cell, x: int, y: int) -> str:
    inner = _CELL - 2
    reasons = [f"{cell.shares[key]:.0%} {reason}" for key, reason in cell.reasons.items() if reason]
    tip = "\n".join([cell.hand, *reasons])
    parts = [
        f'<g transform="translate({x} {y})"><title>{escape(tip)}</title>',
        f'<rect width="{inner}" height="{inner}" fill="{COLOURS["fold"]}"/>',
    ]
    filled = 0.0
    for key, share in cell.shares.items():
        if share and key != "fold":
            parts.append(
                f'<rect x="{filled:.1f}" width="{share * inner:.1f}" height="{inner}" '
                f'fill="{COLOURS[key]}"/>'
            )
            filled += share * inner
    ink = "#fff" if filled else "#98a1ad"
    parts.append(f'<text x="{inner / 2:g}" y="26" text-anchor="middle" fill="{ink}">{cell.hand}')
    return "".join([*parts, "</text></g>"])
