"""The stored study: one JSON file, replaced whole, so that it can be read at any moment."""

import json
from collections.abc import Iterator
from contextlib import contextmanager
from math import isfinite
from operator import attrgetter
from pathlib import Path
from typing import Annotated, Final, Literal

from filelock import FileLock, Timeout
from pydantic import BaseModel, ConfigDict, Field

from railbird.arena.comparing.verdict import Comparison
from railbird.errors import RailbirdError, UsageError
from railbird.files import write_whole
from railbird.interval import Estimate, Rate
from railbird.text import decode
from railbird.tuning.sweeping.space import Axis
from railbird.tuning.sweeping.spec import MAX_HANDS, SweepSpec, Values
from railbird.validation import checked

FORMAT_VERSION: Final = 1
_LOCK_SECONDS: Final = 2  # A reader holds the lock for an instant, to see whether it is free.

_STORED: Final = ConfigDict(serialize_by_alias=True, validate_by_name=True)

Stage = Literal["search", "playoff", "confirmation", "done"]


class Trial(BaseModel):
    """One set of values. Number 0 is the starting config."""

    number: int
    values: Values
    rates: list[Annotated[float, Field(ge=-1e15, le=1e15)]] = []
    """Its rate in each round that it played. Every trial has the same rounds."""
    state: Literal["complete", "pruned", "invalid"] = "complete"
    """Invalid values are each within bounds, but the bot refuses them together."""


class Finalist(BaseModel):
    model_config = _STORED

    trial: int | None
    """None for the blend of the best trials."""
    values: Values
    rate: Annotated[float | None, Field(alias="bb_per_100")]
    """In the playoff; None where it had no rival."""

    bb_per_100 = property(attrgetter("rate"))


class Study(BaseModel):
    model_config = _STORED

    format: int = FORMAT_VERSION
    spec: SweepSpec
    fingerprint: str
    bot_prints: dict[str, str] = {}
    """Only to say which bot has changed. The first release stored none."""
    whole_prints: dict[str, str] = {}
    """Apart from the fingerprint, which must stay as it was for older studies to resume."""
    railbird: str
    bot: str
    fields: list[str]
    axes: list[Axis]
    start: Values
    planned: int
    round_hands: list[Annotated[int, Field(ge=1, le=MAX_HANDS)]]
    stage: Stage = "search"
    hands_played: int = 0
    error: str | None = None
    trials: list[Trial] = []
    finalists: list[Finalist] = []
    """Best first."""
    confirmation: Comparison | None = None
    """The winner against the starting config, on deals that chose nothing."""
    winner_toml: str | None = None
    earlier_trials: int | None = None
    """While a finished study plays on, the three above stand. They came of this many trials."""
    challengers: list[Finalist] = []
    """Its next `finalists`, which wait here for their own confirmation."""

    @property
    def searched(self) -> int:
        return len([trial for trial in self.trials if trial.number])

    @property
    def winner(self) -> Values | None:
        return self.finalists[0].values if self.confirmation else None

    def lead(self, trial: Trial, over: Trial) -> Rate:
        """One trial's lead over another, in the rounds that both played."""
        rate = Rate()
        for ours, theirs, hands in zip(trial.rates, over.rates, self.round_hands, strict=False):
            rate.add((ours - theirs) * hands, hands)
        return rate

    def gain(self, trial: Trial) -> Estimate:
        """Over the start, on the search's own deals: the best of these flatters."""
        return Estimate.of(self.lead(trial, self.trials[0]))

    def ranked(self, below: int | None = None) -> list[Trial]:
        """The complete trials, best first, the start among them. `below` limits their numbers."""
        complete = [t for t in self.trials[:below] if t.state == "complete"]
        return sorted(complete, key=lambda trial: -self.lead(trial, self.trials[0]).mean)


def load_study(path: str | Path) -> Study:
    try:
        text = decode(Path(path).read_bytes())
        keys = json.loads(text, parse_float=_finite, parse_constant=_finite)
    except OSError as error:
        raise UsageError(f"{path}: {error.strerror}") from None
    except (ValueError, RecursionError) as error:
        raise RailbirdError(f"{path} is not a study: {error}") from None
    found = keys.get("format") if isinstance(keys, dict) else None
    if isinstance(found, int) and found > FORMAT_VERSION:
        raise RailbirdError(f"{path} has format {found}; this Railbird reads {FORMAT_VERSION}")
    refusal = f"{path} is not a study"
    study = checked(Study.model_validate, keys, lambda fault: RailbirdError(f"{refusal}: {fault}"))
    if damage := _damage(study):
        raise RailbirdError(f"{path} is damaged: {damage}")
    return study


def _finite(text: str) -> float:
    if not isfinite(number := float(text)):
        raise ValueError(f"it holds the number {text}")
    return number


def _damage(study: Study) -> str:
    def fits(values: Values) -> bool:
        names = values.keys() == {axis.name for axis in study.axes}
        return names and all([axis.can_place(values[axis.name]) for axis in study.axes])

    if not study.axes or not fits(study.start):
        return "its parameters and their starting values disagree"
    for place, trial in enumerate(study.trials):
        if trial.number != place or not fits(trial.values):
            return f"trial {place} is missing or incomplete"
    if not all([fits(finalist.values) for finalist in (*study.finalists, *study.challengers)]):
        return "a finalist is incomplete"
    if (study.stage in ("confirmation", "done") or study.confirmation) and not study.finalists:
        return "it has no finalists"
    if study.stage != "search" and not study.trials:
        return "it has no trials"
    return ""


def save_study(study: Study, path: Path) -> None:
    # pydantic's own JSON refuses a bot whose file name is not UTF-8.
    write_whole(path, json.dumps(study.model_dump(), separators=(",", ":")))


@contextmanager
def running(path: Path) -> Iterator[None]:
    """Be the one process that writes this study. The lock dies with the process."""
    path.parent.mkdir(parents=True, exist_ok=True)
    lock = FileLock(_beside(path, "lock"))
    try:
        lock.acquire(timeout=_LOCK_SECONDS)
    except Timeout:
        raise UsageError(f"{path}: this sweep is already running") from None
    try:
        _beside(path, "stop").unlink(missing_ok=True)
        yield
    finally:
        _beside(path, "stop").unlink(missing_ok=True)
        lock.release()


def is_running(path: str | Path) -> bool:
    lock = _beside(Path(path), "lock")
    try:
        if lock.exists():
            with FileLock(lock, timeout=0.05):
                pass
    except Timeout:
        return True
    return False


def request_stop(path: str | Path) -> None:
    """Ask whichever process runs this study to stop once its present round is played."""
    _beside(Path(path), "stop").touch()


def stop_requested(path: Path) -> bool:
    return _beside(path, "stop").exists()


def _beside(path: Path, suffix: str) -> Path:
    return path.with_name(f".{path.name}.{suffix}")
