"""A league's result in sentences, and as text for a terminal of 80 columns."""

from collections.abc import Iterator
from textwrap import fill
from typing import Final

from rich.cells import cell_len, set_cell_size

from railbird.arena.leagues.result import LeagueResult
from railbird.arena.units import CASH
from railbird.interval import Estimate
from railbird.text import printable

WIDTH: Final = 80
_NARROWEST_NAME: Final = 12
_READABLE_NAME: Final = 16
_NAMED_AT_MOST: Final = 3


def extent(result: LeagueResult) -> str:
    terms, hands = result.terms, [pair.hands for pair in result.pairs]
    table = "heads-up" if terms.heads_up else f"at tables of {terms.seats}"
    each = " to ".join([f"{count:,}" for count in sorted({min(hands), max(hands)})])
    return (
        f"{len(result.ranking)} bots played {result.hands:,} hands of {terms.game} {table}, "
        f"{each} for each pair."
    )


def ranking_note(result: LeagueResult) -> str:
    against = (
        "averaged over its opponents"
        if result.terms.heads_up
        else "at a table drawn from the league"
    )
    return f"Each bot's win rate {against}, with a 95% interval."


def cells_note(result: LeagueResult) -> str:
    if result.terms.heads_up:
        return "What the row wins from the column, in bb/100."
    return "The row's win rate less the column's where both sit, in bb/100."


def findings(result: LeagueResult) -> Iterator[str]:
    for circle in result.circles:
        chain = ", which beats ".join([*circle[1:], circle[0]])
        yield f"Results go round in a circle: {circle[0]} beats {chain}."
    if result.circles:
        yield "So the ranking depends on who else is in the league."
    if len(result.too_close) > _NAMED_AT_MOST:
        places = {placing.name: place for place, placing in enumerate(result.ranking, 1)}
        neighbours = ", ".join([f"{places[a]} from {places[b]}" for a, b in result.too_close])
        yield f"The ranking cannot tell place {neighbours}."
    elif result.too_close:
        neighbours = ", or ".join([f"{above} from {below}" for above, below in result.too_close])
        yield f"The ranking cannot tell {neighbours}."
    else:
        yield "Every bot is clearly ahead of the next in the ranking."


def cautions(result: LeagueResult) -> Iterator[str]:
    if result.interrupted:
        yield "The league was cut short."
    for name in result.edited:
        yield f"{name} changed while the league ran, so its later rounds are not kept."
    if result.sitting < CASH.shortest_sitting / 2:
        yield (
            f"No bot sat for more than {result.sitting} hands, which is too few for one that "
            "learns. Play more hands, or set --sitting."
        )


def as_text(result: LeagueResult) -> str:
    if not result.ranking:
        return "Not every pair has met, so there is no ranking yet."
    paragraphs = [
        [extent(result), ranking_note(result)],
        _ranking(result),
        [cells_note(result), "A star marks a settled pair: its 95% interval leaves out zero."],
        *_cross_table(result),
        [*findings(result), *_open_pairs(result), *cautions(result)],
    ]
    return "\n\n".join(["\n".join(map(_wrapped, lines)) for lines in paragraphs])


def shortened(name: str, width: int) -> str:
    """Without its middle, since versions of one bot differ at the end."""
    name = printable(name)
    if cell_len(name) <= width:
        return name
    head = (width - 1) // 2
    return f"{set_cell_size(name, head)}…{set_cell_size(name[::-1], width - 1 - head)[::-1]}"


def _wrapped(line: str) -> str:
    line = printable(line)
    return fill(line, WIDTH, break_on_hyphens=False) if len(line) > WIDTH else line


def _ranking(result: LeagueResult) -> list[str]:
    rates = [str(placing.rate).partition(" ± ") for placing in result.ranking]
    mean, half = [max([len(rate[part]) for rate in rates]) for part in (0, 2)]
    rows = [["", "bb/100", "Hands", "Bot"]]
    for place, (placing, rate) in enumerate(zip(result.ranking, rates, strict=True), 1):
        figure = f"{rate[0]:>{mean}}{rate[1]}{rate[2]:>{half}}"
        rows.append([str(place), figure, f"{placing.hands:,}", printable(placing.name)])
    widths = [max(2, *[len(row[column]) for row in rows]) for column in range(3)]
    lines = []
    for *figures, name in rows:
        start = "  ".join([*map(str.rjust, figures, widths), ""])
        lines += fill(name, WIDTH, initial_indent=start, subsequent_indent=" " * len(start)).split(
            "\n"
        )
    return lines


def _cross_table(result: LeagueResult) -> Iterator[list[str]]:
    """Columns go by rank. Where they cannot all fit, the table comes in several parts."""
    names = [placing.name for placing in result.ranking]
    longest = max([cell_len(printable(name)) for name in names])
    rates = [[None if a == b else result.cell(a, b) for b in names] for a in names]
    for decimals in (1, 0):
        cells = [[_cell(rate, decimals) for rate in row] for row in rates]
        width = 1 + max([len(cell) for row in cells for cell in row])
        room = WIDTH - 3 - width * len(names)
        if room >= min(longest, _READABLE_NAME):
            break
    label = min(longest, room if room >= _NARROWEST_NAME else _READABLE_NAME)
    across = (WIDTH - 3 - label) // width
    for first in range(0, len(names), across):
        columns = range(len(names))[first : first + across]
        lines = [" " * (3 + label) + "".join([f"{c + 1:>{width - 1}} " for c in columns])]
        for place, (name, row) in enumerate(zip(names, cells, strict=True), 1):
            shown = "".join([row[column].rjust(width) for column in columns])
            lines.append(f"{place:>2} {set_cell_size(shortened(name, label), label)}{shown}")
        yield [line.rstrip() for line in lines]


def _cell(rate: Estimate | None, decimals: int) -> str:
    return "- " if rate is None else f"{rate.mean:+z.{decimals}f}{'*' if rate.sign else ' '}"


def _open_pairs(result: LeagueResult) -> Iterator[str]:
    pairs = [pair for pair in result.pairs if pair.verdict == "undecided"]
    if len(pairs) > _NAMED_AT_MOST:
        yield f"{len(pairs)} pairs are still close. --json and --report give their intervals."
        return
    for pair in pairs:
        state = "Exactly level" if pair.ci95 == 0 else "Still close"
        yield f"{state}: {pair.a} against {pair.b}, {pair.rate} in {pair.hands:,} hands."
