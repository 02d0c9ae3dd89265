"""Choosing finalists, and writing the winner as a bot file."""

import os
import tomllib
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from statistics import fmean, mode
from typing import Final

import tomli_w

from railbird.arena.comparing.verdict import Comparison
from railbird.bots.code import Source
from railbird.bots.config import FORMAT_VERSION
from railbird.bots.spec import BotSpec
from railbird.outputs import signed, signed_by, write_output
from railbird.tuning.sweeping.spec import Values
from railbird.tuning.sweeping.study import Study

FINALISTS: Final = 2


def finalists(study: Study) -> list[tuple[int | None, Values]]:
    """The best trials, and the centre of the best few, which noise moves less than any one."""
    ranked = study.ranked()
    best = ranked[: max(3, study.searched // 6)]
    if best[0].number == 0:
        return [(0, study.start)]
    picks: list[tuple[int | None, Values]] = [(t.number, t.values) for t in best[:FINALISTS]]
    if study.spec.search != "grid" and len(best) > FINALISTS:
        blend: Values = {}
        for axis in study.axes:
            values = [trial.values[axis.name] for trial in best]
            blend[axis.name] = (
                axis.nearest(fmean(map(float, values))) if axis.is_numeric else mode(values)
            )
        picks.append((None, blend))
    seen = [values for _, values in picks]
    return [pick for place, pick in enumerate(picks) if pick[1] not in seen[:place]]


def winner_toml(bot: BotSpec, values: Values, confirmation: Comparison) -> str:
    measure = confirmation.measure
    description = (
        f"{bot.name}, tuned: {confirmation.difference} {measure.unit} over it in "
        f"{confirmation.plays:,} fresh {measure.plays} against {', '.join(confirmation.tables)}."
    )
    tuned = bot.overridden(values)
    if tuned.config:
        return replace(tuned.config, description=description).to_toml()
    head: dict[str, object] = {"format": FORMAT_VERSION, "description": description}
    if isinstance(bot.code, Source):
        head["extends"] = str(bot.code)
    return tomli_w.dumps({**head, **tuned.values})


def write_winner(path: Path, toml: str) -> None:
    """A user's code is named from the winner's own folder, so that the two can move together."""
    keys = tomllib.loads(toml)
    for key in ("extends", "preflop", "postflop"):
        file, _, attribute = keys.get(key, "").rpartition(":")
        if Path(file).is_absolute():
            with suppress(ValueError):  # On Windows, no relative path leads to another drive.
                file = Path(os.path.relpath(file, path.parent.resolve())).as_posix()
            keys[key] = f"{file}:{attribute}"
            toml = tomli_w.dumps(keys)
    write_output(path, signed(toml, "sweep"), signed_by("sweep"))
