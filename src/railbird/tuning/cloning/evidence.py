"""Recorded decisions as arrays of the features that a persona sees.

A *line* is one player's decisions in one hand. It has one candidate holding if the cards are
known, and otherwise several. A *block* holds like decisions: a row for each, and a column for each
candidate. A line with many candidates takes several rows for each decision.
"""

from collections import defaultdict
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from operator import attrgetter
from typing import Any, Final

import numpy as np
from numpy.typing import NDArray

from railbird.bots.personas.features import postflop_spot, preflop_spot, starting_hand
from railbird.bots.personas.holding import appraised
from railbird.bots.personas.preference import example_of, neutral_preference
from railbird.bots.policies.situation import Situation
from railbird.cards.card import Cards
from railbird.cards.holdings import CLASS_COUNT, hand_class
from railbird.cards.variant import Variant
from railbird.game.action import FOLD, PREFLOP, RAISE
from railbird.game.event import Acted
from railbird.game.rewind import turns
from railbird.game.view import View
from railbird.tuning.cloning import arrays
from railbird.tuning.cloning.candidates import ROW, candidates
from railbird.tuning.cloning.sample import SampledHand

PREFLOP_KINDS: Final = ("unraised", "raised", "reraised")
_PREFLOP_SPOT: Final = tuple(vars(arrays.preflop.PreflopSpot()))
_STARTING_HAND: Final = tuple(vars(arrays.preflop.StartingHand(0.5, 0.5)))
_POSTFLOP_SPOT: Final = tuple(vars(arrays.postflop.PostflopSpot()))
_HOLDING: Final = tuple(vars(arrays.postflop.Holding()))

# How far an action counts as a fold, a check or call, a sized raise and a sudden all-in.
Played = tuple[float, float, float, float]
_FOLDED: Final = (1.0, 0.0, 0.0, 0.0)
_CALLED: Final = (0.0, 1.0, 0.0, 0.0)
_SIZED: Final = (0.0, 0.0, 1.0, 0.0)
_ANY_RAISE: Final = (0.0, 0.0, 1.0, 1.0)
_SUDDEN: Final = (0.0, 0.0, 0.03, 1.0)  # If no urge explains it, it is a raise of an odd size.
_DEEP_BB: Final = 30

Turn = tuple[View, Acted]


@dataclass(frozen=True)
class DecisionBlock:
    kind: str
    """One of `PREFLOP_KINDS`, or after the flop `unopened` or `facing`."""
    lines: NDArray[np.intp]
    candidates: NDArray[np.intp]
    hands: NDArray[np.intp]
    """Each candidate's place in `Evidence.holes`."""
    played: NDArray[np.float32]
    spot: dict[str, Any]
    hand: dict[str, NDArray[np.float32]]


@dataclass(frozen=True)
class RecordedRaise:
    view: View
    to: int
    candidates: slice
    equities: list[float]
    """Each candidate's, after the flop."""


@dataclass(frozen=True)
class Evidence:
    variant: Variant
    blocks: list[DecisionBlock]
    holes: list[Cards]
    """The distinct starting hands."""
    hands: NDArray[np.intp]
    """Each candidate's place in `holes`."""
    counts: NDArray[np.intp]
    """Each line's number of candidates, which follow one another in `log_weights`."""
    log_weights: NDArray[np.float64]
    hand_numbers: NDArray[np.intp]
    """Each line's hand, as a place in the sample."""
    raises: list[RecordedRaise]


@dataclass
class _Rows:
    lines: list[int] = field(default_factory=list)
    firsts: list[int] = field(default_factory=list)
    played: list[Played] = field(default_factory=list)
    spots: list[tuple[float, ...]] = field(default_factory=list)
    holdings: list[tuple[float, ...]] = field(default_factory=list)


def gather(
    sample: Sequence[SampledHand],
    variant: Variant,
    max_cells: int,
    seed: int,
    progress: Callable[[float], None],
    *,
    blind: bool = False,
) -> Evidence:
    """The evidence of the first hands, up to about `max_cells` decisions times candidates.

    `blind` takes only each player's first decision, and no card.
    """
    rng, builder = np.random.default_rng(seed), _Builder(variant)
    for number, seated in enumerate(sample):
        lines: defaultdict[int, list[Turn]] = defaultdict(list)
        for view, acted in turns(seated.hand):
            if blind and (view.board or view.seat in lines):
                break
            if acted is not None and view.seat in seated.moods:
                lines[view.seat].append((view, acted))
        for seat, line in lines.items():
            actions = [acted for _, acted in line]
            holes, log_weights = candidates(seated.hand, seat, actions, rng, blind=blind)
            builder.add(number, line, seated.moods[seat], holes, log_weights.tolist())
        if builder.cells >= max_cells:
            break
        if number % 50 == 0:
            progress(max(number / len(sample), builder.cells / max_cells))
    return builder.evidence()


