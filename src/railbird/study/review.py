"""One player's errors, summed up as leaks."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from math import hypot
from typing import Any, Final

from railbird.errors import UsageError, suggestion
from railbird.game.action import Action
from railbird.history.replayed import Replayed
from railbird.interval import Estimate
from railbird.opponents.recorded import has_two_boards, seat_names
from railbird.study.advice import Advice, is_player
from railbird.study.leak_words import SPLITS, Part, gathering, leak_title
from railbird.study.situations import splits_of, spot_name, verbs
from railbird.study.values import ErrorKind

_NOTHING: Final = Estimate(0.0, 0.0)
_MOST_NAMES: Final = 10_000
_EXAMPLES: Final = 5
_HABIT_TIMES: Final = 3
_SHORT_RECORD: Final = 200


@dataclass
class Habit:
    """Doing one thing in one kind of spot, where another is better."""

    spot: str
    played: str
    advised: str
    worst: Advice
    times: int = 0
    cost: Estimate = _NOTHING
    """In big blinds, over all those times. Below 0, the player's choice did better."""
    by_error: dict[ErrorKind, Estimate] = field(default_factory=dict)
    """Empty where the adviser is another bot than `best`, or the game not hold'em."""
    examples: list[Advice] = field(default_factory=list)
    costs: list[float] = field(default_factory=list)
    part_costs: dict[Part, list[float]] = field(default_factory=lambda: defaultdict(list))

    @property
    def error(self) -> ErrorKind | None:
        """The kind that makes up most of its cost."""
        return max(self.by_error, key=lambda error: self.by_error[error].mean, default=None)

    @property
    def title(self) -> str:
        return leak_title(self.spot, self.played, self.advised)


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
        """The `top` errors, of those whose cost is clear of its margin."""
        self._top = top
        self._habits: dict[tuple[str, str, str], Habit] = {}
        self._chances: Counter[tuple[str, Part]] = Counter()
        self._tables: dict[str, Counter[Any]] = defaultdict(Counter)
        self._names: set[str] = set()

    def watch(self, hands: Iterable[Replayed]) -> Iterator[Replayed]:
        """`count` each hand, and then `check_found`."""
        for replayed in hands:
            self.count(replayed)
            yield replayed
        self.check_found()

    def check_found(self) -> None:
        """It is an error if there were hands, and none was theirs."""
        if self._names and not self.hands:
            hint = suggestion(self.player, self._names) or " `railbird stats` lists the players."
            raise UsageError(f"{self.player!r} is in none of these hands.{hint}")

    def count(self, replayed: Replayed) -> None:
        hand, names = replayed.played, seat_names(replayed)
        seats = [seat for seat, name in enumerate(names) if is_player(name, self.player)]
        if seats:
            self.hands += 1
            is_known = len(hand.holes[seats[0]]) == hand.setup.variant.hole_cards
            self.known_hands += is_known and not has_two_boards(hand)
        elif not self.hands and len(self._names) < _MOST_NAMES:
            self._names.update(names)

    def weigh(self, advice: Iterable[Advice]) -> Iterator[Advice]:
        for one in advice:
            if one.played is not None:
                self._add(one, one.played)
            yield one

    def _add(self, advice: Advice, played: Action) -> None:
        view = advice.view
        spot, parts = spot_name(view), splits_of(view).items()
        self.spots[spot] += 1
        self._chances.update([(spot, part) for part in parts])
        self._note_table(advice)
        if advice.cost is None or advice.instead is None:
            return
        key = (spot, *verbs(view, played, advice.instead))
        habit = self._habits.setdefault(key, Habit(*key, advice))
        habit.times += 1
        habit.cost = _total([habit.cost, advice.cost])
        if (error := advice.error) is not None:
            habit.by_error[error] = _total([habit.by_error.get(error, _NOTHING), advice.cost])
        habit.worst = max(habit.worst, advice, key=_least_cost)
        habit.costs.append(advice.cost.mean)
        for part in parts:
            habit.part_costs[part].append(advice.cost.mean)
        if advice.cost.sign > 0:
            habit.examples = _costliest([*habit.examples, advice], _EXAMPLES)
            self.costliest = _costliest([*self.costliest, advice], self._top)

    def _note_table(self, advice: Advice) -> None:
        view, tables = advice.view, self._tables
        if not view.board:
            rake, blind = view.setup.rules.rake, view.big_blind
            tables["seats"][len(view.players)] += 1
            tables["stack"][min(500, max(10, round(view.effective_stack / blind / 10) * 10))] += 1
            tables["rake"][rake.share, None if rake.cap is None else rake.cap / blind] += 1

    @property
    def table(self) -> dict[str, Any]:
        """Where they mostly played: its `seats`, the `stack` in big blinds, and the `rake`."""
        usual = {key: counts.most_common(1)[0][0] for key, counts in self._tables.items()}
        share, cap = usual.get("rake", (0, None))
        rake = {"share": share, "cap_bb": cap} if share else None
        return {"seats": 6, "stack": 100, **usual, "rake": rake}

    @property
    def habits(self) -> list[Habit]:
        """Costliest first."""
        return sorted(self._habits.values(), key=lambda habit: -habit.cost.mean)

    def is_clear(self, habit: Habit) -> bool:
        """A slip or two in a long record is no habit, however costly."""
        least = min(_HABIT_TIMES, 1 + self.known_hands // _SHORT_RECORD)
        return habit.cost.sign > 0 and habit.times >= least

    @property
    def disagreements(self) -> int:
        return sum([habit.times for habit in self._habits.values()])

    @property
    def cost(self) -> Estimate:
        return _total([habit.cost for habit in self._habits.values()])

    def cost_of(self, error: ErrorKind) -> Estimate:
        return _total([habit.by_error.get(error, _NOTHING) for habit in self._habits.values()])

    def per_100(self, cost: Estimate) -> Estimate:
        """A cost for each 100 hands in which the player's cards are known."""
        scale = 100 / max(self.known_hands, 1)
        return Estimate(cost.mean * scale, (cost.ci95 or 0) * scale)

    def splits(self, habit: Habit) -> dict[str, list[dict[str, Any]]]:
        """By seat, kind of pot and size faced, costliest first."""
        splits: dict[str, list[dict[str, Any]]] = {split: [] for split in SPLITS}
        for part, costs in sorted(habit.part_costs.items(), key=lambda item: -sum(item[1])):
            chances = self._chances[habit.spot, part]
            row = {"name": part[1], "times": len(costs), "chances": chances, "cost_bb": sum(costs)}
            splits[part[0]].append(row)
        return splits

    def where(self, habit: Habit) -> str:
        """Where the leak gathers, if anywhere: in some places, or in one hand."""
        return gathering(habit.spot, habit.costs, habit.part_costs)

    def to_json(self) -> dict[str, Any]:
        return {
            "player": self.player,
            "hands": self.hands,
            "known_hands": self.known_hands,
            "compared": self.spots.total(),
            "disagreements": self.disagreements,
            **self._cost_json(self.cost),
            "by_error": {
                "sound": self._cost_json(self.cost_of("sound")),
                "opponent": self._cost_json(self.cost_of("opponent")),
            },
            "table": self.table,
            "leaks": [
                {
                    "spot": habit.spot,
                    "played": habit.played,
                    "advised": habit.advised,
                    "title": habit.title,
                    "where": self.where(habit),
                    "error": habit.error,
                    "by_error": {error: cost.mean for error, cost in habit.by_error.items()},
                    "is_clear": self.is_clear(habit),
                    "times": habit.times,
                    "chances": self.spots[habit.spot],
                    **self._cost_json(habit.cost),
                    "splits": self.splits(habit),
                    "worst": habit.worst.to_json(),
                    "examples": [advice.to_json() for advice in habit.examples],
                }
                for habit in self.habits
            ],
            "costliest": [advice.to_json() for advice in self.costliest],
        }

    def _cost_json(self, cost: Estimate) -> dict[str, float | None]:
        return {"cost_bb": cost.mean, "ci95": cost.ci95, "bb_per_100": self.per_100(cost).mean}


def _total(costs: list[Estimate]) -> Estimate:
    return Estimate(sum([c.mean for c in costs]), hypot(*[c.ci95 or 0 for c in costs]))


def _costliest(advice: list[Advice], count: int) -> list[Advice]:
    return sorted(advice, key=_cost, reverse=True)[:count]


def _cost(advice: Advice) -> float:
    return (advice.cost or _NOTHING).mean


def _least_cost(advice: Advice) -> float:
    return _cost(advice) - ((advice.cost or _NOTHING).ci95 or 0)
