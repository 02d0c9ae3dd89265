"""What a drill's answers add up to, and which kinds they bring back."""

from collections.abc import Sequence
from math import ceil
from time import time
from typing import Final

import numpy as np

from railbird.errors import UsageError
from railbird.game.wire import Json
from railbird.store.library.drills import KeptAnswer, KeptDrill, SavedDrills
from railbird.study.drilling.terms import DrillKind, DrillTerms

RECENT: Final = 20
_LATEST_OF_A_KIND: Final = 10
_MEMORY: Final = 0.65
"""What a kind's rate of misses keeps of itself at each answer."""
_UNTRIED: Final = 0.5
_MASTERED: Final = 0.15
"""Added to that rate for the kind's weight, so that one which is never missed still returns."""
_DRY: Final = 0.25
"""Times the weight, for each search in a row that found nothing."""
_GIVEN_UP: Final = 2
"""After so many of those, a kind no longer stands in for another."""
_SHORTEST_RUN: Final = 5
_MOST_RUNS: Final = 40


def shares(drill: KeptDrill, answers: Sequence[KeptAnswer]) -> dict[str, float]:
    """Each kind's chance of being dealt next."""
    misses = {kind.key: _UNTRIED for kind in DrillTerms(**drill.terms).kinds}
    for answer in answers:
        misses[answer.kind] += (1 - _MEMORY) * (answer.missed - misses[answer.kind])
    weights = {
        key: (_MASTERED + rate) * _DRY ** min(drill.dry.get(key, 0), _GIVEN_UP + 1)
        for key, rate in misses.items()
    }
    return {key: weight / sum(weights.values()) for key, weight in weights.items()}


def kinds_to_try(
    drill: KeptDrill, answers: Sequence[KeptAnswer], rng: np.random.Generator
) -> list[DrillKind]:
    """The kind to deal next, and then those to deal if no spot of it comes up."""
    kinds, chances = DrillTerms(**drill.terms).kinds, list(shares(drill, answers).values())
    first, *rest = (kinds[at] for at in rng.choice(len(kinds), len(kinds), False, chances))
    return [first, *[kind for kind in rest if drill.dry.get(kind.key, 0) < _GIVEN_UP]]


def answer_spot(drills: SavedDrills, drill: int, spot: int, option: int, capacity: int) -> Json:
    """Keep the answer, unless the spot has one, and give the grade of the one that counts."""
    _, kind, _, solution = drills.spot(drill, spot)
    options = solution["options"]
    if not 0 <= option < len(options):
        raise UsageError(f"this spot has options 0 to {len(options) - 1}", field="option")
    cost, missed = options[option]["cost_bb"], options[option]["verdict"] == "miss"
    answer = KeptAnswer(spot, kind, int(time()), option, cost, missed)
    choice = drills.add_answer(drill, answer, capacity).choice
    progress = summary(drills.drill(drill), drills.answers(drill))
    return {"choice": choice, **solution, "drill": progress}


def summary(drill: KeptDrill, answers: Sequence[KeptAnswer]) -> Json:
    """The drill, with its score in all, of late and by kind."""
    terms, chances = DrillTerms(**drill.terms), shares(drill, answers)
    kinds = []
    for kind in terms.kinds:
        key = kind.key
        own = [answer for answer in answers if answer.kind == key]
        kinds.append(
            {
                "title": kind.title(terms.seats),
                **_score(own),
                "latest": [not answer.missed for answer in own[-_LATEST_OF_A_KIND:]],
                "share": round(chances[key], 3),
                "dry": drill.dry.get(key, 0) >= (_GIVEN_UP if own else 1),
            }
        )
    return {
        "id": drill.id,
        "title": terms.title,
        **terms.model_dump(exclude={"kinds"}),
        "used": drill.used,
        **_score(answers),
        "recent": _score(answers[-RECENT:]),
        "kinds": kinds,
    }


def history(answers: Sequence[KeptAnswer]) -> list[Json]:
    """The score of each run of answers. Runs grow, so that there are never many."""
    length = _SHORTEST_RUN * max(1, ceil(len(answers) / _SHORTEST_RUN / _MOST_RUNS))
    runs = {start: answers[start : start + length] for start in range(0, len(answers), length)}
    return [{"first": at + 1, "time": run[-1].time, **_score(run)} for at, run in runs.items()]


def _score(answers: Sequence[KeptAnswer]) -> Json:
    lost = sum([answer.cost for answer in answers])
    return {
        "answers": len(answers),
        "right": sum([not answer.missed for answer in answers]),
        "cost_bb": round(lost / len(answers), 3) if answers else None,
    }
