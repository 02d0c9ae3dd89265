"""What each option of one decision is worth, and what an action costs beside the best."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from math import log
from typing import Any, Final, Literal, NamedTuple

from railbird.bots.decision import Mix
from railbird.cards.holdings import Weights
from railbird.game.action import FOLD, RAISE, Action
from railbird.game.view import View
from railbird.interval import Estimate
from railbird.study.situations import label

Method = Literal["solver", "charts", "sampled"]
ErrorKind = Literal["sound", "opponent"]
"""It is an error against sound play too, or only against these opponents."""

MIXED_IN: Final = 0.1
"""An action that the best play takes this often is as good as any."""
_SOUND_SHARE: Final = 1 / 3
"""Of its cost against the opponents. An error that costs less against sound play is theirs."""


@dataclass(frozen=True)
class Option:
    action: Action
    chance: float
    """How often the best play takes it."""
    value: float
    """In big blinds above folding, against the opponents as they are read."""
    ci95: float
    """The margin of its difference from the best option's value."""
    sound: float | None = None
    """The same against sound play, where that is known."""
    sound_chance: float = 0.0
    reason: str = ""


class Grade(NamedTuple):
    cost: Estimate
    """In big blinds. A sampled one may be below 0, so that noise cancels in their sum."""
    instead: Action | None = None
    error: ErrorKind | None = None


RIGHT: Final = Grade(Estimate(0.0, 0.0))


@dataclass(frozen=True)
class Values:
    view: View
    method: Method
    options: tuple[Option, ...]
    """From passive to aggressive. A quick look leaves out those that it did not sample."""
    mix: Mix = field(compare=False, repr=False)
    """The best play, with its reasons."""
    ranges: Mapping[int, Weights] = field(compare=False, repr=False)
    """What each opponent is taken to hold."""

    @property
    def best(self) -> Option:
        """Of the actions that the best play mixes, the likeliest."""
        return max(self.options, key=lambda option: option.chance)

    def option_for(self, action: Action) -> Option:
        """Its own, or for a raise the nearest in size."""
        return self.options[nearest(self.view, [each.action for each in self.options], action)]

    def grade(self, action: Action) -> Grade:
        if not self.options:
            return RIGHT
        played, best = self.option_for(action), self.best
        mixed = [option.value for option in self.options if option.chance >= MIXED_IN]
        if played is best or played.chance >= MIXED_IN:
            return RIGHT
        if self.method != "sampled" and played.value >= min(mixed):
            return RIGHT
        if action.kind is FOLD and best.action.kind is RAISE:
            # The error is then the fold, whichever way of going on is a shade better.
            close = [o for o in self.options if o.value >= max(best.value - o.ci95, 2 * o.ci95)]
            best = close[0] if close else best
        cost = Estimate(best.value - played.value, played.ci95)
        if self.method != "sampled" and cost.sign <= 0:
            return RIGHT
        soundest = max(self.options, key=lambda option: option.sound_chance)
        is_sound = played.sound_chance >= MIXED_IN
        if played.sound is not None and soundest.sound is not None:
            is_sound |= soundest.sound - played.sound < _SOUND_SHARE * cost.mean
        return Grade(cost, best.action, "opponent" if is_sound else "sound")

    def to_json(self, played: Action | None) -> list[dict[str, Any]]:
        """Each option, without its action: callers write that in their own units."""
        own = None if played is None or not self.options else self.option_for(played)
        return [
            {
                "label": label(self.view, option.action),
                "chance": round(option.chance, 3),
                "value_bb": round(option.value, 3),
                "sound_bb": None if option.sound is None else round(option.sound, 3),
                "ci95": round(option.ci95, 3),
                "reason": option.reason,
                "is_played": option is own,
                "is_best": option is self.best,
            }
            for option in self.options
        ]


def size_gap(view: View, one: Action, other: Action) -> float:
    """How far apart two raises are: the log of the ratio of what they add to a call."""
    called = view.me.bet + view.legal.to_call
    first, second = (max(1, min(each.to, view.effective_stack) - called) for each in (one, other))
    return abs(log(first / second))


def nearest(view: View, actions: list[Action], action: Action) -> int:
    """The place of the most like it. A raise that nobody could answer is a call."""
    raises = [index for index, each in enumerate(actions) if each.kind is RAISE]
    if action.kind is RAISE and raises:
        return min(raises, key=lambda index: size_gap(view, actions[index], action))
    wanted = "cc" if action.kind is RAISE else action.phh
    return [each.phh for each in actions].index(wanted)
