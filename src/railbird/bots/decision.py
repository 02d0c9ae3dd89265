"""A mix of actions with its reason, and the decision that is drawn from it."""

from collections.abc import Mapping
from typing import Any, SupportsFloat

from mypy_extensions import mypyc_attr

from railbird.game.action import Action

Facts = dict[str, Any]
Choices = list[tuple[Action, float]]


@mypyc_attr(serializable=True)
class Mix:
    """What a policy would do, how often, and why.

    Choices run from passive to aggressive, so that two bots that share a random number differ
    as little as they can. `why` is a format string over `facts`, filled in only when it is read.
    """

    def __init__(
        self, choices: Choices, branch: str = "", why: str = "", facts: Facts | None = None
    ) -> None:
        self.choices = choices
        self.branch = branch
        self.why = why
        self.facts = {} if facts is None else facts

    @property
    def reason(self) -> str:
        return self.why.format_map(self.facts)

    @property
    def chances(self) -> dict[Action, float]:
        """Each action that can come, once, with its probability."""
        chances: dict[Action, float] = {}
        for action, chance in self.choices:
            if chance > 0:
                chances[action] = chances.get(action, 0.0) + chance
        return chances

    @property
    def adds_up(self) -> bool:
        chances = [chance for _, chance in self.choices]
        return abs(sum(chances) - 1) < 1e-3 and min(chances) >= 0

    def pick(self, roll: float) -> Action:
        """The action that a uniform number in 0..1 selects."""
        picked = self.choices[0][0]
        for action, chance in self.choices:
            if chance > 0:
                picked = action
                roll -= chance
                if roll < 0:
                    break
        return picked


def always(action: Action, branch: str, why: str, facts: Facts) -> Mix:
    return Mix([(action, 1.0)], branch, why, facts)


def either(passive: Action, active: Action, chance: float) -> Choices:
    """`active` with this chance, and otherwise `passive`."""
    if chance >= 1:
        return [(active, 1.0)]
    if chance <= 0:
        return [(passive, 1.0)]
    return [(passive, 1 - chance), (active, chance)]


@mypyc_attr(serializable=True)
class Decision:
    """An action, with the mix that it was drawn from and the reason for it."""

    def __init__(
        self,
        action: Action,
        mix: Mix | Mapping[Action, SupportsFloat] | None = None,
        reason: str = "",
        facts: Facts | None = None,
    ) -> None:
        self.action = action
        self.has_mix = mix is not None
        if not isinstance(mix, Mix):
            choices = [(action, 1.0)] if mix is None else [(a, float(p)) for a, p in mix.items()]
            mix = Mix(choices, "", reason.replace("{", "{{").replace("}", "}}"), facts)
        self._mix: Mix = mix

    @property
    def mix(self) -> dict[Action, float]:
        return self._mix.chances

    @property
    def choices(self) -> Choices:
        """`mix` as the policy listed it, which is quicker to go through."""
        return self._mix.choices

    @property
    def reason(self) -> str:
        return self._mix.reason

    @property
    def facts(self) -> Facts:
        """The numbers that were compared, and the `branch` of the policy that decided."""
        mix = self._mix
        return {"branch": mix.branch, **mix.facts} if mix.branch else dict(mix.facts)

    def __repr__(self) -> str:
        return f"Decision({self.action!r}, reason={self.reason!r})"
