"""`railbird advise`: the values of recorded decisions or of one spot, and one player's leaks."""

import json
import shutil
import sys
from collections import Counter, deque
from collections.abc import Callable, Iterable, Iterator
from contextlib import ExitStack, suppress
from pathlib import Path
from tempfile import TemporaryFile
from typing import Annotated

import typer

from railbird.bots.code import printing_aside
from railbird.bots.files import DEFAULT_BOT
from railbird.bots.parameters import ConfigError
from railbird.bots.spec import BotSpec
from railbird.cli import options
from railbird.cli.advice_text import print_advice, print_hands
from railbird.cli.hands import HandReader
from railbird.cli.library_use import check_one_source, opened, with_bar, with_filter
from railbird.cli.output import progress_bar, warn
from railbird.cli.review_text import print_review
from railbird.errors import RailbirdError, RuleError, UsageError, suggestion
from railbird.game.rules import Rake
from railbird.history.replayed import Replayed
from railbird.history.story import BIG_BLIND, is_story
from railbird.opponents.recorded import seat_names
from railbird.store.library.filter import Filter
from railbird.study.advice import Advice, advise, is_player, told_hand
from railbird.study.library_review import hands_to_review, spelled
from railbird.study.playouts import PLAYOUTS
from railbird.study.review import Review

Wanted = Callable[[Replayed], bool]


class _Backlog(ExitStack):
    """Hands are read ahead for their rake. The last of them get a progress bar of their own."""

    def __init__(self, hands: Iterable[Replayed]) -> None:
        super().__init__()
        self._hands, self._waiting = hands, 0
        self._bar: Callable[[int], None] = lambda _: None

    def __iter__(self) -> Iterator[Replayed]:
        for hand in self._hands:
            self._waiting += 1
            yield hand
        self._bar = self.enter_context(progress_bar("Advising on the last hands", self._waiting))

    def advance(self) -> None:
        self._waiting -= 1
        self._bar(1)


