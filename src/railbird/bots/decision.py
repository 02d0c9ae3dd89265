"""A mix of actions with its reason, and the decision that is drawn from it."""

from collections.abc import Mapping
from typing import Any, Final, SupportsFloat

from railbird.game.action import Action

Facts = dict[str, Any]
Choices = list[tuple[Action, float]]


class Mix:
    """What a policy would do, how often, and why.

    Choices run from passive to aggressive, so that two bots that share a random number differ
    as little as they can. `why` is a format string over `facts`, filled in only when it is read.
    """

    __slots__ = ("branch", "choices", "facts", "why")

    def __init__(self, choices: Choices, branch: str, why: str, facts: Facts) -> None:
        self.choices: Final = choices
        self.branch: Final = branch
        self.why: Final = why
        self.facts: Final = facts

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

    def __reduce__(self) -> tuple[Any, ...]:
        return Mix, (self.choices, self.branch, self.why, self.facts)


def always(action: Action, branch: str, why: str, facts: Facts) -> Mix:
    return Mix([(action, 1.0)], branch, why, facts)


def either(passive: Action, active: Action, chance: float) -> Choices:
    """`active` with this chance, and otherwise `passive`."""
    if chance >= 1:
        return [(active, 1.0)]
    if chance <= 0:
        return [(passive, 1.0)]
    return [(passive, 1 - chance), (active, chance)]


class Decision:
    """An action, with the mix that it was drawn from and the reason for it."""

    __slots__ = ("_mix", "action", "has_mix")

    def __init__(
        self,
        action: Action,
        mix: Mix | Mapping[Action, SupportsFloat] | None = None,
        reason: str = "",
        facts: Facts | None = None,
    ) -> None:
        self.action: Final = action
        self.has_mix: Final = mix is not None
        if not isinstance(mix, Mix):
            choices = [(action, 1.0)] if mix is None else [(a, float(p)) for a, p in mix.items()]
            mix = Mix(choices, "", reason.replace("{", "{{").replace("}", "}}"), facts or {})
        self._mix: Final[Mix] = mix

    @property
    def mix(self) -> dict[Action, float]:
        return self._mix.chances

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

    def __reduce__(self) -> tuple[Any, ...]:
        if self.has_mix:
            return Decision, (self.action, self._mix)
        return Decision, (self.action, None, self.reason, self._mix.facts)
