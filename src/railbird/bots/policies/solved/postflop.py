"""After the flop: everyone's range, action by action, and the plan for the player to act."""

from collections.abc import Callable
from functools import cached_property, lru_cache
from typing import Final, NamedTuple

import numpy as np
from numpy.typing import NDArray

from railbird.bots.policies.solved.menu import Options, options, slot_of
from railbird.bots.policies.solved.network import SolvedPlay, cleaned, planned
from railbird.bots.policies.solved.preflop import OWN_SLIP, PreflopTurn, action_of, narrowed, play
from railbird.bots.policies.solved.reads import Expectation, sound_read
from railbird.bots.policies.solved.search import Search
from railbird.bots.policies.solved.traits import postflop_traits
from railbird.cards.card import Cards
from railbird.cards.holdings import CLASS_OF, HOLDING_COUNT, Weights
from railbird.cards.variant import HOLDEM
from railbird.equity.board import holding_ranks, strengths_against
from railbird.game.action import RAISE, Action, Kind, Street
from railbird.game.dealer import deal_street
from railbird.game.hand import Hand
from railbird.game.view import View
from railbird.opponents.action_model import move_of
from railbird.opponents.hand_kinds import hand_kinds
from railbird.opponents.reader import live_holdings

Ranges = dict[int, Weights]
"""By seat."""

_EVERY_HOLDING: Final = np.arange(HOLDING_COUNT)
_MAY_BE_SOUND: Final = 0.1
"""With no more trust than this in a read, the player is taken to play as solved."""
_CROWD_CAUTION: Final = 6.0
"""Log-odds against betting the pot into a crowd with the worst hand."""


class Mind(NamedTuple):
    """All that its play of a hand depends on, besides the hand."""

    seat: int
    reads: tuple[Expectation | None, ...]
    effort: int
    search_from: Street
    detail: int = 1
    tries_all: bool = False
    """As for a `Search`."""


class PostflopTurn:
    """A hand as the table sees it. Equal ones are one object, so each is worked out once.

    `earlier` is the turn before on the same street. Ranges are narrowed only when wanted.
    """

    def __init__(
        self, mind: Mind, hand: Hand, start: Ranges, earlier: "PostflopTurn | None" = None
    ) -> None:
        self.mind: Final = mind
        self.hand: Final = hand
        self.start: Final = start
        self.earlier: Final = earlier
        self.kinds: Final = hand_kinds(hand.board, HOLDEM)
        self.is_searched: Final[bool] = (
            bool(mind.effort) and hand.street >= mind.search_from and hand.in_hand == 2
            if earlier is None
            else earlier.is_searched and _is_standard(earlier.hand, hand)
        )

    @cached_property
    def view(self) -> View:
        return self.hand.view()

    @cached_property
    def options(self) -> Options:
        return options(self.view)

    @cached_property
    def search(self) -> Search | None:
        """The one made at our latest turn on this street, or kept from the turn before that."""
        before = None if self.earlier is None else self.earlier.search
        if self.hand.actor != self.mind.seat or (before is not None and before.covers(self.hand)):
            return before
        return self.search_anew(before)

    def search_anew(self, before: Search | None, ahead: Hand | None = None) -> Search:
        seat, reads, effort, _, detail, tries_all = self.mind
        (read,) = (reads[other] for other in self.hand.live if other != seat)
        assert read is not None
        return Search(self.hand, seat, self.start, read, effort, before, ahead, detail, tries_all)

    @cached_property
    def opposition(self) -> Weights:
        """The range of whichever opponent is now the strongest."""
        ranges = (
            self.ranges()
            if self.is_searched
            else {s: self.range_of(s) for s in self.view.opponents}
        )
        return best_of([ranges[seat] for seat in self.view.opponents], self.hand.board)

    @cached_property
    def strengths(self) -> Weights:
        return strengths_against(self.hand.board, self.opposition)

    def plan(self, holdings: NDArray[np.intp]) -> SolvedPlay:
        if self.is_searched and self.search is not None:
            return self.search.plan(self.hand, holdings)
        view = self.view
        theirs = best_of([self.range_of(seat, False) for seat in view.opponents], view.board)
        traits = postflop_traits(view, self.options, self.range_of(view.seat), theirs, holdings)
        plan = planned("postflop", self.options, *traits)
        if len(view.opponents) == 1:
            return plan
        return _in_a_crowd(view, plan, strengths_against(view.board, theirs)[holdings])

    def range_of(self, seat: int, with_bets: bool = True) -> Weights:
        """`with_bets` are those of this street."""
        weights, turn = self.start[seat], self
        while turn.earlier is not None:
            acted = turn.hand.actions[-1]
            if acted.seat == seat and (with_bets or acted.kind is not RAISE):
                weights = narrowed(weights, turn._likelihood)
            turn = turn.earlier
        return weights

    def bets_of(self, seat: int) -> list[tuple[View, int]]:
        """On this street: where each was made, and its move in the action model."""
        if self.earlier is None:
            return []
        acted, before = self.hand.actions[-1], self.earlier.bets_of(seat)
        if acted.seat == seat and acted.kind is RAISE:
            before.append((self.earlier.view, move_of(acted)))
        return before

    def ranges(self) -> Ranges:
        if self.is_searched and (search := self.search) is not None:
            if not search.has_line(self.hand):  # Another hand than its own chose the last size.
                search = self.search_anew(search)
            return search.ranges(self.hand)
        return {seat: self.range_of(seat) for seat in self.hand.live}

    @cached_property
    def _likelihood(self) -> Weights:
        """Of the action that led here."""
        turn, acted = self.earlier, self.hand.actions[-1]
        assert turn is not None
        read, move = self.mind.reads[acted.seat], move_of(acted)
        seats = len(self.hand.players)
        unsound = read is not None and read.trust > _MAY_BE_SOUND
        # The action model is quicker, and it was fitted to how people really play at full tables.
        if not self.mind.effort or (unsound and seats > 2):
            sound = sound_read(seats, False).moves(turn.view)[move]
            mixed = sound if read is None else read.blend(sound, read.moves(turn.view)[move])
            return (mixed + OWN_SLIP).take(self.kinds)
        solved = turn._chances_of(acted.action)
        if read is None:
            return solved + OWN_SLIP
        return read.blend(solved, read.moves(turn.view)[move].take(self.kinds))

    def _chances_of(self, action: Action) -> Weights:
        slot = slot_of(self.view, action)
        if slot not in self.options or self.is_searched:
            return np.zeros(HOLDING_COUNT, dtype=np.float32)
        chances: Weights = self.plan(_EVERY_HOLDING).chances[list(self.options).index(slot)]
        return chances


