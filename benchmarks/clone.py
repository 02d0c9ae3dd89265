"""Measures `clone`.

    python benchmarks/clone.py pluribus HANDS   `professional` on sessions that it was not fitted to
    python benchmarks/clone.py regulars HANDS   clones of the home game's regulars, seated together
    python benchmarks/clone.py sizes HANDS      sizes alone, quickly: of the shipped clones in fresh
                                                play, and of the regulars on held-out hands
    python benchmarks/clone.py tells            the tells that clones find in known personas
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
from railbird.bots.personas.sizes import postflop_bets
from railbird.bots.personas.values import traits_of
from railbird.bots.spec import BotSpec
from railbird.cards.variant import HOLDEM
from railbird.game.dealer import shuffled_deals
from railbird.game.hand import NOBODY, Hand
from railbird.game.rewind import turns
from railbird.history.phh_writer import format_phh
from railbird.history.replayed import Replayed
from railbird.history.sources import distinct_hands, read_bytes
from railbird.interval import Z95
from railbird.opponents.stats import STATISTICS, count_hand
from railbird.tuning.cloning.bet_sizes import BLUFF_SCORE
from railbird.tuning.cloning.checks import Record, simulate
from railbird.tuning.cloning.clone import clone
from railbird.tuning.cloning.evidence import gather
from railbird.tuning.cloning.likelihood import Likelihood
from railbird.tuning.cloning.raises import Raise, weighed_raises
from railbird.tuning.cloning.sample import draw_samples
from railbird.tuning.cloning.size_stats import SHARES, bet_class
from railbird.tuning.cloning.sizes import fitted_sizes

UNSEEN_SESSIONS = "session_[7-9]*"
REGULAR_HANDS = 1000
KEYS = ("vpip", "pfr", "wtsd")
KNOWN = ["abacus", "barnacle", "firecracker", "granite", "magpie", "stepladder"]
# Three with a tell, and three whose sizes are the same with any hand.
TELLING = ["tourist", "kettle", "peacock"]
SILENT = {
    "abacus": "abacus@size_tell=0,bet_size=0.5,bluff_size=0.5",
    "wildfire": "wildfire@size_tell=0,bet_size=0.5,bluff_size=0.5,pot_bets=0.3,big_opens=0.2",
    "magpie": "magpie@size_tell=0,half_pot_bets=0.5,pot_bets=0.3,small_bets=0.2,river_size=1.3",
}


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


def records_of(hands: list[Replayed], everyone: str = "") -> dict[str, Record]:
    records = defaultdict(Record)
    for replayed in hands:
        result = replayed.played.result
        for seat, counts in enumerate(count_hand(result)):
            records[everyone or result.setup.names[seat]].add(result, seat, counts)
    return records


def home_game_of(folder: Path) -> tuple[list[Replayed], dict[str, Record], list[str]]:
    hands = list(distinct_hands([folder / "online" / "homegame"]))
    real = records_of(hands)
    return hands, real, sorted(name for name in real if real[name].tally.hands >= REGULAR_HANDS)


def show_gaps(title: str, real: dict, cloned: dict, names: list[str], keys=KEYS) -> None:
    print(f"\n{title}\n{'real / clone':18}{'hands':>7}" + "".join(f"{key:>15}" for key in keys))
    gaps = defaultdict(list)
    for name in names:
        cells = ""
        for key in keys:
            scale = 1 if key == "af" else 100
            rates = [seen[name].tally.rates() | seen[name].sizes.rates() for seen in (real, cloned)]
            ours, theirs = [scale * (found[key] or 0) for found in rates]
            gaps[key].append(abs(ours - theirs))
            cells += f"{ours:8.1f} /{theirs:5.1f}"
        print(f"{name:18}{real[name].tally.hands:7}{cells}")
    for label, summary in (("median gap", median), ("largest gap", max)):
        print(f"{label:25}" + "".join(f"{summary(gaps[key]):15.1f}" for key in keys), flush=True)


def measure_regulars(options: argparse.Namespace) -> None:
    hands, real, regulars = home_game_of(options.folder)
    bots = {}
    for name in regulars:
        found = clone(hands, name, seed=options.seed)
        bots[name] = found.config
        print(f"{name}: {found.trust.level} trust. {found.tell}", flush=True)
    bots["others"] = load_preset("home_game")

    setups = [replayed.played.setup for replayed in hands]
    tables = [(s, [name if name in bots else "others" for name in s.names]) for s in setups]
    cloned = simulate(tables, bots, 3 * len(tables), options.seed, quietly)
    show_gaps("At the tables where they really sat", real, cloned, regulars)
    show_gaps("Their sizes there", real, cloned, regulars, SHARES)

    rng, six = np.random.default_rng(options.seed), Stakes().setup("abcdef")
    tables = [(six, rng.permutation(regulars)[:6].tolist()) for _ in range(20_000)]
    cloned = simulate(tables, bots, len(tables), options.seed, quietly)
    show_gaps("Six at random, 100 bb, beside all their real hands", real, cloned, regulars)
    similar = records_of([hand for hand in hands if 5 <= len(hand.played.setup.names) <= 7])
    show_gaps("The same, beside their hands with 5 to 7 players", similar, cloned, regulars)


def raises_of(hands: list[Replayed], name: str | None, values: dict, seed: int) -> list[Raise]:
    kept = draw_samples(hands, name, HOLDEM, seed)[0].kept
    return weighed_raises(Likelihood(gather(kept, HOLDEM, 400_000, seed, quietly)), values)


def foreseen(values: dict, bets: list[Raise]) -> np.ndarray:
    """For each real bet, a persona's chances that its own would be middling, large and small."""
    traits, chances = traits_of(values), np.zeros((len(bets), 3))
    for row, bet in zip(chances, bets, strict=True):
        for score, chance in zip(bet.strengths.tolist(), bet.chances.tolist(), strict=True):
            choices = postflop_bets(traits, bet.view, score, score >= BLUFF_SCORE, 0.0, chance)
            for action, share in choices:
                row[bet_class(action.to / bet.view.pot)] += share
    return chances


