"""A mix of actions with their reasons, and the decision that is drawn from it."""

from collections.abc import Callable, Mapping
from typing import Any, Final, SupportsFloat

from mypy_extensions import mypyc_attr

from railbird.game.action import Action
from railbird.game.view import View

Facts = dict[str, Any]
Choices = list[tuple[Action, float]]
Why = str | Mapping[Action, str]
"""One sentence for the whole mix, or one for each action."""

EXPLAINED: Final = "{explained}"
"""In a `why`, the sentence that `reasons/` makes from the view, the branch and the facts."""
VALUE_OF: Final = "value of "


@mypyc_attr(serializable=True)
class Mix:
    """What a policy would do, how often, and why.

    Choices run from passive to aggressive, so that two bots that share a random number differ
    as little as they can. `why` holds format strings over `facts`, filled in only when read.
    """

    def __init__(
        self, choices: Choices, branch: str = "", why: Why = "", facts: Facts | None = None
    ) -> None:
        self.choices = choices
        self.branch = branch
        self.why = why
        self.facts: Facts = {} if facts is None else facts
        # A `Strategy` adds these two: where it stood, and what it takes opponents to hold.
        self.view: View | None = None
        self.ranges = ""

    def reason_for(self, action: Action) -> str:
        why = self.why if isinstance(self.why, str) else _said_of(action, self.why)
        told = self._explained(action) if EXPLAINED in why else ""
        return why.format_map({"explained": told, **self.facts})

    def _explained(self, action: Action) -> str:
        from railbird.bots.reasons.explain import explain

        view, chances = self.view, self.chances
        if view is None or action not in chances:
            return ""
        return explain(view, action, chances, self.branch, self.facts, self.ranges)

    @property
    def reasons(self) -> dict[Action, str]:
        return {action: self.reason_for(action) for action in self.chances}

    @property
    def reason(self) -> str:
        """That of the likeliest kind of action."""
        groups = self.grouped(_kind_of)
        return groups[max(groups, key=lambda kind: groups[kind][0])][1] if groups else ""

    def grouped(self, key: Callable[[Action], str]) -> dict[str, tuple[float, str]]:
        """For each group of actions: its chance, and the reason of its likeliest member."""
        groups: dict[str, tuple[float, str]] = {}
        for action, chance in sorted(self.chances.items(), key=lambda choice: -choice[1]):
            total, reason = groups.get(key(action)) or (0.0, self.reason_for(action))
            groups[key(action)] = total + chance, reason
        return groups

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


def _kind_of(action: Action) -> str:
    return action.kind.value


def _said_of(action: Action, why: Mapping[Action, str]) -> str:
    """A check and a call are one action, as they are at the table."""
    for each, sentence in why.items():
        if each.phh == action.phh:
            return sentence
    return ""


def literal(reason: Why) -> Why:
    """Finished sentences, as format strings."""
    if isinstance(reason, str):
        return reason.replace("{", "{{").replace("}", "}}")
    return {action: str(literal(sentence)) for action, sentence in reason.items()}


def mixed(choices: Choices, branch: str, facts: Facts) -> Mix:
    """A mix of one of our own policies, whose branches and facts `reasons/` knows."""
    return Mix(choices, branch, EXPLAINED, facts)


def value_key(action: Action) -> str:
    """The fact that holds an action's worth, in big blinds above folding."""
    return f"{VALUE_OF}{action.phh}"


def surely(action: Action, branch: str, facts: Facts) -> Mix:
    return mixed([(action, 1.0)], branch, facts)


def always(action: Action, branch: str, why: str, facts: Facts) -> Mix:
    """One action, for a policy that gives its own reason."""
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
        reason: Why = "",
        facts: Facts | None = None,
    ) -> None:
        self.action = action
        self.has_mix = mix is not None
        if not isinstance(mix, Mix):
            choices = [(action, 1.0)] if mix is None else [(a, float(p)) for a, p in mix.items()]
            mix = Mix(choices, "", literal(reason), facts)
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
        """That of the action taken."""
        return self._mix.reason_for(self.action)

    @property
    def reasons(self) -> dict[Action, str]:
        """A sentence for each action in `mix`."""
        return self._mix.reasons

    @property
    def facts(self) -> Facts:
        """The numbers that were compared, and the `branch` of the policy that decided."""
        mix = self._mix
        return {"branch": mix.branch, **mix.facts} if mix.branch else dict(mix.facts)

    def written(self, write: Callable[[Action], str]) -> tuple[dict[str, float], dict[str, str]]:
        """`mix` and `reasons` for JSON, with each action as `write` gives it."""
        groups = self._mix.grouped(write)
        keys = [write(action) for action in self.mix]
        return {key: groups[key][0] for key in keys}, {key: groups[key][1] for key in keys}

    def __repr__(self) -> str:
        return f"Decision({self.action!r}, reason={self.reason!r})"
