"""`railbird replay`: check recorded hands against the rules, and convert them to PHH."""

import json
import sys
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from contextlib import ExitStack
from pathlib import Path
from typing import Annotated

import typer

from railbird.cli.hands import HandReader
from railbird.cli.options import Json, Paths
from railbird.cli.output import print_table, warn
from railbird.errors import UsageError
from railbird.history.money import to_number
from railbird.history.phh_log import PhhLog
from railbird.history.phh_writer import format_replayed
from railbird.history.replayed import Replayed
from railbird.history.sources import list_files
from railbird.outputs import check_output

_STATUSES = ("ok", "skipped", "error")


def command(
    paths: Paths,
    to: Annotated[
        Path | None, typer.Option(metavar="OUT.phhs", help="Write the hands that replay as PHH.")
    ] = None,
    as_json: Json = False,
) -> None:
    """Check recorded hands against the rules and their printed results, or convert them.

    Reads PHH, PokerStars, GGPoker, ClubGG, Winamax, 888poker, PartyPoker, WPN (ACR), Ignition,
    iPoker, CoinPoker, PokerNow CSV and Open Hand History, also in zip archives. Each bad hand is
    reported with its file, line and reason.

    Example: railbird replay HandHistory/ --to all.phhs
    """
    with HandReader(paths, "Replaying") as reader:
        hands = reader.every_hand()
        if to is not None:
            _check_target(to, paths)
            hands = _converted(hands, to)
        if as_json:
            _print_json(hands)
        else:
            _print_summary(hands)


def _check_target(target: Path, paths: list[Path]) -> None:
    check_output(target, "a conversion")
    if target.exists() and any(target.samefile(path) for path, _ in list_files(paths)):
        raise UsageError(f"--to {target}: that file is one of those to be read")


def _converted(hands: Iterable[Replayed], target: Path) -> Iterator[Replayed]:
    """The hands, written on their way. An old file stays unless there is a hand to replace it."""
    log = None
    with ExitStack() as stack:
        for hand in hands:
            if hand.status == "ok":
                log = log or stack.enter_context(PhhLog(target, conversion=True))
                log.add(format_replayed(hand))
            yield hand
    warn(f"Wrote {log.hands:,} hands to {target}" if log else f"No hand to write to {target}")


def _print_json(hands: Iterable[Replayed]) -> None:
    """One object, written hand by hand so that memory does not grow with the input."""
    write, separator = sys.stdout.write, ""
    write('{"hands": [')
    try:
        for hand in hands:
            write(separator + json.dumps(_entry(hand)))
            separator = ", "
    except KeyboardInterrupt:
        write('], "interrupted": true}\n')
        raise
    write("]}\n")


def _entry(replayed: Replayed) -> dict[str, object]:
    hand = replayed.hand
    return {
        "file": replayed.file,
        "line": replayed.line,
        "id": replayed.id,
        "status": replayed.status,
        "reason": replayed.reason or None,
        "site": replayed.site or None,
        "players": hand and hand.setup.names,
        "pot": replayed.pot,
        "rake": hand and hand.result and to_number(hand.result.rake, replayed.unit),
        "finishing_stacks": replayed.finishing_stacks,
        "net": replayed.net,
        "currency": replayed.currency or None,
        "time": replayed.time and replayed.time.isoformat(),
    }


def _print_summary(hands: Iterable[Replayed]) -> None:
    sites: defaultdict[str, Counter[str]] = defaultdict(Counter)
    for hand in hands:
        sites[hand.site or "(no site named)"][hand.status] += 1
    if len(sites) > 1:
        sites["All"] = sum(sites.values(), Counter())
    print_table(
        ("Site", "Hands", "OK", "Skipped", "Errors"),
        [
            (site, f"{counts.total():,}", *(f"{counts[status]:,}" for status in _STATUSES))
            for site, counts in sites.items()
        ],
    )
