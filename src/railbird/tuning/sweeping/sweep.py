"""A sweep: search on shared deals, a playoff on others, and a confirmation on fresh ones."""

import re
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack
from math import ceil
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, Final

from railbird.arena.comparing.rounds import plan_rounds, play_round, play_rounds, weighted_rate
from railbird.arena.comparing.totals import Totals
from railbird.arena.run import pool_for
from railbird.arena.schedule import Round
from railbird.arena.seeds import Stream, derive_seed
from railbird.bots.parameters import ConfigError
from railbird.bots.spec import BotLike, BotSpec
from railbird.errors import RailbirdError, UsageError
from railbird.interval import t_quantile
from railbird.tuning.sweeping.space import Axis
from railbird.tuning.sweeping.spec import Plan, SweepSpec, Values
from railbird.tuning.sweeping.study import (
    Finalist,
    Stage,
    Study,
    Trial,
    load_study,
    running,
    save_study,
    stop_requested,
)
from railbird.tuning.sweeping.winner import finalists, winner_toml
from railbird.version import __version__
from railbird.workers.pool import Pool

PRUNE_AFTER: Final = (1 / 3, 2 / 3)
"""Shares of a trial's rounds after which it may be stopped."""
PRUNE_CONFIDENCE: Final = 0.9
_FEWEST_TO_PRUNE: Final = 4
_SAVE_SECONDS: Final = 2.0


class _Stopped(Exception):
    pass


def sweep(
    bot: BotLike,
    parameters: Sequence[str | Axis] = (),
    *,
    field: str | Sequence[str] = (),
    study: str | Path | None = None,
    clock: float | None = None,
    workers: int | None = None,
    scheduler: str | None = None,
    **settings: Any,
) -> Study:
    """Tune a bot. `settings` are the other keys of a `SweepSpec`. Without `study`, none is kept."""
    named = isinstance(bot, str | Path)
    spec = SweepSpec.parse(
        {
            "bot": str(bot) if named else BotSpec.parse(bot).name,
            "parameters": [parameters] if isinstance(parameters, str) else parameters,
            "fields": [field] if isinstance(field, str) else field,
            **settings,
        }
    )
    with ExitStack() as cleanup:
        path = study or Path(cleanup.enter_context(TemporaryDirectory()), "study.json")
        plan = Plan.of(spec, bot=bot, clock=clock)
        return run_sweep(plan, path, workers=workers, scheduler=scheduler)


def default_study_path(plan: Plan) -> Path:
    """The same for the same sweep, so that the same command resumes it."""
    name = re.sub(r"[^\w-]+", "_", plan.bot.name.partition("@")[0])[:40]
    return Path("sweeps", f"{name}-{plan.fingerprint[:8]}.json")


def create_study(plan: Plan, path: str | Path) -> Study:
    """Store a study without playing, for `railbird sweep --study PATH` to run."""
    with running(Path(path)):
        return _open_study(plan, Path(path))


def run_sweep(
    plan: Plan,
    path: str | Path,
    *,
    workers: int | None = None,
    scheduler: str | None = None,
    stop: Callable[[], bool] | None = None,
    progress: Callable[[Study], None] | None = None,
) -> Study:
    """Run the study at `path`, or resume it. It returns early if `stop` or `request_stop` says so.

    `progress` is called whenever the study has been stored.
    """
    path = Path(path)
    with running(path):
        study = _open_study(plan, path)
        if study.stage == "done":
            return study
        try:
            with pool_for(plan.bots, workers, scheduler) as pool:
                _Run(plan, study, path, pool, stop, progress).finish()
        except _Stopped:
            pass
        except RailbirdError as error:
            study.error = str(error)
            raise
        finally:
            save_study(study, path)
        return study


