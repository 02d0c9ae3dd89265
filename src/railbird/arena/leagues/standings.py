"""From the pairs' figures to a ranking, and to the circles that no ranking can show."""

from collections import deque
from collections.abc import Mapping, Sequence
from itertools import combinations, pairwise

from railbird.arena.comparing.verdict import VERDICTS
from railbird.arena.leagues.figure import Figure
from railbird.arena.leagues.result import Pairing, Placing
from railbird.arena.leagues.season import Season


class LeagueTable:
    def __init__(self, season: Season, names: Sequence[str]) -> None:
        self._season, self._names = season, names
        self._rounds = {pair: season.counted(pair) for pair in season.fixtures}
        self._leads = {pair: season.lead(pair) for pair, met in self._rounds.items() if met}
        self.counted = {fixture for rounds in self._rounds.values() for fixture in rounds}
        self._rates = [self._win_rate(bot) for bot in range(len(names))]
        self._order = sorted(range(len(names)), key=lambda bot: -self._rates[bot].mean)

    def ranking(self) -> list[Placing]:
        if not all(self._rounds.values()):
            return []
        leads = {
            above: Figure.sum([(1, self._rates[above]), (-1, self._rates[below])]).estimate()
            for above, below in pairwise(self._order)
        }
        placings = []
        for bot in self._order:
            rate = self._rates[bot].estimate()
            hands = sum([fixture.hands for fixture in self.counted if bot in fixture.seated])
            placings.append(Placing(self._names[bot], rate.mean, rate.ci95, hands, leads.get(bot)))
        return placings

    def pairs(self) -> list[Pairing]:
        pairings = []
        for a, b in combinations(self._order, 2):
            if (pair := (min(a, b), max(a, b))) in self._leads:
                lead = Figure.sum([(1 if a < b else -1, self._leads[pair])]).estimate()
                hands = self._season.hands_after[len(self._rounds[pair])]
                names = self._names[a], self._names[b]
                pairings.append(Pairing(*names, lead.mean, lead.ci95, VERDICTS[lead.sign], hands))
        return pairings

    def circles(self) -> list[list[str]]:
        """The shortest through each bot that is in one. Many pairs give noise many chances, so
        every link must hold at intervals that are 95% sure for all the pairs at once."""
        confidence = 1 - 0.05 / len(self._rounds)
        wins = {
            pair[::sign]
            for pair, lead in self._leads.items()
            if (sign := lead.estimate(confidence).sign)
        }
        beats = {a: [b for b in self._order if (a, b) in wins] for a in self._order}
        found: list[list[int]] = []
        for bot in self._order:
            if not any([bot in circle for circle in found]) and (circle := _way_back(bot, beats)):
                found.append(circle)
        return [[self._names[bot] for bot in circle] for circle in found]

    def _win_rate(self, bot: int) -> Figure:
        """Each opponent weighs the same, however many hands it was given."""
        rates = [self._season.win_rate(pair, bot) for pair in self._leads if bot in pair]
        return Figure.sum([(1 / len(rates), rate) for rate in rates])


def _way_back(start: int, beats: Mapping[int, list[int]]) -> list[int]:
    paths, reached = deque([[start]]), {start}
    while paths:
        path = paths.popleft()
        if start in beats[path[-1]]:
            return path
        paths.extend([[*path, bot] for bot in beats[path[-1]] if bot not in reached])
        reached.update(beats[path[-1]])
    return []
