"""One player's disagreements with a bot, summed up as leaks."""

from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from math import hypot
from typing import Any, Final

from railbird.errors import UsageError, suggestion
from railbird.game.action import CALL, FOLD, PREFLOP, RAISE, Action
from railbird.game.view import View
from railbird.history.replayed import Replayed
from railbird.interval import Estimate
from railbird.opponents.recorded import has_two_boards, seat_names
from railbird.study.advice import Advice, is_player

_NOTHING: Final = Estimate(0.0, 0.0)
_MOST_NAMES: Final = 10_000


@dataclass
class Habit:
    """Doing one thing in one kind of spot, where the bot does another."""

    spot: str
    played: str
    advised: str
    worst: Advice
    times: int = 0
    cost: Estimate = _NOTHING
    """In big blinds, over all those times. Below 0, the player's choice did better."""


class Review:
    """Pass the hands through `watch`, and the advice on them through `weigh`."""

    def __init__(self, player: str, top: int = 10) -> None:
        self.player: Final = player
        self.hands = 0
        self.known_hands = 0
        """Those in which the player's cards are recorded, and which can be compared."""
        self.spots: Final[Counter[str]] = Counter()
        """How many of their decisions were compared, by the kind of spot."""
        self.costliest: list[Advice] = []
        """The `top` disagreements, of those whose cost is clear of its margin."""
        self._top = top
        self._habits: dict[tuple[str, str, str], Habit] = {}
        self._names: set[str] = set()

    def watch(self, hands: Iterable[Replayed]) -> Iterator[Replayed]:
        """Count the player's hands. It is an error if there are hands, and none is theirs."""
        for replayed in hands:
            hand, names = replayed.played, seat_names(replayed)
            seats = [seat for seat, name in enumerate(names) if is_player(name, self.player)]
            if seats:
                self.hands += 1
                is_known = len(hand.holes[seats[0]]) == hand.setup.variant.hole_cards
                self.known_hands += is_known and not has_two_boards(hand)
            elif not self.hands and len(self._names) < _MOST_NAMES:
                self._names.update(names)
            yield replayed
        if self._names and not self.hands:
            hint = suggestion(self.player, self._names) or " `railbird stats` lists the players."
            raise UsageError(f"{self.player!r} is in none of these hands.{hint}")

    def weigh(self, advice: Iterable[Advice]) -> Iterator[Advice]:
        for one in advice:
            if one.played is not None:
                self._add(one, one.played)
            yield one

    def _add(self, advice: Advice, played: Action) -> None:
        spot = spot_name(advice.view)
        self.spots[spot] += 1
        if advice.cost is None or advice.instead is None:
            return
        key = (spot, *_verbs(advice.view, played, advice.instead))
        habit = self._habits.setdefault(key, Habit(*key, advice))
        habit.times += 1
        habit.cost = _total([habit.cost, advice.cost])
        habit.worst = max(habit.worst, advice, key=_least_cost)
        if advice.cost.sign > 0:
            self.costliest = sorted([*self.costliest, advice], key=_cost, reverse=True)[: self._top]

    @property
    def habits(self) -> list[Habit]:
        """Costliest first."""
        return sorted(self._habits.values(), key=lambda habit: -habit.cost.mean)

    @property
    def disagreements(self) -> int:
        return sum([habit.times for habit in self._habits.values()])

    @property
    def cost(self) -> Estimate:
        return _total([habit.cost for habit in self._habits.values()])

    def per_100(self, cost: Estimate) -> Estimate:
        """A cost for each 100 hands in which the player's cards are known."""
        scale = 100 / max(self.known_hands, 1)
        return Estimate(cost.mean * scale, (cost.ci95 or 0) * scale)

    def to_json(self) -> dict[str, Any]:
        return {
            "player": self.player,
            "hands": self.hands,
            "known_hands": self.known_hands,
            "compared": self.spots.total(),
            "disagreements": self.disagreements,
            **self._cost_json(self.cost),
            "leaks": [
                {
                    "spot": habit.spot,
                    "played": habit.played,
                    "advised": habit.advised,
                    "times": habit.times,
                    "chances": self.spots[habit.spot],
                    **self._cost_json(habit.cost),
                    "worst": habit.worst.to_json(),
                }
                for habit in self.habits
            ],
            "costliest": [advice.to_json() for advice in self.costliest],
        }

    def _cost_json(self, cost: Estimate) -> dict[str, float | None]:
        return {"cost_bb": cost.mean, "ci95": cost.ci95, "bb_per_100": self.per_100(cost).mean}


def spot_name(view: View) -> str:
    """The kind of spot, in a player's words."""
    raises = view.raises
    if view.street is not PREFLOP:
        facing = ("no bet yet", "facing a bet", "facing a raise")[min(raises, 2)]
    elif raises:
        facing = "facing a raise" if raises == 1 else "facing a re-raise"
    else:
        facing = "after limpers" if any([a.kind is CALL for a in view.actions]) else "first in"
    return f"{view.street.label}, {facing}"


def verb(view: View, action: Action) -> str:
    """Fold, check, limp, call, bet or raise."""
    opens = not view.raises
    if action.kind is RAISE:
        return "bet" if opens and view.board else "raise"
    if action.kind is FOLD:
        return "fold"
    return "check" if not view.legal.to_call else "limp" if opens else "call"


def _verbs(view: View, played: Action, advised: Action) -> tuple[str, str]:
    if played.kind is not RAISE or advised.kind is not RAISE:
        return verb(view, played), verb(view, advised)
    sizes = ("big", "smaller") if played.to > advised.to else ("small", "bigger")
    return f"{verb(view, played)} {sizes[0]}", f"{verb(view, advised)} {sizes[1]}"


def _total(costs: list[Estimate]) -> Estimate:
    return Estimate(sum([c.mean for c in costs]), hypot(*[c.ci95 or 0 for c in costs]))


def _cost(advice: Advice) -> float:
    return (advice.cost or _NOTHING).mean


def _least_cost(advice: Advice) -> float:
    return _cost(advice) - ((advice.cost or _NOTHING).ci95 or 0)
