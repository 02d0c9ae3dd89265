"""Fit a network to solved decisions: their chances, and what each action is worth."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

import numpy as np

from blueprint.postflop import Floats, Random, SolvedDecision
from blueprint.preflop import SolvedTurn
from railbird.bots.policies.solved.menu import SLOTS, slot_of
from railbird.bots.policies.solved.network import LAYERS
from railbird.bots.policies.solved.traits import DEALT, postflop_traits, preflop_traits
from railbird.cards.holdings import HOLDING_COUNT

HANDS = 16
"""In one example, which is a decision with some of its hands."""
BATCH = 48
WIDTH = 128
RATE = 3e-3
DECAY = 0.04
VALUE_WEIGHT = 3.0
LOSS_WEIGHT = 2.0
"""Of the pots that a mix loses, beside how unlike the solved one it is."""


class Examples(NamedTuple):
    spot: Floats
    hands: Floats
    offered: Floats
    chances: Floats
    values: Floats
    weight: Floats
    """How much it counts in the fit."""
    likelihood: Floats
    """How much it counts in play."""


def _examples(
    traits: tuple[Floats, Floats],
    slots: list[int],
    solved: SolvedDecision | SolvedTurn,
    drawn: Floats,
    weight: float,
) -> Iterator[Examples]:
    """`traits` has a row for each of the `drawn` columns."""
    offered = np.isin(np.arange(SLOTS), slots)
    chances, values = np.zeros((2, len(drawn), SLOTS), dtype=np.float32)
    for action, slot in enumerate(slots):
        chances[:, slot] += solved.chances[action, drawn]
        values[:, slot] = np.clip(np.nan_to_num(solved.values[action, drawn]), -200, 200)
    for part in np.arange(len(drawn)).reshape(-1, HANDS):
        numbers = [each[part].astype(np.float16) for each in (traits[1], chances, values)]
        share = HANDS / len(drawn)
        yield Examples(
            traits[0], numbers[0], offered, *numbers[1:], weight * share, solved.likelihood * share
        )


def _drawn(random: Random, reach: Floats, count: int, strays: float) -> Floats:
    chances = (1 - strays) * reach.astype(float) / reach.astype(float).sum() + strays / len(reach)
    return random.choice(len(reach), count * HANDS, p=chances)


def postflop_examples(random: Random, solved: SolvedDecision, strays: float) -> Iterator[Examples]:
    view = solved.view
    ranges = np.zeros((2, HOLDING_COUNT), dtype=np.float32)
    for weights, held, reach in zip(ranges, solved.holdings, solved.reach, strict=True):
        weights[held] = reach / reach.max()
    slots = [slot_of(view, action) for action in solved.actions]
    drawn = _drawn(random, solved.reach[0], 8 if len(view.board) == 3 else 3, strays)
    options = dict(zip(slots, solved.actions, strict=True))
    traits = postflop_traits(view, options, *ranges, solved.holdings[0][drawn].astype(np.intp))
    weight = solved.likelihood**0.3 * {3: 4, 4: 1.5, 5: 0.8}[len(view.board)]
    return _examples(traits, slots, solved, drawn, weight)


def preflop_examples(random: Random, solved: SolvedTurn, strays: float) -> Iterator[Examples]:
    spot, hands = preflop_traits(solved.view, solved.options, solved.ranges)
    count = 20 if solved.likelihood > 0.1 else 8
    drawn = _drawn(random, solved.ranges[solved.view.seat] * DEALT, count, 2 * strays)
    return _examples(
        (spot, hands[drawn]), list(solved.options), solved, drawn, solved.likelihood**0.4
    )


def gathered(examples: Iterable[Examples]) -> Examples:
    return Examples(*map(np.array, zip(*examples, strict=True)))


class Learner:
    """The layers of `network.planned`, with their gradients. Each has its bias as the last row."""

    def __init__(self, examples: Examples, seed: int = 0) -> None:
        self.examples, self.random = examples, np.random.default_rng(seed)
        sample = examples.hands[::7].astype(np.float32).reshape(-1, examples.hands.shape[-1])
        self.scales = [
            (each.mean(axis=0), each.std(axis=0) + 0.02) for each in (examples.spot, sample)
        ]
        inputs = [examples.spot.shape[1], WIDTH, sample.shape[1], WIDTH, WIDTH, WIDTH]
        self.layers = [
            np.float32(
                self.random.normal(0, size**-0.5, (size + 1, 16 if name == "out" else WIDTH))
            )
            for name, size in zip(LAYERS, inputs, strict=True)
        ]

    def forward(self, batch: Examples) -> tuple[list[Floats], Floats, Floats]:
        """Each layer's inputs, the chances, and the values as they are fitted."""
        spot, hands = [
            (given.astype(np.float32) - mean) / spread
            for given, (mean, spread) in zip(batch[:2], self.scales, strict=True)
        ]
        hands = hands.reshape(-1, hands.shape[-1])

        def through(index: int, given: Floats) -> Floats:
            return given @ self.layers[index][:-1] + self.layers[index][-1]

        context = np.maximum(through(0, spot), 0)
        first = np.maximum(hands @ self.layers[2][:-1] + through(1, context).repeat(HANDS, 0), 0)
        second = np.maximum(through(3, first), 0)
        third = np.maximum(through(4, second), 0)
        out = through(5, third).reshape(len(spot), HANDS, -1)
        odds = np.where(batch.offered[:, None], out[..., :SLOTS], -1e9)
        odds = np.exp(odds - odds.max(axis=-1, keepdims=True))
        chances = odds / odds.sum(axis=-1, keepdims=True)
        return [spot, context, hands, first, second, third], chances, out[..., SLOTS : 2 * SLOTS]

    def gradients(self, batch: Examples) -> list[Floats]:
        inputs, chances, values = self.forward(batch)
        solved = np.arcsinh(batch.values.astype(np.float32))
        losses = np.minimum(_losses(batch), 4)
        error = np.zeros((*chances.shape[:2], 16), dtype=np.float32)
        costly = chances * (losses - (chances * losses).sum(axis=-1, keepdims=True))
        error[..., :SLOTS] = chances - batch.chances + LOSS_WEIGHT * costly
        error[..., SLOTS : 2 * SLOTS] = (
            VALUE_WEIGHT * np.clip(values - solved, -0.5, 0.5) * batch.offered[:, None]
        )
        errors = {5: error.reshape(-1, 16)}

        def back(index: int) -> Floats:
            return errors[index] @ self.layers[index][:-1].T * (inputs[index] > 0)

        for index in (5, 4, 3):
            errors[index - 1] = back(index)
        errors[1] = errors[2].reshape(-1, HANDS, WIDTH).sum(axis=1)
        errors[0] = back(1)
        return [
            np.vstack([given.T @ errors[i], errors[i].sum(axis=0)])
            for i, given in enumerate(inputs)
        ]

    def fit(self, steps: int) -> Iterator[int]:
        """AdamW, at a rate that falls to nothing. It yields each step."""
        means = [np.zeros_like(each) for each in self.layers]
        squares = [np.zeros_like(each) for each in self.layers]
        weight = self.examples.weight
        for step, rows in enumerate(
            self.random.choice(len(weight), (steps, BATCH), p=weight / weight.sum())
        ):
            rate = RATE * min(step / 500, 1 - step / steps)
            found = self.gradients(Examples(*(field[rows] for field in self.examples)))
            for table, mean, square, gradient in zip(
                self.layers, means, squares, found, strict=True
            ):
                gradient += 1e-6  # A dead unit's moments would sink into slow, subnormal numbers.
                mean += 0.1 * (gradient - mean)
                square += 0.005 * (gradient * gradient - square)
                table -= rate * (mean / (np.sqrt(square) + 1e-2) + DECAY * table)
            yield step

    def score(self, held_out: Examples) -> dict[str, float]:
        """For decisions as often as they come. Losses are against the solved opponent, in pots."""
        parts = []
        for start in range(0, len(held_out.weight), 2000):
            batch = Examples(*(field[start : start + 2000] for field in held_out))
            _, chances, values = self.forward(batch)
            wrong = abs(np.sinh(values) - batch.values) * batch.chances
            lost = (chances - batch.chances) * _losses(batch)
            parts.append(
                [
                    each.sum(axis=-1).mean(axis=-1)
                    for each in (abs(chances - batch.chances) / 2, lost, wrong)
                ]
            )
        means = np.average(np.hstack(parts), axis=1, weights=held_out.likelihood)
        return dict(
            zip(("played otherwise", "pots lost", "error of value"), means.tolist(), strict=True)
        )

    def tables(self, network: str) -> dict[str, Floats]:
        """With the scaling of the inputs taken into the layers."""
        layers = [each.copy() for each in self.layers]
        for index, biased, (mean, spread) in zip((0, 2), (0, 1), self.scales, strict=True):
            layers[index][:-1] /= spread[:, None]
            layers[biased][-1] -= mean @ layers[index][:-1]
        return {f"{network}_{name}": each for name, each in zip(LAYERS, layers, strict=True)}


def _losses(batch: Examples) -> Floats:
    values = np.where(batch.offered[:, None], batch.values.astype(np.float32), -1e3)
    return (values.max(axis=-1, keepdims=True) - values) * batch.offered[:, None]
