"""Solved play before the flop: a random table, from the deal or from some way into the hand.

Discounted CFR over the 169 classes, with a flop worth what `realisation` says. Each player's
reach is a row for each of their actions, so that an iteration is a few products of matrices.
"""

from dataclasses import dataclass, field

import numpy as np
from scipy import sparse

from blueprint.postflop import Floats, Random, made_up_range
from blueprint.realisation import Realisation
from railbird.bots.policies.solved.menu import Options, options
from railbird.cards.holdings import CLASS_COMBOS, CLASS_COUNT, HOLDING_COUNT
from railbird.cards.variant import HOLDEM
from railbird.equity.preflop import removal_tables
from railbird.game.action import Action
from railbird.game.hand import NOBODY, Hand
from railbird.game.pots import build_pots
from railbird.game.rules import HouseRules, Rake, Setup
from railbird.game.view import View

BLIND = 100
ITERATIONS = 220
MOST_PLAYING = 3
"""After this many have come in, the others fold. Hands that start with limpers cover the rest."""
TREMBLE = 2e-4
CROWD_POWER = 0.25
"""With each player more, hands that play badly do worse still. It is judged, not fitted."""

_DEALT = (CLASS_COMBOS / HOLDING_COUNT).astype(np.float32)
_TABLES = removal_tables(HOLDEM).reshape(CLASS_COUNT, -1) * (CLASS_COMBOS[:, None] / 1225)
_TABLES = _TABLES.astype(np.float32)


@dataclass
class SolvedTurn:
    view: View
    options: Options
    likelihood: float
    ranges: Floats
    """By seat and class."""
    chances: Floats
    values: Floats
    """In pots, above folding."""


@dataclass
class _Game:
    """A line is a row: one for each seat at the start, then one for each action."""

    seats: int
    stretch: float
    turns: list[tuple[View, Options, list[int], int]] = field(default_factory=list)
    """With each seat's line so far, and the line of the first action."""
    claims: list[tuple[int, int, list[int], list[int], float, float, float]] = field(
        default_factory=list
    )
    """On a pot: its number, the claimant, all lines, the rivals' lines, chips, side and depth."""
    lines: int = 0
    pots: int = 0

    def grow(self, hand: Hand, lines: list[int], playing: frozenset[int]) -> None:
        if hand.actor == NOBODY:
            return self._end(hand, lines)
        view = hand.view()
        if view.seat not in playing and len(playing) >= MOST_PLAYING:
            hand.apply(Action.fold() if view.legal.to_call else Action.check())
            return self.grow(hand, lines, playing)
        offered, first = options(view, self.stretch), self.lines
        self.turns.append((view, offered, lines, first))
        self.lines += len(offered)
        for line, action in enumerate(offered.values(), first):
            following, after = hand.fork(), list(lines)
            paid = following.apply(action).paid
            after[view.seat] = line
            self.grow(following, after, playing | {view.seat} if paid else playing)
        return None

    def _end(self, hand: Hand, lines: list[int]) -> None:
        stacks = {seat: hand.players[seat].stack for seat in hand.live if hand.players[seat].stack}
        paid = [hand.paid(seat) for seat in range(self.seats)]
        for acted in hand.actions:  # With uncalled bets, which then make a pot for one.
            paid[acted.seat] = hand.setup.stacks[acted.seat] - acted.stack + acted.paid
        pots = build_pots(hand.setup, [0] * self.seats, paid, hand.live)
        contested = sum(pot.amount for pot in pots if len(pot.seats) > 1)
        raked = hand.setup.rules.rake.taken_from(contested, True) / max(1, contested)
        for pot in pots:
            for seat in pot.seats:
                covered = max([left for other, left in stacks.items() if other != seat], default=0)
                depth = min(covered, stacks.get(seat, 0)) / hand.pot
                side = (seat == max(stacks)) - (seat == min(stacks)) if depth else 0
                rivals = [lines[other] for other in pot.seats if other != seat]
                chips = pot.amount * (1 - raked * bool(rivals))
                self.claims.append((self.pots, seat, lines, rivals, chips, side, depth))
            self.pots += 1


def _rows_of(lists: list[list[int]], width: int) -> sparse.csr_array:
    """A matrix that adds up the listed rows."""
    columns = [column for each in lists for column in each]
    starts = np.cumsum([0, *map(len, lists)])
    return sparse.csr_array(
        (np.ones(len(columns), np.float32), columns, starts), (len(lists), width)
    )


