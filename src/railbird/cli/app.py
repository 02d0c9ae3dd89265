"""The `railbird` command: finds the subcommand, and turns errors into messages."""

import io
import os
import sys
from importlib import import_module
from typing import TYPE_CHECKING, Any, Final

from railbird import __version__
from railbird.cli.output import warn
from railbird.errors import RailbirdError, UsageError

if TYPE_CHECKING:
    import typer

# Each name is a module of this package with a function `command`, but for these two.
_MODULES: Final = {"import": "importing", "hands": "search"}
_GROUPS: Final = {
    "To put opponents in a game": {
        "bots": "List the bots and characters, or show one's settings.",
        "range": "Draw a character's starting hands, or any range.",
        "audit": "Count a bot's plays that would make a player groan.",
        "export": "Write characters for a JavaScript, C or Unity game.",
    },
    "To write a bot": {
        "match": "Play bots against each other and report their win rates.",
        "compare": "Say whether one bot is better than another.",
        "league": "Rank bots by a round robin.",
        "sweep": "Tune a bot's parameters and confirm the winner.",
        "exploit": "Probe a bot for leaks.",
        "reads": "Score a bot's range reading on recorded hands.",
        "connect": "Seat a bot at a live table.",
        "acpc": "Seat a bot at an ACPC dealer.",
        "bench": "Time seeded hands, and digest their decisions.",
    },
    "To study and practise poker": {
        "import": "Add hand histories to your library.",
        "library": "List what the library holds, or delete it.",
        "results": "Say what a player won, and draw it.",
        "hands": "Search the library, or show one hand whole.",
        "report": "Show a player's statistics by seat and street.",
        "advise": "Find a player's leaks, or value the options in one spot.",
        "learn": "Add hands to the players' profiles.",
        "profiles": "Show or delete profiles.",
        "clone": "Fit a bot to a real player.",
        "plan": "Find a few rules that beat one player.",
        "solve": "Solve a spot, or find the best line against a bot or clone.",
    },
    "For everyone": {
        "serve": "Play, study and tune in the browser, and answer games over HTTP.",
        "equity": "Work out the equity of hands or ranges.",
        "strength": "Work out a hand's strength and potential on a board.",
        "replay": "Check hand histories against the rules, or convert them.",
        "stats": "Count each player's statistics in hand histories.",
    },
}
COMMANDS: Final = {name: line for group in _GROUPS.values() for name, line in group.items()}


def build_app(arguments: list[str]) -> "typer.Typer":
    """The app for one call. Only the command that is called gets imported."""
    import typer  # Here, where `main` catches a Ctrl-C during the import.
    from typer.core import TyperGroup

    class ByUser(TyperGroup):
        def format_commands(self, ctx: Any, formatter: Any) -> None:
            width = max(map(len, COMMANDS))
            for title, group in _GROUPS.items():
                with formatter.section(title):
                    formatter.write_dl([(name.ljust(width), group[name]) for name in group])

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
        cls=ByUser,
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


def _flush_output() -> None:
    """At exit, a failure could no longer be caught. The command's own failure comes before it."""
    ending = sys.exception()
    try:
        print(end="", flush=True)
    except OSError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        if isinstance(ending, SystemExit) and not ending.code:
            raise


def main(arguments: list[str] | None = None) -> None:
    """Run one command. Status: 0 done, 1 bad input, 2 a wrong call, 3 a failed gate, 130 Ctrl-C."""
    arguments = sys.argv[1:] if arguments is None else arguments
    # Our matrices are small: BLAS threads only slow the start and fight the workers for cores.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")
    try:
        try:
            build_app(arguments)(arguments, prog_name="railbird")
        finally:
            _flush_output()
    except KeyboardInterrupt:
        sys.exit(130)
    except BrokenPipeError:  # The reader, such as `head`, has had enough.
        sys.exit(1)
    except RailbirdError as error:
        warn(f"Error: {error}")
        sys.exit(2 if isinstance(error, UsageError) else 1)
    except MemoryError:
        warn("Error: this needs more memory than the machine or its limits allow")
        sys.exit(1)
    except OSError as error:
        place = f"{error.filename}: " if error.filename else ""
        warn(f"Error: {place}{error.strerror or error}")
        sys.exit(1)
