"""The parameters of Gen 6."""

from typing import Literal, Self

from pydantic import model_validator

from railbird.bots.parameters import Parameters, option, parameter
from railbird.bots.policies.solved.charts import read_charts
from railbird.bots.policies.solved.rules import read_rules
from railbird.errors import UsageError


class Thinking(Parameters):
    """How hard and how well it thinks."""

    effort: int = parameter(50, 0, 2000, "Iterations of search, with two left. 0 searches nothing.")
    search_from: Literal["flop", "turn", "river"] = option(
        "turn", "The first street that is searched. Each one earlier costs ten times as much."
    )
    skill: float = parameter(1.0, 0, 1, "Below 1 it misjudges close choices, and calls too much.")


class Reliance(Parameters):
    """How far it leaves solved play for what it has learnt of a player."""

    stranger_trust: float = parameter(0.05, 0.01, 1, "In its model of one who may be sound.")
    preflop_trust: float = parameter(0.9, 0.01, 1, "Once they clearly are not: for preflop ranges.")
    postflop_trust: float = parameter(0.95, 0.01, 1, "And for all else.")
    wary_trust: float = parameter(0.15, 0.01, 1, "The most of either, heads-up with an overbettor.")
    proof: float = parameter(-2.0, -10, 50, "Log-odds of evidence at which trust is halfway up.")
    lean: float = parameter(60, 0, 200, "Without search: log-odds for each pot that a read gains.")
    edge: float = parameter(1.0, 0, 5, "In pots: what seeing a flop with weak players is worth.")
    initiative: float = parameter(0.5, 0, 5, "And what more it is worth to have raised them.")
    loose_sizing: float = parameter(0.8, 0, 3, "How much more it raises players who call too much.")


class OwnCharts(Parameters):
    """Your own charts and rules, in place of its solved play."""

    charts: str = option("", "A line for each spot, as `railbird range --export` writes them.")
    rules: str = option("", "A line for each rule, as `railbird plan` finds them. They come first.")

    @model_validator(mode="after")
    def _readable(self) -> Self:
        for name, read in (("charts", read_charts), ("rules", read_rules)):
            try:
                read(getattr(self, name))
            except UsageError as error:
                raise ValueError(f"{name}, {error}") from None
        return self
