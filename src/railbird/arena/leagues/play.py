"""Playing one fixture, with the luck taken out as `compare` does it."""

from dataclasses import dataclass, replace

from railbird.arena.comparing.matchup import Matchup, head_to_head
from railbird.arena.comparing.reruns import Scorer
from railbird.arena.comparing.rounds import play_round
from railbird.arena.duplicate import Lineup, Rotations
from railbird.arena.schedule import Round
from railbird.arena.seeds import Stream, derive_seed, users_code
from railbird.arena.stakes import BIG_BLIND


@dataclass(frozen=True)
class RoundTakings:
    """Both are in the lineup's order."""

    won: tuple[float, ...]
    """Big blinds, less luck."""
    forgiven: tuple[int, ...]


def seat(lineup: Lineup, reruns: int) -> Matchup:
    """A matchup in which every bot is a candidate. Heads-up, their names must differ."""
    specs = lineup.specs
    if len(specs) > 2:
        return Matchup("mixed", (lineup,), (tuple(range(len(specs))),), reruns=reruns)
    matchup = head_to_head(specs, 2, lineup.stakes, None, lineup.forgive)
    return replace(matchup, reruns=reruns)


def play_fixture(task: tuple[Matchup, Round]) -> RoundTakings:
    matchup, round_ = task
    if not matchup.mirrored:
        return _mixed(matchup, round_)
    result = play_round(task)
    won = (result.won[0] - result.won[1]) / 2 / 100
    return RoundTakings((won, -won), tuple([result.forgiven[n] for n in matchup.sides[0].names]))


def _mixed(matchup: Matchup, round_: Round) -> RoundTakings:
    """`play_round` books only two candidates."""
    lineup, candidates, reruns = matchup.sides[0], matchup.candidates(0), matchup.reruns
    won, luck = [0.0] * len(candidates), derive_seed(round_.seed, Stream.LUCK)
    with users_code(round_.seed):
        rotations = Rotations.of_sitting(lineup, round_.seed, 0)
        tables = rotations.tables
        scorers = [Scorer([table], [candidates], reruns, luck) for table in tables]
        for count, rotation, deal in rotations.deals(round_.hands):
            hand = tables[rotation].play_out(rotations.setup(count, rotation), deal, count + 1)
            for _, candidate, chips in scorers[rotation].scores([hand])[0]:
                won[candidate] += chips / BIG_BLIND
            tables[rotation].announce(hand)
    forgiven = [sum([table.chairs[name].forgiven for table in tables]) for name in candidates]
    return RoundTakings(tuple(won), tuple(forgiven))
