from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from railbird.cli import options
from railbird.cli.output import print_json, print_table, progress_bar, warn

if TYPE_CHECKING:
    from railbird.arena.match import MatchResult

Scheduler = Annotated[
    str | None, typer.Option(metavar="ADDRESS", help="Play on this Dask scheduler's workers.")
]


def command(
    bots: Annotated[
        list[str],
        typer.Argument(metavar="BOT BOT...", help="A preset, my.toml or my_bot.py:name; 2 to 10."),
    ],
    hands: options.Hands = 10_000,
    seed: options.Seed = 0,
    workers: options.Workers = None,
    scheduler: Scheduler = None,
    game: options.Game = "holdem",
    stack: options.Stack = 100,
    ante: Annotated[float, typer.Option(metavar="BB", help="An ante from every player.")] = 0,
    straddle: Annotated[bool, typer.Option("--straddle", help="Straddle under the gun.")] = False,
    rake: Annotated[float, typer.Option(help="Share of each pot that sees a flop.")] = 0,
    rake_cap: Annotated[float | None, typer.Option(metavar="BB", help="The most rake.")] = None,
    sitting: options.Sitting = None,
    log: Annotated[Path | None, typer.Option(metavar="FILE.phhs", help="Write every hand.")] = None,
    profiles: Annotated[
        Path | None, typer.Option(metavar="DIR", help="Start from these stored profiles.")
    ] = None,
    predictions: Annotated[
        Path | None, typer.Option(metavar="FILE.jsonl", help="Log every read, on one core.")
    ] = None,
    forgive: options.Forgive = False,
    json: options.Json = False,
) -> None:
    """Play bots against each other on duplicate deals, and report their win rates.

    Example: railbird match g48 gen3@bet_flop_base=0.5 chump --hands 30000
    """
    from railbird.arena.match import MatchInterrupted, match

    try:
        with progress_bar("Hands", hands) as progress:
            result = match(
                bots,
                hands,
                seed,
                workers=workers,
                scheduler=scheduler,
                game=game,
                stack=stack,
                ante=ante,
                straddle=straddle,
                rake=rake,
                rake_cap=rake_cap,
                sitting=sitting,
                log=log,
                profiles=profiles,
                predictions=predictions,
                forgive=forgive,
                progress=progress,
            )
    except MatchInterrupted as stopped:
        result = stopped.result
        warn(f"Interrupted after {result.hands:,} hands.")
    if json:
        print_json(result.to_json())
    elif result.hands:
        _print_standings(result)
    for player in result.players:
        if player.forgiven:
            warn(f"{player.name} was forgiven {player.forgiven:,} times.")
    if result.interrupted:
        raise typer.Exit(130)


def _print_standings(result: "MatchResult") -> None:
    from railbird.cli.stats import HEADINGS, format_rate

    print_table(
        ["Bot", "bb/100", "95%", *HEADINGS.values()],
        [
            [
                player.name,
                f"{player.bb_per_100:+.1f}",
                "" if player.ci95 is None else f"±{player.ci95:.1f}",
                *(
                    "-" if rate is None else format_rate(key, rate)
                    for key, rate in player.stats.items()
                ),
            ]
            for player in result.players
        ],
    )
    print(f"\n{result.hands:,} hands in {result.seconds:.1f} s")
