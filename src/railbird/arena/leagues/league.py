"""Which of these bots is best, and who beats whom?"""

import sys
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from itertools import pairwise
from pathlib import Path

from railbird.arena.comparing.matchup import Matchup
from railbird.arena.duplicate import Lineup
from railbird.arena.leagues.entries import LeagueEntry, enter
from railbird.arena.leagues.fixtures import Fixture, draw_fixtures
from railbird.arena.leagues.play import RoundTakings, play_fixture, seat
from railbird.arena.leagues.result import LeagueResult
from railbird.arena.leagues.results_file import ResultsFile, StoredRound
from railbird.arena.leagues.season import Season
from railbird.arena.leagues.standings import LeagueTable
from railbird.arena.leagues.terms import LeagueTerms
from railbird.arena.run import Playing, Progress, pool_for, run
from railbird.arena.schedule import Round
from railbird.arena.seeds import Stream, derive_seed
from railbird.arena.units import CASH, RERUNS
from railbird.bots.spec import BotLike
from railbird.cards.variant import Variant, find_variant
from railbird.workers.pool import Pool


def league(
    bots: Sequence[BotLike],
    hands: int = CASH.usual_length,
    seed: int = 0,
    *,
    seats: int = 2,
    game: str | Variant = "holdem",
    stack: float = 100,
    ante: float = 0,
    button_blind: bool = False,
    even: bool = False,
    sitting: int | None = None,
    reruns: int = RERUNS,
    forgive: bool = False,
    clock: float | None = None,
    results: str | Path | None = None,
    workers: int | None = None,
    scheduler: str | None = None,
    progress: Progress | None = None,
) -> LeagueResult:
    """Play a round robin. A close pair gets `hands`, and unless `even` a clear one gets fewer.

    `results` is a `.jsonl` file that keeps every round, or a folder for such files. Rounds that
    it holds are not played again. `progress` counts `hands` for each pair, played or spared.
    """
    variant = find_variant(game)
    stakes = float(stack), float(ante), bool(button_blind)
    terms = LeagueTerms(seats, variant.name, *stakes, seed, sitting, reruns)
    terms.check()
    meeting = _Meeting(enter(bots, variant, clock), terms, hands, even, forgive, clock)
    if results is not None:
        meeting.keep_in(ResultsFile(Path(results), terms))
    pool = pool_for([entry.spec for entry in meeting.entries], workers, scheduler)
    return run(pool, meeting.play(pool), meeting.result, progress)


class _Meeting:
    def __init__(
        self,
        entries: list[LeagueEntry],
        terms: LeagueTerms,
        hands: int,
        even: bool,
        forgive: bool,
        clock: float | None,
    ) -> None:
        self.entries, self.terms, self.forgive = entries, terms, forgive
        self.clock = clock and min(clock, sys.float_info.max)  # JSON has no infinity.
        self.takings: dict[Fixture, RoundTakings] = {}
        self.season = Season(draw_fixtures(entries, terms, hands), self.takings, even)
        self.file: ResultsFile | None = None
        self.changed: list[str] = []
        self.edited: set[str] = set()
        self.new_hands = 0
        self._matchups: dict[tuple[int, ...], Matchup] = {}

    def keep_in(self, file: ResultsFile) -> None:
        self.file, rounds = file, file.open()
        indexes = {entry.print: index for index, entry in enumerate(self.entries)}
        for one in rounds:
            # A fault that was forgiven would stop this run, or might not happen on its clock.
            holds = not any(one.forgiven) or (self.forgive and one.clock == self.clock)
            if holds and indexes.keys() >= set(one.prints):
                fixture = Fixture(tuple([indexes[p] for p in one.prints]), one.deck, one.hands)
                self.takings[fixture] = RoundTakings(tuple(one.won), tuple(one.forgiven))
        known = {pair for one in rounds for pair in zip(one.names, one.prints, strict=True)}
        others = {name for name, print_ in known if print_ not in indexes}
        self.changed = [
            entry.name
            for entry in self.entries
            if entry.spec.name in others and (entry.spec.name, entry.print) not in known
        ]

    def play(self, pool: Pool) -> Playing:
        season, shown = self.season, 0
        for wave in season.waves():
            due = Counter([f for p, n in season.due.items() for f in season.fixtures[p][:n]])
            done = season.spared + sum([f.hands * n for f, n in due.items() if f in self.takings])
            played = pool.map(play_fixture, map(self._task, wave))
            for fixture, takings in zip(wave, played, strict=True):
                self._book(fixture, takings)
                done += fixture.hands * due[fixture]
                yield max(0, done - shown)
                shown = max(shown, done)
        if rest := season.limit * len(season.due) - shown:
            yield rest

    def result(self, seconds: float, interrupted: bool) -> LeagueResult:
        table = LeagueTable(self.season, [entry.name for entry in self.entries])
        ranking, forgiven = table.ranking(), Counter[str]()
        for fixture in table.counted:
            for bot, faults in zip(fixture.seated, self.takings[fixture].forgiven, strict=True):
                forgiven[self.entries[bot].name] += faults
        return LeagueResult(
            ranking,
            table.pairs(),
            [(a.name, b.name) for a, b in pairwise(ranking) if a.lead and not a.lead.sign],
            table.circles(),
            self.terms,
            self.season.limit,
            sum([fixture.hands for fixture in table.counted]),
            self.new_hands,
            max([fixture.hands for fixture in table.counted], default=0) // self.terms.seats,
            dict(sorted((+forgiven).items())),
            self.changed,
            None if self.file is None else str(self.file.path),
            seconds,
            interrupted,
            sorted(self.edited),
        )

    def _task(self, fixture: Fixture) -> tuple[Matchup, Round]:
        terms, seated = self.terms, fixture.seated
        if seated not in self._matchups:  # A lineup remembers a bot that never answers.
            bots = [self.entries[bot] for bot in seated]
            specs = tuple([replace(bot.spec, name=bot.name) for bot in bots])
            lineup = Lineup(specs, terms.stakes, forgive=self.forgive)
            self._matchups[seated] = seat(lineup, terms.reruns)
        seed = derive_seed(terms.seed, Stream.ROUND, *fixture.deck)
        return self._matchups[seated], Round(seed, fixture.hands, fixture.hands // terms.seats)

    def _book(self, fixture: Fixture, takings: RoundTakings) -> None:
        seated = [self.entries[bot] for bot in fixture.seated]
        if self.file is not None:
            self.edited |= {entry.name for entry in seated if entry.has_changed}
        if self.file is not None and self.edited.isdisjoint([entry.name for entry in seated]):
            self.file.add(
                StoredRound(
                    names=[entry.spec.name for entry in seated],
                    prints=[entry.print for entry in seated],
                    deck=fixture.deck,
                    hands=fixture.hands,
                    won=list(takings.won),
                    forgiven=list(takings.forgiven),
                    clock=self.clock,
                )
            )
        self.takings[fixture] = takings
        self.new_hands += fixture.hands
