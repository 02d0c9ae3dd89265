"""A table of fresh bots and their observer, which plays the deals that it is given."""

from collections.abc import Callable, Sequence
from typing import Final

from railbird.bots.chair import Absentee, Chair, chosen
from railbird.bots.decision import Decision
from railbird.bots.spec import BotSpec
from railbird.cards.card import Cards
from railbird.errors import BotError, RuleError
from railbird.game.action import Action
from railbird.game.dealer import Deal, advance
from railbird.game.hand import NOBODY, Hand
from railbird.game.rules import Setup
from railbird.game.view import View
from railbird.history.phh_writer import format_phh
from railbird.opponents.observer import Observer

Witness = Callable[[Hand, View, Action | Decision], None]
"""Called with each answer of a bot, once the hand has taken it."""


def add_winnings(won: dict[str, int], hand: Hand) -> None:
    """Add each player's result in a finished hand to the total under their name."""
    result = hand.settle()
    for seat, name in enumerate(hand.setup.names):
        if chips := result.won(seat):
            won[name] = won[name] + chips


class Table:
    def __init__(
        self,
        specs: Sequence[BotSpec],
        names: Sequence[str],
        seeds: Sequence[int],
        observer: Observer | None = None,
        forgive: bool = False,
        run: str = "",
    ) -> None:
        """Tables with the same `run` do not each wait for a bot that never answers."""
        self.observer: Final = Observer() if observer is None else observer
        self.chairs: Final[dict[str, Chair]] = {}
        self.witness: Witness | None = None
        self._forgive: Final = forgive
        self._told = 0  # Of the events of the hand in play.
        # Presets learn from a hand's last event; only users' code needs to be told of every one.
        self._followers: Final[list[Chair]] = []
        self._learners: Final[list[Chair]] = []
        for spec, name, seed in zip(specs, names, seeds, strict=True):
            chair = spec.seated(seed, self.observer, name, called=name, run=run)
            self.chairs[name] = chair
            if isinstance(chair.bot, Absentee) and not forgive:
                chair.forgive(chair.fault(chair.bot.cause), False, lambda: "No hand was dealt.")
            if chair.observe is not None:
                (self._learners if spec.config else self._followers).append(chair)
        self.gives_mixes: Final = all([chair.gives_mixes for chair in self.chairs.values()])

    def play(self, setup: Setup, deal: Deal, number: int) -> Hand:
        """Play a hand to its end. `setup` says by name who sits where."""
        hand = self.play_out(setup, deal, number)
        self.announce(hand)
        return hand

    def play_out(self, setup: Setup, deal: Deal, number: int) -> Hand:
        """`play`, but until `announce` no bot hears that the hand has ended."""
        hand, self._told = Hand(setup, deal.holes, number), 0
        self.play_on(hand, deal.board)
        return hand

    def announce(self, hand: Hand) -> None:
        self._tell(self._followers, hand, self._told)
        self.observer.record(hand.settle())
        self._tell(self._learners, hand, len(hand.events) - 1)

    def play_on(self, hand: Hand, board: Cards, heard: bool = True) -> None:
        """Until it ends, or waits for a player who has no chair. A rerun is not `heard`."""
        while True:
            if hand.actor == NOBODY:
                advance(hand, board)
                if hand.result is not None:
                    return
            if heard and self._followers:
                self._tell(self._followers, hand, self._told)
                self._told = len(hand.events)
            chair = self.chairs.get(hand.setup.names[hand.actor])
            if chair is None:
                return
            self._take_turn(hand, chair)

    def _take_turn(self, hand: Hand, chair: Chair) -> None:
        view = hand.view()
        try:
            answer = chair.ask(view)
            hand.apply(chosen(answer))
        except (BotError, RuleError) as error:
            broke_rules = isinstance(error, RuleError)
            self._fault(
                chair, hand, chair.fault(f"broke the rules: {error}") if broke_rules else error
            )
            answer = hand.apply(hand.legal.check_or_fold()).action
        if self.witness is not None:
            self.witness(hand, view, answer)

    def _tell(self, chairs: list[Chair], hand: Hand, first: int) -> None:
        for place in range(first, len(hand.events) if chairs else 0):
            for chair in chairs:
                try:
                    chair.tell(hand.events[place])
                except BotError as error:
                    self._fault(chair, hand, error)

    def _fault(self, chair: Chair, hand: Hand, error: Exception) -> None:
        place = f"That was in hand {hand.number:,}. The hand so far, as PHH:"
        chair.forgive(error, self._forgive, lambda: f"{place}\n{format_phh(hand)}")