class _Solver:
    def __init__(self, game: _Game, ranges: Floats, fitted: Floats) -> None:
        self.seats, self.ranges, size = game.seats, ranges, game.lines
        self.turn_of = np.array([t for t, turn in enumerate(game.turns) for _ in turn[1]])
        self.by_turn = _rows_of([[f + a for a in range(len(o))] for _, o, _, f in game.turns], size)
        self.by_turn = self.by_turn[:, game.seats :]
        self.before = np.array([lines[view.seat] for view, _, lines, _ in game.turns])[self.turn_of]
        steps = np.zeros(size, dtype=int)
        for line, earlier in enumerate(self.before, game.seats):
            steps[line] = steps[earlier] + 1
        self.levels = [np.flatnonzero(steps == step) for step in range(1, steps.max() + 1)]
        self.returns = [
            _rows_of([[b] for b in self.before[lines - game.seats]], size).T.tocsr()
            for lines in self.levels
        ]
        self.costs = np.array(
            [[view.preview(a).paid] for view, o, _, _ in game.turns for a in o.values()], np.float32
        )

        def others(lines: list[int], seat: int) -> list[int]:
            return lines[:seat] + lines[seat + 1 :]

        self.at_turn = _rows_of([others(lines, v.seat) for v, _, lines, _ in game.turns], size)
        claims = sorted(game.claims, key=lambda claim: (not claim[3], claim[6] == 0))
        pots, seats, lines, rivals, chips, sides, depths = zip(*claims, strict=True)
        self.at_claim = _rows_of([others(*pair) for pair in zip(lines, seats, strict=True)], size)
        self.own = np.array([each[seat] for each, seat in zip(lines, seats, strict=True)])
        self.pays = (_rows_of([[line] for line in self.own], size).T * np.float32(chips)).tocsr()
        self.shown, self.played = (
            sum(map(bool, rivals)),
            sum(depth > 0 and bool(r) for depth, r in zip(depths, rivals, strict=True)),
        )
        self.rivals = _rows_of(list(rivals[: self.shown]), size)
        self.pots = np.array(pots[: self.shown], dtype=int)
        self.crowd = np.float32([[len(each)] for each in rivals[: self.played]]).reshape(-1, 1)
        self.realisation = Realisation(
            fitted, np.array(sides[: self.played]), np.array(depths[: self.played])
        )

    def reach(self, chances: Floats) -> Floats:
        reach = np.vstack([self.ranges, chances * (1 - 4 * TREMBLE) + TREMBLE])
        for lines in self.levels:
            reach[lines] *= reach[self.before[lines - self.seats]]
        return reach

    def values(self, chances: Floats, reach: Floats) -> tuple[Floats, Floats]:
        """Each action's chips from here on, times the others' reach; and that reach, by turn."""
        won, met = np.hsplit(reach @ _TABLES, 2)
        logs, odds = np.log(met), met / won - 1
        shares = np.exp(self.at_claim @ logs)
        against = self.rivals @ odds
        equity, played = 1 / (1 + against), self.played
        realised = self.realisation(self.crowd / (self.crowd + against[:played]))
        equity[:played] *= realised * (1 + CROWD_POWER * (self.crowd - 1) * (realised - 1))
        # The shares of a pot are made to add up.
        held = reach[self.own[: self.shown]] * shares[: self.shown]
        means = ((held * equity) @ _DEALT + 1e-36) / (held @ _DEALT + 2e-36)
        shares[: self.shown] *= equity / np.bincount(self.pots, means)[self.pots, None].astype(
            np.float32
        )
        values, others = self.pays @ shares, np.exp(self.at_turn @ logs)
        values[self.seats :] -= self.costs * others[self.turn_of]
        for lines, returns in zip(self.levels[::-1], self.returns[::-1], strict=True):
            values += returns @ (values[lines] * chances[lines - self.seats])
        return values[self.seats :], others

    def normalised(self, weights: Floats) -> Floats:
        weights = weights + 1e-30
        return weights / (self.by_turn @ weights)[self.turn_of]

    def solve(self, iterations: int) -> Floats:
        regrets = np.zeros((len(self.turn_of), CLASS_COUNT), dtype=np.float32)
        sums, latest = np.zeros_like(regrets), 0.0
        for done in range(1, iterations + 1):
            # Counting the last regret twice damps the circling of players who all learn at once.
            chances = self.normalised(np.maximum(regrets + latest, 0))
            reach = self.reach(chances)
            values, _ = self.values(chances, reach)
            latest = values - (self.by_turn @ (values * chances))[self.turn_of]
            regrets = np.maximum(regrets * np.float32(done**1.5 / (done**1.5 + 1)) + latest, 0)
            sums += chances * reach[self.before] * np.float32((done / iterations) ** 3)
        return self.normalised(sums)


