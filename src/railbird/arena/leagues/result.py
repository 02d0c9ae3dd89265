"""The result of a league."""

from dataclasses import asdict, dataclass
from typing import Any

from railbird.arena.comparing.verdict import Verdict
from railbird.arena.leagues.terms import LeagueTerms
from railbird.interval import Estimate


@dataclass(frozen=True)
class Placing:
    """A bot's win rate, with every opponent counting alike. `ci95` is half its 95% interval."""

    name: str
    bb_per_100: float
    ci95: float | None
    hands: int
    """That it was dealt into."""
    lead: Estimate | None
    """Over the next bot in the ranking."""

    @property
    def rate(self) -> Estimate:
        return Estimate(self.bb_per_100, self.ci95)


@dataclass(frozen=True)
class Pairing:
    """Two bots, of which `a` is ranked higher.

    Heads-up, `bb_per_100` is what `a` wins from `b`, or half of `compare`'s difference. At larger
    tables it is `a`'s win rate less `b`'s, where both sit.
    """

    a: str
    b: str
    bb_per_100: float
    ci95: float | None
    verdict: Verdict
    hands: int

    @property
    def rate(self) -> Estimate:
        return Estimate(self.bb_per_100, self.ci95)


@dataclass(frozen=True)
class LeagueResult:
    ranking: list[Placing]
    """Best first. It is empty if the league was cut short before every pair had met."""
    pairs: list[Pairing]
    too_close: list[tuple[str, str]]
    """Neighbours in the ranking that cannot be told apart."""
    circles: list[list[str]]
    """In each, every bot beats the next, and the last beats the first."""
    terms: LeagueTerms
    limit: int
    """The most hands for one pair."""
    hands: int
    """All that count, at every table."""
    new_hands: int
    """Played by this run."""
    sitting: int
    """The most hands that a bot had to learn its table in."""
    forgiven: dict[str, int]
    changed: list[str]
    """Bots whose stored results are all of other versions, and do not count."""
    results: str | None
    """The file that holds them."""
    seconds: float
    interrupted: bool
    edited: list[str]
    """Programs whose files changed during this run. Their rounds from then on are not stored."""

    def cell(self, row: str, column: str) -> Estimate:
        """A pair's result, as the first of the two sees it."""
        for pair in self.pairs:
            if (pair.a, pair.b) == (row, column):
                return pair.rate
            if (pair.b, pair.a) == (row, column):
                return Estimate(0 - pair.bb_per_100, pair.ci95)
        raise KeyError((row, column))

    def to_json(self) -> dict[str, Any]:
        return asdict(self)

    def __str__(self) -> str:
        from railbird.arena.leagues.words import as_text

        return as_text(self)
