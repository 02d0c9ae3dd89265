"""`railbird results`: what a player of the library won."""

import shutil
import sys
from pathlib import Path
from typing import Annotated, Any, Final

import typer

from railbird.cli.library_use import CONDITIONS, amount, opened, with_filter
from railbird.cli.options import Json, LibraryFile, Report
from railbird.cli.output import print_json, print_table, warn
from railbird.html_report import BLUE, ORANGE, HtmlReport, line
from railbird.interval import Estimate
from railbird.outputs import check_output
from railbird.store.library.filter import Filter
from railbird.study.results import Period, results
from railbird.text import counted, printable

Row = dict[str, Any]

_CURVES: Final = {
    "total": ("Total", "#23893f"),
    "showdown": ("Showdown", BLUE),
    "non_showdown": ("Non-showdown", "#c8372d"),
    "expected": ("All-in value", ORANGE),
}
_SPLITS: Final = ("stakes", "seat", "date")
_BARS: Final = "▁▂▃▄▅▆▇█"
_BESIDE_THE_GRAPH: Final = 26
_LEGEND: Final = (
    "± is a 95% interval. All-in value counts each all-in at its equity, whoever won it.\n"
    "Rake is what was taken from the pots won."
)


@with_filter(*CONDITIONS)
def command(
    name: Annotated[str, typer.Argument(metavar="NAME", help="The player.")],
    *,
    wanted: Filter,
    library: LibraryFile = None,
    by: Annotated[Period | None, typer.Option(help="Group the dates by this period.")] = None,
    report: Report = None,
    as_json: Json = False,
) -> None:
    """Say what a player won: net, bb/100, rake and all-in value, by stakes, seat and date.

    Example: railbird results Hero --since 2026-01-01 --report results.html
    """
    if report is not None:
        check_output(report, "a report", ".html")
    with opened(library) as hands:
        found = results(hands, wanted.of_player(name), by)
    if report is not None and found["accounts"]:
        _write_report(name, found["accounts"], report)
    if as_json:
        print_json(found)
        return
    for account in found["accounts"]:
        _print_account(account)
    print(_LEGEND if found["accounts"] else "No hand with a result matches.")
    if found["unsettled"]:
        print(
            f"Left out, as the record does not say who won: {counted(found['unsettled'], 'hand')}."
        )


def _title(account: Row) -> str:
    money = "tournaments" if account["tournament"] else account["currency"]
    who = " at ".join(filter(None, [account["name"], account["room"]]))
    return ", ".join(filter(None, [who, money]))


def _verdict(account: Row) -> str:
    rate, hands = (
        Estimate(account["bb_per_100"], account["ci95"]),
        counted(account["hands"], "hand"),
    )
    unit = "chips" if account["tournament"] else account["currency"] or ""
    net = f"{account['bb']:+,.1f} big blinds"
    if account["net"] is not None:
        net = f"{amount(account['net'], cents=bool(account['currency']))} {unit}".rstrip()
    doubt = "" if rate.sign else " That is too few hands to tell a winner from a loser."
    return f"{net} in {hands}: {rate} bb/100.{doubt}"


def _table(account: Row, split: str) -> tuple[list[str], list[list[str]]]:
    in_money, cents = account["net"] is not None, bool(account["currency"])

    def cells(label: str, row: Row) -> list[str]:
        net, worth = (
            row[key] for key in (("net", "all_in_net") if in_money else ("bb", "all_in_bb"))
        )
        return [
            label,
            f"{row['hands']:,}",
            amount(net, cents=cents),
            str(Estimate(row["bb_per_100"], row["ci95"])),
            amount(worth, cents=cents),
            str(Estimate(row["all_in_bb_per_100"], row["all_in_ci95"])),
            amount(row["rake"], "", cents=cents),
        ]

    rows = [cells(row[split] or "undated", row) for row in account[f"by_{split}"]]
    if split == "stakes" and len(rows) > 1:
        rows.append(cells("All", account))
    net = "Net" if in_money else "Net bb"
    return [split.capitalize(), "Hands", net, "bb/100", "All-in value", "bb/100", "Rake"], rows


def _print_account(account: Row) -> None:
    print(printable(_title(account)))
    print(printable(_verdict(account)), end="\n\n")
    if sys.stdout.encoding.lower().startswith("utf"):
        _print_graph(account)
    for split in _SPLITS:
        if split != "date" or account["by_date"][-1]["date"]:
            print()
            print_table(*_table(account, split))
    print()


def _print_graph(account: Row) -> None:
    curves = account["graph"]["money"] or account["graph"]["bb"]
    low, high = min(map(min, curves.values())), max(map(max, curves.values()))
    room = max(10, shutil.get_terminal_size().columns - _BESIDE_THE_GRAPH)
    for key, (label, _) in _CURVES.items():
        points, width = curves[key], min(room, len(curves[key]))
        sampled = [points[round(at * (len(points) - 1) / (width - 1))] for at in range(width)]
        bars = [_BARS[round(7 * (point - low) / ((high - low) or 1))] for point in sampled]
        print(f"{label:<13}{''.join(bars)} {amount(points[-1], cents=bool(account['currency']))}")


def _write_report(name: str, accounts: list[Row], path: Path) -> None:
    page = HtmlReport(f"Results of {name}", "", _LEGEND.replace("\n", " "))
    for account in accounts:
        graph = account["graph"]
        curves = graph["money"] or graph["bb"]
        unit = (account["currency"] or "Chips") if graph["money"] else "Big blinds"
        traces = [line(it[0], graph["hands"], curves[key], it[1]) for key, it in _CURVES.items()]
        tables = [page.table(*_table(account, split)) for split in _SPLITS]
        chart = page.chart(traces, "Hands", unit)
        page.section(_title(account), _verdict(account), chart, "<br>".join(tables), wide=True)
    page.write(path)
    warn(f"Wrote {path}")
