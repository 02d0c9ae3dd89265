"""Running it again: a big pot is played out on other cards, and the results are averaged.

A few big pots hold most of the variance, and much of their luck is in how the next card makes
the players bet, which equity cannot price. The choice to rerun a street looks only at what came
before it, so each rerun has the same expectation as the real hand. No bot learns of a rerun.
"""

from collections.abc import Mapping, Sequence
from random import Random
from typing import Final

from railbird.arena.comparing.control_variates import BOARD_CARDS, board_luck, mix_luck
from railbird.arena.table import Table
from railbird.bots.decision import Decision
from railbird.cards.card import Cards
from railbird.game.action import FOLD, Action
from railbird.game.hand import Hand
from railbird.game.rewind import rebuild
from railbird.game.view import View

RERUNS: Final = 3
MOST_RERUNS: Final = 100
BIG_POT: Final = (0, 15, 10, 20)
"""By street: the pot, in big blinds, from which it is run again."""
FRESH_ROLLS: Final = 1 << 32
"""Added to a hand's number, it gives the bots other random numbers."""

Draw = tuple[View, Decision]


class Scorer:
    """Takes the luck out of a table's hands. With one `seed`, two tables rerun the same cards."""

    def __init__(self, table: Table, candidates: Mapping[str, int], reruns: int, seed: int) -> None:
        self.scores: list[tuple[int, int, float]] = []
        """After each hand, for each candidate's seat: that, the candidate, and chips less luck."""
        self.reruns_played = 0
        self._table, self._candidates, self._reruns, self._seed = table, candidates, reruns, seed
        self._draws: list[Draw] = []
        table.witness, table.auditor = self._note, self._audit

    def _note(self, hand: Hand, view: View, answer: Action | Decision) -> None:
        if isinstance(answer, Decision) and self._table.chairs[view.me.name].gives_mixes:
            self._draws.append((view, answer))

    def _audit(self, hand: Hand) -> None:
        names, draws = hand.setup.names, self._draws
        seats = [seat for seat, name in enumerate(names) if name in self._candidates]
        won = _less_board_luck(hand, seats)
        for street in range(hand.street, -1, -1):
            _take_mix_luck(won, hand, [draw for draw in draws if draw[0].street == street], seats)
            if self._reruns and _is_big(hand, street, seats):
                results = [self._rerun(hand, street, run, seats) for run in range(self._reruns)]
                won = [sum(each) / len(each) for each in zip(won, *results, strict=True)]
        self.scores = [(s, self._candidates[names[s]], w) for s, w in zip(seats, won, strict=True)]
        self._draws = []

    def _rerun(self, real: Hand, street: int, run: int, seats: Sequence[int]) -> list[float]:
        number = real.number + (4 * run + street) * FRESH_ROLLS
        board = _other_board(real, street, Random(self._seed ^ number))
        first = sum([acted.street < street for acted in real.actions])
        hand, self._draws = rebuild(real, first, holes=real.holes, board=board, number=number), []
        self._table.play_on(hand, board, followers=[])
        self.reruns_played += 1
        won = _less_board_luck(hand, seats)
        _take_mix_luck(won, hand, self._draws, seats)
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


def _take_mix_luck(won: list[float], hand: Hand, draws: list[Draw], seats: Sequence[int]) -> None:
    for view, decision in draws:
        for place, seat in enumerate(seats):
            won[place] -= mix_luck(view, decision, tuple(hand.holes), seat)