def solve(
    hand: Hand, ranges: Floats, fitted: Floats, stretch: float = 1.0, iterations: int = ITERATIONS
) -> list[SolvedTurn]:
    seats = len(ranges)
    game = _Game(seats, stretch, lines=seats)
    game.grow(hand.fork(), list(range(seats)), frozenset())
    ranges = (ranges / (ranges @ _DEALT)[:, None]).astype(np.float32)
    solver = _Solver(game, ranges, fitted)
    chances = solver.solve(iterations)
    reach = solver.reach(chances)
    values, others = solver.values(chances, reach)
    found = []
    for (view, offered, lines, first), met in zip(game.turns, others, strict=True):
        own = slice(first - seats, first - seats + len(offered))
        likelihood = float(np.prod(reach[lines] @ _DEALT))
        worth = values[own] / (met + 1e-37) / view.pot
        found.append(SolvedTurn(view, offered, likelihood, reach[lines], chances[own], worth))
    return found


def _table(random: Random, seats: int) -> Setup:
    def depth() -> int:
        if random.random() < 0.3:
            return 100 * BLIND
        return round(BLIND * np.exp(random.uniform(np.log(2.5), np.log(260))))

    stacks = [depth()] * seats
    if random.random() < 0.35:
        stacks = [stack if random.random() < 0.4 else depth() for stack in stacks]
    ante = round(BLIND * random.uniform(0.05, 0.25)) if random.random() < 0.3 else 0
    raked = not ante and random.random() < 0.25
    rake = (
        Rake(random.uniform(0.02, 0.1), round(BLIND * random.uniform(0.5, 8))) if raked else Rake()
    )
    small = BLIND // 2 if random.random() < 0.9 else random.integers(BLIND // 3, BLIND + 1)
    straddle = 2 * BLIND if seats > 3 and min(stacks) > 8 * BLIND and random.random() < 0.05 else 0
    names = [str(seat) for seat in range(seats)]
    return Setup.standard(
        names, stacks, small, BLIND, ante=ante, straddle=straddle, rules=HouseRules(rake=rake)
    )


def _play_oddly(random: Random, hand: Hand, ranges: Floats) -> None:
    """One action of any size, from a range of any width."""
    view = hand.view()
    legal, seat, raises = view.legal, view.seat, view.raises
    came_in = any(acted.seat == seat for acted in view.actions)
    width = float(ranges[seat] @ _DEALT)
    share = np.exp(random.normal(np.log(0.4 if came_in else 0.3 / (1 + raises**2)), 0.8))
    roll = random.random() - 0.25 * came_in
    if roll > 0.55 and legal.to_call:
        hand.apply(Action.fold())
        return
    if roll < 0.25 and legal.can_raise and view.effective_stack > view.me.bet + legal.to_call:
        pots = np.exp(random.normal(0, 0.55)) if random.random() < 0.8 else 1000
        action = legal.raise_near(view.me.bet + legal.to_call + pots * (view.pot + legal.to_call))
        kept = made_up_range(random, max(0.012, width * share))
    else:
        action = legal.check_or_call()
        kept = made_up_range(
            random, max(0.03, 1.5 * width * share), width * share * random.uniform(0.02, 0.3)
        )
    hand.apply(action)
    ranges[seat] *= kept + 1e-4
    ranges[seat] /= ranges[seat].max()


def solve_table(seed: int, fitted: Floats) -> list[SolvedTurn]:
    """Some of its decisions. Large tables take long, so few of them are solved from the deal."""
    random = np.random.default_rng([seed, 1])
    from_the_deal = seed % 4 == 0
    often = [40, 16, 10, 6, 6, 1.5, 1, 1.5] if from_the_deal else [5, 2, 2, 3, 6, 1, 1, 2]
    while True:
        seats = 2 + random.choice(8, p=np.array(often) / sum(often))
        hand = Hand(_table(random, seats), [()] * seats)
        ranges = np.ones((seats, CLASS_COUNT))
        for _ in range(0 if from_the_deal else random.integers(max(1, seats - 4), seats + 2)):
            if hand.actor != NOBODY:
                _play_oddly(random, hand, ranges)
        if hand.actor != NOBODY and (from_the_deal or any(a.paid for a in hand.actions)):
            break
    stretch = 1.0 if random.random() < 0.7 else random.uniform(0.85, 1.4)
    turns = [turn for turn in solve(hand, ranges, fitted, stretch) if turn.likelihood > 1e-6]
    turns.sort(key=lambda turn: -(turn.likelihood**0.5) * random.exponential())
    return turns[: 4 + 3 * round(len(turns) ** 0.6)]
