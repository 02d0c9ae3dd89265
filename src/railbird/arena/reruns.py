"""Running it again: our own bots play a big pot out on other cards, and the results are averaged.

A few big pots hold most of the variance, and much of their luck is in how the next card makes
the players bet, which equity cannot price. The choice to rerun a street looks only at what came
before it, so each rerun has the same expectation as the real hand. No bot learns of a rerun.
"""

from collections.abc import Mapping, Sequence
from random import Random
from typing import Final

from railbird.arena.luck import BOARD_CARDS, Turn, board_luck, mix_luck
from railbird.bots.strategy import Strategy
from railbird.cards.card import Cards
from railbird.game.action import FOLD
from railbird.game.dealer import advance
from railbird.game.hand import Hand

RERUNS: Final = 3
MOST_RERUNS: Final = 100
BIG_POT: Final = (0, 15, 10, 20)
"""By street: the pot, in big blinds, from which it is run again."""
_FRESH_ROLLS: Final = 1 << 32
"""Added to a hand's number, it gives the bots other random numbers."""


class Referee:
    """Scores one table's hands. Given the same `seed`, two tables rerun on the same cards."""

    def __init__(self, bots: Mapping[str, Strategy], reruns: int, seed: int) -> None:
        self.bots: Final = bots
        self.reruns: Final = reruns
        self.seed: Final = seed
        self.played = 0

    def corrected(self, hand: Hand, turns: Sequence[Turn], seats: Sequence[int]) -> list[float]:
        """What each of `seats` won in a finished hand, in chips, less its luck."""
        won = _less_board_luck(hand, seats)
        for street in range(hand.street, -1, -1):
            _take_mix_luck(won, hand, [turn for turn in turns if turn.view.street == street], seats)
            if self.reruns and _is_big(hand, street, seats):
                results = [self._rerun(hand, street, run, seats) for run in range(self.reruns)]
                won = [sum(each) / len(each) for each in zip(won, *results, strict=True)]
        return won

    def _rerun(self, real: Hand, street: int, run: int, seats: Sequence[int]) -> list[float]:
        number = real.number + (4 * run + street) * _FRESH_ROLLS
        board = _other_board(real, street, Random(self.seed ^ number))
        hand, turns = Hand(real.setup, real.holes, number), []
        for acted in real.actions:
            if acted.street < street:
                hand.apply(acted.action)
                advance(hand, board)
        while hand.result is None:
            view = hand.view()
            bot = self.bots[view.me.name]
            turns.append(Turn(view, decision := bot.act(view), bot))
            hand.apply(decision.action)
            advance(hand, board)
        self.played += 1
        won = _less_board_luck(hand, seats)
        _take_mix_luck(won, hand, turns, seats)
        return won


def _is_big(hand: Hand, street: int, seats: Sequence[int]) -> bool:
    """The street began with a big pot, with chips left to bet and one of `seats` still in."""
    if not street:
        return False
    staying = len(seats)
    for acted in hand.actions:
        if acted.street == street:
            return staying > 0 and acted.pot >= BIG_POT[street] * hand.setup.big_blind
        staying -= acted.kind is FOLD and acted.seat in seats
    return False


def _other_board(hand: Hand, street: int, rng: Random) -> Cards:
    kept = hand.board[: BOARD_CARDS[street - 1]]
    gone = {*kept, *[card for hole in hand.holes for card in hole]}
    deck = [card for card in hand.setup.variant.deck if card not in gone]
    return (*kept, *rng.sample(deck, 5 - len(kept)))


def _less_board_luck(hand: Hand, seats: Sequence[int]) -> list[float]:
    result, luck = hand.settle(), board_luck(hand, seats)
    return [result.won(seat) - luck[seat] for seat in seats]


def _take_mix_luck(won: list[float], hand: Hand, turns: list[Turn], seats: Sequence[int]) -> None:
    for turn in turns:
        for place, seat in enumerate(seats):
            won[place] -= mix_luck(turn, tuple(hand.holes), seat)
