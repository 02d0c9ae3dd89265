"""What g6 expects of a player, and how far the evidence lets it rely on that."""

from collections.abc import Mapping
from functools import cache, lru_cache
from itertools import pairwise
from math import log, tanh
from typing import Final, NamedTuple

import numpy as np
from numpy.typing import NDArray

from railbird.bots.parameters import Likeness
from railbird.bots.policies.solved.network import TABLES
from railbird.bots.policies.solved.parameters import Reliance
from railbird.bots.policies.solved.traits import Table
from railbird.bots.policies.spot import Spot
from railbird.cards.holdings import HOLES
from railbird.cards.variant import HOLDEM
from railbird.equity.tables import load_table
from railbird.game.view import View
from railbird.opponents import habits, stats
from railbird.opponents.action_model import LAPSE, PASSED, RAISED, gates_met, move_of, shipped_model
from railbird.opponents.circumstances import Circumstances, StyleSteps, faced_now, style_of
from railbird.opponents.hand_kinds import board_kinds, kind_examples
from railbird.opponents.profile import shortness
from railbird.opponents.tendencies import BLEND_HANDS, DEFAULT_TENDENCIES, Tendencies, at_seats

ANYONE: Final = "*"
MOVES: Final = RAISED + 3
SOUND_SEATS: Final = (2, 3, 6, 9)
"""The tables at which its own rates were counted."""

_SOUND_SPREAD: Final = 0.3
_ANY_SPREAD: Final = 1.1
"""How far the log-odds of a rate lie from solved play's: for a sound player, and for any other."""
_SHORT_HANDED_PROOF: Final = 10.5
_SHORT_HANDED_DOUBT: Final = 0.4
"""For each unit of `shortness`. The action model was fitted to fuller tables, and misleads here."""
_TRUST_STEPS: Final = 20
_FREE_BETS: Final = 0.45
"""How often a player may bet, at any size, before it takes large bets to show that they mean it."""
_ALIKE: Final = 0.12
_WIDEST_GUESS: Final = 8
"""Where a clone's mixes differ by no more, the kinds of hand between so many are interpolated."""


class Expectation(NamedTuple):
    """For the streets before the flop, or for those after it. It is rounded, to key caches."""

    trust: float
    style: StyleSteps
    clone: Likeness | None = None
    small_bettor: StyleSteps = ()
    """Their style at small bets alone, if they make more of those than `style` says."""

    def moves(self, view: View) -> Table:
        """The chance of each of the action model's moves (rows), for each kind of hand."""
        if self.clone is None:
            return _by_styles(faced_now(view), self.style, self.small_bettor)
        return (_by_clone if view.board else _by_clone_preflop)(self.clone, view)

    def blend(self, solved: Table, modelled: Table) -> Table:
        """An action that solved play never takes is left to the model, however little trusted."""
        chances = solved * np.float32(1 - self.trust)
        chances += modelled * self.trust + 1e-6
        return chances


Reads = tuple[Expectation, Expectation]
"""Of one player: before the flop, and after it. Any street's lean goes by the second's trust."""


def seats_to_read(view: View) -> list[int]:
    """All the others who have played this hand or still may."""
    played = [acted.seat for acted in view.actions if acted.paid or acted.street]
    return sorted({*view.opponents, *played} - {view.seat})


def reads_of(spot: Spot, seat: int, trust: Reliance, clones: Mapping[str, Likeness]) -> Reads:
    name = spot.view.setup.names[seat]
    clone, player = clones.get(name, clones.get(ANYONE)), spot.tendencies(seat)
    if clone is not None:
        return Expectation(trust.preflop_trust, (), clone), Expectation(
            trust.postflop_trust, (), clone
        )
    return reads_from(player, len(spot.view.players), trust)


def reads_from(player: Tendencies, seats: int, trust: Reliance) -> Reads:
    evidence, before, after, small = _judged(player, seats)
    least = trust.stranger_trust

    def trusted(most: float, proof: float) -> float:
        # Heads-up a player sees every lean, and one who overbets can make it cost the stack.
        if seats == 2 and player.overbet > DEFAULT_TENDENCIES.overbet:
            most = min(most, max(least, trust.wary_trust))
        sure = 0.5 + 0.5 * tanh((evidence - proof) / 2) if player.hands >= BLEND_HANDS else 0
        return least + (most - least) * round(sure * _TRUST_STEPS) / _TRUST_STEPS

    short = max(0, shortness(seats))
    most = max(least, trust.postflop_trust * (1 - _SHORT_HANDED_DOUBT * short))
    more = _SHORT_HANDED_PROOF * short
    return (
        Expectation(trusted(trust.preflop_trust, trust.proof), before),
        Expectation(trusted(most, trust.proof + more), after, None, small),
    )


@cache
def sound_read(seats: int, preflop: bool) -> Expectation:
    """How the action model sees solved play. Only what differs from this is worth a lean."""
    return Expectation(0, style_of(Tendencies("player", 0, _sound_rates(seats)), preflop))


