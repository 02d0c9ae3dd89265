"""Fit the action model behind range reading, and write `opponents/action_model.json`.

    python scripts/fit_action_model.py --pluribus DIR --home-game DIR

Each gate is a logistic regression on every decision that met it. Where a player's cards are
hidden, a holding is drawn from the current model's read of them, and the fit is repeated
(stochastic EM): the hands that were shown are too strong a sample to fit alone.

Sessions whose number ends in 3, 6 or 9 are held out: this script never opens them.
"""

import argparse
import json
import re
import sys
from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cache
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from scipy.special import expit
from training_tables import simulate_sitting

from railbird.cards.holdings import holding_index, live_mask
from railbird.cards.variant import HOLDEM
from railbird.game.hand import Hand
from railbird.history.sources import distinct_hands
from railbird.opponents.action_model import (
    LAPSE,
    MODEL_FILE,
    MODEL_VERSION,
    ActionModel,
    Coefficients,
    gates_met,
    gates_of,
    move_of,
)
from railbird.opponents.circumstances import (
    Circumstances,
    StyleSteps,
    faced_features,
    faced_in,
    style_features,
    style_of,
)
from railbird.opponents.hand_kinds import hand_kinds, kind_features
from railbird.opponents.observer import LIVE_HALF_LIFE, SIMULATION_HALF_LIFE, Observer

HELD_OUT = re.compile(r"[369]b?$")
# What a decision counts for. There is no end of simulated play, and it must not drown the real.
PLURIBUS_WEIGHT = 1.0
HOME_GAME_WEIGHT = 0.3
SIMULATED_WEIGHT = 0.15
RIDGE = 0.5
EM_ROUNDS = 3
LEAST_Z = 1.3
"""Terms that are fewer standard errors than this from 0 are dropped, to keep the model small."""

BROAD_FEATURES = 4
"""Every circumstance meets this many of the hand's features. The rest meet only these:"""
DETAILED = {
    "price",
    "vpip",
    "very_tight",
    "very_loose",
    "very_loose_aggressive",
    "very_wild",
    "very_sticky",
    "short_stack",
    "raised",
    "big_blind",
    "turn",
    "river",
}
SIZE_GATES = {"shove", "large_bet", "overbet"}

Floats = NDArray[np.float64]


@dataclass(slots=True)
class Turn:
    """One decision, and the kind of hand that made it, known or drawn."""

    spot: Circumstances
    style: StyleSteps
    move: int
    weight: float
    kind: int = -1


@dataclass(slots=True)
class HiddenHand:
    """A player's decisions in one hand, each with every holding's kind at that moment."""

    turns: list[tuple[Turn, NDArray[np.uint8]]]
    live: NDArray[np.bool_]


class Sample:
    """The decisions to fit."""

    def __init__(self) -> None:
        self.turns: list[Turn] = []
        self.hidden: list[HiddenHand] = []

    def add(self, hands: Iterable[Hand], weight: float, half_life: float) -> None:
        """Take in hands, each with the profiles as they stood before it."""
        observer = Observer(half_life)
        classes = hand_kinds((), HOLDEM).astype(np.uint8)
        for hand in hands:
            boards = [hand.board[: street + 2] for street in range(1, hand.actions[-1].street + 1)]
            kinds = [classes] + [hand_kinds(board, HOLDEM).astype(np.uint8) for board in boards]
            hidden = defaultdict(list)
            for index, acted in enumerate(hand.actions):
                player = observer.tendencies(hand.setup.names[acted.seat])
                spot = faced_in(hand.setup, hand.actions, index)
                turn = Turn(spot, style_of(player, not acted.street), move_of(acted), weight)
                self.turns.append(turn)
                if len(hole := hand.holes[acted.seat]) == 2:
                    turn.kind = int(kinds[acted.street][holding_index(*hole)])
                else:
                    hidden[acted.seat].append((turn, kinds[acted.street]))
            if hidden:
                live = (
                    live_mask([card for cards in (hand.board, *hand.holes) for card in cards]) > 0
                )
                self.hidden += [HiddenHand(turns, live) for turns in hidden.values()]
            observer.record(hand.settle())

    def draw_hidden(self, model: ActionModel, rng: np.random.Generator) -> None:
        """Give each hidden hand a holding, drawn from the read after all its actions."""
        for hand in self.hidden:
            weights = hand.live.astype(np.float64)
            for turn, kinds in hand.turns:
                weights *= model.likelihood(turn.spot, turn.style, turn.move).take(kinds)
            running = weights.cumsum()
            holding = running.searchsorted(rng.random() * running[-1])
            for turn, kinds in hand.turns:
                turn.kind = int(kinds[holding])


