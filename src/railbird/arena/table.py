"""A table of fresh bots and their observer, which plays the deals that it is given."""

from collections.abc import Callable, Sequence
from typing import Any, Final

from railbird.bots.code import own_traceback
from railbird.bots.decision import Decision
from railbird.bots.spec import BotSpec
from railbird.errors import BotError, RuleError
from railbird.game.action import Action
from railbird.game.dealer import Deal, advance
from railbird.game.event import Event
from railbird.game.hand import NOBODY, Hand
from railbird.game.rules import Setup
from railbird.game.view import View
from railbird.history.phh_writer import format_phh
from railbird.opponents.observer import Observer

Witness = Callable[[Hand, View, Action | Decision], None]
"""Called with each answer of a bot, once the hand has taken it."""


class Chair:
    """One bot at one table."""

    __slots__ = ("act", "bot", "forgiven", "name", "observe")

    def __init__(self, name: str, bot: Any) -> None:
        self.name: Final = name
        self.bot: Final = bot
        self.act: Final[Callable[[View], Any]] = bot.act
        self.observe: Final[Callable[[Event], object] | None] = getattr(bot, "observe", None)
        self.forgiven = 0


class Table:
    def __init__(
        self,
        specs: Sequence[BotSpec],
        names: Sequence[str],
        seeds: Sequence[int],
        observer: Observer | None = None,
        forgive: bool = False,
    ) -> None:
        self.observer: Final = Observer() if observer is None else observer
        self.chairs: Final[dict[str, Chair]] = {}
        self.witness: Witness | None = None
        # Called with each finished hand, while the bots still know only what they knew in it.
        self.auditor: Callable[[Hand], None] | None = None
        self._forgive: Final = forgive
        # Our own bots learn from a hand's last event; only users' need to be told of every one.
        self._followers: Final[list[Chair]] = []
        self._learners: Final[list[Chair]] = []
        for spec, name, seed in zip(specs, names, seeds, strict=True):
            chair = self.chairs[name] = Chair(name, spec.create(seed, self.observer, name))
            if chair.observe is not None:
                (self._learners if spec.config else self._followers).append(chair)

    def learn_only_for_bots(self) -> None:
        """The caller needs no more than tallies, so profiles are kept only if a bot adapts."""
        self.observer.learning = any([chair.bot.model.adaptive for chair in self._learners])

    def play(self, setup: Setup, deal: Deal, number: int) -> Hand:
        """Play a hand to its end. `setup` says by name who sits where."""
        hand = Hand(setup, deal.holes, number)
        told = 0
        while True:
            if hand.actor == NOBODY:
                advance(hand, deal.board)
            while self._followers and told < len(hand.events):
                self._tell(self._followers, hand, hand.events[told])
                told += 1
            if hand.result is not None:
                if self.auditor is not None:
                    self.auditor(hand)
                self.observer.record(hand.result)
                self._tell(self._learners, hand, hand.result)
                return hand
            self._take_turn(hand, self.chairs[setup.names[hand.actor]])

    def _take_turn(self, hand: Hand, chair: Chair) -> None:
        view = hand.view()
        try:
            answer = chair.act(view)
        except (Exception, SystemExit) as error:
            answer = self._fault(chair, hand, f"raised an exception:\n{own_traceback(error)}")
        action = answer.action if isinstance(answer, Decision) else answer
        if not isinstance(action, Action):
            cause = f"returned {repr(answer)[:80]}, which is no Action or Decision"
            answer = action = self._fault(chair, hand, cause)
        try:
            hand.apply(action)
        except RuleError as error:
            answer = self._fault(chair, hand, f"broke the rules: {error}")
            hand.apply(answer)
        if self.witness is not None:
            self.witness(hand, view, answer)

    def _tell(self, chairs: list[Chair], hand: Hand, event: Event) -> None:
        for chair in chairs:
            try:
                if chair.observe is not None:
                    chair.observe(event)
            except (Exception, SystemExit) as error:
                self._fault(chair, hand, f"raised an exception in observe:\n{own_traceback(error)}")

    def _fault(self, chair: Chair, hand: Hand, cause: str) -> Action:
        """Stop the match; or, when forgiving, count the fault and check or fold."""
        if not self._forgive:
            raise BotError(
                f"{chair.name} {cause}\n\nThe hand so far, as PHH:\n{format_phh(hand)}\n"
                "To check or fold for it and play on, use --forgive."
            ) from None
        chair.forgiven += 1
        return hand.legal.check_or_fold()
