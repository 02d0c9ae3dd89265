"""`railbird export`: characters for a game that has neither Python nor a server."""

import sys
from pathlib import Path
from typing import Annotated, Any

import typer

from railbird.cli import options
from railbird.cli.output import print_json, staged_bar, warn
from railbird.text import printable


def command(
    target: Annotated[
        str,
        typer.Option("--for", metavar="js|c|unity", help="js and unity need the runtime extra."),
    ],
    out: Annotated[Path, typer.Option(metavar="DIR", help="The folder to write.")],
    bots: Annotated[
        list[str] | None,
        typer.Argument(metavar="BOT...", help="Personas and clones, as presets or .toml files."),
    ] = None,
    career: Annotated[
        bool, typer.Option("--career", help="Add the characters of the career's tables.")
    ] = False,
    desktops: Annotated[
        str, typer.Option(help="With --for unity: the systems to build a library for.")
    ] = "windows,macos,linux",
    json: options.Json = False,
) -> None:
    """Write personas and clones as a folder that a game can use, with no Python and no server.

    Example: railbird export kettle granite ann.toml --for js --out cast
    """
    from railbird.runtime.cast import career_cast
    from railbird.runtime.folder import export

    names = [*(bots or []), *(career_cast() if career else [])]
    systems = [name.strip() for name in desktops.split(",") if name.strip()]
    with staged_bar() as bar:
        progress = bar if sys.stderr.isatty() else lambda label, _: warn(label)
        done = export(names, target, out, desktops=systems, progress=progress)
    if json:
        return print_json(done.to_json())
    cast = done.about["bots"]
    size = f"{len(done.files)} files, {sum(done.files.values()) / 1e6:.1f} MB"
    print(printable(f"Wrote {', '.join(bot['name'] for bot in cast)} to {out} ({size})."))
    for bot in cast:
        if bot["tell"]:
            print(printable(f"{bot['name']}'s tell ({bot['tell']['sign']}) {_told(bot['tell'])}."))
    return None


def _told(tell: dict[str, Any]) -> str:
    if tell["with_sign"] is None or tell["without_sign"] is None:
        return f"came with {tell['signs']:,} of {tell['bets']:,} bets"
    return (
        f"came with {tell['signs']:,} bets: {tell['with_sign']:.0%} ± {tell['ci95']:.0%} were "
        f"{tell['means']}, against {tell['without_sign']:.0%} of the rest"
    )
