"""Playing matchups round by round, on a pool of workers."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import islice

from railbird.arena.comparing.cash_round import play_cash_round
from railbird.arena.comparing.matchup import Matchup, RoundResult
from railbird.arena.comparing.tournament_round import play_tournament_round
from railbird.arena.schedule import Round, rounds
from railbird.arena.seeds import users_code
from railbird.workers.pool import Pool


def plan_rounds(
    matchups: Sequence[Matchup], plays: int, seed: int, sitting: int | None, runs: int = 1
) -> Iterator[Round]:
    rotations = max([matchup.rotations for matchup in matchups])
    return rounds(plays, rotations, seed, sitting, matchups[0].units, runs)


def play_round(task: tuple[Matchup, Round]) -> RoundResult:
    matchup, round_ = task
    with users_code(round_.seed):
        return (play_tournament_round if matchup.sides[0].structure else play_cash_round)(*task)


def play_rounds(
    pool: Pool, matchups: Sequence[Matchup], plan: Iterable[Round]
) -> Iterator[list[RoundResult]]:
    """Each round's results, one for each matchup."""
    results = pool.map(play_round, ((matchup, round_) for round_ in plan for matchup in matchups))
    while played := list(islice(results, len(matchups))):
        yield played


def shares(matchups: Sequence[Matchup]) -> list[float]:
    total = sum([matchup.weight for matchup in matchups])
    return [matchup.weight / total for matchup in matchups]


def weighted_rate(matchups: Sequence[Matchup], results: Sequence[RoundResult]) -> float:
    """The first candidate's rate in one round, over all the matchups."""
    pairs = zip(shares(matchups), results, strict=True)
    return sum([share * result.won[0] / result.plays for share, result in pairs])
