"""The rule that shares out a league's hands, on made-up rounds whose true means are known."""

from math import sqrt
from statistics import fmean, stdev

import numpy as np
import pytest

from railbird import BotSpec
from railbird.arena.leagues.entries import LeagueEntry
from railbird.arena.leagues.figure import Figure, RoundRate
from railbird.arena.leagues.fixtures import draw_fixtures
from railbird.arena.leagues.play import RoundTakings
from railbird.arena.leagues.season import Season
from railbird.arena.leagues.standings import LeagueTable
from railbird.arena.leagues.terms import LeagueTerms
from railbird.interval import Rate

NAMES = "abc"
ENTRIES = [LeagueEntry(BotSpec(name), name, (name, 0), name) for name in NAMES]
FIXTURES = draw_fixtures(ENTRIES, LeagueTerms(2, "holdem", 100, 0, False, 0, 50, 0), 6_000)


def table_of(rate):
    """`rate(fixture)` is the first bot's big blinds in a round, which has 100 hands."""
    takings = {}
    season = Season(FIXTURES, takings, even=False)
    for wave in season.waves():
        for fixture in wave:
            won = rate(fixture)
            takings[fixture] = RoundTakings((won, -won), (0, 0))
    return LeagueTable(season, NAMES)


def test_equal_rounds_give_students_interval():
    rate, rounds = Rate(), [3.0, -1.0, 4.0, 1.0, -5.0]
    for won in rounds:
        rate.add(won, 1)
    figure = Figure.of([RoundRate(deck, won, 1, 0.2) for deck, won in enumerate(rounds)])
    assert figure.estimate().ci95 == pytest.approx(rate.ci95)
    assert Figure.sum([(1, figure), (1, figure)]).estimate().ci95 == pytest.approx(2 * rate.ci95)


def test_a_leader_whose_pairs_may_stop_early_is_not_flattered():
    rng, truth = np.random.default_rng(1), 1.1  # Here openings go either way.
    tables = [table_of(lambda f: truth * (0 in f.seated) + rng.normal()) for _ in range(400)]
    leaders = [table.ranking()[0] for table in tables]
    pairs = [pair for table in tables for pair in table.pairs()[:2]]
    assert min(p.hands for p in pairs) == 2_000 and max(p.hands for p in pairs) == 6_000
    for found in (leaders, pairs):
        errors = [one.bb_per_100 - truth for one in found]
        assert abs(fmean(errors)) < 3 * stdev(errors) / sqrt(len(errors))
        assert 0.92 < fmean([abs(one.bb_per_100 - truth) <= one.ci95 for one in found]) < 0.98


def test_a_pair_whose_opening_misled_plays_on():
    table = table_of(lambda f: (1 if f.deck[1] < 10 else -0.2) + (-1) ** f.deck[1] / 2)
    assert {(pair.verdict, pair.hands) for pair in table.pairs()} == {("undecided", 6_000)}


@pytest.mark.parametrize(("back", "circles"), [(0.29, []), (0.4, [["a", "b", "c"]])])
def test_a_circle_takes_more_than_three_settled_pairs(back, circles):
    rates = {(0, 1): 3, (1, 2): 1, (0, 2): -back}
    table = table_of(lambda f: rates[f.seated] + (-1) ** f.deck[1])
    assert all(pair.verdict != "undecided" for pair in table.pairs())
    assert table.circles() == circles