def _open_study(plan: Plan, path: Path) -> Study:
    if not path.exists():
        study = Study(
            spec=plan.spec,
            fingerprint=plan.fingerprint,
            bot_prints=plan.bot_prints,
            whole_prints=plan.whole_prints,
            railbird=__version__,
            bot=plan.bot.name,
            fields=[field.name for field in plan.fields],
            axes=plan.axes,
            start=plan.start,
            planned=plan.trials,
            round_hands=[round_.hands for round_ in _rounds(plan, plan.spec.length)],
        )
    else:
        study = load_study(path)
        if study.fingerprint != plan.fingerprint:
            raise UsageError(
                f"{path} holds another sweep: its bot, parameters, opponents or deals differ, "
                "as presets may after an upgrade. Name another study, or delete this one."
            )
        prints = plan.whole_prints
        for name, before in study.whole_prints.items():
            if prints.get(name, before) != before:
                raise UsageError(
                    f"{name} has changed since {path.name} was begun, in its imports, its clones "
                    "or its values for one game. Name another study, or delete this one."
                )
        study.whole_prints = prints
        if study.railbird != __version__ and study.stage != "done":
            raise UsageError(f"{path} was begun with Railbird {study.railbird}: name another study")
        if plan.trials > study.searched or plan.spec.confirm_length != study.spec.confirm_length:
            if study.stage == "done":
                study.earlier_trials, study.railbird = study.searched, __version__
            study.stage, study.challengers = "search", []
            if study.confirmation is None:
                study.finalists = []
        study.spec, study.planned, study.error = plan.spec, max(plan.trials, study.searched), None
    save_study(study, path)
    return study


def _rounds(plan: Plan, hands: int, *place: int) -> Iterator[Round]:
    """`place` picks a set of deals. None of them is what `compare` deals for the same seed."""
    seed = derive_seed(plan.spec.seed, Stream.SWEEP, *place)
    return plan_rounds(plan.matchups(plan.bot), hands, seed, plan.spec.sitting)