def show_held_out(name: str, raises: list[Raise], values: dict, rival: dict) -> None:
    bets = [raised for raised in raises if raised.view.board and not raised.faced]
    made = np.eye(3)[[bet_class(bet.to / bet.view.pot) for bet in bets]]
    ours, theirs = foreseen(values, bets), foreseen(rival, bets)
    # A floor, so that one size that a persona never takes does not decide the score.
    gains = np.log2(((ours * made).sum(axis=1) + 0.01) / ((theirs * made).sum(axis=1) + 0.01))
    cells = "".join(f"{made[:, c].mean():9.1%} /{ours[:, c].mean():6.1%}" for c in (-1, 1))
    margin = Z95 * gains.std() / math.sqrt(len(bets))
    print(f"{name:14}{len(bets):7}{cells}{gains.mean():+9.2f} ± {margin:.2f}", flush=True)


def measure_sizes(options: argparse.Namespace) -> None:
    hands, _, regulars = home_game_of(options.folder)
    unseen = list(distinct_hands(sorted((options.folder / "pluribus").glob(UNSEEN_SESSIONS))))
    real, cloned = {}, {}
    for name, played in [("home_game", hands), ("professional", unseen)]:
        real |= records_of(played, name)
        tables = [(hand.played.setup, [name] * len(hand.played.setup.names)) for hand in played]
        cloned |= simulate(tables, {name: load_preset(name)}, len(hands), options.seed, quietly)
    show_gaps("The shipped clones, on fresh deals", real, cloned, list(real), SHARES)

    print("\nSizes fitted to half the hands, on the rest. The bits are gained over `home_game`.")
    print(f"{'real / clone':14}{'bets':>7}{'small':>17}{'large':>17}{'bits a bet':>16}")
    pool, professional = load_preset("home_game").values, load_preset("professional").values
    order = np.random.default_rng(options.seed).permutation(len(hands))
    halves = [[hands[place] for place in sorted(order[half::2])] for half in (0, 1)]
    for name in regulars:
        fit, held = [raises_of(half, name, pool, options.seed) for half in halves]
        show_held_out(name, held, pool | fitted_sizes(fit, pool), pool)
    held = raises_of(unseen, None, professional, options.seed)
    show_held_out("professional", held, professional, pool)


def public_record(hand: Hand) -> Replayed:
    """The hand as a spectator saw it."""
    return next(read_bytes(format_phh(hand, seen_by=NOBODY).encode(), "hand.phh"))


def watched(bots: dict[str, str], options: argparse.Namespace) -> list[Replayed]:
    names = list(bots)
    table = Table([BotSpec.parse(bot) for bot in bots.values()], names, range(len(names)))
    setups = [Stakes().setup(names[turn:] + names[:turn]) for turn in range(len(names))]
    deals = shuffled_deals(np.random.default_rng(options.seed), len(names), HOLDEM)
    return [
        public_record(table.play(setups[number % len(setups)], next(deals), number))
        for number in range(options.hands)
    ]


def measure_tells(options: argparse.Namespace) -> None:
    bots = {name: name for name in TELLING} | SILENT
    history = watched(bots, options)
    print(f"{'real / clone':14}{'before the flop':>16}{'after it':>16}")
    for name, bot in bots.items():
        found = clone(history, name, seed=options.seed)
        real, fitted = BotSpec.parse(bot).config.values, found.config.values
        before = [values["size_tell"] + values["preflop_tell"] for values in (real, fitted)]
        after = [values["size_tell"] for values in (real, fitted)]
        cells = "".join(f"{ours:9.2f} /{theirs:5.2f}" for ours, theirs in (before, after))
        print(f"{name:14}{cells}  {found.tell}", flush=True)


def measure_recovery(options: argparse.Namespace) -> None:
    history = watched({name: name for name in KNOWN}, options)
    tables = [(hand.played.setup, hand.played.setup.names) for hand in history[: len(KNOWN)]]
    originals = {name: load_preset(name) for name in KNOWN}
    clones = {name: clone(history, name, seed=options.seed).config for name in KNOWN}
    real, cloned = [
        simulate(tables, bots, 20_000, options.seed + 1, quietly) for bots in (originals, clones)
    ]
    title = f"The originals and their clones from {options.hands:,} hands, on fresh deals"
    show_gaps(title, real, cloned, KNOWN, STATISTICS)


MEASURES = {
    "pluribus": measure_pluribus,
    "regulars": measure_regulars,
    "sizes": measure_sizes,
    "tells": measure_tells,
    "recover": measure_recovery,
}

if __name__ == "__main__":
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("measure", choices=MEASURES)
    parser.add_argument("folder", nargs="?", type=Path, metavar="HANDS")
    parser.add_argument("--hands", type=int, default=5000, help="of history, for tells and recover")
    parser.add_argument("--seed", type=int, default=1)
    arguments = parser.parse_args()
    if arguments.folder is None and arguments.measure not in ("tells", "recover"):
        parser.error(f"{arguments.measure} needs the folder of hands")
    MEASURES[arguments.measure](arguments)
