"""Options that several commands share, declared once."""

from pathlib import Path
from typing import Annotated

import typer

ANY_BOT = 'A preset, my.toml, my_bot.py:name or "cmd:node my_bot.mjs".'

Json = Annotated[bool, typer.Option("--json", help="Print one JSON object and nothing else.")]
Seed = Annotated[int, typer.Option(min=0, help="The same seed gives the same result.")]
Game = Annotated[str, typer.Option(help="holdem, omaha (pot-limit) or shortdeck.")]
Workers = Annotated[
    int | None, typer.Option(min=1, max=1024, help="Cores to use.", show_default="all")
]
Paths = Annotated[
    list[Path],
    typer.Argument(metavar="PATH...", help="Hand histories: files, or folders read recursively."),
]
PathsOrLibrary = Annotated[
    list[Path] | None,
    typer.Argument(metavar="[PATH]...", help="Hand histories.", show_default="the library"),
]
LibraryFile = Annotated[
    Path | None,
    typer.Option(
        "--library",
        metavar="FILE",
        help="The library of hands.",
        show_default="library.sqlite in $RAILBIRD_DATA, or in your data folder",
    ),
]
Hands = Annotated[int, typer.Option(min=1, help="Hands dealt, rotations included.")]
Stack = Annotated[float, typer.Option(metavar="BB", help="Every stack, reset each hand.")]
Sitting = Annotated[
    int | None,
    typer.Option(
        min=1,
        help="Hands that bots play before fresh ones sit.",
        show_default="by the length of the run",
    ),
]
Forgive = Annotated[
    bool, typer.Option("--forgive", help="Check or fold for a bot that fails, and count it.")
]
Reruns = Annotated[
    int, typer.Option(help="How much of the play is run again on other cards, if all give mixes.")
]
Clock = Annotated[
    float | None,
    typer.Option(
        metavar="SECONDS",
        help="The time that a bot of your own has for each turn.",
        show_default="10 for a program, no limit for Python",
    ),
]
Scheduler = Annotated[
    str | None, typer.Option(metavar="ADDRESS", help="Play on this Dask scheduler's workers.")
]
Sng = Annotated[
    str | None,
    typer.Option(
        metavar="STRUCTURE",
        help="Play sit-and-gos: sng_9max, sng_6max, sng_heads_up and others, or a .toml file.",
    ),
]
Tournaments = Annotated[
    int | None, typer.Option(min=1, help="With --sng, in place of --hands.", show_default="500")
]
Ante = Annotated[float | None, typer.Option(metavar="BB", help="An ante from every player.")]
ButtonBlind = Annotated[
    bool | None,
    typer.Option("--button-blind", help="With --ante: the button posts the only blind."),
]
Vs = Annotated[
    list[str] | None, typer.Option(metavar="BOT", help="An opponent; repeat it for each seat.")
]
Fields = Annotated[
    list[str] | None,
    typer.Option(
        metavar="NAME",
        help="chumps, flocks, mixed, gen3s, g45s, personas, a preset or a .toml file, as in "
        "mixed@seats=3,stack=20,weight=2. Repeat it to average over several.",
    ),
]
Seats = Annotated[int | None, typer.Option(help="Players at a table.", show_default="the field's")]
FieldStack = Annotated[
    float | None,
    typer.Option(metavar="BB", help="Every stack.", show_default="the field's, or 100"),
]
Report = Annotated[
    Path | None, typer.Option(metavar="FILE.html", help="Write charts and tables to one file.")
]
