"""`railbird advise`: a bot's view of recorded decisions, or of one player's leaks."""

import json
import shutil
import sys
from collections import Counter, deque
from collections.abc import Iterable
from contextlib import suppress
from tempfile import TemporaryFile
from typing import Annotated

import typer

from railbird.bots.code import printing_aside
from railbird.bots.files import DEFAULT_BOT
from railbird.bots.parameters import ConfigError
from railbird.bots.spec import BotSpec
from railbird.cli import options
from railbird.cli.advice_text import print_advice, print_review
from railbird.cli.hands import HandReader
from railbird.cli.output import warn
from railbird.history.replayed import Replayed
from railbird.study.advice import Advice, advise
from railbird.study.review import Review


def command(
    paths: options.Paths,
    bot: Annotated[str, typer.Option(help="The bot whose advice to take.")] = DEFAULT_BOT,
    player: Annotated[
        str | None,
        typer.Option(metavar="NAME", help="Sum up this player's leaks, costliest first."),
    ] = None,
    top: Annotated[
        int, typer.Option(min=0, max=1000, help="With --player: leaks and hands to list.")
    ] = 10,
    playouts: Annotated[
        int,
        typer.Option(
            min=10,
            max=10_000,
            help="With --player: deals that price a disagreement in a small pot.",
        ),
    ] = 24,
    seed: options.Seed = 0,
    as_json: options.Json = False,
) -> None:
    """For each decision whose cards are known: what a bot would do, why, and what was played.

    Example: railbird advise session.phhs --bot g48

    Example: railbird advise HandHistory/ --player Hero
    """
    spec = BotSpec.parse(bot)
    review = None if player is None else Review(player, top)
    with HandReader(paths, "Advising") as reader:
        refusals: Counter[str] = Counter()

        def refuse(_: Replayed, error: ConfigError) -> None:
            refusals[str(error)] += 1

        def advice() -> Iterable[Advice]:
            if review is None:
                yield from advise(reader, spec, seed, on_unplayable=refuse)
            else:
                hands = review.watch(reader)
                yield from review.weigh(advise(hands, spec, seed, player, playouts, refuse))
            if refusals and refusals.total() == reader.distinct:
                raise ConfigError(min(refusals))
            for cause, count in refusals.items():
                warn(f"{cause}. Hands left out: {count:,}")

        if as_json:
            _print_json(advice(), review)
        elif review is None:
            print_advice(advice())
        else:
            try:
                deque(advice(), maxlen=0)
            except KeyboardInterrupt:
                reader.clear_progress()
                print_review(review, spec.name, top)
                raise
            print_review(review, spec.name, top)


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
