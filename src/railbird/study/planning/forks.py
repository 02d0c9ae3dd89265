"""What rules gain: each deal is played soundly, and forked wherever a rule would play otherwise.

All sets of rules share the hand up to the point where they part, and its cards and random numbers
after that. So a deal in which a rule changes nothing adds no noise to its gain, and costs no time.
"""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from random import Random
from typing import Final, NamedTuple

import numpy as np
from numpy.typing import NDArray

from railbird.arena.comparing.control_variates import board_luck, mix_luck
from railbird.arena.seeds import Stream, derive_seed, stream_rng, users_code
from railbird.arena.stakes import BIG_BLIND, Stakes
from railbird.bots.chair import Chair, chosen
from railbird.bots.decision import Decision
from railbird.bots.policies.solved.rule_terms import Rung, rung_of, spot_of
from railbird.bots.policies.solved.rules import Rule
from railbird.bots.spec import BotSpec
from railbird.cards.card import Cards
from railbird.cards.variant import HOLDEM
from railbird.errors import RuleError
from railbird.game.action import FOLD, RIVER, Action, Street
from railbird.game.dealer import Deal, advance, shuffled_deals
from railbird.game.hand import NOBODY, Hand
from railbird.game.rules import HouseRules, Rake, Setup
from railbird.game.view import View
from railbird.opponents.observer import Observer
from railbird.study.planning.evidence import Sightings

BASELINE: Final = "best@effort=0,adaptive_mode=false"
"""Sound play that adapts to nobody. Gains are measured from it."""
_HERO: Final = "hero"
_SOUND: Final = -1
"""Among the numbers of the sets of rules, it stands for none."""
FRESH_ROLLS: Final = 1 << 32
"""Added to a hand's number, it gives the bots other random numbers."""

RuleSet = tuple[Rule, ...]


@dataclass(frozen=True)
class Sparring:
    """The hero, with the opponent in every other seat."""

    opponent: BotSpec
    seats: int
    stack: float = 100
    rake: Rake = field(default_factory=Rake)
    hero: BotSpec = field(default_factory=lambda: BotSpec.preset(BASELINE))
    """It plays wherever no rule applies, and learns nothing from one hand to the next."""
    boards: int = 1
    """Dealt for each flop that the hero sees. At a full table those are few, and dear to reach."""

    def setups(self) -> list[Setup]:
        """By the hero's seat."""
        names = [_HERO, *(f"opponent{number}" for number in range(1, self.seats))]
        stakes, rules = Stakes(stack=self.stack), HouseRules(rake=self.rake)
        return [
            replace(stakes.setup(names[-seat:] + names[:-seat]), rules=rules)
            for seat in range(self.seats)
        ]


class Batch(NamedTuple):
    """A sitting with fresh bots."""

    sparring: Sparring
    rule_sets: Sequence[RuleSet]
    deals: int
    seed: int
    watched: bool


class Takings(NamedTuple):
    """Of a batch, for each set of rules."""

    gains: NDArray[np.float64]
    """In big blinds, over sound play."""
    changed: NDArray[np.float64]
    """The deals that it played otherwise."""
    seen: Sightings
    """What the opponents did against sound play, if the batch was watched."""
    turns: list[int]
    """In each deal, the decisions of sound play after the flop."""


def play_batch(batch: Batch) -> Takings:
    with users_code(derive_seed(batch.seed, Stream.USER_CODE)):
        return _Forker(batch).play()


class _Branch(NamedTuple):
    hand: Hand
    sets: set[int]
    luck: float


