"""`railbird clone`: fit a persona to a real player."""

import shlex
from collections.abc import Iterable, Iterator
from contextlib import ExitStack
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any, Final

import typer

from railbird.cli import options
from railbird.cli.hands import HandReader
from railbird.cli.library_use import check_one_source, opened, with_bar, with_filter
from railbird.cli.output import print_json, print_table, progress_bar, warn
from railbird.cli.tracker import HEADINGS, format_rate
from railbird.errors import UsageError
from railbird.history.replayed import Replayed
from railbird.outputs import check_output, signed_by, write_output
from railbird.store.library.filter import Filter
from railbird.study.search import hands_to_clone

if TYPE_CHECKING:
    from railbird.tuning.cloning.clone import Clone

_STEPS: Final = 100
_SIZE_COLUMNS: Final = ("real", "margin", "clone")


@with_filter("room", "stakes", "players", "since", "until")
def command(
    name: Annotated[
        str, typer.Argument(metavar="NAME", help="The player; with --pool, a name for them all.")
    ],
    paths: options.PathsOrLibrary = None,
    *,
    wanted: Filter,
    out: Annotated[Path, typer.Option(metavar="FILE.toml", help="Where to write the persona.")],
    pool: Annotated[bool, typer.Option("--pool", help="Fit one persona to every player.")] = False,
    toward: Annotated[
        str | None,
        typer.Option(
            metavar="PERSONA",
            help="Supplies what the hands leave open.",
            show_default="a fit to the other players",
        ),
    ] = None,
    description: Annotated[str | None, typer.Option(help="One line, for the file.")] = None,
    library: options.LibraryFile = None,
    game: options.Game = "holdem",
    seed: options.Seed = 0,
    as_json: options.Json = False,
) -> None:
    """Fit a persona to a real player, or to a whole pool, and write it as an ordinary bot file.

    Without a PATH, the hands are the library's.

    Example: railbird clone Ann histories/ --out ann.toml
    """
    from railbird.bots.spec import BotSpec

    check_destination(out)
    prior = None if toward is None else BotSpec.parse(toward).config
    if toward is not None and prior is None:
        raise UsageError(f"--toward takes a persona, and {toward} is code")
    check_one_source(paths, library, wanted)
    player = None if pool else name
    with ExitStack() as reading:
        if paths:
            reader: Iterable[Replayed] = reading.enter_context(HandReader(paths))
        else:
            stored = reading.enter_context(opened(library))
            player, ids = hands_to_clone(stored, wanted.of_player(player))
            reader = with_bar(stored, ids, "Reading hands")
        found = fitted(reader, player, game=game, toward=prior, seed=seed)
        if description is not None or pool:
            found = found.described(description or f"{name}: {found.config.description}")
        write_output(out, found.toml, signed_by("clone"))
        if as_json:
            print_json(found.to_json())
        else:
            _report(found)
        warn(f"Saved {out}. To play it: railbird serve {shlex.quote(str(out))}")


def fitted(reader: Iterable[Replayed], player: str | None, **how: Any) -> "Clone":
    """`clone`, under a bar."""
    from railbird.tuning.cloning.clone import clone

    with ExitStack() as bars:
        advance, shown = None, 0

        def hands() -> Iterator[Replayed]:
            nonlocal advance
            yield from reader  # Which shows its own bar.
            advance = bars.enter_context(progress_bar("Fitting", _STEPS))

        def progress(_stage: str, share: float) -> None:
            nonlocal shown
            if advance is not None:
                advance(round(_STEPS * share) - shown)
                shown = round(_STEPS * share)

        return clone(hands(), player, progress=progress, **how)


def check_destination(out: Path) -> None:
    from railbird.bots.config import FORMAT_VERSION
    from railbird.bots.files import NewerFormat, read_toml

    check_output(out, "a bot", ".toml")
    try:
        read_toml(out, FORMAT_VERSION)
    except NewerFormat:
        raise
    except UsageError:  # There is no such file yet, or it is no config and will be moved aside.
        pass


def _size(found: float | list[float] | None) -> str:
    if isinstance(found, list):
        low, middle, high = found
        return f"{middle:g} ({low:g}–{high:g})"
    return "-" if found is None else f"{found:.0%}"


def _report(found: "Clone") -> None:
    report, trust = found.to_json(), found.trust
    rows = [
        [label, *["-" if rate is None else format_rate(key, rate) for key, rate in rates.items()]]
        for label, rates in [
            ("Real", report["real"]),
            ("± 95%", report["margin"]),
            ("Clone", report["clone"]),
        ]
    ]
    print_table(["", *HEADINGS.values()], rows)
    print()
    print_table(
        ["Sizes", "Seen", "Real", "± 95%", "Clone"],
        [
            [row["label"], f"{row['count']:,}", *[_size(row[key]) for key in _SIZE_COLUMNS]]
            for row in report["sizes"].values()
        ],
    )
    print("A size is its median, and in brackets the range of nine in ten.")
    print(found.tell)
    print(f"\nTrust: {trust.level}. {trust.reason}")
    print(
        f"Fitted to {found.fitted_hands:,} of {found.real.hands:,} hands; "
        f"the cards are known in {found.known_hands:,}."
    )
    if found.left_out:
        print(f"Left out, as bomb pots or double boards: {found.left_out:,}.")
    if trust.bits_gained is not None:
        print(f"On held-out hands it gains {trust.bits_gained:+.2f} bits a hand over its prior.")
    for street, (right, total) in trust.agreement.items():
        if total:
            print(
                f"Its likeliest {street} action was the real one in {right / total:.0%} "
                f"of {total:,} held-out decisions with known cards."
            )
