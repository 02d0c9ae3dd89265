"""From hundreds of candidate rules to a handful, in rounds that each have fresh deals."""

from collections import Counter
from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace
from typing import Final

from railbird.bots.dossier import Dossier
from railbird.bots.policies.solved.rule_terms import SPOTS
from railbird.bots.policies.solved.rules import Rule
from railbird.study.planning.evidence import Testimony, testimony_for
from railbird.study.planning.ideas import IDEAS, Idea
from railbird.study.planning.trials import Gain

MOST_RULES: Final = 6
_FINALISTS: Final = 30
_FORMS_KEPT: Final = 4
_FEWEST_CHANGES: Final = 12
"""Deals. From fewer, an interval means nothing."""
_LEAST_GAIN: Final = 1.0
"""In bb/100: less is not worth remembering."""
_AGAIN: Final = 1.3
_SURE: Final = 2.6
"""Standard errors: in the second round alone, and over both."""
_HINT: Final = 0.8


@dataclass(frozen=True)
class Contender:
    idea: Idea
    rule: Rule
    gain: Gain
    """On the deals that chose it, which flatter it."""

    @property
    def floor(self) -> float:
        return self.gain.mean - self.gain.error


def worth_trying(simulated: Dossier, real: Dossier | None, seats: int) -> list[tuple[Idea, Rule]]:
    """Rules for the leaks of which there is a hint, in the bot's play or the real player's."""

    def hinted(idea: Idea) -> bool:
        if real and testimony_for(idea.signs, real, True).holds:
            return True
        found = [Testimony.of(sign, simulated, False) for sign in idea.signs]
        return any(each.is_wide and each.sureness >= _HINT for each in found)

    return [
        (idea, replace(rule, heads_up=rule.heads_up and seats > 2))
        for idea in filter(hinted, IDEAS)
        for rule in idea.rules
    ]


def finalists(screened: Iterable[Contender]) -> list[Contender]:
    """The best few forms of each idea."""
    kept: list[Contender] = []
    forms: Counter[str] = Counter()
    for each in sorted(screened, key=lambda each: -each.floor):
        forms[each.idea.name] += 1
        if each.floor > 0 and forms[each.idea.name] <= _FORMS_KEPT:
            kept.append(each)
    return kept[:_FINALISTS]


def confirmed(tried: Iterable[Contender], again: Iterable[Gain]) -> list[Contender]:
    """Those that gained again, and clearly so over both rounds. The best come first."""
    both = [
        replace(each, gain=each.gain + gain)
        for each, gain in zip(tried, again, strict=True)
        if gain.mean > _AGAIN * gain.error
    ]
    clear = [
        each
        for each in both
        if each.gain.changed >= _FEWEST_CHANGES
        and each.gain.mean >= max(_LEAST_GAIN, _SURE * each.gain.error)
    ]
    return sorted(clear, key=lambda each: -each.floor)


def is_repair(contender: Contender, against_sound: Gain) -> bool:
    """It wins half as much from a sound player, so it only mends the baseline."""
    return against_sound.mean - against_sound.error > contender.gain.mean / 2


def choose(
    contenders: Iterable[Contender], objection: Callable[[Contender], str]
) -> tuple[list[Contender], list[tuple[Contender, str]]]:
    """The plan, and the best of the rules that an objection kept out of it."""
    chosen: list[Contender] = []
    refused: list[tuple[Contender, str]] = []
    for each in contenders:
        if why := objection(each):
            refused.append((each, why))
        elif len(chosen) < MOST_RULES and not any(_clash(each, other) for other in chosen):
            chosen.append(each)
    left_out: list[tuple[Contender, str]] = []
    for each, why in refused:
        if not any(_clash(each, other) for other in [*chosen, *(c for c, _ in left_out)]):
            left_out.append((each, why))
    return chosen, left_out[:MOST_RULES]


def overlap(first: Rule, second: Rule) -> bool:
    """Some decision falls under both."""
    return bool(
        set(first.streets) & set(second.streets)
        and set(SPOTS[first.spot].covers) & set(SPOTS[second.spot].covers)
        and first.rungs & second.rungs
    )


def _clash(first: Contender, second: Contender) -> bool:
    """Two forms of one idea are too much to remember, even on different streets."""
    return first.idea.name == second.idea.name or overlap(first.rule, second.rule)
