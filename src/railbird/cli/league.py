from functools import partial
from math import comb
from pathlib import Path
from typing import Annotated, Any

import typer

from railbird.arena.units import CASH, RERUNS
from railbird.cli import options
from railbird.cli.output import long_play, print_json, warn
from railbird.outputs import check_output


def command(
    bots: Annotated[
        list[str],
        typer.Argument(metavar="BOT BOT...", help="Presets, my.toml, my_bot.py:name or cmd:..."),
    ],
    hands: Annotated[
        int, typer.Option(min=1, help="For each close pair. A clear one gets a third or more.")
    ] = CASH.usual_length,
    even: Annotated[bool, typer.Option("--even", help="Give every pair all of --hands.")] = False,
    seed: options.Seed = 0,
    seats: Annotated[int, typer.Option(help="Players at a table. Above 2, bots are mixed.")] = 2,
    game: options.Game = "holdem",
    stack: options.Stack = 100,
    ante: options.Ante = None,
    button_blind: options.ButtonBlind = None,
    sitting: Annotated[
        int | None,
        typer.Option(
            min=1, help="Hands that bots play before fresh ones sit.", show_default="5 to 200"
        ),
    ] = None,
    reruns: options.Reruns = RERUNS,
    forgive: options.Forgive = False,
    clock: options.Clock = None,
    results: Annotated[
        Path, typer.Option(metavar="FILE.jsonl", help="Where rounds are kept: a file or a folder.")
    ] = Path("leagues"),
    workers: options.Workers = None,
    scheduler: options.Scheduler = None,
    report: options.Report = None,
    json: options.Json = False,
) -> None:
    """Rank bots by a round robin, with the luck taken out and more hands for close pairs.

    Every round is kept. The same command resumes a league, and one with another bot or more
    --hands plays only what is new.

    Example: railbird league g48 gen3 kettle nit chump --report league.html
    """
    from railbird.arena.leagues.league import league
    from railbird.arena.leagues.report import write_league_report

    if report is not None:
        check_output(report, "a report", ".html", ".htm")
    given: dict[str, Any] = {"seats": seats, "game": game, "stack": stack, "ante": ante or 0}
    given |= {"button_blind": button_blind, "even": even, "sitting": sitting, "results": results}
    given |= {"forgive": forgive, "clock": clock, "reruns": reruns}
    play = partial(league, bots, hands, seed, workers=workers, scheduler=scheduler, **given)
    with long_play("hands", hands * comb(len(bots), 2), play) as result:
        if json:
            print_json(result.to_json())
        else:
            print(result)
        if changed := ", ".join(result.changed):
            warn(f"Earlier results of {changed} do not count: the bot or Railbird has changed.")
        for name, count in result.forgiven.items():
            warn(f"{name} was forgiven {count:,} times.")
        if not json or result.new_hands < result.hands or result.interrupted:
            played = f"{result.new_hands:,} new hands in {result.seconds:.1f} s"
            warn(f"Played {played}. All rounds are kept in {result.results}.")
        if report is not None and result.ranking:
            write_league_report(result, report)
