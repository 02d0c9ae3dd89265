"""A plan against one opponent: a handful of rules, each with its evidence and its gain."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from typing import Any, Final

from railbird.arena.run import pool_for
from railbird.arena.stakes import BIG_BLIND, MAX_STACK_BB
from railbird.bots.dossier import Dossier
from railbird.bots.policies.solved.rules import Rule
from railbird.bots.spec import BotLike, BotSpec
from railbird.cards.variant import HOLDEM
from railbird.errors import UsageError
from railbird.game.rules import MAX_SEATS, MIN_SEATS, Rake
from railbird.history.replayed import Replayed
from railbird.interval import Estimate
from railbird.study.planning import choice
from railbird.study.planning.choice import Contender
from railbird.study.planning.counter import counter_toml
from railbird.study.planning.evidence import Testimony, dossier_of, testimony_for
from railbird.study.planning.forks import RuleSet, Sparring
from railbird.study.planning.trials import Gain, Share, Step, measure, watch
from railbird.workers.pool import Pool

DEALS: Final = 8000
FEWEST_DEALS: Final = 100
MOST_DEALS: Final = 10_000_000
LEAST_STACK: Final = 5

Progress = Callable[[str, float], None]
"""Called with what is being done, and the share of all the work that is finished."""

_STEPS: Final = {
    Step.WATCH: ("Watching them play", 0.2, 0.0, 0.04),
    Step.SCREEN: ("Trying rules", 0.5, 0.04, 0.3),
    Step.CONFIRM: ("Trying the best again", 1.0, 0.3, 0.58),
    Step.RUN_OFF: ("Trying those that came close", 1.0, 0.58, 0.75),
    Step.CONTROL: ("Trying them on a sound player", 0.3, 0.75, 0.8),
    Step.MEASURE: ("Measuring on fresh deals", 1.0, 0.8, 1.0),
}
"""A label, the deals for each that is measured, and the shares of the work before and after."""
_REPAIR: Final = "It wins half as much or more from a sound player, so it says little of this one."


@dataclass(frozen=True)
class Tip:
    """One rule of a plan."""

    rule: Rule
    idea: str
    text: str
    evidence: Testimony
    gain: Estimate
    """In bb/100 over sound play, on deals that chose nothing."""
    changes: float
    """The share of hands that it plays otherwise."""
    against_sound: Estimate
    """Its gain if the opponents are sound after all."""

    def to_json(self) -> dict[str, Any]:
        return {
            "rule": str(self.rule),
            "idea": self.idea,
            "text": self.text,
            **_figure(self.gain),
            "changes": self.changes,
            "against_sound": _figure(self.against_sound),
            "evidence": self.evidence.to_json(),
        }


@dataclass(frozen=True)
class Omission:
    """A rule that gained against the bot, and why it is not in the plan."""

    rule: Rule
    text: str
    why: str


@dataclass(frozen=True)
class GamePlan:
    sparring: Sparring
    deals: int
    real: Dossier | None
    advice: tuple[Tip, ...]
    """The largest gain comes first. No decision falls under two of them."""
    together: Estimate
    left_out: tuple[Omission, ...]

    @property
    def rules(self) -> RuleSet:
        return tuple(tip.rule for tip in self.advice)

    @property
    def toml(self) -> str:
        """The counter-strategy, as a bot file that stands alone. Code can have none."""
        return counter_toml(self.sparring.opponent, [tip.text for tip in self.advice])

    @property
    def scope(self) -> str:
        """What the gains mean."""
        others = self.sparring.seats - 1
        said = "Gains are over sound play that does not adapt"
        if others == 1:
            return f"{said}."
        return (
            f"{said}, with this opponent in all {others} other seats. With one such player, use "
            f"the rules only against them, and expect roughly 1/{others} of each gain."
        )

    def to_json(self) -> dict[str, Any]:
        sparring, rake = self.sparring, self.sparring.rake
        return {
            "opponent": sparring.opponent.name,
            "seats": sparring.seats,
            "stack": sparring.stack,
            "rake": rake.share,
            "rake_cap": None if rake.cap is None else rake.cap / BIG_BLIND,
            "deals": self.deals,
            "real_hands": self.real.hands if self.real else None,
            "scope": self.scope,
            "advice": [tip.to_json() for tip in self.advice],
            "together": _figure(self.together),
            "left_out": [
                {"rule": str(o.rule), "text": o.text, "why": o.why} for o in self.left_out
            ],
        }

    def __str__(self) -> str:
        lines = [f"{tip.text} ({tip.gain} bb/100)" for tip in self.advice]
        return "\n".join([*lines, f"Together: {self.together} bb/100"]) if lines else "No rules."


def make_plan(
    bot: BotLike,
    seats: int = 6,
    *,
    stack: float = 100,
    hands: Iterable[Replayed] | Dossier | None = None,
    player: str | None = None,
    deals: int = DEALS,
    seed: int = 0,
    workers: int | None = None,
    progress: Progress | None = None,
) -> GamePlan:
    """Find rules that beat a table of `bot`, and measure them on this many fresh `deals`.

    The evidence and the rake come from the real `hands` of `player`, or with None of the pool.
    Without `hands` they are those that a clone keeps; any other bot is watched in simulated hands.
    """
    check_table(seats, stack, deals)
    opponent = BotSpec.parse(bot).check_game(HOLDEM)
    if player is not None and hands is None:
        raise UsageError(f"give the hands of {player[:60]!r} too")
    report = progress or (lambda _stage, _share: None)
    real = opponent.config.evidence if opponent.config else None
    if isinstance(hands, Dossier):
        real = hands
    elif hands is not None:
        report("Reading hands", 0)
        real = dossier_of(hands, player)
    with pool_for([opponent], workers, None) as pool:
        sparring = Sparring(opponent, seats, stack, _rake_of(real))
        plan = _Planner(pool, sparring, real, deals, seed, report).plan()
    report("Done", 1)
    return plan


class _Planner:
    def __init__(
        self,
        pool: Pool,
        sparring: Sparring,
        real: Dossier | None,
        deals: int,
        seed: int,
        report: Progress,
    ) -> None:
        self._pool, self._real, self._deals, self._seed = pool, real, deals, seed
        self._report = report
        length, progress = self._begin(Step.WATCH)
        self._seen, self._sparring = watch(pool, sparring, length, seed, progress)

    def plan(self) -> GamePlan:
        sparring, seats = self._sparring, self._sparring.seats
        sound = replace(sparring, opponent=sparring.hero)
        contenders = self._contenders()
        chosen, refused = choice.choose(contenders, self._doubt)
        close = [c for c in contenders if c.is_close and not c.is_clear and not self._doubt(c)]
        if close and len(chosen) < choice.ENOUGH_RULES:
            # Against a decent player the gains are small, and most lie in rare spots.
            sparring = replace(sparring, boards=2 * sparring.boards)
            settled = [each for each in contenders if each not in close]
            contenders = settled + self._again(Step.RUN_OFF, close, sparring)
            chosen, refused = choice.choose(contenders, self._doubt)
        control = self._singly(Step.CONTROL, (each.rule for each in chosen), sound)
        repairs = [each for each in chosen if choice.is_repair(each, control[each.rule])]
        chosen = [each for each in chosen if each not in repairs]
        refused += [(each, _REPAIR) for each in repairs]

        rules = tuple(each.rule for each in chosen)
        sets = [*((rule,) for rule in rules), rules] if rules else []
        fresh = self._play(Step.MEASURE, sets, sparring)
        tips = [
            Tip(
                each.rule,
                each.idea.name,
                f"{each.rule.in_words(seats)}: {self._evidence(each).claim}.",
                self._evidence(each),
                gain.estimate,
                gain.changed / self._deals,
                control[each.rule].estimate,
            )
            for each, gain in zip(chosen, fresh, strict=False)
        ]
        return GamePlan(
            sparring,
            self._deals,
            self._real,
            tuple(sorted(tips, key=lambda tip: -tip.gain.mean)),
            fresh[-1].estimate if fresh else Estimate(0.0, 0.0),
            tuple(Omission(c.rule, f"{c.rule.in_words(seats)}.", why) for c, why in refused),
        )

    def _contenders(self) -> list[Contender]:
        sparring = self._sparring
        tried = choice.worth_trying(self._seen.dossier(), self._real, sparring)
        gains = self._singly(Step.SCREEN, (rule for _, rule in tried), sparring)
        best = choice.finalists(Contender(idea, rule, gains[rule]) for idea, rule in tried)
        return self._again(Step.CONFIRM, best, sparring)

    def _again(self, step: Step, contenders: list[Contender], at: Sparring) -> list[Contender]:
        gains = self._singly(step, (each.rule for each in contenders), at)
        return [each.after(gains[each.rule]) for each in contenders]

    def _evidence(self, contender: Contender) -> Testimony:
        dossier = self._real or self._seen.dossier()
        return testimony_for(contender.idea.signs, dossier, self._real is not None)

    def _doubt(self, contender: Contender) -> str:
        evidence = self._evidence(contender)
        return "" if evidence.holds else evidence.doubt

    def _singly(self, step: Step, rules: Iterable[Rule], at: Sparring) -> dict[Rule, Gain]:
        distinct = list(dict.fromkeys(rules))
        return dict(zip(distinct, self._play(step, [(r,) for r in distinct], at), strict=True))

    def _play(self, step: Step, sets: Sequence[RuleSet], at: Sparring) -> list[Gain]:
        length, progress = self._begin(step)
        seen = self._seen if self._real is None and step <= Step.CONFIRM else None
        return measure(self._pool, at, sets, length, self._seed, step, seen=seen, progress=progress)

    def _begin(self, step: Step) -> tuple[int, Share]:
        label, length, start, end = _STEPS[step]
        return round(length * self._deals), lambda s: self._report(label, start + s * (end - start))


def check_table(seats: int, stack: float, deals: int) -> None:
    for name, value, low, high in (
        ("number of seats", seats, MIN_SEATS, MAX_SEATS),
        ("stack", stack, LEAST_STACK, MAX_STACK_BB),
        ("number of deals", deals, FEWEST_DEALS, MOST_DEALS),
    ):
        if not low <= value <= high:
            raise UsageError(f"the {name} cannot be {value}: it takes {low} to {high:,}")


def _rake_of(real: Dossier | None) -> Rake:
    if real is None:
        return Rake()
    cap = None if real.rake_cap is None else round(real.rake_cap * BIG_BLIND)
    return Rake(real.rake, cap, real.no_flop_no_drop)


def _figure(estimate: Estimate) -> dict[str, float | None]:
    return {"bb_per_100": estimate.mean, "ci95": estimate.ci95}
