"""Solved play after the flop: a random flop, and some of the turns and rivers that follow it.

The ranges are made up, and far more varied than any one bot's, so that what is learnt from them
holds against whatever a player is read to have.
"""

from dataclasses import dataclass, field

import numpy as np
from numpy.typing import NDArray

from railbird.bots.policies.solved.menu import Menu
from railbird.cards.card import Cards
from railbird.cards.holdings import CLASS_COMBOS, CLASS_OF, SAME_SUITS, live_mask
from railbird.cards.order import class_percentile
from railbird.cards.range import Range
from railbird.cards.variant import HOLDEM
from railbird.equity.board import equities_against, holding_strengths
from railbird.game.action import RAISE, STREETS, Action
from railbird.game.rules import STANDARD_RULES
from railbird.game.view import View
from railbird.opponents.hand_kinds import kind_features
from railbird.solver.betting import BettingTree, Stage
from railbird.solver.strategies import Aim, Basis, StrategyPair
from railbird.solver.subgame import Subgame, bare_hand, met
from railbird.solver.tree import GameTree, Place

Floats = NDArray[np.floating]
Random = np.random.Generator

POT = 1000
HOLDINGS_KEPT = {3: 176, 4: 300, 5: 400}
ITERATIONS = {3: 90, 4: 110, 5: 160}
DECISIONS_KEPT = {3: 14, 4: 8, 5: 7}
BRANCHES = {3: 4, 4: 2, 5: 0}
"""All by the cards on the board."""
STRAYS = 32
"""Holdings from outside a range, at a weight too small to matter: a bot may be asked about any."""
TREMBLE = 0.002
"""Every bet is made now and then, so that the answer to each is solved."""


@dataclass
class SolvedDecision:
    view: View
    actions: list[Action]
    likelihood: float
    holdings: list[NDArray[np.int16]]
    reach: list[Floats]
    """The player's, then the opponent's as it would be without their bets on this street."""
    chances: Floats
    values: Floats
    """In pots, above folding."""


@dataclass
class SolvedFlop:
    depth: float
    """The stacks, in pots."""
    sides: list[tuple[NDArray[np.intp], Floats, Floats, Floats]] = field(default_factory=list)
    """For each player: classes, weights, equities and the shares of the pot that they win."""
    decisions: list[SolvedDecision] = field(default_factory=list)


def made_up_range(random: Random, width: float, capped: float = 0.0) -> Floats:
    """By class: about the best `width` of hands by some taste, with few of the best `capped`."""
    traits, rank = kind_features(True), class_percentile().astype(float)
    score = np.log(rank + 0.01) + random.normal(0, 0.1, len(rank))
    for name in ("suited", "pair", "ace", "connected", "suited_connected", "broadway"):
        score -= random.normal(0.25 if name in ("suited", "pair") else 0.05, 0.2) * traits[name]
    order = np.argsort(score)
    place = np.empty(len(rank))
    place[order] = (np.cumsum(CLASS_COMBOS[order]) - CLASS_COMBOS[order] / 2) / 1326
    weights = 1 / (1 + (place / width) ** random.uniform(5, 14))
    if capped:
        weights *= 1 - random.uniform(0.7, 1) / (1 + (place / capped) ** 4)
    if random.random() < 0.3:  # Bluffs.
        weights += 0.3 * traits["suited"] * (place < 3 * width) * random.random(len(rank))
    return np.minimum(weights, 1)


def _preflop(random: Random) -> tuple[list[Floats], float]:
    def between(low: float, high: float) -> float:
        return float(np.exp(random.uniform(np.log(low), np.log(high))))

    kind = random.choice(5, p=[0.4, 0.2, 0.22, 0.06, 0.12])
    if kind == 0:  # The big blind defends.
        opens = between(0.14, 0.95)
        defends = min(0.9, (0.22 + 0.6 * opens) * between(0.7, 1.4))
        ranges = [made_up_range(random, defends, 0.03 + 0.14 * opens), made_up_range(random, opens)]
        depth = between(2, 40) if random.random() < 0.4 else between(12, 24)
    elif kind == 1:  # A call in position.
        calls = made_up_range(random, between(0.08, 0.7), between(0.02, 0.1))
        ranges, depth = [made_up_range(random, between(0.1, 0.6)), calls], between(3, 35)
    elif kind in (2, 3):  # A 3-bet, and a 4-bet.
        width = between(0.04, 0.25) / (1 if kind == 2 else 2)
        calls = made_up_range(random, width * between(1.2, 3), width * between(0.15, 0.4))
        ranges = [made_up_range(random, width), calls][:: random.choice([1, 1, -1])]
        depth = between(1.2, 10) if kind == 2 else between(0.4, 4)
    else:  # Limps, and players who could have anything.
        ranges = [made_up_range(random, between(0.3, 2), between(0.01, 0.3)) for _ in range(2)]
        depth = between(2, 70)
    return [each[CLASS_OF] for each in ranges], depth


def _thinned(random: Random, weights: Floats, board: Cards) -> Floats:
    """A smaller range that is spread over the strengths as the whole one is."""
    live = live_mask(board)
    order = np.argsort(holding_strengths(board) + random.normal(0, 1e-4, len(live)))
    weights = (weights * live)[order]
    if np.count_nonzero(weights) > HOLDINGS_KEPT[len(board)]:
        step = weights.sum() / HOLDINGS_KEPT[len(board)]
        drawn = np.diff(np.floor(np.cumsum(weights * (weights < step)) / step + 0.5), prepend=0)
        weights = np.where(weights < step, drawn * step, weights)
    thinned = np.zeros(len(live))
    thinned[order] = weights / weights.max()
    strays = random.choice(np.flatnonzero(live), STRAYS, replace=False)
    thinned[strays] = np.maximum(thinned[strays], 1e-3)
    return thinned


