"""One sitting at an arena table, some of whose seats wait for a learner to act."""

from collections.abc import Sequence
from contextlib import AbstractContextManager, nullcontext
from functools import partial
from typing import Final

from railbird.arena.duplicate import Lineup
from railbird.arena.seeds import Stream, derive_seed, stream_rng, users_code
from railbird.bots.decision import Decision
from railbird.bots.spec import BotSpec, distinct_names
from railbird.game.action import Action
from railbird.game.dealer import advance, shuffled_deals
from railbird.game.hand import Hand
from railbird.game.view import View

_TURNS_IN_A_HAND: Final = 1024

Draw = tuple[View, Decision]


class OpenTable:
    """Fresh bots, and the first hand dealt. `hand` waits for a learner unless it has its result.

    With `watched`, the observer keeps tendencies even if no bot needs them.
    """

    hand: Hand
    seats: list[int]
    """Each learner's, in this hand."""

    def __init__(self, lineup: Lineup, learners: Sequence[str], seed: int, watched: bool) -> None:
        self._arguments: Final = lineup, learners, seed, watched
        bots = len(lineup.specs)
        names = distinct_names([*lineup.specs, *[BotSpec(name) for name in learners]])
        self._users_seed: Final = derive_seed(seed, Stream.USER_CODE)
        with users_code(self._users_seed):
            seeds = [derive_seed(seed, Stream.BOT, bot) for bot in range(bots)]
            self._table: Final = lineup.fresh_table(seeds)
        self.draws: Final[list[Draw]] = []
        """This hand's decisions that were drawn from a mix."""
        # No method, which would tie a cycle: a program stops as soon as its table is dropped.
        mixers = {name for name, chair in self._table.chairs.items() if chair.gives_mixes}
        self._table.witness = partial(_note_draw, self.draws, mixers)
        self.observer: Final = self._table.observer
        self.observer.learning |= watched
        self._seating: Final = stream_rng(seed, Stream.SEATING)
        order = [names[at] for at in self._seating.permutation(len(names))]
        seatings = [order[first:] + order[:first] for first in range(len(order))]
        self._buttons: Final = [
            (lineup.stakes.setup(seated), [seated.index(name) for name in names[bots:]])
            for seated in seatings
        ]
        deck = stream_rng(seed, Stream.DECK)
        self._deals: Final = shuffled_deals(deck, len(names), lineup.stakes.variant)
        self._played: Final[list[list[Action]]] = []
        self.deal()

    def deal(self) -> None:
        """The next hand. The button is drawn, so that no deal says anything of the next."""
        setup, self.seats = self._buttons[int(self._seating.random() * len(self._buttons))]
        deal = next(self._deals)
        self._played.append([])
        self.hand, self._board = Hand(setup, deal.holes, len(self._played)), deal.board
        self._told = 0
        self.draws.clear()
        self._play_on()

    def act(self, action: Action) -> Action:
        """Take the waiting learner's action, and give it back as the table heard it."""
        acted = self.hand.apply(action)
        self._played[-1].append(action)
        self._play_on()
        return acted.action

    def _play_on(self) -> None:
        table, hand = self._table, self.hand
        with self._seeded():
            while True:
                advance(hand, self._board)
                table._tell(table._followers, hand, self._told)
                self._told = len(hand.events)
                if hand.result is not None:
                    break
                if hand.actor in self.seats:
                    return
                table._take_turn(hand, table.chairs[hand.setup.names[hand.actor]])
            if table.chairs or self.observer.learning:
                self.observer.record(hand.result)
            table._tell(table._learners, hand, self._told - 1)

    def _seeded(self) -> AbstractContextManager[None]:
        """A bot that draws from `random` repeats, and leaves the learner's own numbers alone."""
        if self._table.gives_mixes:
            return nullcontext()
        turn = self.hand.number * _TURNS_IN_A_HAND + len(self.hand.actions)
        return users_code(self._users_seed + turn)

    def __reduce__(self) -> tuple[object, ...]:
        # Not every bot can be pickled, but every bot can play the sitting again.
        return OpenTable, self._arguments, self._played

    def __setstate__(self, played: list[list[Action]]) -> None:
        for count, actions in enumerate(played):
            if count:
                self.deal()
            for action in actions:
                self.act(action)


def _note_draw(
    draws: list[Draw], mixers: set[str], hand: Hand, view: View, answer: Action | Decision
) -> None:
    if isinstance(answer, Decision) and view.me.name in mixers:
        draws.append((view, answer))