class _Run:
    def __init__(
        self,
        plan: Plan,
        study: Study,
        path: Path,
        pool: Pool,
        stop: Callable[[], bool] | None,
        progress: Callable[[Study], None] | None,
    ) -> None:
        self.plan, self.study, self.path, self.pool = plan, study, path, pool
        self.stop, self.progress = stop, progress
        self.rounds = list(_rounds(plan, plan.spec.length))
        self.saved_at = time.monotonic()

    def finish(self) -> None:
        if self.study.stage == "search":
            self._search()
            self._enter("playoff")
        if self.study.stage == "playoff":
            self._playoff()
            self._enter("confirmation")
        self._confirm()
        self._enter("done")

    def _search(self) -> None:
        from railbird.tuning.sweeping.search import Searcher

        study, searcher, batch = self.study, Searcher(self.plan), self.plan.spec.batch
        if not study.trials:
            start = Trial(number=0, values=study.start)
            list(self._play([start], self.rounds))
            study.trials.append(start)
            self._save()
        for first in range(1, study.planned + 1, batch):
            numbers = range(first, min(first + batch, study.planned + 1))
            proposed = [Trial(number=number, values=searcher.ask(number)) for number in numbers]
            # The leader comes from earlier batches only, so that a resumed run has the same one.
            leader = study.ranked(first)[0]
            self._race([trial for trial in proposed if trial.number >= len(study.trials)], leader)
            ahead = study.gain(leader).mean
            for trial in study.trials[first : numbers.stop]:
                gain = ahead + study.lead(trial, leader).mean if trial.rates else None
                searcher.tell(trial.number, trial.values, gain)

    def _race(self, trials: list[Trial], leader: Trial) -> None:
        """Play a batch, drop those that fall clearly behind the leader, and store each in turn."""
        study, count, played = self.study, len(self.rounds), 0
        alive: list[Trial] = []
        for trial in trials:
            twins = [t for t in study.trials if t.values == trial.values]
            if twins:  # The same deals would give the same result.
                trial.rates, trial.state = twins[0].rates, twins[0].state
            elif self._candidate(trial.values) is None:
                trial.state = "invalid"
            else:
                alive.append(trial)
        looks = {ceil(share * count) for share in PRUNE_AFTER if self.plan.spec.prune}
        for look in sorted(look for look in looks if _FEWEST_TO_PRUNE <= look < count):
            list(self._play(alive, self.rounds[played:look]))
            played, margin = look, t_quantile(look - 1, 2 * PRUNE_CONFIDENCE - 1)
            for trial in alive:
                lead = study.lead(trial, leader)
                if lead.mean + margin * (lead.standard_error or 0) < 0:
                    trial.state = "pruned"
            alive = [trial for trial in alive if trial.state == "complete"]
            self._store_finished(trials, alive)
        for done, _ in enumerate(self._play(alive, self.rounds[played:]), 1):
            self._store_finished(trials, alive[done:])
        self._store_finished(trials, [])

    def _store_finished(self, batch: list[Trial], playing: list[Trial]) -> None:
        unfinished, stored = [trial.number for trial in playing], self.study.trials
        for trial in batch:
            if trial.number == len(stored) and trial.number not in unfinished:
                stored.append(trial)
                self._save()

    def _playoff(self) -> None:
        study = self.study
        picks = [pick for pick in finalists(study) if self._candidate(pick[1])]
        entries = [Trial(number=0, values=values) for _, values in picks]
        plan = list(_rounds(self.plan, self.plan.spec.length, 1, study.searched))
        if len(entries) > 1:
            list(self._play(entries, plan))
        results = []
        for (number, values), entry in zip(picks, entries, strict=True):
            won = sum([rate * r.hands for rate, r in zip(entry.rates, plan, strict=False)])
            rate = won / self.plan.spec.length if entry.rates else None
            results.append(Finalist(trial=number, values=values, rate=rate))
        results.sort(key=lambda finalist: -(finalist.rate or 0))
        if study.confirmation is None:
            study.finalists = results
        else:
            study.challengers = results

    def _confirm(self) -> None:
        study, bot, started = self.study, self.plan.bot, time.perf_counter()
        ranked = study.challengers or study.finalists
        values = ranked[0].values
        matchups = self.plan.matchups(bot.overridden(values), bot)
        totals, hands = Totals(matchups, ("the winner", bot.name)), self.plan.spec.confirm_length
        plan = _rounds(self.plan, hands, 2, study.searched, hands)
        for results in play_rounds(self.pool, matchups, plan):
            self._count(2 * totals.add(results))
        verdict = totals.result(time.perf_counter() - started)
        toml = winner_toml(bot, values, verdict)
        study.finalists, study.confirmation, study.winner_toml = ranked, verdict, toml
        study.challengers, study.earlier_trials = [], None

    def _play(self, trials: list[Trial], plan: list[Round]) -> Iterator[Trial]:
        """Add these rounds to each trial's rates, and yield it when it has them all."""
        entries = [self.plan.matchups(self.plan.bot.overridden(t.values)) for t in trials]
        tasks = ((one, round_) for matchups in entries for round_ in plan for one in matchups)
        played = self.pool.map(play_round, tasks)
        for trial, matchups in zip(trials, entries, strict=True):
            for _ in plan:
                results = []
                for _ in matchups:
                    results.append(next(played))
                    self._count(results[-1].plays)
                trial.rates.append(weighted_rate(matchups, results))
            yield trial

    def _candidate(self, values: Values) -> BotSpec | None:
        try:
            return self.plan.bot.overridden(values)
        except ConfigError:
            return None

    def _count(self, hands: int) -> None:
        self.study.hands_played += hands
        if stop_requested(self.path) or (self.stop is not None and self.stop()):
            raise _Stopped
        if time.monotonic() - self.saved_at > _SAVE_SECONDS:
            self._save()

    def _enter(self, stage: Stage) -> None:
        self.study.stage = stage
        self._save()

    def _save(self) -> None:
        save_study(self.study, self.path)
        self.saved_at = time.monotonic()
        if self.progress is not None:
            self.progress(self.study)
