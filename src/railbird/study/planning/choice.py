"""From hundreds of candidate rules to a handful, in rounds that each have fresh deals."""

from collections import Counter
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field, replace
from typing import Final

from railbird.bots.dossier import Dossier
from railbird.bots.policies.solved.menu import COMMITS_PREFLOP
from railbird.bots.policies.solved.rule_terms import SPOTS
from railbird.bots.policies.solved.rules import Rule
from railbird.game.action import PREFLOP
from railbird.interval import Rate
from railbird.study.planning.evidence import Testimony, testimony_for
from railbird.study.planning.forks import Sparring
from railbird.study.planning.ideas import IDEAS, Idea
from railbird.study.planning.trials import Gain

MOST_RULES: Final = 6
ENOUGH_RULES: Final = 4
"""With fewer, those that came close get another round."""
_FINALISTS: Final = 30
_FORMS_KEPT: Final = 4
_FEWEST_CHANGES: Final = 12
"""Deals. From fewer, an interval means nothing."""
_LEAST_GAIN: Final = 1.0
"""In bb/100: less is not worth remembering."""
_AGAIN: Final = 1.3
_SURE: Final = 2.4
"""Standard errors: after the first round, and over all."""
_HINT: Final = 0.8
_USUAL_BET: Final = {"vs limp": 1.3, "vs open": 2.5, "vs 3-bet": 8}
"""In big blinds: what a raise multiplies."""


@dataclass(frozen=True)
class Contender:
    idea: Idea
    rule: Rule
    gain: Gain
    """On all the deals that chose it, which flatter it."""
    again: Gain = field(default_factory=lambda: Gain(Rate(), 0))
    """On those after the first round, which picked it from hundreds."""

    def after(self, more: Gain) -> "Contender":
        return replace(self, gain=self.gain + more, again=self.again + more)

    @property
    def floor(self) -> float:
        return self.gain.mean - self.gain.error

    @property
    def is_clear(self) -> bool:
        gain = self.gain
        return (
            gain.changed >= _FEWEST_CHANGES
            and gain.mean >= max(_LEAST_GAIN, _SURE * gain.error)
            and self.again.mean > _AGAIN * self.again.error
        )

    @property
    def is_close(self) -> bool:
        """More deals might make it clear."""
        gain = self.gain
        return self.again.mean > 0 and gain.mean >= max(_LEAST_GAIN, _AGAIN * gain.error)


def worth_trying(simulated: Dossier, real: Dossier | None, at: Sparring) -> list[tuple[Idea, Rule]]:
    """Rules for the leaks of which there is a hint, in the bot's play or the real player's."""

    def hinted(idea: Idea) -> bool:
        if real and testimony_for(idea.signs, real, True).holds:
            return True
        found = [Testimony.of(sign, simulated, False) for sign in idea.signs]
        return any(each.is_wide and each.sureness >= _HINT for each in found)

    return [
        (idea, rule)
        for idea in filter(hinted, IDEAS)
        for rule in dict.fromkeys(_fitted(rule, at) for rule in idea.rules)
    ]


def _fitted(rule: Rule, at: Sparring) -> Rule:
    """So that it says what it would do at this table."""
    blinds = _USUAL_BET.get(rule.spot, 1) * rule.size
    if rule.streets == (PREFLOP,) and blinds >= COMMITS_PREFLOP * at.stack:
        rule = replace(rule, move="all-in", size=0)
    return replace(rule, heads_up=rule.heads_up and at.seats > 2)


def finalists(screened: Iterable[Contender]) -> list[Contender]:
    """The best few forms of each idea."""
    kept: list[Contender] = []
    forms: Counter[str] = Counter()
    for each in ranked(screened):
        forms[each.idea.name] += 1
        if each.floor > 0 and forms[each.idea.name] <= _FORMS_KEPT:
            kept.append(each)
    return kept[:_FINALISTS]


def ranked(contenders: Iterable[Contender]) -> list[Contender]:
    return sorted(contenders, key=lambda each: -each.floor)


def is_repair(contender: Contender, against_sound: Gain) -> bool:
    """It wins half as much from a sound player, so it only mends the baseline."""
    return against_sound.mean - against_sound.error > contender.gain.mean / 2


def choose(
    contenders: Iterable[Contender], objection: Callable[[Contender], str]
) -> tuple[list[Contender], list[tuple[Contender, str]]]:
    """Of those that are clear: the plan, and the best that an objection kept out of it."""
    chosen: list[Contender] = []
    refused: list[tuple[Contender, str]] = []
    for each in ranked(each for each in contenders if each.is_clear):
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
