"""The policies, by the names that presets use."""

from typing import Final

from railbird.bots.personas.postflop import PostflopPersona
from railbird.bots.personas.preflop import PreflopPersona
from railbird.bots.policies.formula.policy import FormulaPolicy
from railbird.bots.policies.habit.postflop import PostflopHabit
from railbird.bots.policies.habit.preflop import PreflopHabit
from railbird.bots.policies.policy import Policy
from railbird.bots.policies.ranges.postflop import PostflopRanges
from railbird.bots.policies.ranges.preflop import PreflopRanges
from railbird.bots.policies.solved.policy import PostflopSolved, PreflopSolved
from railbird.bots.policies.tree.policy import TreePolicy
from railbird.bots.policies.tricks.policy import TrickPolicy
from railbird.bots.policies.widths.score import ScorePolicy
from railbird.bots.policies.widths.thresholds import ThresholdPolicy

POLICIES: Final[dict[str, dict[str, type[Policy]]]] = {
    "preflop": {
        "thresholds": ThresholdPolicy,
        "score": ScorePolicy,
        "ranges": PreflopRanges,
        "solved": PreflopSolved,
        "habit": PreflopHabit,
        "persona": PreflopPersona,
        "trick": TrickPolicy,
    },
    "postflop": {
        "tree": TreePolicy,
        "g4_adaptive_postflop": TreePolicy,
        "formula": FormulaPolicy,
        "g48_formula_postflop": FormulaPolicy,
        "ranges": PostflopRanges,
        "solved": PostflopSolved,
        "habit": PostflopHabit,
        "persona": PostflopPersona,
        "trick": TrickPolicy,
    },
}
