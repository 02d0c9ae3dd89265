"""The probe's result in a hand, with most of the luck taken out and no bias put in.

The bot's real holding is put among others drawn at random. To anyone who sees only the actions,
each is then the real one in proportion to its chance of having acted so, and an average by those
weights has the mean of the real holding's own figure. The probe never sees this crowd.
"""

from typing import Final

import numpy as np

from railbird.arena.probing.leaks import LeakTotals, answer_spot, bet_spot
from railbird.arena.probing.oracle import Oracle, by_kind, chance_of
from railbird.bots.chair import choices_of
from railbird.bots.decision import Choices, Decision
from railbird.cards.card import Cards
from railbird.cards.holdings import CLASS_OF, HOLES, hand_class, holding_index, live_mask
from railbird.equity.equity import showdown_shares
from railbird.equity.preflop import class_table
from railbird.game.action import FOLD, Action
from railbird.game.hand import Hand
from railbird.game.view import View

# A bigger pot has more luck in it, so it is worth a bigger crowd.
_CROWD_PER_BIG_BLIND: Final = 5
_SMALLEST_CROWD: Final = 12
_LARGEST_CROWD: Final = 240
_FIXED_CROWD: Final = 64
_LATER_BETS: Final = {3: 1.5, 4: 1.5, 5: 0.6}
"""By cards on the board. A good card also wins later bets; any weight here is free of bias."""
_CLASS_OF: Final[list[int]] = CLASS_OF.tolist()


class HandScore:
    """Follows one hand. `won` is the probe's corrected result in chips, once the betting is over.

    A hand's worth is taken as if it were checked down. Wherever a card falls or the bot chooses,
    the change in that worth, less the change that was to be expected, is luck.
    """

    def __init__(
        self, hand: Hand, seat: int, oracle: Oracle, rng: np.random.Generator, leaks: LeakTotals
    ) -> None:
        self.won = 0.0
        self._seat: Final = seat
        self._oracle: Final = oracle
        self._leaks: Final = leaks
        self._big_blind: Final = hand.setup.big_blind
        self._stack: Final = min(hand.setup.stacks)
        self._hole: Final = hand.holes[seat]
        self._real: Final = holding_index(*hand.holes[1 - seat])
        others = live_mask(self._hole)
        others[self._real] = 0
        self._waiting: Final[list[int]] = rng.permutation(np.flatnonzero(others)).tolist()
        self._invited = 1
        self._crowd = {self._real: 1.0}
        self._past: Final[list[tuple[View, Action]]] = []
        self._board: Cards = ()
        self._preflop: Final[list[float]] = class_table()[hand_class(*self._hole)].tolist()
        self._leads: dict[int, float] = {}

    def note(self, hand: Hand, view: View, answer: Action | Decision) -> None:
        """Take in an action that the hand has just taken."""
        taken = hand.actions[-1].action
        paid = view.setup.stacks[view.seat] - view.me.stack
        self._invite(paid + view.legal.to_call)
        if view.board != self._board:
            self._deal(view.board, paid)
        if view.seat == self._seat:
            self._note_answer(view, taken, paid)
        else:
            self._note_choice(view, taken, choices_of(answer), paid)
        if taken.kind is FOLD:
            self.won += -paid if view.seat == self._seat else paid
        elif hand.betting_over:
            self.won += self._lead() * hand.paid(self._seat)

    def _invite(self, stake: int) -> None:
        """Grow the crowd. Its size may depend on what has happened, but not on what comes next."""
        size = _CROWD_PER_BIG_BLIND * stake // self._big_blind
        size = min(max(size, _SMALLEST_CROWD), _LARGEST_CROWD)
        if self._oracle.forgets:
            size = _FIXED_CROWD
        if size <= self._invited:
            return
        live = live_mask(self._board)
        joining = {one: 1.0 for one in self._waiting[self._invited - 1 : size - 1] if live[one]}
        self._invited = size
        for spot, taken in self._past:
            joining = {
                one: weight * chance
                for one, weight in joining.items()
                if (chance := chance_of(self._oracle.ask(spot, one), taken))
            }
        self._crowd.update(joining)

    def _deal(self, board: Cards, paid: int) -> None:
        live = live_mask(board)
        self._crowd = {one: weight for one, weight in self._crowd.items() if live[one]}
        before = self._lead()
        self._board, self._leads = board, {}
        later = _LATER_BETS[len(board)] * min(paid, (self._stack - paid) / 3)
        self.won -= (self._lead() - before) * (paid + later)

    def _note_answer(self, view: View, taken: Action, paid: int) -> None:
        if view.legal.to_call:
            lead = self._lead()
            gain = -(1 + lead) * paid if taken.kind is FOLD else lead * view.legal.to_call
            self._leaks.add(answer_spot(view), gain, float(taken.kind is FOLD), (1 + lead) / 2)

    def _note_choice(self, view: View, taken: Action, real: Choices, paid: int) -> None:
        level = paid + view.legal.to_call
        total = expected = folded = led = 0.0
        staying: dict[int, float] = {}
        for one, weight in self._crowd.items():
            choices = self._oracle.ask(view, one)
            if one == self._real:
                self._check(view, taken, real, choices)
            folds, lead = by_kind(choices)[0], self._lead_over(one)
            total += weight
            folded += weight * folds
            led += weight * lead
            expected += weight * (folds * paid + (1 - folds) * lead * level)
            if chance := chance_of(choices, taken):
                staying[one] = weight * chance
        self._crowd = staying
        self._past.append((view, taken))
        self.won += expected / total - (paid if taken.kind is FOLD else self._lead() * level)
        if view.legal.to_call:
            spot = bet_spot(view, ahead=led > 0)
            gain = (expected - led * paid) / total
            self._leaks.add(spot, gain, folded / total, (1 + led / total) / 2)

    def _check(self, view: View, taken: Action, real: Choices, again: Choices) -> None:
        if not chance_of(real, taken):
            raise self._oracle.refusal(f"it chose to {taken}, which its own mix does not hold")
        if abs(sum([chance for _, chance in real]) - 1) > 1e-3:
            raise self._oracle.refusal("the chances in its mix do not add up to 1")
        if any(abs(chance_of(real, one) - chance_of(again, one)) > 1e-6 for one, _ in real):
            raise self._oracle.refusal(
                f"asked twice about one {view.street.label} spot with the same cards, it answered "
                "differently. A bot that draws random numbers must return Decision(action, mix), "
                "and act() must not depend on earlier calls of act()."
            )

    def _lead(self) -> float:
        """Twice the probe's equity against the crowd, less 1."""
        crowd = self._crowd
        led = sum([weight * self._lead_over(one) for one, weight in crowd.items()])
        return led / sum(crowd.values())

    def _lead_over(self, holding: int) -> float:
        if not self._board:
            # The probe ignores suits before the flop, so the mean over suits is exact.
            return 2 * self._preflop[_CLASS_OF[holding]] - 1
        lead = self._leads.get(holding)
        if lead is None:
            share = showdown_shares([self._hole, HOLES[holding]], self._board)[0]
            lead = self._leads[holding] = 2 * share - 1
        return lead