@cache
def _spot_values(spot: Circumstances) -> tuple[float, ...]:
    return tuple(faced_features(spot).values())


@cache
def _style_values(style: StyleSteps, preflop: bool) -> tuple[float, ...]:
    return tuple(style_features(style, preflop).values())


class Gate:
    """One logistic regression, over the decisions that came to this gate."""

    def __init__(self, name: str, met: list[tuple[Turn, bool]]) -> None:
        self.turns = [turn for turn, _ in met]
        self.through = np.array([through for _, through in met], dtype=np.float64)
        self.weights = np.array([turn.weight for turn in self.turns])
        first = self.turns[0]
        preflop = first.spot[0] == 0
        self.circumstances = [
            *faced_features(first.spot),
            *style_features(first.style, preflop),
        ]
        self.values = np.array(
            [_spot_values(turn.spot) + _style_values(turn.style, preflop) for turn in self.turns],
            dtype=np.float32,
        )
        features = kind_features(preflop)
        self.features = list(features)
        self.by_kind = np.array(list(features.values()), dtype=np.float32).T
        self.terms = np.array(
            [
                (row, column)
                for row, circumstance in enumerate(self.circumstances)
                for column in range(len(features))
                if column < BROAD_FEATURES
                or circumstance == "base"
                or (circumstance in DETAILED and name not in SIZE_GATES)
            ]
        )
        self.fitted: Floats = np.zeros(len(self.terms))

    def fit(self, steps: int, prune: bool = False) -> float:
        """Take Fisher-scoring steps from the last fit. Returns the loss, in bits a decision."""
        kinds = np.array([turn.kind for turn in self.turns])
        rows = kinds >= 0
        design = self.values[rows][:, self.terms[:, 0]]
        design *= self.by_kind[:, self.terms[:, 1]][kinds[rows]]
        through, weights = self.through[rows], self.weights[rows]

        def loss(fitted: Floats) -> float:
            chance = LAPSE + (1 - 2 * LAPSE) * expit(design @ fitted.astype(np.float32))
            surprise = -np.log(np.where(through, chance, 1 - chance))
            return float(weights @ surprise + RIDGE / 2 * fitted @ fitted)

        for step in range(steps):
            logistic = expit((design @ self.fitted.astype(np.float32)).astype(np.float64))
            chance = LAPSE + (1 - 2 * LAPSE) * logistic
            slope = (1 - 2 * LAPSE) * logistic * (1 - logistic)
            pull = weights * slope / (chance * (1 - chance))
            gradient = (pull * (through - chance)).astype(np.float32) @ design - RIDGE * self.fitted
            scaled = design * np.sqrt(pull * slope + 1e-12).astype(np.float32)[:, None]
            information = scaled.T @ scaled + RIDGE * np.eye(len(self.fitted))
            move, before = np.linalg.solve(information, gradient), loss(self.fitted)
            while loss(self.fitted + move) > before + 1e-3:
                move /= 2
            self.fitted += move
            if prune and step == 0:
                kept = self._prune(information)
                design = design[:, kept]
        return loss(self.fitted) / weights.sum() / np.log(2)

    def _prune(self, information: Floats) -> NDArray[np.bool_]:
        """Drop the weakest term, let the others make up for it, and repeat."""
        covariance = np.linalg.inv(information)
        kept = np.ones(len(self.fitted), dtype=np.bool_)
        while kept.any():
            z = np.where(
                kept, abs(self.fitted) / np.sqrt(abs(covariance.diagonal()) + 1e-12), np.inf
            )
            weakest = z.argmin()
            if z[weakest] >= LEAST_Z:
                break
            share = covariance[weakest] / covariance[weakest, weakest]
            self.fitted -= share * self.fitted[weakest]
            covariance -= np.outer(share, covariance[weakest])
            kept[weakest] = False
        self.terms, self.fitted = self.terms[kept], self.fitted[kept]
        return kept

    def coefficients(self) -> dict[str, dict[str, float]]:
        named: dict[str, dict[str, float]] = defaultdict(dict)
        for (row, column), value in zip(self.terms, self.fitted, strict=True):
            named[self.circumstances[row]][self.features[column]] = round(float(value), 3)
        return named


