"""One self-contained HTML page of text, tables and charts. Users' text stays text in all three."""

import json
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from html import escape
from pathlib import Path
from typing import Any, Final

from railbird.outputs import starts_with, write_output
from railbird.text import printable

Trace = dict[str, Any]

BLUE: Final = "#1f6fb2"
ORANGE: Final = "#d9730d"
GREY: Final = "#8a929b"

_STYLE: Final = """
body { font: 15px/1.5 system-ui, sans-serif; color: #1d242b; background: #fff; margin: 0 auto;
  max-width: 1100px; padding: 24px 16px; overflow-wrap: anywhere; }
h1 { font-size: 26px; margin: 0; }
h2 { font-size: 17px; margin: 20px 0 0; }
.lead { font-size: 19px; margin: 8px 0; }
.note { color: #59626b; margin: 2px 0; }
main { display: grid; grid-template-columns: repeat(2, minmax(0, 1fr)); gap: 0 32px; }
.wide { grid-column: 1 / -1; }
@media (max-width: 760px) { section { grid-column: 1 / -1; } }
.chart { height: 320px; }
.scroll { overflow: auto; max-height: 480px; }
table { border-collapse: collapse; width: 100%; font-variant-numeric: tabular-nums; }
th, td { padding: 4px 8px; border-bottom: 1px solid #e2e6ea; text-align: right;
  white-space: nowrap; }
th:first-child, td:first-child { text-align: left; white-space: normal; }
.whole { max-height: none; }
.whole tr > :first-child { position: sticky; left: 0; background: #fff; min-width: 10.5em; }
@media (max-width: 480px) { .whole { font-size: 13px; } .whole td, .whole th { padding: 4px; } }
small { display: block; font-weight: normal; color: #59626b; }
"""
_DRAW: Final = """
const charts = JSON.parse(document.getElementById("charts").textContent);
document.querySelectorAll(".chart").forEach((node, index) => Plotly.newPlot(
  node, charts[index].data, charts[index].layout, {responsive: true, displayModeBar: false}));
"""
_POLICY: Final = (
    "default-src 'none'; script-src 'unsafe-inline' 'unsafe-eval'; style-src 'unsafe-inline'; "
    "img-src data: blob:"
)
_OPENING: Final = (
    '<!doctype html><html lang="en"><meta charset="utf-8">'
    '<meta name="viewport" content="width=device-width, initial-scale=1">'
    f'<meta http-equiv="Content-Security-Policy" content="{_POLICY}">'
)


@dataclass(frozen=True)
class TableCell:
    """In a table: text that a `colour` makes bold and shaded, with a smaller line `below` it."""

    text: str
    colour: str = ""
    below: str = ""


def label(text: object) -> str:
    """Text for a chart. Plotly reads tags in it, and undoes these three entities."""
    return escape(printable(str(text)), quote=False)


def line(name: str, x: Sequence[Any], y: Sequence[Any], colour: str, **style: Any) -> Trace:
    return {
        "name": label(name),
        "x": x,
        "y": y,
        "mode": "lines",
        "line": {"color": colour, **style},
    }


def band(x: Sequence[Any], y: Sequence[float], halves: Sequence[float], colour: str) -> Trace:
    """The 95% interval around a line."""
    upper = [middle + half for middle, half in zip(y, halves, strict=True)]
    lower = [middle - half for middle, half in zip(y, halves, strict=True)]
    outline = line("95% interval", [*x, *x[::-1]], [*upper, *lower[::-1]], colour, width=0)
    return outline | {"fill": "toself", "fillcolor": colour + "26", "hoverinfo": "skip"}


def error_bars(halves: Sequence[float | None], colour: str) -> dict[str, Any]:
    return {"array": [half or 0 for half in halves], "color": colour, "thickness": 1, "width": 0}


class HtmlReport:
    def __init__(self, title: str, lead: str, note: str) -> None:
        self._title = _text(title)
        self._head = f'<p class="lead">{_text(lead)}</p><p class="note">{_text(note)}</p>'
        self._sections: list[str] = []
        self._charts: list[dict[str, Any]] = []

    def section(self, heading: str, note: str, *parts: str, wide: bool = False) -> None:
        """`parts` come from `chart` and `table`, in the order of the page."""
        self._sections.append(
            f'<section class="{"wide" * wide}"><h2>{_text(heading)}</h2>'
            f'<p class="note">{_text(note)}</p>{"".join(parts)}</section>'
        )

    def chart(
        self, traces: list[Trace], x: str, y: str, categories: str = "", height: int = 0
    ) -> str:
        """`categories` holds the letter of each axis whose values are names."""
        layout: dict[str, Any] = {
            "margin": {"l": 60, "r": 16, "t": 32, "b": 48},
            "font": {"family": "system-ui, sans-serif"},
            "showlegend": len(traces) > 1,
            "legend": {"orientation": "h", "x": 0, "y": 1, "yanchor": "bottom"},
        }
        for letter, title in (("x", x), ("y", y)):
            axis = {"title": {"text": label(title)}, "automargin": True, "zerolinecolor": GREY}
            layout[f"{letter}axis"] = axis | ({"type": "category"} if letter in categories else {})
        self._charts.append({"data": traces, "layout": layout})
        style = f' style="height: {height}px"' if height else ""
        return f'<div class="chart"{style}></div>'

    def table(
        self, headers: Sequence[str], rows: Iterable[Sequence[str | TableCell]], whole: bool = False
    ) -> str:
        """A `whole` table shows every row, and keeps its first column in sight."""
        head = "".join([f"<th>{_text(header)}</th>" for header in headers])
        body = ["".join(map(_cell, row)) for row in rows]
        lines = "".join([f"<tr>{cells}</tr>" for cells in (head, *body)])
        return f'<div class="scroll{" whole" * whole}"><table>{lines}</table></div>'

    def write(self, path: str | Path) -> None:
        from plotly.offline import get_plotlyjs

        charts = json.dumps(self._charts, allow_nan=False).replace("<", "\\u003c")
        page = (
            f"{_OPENING}<title>{self._title}</title><style>{_STYLE}</style>"
            f"<h1>{self._title}</h1>{self._head}<main>{''.join(self._sections)}</main>"
            f'<script id="charts" type="application/json">{charts}</script>'
            f"<script>{get_plotlyjs()}</script><script>{_DRAW}</script></html>"
        )
        write_output(Path(path), page, starts_with(_OPENING))


def _cell(cell: str | TableCell) -> str:
    if isinstance(cell, str):
        return f"<td>{_text(cell)}</td>"
    style = f' style="background: {cell.colour}26; font-weight: 600"' if cell.colour else ""
    below = f"<small>{_text(cell.below)}</small>" if cell.below else ""
    return f"<td{style}>{_text(cell.text)}{below}</td>"


def _text(text: str) -> str:
    return escape(printable(text))
