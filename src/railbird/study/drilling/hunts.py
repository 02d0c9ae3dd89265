"""What to look for in the hands that are played out, so that a spot drills its kind."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from typing import Final, NamedTuple

import numpy as np

from railbird.bots.policies.solved.rules import Rule
from railbird.game.action import Action, Street
from railbird.game.view import View
from railbird.study.drilling.terms import VERBS, DrilledLeak, DrillKind, LeakSplit
from railbird.study.situations import pot_of, spot_name, verb
from railbird.study.values import Values

OTHER_SIDE: Final = 0.5
"""The share of spots in which the answer that the kind teaches is the wrong one."""
_HANDS: Final = 1500
_FEW_HANDS: Final = 400
_HOW_OFTEN: Final = {"fold": 2, "check": 2, "call": 2, "bet": 2, "raise": 1.3, "limp": 0.5}
"""In everyday spots, how often each is to be the right answer."""


class Crux(NamedTuple):
    """A verb that is to be right, and one that is to cost something. None is any other."""

    right: str | None = None
    wrong: str | None = None

    def stake(self, values: Values) -> float | None:
        """What the wrong answer gives up, as a share of the pot. None if the spot does not fit."""
        view, best = values.view, values.best.action
        right, wrong = self._sides(view, [option.action for option in values.options], best)
        costs = [values.grade(action).cost for action in wrong]
        if best not in right or not costs or min([cost.sign for cost in costs]) <= 0:
            return None
        return min([cost.mean for cost in costs]) / pot_of(view)

    def lead(self, view: View, worth: Mapping[Action, float]) -> float | None:
        """By these values, how far the right answer is ahead. None if either has no value."""
        if not worth:
            return None
        right, wrong = self._sides(view, list(worth), max(worth, key=worth.__getitem__))
        if not right or not wrong:
            return None
        return (max([worth[a] for a in right]) - max([worth[a] for a in wrong])) / pot_of(view)

    def _sides(
        self, view: View, actions: list[Action], best: Action
    ) -> tuple[list[Action], list[Action]]:
        wrong = _named(view, actions, self.wrong or "")
        if self.wrong and not self.right:
            return [action for action in actions if action not in wrong], wrong
        right = _named(view, actions, self.right or verb(view, best))
        return right, wrong if self.wrong else [a for a in actions if a not in right]


@dataclass(frozen=True)
class Hunt:
    """One search, through at most `hands` hands, for a decision that `is_spot`."""

    streets: tuple[Street, ...]
    is_spot: Callable[[View], bool]
    cruxes: Callable[[View], list[Crux]]
    """The first that fits counts, and an earlier one is better."""
    shape: Mapping[str, frozenset[str]] = field(default_factory=dict)
    """What each of `splits_of` may be."""
    hands: int = _HANDS
    needs_limper: bool = False
    offered: Callable[[View], Action] = lambda view: view.legal.check_or_call()
    """An action that must have a button. By default that adds the limp, which sound play lacks."""


def hunts_for(kind: DrillKind, rng: np.random.Generator) -> list[Hunt]:
    """To be tried in turn: the later ones ask for less."""
    other_side = bool(rng.random() < OTHER_SIDE)
    if kind.leak is None:
        sides = _rule_hunts(Rule.parse(kind.key))
        return sides[::-1] if other_side else sides
    return _leak_hunts(kind.leak, other_side, rng)


def _leak_hunts(leak: DrilledLeak, other_side: bool, rng: np.random.Generator) -> list[Hunt]:
    played, advised = leak.played, leak.advised
    verbs = [one for one in VERBS[leak.spot] if one != "limp" or "limpers" in leak.spot]
    everyday = _drawn({one: _HOW_OFTEN[one] for one in verbs}, rng)
    own, other = (
        [Crux(advised, played), Crux(advised)],
        [Crux(played, advised), Crux(None, advised)],
    )

    def wanted(view: View) -> list[Crux]:
        return _cruxes_at(view, everyday) if played is None else other if other_side else own

    anywhere = Hunt(
        (leak.street,),
        lambda view: spot_name(view) == leak.spot,
        lambda view: [*wanted(view), *own, *other, Crux()],
        needs_limper=leak.spot.endswith("limpers"),
    )
    counted = {by: times for by, splits in leak.splits.items() if (times := _times(splits))}
    # Between close options the judge often has no preference, though the situation is common.
    anyhow = replace(anywhere, cruxes=lambda view: [Crux()], hands=_FEW_HANDS)
    if not counted:
        return [anywhere, anyhow]
    # Seats, pots and sizes are counted apart, so one of each may never occur together.
    drawn = {str(by): frozenset([_drawn(times, rng)]) for by, times in counted.items()}
    listed = {str(by): frozenset(times) for by, times in counted.items()}
    shaped = [
        replace(
            anywhere,
            cruxes=wanted,
            shape=shape,
            hands=_FEW_HANDS,
            needs_limper=anywhere.needs_limper or set(shape.get("pot", ())) == {"limped"},
        )
        for shape in ([drawn] if drawn == listed else [drawn, listed])
    ]
    return [*shaped, anywhere, anyhow]


def _rule_hunts(rule: Rule) -> list[Hunt]:
    """Where the rule holds, and then where its move would be an error."""

    def move(view: View) -> str:
        return verb(view, rule.action(view))

    def is_beside(view: View) -> bool:
        """A rule for any hand has its limits in the spots next to its own."""
        if rule.hands != "anything":
            return rule.is_spot(view) and not rule.applies(view)
        faces_a_bet = rule.spot.startswith("vs") and rule.spot != "vs limp"
        return bool(view.raises) == faces_a_bet and not rule.is_spot(view)

    inside = Hunt(
        rule.streets,
        rule.applies,
        lambda view: _cruxes_at(view, move(view)),
        needs_limper=rule.spot == "vs limp",
        offered=rule.action,
    )
    return [
        inside,
        replace(inside, is_spot=is_beside, cruxes=lambda view: [Crux(None, move(view))]),
    ]


def _cruxes_at(view: View, right: str) -> list[Crux]:
    """Best is a spot where the likeliest slip costs something: a call, not a wild bluff."""
    if view.board or view.raises:
        slip = {"check": "bet", "bet": "check", "call": "fold"}.get(right, "call")
    else:
        slip = verb(view, view.legal.check_or_fold()) if right == "raise" else "raise"
    return [Crux(right, slip), Crux(right)]


def _named(view: View, actions: list[Action], name: str) -> list[Action]:
    """Of several sizes, the least is `small` and the rest are `big`."""
    word, _, size = name.partition(" ")
    named = [action for action in actions if verb(view, action) == word]
    if not size:
        return named
    return [] if len(named) < 2 else named[:1] if size.startswith("small") else named[1:]


def _times(splits: list[LeakSplit]) -> dict[str, float]:
    return {split.name: split.times for split in splits if split.times}


def _drawn(weights: Mapping[str, float], rng: np.random.Generator) -> str:
    chances = np.array(list(weights.values()), dtype=float)
    return list(weights)[rng.choice(len(chances), p=chances / chances.sum())]