def fit(sample: Sample, seed: int) -> Coefficients:
    met = defaultdict(list)
    for turn in sample.turns:
        for place, through in gates_met(turn.spot, turn.move):
            met[gates_of(turn.spot)[place]].append((turn, through))
    gates = {name: Gate(name, met[name]) for name in sorted(met)}

    # The first fit leaves out all of the home game, whose known cards are a biased sample.
    rng = np.random.default_rng(seed)
    for gate in gates.values():
        weights = gate.weights
        gate.weights = weights * (weights != HOME_GAME_WEIGHT)
        gate.fit(8)
        gate.weights = weights
    for done in range(1, EM_ROUNDS + 1):
        current = {name: gate.coefficients() for name, gate in gates.items()}
        sample.draw_hidden(ActionModel(current, HOLDEM), rng)
        last = done == EM_ROUNDS
        losses = {name: gate.fit(3 if last else 2, prune=last) for name, gate in gates.items()}
        report(f"Round {done}, bits lost: " + ", ".join(f"{n} {v:.3f}" for n, v in losses.items()))
    return {name: gate.coefficients() for name, gate in gates.items()}


def fitted_sessions(folder: Path) -> Iterator[Hand]:
    files = [file for file in sorted(folder.glob("*.phhs")) if not HELD_OUT.search(file.stem)]
    if not files:
        sys.exit(f"{folder} holds no .phhs sessions")
    return (hand.played for hand in distinct_hands(files) if hand.played.actions)


def write_model(coefficients: Coefficients, file: Path) -> None:
    """JSON with a line for each circumstance, so that it can be read."""
    gates = [
        f' "{gate}": {{\n'
        + ",\n".join(f'  "{name}": {json.dumps(terms)}' for name, terms in circumstances.items())
        + "\n }"
        for gate, circumstances in coefficients.items()
    ]
    file.write_text(f'{{"version": {MODEL_VERSION}, "gates": {{\n' + ",\n".join(gates) + "\n}}\n")


def report(message: str) -> None:
    print(message, file=sys.stderr, flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawTextHelpFormatter
    )
    parser.add_argument("--pluribus", type=Path, required=True, help="folder of session_N.phhs")
    parser.add_argument("--home-game", type=Path, required=True, help="folder of session_N.phhs")
    parser.add_argument("--sittings", type=int, default=220, help="simulated tables")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--out", type=Path, default=MODEL_FILE)
    options = parser.parse_args()

    sample = Sample()
    sample.add(fitted_sessions(options.pluribus), PLURIBUS_WEIGHT, LIVE_HALF_LIFE)
    sample.add(fitted_sessions(options.home_game), HOME_GAME_WEIGHT, LIVE_HALF_LIFE)
    report(f"{len(sample.turns):,} real decisions; simulating {options.sittings} tables")
    for sitting in range(options.sittings):
        hands = simulate_sitting(options.seed * 100_000 + sitting)
        sample.add(hands, SIMULATED_WEIGHT, SIMULATION_HALF_LIFE)
    report(f"{len(sample.turns):,} decisions in all")
    coefficients = fit(sample, options.seed)
    write_model(coefficients, options.out)
    terms = sum(len(terms) for gate in coefficients.values() for terms in gate.values())
    report(f"Wrote {terms} coefficients to {options.out}")


if __name__ == "__main__":
    main()