class _Builder:
    def __init__(self, variant: Variant) -> None:
        self.cells = 0
        self._variant = variant
        self._rows: defaultdict[tuple[str, int], _Rows] = defaultdict(_Rows)
        two_cards = variant.hole_cards == 2
        self._holes = [example_of(cell) for cell in range(CLASS_COUNT)] if two_cards else []
        self._hands: list[int] = []
        self._log_weights: list[float] = []
        self._counts: list[int] = []
        self._hand_numbers: list[int] = []
        self._raises: list[RecordedRaise] = []

    def add(
        self, number: int, line: list[Turn], mood: float, holes: list[Cards], weights: list[float]
    ) -> None:
        width, first = min(len(holes), ROW), len(self._hands)
        for view, acted in line:
            kind, spot, played = _decision(view, acted, mood)
            rows = self._rows[kind, width]
            for start in range(0, len(holes), width):
                rows.lines.append(len(self._counts))
                rows.firsts.append(first + start)
                rows.played.append(played)
                rows.spots.append(spot)
            holdings = [] if view.street is PREFLOP else _holdings(view, holes)
            rows.holdings += holdings
            if acted.kind is RAISE:
                places, equities = slice(first, first + len(holes)), [h[-1] for h in holdings]
                self._raises.append(RecordedRaise(view, acted.to, places, equities))
        if self._variant.hole_cards == 2:
            self._hands += [hand_class(*hole) for hole in holes]
        else:
            self._hands += range(first, first + len(holes))
            self._holes += holes
        self._log_weights += weights
        self._counts.append(len(holes))
        self._hand_numbers.append(number)
        self.cells += len(line) * len(holes)

    def evidence(self) -> Evidence:
        taste, read = neutral_preference(self._variant), attrgetter(*_STARTING_HAND)
        starting = np.array([read(starting_hand(hole, taste)) for hole in self._holes], np.float32)
        hands, blocks = np.array(self._hands, dtype=np.intp), []
        for (kind, width), rows in self._rows.items():
            places = np.array(rows.firsts)[:, None] + np.arange(width)
            spots = np.array(rows.spots, dtype=np.float32)[:, None]
            if kind in PREFLOP_KINDS:
                spot = _by_name(_PREFLOP_SPOT, spots) | {"raises": PREFLOP_KINDS.index(kind)}
                hand = _by_name(_STARTING_HAND, starting[hands[places]])
            else:
                spot = _by_name((*_POSTFLOP_SPOT, "table"), spots)
                spot["table"] = spot["table"].astype(np.intp)
                holdings = np.array(rows.holdings, dtype=np.float32).reshape(*places.shape, -1)
                hand = _by_name((*_HOLDING, "equity"), holdings)
            played = np.array(rows.played, dtype=np.float32)
            lines = np.array(rows.lines)
            blocks.append(DecisionBlock(kind, lines, places, hands[places], played, spot, hand))
        counts, numbers = np.array([self._counts, self._hand_numbers], dtype=np.intp)
        weights = np.array(self._log_weights)
        return Evidence(
            self._variant, blocks, self._holes, hands, counts, weights, numbers, self._raises
        )


def _by_name(names: Sequence[str], features: NDArray[np.float32]) -> dict[str, Any]:
    return {name: np.ascontiguousarray(features[..., at]) for at, name in enumerate(names)}


def _decision(view: View, acted: Acted, mood: float) -> tuple[str, tuple[float, ...], Played]:
    """The kind of a decision, the features of its spot, and what was played."""
    played: Played = _FOLDED if acted.kind is FOLD and acted.to_call else _CALLED
    if view.street is not PREFLOP:
        players = len(view.opponents) + 1
        after = postflop_spot(view, players - 1, mood)
        table = arrays.score_table(len(view.board), players)
        return (
            "facing" if acted.to_call else "unopened",
            (*attrgetter(*_POSTFLOP_SPOT)(after), table),
            _ANY_RAISE if acted.kind is RAISE and after.can_raise else played,
        )
    situation = Situation(view)
    before = preflop_spot(view, situation, mood)
    if acted.kind is RAISE and before.can_raise:
        if view.setup.variant.pot_limit:
            played = _ANY_RAISE
        elif acted.to < view.effective_stack:
            played = _SIZED
        else:
            deep = situation.stack_bb > _DEEP_BB and acted.to > 12 * situation.raised_to
            played = _SUDDEN if deep else _ANY_RAISE
    return PREFLOP_KINDS[before.raises], attrgetter(*_PREFLOP_SPOT)(before), played


def _holdings(view: View, holes: list[Cards]) -> list[tuple[float, ...]]:
    players, read = len(view.opponents) + 1, attrgetter(*_HOLDING)
    found = [appraised(hole, view.board, players, view.setup.variant) for hole in holes]
    return [(*read(hand), equity) for equity, hand in found]
