"""`railbird acpc`: seat a bot at an ACPC dealer."""

from pathlib import Path
from typing import Annotated

import typer

from railbird.bots.spec import BotSpec
from railbird.cli.options import ANY_BOT, Clock, Forgive, Json, Seed
from railbird.cli.output import print_json, progress_bar
from railbird.clients.acpc.game import load_game
from railbird.clients.acpc.player import AcpcPlayer, play
from railbird.text import printable


def command(
    game_file: Annotated[Path, typer.Argument(help="The game definition that the dealer uses.")],
    host: Annotated[str, typer.Argument(help="The dealer's address.")],
    port: Annotated[int, typer.Argument(min=1, max=65535, help="The port of your seat.")],
    bot: Annotated[str, typer.Option("--bot", metavar="BOT", help=ANY_BOT)] = "best",
    seed: Seed = 0,
    timeout: Annotated[
        int, typer.Option(min=1, max=10**6, help="Give up after this many seconds of silence.")
    ] = 3600,
    forgive: Forgive = False,
    clock: Clock = None,
    as_json: Json = False,
) -> None:
    """Play a no-limit hold'em match at an ACPC 2.0.0 dealer, until the dealer ends it.

    Example: railbird acpc holdem.nolimit.2p.reverse_blinds.game 127.0.0.1 18791 --bot best
    """
    game = load_game(game_file)
    with progress_bar("Hands", None) as advance:
        player = AcpcPlayer(game, BotSpec.parse(bot, clock), seed, forgive, lambda _: advance(1))
        score = play(player, host, port, timeout)
    if as_json:
        report = {"hands": score.hands, "chips": score.chips, "forgiven": score.forgiven}
        print_json({"bot": player.spec.name, **report, "big_blind": max(game.blinds)})
    else:
        forgiven = f" (forgiven {score.forgiven:,} times)" if score.forgiven else ""
        name = printable(player.spec.name)
        print(f"{name}: {score.chips:+,} chips in {score.hands:,} hands{forgiven}")
