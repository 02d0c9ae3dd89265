"""Simulated play for `fit_action_model.py`: the presets, and players far from any real sample."""

from collections.abc import Iterator
from math import exp, log
from random import Random

import numpy as np

from railbird.arena.table import Table
from railbird.bots.personas.traits import PREFERENCES
from railbird.bots.spec import BotSpec
from railbird.cards.holdings import holding_index
from railbird.cards.order import preflop_percentile
from railbird.cards.variant import HOLDEM
from railbird.equity.board import holding_strengths
from railbird.game.action import Action
from railbird.game.dealer import shuffled_deals
from railbird.game.hand import Hand
from railbird.game.rules import Setup
from railbird.game.view import View
from railbird.opponents.hand_kinds import strong_draws

PRESETS = ("chump", "flock", "gen2", "gen3", "g45", "g48", "g48")
STYLES = (
    "limp_caller",
    "limper",
    "loose_aggressive",
    "loose_passive",
    "loose_three_bettor",
    "nit",
    "three_bettor",
    "tight_aggressive",
    "tight_passive",
    "trap_limper",
)
SITTING = 250


def _logit(share: float) -> float:
    share = min(0.9995, max(0.0005, share))
    return log(share / (1 - share))


class Sketch:
    """A player of soft thresholds, each drawn at random: anything from a rock to a maniac."""

    def __init__(self, random: Random) -> None:
        self.random = random
        pick, between = random.choice, random.uniform
        self.width = pick([between(-2.8, -1), between(-2, 1), between(-1.5, 2)])
        self.raise_gap = pick([0, between(0, 1), between(0, 4)])
        self.reraise_gap = between(0.5, 2.5)
        self.position = between(0, 1)
        self.price = between(0.3, 1)
        self.noise = between(0.05, 0.5)
        self.shoves = pick([0, 0, 0, 0, 0, between(0, 1)])
        self.value = between(0.6, 0.96)
        self.bluffs = pick([0, between(0, 0.15), between(0, 0.7)])
        self.semi_bluffs = between(0, min(1, 0.2 + 4 * self.bluffs))
        self.traps = pick([0, between(0, 0.4)])
        self.calls = pick([between(0, 0.5), between(0.4, 0.75), between(0.4, 0.85)])
        self.size = exp(between(-1.1, 0.2))
        self.size_tell = pick([0, between(0, 1.5)])
        extreme = random.random()
        if extreme < 0.10:  # Raises nearly everything.
            self.width, self.raise_gap, self.price = between(2, 12), 0, between(0, 0.3)
            self.bluffs, self.semi_bluffs, self.traps = between(0.6, 1.1), 1, 0
            self.calls = between(-0.3, 0.4)
        elif extreme < 0.18:  # Calls nearly everything, and never bluffs.
            self.width, self.price = between(1, 8), between(0, 0.3)
            self.raise_gap = self.width + between(1.5, 4)
            self.bluffs, self.semi_bluffs, self.calls = 0, 0, between(-0.5, 0.2)

    def act(self, view: View) -> Action:
        holding = holding_index(*view.hole)
        return self._postflop(view, holding) if view.board else self._preflop(view, holding)

    def _preflop(self, view: View, holding: int) -> Action:
        legal, random, blind = view.legal, self.random, view.big_blind
        rank = _logit(float(preflop_percentile()[holding])) + random.gauss(0, self.noise)
        level = view.me.bet + legal.to_call
        width = self.width - self.position * log(max(view.setup.players_behind(view.seat), 1) / 3)
        if view.raises:
            width = self.width - self.price * log(level / blind) + 0.7 * (view.me.bet > 0)
        if rank < width - self.raise_gap - (self.reraise_gap if view.raises else 0):
            short = view.me.stack < 14 * blind
            if random.random() < self.shoves + 0.6 * short:
                return legal.raise_near(legal.max_to)
            return legal.raise_near(level + random.uniform(0.5, 1.1) * (view.pot + legal.to_call))
        return legal.check_or_call() if rank < width else legal.check_or_fold()

    def _postflop(self, view: View, holding: int) -> Action:
        legal, random = view.legal, self.random
        strength = float(holding_strengths(view.board, HOLDEM)[holding])
        felt = strength + random.gauss(0, self.noise * 0.5 * (1.05 - strength))
        drawing = strong_draws(view.board, HOLDEM)[holding]
        caution = 0.35**view.raises / len(view.opponents) ** 0.5
        if felt > 1 - (1 - self.value) * caution:
            betting = 1 - self.traps
        else:
            bluffs = self.semi_bluffs if drawing else self.bluffs
            betting = bluffs * (bluffs * 0.7) ** view.raises
        if random.random() < betting:
            size = self.size * exp(self.size_tell * (strength - 0.7) + random.gauss(0, 0.2))
            return legal.raise_near(view.me.bet + legal.to_call + size * (view.pot + legal.to_call))
        needed = 1 - (1 - self.calls) * (1.25 - view.pot_odds) * 0.8 ** (view.raises - 1)
        if felt > needed or (drawing and view.pot_odds < 0.36):
            return legal.check_or_call()
        return legal.check_or_fold()


def simulate_sitting(seed: int) -> Iterator[Hand]:
    """The hands of one table, whose size, stacks, blinds and players the seed chooses."""
    random = Random(seed)
    seats = random.choice([2, 2, 2, 3, 4, 5, 6, 6, 6, 6, 6, 8, 9, 10])
    depth = random.choice([10, 20, 40, 100, 100, 100, 100, 100, 200])
    straddle = 200 if seats > 3 and random.random() < 0.06 else 0
    ante = 12 if random.random() < 0.1 else 0
    specs = [BotSpec.parse(_some_player(random)) for _ in range(seats)]
    names = [f"{spec.name}#{seat}" for seat, spec in enumerate(specs)]
    table = Table(specs, names, [seed * 10 + seat for seat in range(seats)])
    deals = shuffled_deals(np.random.default_rng(seed), seats, HOLDEM)
    for number, deal in zip(range(SITTING), deals, strict=False):
        names = names[1:] + names[:1]
        setup = Setup.standard(names, [100 * depth] * seats, ante=ante, straddle=straddle)
        yield table.play(setup, deal, number)


def _some_player(random: Random) -> Sketch | str:
    source = random.random()
    if source < 0.45:
        return Sketch(Random(random.random()))
    if source < 0.70:
        return random.choice(PRESETS)
    # The named cast stays out, so that it can test the fit.
    preference = random.choice(["neutral", random.choice(sorted(PREFERENCES))])
    return f"{random.choice(STYLES)}@preference={preference},skill={random.uniform(0.2, 1):.2f}"
