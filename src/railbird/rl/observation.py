"""A `View` as numbers from 0 to 1. Each part is declared once, for the space and for the docs."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from itertools import accumulate
from typing import Any, Final, TypeAlias

import numpy as np
from gymnasium import spaces
from numpy.typing import NDArray

from railbird.cards.holdings import live_mask
from railbird.cards.variant import Variant
from railbird.equity.percentile import percentile, random_equity
from railbird.equity.potential import hand_metrics, omaha_metrics
from railbird.errors import UsageError, suggestion
from railbird.game.action import RAISE
from railbird.game.view import View
from railbird.opponents.observer import Observer
from railbird.opponents.stats import STATISTICS
from railbird.opponents.tendencies import PLAYER_HANDS
from railbird.rl.menu import SizeMenu

HALF_WAY_BB: Final = 20
"""An amount becomes `chips / (chips + this)`: bounded at any depth, and finest in small pots."""

Observation = NDArray[np.float32]


class _Scene:
    """A view, with the players in the order of the observation: ourselves, then clockwise."""

    def __init__(self, view: View, observer: Observer) -> None:
        self.view, self.observer = view, observer
        self.players = view.players[view.seat :] + view.players[: view.seat]
        self.half_way = HALF_WAY_BB * view.big_blind


_Cells: TypeAlias = "memoryview[float]"
"""A part's own numbers, all 0 at first. One at a time, this is quicker to write than an array."""


def _hole(scene: _Scene, cells: _Cells) -> None:
    for card in scene.view.hole:
        cells[card] = 1.0


def _board(scene: _Scene, cells: _Cells) -> None:
    for card in scene.view.board:
        cells[card] = 1.0


def _street(scene: _Scene, cells: _Cells) -> None:
    cells[scene.view.street] = 1.0


def _position(scene: _Scene, cells: _Cells) -> None:
    cells[scene.view.button - scene.view.seat] = 1.0


def _price(scene: _Scene, cells: _Cells) -> None:
    view, half_way = scene.view, scene.half_way
    pot, owed = view.pot, view.legal.to_call
    cells[0] = pot / (pot + half_way)
    cells[1] = owed / (owed + half_way)
    cells[2] = view.pot_odds
    cells[3] = pot / (pot + max(0, view.effective_stack - scene.players[0].bet))


def _players(scene: _Scene, cells: _Cells) -> None:
    for place, player in enumerate(scene.players):
        cells[3 * place] = not player.folded
        cells[3 * place + 1] = player.stack / (player.stack + scene.half_way)
        cells[3 * place + 2] = player.bet / (player.bet + scene.half_way)


def _betting(scene: _Scene, cells: _Cells) -> None:
    me, dealt = scene.view.seat, len(scene.players)
    for acted in scene.view.actions:
        at = 12 * ((acted.seat - me) % dealt) + 3 * acted.street
        cells[at] = acted.to / (acted.to + scene.half_way)
        if acted.kind is RAISE:
            cells[at + (2 if acted.raises else 1)] = 1.0


def _strength(scene: _Scene, cells: _Cells) -> None:
    view = scene.view
    variant, players = view.setup.variant, max(2, len(view.opponents) + 1)
    cells[0] = equity = random_equity(view.hole, view.board, players, variant)
    cells[1] = percentile(equity, len(view.board), players, variant)


def _potential(scene: _Scene, cells: _Cells) -> None:
    view, variant = scene.view, scene.view.setup.variant
    if not view.board:
        return
    if variant.hole_cards == 2:
        hand = hand_metrics(view.hole, view.board, [live_mask((), variant)], 1, variant)
    else:
        hand = omaha_metrics(view.hole, view.board, [1.0])
    for at, number in enumerate([hand.hs, hand.ppot, hand.npot, hand.nutpot, hand.rpot]):
        cells[at] = min(max(number, 0.0), 1.0)  # The kernel's sums may round past either end.


def _statistics(scene: _Scene, cells: _Cells) -> None:
    for place, player in enumerate(scene.players):
        seen = scene.observer.tendencies(player.name)
        numbers = [*seen.rates[: len(STATISTICS)], min(1.0, seen.hands / PLAYER_HANDS)]
        for at, number in enumerate(numbers, place * len(numbers)):
            cells[at] = number


