from dataclasses import asdict
from typing import Annotated

import typer

from railbird.cli import options
from railbird.cli.output import print_json, progress_bar


def command(
    bots: Annotated[
        list[str] | None,
        typer.Argument(metavar="[BOT BOT...]", help="The bots to seat, by default six presets."),
    ] = None,
    hands: options.Hands = 12_000,
    seed: options.Seed = 0,
    clock: options.Clock = None,
    json: options.Json = False,
) -> None:
    """Play seeded hands on one core, and print the speed and a digest of the decisions.

    The digest stays the same for as long as every decision does, so it checks an optimisation.

    Example: railbird bench g48 g48 g48 g48 g48 g48 --hands 30000
    """
    from railbird.arena.bench import DEFAULT_TABLE, bench

    with progress_bar("Hands", hands) as progress:
        result = bench(bots or DEFAULT_TABLE, hands, seed, progress, clock)
    if json:
        print_json(asdict(result))
    else:
        print(
            f"{result.hands:,} hands and {result.decisions:,} decisions in {result.seconds:.2f} s"
        )
        build = f"{'compiled' if result.compiled else 'uncompiled'}, {result.instruction_set}"
        print(f"{result.hands_per_second:,.0f} hands a second ({build})")
        print(f"digest {result.digest}")