def postflop_turn(
    view: View,
    preflop: PreflopTurn,
    mind: Mind,
    revised: Callable[[PostflopTurn], PostflopTurn] = lambda turn: turn,
) -> PostflopTurn:
    """Each street begins as `revised` has it."""
    turn = revised(_flop(preflop, view.board[:3], mind))
    for acted in view.actions[len(preflop.hand.actions) :]:
        while turn.hand.street < acted.street:
            turn = revised(_dealt(turn, view.board[: len(turn.hand.board) + 1]))
        turn = _after(turn, acted.seat, acted.kind, acted.to)
    while turn.hand.street < view.street:
        turn = revised(_dealt(turn, view.board[: len(turn.hand.board) + 1]))
    return turn


@lru_cache(maxsize=32)
def _flop(preflop: PreflopTurn, board: Cards, mind: Mind) -> PostflopTurn:
    ranges = {seat: preflop.ranges[seat].take(CLASS_OF) for seat in preflop.hand.live}
    return _begun(mind, preflop.hand, board, ranges)


@lru_cache(maxsize=32)
def _dealt(turn: PostflopTurn, board: Cards) -> PostflopTurn:
    return _begun(turn.mind, turn.hand, board, turn.ranges())


@lru_cache(maxsize=96)
def _after(turn: PostflopTurn, seat: int, kind: Kind, to: int) -> PostflopTurn:
    return PostflopTurn(turn.mind, play(turn.hand, seat, action_of(kind, to)), turn.start, turn)


def _begun(mind: Mind, before: Hand, board: Cards, ranges: Ranges) -> PostflopTurn:
    hand = before.fork()
    deal_street(hand, board)
    live = live_holdings(board, 0)
    return PostflopTurn(mind, hand, {seat: narrowed(ranges[seat] + 1e-7, live) for seat in ranges})


def _is_standard(before: Hand, after: Hand) -> bool:
    """The solver's tree holds no raise that is too small, and no fold out of turn."""
    acted = after.actions[-1]
    small = acted.kind is RAISE and (not before.legal.can_raise or acted.to < before.legal.min_to)
    return acted.seat == before.actor and not small


def _in_a_crowd(view: View, plan: SolvedPlay, strengths: Weights) -> SolvedPlay:
    """One opponent must fold some of a range to a bet. Several share that duty, and fold less."""
    bets = [view.preview(each).paid / view.pot * (each.kind is RAISE) for each in plan.actions]
    risks = np.outer(np.minimum(bets, 1.5), 1 - strengths) * (1 - 1 / len(view.opponents))
    chances = (plan.chances + 1e-4) * np.exp(-_CROWD_CAUTION * risks, dtype=np.float32)
    return plan._replace(chances=cleaned(chances / chances.sum(axis=0)))


def best_of(ranges: list[Weights], board: Cards) -> Weights:
    """The range of whichever opponent now has the best hand, which stands for them all."""
    if len(ranges) == 1:
        return ranges[0]
    ranks = np.unique(holding_ranks(board), return_inverse=True)[1]
    weights = np.array(ranges) / np.sum(ranges, axis=1, keepdims=True)
    tied = np.array([np.bincount(ranks, each) for each in weights])
    behind = tied.cumsum(axis=1) - tied / 2 + 1e-9
    best: Weights = (weights * (behind.prod(axis=0) / behind)[:, ranks]).sum(
        axis=0, dtype=np.float32
    )
    return best
