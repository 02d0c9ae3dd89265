"""The `railbird` command: finds the subcommand, and turns errors into messages."""

import io
import os
import sys
from importlib import import_module
from typing import TYPE_CHECKING, Final

from railbird import __version__
from railbird.cli.output import warn
from railbird.errors import RailbirdError, UsageError

if TYPE_CHECKING:
    import typer

# Each name is a module of this package with a function `command`, but for these two.
_MODULES: Final = {"import": "importing", "hands": "search"}
COMMANDS: Final = {
    "match": "Play bots against each other and report their win rates.",
    "compare": "Say whether one bot is better than another.",
    "league": "Rank bots by a round robin.",
    "sweep": "Tune a bot's parameters and confirm the winner.",
    "exploit": "Probe a bot for leaks with a local best response.",
    "audit": "Count the plays of a bot that would make a player groan.",
    "bots": "List the bots, or show one's resolved config.",
    "advise": "Say what a bot would do in recorded hands, and why.",
    "replay": "Check recorded hands against the rules, or convert them.",
    "stats": "Count each player's statistics in recorded hands.",
    "import": "Add recorded hands to your library.",
    "library": "List what the library holds, or delete it.",
    "results": "Say what a player of the library won, and draw it.",
    "hands": "Search the library, or show one hand whole.",
    "report": "A player's statistics by seat and street, or the pool's.",
    "learn": "Add recorded hands to the stored profiles.",
    "profiles": "Show or delete stored profiles.",
    "reads": "Score a bot's range reading on recorded hands.",
    "clone": "Fit a persona to a real player.",
    "plan": "Find a few rules that beat one player, and the bot that plays them.",
    "export": "Put personas and clones into a game: JavaScript, C or Unity.",
    "solve": "Solve a spot, or find the best line against a bot or clone.",
    "equity": "Equity of hands or ranges.",
    "strength": "Strength and potential of a hand on a board.",
    "range": "Draw a range, or a persona's, as a grid.",
    "serve": "Play and tune in the browser, and answer games over HTTP.",
    "connect": "Seat a bot at a live table.",
    "acpc": "Seat a bot at an ACPC dealer.",
    "bench": "Play seeded hands; print the speed and a digest of the decisions.",
}


def build_app(arguments: list[str]) -> "typer.Typer":
    """The app for one call. Only the command that is called gets imported."""
    import typer  # Here, where `main` catches a Ctrl-C during the import.

    def show_version(asked: bool) -> None:
        if asked:
            print(f"railbird {__version__}")
            raise typer.Exit

    def root(
        version: bool = typer.Option(
            False, "--version", callback=show_version, is_eager=True, help="Show the version."
        ),
    ) -> None:
        """No-limit hold'em opponents that watch, read ranges and can say why.

        Example: railbird match g48 gen3 gen2 chump flock chump
        """

    app = typer.Typer(
        add_completion=False,
        no_args_is_help=True,
        pretty_exceptions_enable=False,
        rich_markup_mode=None,
        context_settings={"help_option_names": ["--help", "-h"], "max_content_width": 100},
    )
    app.callback()(root)
    called = next((word for word in arguments if not word.startswith("-")), None)
    for name, summary in COMMANDS.items():
        if name == called:
            app.command(name)(import_module(f"railbird.cli.{_MODULES.get(name, name)}").command)
        else:
            app.command(name, short_help=summary)(lambda: None)
    return app


def main(arguments: list[str] | None = None) -> None:
    """Run one command. Status: 0 done, 1 bad input, 2 a wrong call, 3 a failed gate, 130 Ctrl-C."""
    arguments = sys.argv[1:] if arguments is None else arguments
    # Our matrices are small: BLAS threads only slow the start and fight the workers for cores.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")
    try:
        build_app(arguments)(arguments, prog_name="railbird")
    except KeyboardInterrupt:
        sys.exit(130)
    except RailbirdError as error:
        warn(f"Error: {error}")
        sys.exit(2 if isinstance(error, UsageError) else 1)
    except OSError as error:
        place = f"{error.filename}: " if error.filename else ""
        warn(f"Error: {place}{error.strerror or error}")
        sys.exit(1)
