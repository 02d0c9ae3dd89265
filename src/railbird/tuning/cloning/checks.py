"""How near a clone comes to its player, and how far to trust it."""

import math
from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from itertools import cycle
from typing import Final, Literal

import numpy as np

from railbird.arena.table import Table
from railbird.bots.config import BotConfig
from railbird.bots.spec import BotSpec
from railbird.game.dealer import deal_from
from railbird.game.event import HandEnded
from railbird.game.rules import Setup
from railbird.interval import Z95
from railbird.opponents.stats import Tally, count_hand
from railbird.text import counted
from railbird.tuning.cloning.size_stats import SizeTally

FEW_HANDS: Final = 200
MANY_HANDS: Final = 1000
FEW_BETS: Final = 50
TOLERANCES: Final = {"vpip": 0.03, "pfr": 0.03, "wtsd": 0.06}
SIZE_TOLERANCES: Final = {"small_bets": 0.07, "large_bets": 0.07, "big_opens": 0.07}
MEDIANS: Final = {"open": "open", "three_bet": "3-bet", "raise": "raise"}
MEDIAN_RATIO: Final = 1.5
FEW_RAISES: Final = 10
"""The clone's median of a size must be within that ratio of the real one, where this many show."""

RecordedTable = tuple[Setup, Sequence[str]]
"""A recorded table, and the name of the bot that takes each seat."""


@dataclass(frozen=True)
class Record:
    """How a player, or a bot, was seen to play."""

    tally: Tally = field(default_factory=Tally)
    sizes: SizeTally = field(default_factory=SizeTally)

    def add(self, hand: HandEnded, seat: int, counts: list[int]) -> None:
        self.tally.add(counts)
        self.sizes.add(hand, seat)


def simulate(
    tables: Sequence[RecordedTable],
    bots: Mapping[str, BotConfig],
    hands: int,
    seed: int,
    progress: Callable[[float], None],
) -> dict[str, Record]:
    """Each bot's statistics over fresh deals, with those tables' own seats, stacks and blinds."""
    seated = []
    chairs: dict[str, str] = {}
    for setup, names in tables[:hands]:
        # A bot that fills several seats is a different player in each.
        own = tuple([f"{name} {names[:seat].count(name)}" for seat, name in enumerate(names)])
        chairs.update(zip(own, names, strict=True))
        seated.append(replace(setup, names=own))
    rng = np.random.default_rng(seed)
    specs = [BotSpec(name, bots[name]) for name in chairs.values()]
    table = Table(specs, list(chairs), rng.integers(2**32, size=len(specs)).tolist())
    records: defaultdict[str, Record] = defaultdict(Record)
    for number, setup in zip(range(hands), cycle(seated)):
        deck = setup.variant.deck
        shuffled = tuple([deck[card] for card in rng.permutation(len(deck)).tolist()])
        hand = table.play(setup, deal_from(shuffled, len(setup.names), setup.variant), number)
        assert hand.result is not None
        for seat, counts in enumerate(count_hand(hand.result)):
            records[chairs[setup.names[seat]]].add(hand.result, seat, counts)
        if number % 100 == 0:
            progress(number / hands)
    return records


def margins(tally: Tally | SizeTally) -> dict[str, float | None]:
    """Half the width of each statistic's 95% interval."""
    found: dict[str, float | None] = {}
    for key, (hits, chances) in tally.pairs().items():
        if not chances:
            found[key] = None
        elif key == "af":
            found[key] = Z95 * (hits + 1) / chances * math.sqrt(1 / (hits + 1) + 1 / chances)
        else:
            share = (hits + 2) / (chances + 4)
            found[key] = Z95 * math.sqrt(share * (1 - share) / (chances + 4))
    return found


@dataclass(frozen=True)
class Trust:
    level: Literal["low", "medium", "high"]
    reason: str
    agreement: dict[str, tuple[int, int]]
    """`preflop` and `postflop`: held-out decisions with known cards that were the clone's
    likeliest, and all such decisions."""
    bits_gained: float | None
    """For each held-out hand, how much better the clone foresaw the play than its prior did."""


def judge(
    real: Record, cloned: Record, agreement: dict[str, tuple[int, int]], bits_gained: float | None
) -> Trust:
    ours, theirs = [seen.tally.rates() | seen.sizes.rates() for seen in (cloned, real)]
    noise, count = margins(real.tally) | margins(real.sizes), real.tally.hands
    misses = {}
    for key, tolerance in (TOLERANCES | SIZE_TOLERANCES).items():
        mine, target, margin = ours[key], theirs[key], noise[key]
        if mine is not None and target is not None and margin is not None:
            name = key.upper() if key in TOLERANCES else f"share of {key.replace('_', ' ')}"
            misses[name] = abs(mine - target) / max(tolerance, margin)
    our_sizes, their_sizes = cloned.sizes.ranges(), real.sizes.ranges()
    for key, name in MEDIANS.items():
        sizes, targets = our_sizes[key], their_sizes[key]
        if sizes and targets and real.sizes.count(key) >= FEW_RAISES:
            misses[f"median {name}"] = abs(math.log(sizes[1] / targets[1], MEDIAN_RATIO))
    missed = " and ".join([name for name, miss in misses.items() if miss > 1])
    hands = counted(count, "hand")
    level: Literal["low", "medium", "high"]
    if count < FEW_HANDS:
        level, reason = "low", f"{hands} can show only a rough style; the rest is the prior's."
    elif missed:
        level = "low" if max(misses.values()) > 2 else "medium"
        reason = f"The clone misses the real {missed} by more than chance would over {hands}."
    elif count < MANY_HANDS:
        level = "medium"
        reason = f"{hands} fix the style before the flop; later habits are partly the prior's."
    elif real.sizes.count("large_bets") < FEW_BETS:
        level = "medium"
        reason = f"{hands} fix the style, but hold too few bets to fix their sizes."
    else:
        level, reason = "high", f"The clone keeps the VPIP, PFR, WTSD and sizes of {hands}."
    return Trust(level, reason, agreement, bits_gained)
