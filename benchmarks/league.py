"""Can a league be trusted, and what does it save? Every figure in docs/reference/arena/league.md.

python benchmarks/league.py                    # all; `saving` also writes league.html
python benchmarks/league.py coverage circles   # some
"""

import argparse
import random
from collections.abc import Iterator, Sequence
from math import sqrt
from pathlib import Path
from statistics import fmean
from tempfile import TemporaryDirectory

import numpy as np

from railbird import Action, BotSpec, LeagueResult, View, league
from railbird.arena import write_league_report
from railbird.arena.leagues.entries import LeagueEntry
from railbird.arena.leagues.fixtures import Fixture, draw_fixtures
from railbird.arena.leagues.play import RoundTakings
from railbird.arena.leagues.season import Season
from railbird.arena.leagues.standings import LeagueTable
from railbird.arena.leagues.terms import LeagueTerms

BOTS = ["g48", "gen3", "kettle", "nit", "chump"]
HANDS = 12_000
SIMULATED = 300
NOISE = 4.0
"""Big blinds for each hand: about what is left between presets once the luck is out."""
# With that noise, gaps of 10 to 30 are those whose opening may go either way.
SCENARIOS = {
    "6 equal bots": (2, [0] * 6),
    "10 bots, 5 bb/100 apart": (2, range(0, 50, 5)),
    "one bot 18 bb/100 above 9 others": (2, [18] + [0] * 9),
    "4 bots at 6 seats": (6, range(0, 120, 30)),
    "6 bots at 3 seats": (3, range(0, 90, 15)),
}


def simulated(seats: int, skills: Sequence[float], hands: int, seed: int) -> LeagueTable:
    """Rounds with known means and heavy tails, under the league's own rule and sums."""
    names = [str(bot) for bot in range(len(skills))]
    entries = [LeagueEntry(BotSpec(name), name, (name, 0), name) for name in names]
    terms = LeagueTerms(seats, "holdem", 100, 0, False, seed, None, 0)
    rng, takings = np.random.default_rng(seed), dict[Fixture, RoundTakings]()
    season = Season(draw_fixtures(entries, terms, hands), takings, even=False)
    for wave in season.waves():
        for fixture in wave:
            edges = np.array([skills[bot] for bot in fixture.seated]) * (2 if seats == 2 else 1)
            luck = rng.standard_t(5, seats) * sqrt(0.6 * seats / (seats - 1))
            won = edges / 100 * fixture.hands + NOISE * sqrt(fixture.hands) * luck
            takings[fixture] = RoundTakings(tuple((won - won.mean()).tolist()), (0,) * seats)
    return LeagueTable(season, names)


def coverage(workers: int | None) -> Iterator[str]:
    for name, (seats, given) in SCENARIOS.items():
        skills, count = np.array(given, float), len(given)
        # What a bot's lead over the mean comes to, once it is itself a part of its table.
        scale = count / (count - 1) * (1 if seats == 2 else (seats - 1) / seats)
        rates = (skills - skills.mean()) * (1 if count < seats else scale)
        pairs, ranks, tops = [], [], []
        for seed in range(SIMULATED):
            table = simulated(seats, list(given), 20_000, seed)
            for pair in table.pairs():
                truth = skills[int(pair.a)] - skills[int(pair.b)]
                pairs.append(abs(pair.bb_per_100 - truth) <= (pair.ci95 or 0))
            for placing in table.ranking():
                error = placing.bb_per_100 - rates[int(placing.name)]
                ranks.append(abs(error) <= (placing.ci95 or 0))
                tops += [error] * (int(placing.name) == int(skills.argmax()))
        bias = f"{fmean(tops):+.2f} ± {1.96 * np.std(tops) / sqrt(SIMULATED):.2f}"
        yield f"{name}: pairs {fmean(pairs):.1%}, ranking {fmean(ranks):.1%}, best's bias {bias}"


def circles(workers: int | None) -> Iterator[str]:
    tables = [simulated(2, [0] * 10, 2_000, seed) for seed in range(SIMULATED)]
    yield f"10 equal bots: a circle in {sum([bool(t.circles()) for t in tables])} of {SIMULATED}"


class Gambler:
    """Quick, and with rare big pots."""

    def __init__(self, lowest: int, nerve: float) -> None:
        self.lowest, self.nerve = lowest, nerve

    def act(self, view: View) -> Action:
        if max([card.rank for card in view.hole]) < self.lowest:
            return view.legal.check_or_fold()
        bets = view.legal.can_raise and random.random() < self.nerve
        return view.legal.raise_near(view.pot) if bets else view.legal.check_or_call()


def played(workers: int | None) -> Iterator[str]:
    """Real hands. Each true figure is taken to be the mean over all the seeds."""
    bots = [Gambler(0, 0.05), Gambler(7, 0.3), Gambler(11, 0.3)]
    results = [league(bots, 1_200, seed, workers=workers) for seed in range(100)]
    names = [placing.name for placing in results[0].ranking]
    figures = {
        "pairs": [[r.cell(p.a, p.b) for r in results] for p in results[0].pairs],
        "ranking": [[p.rate for r in results for p in r.ranking if p.name == n] for n in names],
    }
    for kind, rows in figures.items():
        truths = [fmean([one.mean for one in row]) for row in rows]
        held = [
            abs(one.mean - truth) <= (one.ci95 or 0)
            for row, truth in zip(rows, truths, strict=True)
            for one in row
        ]
        yield f"{kind}: {sum(held)} of {len(held)} intervals cover"


def saving(workers: int | None) -> Iterator[str]:
    def row(name: str, result: LeagueResult) -> str:
        settled = sum([pair.verdict != "undecided" for pair in result.pairs])
        closest = result.cell(close.a, close.b)
        width = fmean([placing.ci95 or 0 for placing in result.ranking])
        return (
            f"{name}: {result.hands:,} hands, {settled} settled, {closest}, ranking ± {width:.1f}"
        )

    with TemporaryDirectory() as folder:
        found = league(BOTS, HANDS, results=folder, workers=workers)
        write_league_report(found, Path("league.html"))
        close = min(found.pairs, key=lambda pair: abs(pair.bb_per_100))
        yield f"\n{found}\nThe closest pair is {close.a} and {close.b}."
        yield row("default", found)
        for name, hands in (("even, as many", found.hands // len(found.pairs)), ("even", HANDS)):
            yield row(name, league(BOTS, hands, even=True, results=folder, workers=workers))


SECTIONS = {section.__name__: section for section in (coverage, circles, played, saving)}

if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("sections", nargs="*", help=", ".join(SECTIONS))
    parser.add_argument("--workers", type=int)
    arguments = parser.parse_args()
    for section in arguments.sections or SECTIONS:
        for line in SECTIONS[section](arguments.workers):
            print(f"{section}: {line}", flush=True)