@with_filter("room", "stakes", "players", "seat", "pot", "since", "until", "source")
def command(
    paths: Annotated[
        list[str] | None,
        typer.Argument(
            metavar="[PATH]...",
            help="Hand histories, or a spot in one line.",
            show_default="the library",
        ),
    ] = None,
    *,
    wanted: Filter,
    bot: Annotated[str, typer.Option(help="The bot whose advice to take.")] = DEFAULT_BOT,
    player: Annotated[
        str | None,
        typer.Option(metavar="NAME", help="Sum up this player's leaks, costliest first."),
    ] = None,
    hand: Annotated[
        str | None,
        typer.Option(metavar="ID", help="Show this hand whole, with every option's value."),
    ] = None,
    top: Annotated[
        int, typer.Option(min=0, max=1000, help="With --player: leaks and hands to list.")
    ] = 10,
    playouts: Annotated[
        int,
        typer.Option(min=10, max=10_000, help="Deals that price a small pot where none is solved."),
    ] = PLAYOUTS,
    rake: Annotated[
        float | None,
        typer.Option(metavar="SHARE", help="As in 0.05.", show_default="the hands' own"),
    ] = None,
    rake_cap: Annotated[
        float | None, typer.Option(metavar="BB", min=0, max=1e6, help="The most that is raked.")
    ] = None,
    seats: Annotated[
        int | None, typer.Option(help="At the table of a spot in one line.", show_default="6")
    ] = None,
    depth: Annotated[
        float | None, typer.Option(metavar="BB", help="Its stacks.", show_default="100")
    ] = None,
    library: options.LibraryFile = None,
    last: Annotated[
        int | None, typer.Option(min=1, metavar="N", help="Only the library's latest hands.")
    ] = None,
    seed: options.Seed = 0,
    clock: options.Clock = None,
    as_json: options.Json = False,
) -> None:
    """For each decision whose cards are known: what each option is worth, why, and what was played.

    Example: railbird advise HandHistory/ --player Hero

    Example: railbird advise HandHistory/ --hand RC3793770458

    Example: railbird advise "BB has Qh8h, UTG raises 3, to BB" --rake 0.05
    """
    spec, house = BotSpec.parse(bot, clock), _rake(rake, rake_cap)
    spot = paths[0] if paths and len(paths) == 1 and is_story(paths[0]) else None
    files = [Path(path) for path in paths or ()]
    check_one_source(files, library, wanted)
    if spot is None and (seats, depth) != (None, None):
        raise UsageError("--seats and --depth are for a spot in one line")
    if spot is not None and (player, hand) != (None, None):
        raise UsageError("--player and --hand pick from hand histories, and this is one spot")
    if files and last:
        raise UsageError("--last picks from the library: give no PATH")
    with ExitStack() as reading:
        hands: Iterable[Replayed]
        is_chosen: Wanted
        if spot is not None:
            hands, is_chosen = [told_hand(spot, seats, depth)], bool
        elif files:
            reader = reading.enter_context(HandReader(files, "Advising"))
            hands, is_chosen = reader, lambda one: hand is None or one.id == hand.lstrip("#")
        else:
            hands, is_chosen, player = _stored(reading, library, wanted, player, hand, last)
        is_one = spot is not None or hand is not None
        review = None if player is None or is_one else Review(player, top)
        deals = playouts if is_one or review else 0
        backlog = reading.enter_context(_Backlog(hands))

        def advice() -> Iterator[Advice]:
            refusals: Counter[str] = Counter()
            chosen = 0
            names: set[str] = set()

            def only(one: Replayed) -> bool:
                nonlocal chosen
                backlog.advance()
                if not is_chosen(one):
                    return False
                chosen += 1
                if review:
                    review.count(one)
                elif is_one:
                    names.update(seat_names(one))
                return True

            found = advise(
                backlog, spec, seed, player, deals, lambda _, error: refusals.update([str(error)]),
                only=only, thorough=is_one, rake=house,
            )  # fmt: skip
            yield from found if review is None else review.weigh(found)
            backlog.close()
            if review:
                review.check_found()
            if hand is not None and not chosen:
                raise RailbirdError(f"there is no hand {hand[:40]} in these files")
            if names and player is not None and not any(is_player(n, player) for n in names):
                raise UsageError(f"{player!r} is not in that hand.{suggestion(player, names)}")
            if refusals and refusals.total() == chosen:
                raise ConfigError(min(refusals))
            for cause, count in refusals.items():
                warn(f"{cause}. Hands left out: {count:,}")

        if as_json:
            _print_json(advice(), review)
        elif review is None:
            (print_hands if is_one else print_advice)(advice())
        else:
            try:
                deque(advice(), maxlen=0)
            except KeyboardInterrupt:
                backlog.close()
                if files:
                    reader.clear_progress()
                print_review(review, spec.name, top)
                raise
            print_review(review, spec.name, top)


def _rake(share: float | None, cap: float | None) -> Rake | None:
    if share is None and cap is not None:
        raise UsageError("--rake-cap limits --rake: give that too")
    try:
        return (
            None if share is None else Rake(share, None if cap is None else round(cap * BIG_BLIND))
        )
    except (RuleError, ValueError) as error:
        raise UsageError(f"--rake: {error}") from None


def _stored(
    reading: ExitStack,
    path: Path | None,
    wanted: Filter,
    player: str | None,
    hand: str | None,
    last: int | None,
) -> tuple[Iterable[Replayed], Wanted, str | None]:
    if player is None and hand is None:
        raise UsageError("give a PATH or a spot, or for the library --player or --hand")
    library = reading.enter_context(opened(path))
    ids, chosen = hands_to_review(library, wanted.of_player(player), last, hand)
    hands = with_bar(library, ids, "Advising")
    return hands, lambda one: one.line in chosen, player and spelled(library, player)


def _print_json(advice: Iterable[Advice], review: Review | None) -> None:
    """Decisions wait in a file, so that memory stays flat and a failure prints no half object."""
    with TemporaryFile("w+") as decisions:
        interrupted = True
        with printing_aside(), suppress(KeyboardInterrupt):
            for count, one in enumerate(advice):
                decisions.write((", " if count else "") + json.dumps(one.to_json(), default=str))
            interrupted = False
        summary = {**({} if review is None else review.to_json()), "interrupted": interrupted}
        sys.stdout.write(json.dumps({**summary, "decisions": []}, default=str).removesuffix("]}"))
        decisions.seek(0)
        shutil.copyfileobj(decisions, sys.stdout)
        print("]}")
    if interrupted:
        raise KeyboardInterrupt
