"""`railbird plan`: a handful of rules against one opponent, and the bot that plays them all."""

import shlex
from collections.abc import Iterable
from contextlib import ExitStack
from pathlib import Path
from typing import Annotated

import typer

from railbird.arena.stakes import BIG_BLIND
from railbird.bots.files import preset_files
from railbird.bots.parameters import ConfigError
from railbird.bots.programs.command import is_command
from railbird.bots.spec import BotSpec
from railbird.cards.variant import HOLDEM, find_variant
from railbird.cli import options
from railbird.cli.clone import check_destination, fitted
from railbird.cli.hands import HandReader
from railbird.cli.library_use import check_one_source, opened, with_bar, with_filter
from railbird.cli.output import print_json, say, staged_bar, warn
from railbird.errors import NotFound, UsageError, suggestion
from railbird.history.replayed import Replayed
from railbird.outputs import signed_by, write_output
from railbird.store.folders import default_library
from railbird.store.library.filter import Filter
from railbird.store.library.library import EVERYTHING
from railbird.study.planning.counter import counter_strategy
from railbird.study.planning.evidence import dossier_of
from railbird.study.planning.plan import DEALS, GamePlan, check_table, make_plan
from railbird.study.search import hands_to_clone
from railbird.text import counted


@with_filter("room", "stakes", "players", "since", "until")
def command(
    bot: Annotated[
        str, typer.Argument(metavar="BOT", help="Any bot, or the name of a player to clone first.")
    ],
    paths: Annotated[
        list[Path] | None,
        typer.Argument(metavar="[PATH]...", help="Real hands, in place of the library's."),
    ] = None,
    *,
    wanted: Filter,
    seats: Annotated[int, typer.Option(help="Players at the table: you, and BOT in the rest.")] = 6,
    stack: options.Stack = 100,
    player: Annotated[
        str | None,
        typer.Option(metavar="NAME", help="Whose real hands are the evidence for BOT's plan."),
    ] = None,
    pool: Annotated[
        bool, typer.Option("--pool", help="Take every player in the hands, not just one.")
    ] = False,
    library: options.LibraryFile = None,
    out: Annotated[
        Path | None, typer.Option(metavar="FILE.toml", help="Write the counter-strategy, as a bot.")
    ] = None,
    deals: Annotated[
        int, typer.Option(help="Fresh deals that measure the rules. Others find them.")
    ] = DEALS,
    game: Annotated[str, typer.Option(help="Plans are for holdem.")] = "holdem",
    seed: options.Seed = 0,
    workers: options.Workers = None,
    clock: options.Clock = None,
    as_json: options.Json = False,
) -> None:
    """Find a few rules that beat one opponent, each with its evidence and its gain.

    Example: railbird plan ann.toml --seats 2 --out beat_ann.toml
    """
    if find_variant(game) is not HOLDEM:
        raise UsageError(f"plans are for holdem only, and there is none for {game}")
    check_table(seats, stack, deals)
    check_one_source(paths, library, wanted)
    if pool and player is not None:
        raise UsageError("give --player or --pool, but not both")
    if out is not None:
        check_destination(out)
        if "\0" not in bot and out.resolve() == Path(bot.partition("@")[0]).resolve():
            raise UsageError(f"--out {out} is the opponent's own file: name another")
    has_hands = bool(paths or library or pool or player is not None or wanted != EVERYTHING)
    opponent = _bot_named(bot, clock, may_be_player=has_hands or default_library().exists())
    if opponent is None and player is not None:
        raise UsageError(f"{bot[:60]!r} is no bot: name the player in its place, without --player")
    if opponent is not None and out is not None:
        counter_strategy(opponent)  # Refuse before any work.
    if not pool and player is None and (opponent is None or has_hands):
        player = bot if opponent is None else _player_of(opponent)

    with ExitStack() as reading:
        hands: Iterable[Replayed] | None = None
        if paths:
            hands = reading.enter_context(HandReader(paths))
        elif has_hands or opponent is None:
            stored = reading.enter_context(opened(library))
            try:
                player, ids = hands_to_clone(stored, wanted.of_player(player))
            except NotFound as error:
                raise UsageError(
                    str(error) if opponent else f"{_no_bot(bot)} And {error}"
                ) from None
            hands = with_bar(stored, ids, "Reading hands")
        is_cloned = opponent is None
        if opponent is None:
            assert hands is not None
            found = fitted(hands, player, seed=seed)
            warn(f"Cloned {bot}. Trust: {found.trust.level}. {found.trust.reason}")
            opponent = BotSpec(player or bot, found.config)
        real = None if hands is None or is_cloned else dossier_of(hands, player)
        with staged_bar() as progress:
            plan = make_plan(
                opponent,
                seats,
                stack=stack,
                hands=real,
                deals=deals,
                seed=seed,
                workers=workers,
                progress=progress,
            )
        if out is not None:
            write_output(out, plan.toml, signed_by("plan"))
        if as_json:
            print_json(plan.to_json())
        else:
            _report(plan)
        if out is not None:
            warn(f"Saved {out}. To play it: railbird serve {shlex.quote(str(out))}")


def _bot_named(name: str, clock: float | None, *, may_be_player: bool) -> BotSpec | None:
    """None for a player. Their names may hold anything, so only plain bots' names are tried."""
    source = name.partition("@")[0]
    is_file = ".toml" in name.lower() or ".py:" in name.lower()
    if source in preset_files() or is_file or is_command(name):
        return BotSpec.parse(name, clock)
    if ":" in source:
        try:
            return BotSpec.parse(name, clock)
        except ConfigError:
            if not may_be_player:
                raise
    if not may_be_player:
        raise UsageError(f"{_no_bot(name)} For a player, give a PATH or import their hands.")
    return None


def _no_bot(name: str) -> str:
    return f"{name[:60]!r} is no bot.{suggestion(name, preset_files())}"


def _player_of(opponent: BotSpec) -> str | None:
    """A clone knows whose it is."""
    known = opponent.config.evidence if opponent.config else None
    if known is None:
        raise UsageError(
            f"{opponent.name} is a bot: say whose hands are its evidence, with --player or --pool"
        )
    return known.player or None


def _report(plan: GamePlan) -> None:
    sparring, rake = plan.sparring, plan.sparring.rake
    table = "heads-up" if sparring.seats == 2 else f"{sparring.seats} seats"
    raked = f", {100 * rake.share:g}% rake" if rake.share else ""
    raked += f" up to {rake.cap / BIG_BLIND:g} bb" if rake.share and rake.cap is not None else ""
    say(f"Against {sparring.opponent.name}: {table}, {sparring.stack:g} big blinds{raked}.")
    if plan.real is None:
        say("There are no real hands, so the evidence is from its own simulated play.")
    else:
        say(f"The evidence is from {counted(plan.real.hands, 'real hand')}.")
    for number, tip in enumerate(plan.advice, 1):
        print()
        say(tip.text, f"{number}. ")
        unsure = "" if tip.gain.sign > 0 else ", which the fresh deals leave in doubt"
        say(f"{tip.gain} bb/100{unsure}. {tip.evidence.text}", "   ")
    print()
    if plan.advice:
        say(f"Together: {plan.together} bb/100, on {plan.deals:,} fresh deals. {plan.scope}")
    else:
        more = "More real hands" if plan.real and plan.left_out else "More --deals"
        say(f"No rule clearly beats sound play against them. {more} may show one.")
    if plan.left_out:
        print("\nLeft out:")
    for omission in plan.left_out:
        say(f"{omission.text} {omission.why}", "- ")