def _menu(random: Random, cards: int) -> Menu:
    """Varied sizes on the street that is learnt from, and few after it."""

    def size(usual: int, low: int, high: int) -> str:
        return f"{usual if random.random() < 0.6 else random.integers(low, high)}%"

    bets = [size(33, 8, 49), size(75, 51, 104)]
    if cards > 3 or random.random() < 0.25:
        bets.append(size(150, 107, 320))
    raised = f"{size(60, 22, 160)},a"
    later = {3: random.choice(["turn: 60%; river: none", "turn: a; river: 100%"]), 4: "river: 70%"}
    street = STREETS[cards - 2].label
    return Menu(
        f"{'40%,110%' if cards == 4 else '80%'}; {street}: {','.join(bets)},a",
        f"{later.get(cards, '')}; {street}: {raised}",
        street=STREETS[cards - 2],
        shove_pots=100 if random.random() < 0.3 else 3,
    )


def solve_flop(seed: int) -> SolvedFlop:
    random = np.random.default_rng(seed)
    ranges, depth = _preflop(random)
    board = tuple(HOLDEM.deck[card] for card in random.choice(52, 3, replace=False))
    found = SolvedFlop(depth)
    _solve_street(random, board, ranges, depth, found)
    return found


def _solve_street(
    random: Random, board: Cards, ranges: list[Floats], depth: float, found: SolvedFlop
) -> None:
    cards = len(board)
    weights = [_thinned(random, each, board) for each in ranges]
    hand = bare_hand(board, POT, [max(20, round(POT * depth))] * 2, HOLDEM, STANDARD_RULES)
    subgame = Subgame(
        hand, hand.street, (Range(weights[0]), Range(weights[1])), _menu(random, cards)
    )
    tree = GameTree(BettingTree(subgame), [SAME_SUITS], sketched=True)
    pair = StrategyPair.fresh(tree, 1, _trembles(tree, tree.root))
    pair.iterate(ITERATIONS[cards])

    def worth(place: Place, player: int, theirs: Floats) -> Floats:
        rows = tree.rows(1 - player, theirs[None], place)
        values = pair.values(place, player, Aim.AVERAGE, [Basis.AVERAGE], rows)
        return (tree.by_holding(player, values, place) / np.maximum(met(theirs), 1e-30))[
            tree.holdings[player]
        ]

    if cards == 3:
        for player, held in enumerate(tree.holdings):
            equity = equities_against(board, weights[1 - player].astype(np.float32))[held]
            shares = worth(tree.root, player, weights[1 - player])
            found.sides.append((CLASS_OF[held], weights[player][held], equity, shares))

    decisions, exits = [], []

    def walk(place: Place, reach: list[Floats], unbet: list[Floats], line: tuple) -> None:
        state = place.state
        likelihood = float(reach[0] @ met(reach[1])) / subgame.deals
        if state.stage is Stage.DEAL and state.next[0].stage is Stage.DECISION:
            exits.append((likelihood, reach, state.paid[0]))
        if state.stage is not Stage.DECISION or state.view is None or likelihood < 1e-7:
            return
        player, view = state.player, state.view.replace(actions=line)
        chances = tree.by_holding(player, pair.chances(place, Basis.AVERAGE), place)
        decisions.append((likelihood, place, view, reach, unbet[1 - player], chances))
        for index, action in enumerate(state.actions):
            after, unraised = list(reach), list(unbet)
            after[player] = reach[player] * chances[index]
            if action.kind is not RAISE:
                unraised[player] = unbet[player] * chances[index]
            walk(tree.after(place, index), after, unraised, (*line, view.preview(action)))

    walk(tree.root, weights, weights, ())
    for likelihood, place, view, reach, theirs, chances in _some(
        random, decisions, DECISIONS_KEPT[cards], 0.4
    ):
        state = place.state
        player, held = state.player, tree.holdings[state.player]
        values = np.array(
            [worth(tree.after(place, i), player, reach[1 - player]) for i in range(len(chances))]
        )
        other = tree.holdings[1 - player]
        found.decisions.append(
            SolvedDecision(
                view,
                state.actions,
                likelihood,
                [held.astype(np.int16), other.astype(np.int16)],
                [reach[player][held].astype(np.float32), theirs[other].astype(np.float32)],
                chances[:, held].astype(np.float16),
                ((values * POT + state.paid[player]) / view.pot).astype(np.float16),
            )
        )
    for _, reach, paid in _some(random, exits, BRANCHES[cards], 0.7):
        card = HOLDEM.deck[random.choice([card for card in range(52) if card not in board])]
        left = (subgame.start.players[0].stack - paid) / (POT + 2 * paid)
        _solve_street(random, (*board, card), [each + 1e-12 for each in reach], left, found)


def _trembles(tree: GameTree, place: Place) -> dict[tuple[int, int], NDArray[np.float32]]:
    state = place.state
    if state.stage is not Stage.DECISION:
        return {}
    least = np.full((len(state.actions), tree.widths[state.player]), TREMBLE, dtype=np.float32)
    locks = {(0, place.node): least}
    for index in range(len(state.actions)):
        locks |= _trembles(tree, tree.after(place, index))
    return locks


def _some(random: Random, entries: list[tuple], count: int, power: float) -> list[tuple]:
    """Drawn by their first fields, with the rare ones more often than they come."""
    if not entries or not count:
        return []
    chances = np.array([entry[0] + 1e-12 for entry in entries]) ** power
    chosen = random.choice(len(entries), min(count, len(entries)), False, chances / chances.sum())
    return [entries[index] for index in chosen]
