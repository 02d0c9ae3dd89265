"""`railbird audit`: the plays of a bot that would make a poker player groan."""

from functools import partial
from typing import Annotated, Any

import typer

from railbird.cli import options
from railbird.cli.output import long_play, print_json, print_table
from railbird.text import printable


def command(
    bots: Annotated[
        list[str],
        typer.Argument(metavar="BOT...", help="One bot, to sit with five of the cast, or a table."),
    ],
    hands: Annotated[int, typer.Option(min=1, help="Hands dealt.")] = 6_000,
    seed: options.Seed = 0,
    workers: options.Workers = None,
    game: options.Game = "holdem",
    stack: options.Stack = 100,
    examples: Annotated[
        int, typer.Option(min=0, help="Example hands for each kind of play and each bot.")
    ] = 1,
    clock: options.Clock = None,
    json: options.Json = False,
) -> None:
    """Count the plays that would make a poker player groan, by kind, with example hands.

    Example: railbird audit firecracker@skill=0
    """
    from railbird.study.audit import audit

    play = partial(audit, bots, hands, seed, game=game, stack=stack, examples=examples)
    with long_play("hands", hands, partial(play, workers=workers, clock=clock)) as result:
        if json:
            print_json(result.to_json())
        elif result.hands:
            _report(result.to_json())


def _report(found: dict[str, Any]) -> None:
    names = found["players"] if len(found["players"]) > 1 else []
    rows = [
        [
            kind["description"],
            *[str(kind["players"][name] or "") for name in names],
            str(kind["count"]),
            f"{kind['per_100']:.2f}",
        ]
        for kind in found["kinds"]
    ]
    print_table(["Play", *names, "Times", "Per 100"], rows)
    print(
        f"\nIn all, {found['count']:,} in {found['hands']:,} hands: {found['per_100']:.2f} per 100."
    )
    if any(kind["examples"] for kind in found["kinds"]):
        print("Each example ends with the play in question. Amounts are in big blinds.")
    for kind in found["kinds"]:
        if kind["examples"]:
            print(f"\n{kind['description']}")
        for example in kind["examples"]:
            lines = [f"  {example['player']}, {example['position']} with {example['hole']}"]
            lines += [f"    {line}" for line in example["story"]]
            lines += [f"    Why: {example['reason']}"] if example["reason"] else []
            print("\n".join(map(printable, lines)))
