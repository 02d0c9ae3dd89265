"""Asking a table's bots about hands that were never dealt, and the ranges that mixes imply."""

from collections.abc import Sequence
from functools import partial
from random import Random
from typing import Final

from railbird.arena.comparing.control_variates import Turn
from railbird.arena.table import Table
from railbird.bots.chair import Chair, illegality
from railbird.bots.decision import Decision
from railbird.cards.card import Cards
from railbird.errors import BotError
from railbird.game.action import Action
from railbird.game.hand import Hand
from railbird.game.rewind import rebuild
from railbird.game.view import View

TRIES: Final = 16
"""Holdings that are tried for a seat before it keeps its own."""


class Side:
    """`rolls` gives its bots other random numbers, which two sides share like the real ones."""

    def __init__(self, table: Table) -> None:
        self._table: Final = table
        self._turns: Final[list[Turn]] = []
        # No method, which would tie a cycle: a program stops as soon as its table is dropped.
        table.witness = partial(_note, self._turns, table.chairs)

    def take_turns(self) -> list[Turn]:
        """Those played since the last call."""
        turns = self._turns.copy()
        self._turns.clear()
        return turns

    def play_again(
        self, real: Hand, past: list[Turn], holes: Sequence[Cards], board: Cards, rolls: int
    ) -> tuple[Hand, list[Turn]]:
        hand, chairs = rebuild(real, len(past), holes=holes, board=board), self._table.chairs
        for chair in chairs.values():
            chair.bot.seed ^= rolls
        self._table.play_on(hand, board, heard=False)
        for chair in chairs.values():
            chair.bot.seed ^= rolls
        return hand, past + self.take_turns()

    def ask(self, view: View, rolls: int) -> Decision | None:
        """None where the bot fails. That is for a hand that is played to report."""
        chair = self._table.chairs[view.me.name]
        chair.bot.seed ^= rolls
        try:
            answer = chair.ask(view)
        except BotError:
            return None
        finally:
            chair.bot.seed ^= rolls
        return _drawn(view, answer)


def redeal(
    seat: int, deck: Cards, sides: Sequence[Side], pasts: Sequence[list[Turn]], rng: Random
) -> Cards | None:
    """A holding with which the seat's bots would have acted as they did, put into `pasts`.

    A random one is accepted as often as they would play it so, which is Bayes' rule. The real one
    is a draw from that same range, and the chance of finding none does not depend on it. So it is
    no bias to keep it then.
    """
    turns = [
        (index, side, view, drawn and drawn.action.phh)
        for index, each in enumerate(zip(*pasts, strict=True))
        for side, (view, drawn) in enumerate(each)
        if view.seat == seat
    ]
    if not all([played for *_, played in turns]):  # It was forgiven, which no mix accounts for.
        return None
    for _ in range(TRIES):
        hole, rolls = tuple(rng.sample(deck, len(pasts[0][0][0].hole))), rng.getrandbits(60)
        retraced = []
        for index, side, real, played in turns:
            view = real.holding(hole)
            answer = sides[side].ask(view, rolls)
            if answer is None or answer.action.phh != played:
                break
            retraced.append((index, side, (view, answer)))
        else:
            for index, side, turn in retraced:
                pasts[side][index] = turn
            return hole
    return None


def _note(
    turns: list[Turn], chairs: dict[str, Chair], hand: Hand, view: View, answer: Action | Decision
) -> None:
    turns.append((view, _drawn(view, answer) if chairs[view.me.name].gives_mixes else None))


def _drawn(view: View, answer: Action | Decision) -> Decision | None:
    """A mix that holds an illegal action is not what a forgiving table plays."""
    if not isinstance(answer, Decision):
        return None
    for action, chance in answer.choices:
        if chance and illegality(action, view.legal):
            return None
    return answer
