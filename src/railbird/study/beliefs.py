"""What everyone is taken to hold, when a decision is valued: half as solved, half as people play.

Solved ranges alone are too sure. A player who has left them would be believed to have no bluffs.
"""

from collections.abc import Callable
from functools import lru_cache
from typing import Final, NamedTuple

from railbird.bots.policies.solved.postflop import Mind, PostflopTurn, Ranges, postflop_turn
from railbird.bots.policies.solved.preflop import PreflopTurn, preflop_turn
from railbird.bots.policies.solved.reads import Reads
from railbird.bots.policies.solved.traits import DEALT, Table
from railbird.game.action import TURN
from railbird.game.view import View

_AS_PEOPLE: Final = 0.5


class Care(NamedTuple):
    """Of a search."""

    iterations: int
    detail: int


class Beliefs(NamedTuple):
    """What is expected of each seat."""

    reads: dict[int, Reads]
    leans: bool
    """Otherwise the opponents are taken for sound, and their reads only fill gaps."""
    styles: dict[int, Reads]
    """Everyone as a person of their style, the player too. Without them, ranges are as solved."""

    def before_the_flop(self, view: View) -> PreflopTurn:
        turn = preflop_turn(view, self.reads, "")
        if not self.styles or not are_ranges_in_doubt(view):
            return turn
        both = zip(turn.ranges, preflop_turn(view, self.styles, "").ranges, strict=True)
        return PreflopTurn(turn.hand, tuple([_blend(*pair, DEALT) for pair in both]))

    def after_the_flop(self, view: View, care: Care) -> tuple[PostflopTurn, Ranges]:
        """With the ranges as they now stand."""
        if not self.styles:
            turn = _turn(view, self.reads, care, lambda at: at)
            return turn, turn.ranges()
        starts: dict[int, PostflopTurn] = {}
        people = _turn(
            view, self.styles, Care(0, 1), lambda at: starts.setdefault(at.hand.street, at)
        )
        turn = _turn(view, self.reads, care, lambda at: _widened(at, starts[at.hand.street]))
        if turn.is_searched:
            return turn, turn.ranges()
        # What the network bets into a crowd is a guess, and has next to no bluffs.
        share = _AS_PEOPLE if len(turn.start) == 2 else 1
        now = turn.ranges().items()
        return turn, {seat: _blend(held, people.range_of(seat), share=share) for seat, held in now}


def is_for_the_showdown(view: View) -> bool:
    """One opponent is left, and nothing but a call or a fold."""
    owed = view.legal.to_call
    return len(view.opponents) == 1 and owed > 0 and view.effective_stack <= view.me.bet + owed


def are_ranges_in_doubt(view: View) -> bool:
    """Up to an ordinary raise before the flop, people's ranges are much like solved ones."""
    return bool(view.board) or view.raises > 1 or is_for_the_showdown(view)


def _turn(
    view: View,
    reads: dict[int, Reads],
    care: Care,
    revised: Callable[[PostflopTurn], PostflopTurn],
) -> PostflopTurn:
    after = tuple(reads[seat][1] if seat in reads else None for seat in range(len(view.players)))
    mind = Mind(view.seat, after, care.iterations, TURN, care.detail, tries_all=True)
    return postflop_turn(view, preflop_turn(view, reads, ""), mind, revised)


@lru_cache(maxsize=16)
def _widened(solved: PostflopTurn, as_people: PostflopTurn) -> PostflopTurn:
    ranges = {seat: _blend(held, as_people.start[seat]) for seat, held in solved.start.items()}
    return PostflopTurn(solved.mind, solved.hand, ranges)


def _blend(
    solved: Table, as_people: Table, dealt: Table | float = 1.0, share: float = _AS_PEOPLE
) -> Table:
    blend: Table = solved * ((1 - share) / (solved * dealt).sum())
    blend += as_people * (share / (as_people * dealt).sum())
    blend /= blend.max()
    return blend