@dataclass(frozen=True)
class Part:
    name: str
    write: Callable[[_Scene, _Cells], None]
    size: int
    meaning: str
    each_seat: bool = False
    """It has `size` numbers for every seat."""
    optional: bool = False


PARTS: Final = (
    Part(
        "hole",
        _hole,
        52,
        "1 for each card held, at `4 * rank + suit`: `2c` is 0, `2d` is 1 and `As` is 51.",
    ),
    Part("board", _board, 52, "The same for the board."),
    Part("street", _street, 4, "1 for the street."),
    Part(
        "position",
        _position,
        1,
        "1 for the learner's seat: the button, the seat before it, and so on back to the blinds.",
        each_seat=True,
    ),
    Part(
        "price",
        _price,
        4,
        "The pot, the amount to call, the pot odds, and pot ÷ (pot + effective stack behind).",
    ),
    Part(
        "players",
        _players,
        3,
        "1 if the player is in the hand, the stack behind, and this street's bet.",
        each_seat=True,
    ),
    Part(
        "betting",
        _betting,
        12,
        "For each street: the player's total after acting, 1 if the player made its first bet "
        "or raise, and 1 if a later raise.",
        each_seat=True,
    ),
    Part(
        "strength",
        _strength,
        2,
        "Equity against a random hand for each opponent still in, and its percentile.",
        optional=True,
    ),
    Part(
        "potential",
        _potential,
        5,
        "`hs`, `ppot`, `npot`, `nutpot` and `rpot` against one random hand, one card ahead. "
        "All are 0 before the flop.",
        optional=True,
    ),
    Part(
        "statistics",
        _statistics,
        len(STATISTICS) + 1,
        f"The player's recent {', '.join(f'`{key}`' for key in STATISTICS)} as our bots estimate "
        f"them, and the hands seen ÷ {PLAYER_HANDS}, up to 1. `af` is bets ÷ (bets + calls).",
        each_seat=True,
        optional=True,
    ),
)
FEATURES: Final = tuple([part.name for part in PARTS if part.optional])


class Encoding:
    """What a policy is trained on: the parts that it sees, and the menu that it chooses from."""

    def __init__(self, variant: Variant, seats: int, sizes: str, features: Sequence[str]) -> None:
        features = [features] if isinstance(features, str) else list(features)
        for feature in features:
            if feature not in FEATURES:
                hint = suggestion(str(feature), FEATURES)
                raise UsageError(f"unknown feature {feature!r:.60}.{hint}")
        self._arguments: Final = variant, seats, sizes, features
        self.variant: Final = variant
        self.seats: Final = seats
        self.menu: Final = SizeMenu(sizes)
        parts = [part for part in PARTS if not part.optional or part.name in features]
        edges = [0, *accumulate([part.size * (seats if part.each_seat else 1) for part in parts])]
        self.parts: Final = {part.name: slice(*edges[at : at + 2]) for at, part in enumerate(parts)}
        """Where each part lies in an observation."""
        self.size: Final = edges[-1]
        self._writers: Final = [(part.write, self.parts[part.name]) for part in parts]

    @property
    def watches(self) -> bool:
        """It needs an observer that has seen the earlier hands."""
        return "statistics" in self.parts

    def observation_space(self) -> spaces.Space[Any]:
        return spaces.Box(0.0, 1.0, (self.size,), np.float32)

    def action_space(self) -> "spaces.Discrete[np.int64]":
        return spaces.Discrete(len(self.menu.labels))

    def observe(self, view: View, observer: Observer) -> Observation:
        """At a table of fewer than `seats`, the last seats' numbers are 0."""
        if len(view.players) > self.seats or view.setup.variant.name != self.variant.name:
            raise UsageError(
                f"this observation is for {self.variant.name} at up to {self.seats} seats, "
                f"not {view.setup.variant.name} at {len(view.players)}"
            )
        scene, observation = _Scene(view, observer), np.zeros(self.size, np.float32)
        cells = observation.data.cast("B").cast("f")
        for write, part in self._writers:
            write(scene, cells[part])
        return observation

    def __reduce__(self) -> tuple[object, ...]:
        return Encoding, self._arguments
