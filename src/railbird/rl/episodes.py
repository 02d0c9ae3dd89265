"""What the two environments share: one hand to an episode, from one sitting after another."""

from collections.abc import Sequence
from typing import Any, Final

import numpy as np

from railbird.arena.comparing.field import Field
from railbird.arena.duplicate import Lineup
from railbird.bots.spec import BotLike
from railbird.cards.card import format_cards
from railbird.errors import UsageError, suggestion
from railbird.game.action import Action
from railbird.game.view import View
from railbird.history.story import tell_story
from railbird.rl.menu import Offer
from railbird.rl.observation import Encoding, Observation
from railbird.rl.reward import find_reward
from railbird.rl.table import OpenTable

DEFAULT_SITTING: Final = 200
LONGEST_SITTING: Final = 100_000
"""A table keeps its learners' actions, to be pickled by."""
MASKED_RULES: Final = ("nearest", "error")
RENDER_MODES: Final = ("ansi", "human")


class Episodes:
    """Learners are known by their place in `learners`. Each field's opponents sit down by them."""

    def __init__(
        self,
        fields: Sequence[Field],
        learners: Sequence[str],
        *,
        sizes: str,
        features: Sequence[str],
        reward: str,
        sitting: int,
        masked: str,
        forgive: bool,
        render_mode: str | None,
    ) -> None:
        if not isinstance(sitting, int | np.integer) or not 1 <= sitting <= LONGEST_SITTING:
            raise UsageError(
                f"a sitting cannot be {sitting!r:.60}: it takes 1 to {LONGEST_SITTING:,} hands"
            )
        _check_choice("rule for masked actions", masked, MASKED_RULES)
        if render_mode is not None:
            _check_choice("render mode", render_mode, RENDER_MODES)
        seats = max([len(field.opponents) for field in fields]) + len(learners)
        self.encoding: Final = Encoding(fields[0].stakes.variant, seats, sizes, features)
        self._lineups: Final = [
            Lineup(field.opponents, field.stakes, forgive=forgive) for field in fields
        ]
        self._weights: Final = np.array([field.weight for field in fields])
        self._learners, self._reward = learners, find_reward(reward)
        self._sitting, self._masked, self._render_mode = sitting, masked, render_mode
        self._table: OpenTable | None = None
        self._waits = False
        self.over = False
        self.turn = 0
        """The learner who is to act."""

    @property
    def table(self) -> OpenTable:
        if self._table is None:
            raise UsageError("no hand has been dealt: call reset first")
        return self._table

    def deal(self, rng: np.random.Generator, afresh: bool) -> None:
        """Bots never play on after half a hand, which nobody won and nobody folded."""
        self._waits = self.over = False
        table = self._table
        if afresh or not table or not table.hand.result or table.hand.number >= self._sitting:
            self.close()
            field = rng.choice(len(self._lineups), p=self._weights / self._weights.sum())
            seed, watched = int(rng.integers(2**62)), self.encoding.watches
            self._table = OpenTable(self._lineups[field], self._learners, seed, watched)
        else:
            table.deal()
        self._look()
        self._waits = True

    def step(self, given: Any) -> Action:
        """Play an action's number, or an `Action` of any size, and return what was played.

        A hand that ended before any learner's turn takes one step too, which plays nothing. So
        walks count, and the mean return is the win rate.
        """
        table = self.table
        if not self._waits:
            raise UsageError("the hand is over: call reset")
        action = given if isinstance(given, Action) else self._from_menu(given)
        if table.hand.result is None:
            try:
                action = table.act(action)
            finally:  # An illegal action can be tried again, but a bot's fault ends the hand.
                self._waits = table.hand.actor in table.seats
        else:
            action, self._waits = Action.check(), False
        self.over = table.hand.result is not None
        self._look()
        return action

    def view(self, learner: int) -> View:
        table = self.table
        return self._view if learner == self.turn else table.hand.view(table.seats[learner])

    def offer(self, learner: int) -> Offer:
        view = self.view(learner)
        return self._offer if learner == self.turn else self.encoding.menu.offer(view)

    def observe(self, learner: int) -> Observation:
        return self.encoding.observe(self.view(learner), self.table.observer)

    def info(self, learner: int) -> dict[str, Any]:
        view = self.view(learner)
        if not self.over:
            return {"view": view}
        result = self.table.hand.settle()
        return {"view": view, "result": result, "won": result.won(view.seat) / view.big_blind}

    def rewards(self) -> list[float]:
        """For each learner, once the episode is over."""
        return self._reward(self.table)

    def render(self, learner: int) -> str | None:
        """The hand in one line, as this learner knows it."""
        if self._render_mode is None:
            return None
        view, result = self.view(learner), self.table.hand.result
        told = [tell_story(view, self.table.hand if result else None)]
        if result is not None:
            position = view.setup.position
            shown = [(seat, cards) for seat, cards in enumerate(result.shown) if cards]
            told += [f"{position(seat)} shows {format_cards(cards)}" for seat, cards in shown]
            told.append(f"{position(view.seat)} {result.won(view.seat) / view.big_blind:+g}")
        if self._render_mode == "ansi":
            return "; ".join(told)
        print("; ".join(told))
        return None

    def close(self) -> None:
        self._table = None

    def _look(self) -> None:
        hand, seats = self.table.hand, self.table.seats
        if hand.result is None:
            self.turn = seats.index(hand.actor)
        elif not self.over:
            self.turn = 0
        self._view = hand.view(seats[self.turn])
        self._offer = self.encoding.menu.offer(self._view)

    def _from_menu(self, given: Any) -> Action:
        offer, labels = self._offer, self.encoding.menu.labels
        number = offer.number(given)
        if self._masked == "error" and not offer.is_open[number]:
            left = [f"{at} ({label})" for at, label in enumerate(labels) if offer.is_open[at]]
            raise UsageError(
                f"action {number} ({labels[number]}) is masked: choose from {', '.join(left)}"
            )
        return offer.actions[number]


def _check_choice(what: str, given: str, known: Sequence[str]) -> None:
    if given not in known:
        raise UsageError(f"unknown {what} {given!r:.60}.{suggestion(str(given), known)}")


def listed(opponents: Any) -> list[BotLike]:
    """One bot needs no list around it."""
    return list(opponents) if isinstance(opponents, list | tuple) else [opponents]
