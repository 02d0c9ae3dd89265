"""How many real hands the readers replay, and how reading and profiles scale.

python benchmarks/histories.py rates FOLDER...
python benchmarks/histories.py scaling [--hands 20000 200000]
python benchmarks/histories.py players [--players 2000 20000]

`rates` counts each hand in the folders once, and names those in error on standard error.
"""

import argparse
import os
import re
import subprocess
import sys
from collections import Counter, defaultdict
from pathlib import Path
from tempfile import TemporaryDirectory

from railbird.history.replayed import Replayed
from railbird.history.sources import read_hands

SAMPLES = Path(__file__).parents[1] / "tests" / "history" / "samples"
DEALT_IN = ("Ann", "Bo", "Zoé", "Eli")
ROOMS = (
    *("PokerStars", "GGPoker", "ClubGG", "Winamax", "888poker", "PartyPoker", "WPN", "Ignition"),
    *("iPoker", "CoinPoker", "PokerNow"),
)
OHH = "Open Hand History"
BY_SUFFIX = {".ohh": OHH, ".json": OHH, ".jsonl": OHH, ".phh": "PHH", ".phhs": "PHH"}
OTHERS = "Other rooms"
VERDICTS = ("skipped", "cut short", "refused", "replayed")


def verdict(hand: Replayed) -> str:
    if hand.status == "error":
        return "cut short" if "cut short" in hand.reason else "refused"
    return "replayed" if hand.status == "ok" else "skipped"


def rates(folders: list[Path]) -> None:
    counts: defaultdict[str, Counter[str]] = defaultdict(Counter)
    sites: dict[str, str] = {}
    seen = set()
    for hand in read_hands(folders):
        site = sites[hand.file] = hand.site or sites.get(hand.file, "")
        row = BY_SUFFIX.get(Path(hand.file).suffix, site if site in ROOMS else OTHERS)
        # Test sets borrow from each other.
        key = (row, hand.identity if hand.status == "ok" else (hand.id or hand.file, hand.reason))
        if key not in seen:
            seen.add(key)
            counts[row][verdict(hand)] += 1
            if hand.status == "error":
                print(f"{row}, {verdict(hand)}: {hand}", file=sys.stderr)
    print("| Format | Hands | Skipped | Cut short | Refused | Replayed | Rate |")
    print("|---|---|---|---|---|---|---|")
    for row in dict.fromkeys([*ROOMS, *BY_SUFFIX.values(), OTHERS]):
        count = counts[row]
        if complete := count["refused"] + count["replayed"]:
            cells = " | ".join(f"{n:,}" for n in [count.total(), *[count[v] for v in VERDICTS]])
            print(f"| {row} | {cells} | {count['replayed'] / complete:.1%} |")


def write_hands(path: Path, count: int, *, strangers: bool = False) -> None:
    """The first PokerStars sample over and over, under new numbers, and perhaps new names."""
    hand = (SAMPLES / "pokerstars.txt").read_text("utf-8").split("\n\n\n")[0]
    with path.open("w", encoding="utf-8") as file:
        for number in range(count):
            text = hand.replace("#900000000001", f"#{number}")
            if strangers:
                text = re.sub(rf"\b({'|'.join(DEALT_IN)})\b", rf"\1_{number}", text)
            file.write(text + "\n\n\n")


def cost_of(*arguments: object) -> tuple[float, float]:
    """A command's CPU seconds and peak MB. It is a process of its own, so both are its own."""
    call = [sys.executable, "-m", "railbird", *map(str, arguments)]
    process = subprocess.Popen(call, stdout=subprocess.DEVNULL)
    _, status, usage = os.wait4(process.pid, 0)
    if status:
        sys.exit(f"{arguments[0]} failed")
    peak = usage.ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10)
    return usage.ru_utime + usage.ru_stime, peak


def scaling(sizes: list[int], commands: list[str]) -> None:
    print("| Command | Hands | CPU seconds | µs a hand | Peak MB |\n|---|---|---|---|---|")
    with TemporaryDirectory() as folder:
        for size in sizes:
            write_hands(path := Path(folder, "hands.txt"), size)
            for command in commands:
                seconds, peak = cost_of(command, path, "--json")
                row = f"{size:,} | {seconds:.1f} | {seconds / size * 1e6:.0f} | {peak:.0f}"
                print(f"| {command} | {row} |", flush=True)


def players(sizes: list[int]) -> None:
    """CPU seconds with every player at one stakes, each met once, as in a GGPoker export."""
    print("| Players | `learn` | `profiles` | `profiles --json` | `profiles NAME` |")
    print("|---|---|---|---|---|")
    for size in sizes:
        with TemporaryDirectory() as folder:
            write_hands(path := Path(folder, "hands.txt"), size // len(DEALT_IN), strangers=True)
            calls = [("learn", path), ("profiles",), ("profiles", "--json"), ("profiles", "Ann_0")]
            seconds = [cost_of(*call, "--profiles", Path(folder, "profiles"))[0] for call in calls]
            print(f"| {size:,} | {' | '.join(f'{one:.1f}' for one in seconds)} |", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    tasks = parser.add_subparsers(dest="task", required=True)
    tasks.add_parser("rates").add_argument("folders", type=Path, nargs="+")
    sized = tasks.add_parser("scaling")
    sized.add_argument("--hands", type=int, nargs="+", default=[20_000, 200_000])
    sized.add_argument("--commands", nargs="+", default=["replay", "stats"])
    crowded = tasks.add_parser("players")
    crowded.add_argument("--players", type=int, nargs="+", default=[2_000, 20_000])
    arguments = parser.parse_args()
    if arguments.task == "rates":
        rates(arguments.folders)
    elif arguments.task == "players":
        players(arguments.players)
    else:
        scaling(arguments.hands, arguments.commands)


if __name__ == "__main__":
    main()
