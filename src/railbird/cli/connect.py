"""`railbird connect`: seat a bot at a live table."""

from dataclasses import asdict
from typing import Annotated

import typer

from railbird.cli.options import ANY_BOT, Clock, Json, Seed
from railbird.cli.output import print_json, progress_bar, warn
from railbird.cli.serve import Token
from railbird.clients.addresses import USUAL_SERVER, server_address
from railbird.errors import UsageError
from railbird.text import printable


def command(
    bot: Annotated[str, typer.Argument(metavar="BOT", help=ANY_BOT)],
    link: Annotated[
        str,
        typer.Argument(
            metavar="[LINK]",
            help="The table's invitation link or, with --vs, the server's address.",
        ),
    ] = USUAL_SERVER,
    vs: Annotated[
        list[str] | None,
        typer.Option(
            metavar="BOT",
            help="Open a table against this bot of the server's. Repeat it for each seat.",
        ),
    ] = None,
    game: Annotated[
        str | None,
        typer.Option(help="With --vs: holdem, omaha or shortdeck.", show_default="holdem"),
    ] = None,
    stack: Annotated[
        int | None, typer.Option(metavar="BB", help="With --vs: the buy-in.", show_default="100")
    ] = None,
    sng: Annotated[
        str | None, typer.Option(metavar="STRUCTURE", help="With --vs: play a sit-and-go.")
    ] = None,
    pace: Annotated[
        float | None,
        typer.Option(help="With --vs: scales the pauses. 0 is full speed.", show_default="1"),
    ] = None,
    name: Annotated[str | None, typer.Option(help="Your bot's name at the table.")] = None,
    hands: Annotated[
        int | None, typer.Option(min=1, help="Leave after this many hands.", show_default="never")
    ] = None,
    token: Token = None,
    seed: Seed = 0,
    clock: Clock = None,
    as_json: Json = False,
) -> None:
    """Seat a bot at a table of `railbird serve`. Its code runs here, not on the server.

    Example: railbird connect "cmd:node my_bot.mjs" --vs kettle --vs best

    Example: railbird connect my_bot.py:act "http://127.0.0.1:8000/?table=ID" --hands 100
    """
    from railbird.bots.spec import BotSpec
    from railbird.cards.variant import find_variant
    from railbird.clients.opening import open_table
    from railbird.clients.table import play

    spec = BotSpec.parse(bot, clock)
    given = {"game": game, "stack": stack, "tournament": sng, "pace": pace}
    table = {key: value for key, value in given.items() if value is not None}
    if vs:
        table["game"] = (variant := find_variant(game or "holdem")).name
        spec.check_game(variant)
        token = token or server_address(link)[1]
        link = open_table(link, vs, token=token, **table)
        warn(f"Watch at {link}")
    elif table:
        raise UsageError("--game, --stack, --sng and --pace are for a new table: add --vs BOT")
    with progress_bar("Hands", hands) as advance:
        sitting = play(
            spec, link, name=name, hands=hands, token=token, seed=seed, on_hand=lambda _: advance(1)
        )
    if as_json:
        print_json(asdict(sitting) | ({"link": link} if vs else {}))
    else:
        result = f"{sitting.won:+,} chips ({sitting.big_blinds:+,.1f} big blinds)"
        if sitting.place is not None:
            result = f"place {sitting.place}, with a prize of {sitting.prize:,},"
        print(f"{printable(sitting.name)}: {result} in {sitting.hands:,} hands")
