from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from railbird.cli import options
from railbird.cli.output import long_play, print_json, print_table, warn

if TYPE_CHECKING:
    from railbird.arena.scoreboard import MatchResult, SeriesResult


def command(
    bots: Annotated[
        list[str],
        typer.Argument(metavar="BOT BOT...", help=f"2 to 10. {options.ANY_BOT}"),
    ],
    hands: Annotated[
        int | None,
        typer.Option(min=1, help="Hands dealt, rotations included.", show_default="10,000"),
    ] = None,
    seed: options.Seed = 0,
    workers: options.Workers = None,
    scheduler: options.Scheduler = None,
    game: options.Game = "holdem",
    sng: options.Sng = None,
    tournaments: options.Tournaments = None,
    stack: Annotated[
        float | None,
        typer.Option(metavar="BB", help="Every stack, reset each hand.", show_default="100"),
    ] = None,
    ante: options.Ante = None,
    button_blind: options.ButtonBlind = None,
    straddle: Annotated[bool, typer.Option("--straddle", help="Straddle under the gun.")] = False,
    rake: Annotated[float | None, typer.Option(help="Share of each pot that sees a flop.")] = None,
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
    clock: options.Clock = None,
    json: options.Json = False,
) -> None:
    """Play bots against each other on duplicate deals, and report their win rates.

    With --sng they play sit-and-gos, and too few bots for the table are repeated.

    Example: railbird match g48 gen3@bet_flop_base=0.5 chump --hands 30000
    """
    from railbird.arena.match import match, series
    from railbird.arena.units import SIT_AND_GO, length_of

    cash: dict[str, Any] = {"stack": stack, "ante": ante, "straddle": straddle or None}
    cash |= {"rake": rake, "rake_cap": rake_cap, "sitting": sitting, "predictions": predictions}
    cash["button_blind"] = button_blind
    length = length_of(sng, hands, tournaments, **cash)
    shared: dict[str, Any] = {"workers": workers, "scheduler": scheduler, "game": game}
    shared |= {"log": log, "profiles": profiles, "forgive": forgive, "clock": clock}
    if sng:
        length = length or SIT_AND_GO.usual_length
        play_series = partial(series, bots, sng, length, seed, **shared)
        with long_play("tournaments", length, play_series) as returns:
            _print(returns, json)
    else:
        shared |= {name: value for name, value in cash.items() if value is not None}
        length = length or 10_000
        with long_play("hands", length, partial(match, bots, length, seed, **shared)) as standings:
            _print(standings, json)


def _print(result: "MatchResult | SeriesResult", json: bool) -> None:
    from railbird.arena.scoreboard import MatchResult

    if json:
        print_json(result.to_json())
    elif result.hands and isinstance(result, MatchResult):
        _print_standings(result)
    elif not isinstance(result, MatchResult) and result.tournaments:
        _print_returns(result)
    for player in result.players:
        if player.forgiven:
            warn(f"{player.name} was forgiven {player.forgiven:,} times.")


def _print_standings(result: "MatchResult") -> None:
    from railbird.cli.tracker import HEADINGS, format_rate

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


def _print_returns(result: "SeriesResult") -> None:
    print_table(
        ["Bot", "% ROI", "95%", "Paid", "Won", "Mean place"],
        [
            [
                player.name,
                f"{player.roi_percent:+.1f}",
                "" if player.ci95 is None else f"±{player.ci95:.1f}",
                f"{player.in_the_money:.0%}",
                f"{player.places[0] / result.tournaments:.0%}",
                f"{sum([p * n for p, n in enumerate(player.places, 1)]) / result.tournaments:.1f}",
            ]
            for player in result.players
        ],
    )
    played = f"{result.tournaments:,} tournaments ({result.hands:,} hands)"
    print(f"\n{played} in {result.seconds:.1f} s")
