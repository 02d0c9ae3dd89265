import sys
from collections.abc import Iterable
from contextlib import redirect_stdout
from itertools import groupby
from typing import TYPE_CHECKING, Annotated

import typer

from railbird.cli import options
from railbird.cli.output import print_json, warn
from railbird.text import printable

if TYPE_CHECKING:
    from railbird.arena.advise import Advice
    from railbird.game.action import Action


def command(
    paths: options.Paths,
    bot: Annotated[str, typer.Option(help="The bot whose advice to take.")] = "g48",
    seed: options.Seed = 0,
    json: options.Json = False,
) -> None:
    """For each decision whose cards are known: what a bot would do, why, and what was played.

    Example: railbird advise session.phhs --bot g48
    """
    from railbird.arena.advise import advise
    from railbird.cli.hands import HandReader

    with HandReader(paths) as hands:
        advice = advise(hands, bot, seed)
        if json:
            with redirect_stdout(sys.stderr):
                decisions = [one.to_json() for one in advice]
            print_json({"decisions": decisions})
        else:
            _print_advice(advice)


def _print_advice(advice: "Iterable[Advice]") -> None:
    from railbird.cards.card import format_cards

    compared = agreed = 0
    for _, in_hand in groupby(advice, key=lambda one: id(one.source)):
        street = None
        for one in in_hand:
            view = one.view
            if street is None:
                print(printable(f"\nHand {one.source.id} ({one.source.file}:{one.source.line})"))
            if view.street is not street:
                street = view.street
                print(f"  {street.label.capitalize()} {' '.join(map(str, view.board))}".rstrip())
            mix = ", ".join(
                f"{_spoken(one, action)} {chance:.0%}"
                for action, chance in one.decision.mix.items()
            )
            played, mark = "to act", " "
            if one.played is not None:
                same = any(action.phh[:2] == one.played.phh[:2] for action in one.decision.mix)
                compared, agreed = compared + 1, agreed + same
                played, mark = f"played {_spoken(one, one.played)}", " " if same else "*"
            who = f"{view.setup.position(view.seat):<5} {one.player:<10} {format_cards(view.hole)}"
            print(printable(f"  {mark} {who}  {played:<22} bot: {mix}"))
            if one.decision.reason:
                print(printable(f"          {one.decision.reason}"))
    if compared:
        print(f"\nThe bot might play {agreed:,} of {compared:,} the same way; * marks the others.")
    else:
        warn("No played decision has known hole cards.")


def _spoken(advice: "Advice", action: "Action") -> str:
    if not action.to:
        return str(action)
    verb = "raise to" if advice.view.raises or not advice.view.board else "bet"
    return advice.written(action).replace("cbr", verb)