class _Forker:
    def __init__(self, batch: Batch) -> None:
        self._batch: Final = batch
        self._setups: Final = batch.sparring.setups()
        self._observer: Final = Observer()
        self._chairs: Final[dict[str, Chair]] = {}
        for number, name in enumerate(self._setups[0].names):
            spec = batch.sparring.opponent if number else batch.sparring.hero
            seed = derive_seed(batch.seed, Stream.BOT, number)
            self._chairs[name] = spec.seated(seed, self._observer, name)
        listeners = [c for name, c in self._chairs.items() if name != _HERO and c.observe]
        # A user's bot may keep track of the hand, so it is shown each branch as a hand of its own.
        self._followers: Final = [] if batch.sparring.opponent.config else listeners
        self._learners: Final = listeners if batch.sparring.opponent.config else []
        self._all: Final = {_SOUND, *range(len(batch.rule_sets))}
        self._rulings: Final[dict[tuple[Street, str, bool, Rung], dict[Rule, set[int]]]] = {}
        self._preflop: dict[tuple[object, ...], Action | Decision] = {}
        self._first_fork = RIVER

    def play(self) -> Takings:
        batch, seats = self._batch, self._batch.sparring.seats
        takings = Takings(
            np.zeros(len(self._all) - 1), np.zeros(len(self._all) - 1), Sightings(), []
        )
        deals = shuffled_deals(stream_rng(batch.seed, Stream.DECK), seats, HOLDEM)
        dealer = Random(derive_seed(batch.seed, Stream.LUCK))
        for number, deal in zip(range(batch.deals), deals, strict=False):
            hero, self._preflop = (batch.seed + number) % seats, {}
            real, gains, changed = self._fork(hero, deal, number)
            runs = [(gains, changed)]
            takings.turns.append(sum(bool(a.street) and a.seat == hero for a in real.actions))
            if takings.turns[-1]:
                for run in range(1, batch.sparring.boards):
                    again = Deal(deal.holes, _other_board(deal, dealer))
                    runs.append(self._fork(hero, again, number + run * FRESH_ROLLS)[1:])
            for gains, changed in runs:
                takings.gains[:] += gains / (len(runs) * BIG_BLIND)
                takings.changed[:] += changed / len(runs)
            result = real.settle()
            self._observer.record(result)
            for chair in self._learners:
                chair.tell(result)
            if batch.watched:
                takings.seen.add(result, [seat for seat in range(seats) if seat != hero])
        return takings

    def _fork(
        self, hero: int, deal: Deal, number: int
    ) -> tuple[Hand, NDArray[np.float64], NDArray[np.float64]]:
        """The hand as sound play plays it, each set's gain in chips, and whether it parted."""
        real = Hand(self._setups[hero], deal.holes, number)
        won, parted = np.zeros(len(self._all)), np.ones(len(self._all))
        waiting, self._first_fork = [_Branch(real, set(self._all), 0.0)], RIVER
        while waiting:
            hand, sets, luck = self._finish(waiting.pop(), hero, deal.board, waiting)
            if hand is real:
                parted[list(sets)] = 0
            if len(sets) < len(self._all):
                chips = -hand.paid(hero) if hand.result is None else hand.result.won(hero)
                won[list(sets)] = chips - luck - board_luck(hand, [hero], self._first_fork)[hero]
        return real, won[:_SOUND] - won[_SOUND], parted[:_SOUND]

    def _finish(self, branch: _Branch, hero: int, board: Cards, waiting: list[_Branch]) -> _Branch:
        """Play a branch out, and leave those that part from it `waiting`."""
        hand, sets, luck = branch
        is_real = _SOUND in sets and hand.number < FRESH_ROLLS
        told = 0
        while is_real or self._followers or not hand.players[hero].folded:
            if hand.actor == NOBODY:
                advance(hand, board)
            for chair in self._followers:
                for event in hand.events[told:]:
                    chair.tell(event)
            told = len(hand.events)
            if hand.result is not None:
                break
            view = hand.view()
            if view.seat == hero:
                (action, sets), *others = self._parting(view, sets).items()
                for other, parted in others:
                    self._first_fork = min(self._first_fork, view.street)
                    waiting.append(_Branch(hand.fork(), parted, luck))
                    waiting[-1].hand.apply(other)
                hand.apply(action)
                continue
            chair = self._chairs[view.me.name]
            answer = self._ask(chair, view)
            # Luck before the first fork is everybody's, and cancels.
            if len(sets) < len(self._all) and chair.gives_mixes and isinstance(answer, Decision):
                luck += mix_luck(view, answer, tuple(hand.holes), hero)
            try:
                hand.apply(chosen(answer))
            except RuleError as error:
                raise chair.fault(f"broke the rules: {error}") from None
        return _Branch(hand, sets, luck)

    def _parting(self, view: View, sets: set[int]) -> dict[Action, set[int]]:
        """Who takes which action. Sound play's comes first, if it is among them."""
        ruled: dict[Action, set[int]] = {}
        for rule, holders in self._ruling(view).items():
            if here := holders & sets:
                ruled.setdefault(_plain(view, rule.action(view)), set()).update(here)
        rest = sets.difference(*ruled.values())
        if not rest:
            return ruled
        usual = _plain(view, chosen(self._ask(self._chairs[_HERO], view)))
        return {usual: rest | ruled.pop(usual, set()), **ruled}

    def _ruling(self, view: View) -> dict[Rule, set[int]]:
        if not self._batch.rule_sets:
            return {}
        spot, opponents = spot_of(view), len(view.opponents)
        rung = rung_of(view.hole, view.board)
        key = view.street, spot, opponents == 1, rung
        if key not in self._rulings:
            found = self._rulings[key] = {}
            for number, rules in enumerate(self._batch.rule_sets):
                for rule in reversed(rules):
                    if rule.covers(view.street, spot, opponents) and rung in rule.rungs:
                        found.setdefault(rule, set()).add(number)
                        break
        return self._rulings[key]

    def _ask(self, chair: Chair, view: View) -> Action | Decision:
        """Every board of a deal has the same betting before the flop, or its weight would lie."""
        if view.board:
            return chair.ask(view)
        line = tuple([(acted.kind is FOLD, acted.to) for acted in view.actions])
        if line not in self._preflop:
            self._preflop[line] = chair.ask(view)
        return self._preflop[line]


def _plain(view: View, action: Action) -> Action:
    """A call of nothing is a check."""
    return view.preview(action).action


def _other_board(deal: Deal, dealer: Random) -> Cards:
    held = {card for hole in deal.holes for card in hole}
    return tuple(dealer.sample([card for card in HOLDEM.deck if card not in held], 5))
