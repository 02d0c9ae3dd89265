"""`railbird equity`."""

from dataclasses import asdict
from typing import Annotated

import typer

from railbird.cli.options import Game, Json, Seed, Workers
from railbird.cli.output import print_json, print_table, progress_bar
from railbird.equity.equity import equity


def command(
    hands: Annotated[
        list[str],
        typer.Argument(
            metavar="HAND_OR_RANGE...", help="2 to 10 of: AhKh, 'QQ+,AKs,KQo:0.5', 15%, random."
        ),
    ],
    board: Annotated[str, typer.Option(help="3 to 5 cards, such as Qh7h2c.")] = "",
    game: Game = "holdem",
    exact: Annotated[bool, typer.Option("--exact", help="Count every deal.")] = False,
    trials: Annotated[int | None, typer.Option(min=1, help="Sample this many deals.")] = None,
    seed: Seed = 0,
    workers: Workers = None,
    json: Json = False,
) -> None:
    """Each player's share of the pot at showdown: exact where that is quick, else sampled.

    Example: railbird equity AhKh "QQ+,AKs" --board Qh7h2c
    """
    with progress_bar("Dealing", 100) as progress:
        result = equity(
            hands,
            board,
            game=game,
            exact=exact or None,
            trials=trials,
            seed=seed,
            workers=workers,
            progress=progress,
        )
    if json:
        print_json(asdict(result))
        return
    print_table(
        ["Hand or range", "Equity"],
        [
            [hand, f"{share:.2%}" + ("" if result.exact else f" ± {error:.2%}")]
            for hand, share, error in zip(hands, result.equity, result.stderr, strict=True)
        ],
    )
    print(
        "Exact." if result.exact else f"{result.trials:,} sampled deals; ± is one standard error."
    )
