"""One sitting at an arena table, some of whose seats wait for a learner to act."""

from collections.abc import Sequence
from contextlib import AbstractContextManager, nullcontext
from typing import Final

from railbird.arena.comparing.control_variates import Turn
from railbird.arena.comparing.sides import Side
from railbird.arena.duplicate import Lineup
from railbird.arena.seeds import Stream, derive_seed, stream_rng, users_code
from railbird.bots.programs.command import Command
from railbird.bots.spec import BotSpec, distinct_names
from railbird.game.action import Action
from railbird.game.dealer import shuffled_deals
from railbird.game.hand import Hand

_TURNS_IN_A_HAND: Final = 1024


class OpenTable:
    """Fresh bots, and the first hand dealt. `hand` waits for a learner unless it has its result.

    With `watched`, the observer keeps tendencies even if no bot needs them.
    """

    hand: Hand
    seats: list[int]
    """Each learner's, in this hand."""
    turns: list[Turn]
    """The bots', once it is over."""

    def __init__(self, lineup: Lineup, learners: Sequence[str], seed: int, watched: bool) -> None:
        self._arguments: Final = lineup, learners, seed, watched
        bots = len(lineup.specs)
        names = distinct_names([*lineup.specs, *[BotSpec(name) for name in learners]])
        self._users_seed: Final = derive_seed(seed, Stream.USER_CODE)
        with users_code(self._users_seed):
            seeds = [derive_seed(seed, Stream.BOT, bot) for bot in range(bots)]
            self._table: Final = lineup.fresh_table(seeds)
        seated = zip(lineup.specs, self._table.chairs.values(), strict=True)
        self._may_draw: Final = any(
            not chair.gives_mixes and not isinstance(spec.code, Command) for spec, chair in seated
        )
        self._side: Final = Side(self._table)
        self.luck_seed: Final = derive_seed(seed, Stream.LUCK)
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
        self._board = deal.board
        with self._seeded(0):
            self.hand = self._table.play_out(setup, deal, len(self._played))
            self._end_if_over()

    def act(self, action: Action) -> Action:
        """Take the waiting learner's action, and give it back as the table heard it."""
        acted = self.hand.apply(action)
        self._played[-1].append(action)
        with self._seeded(len(self.hand.actions)):
            self._table.play_on(self.hand, self._board)
            self._end_if_over()
        return acted.action

    def _end_if_over(self) -> None:
        if self.hand.result is not None:
            self.turns = self._side.take_turns()
            if self._table.chairs or self.observer.learning:
                self._table.announce(self.hand)

    def _seeded(self, actions: int) -> AbstractContextManager[None]:
        """A bot that draws from `random` repeats, and leaves the learner's own numbers alone."""
        if not self._may_draw:
            return nullcontext()
        return users_code(self._users_seed + len(self._played) * _TURNS_IN_A_HAND + actions)

    def __reduce__(self) -> tuple[object, ...]:
        # Not every bot can be pickled, but every bot can play the sitting again.
        return OpenTable, self._arguments, self._played

    def __setstate__(self, played: list[list[Action]]) -> None:
        for count, actions in enumerate(played):
            if count:
                self.deal()
            for action in actions:
                self.act(action)
