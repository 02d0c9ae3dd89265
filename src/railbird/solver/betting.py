"""The betting of a subgame, by the rulebook. Lines that come to the same chips share a state."""

from collections import defaultdict
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from enum import IntEnum
from typing import Final

from railbird.cards.card import Cards
from railbird.game.action import RAISE, RIVER, STREETS, Action, Street
from railbird.game.dealer import deal_street
from railbird.game.hand import NOBODY, Hand
from railbird.game.view import View
from railbird.solver.subgame import Subgame

_MOST_STATES: Final = 20_000
_MOST_RAISES: Final = 40
_MUCH_THE_SAME: Final = 1.2


class Stage(IntEnum):
    """Numbered as the kernel's kinds of node are."""

    DECISION = 0
    FOLD = 1
    SHOWDOWN = 2
    DEAL = 3


@dataclass(eq=False, slots=True)
class State:
    stage: Stage
    street: Street
    paid: tuple[int, int]
    """By each player since the subgame began, and no more than the other can match."""
    player: int = 0
    """Who decides, or has folded."""
    raises: int = 0
    """Bets and raises so far on this street."""
    actions: list[Action] = field(default_factory=list)
    sizes: list[str] = field(default_factory=list)
    """For each action, the size that it came from, if just one did."""
    next: list["State"] = field(default_factory=list)
    faced: int = 0
    """The total for the street that a call comes to."""
    all_in: int = 0
    """The total for the street from which a bet is for all that the two can play for."""
    view: View | None = None
    """Of a decision, without cards and by the first line that leads to it."""


class BettingTree:
    """`states` lists each state after all those that it leads to."""

    def __init__(self, subgame: Subgame) -> None:
        self.subgame: Final = subgame
        self.states: Final[list[State]] = []
        self._known: Final[dict[object, State]] = {}
        self.is_whole = True
        """Otherwise it had too many lines to go through, and is only good for a least size."""
        start = subgame.start
        self._behind: Final = [start.players[seat].stack for seat in subgame.seats]
        spare = tuple(card for card in subgame.variant.deck[:7] if card not in start.board)
        self._runout: Final[Cards] = start.board + spare  # Any cards will do for the betting.
        self._played: Final = {
            self._key(hand): action for hand, action in played_line(subgame) if action.kind is RAISE
        }
        self.root: Final = self._after(start.fork())

    def lines(self, keeps: Callable[[State, int], bool] | None = None) -> dict[State, int]:
        """How many lines lead to each state, through the actions that are kept."""
        counts: dict[State, int] = defaultdict(int, {self.root: 1})
        for state in reversed(self.states):
            for index, following in enumerate(state.next):
                if keeps is None or keeps(state, index):
                    counts[following] += counts[state]
        return counts

    def _paid(self, hand: Hand) -> tuple[int, int]:
        behind, most = self._behind, min(self._behind)
        first, second = self.subgame.seats
        return (
            min(most, behind[0] - hand.players[first].stack),
            min(most, behind[1] - hand.players[second].stack),
        )

    def _key(self, hand: Hand) -> object:
        bet, last = hand.players[hand.actor].bet, hand.actions[-1]
        raises = last.raises if hand.legal.to_call else -1
        return hand.street, hand.actor, hand.pot, bet, hand.legal.to_call, raises

    def _after(self, hand: Hand) -> State:
        """It uses the hand up."""
        if hand.actor != NOBODY:
            key = self._key(hand)
            return self._known.get(key) or self._decision(hand, key)
        street, paid = hand.street, self._paid(hand)
        if hand.betting_over:
            return self._run_out(street, paid)
        if (street, paid) not in self._known:
            deal_street(hand, self._runout)
            self._add((street, paid), State(Stage.DEAL, street, paid, next=[self._after(hand)]))
        return self._known[street, paid]

    def _run_out(self, street: Street, paid: tuple[int, int]) -> State:
        if (street, paid) in self._known:
            return self._known[street, paid]
        if street is RIVER:
            return self._add((street, paid), State(Stage.SHOWDOWN, street, paid))
        following = self._run_out(STREETS[street + 1], paid)
        return self._add((street, paid), State(Stage.DEAL, street, paid, next=[following]))

    def _decision(self, hand: Hand, key: object) -> State:
        view, paid = hand.view(), self._paid(hand)
        player, legal = self.subgame.seats.index(view.seat), view.legal
        if view.raises > _MOST_RAISES or len(self.states) > _MOST_STATES:
            self.is_whole = False
            return self._add(key, State(Stage.FOLD, view.street, paid))
        state = State(Stage.DECISION, view.street, paid, player, view.raises, view=view)
        state.faced, state.all_in = view.me.bet + legal.to_call, view.effective_stack
        totals: dict[int, str] = {}
        if legal.can_raise and state.all_in > state.faced:
            for size in self.subgame.sizing.offered(player, view):
                total = size.total(view)
                totals[total] = "" if total in totals else size.text
            if key in self._played:
                _add_played(
                    totals, max(legal.min_to, min(self._played[key].to, state.all_in)), state
                )
        if legal.to_call:
            folded = State(Stage.FOLD, view.street, paid, player)
            state.actions, state.sizes = [Action.fold()], [""]
            state.next = [self._add((key, Stage.FOLD), folded)]
        actions = (legal.check_or_call(), *map(Action.raise_to, sorted(totals)))
        for action in actions:
            following = hand if action is actions[-1] else hand.fork()
            following.apply(action)
            state.actions.append(action)
            state.sizes.append(totals.get(action.to, ""))
            state.next.append(self._after(following))
        return self._add(key, state)

    def _add(self, key: object, state: State) -> State:
        self._known[key] = state
        self.states.append(state)
        return state


def _add_played(totals: dict[int, str], played: int, state: State) -> None:
    """It takes the place of sizes so near that they would only split its hands. All-in stays."""
    for total in list(totals):
        smaller, larger = sorted((total - state.faced, played - state.faced))
        if total < state.all_in and larger < _MUCH_THE_SAME * smaller:
            del totals[total]
    totals[played] = ""


def played_line(subgame: Subgame) -> Iterator[tuple[Hand, Action]]:
    """The record's actions from the subgame's street on, each with the hand as it then stood.

    The line ends at anything that standard rules forbid, such as a fold out of turn.
    """
    record = subgame.record
    actions = record.actions[len(subgame.start.actions) :]
    hand = subgame.start.fork() if actions else subgame.start
    for acted in actions:
        if hand.cards_due and acted.street > hand.street:
            deal_street(hand, record.board)
        if acted.seat != hand.actor or (acted.kind is RAISE and acted.to < hand.legal.min_to):
            return
        yield hand, acted.action
        hand.apply(acted.action)
