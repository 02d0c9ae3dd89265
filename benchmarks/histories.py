"""How many real hands the readers replay, and how reading and profiles scale.

python benchmarks/histories.py rates FOLDER
python benchmarks/histories.py scaling [--hands 20000 200000]
python benchmarks/histories.py players [--players 2000 20000]

`rates` reads each folder under FOLDER that has an `expected.json`, which gives for each file the
`id`, `game` and printed `total_pot` or `collected` of its hands.
"""

import argparse
import json
import os
import re
import subprocess
import sys
from collections import Counter, defaultdict
from decimal import Decimal
from pathlib import Path
from tempfile import TemporaryDirectory

from railbird.history.replayed import Replayed
from railbird.history.results import uncalled_bets
from railbird.history.sources import read_hands

SAMPLES = Path(__file__).parents[1] / "tests" / "history" / "samples"
DEALT_IN = ("Ann", "Bo", "Zoé", "Eli")
VERDICTS = ("cut", "refused", "differs", "rounded", "agrees")
FORMATS = {
    "pokerstars": "PokerStars",
    "ggpoker": "GGPoker",
    "winamax": "Winamax",
    "888": "888poker",
    "partypoker": "PartyPoker",
    "pokernow": "PokerNow",
    "ohh": "Open Hand History",
    "phh": "PHH",
}


def printed_forms(replayed: Replayed) -> list[Decimal]:
    """Rooms print the pot before or after rake, with or without the uncalled bet."""
    hand = replayed.played
    return [
        (hand.pot + uncalled - rake) * replayed.unit
        for uncalled in (0, sum(uncalled_bets(hand)))
        for rake in (0, hand.result.rake if hand.result else 0)
    ]


def verdict(hand: Replayed | None, amount: str | None) -> str:
    if hand is not None and hand.status == "ok":
        if not amount or Decimal(amount) in printed_forms(hand):
            return "agrees"
        # PartyPoker's largest tournament amounts pass through 32-bit floats.
        miss = min(abs(pot / Decimal(amount) - 1) for pot in printed_forms(hand))
        return "rounded" if miss < 1e-6 else "differs"
    cause = "cut short" if hand is None else hand.reason
    return "cut" if re.search("cut short|cancelled|are due", cause) else "refused"


def rates(root: Path) -> None:
    counts: defaultdict[str, Counter[str]] = defaultdict(Counter)
    for index in sorted(root.rglob("expected.json")):
        site = FORMATS.get(index.parent.name.partition("_")[0])
        for name, expected in json.loads(index.read_text("utf-8")).items() if site else ():
            hands = list(read_hands([index.parent / name]))
            for printed in expected["per_hand"]:
                hand = next((h for h in hands if printed["id"] in (None, h.id)), None)
                hands = [other for other in hands if other is not hand]
                if printed["game"] == "nlhe":
                    found = verdict(hand, printed.get("total_pot") or printed.get("collected"))
                    counts[str(site)][found] += 1
                    if found != "agrees":
                        print(f"{found}: {hand or name}", file=sys.stderr)
    print("| Format | Hands | Cut short | Refused | Another pot | Rounded | Same pot | Rate |")
    print("|---|---|---|---|---|---|---|---|")
    for site in FORMATS.values():
        if count := counts[site]:
            cells = [count.total(), *[count[kind] for kind in VERDICTS]]
            rate = (count["agrees"] + count["rounded"]) / (count.total() - count["cut"])
            print(f"| {site} | {' | '.join(f'{cell:,}' for cell in cells)} | {rate:.1%} |")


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
    tasks.add_parser("rates").add_argument("folder", type=Path)
    sized = tasks.add_parser("scaling")
    sized.add_argument("--hands", type=int, nargs="+", default=[20_000, 200_000])
    sized.add_argument("--commands", nargs="+", default=["replay", "stats"])
    crowded = tasks.add_parser("players")
    crowded.add_argument("--players", type=int, nargs="+", default=[2_000, 20_000])
    arguments = parser.parse_args()
    if arguments.task == "rates":
        rates(arguments.folder)
    elif arguments.task == "players":
        players(arguments.players)
    else:
        scaling(arguments.hands, arguments.commands)


if __name__ == "__main__":
    main()