@cache
def _sound_rates(seats: int) -> list[float]:
    counted = load_table(TABLES, "rates").T
    return [float(np.interp(seats, SOUND_SEATS, rates)) for rates in counted]


@lru_cache(maxsize=256)
def _judged(player: Tendencies, seats: int) -> tuple[float, StyleSteps, StyleSteps, StyleSteps]:
    """The log-odds by which their counts say that they are not sound, and their styles."""
    evidence = 0.0
    for index, rate in enumerate(_sound_rates(seats)):
        place = 2 * index
        hits, chances = player.counts[place : place + 2]
        if place == stats.AF or not chances:  # AF repeats the others.
            continue
        if place <= stats.PFR:
            rate = at_seats(rate, seats)
        noise = chances * rate * (1 - rate)
        sound, other = (noise * (1 + noise * s * s) + 0.5 for s in (_SOUND_SPREAD, _ANY_SPREAD))
        evidence += (
            (hits - chances * rate) ** 2 * (1 / sound - 1 / other) - log(other / sound)
        ) / 2
    whole, earnest = style_of(player, False), style_of(_in_earnest(player), False)
    return evidence, style_of(player, True), earnest, whole if whole != earnest else ()


def _in_earnest(player: Tendencies) -> Tendencies:
    """Without a habit of small bets, which says nothing of their large ones, raises or calls."""
    usual, large = DEFAULT_TENDENCIES, player.bet * player.large_bet
    bet = max(_FREE_BETS, large / usual.large_bet)
    if bet >= player.bet:
        return player
    rates = list(player.rates)
    rates[habits.BET // 2], rates[habits.LARGE_BET // 2] = bet, large / bet
    rates[habits.BLUFF // 2] = min(player.bluff, max(usual.bluff, player.bluff - player.bet + bet))
    return Tendencies(player.tier, player.hands, rates)


@lru_cache(maxsize=8192)
def _by_styles(faced: Circumstances, style: StyleSteps, small_bettor: StyleSteps) -> Table:
    table = _by_style(faced, style)
    if small_bettor and not faced[1]:
        checks = np.minimum(table[PASSED], _by_style(faced, small_bettor)[PASSED])
        table[RAISED] += table[PASSED] - checks
        table[PASSED] = checks
    return table


def _by_style(faced: Circumstances, style: StyleSteps) -> Table:
    gates = shipped_model(HOLDEM).gate_chances(faced, style)
    table = np.zeros((MOVES, gates.shape[1]), dtype=np.float32)
    left: Table | float = 1.0
    met = gates_met(faced, MOVES)
    for gate, _ in met:
        table[gate] = left * (1 - gates[gate])
        left = left * gates[gate]
    table[met[-1][0] + 1 if met else 1] = left
    return table


@lru_cache(maxsize=4096)
def _by_clone_preflop(clone: Likeness, view: View) -> Table:
    """It is asked about every class. The same betting comes again and again, so much is kept."""
    _, examples = kind_examples((), HOLDEM)
    return np.array([_asked(clone, view, one) for one in examples.tolist()], np.float32).T.copy()


@lru_cache(maxsize=256)
def _by_clone(clone: Likeness, view: View) -> Table:
    """It is asked about one hand of a kind, and about the kinds between two only if those differ.

    Kinds that the board lacks take a neighbour's.
    """
    kinds, examples = kind_examples(view.board, HOLDEM)
    held = examples.tolist()
    columns: dict[int, list[float]] = {}

    def column(place: int) -> list[float]:
        if place not in columns:
            columns[place] = _asked(clone, view, held[place])
        return columns[place]

    def fill(low: int, high: int) -> None:
        weak, strong = column(low), column(high)
        if high - low < 2:
            return
        if (
            high - low > _WIDEST_GUESS
            or sum([abs(a - b) for a, b in zip(weak, strong, strict=True)]) > 2 * _ALIKE
        ):
            fill(low, (low + high) // 2)
            fill((low + high) // 2, high)
            return
        for place in range(low + 1, high):
            share = (place - low) / (high - low)
            columns[place] = [a + share * (b - a) for a, b in zip(weak, strong, strict=True)]

    draws = _draws_of_kinds()[kinds]
    starts = [0, *(np.flatnonzero(np.diff(draws)) + 1).tolist(), len(kinds)]
    for start, end in pairwise(starts):
        fill(start, end - 1)
    table = np.array([columns[place] for place in range(len(kinds))], np.float32).T
    every = np.arange(len(_draws_of_kinds()))
    return table.take(np.minimum(kinds.searchsorted(every), len(kinds) - 1), axis=1)


@cache
def _draws_of_kinds() -> NDArray[np.intp]:
    return np.array([draw for _, _, draw in board_kinds()])


def _asked(clone: Likeness, view: View, holding: int) -> list[float]:
    moves = [LAPSE / MOVES] * MOVES
    for action, chance in clone.bot.mix_for(view.holding(HOLES[holding])).choices:
        moves[move_of(view.preview(action))] += chance * (1 - LAPSE)
    return moves
