"""`railbird connect`: seat a bot at a live table."""

from dataclasses import asdict
from typing import Annotated

import typer

from railbird.cli.options import Json, Seed
from railbird.cli.output import print_json, progress_bar
from railbird.cli.serve import Token
from railbird.text import printable


def command(
    bot: Annotated[str, typer.Argument(metavar="BOT", help="A preset, a .toml or Python code.")],
    link: Annotated[str, typer.Argument(metavar="LINK", help="The table's invitation link.")],
    name: Annotated[str | None, typer.Option(help="Its name at the table.")] = None,
    hands: Annotated[
        int | None, typer.Option(min=1, help="Leave after these.", show_default="never")
    ] = None,
    token: Token = None,
    seed: Seed = 0,
    as_json: Json = False,
) -> None:
    """Seat a bot at a table of `railbird serve`. Its code runs here, not on the server.

    Example: railbird connect my_bot.py:act "http://127.0.0.1:8000/?table=ID" --hands 100
    """
    from railbird.clients.table import play

    with progress_bar("Hands", hands) as advance:
        sitting = play(
            bot, link, name=name, hands=hands, token=token, seed=seed, on_hand=lambda _: advance(1)
        )
    if as_json:
        print_json(asdict(sitting))
    else:
        result = f"{sitting.won:+,} chips ({sitting.big_blinds:+,.1f} big blinds)"
        if sitting.place is not None:
            result = f"place {sitting.place}, with a prize of {sitting.prize:,},"
        print(f"{printable(sitting.name)}: {result} in {sitting.hands:,} hands")
