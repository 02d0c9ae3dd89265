from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from railbird.cli import options
from railbird.cli.output import long_play, print_json, print_table, warn
from railbird.text import counted

if TYPE_CHECKING:
    from railbird.arena.scoreboard import MatchResult, SeriesResult

_LEGEND = """
bb/100 is big blinds won in 100 hands, with its 95% interval. AF is bets and raises per call.
The rest are percentages. F-cbet is folds to a c-bet, and F-bet to any bet after the flop."""


def command(
    bots: Annotated[
        list[str],
        typer.Argument(metavar="BOT BOT...", help=f"2 to 10 bots. {options.ANY_BOT}"),
    ],
    hands: Annotated[
        int | None,
        typer.Option(min=1, help="Hands to deal in all.", show_default="10,000"),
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
    rake: Annotated[
        float | None, typer.Option(metavar="SHARE", help="Rake pots that see a flop, as in 0.05.")
    ] = None,
    rake_cap: Annotated[
        float | None, typer.Option(metavar="BB", help="The most rake from a pot.")
    ] = None,
    sitting: options.Sitting = None,
    log: Annotated[
        Path | None, typer.Option(metavar="FILE.phhs", help="Write every hand, with all its cards.")
    ] = None,
    profiles: Annotated[
        Path | None, typer.Option(metavar="DIR", help="Start from these stored profiles.")
    ] = None,
    predictions: Annotated[
        Path | None,
        typer.Option(metavar="FILE.jsonl", help="Log the ranges that bots read. It uses one core."),
    ] = None,
    forgive: options.Forgive = False,
    clock: options.Clock = None,
    json: options.Json = False,
) -> None:
    """Play bots against each other and report their win rates.

    Each deal is played once for each seat, so every bot holds every seat's cards. To learn whether
    one bot is better than another, use `railbird compare`, which needs far fewer hands.

    With --sng they play sit-and-gos, and the bots repeat to fill the table.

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
            warn(f"{player.name} was forgiven {counted(player.forgiven, 'time')}.")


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
    print(_LEGEND)
    print(f"{counted(result.hands, 'hand')} in {result.seconds:.1f} s")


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
    played = f"{counted(result.tournaments, 'tournament')} ({counted(result.hands, 'hand')})"
    print(f"\n{played} in {result.seconds:.1f} s")
