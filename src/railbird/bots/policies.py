"""The policies, by the names that presets use."""

from typing import Final

from railbird.bots.personas.postflop import PostflopPersona
from railbird.bots.personas.preflop import PreflopPersona
from railbird.bots.policy import Policy
from railbird.bots.postflop.formula import FormulaPolicy
from railbird.bots.postflop.habit import PostflopHabit
from railbird.bots.postflop.tree import TreePolicy
from railbird.bots.preflop.habit import PreflopHabit
from railbird.bots.preflop.score import ScorePolicy
from railbird.bots.preflop.thresholds import ThresholdPolicy
from railbird.bots.ranges.postflop import PostflopRanges
from railbird.bots.ranges.preflop import PreflopRanges

POLICIES: Final[dict[str, dict[str, type[Policy]]]] = {
    "preflop": {
        "thresholds": ThresholdPolicy,
        "score": ScorePolicy,
        "ranges": PreflopRanges,
        "habit": PreflopHabit,
        "persona": PreflopPersona,
    },
    "postflop": {
        "tree": TreePolicy,
        "g4_adaptive_postflop": TreePolicy,
        "formula": FormulaPolicy,
        "g48_formula_postflop": FormulaPolicy,
        "ranges": PostflopRanges,
        "habit": PostflopHabit,
        "persona": PostflopPersona,
    },
}
