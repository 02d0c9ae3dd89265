"""Replaying PHH files, beside PokerKit.

python benchmarks/replay.py [FILE.phhs ...]

Without files it replays the log of a seeded six-handed match.
"""

import sys
import warnings
from pathlib import Path
from tempfile import TemporaryDirectory

from timing import Comparison, Work, compare, print_markdown

from railbird.arena.match import match
from railbird.history.sources import read_hands


def write_log(path: Path, hands: int) -> Path:
    """Seeded hands with about as many actions as real ones."""
    bots = ["tight_aggressive", "loose_aggressive", "nit"] * 2
    match(bots, hands=hands, seed=1, workers=1, log=path)
    return path


def replay_row(files: list[Path] | None = None) -> Comparison:
    """Both sides read the files, play every action and reach the finishing stacks."""
    from pokerkit import HandHistory

    with TemporaryDirectory() as folder, warnings.catch_warnings():
        warnings.simplefilter("ignore")  # PokerKit warns of cards that it has not seen burnt.
        paths = files or [write_log(Path(folder, "match.phhs"), 600)]

        def ours() -> list[object]:
            return [hand.played.result for hand in read_hands(paths)]

        def theirs() -> None:
            for path in paths:
                with path.open("rb") as stream:
                    for history in HandHistory.load_all(stream):
                        *_, _ = history

        hands = len(ours())
        sides = Work("Railbird", ours, hands), Work("PokerKit", theirs, hands)
        return compare("Replaying a PHH hand", *sides, turns=3)


if __name__ == "__main__":
    print_markdown([replay_row([Path(name) for name in sys.argv[1:]])])
