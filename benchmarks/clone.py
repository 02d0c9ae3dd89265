"""Measures `clone`.

    python benchmarks/clone.py pluribus HANDS   `professional` on sessions that it was not fitted to
    python benchmarks/clone.py regulars HANDS   clones of the home game's regulars, seated together
    python benchmarks/clone.py recover          clones of known personas, from their public history

HANDS is the folder that holds `pluribus/` and `online/homegame/`.
"""

import argparse
import math
from collections import Counter, defaultdict
from pathlib import Path
from statistics import median

import numpy as np

from railbird.arena.stakes import Stakes
from railbird.arena.table import Table
from railbird.bots.files import load_preset
from railbird.bots.spec import BotSpec
from railbird.cards.variant import HOLDEM
from railbird.game.dealer import shuffled_deals
from railbird.game.hand import NOBODY, Hand
from railbird.game.rewind import turns
from railbird.history.phh_writer import format_phh
from railbird.history.replayed import Replayed
from railbird.history.sources import distinct_hands, read_bytes
from railbird.interval import Z95
from railbird.opponents.stats import STATISTICS, Tally, count_hand
from railbird.tuning.cloning.checks import simulate
from railbird.tuning.cloning.clone import clone

UNSEEN_SESSIONS = "session_[7-9]*"
REGULAR_HANDS = 1000
KEYS = ("vpip", "pfr", "wtsd")
KNOWN = ["abacus", "barnacle", "firecracker", "granite", "magpie", "stepladder"]


def quietly(_share: float) -> None:
    pass


def measure_pluribus(options: argparse.Namespace) -> None:
    bot = load_preset("professional").create()
    right, total = Counter(), Counter()
    for replayed in distinct_hands(sorted((options.folder / "pluribus").glob(UNSEEN_SESSIONS))):
        for view, acted in turns(replayed.played):
            chances = Counter()
            for action, chance in bot.mix(view).chances.items():
                chances[action.phh.split()[0]] += chance
            street = "postflop" if view.board else "preflop"
            right[street] += chances.most_common(1)[0][0] == acted.action.phh.split()[0]
            total[street] += 1
    for street, count in total.items():
        share = right[street] / count
        margin = Z95 * math.sqrt(share * (1 - share) / count)
        print(f"{street}: {share:.1%} ± {margin:.1%} of {count:,} decisions")


def tallies_of(hands: list[Replayed]) -> dict[str, Tally]:
    tallies = defaultdict(Tally)
    for replayed in hands:
        result = replayed.played.result
        for name, counts in zip(result.setup.names, count_hand(result), strict=True):
            tallies[name].add(counts)
    return tallies


def show_gaps(title: str, real: dict, cloned: dict, names: list[str], keys=KEYS) -> None:
    print(f"\n{title}\n{'real / clone':18}{'hands':>7}" + "".join(f"{key:>15}" for key in keys))
    gaps = defaultdict(list)
    for name in names:
        cells = ""
        for key in keys:
            scale = 1 if key == "af" else 100
            ours, theirs = [scale * (found[name].rates()[key] or 0) for found in (real, cloned)]
            gaps[key].append(abs(ours - theirs))
            cells += f"{ours:8.1f} /{theirs:5.1f}"
        print(f"{name:18}{real[name].hands:7}{cells}")
    for label, summary in (("median gap", median), ("largest gap", max)):
        print(f"{label:25}" + "".join(f"{summary(gaps[key]):15.1f}" for key in keys), flush=True)


def measure_regulars(options: argparse.Namespace) -> None:
    hands = list(distinct_hands([options.folder / "online" / "homegame"]))
    real = tallies_of(hands)
    regulars = sorted(name for name, tally in real.items() if tally.hands >= REGULAR_HANDS)
    bots = {name: clone(hands, name, seed=options.seed).config for name in regulars}
    bots["others"] = load_preset("home_game")

    setups = [replayed.played.setup for replayed in hands]
    tables = [(s, [name if name in bots else "others" for name in s.names]) for s in setups]
    cloned = simulate(tables, bots, 3 * len(tables), options.seed, quietly)
    show_gaps("At the tables where they really sat", real, cloned, regulars)

    rng, six = np.random.default_rng(options.seed), Stakes().setup("abcdef")
    tables = [(six, rng.permutation(regulars)[:6].tolist()) for _ in range(20_000)]
    cloned = simulate(tables, bots, len(tables), options.seed, quietly)
    show_gaps("Six at random, 100 bb, beside all their real hands", real, cloned, regulars)
    similar = tallies_of([hand for hand in hands if 5 <= len(hand.played.setup.names) <= 7])
    show_gaps("The same, beside their hands with 5 to 7 players", similar, cloned, regulars)


def public_record(hand: Hand) -> Replayed:
    """The hand as a spectator saw it."""
    return next(read_bytes(format_phh(hand, seen_by=NOBODY).encode(), "hand.phh"))


def measure_recovery(options: argparse.Namespace) -> None:
    rng = np.random.default_rng(options.seed)
    table = Table([BotSpec.parse(name) for name in KNOWN], KNOWN, range(len(KNOWN)))
    setups = [Stakes().setup(KNOWN[turn:] + KNOWN[:turn]) for turn in range(len(KNOWN))]
    deals = shuffled_deals(rng, len(KNOWN), HOLDEM)
    history = [
        public_record(table.play(setups[number % len(setups)], next(deals), number))
        for number in range(options.hands)
    ]
    tables = [(setup, setup.names) for setup in setups]
    originals = {name: load_preset(name) for name in KNOWN}
    clones = {name: clone(history, name, seed=options.seed).config for name in KNOWN}
    real, cloned = [
        simulate(tables, bots, 20_000, options.seed + 1, quietly) for bots in (originals, clones)
    ]
    title = f"The originals and their clones from {options.hands:,} hands, on fresh deals"
    show_gaps(title, real, cloned, KNOWN, STATISTICS)


MEASURES = {"pluribus": measure_pluribus, "regulars": measure_regulars, "recover": measure_recovery}

if __name__ == "__main__":
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("measure", choices=MEASURES)
    parser.add_argument("folder", nargs="?", type=Path, metavar="HANDS")
    parser.add_argument("--hands", type=int, default=5000, help="of history, for recover")
    parser.add_argument("--seed", type=int, default=1)
    arguments = parser.parse_args()
    if arguments.folder is None and arguments.measure != "recover":
        parser.error(f"{arguments.measure} needs the folder of hands")
    MEASURES[arguments.measure](arguments)
