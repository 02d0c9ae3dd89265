"""A round of a sit-and-go matchup: candidates take the same seats and cards in each tournament."""

from railbird.arena.comparing.control_variates import prize_luck
from railbird.arena.comparing.junctions import parting
from railbird.arena.comparing.matchup import Matchup, RoundResult
from railbird.arena.duplicate import Rotations
from railbird.arena.schedule import Round
from railbird.arena.seeds import Stream, derive_seed
from railbird.game.hand import Hand


def play_tournament_round(matchup: Matchup, round_: Round) -> RoundResult:
    result = RoundResult()
    for index in range(0, round_.hands, matchup.rotations):
        seed = derive_seed(round_.seed, Stream.ROUND, index)
        played = [_play_side(matchup, side, seed, result) for side in range(len(matchup.sides))]
        leads, hands = zip(*played, strict=True)
        result.paired.add(sum(leads), 1)
        if any(parting(*pair) is not None for pair in zip(hands[0], hands[-1], strict=False)):
            result.parted += matchup.rotations
        result.plays += matchup.rotations
    return result


def _play_side(
    matchup: Matchup, side: int, seed: int, result: RoundResult
) -> tuple[float, list[Hand]]:
    """Add one tournament to the result, and return what it adds to A's lead, with its hands."""
    keys = [(side * matchup.independent,)]
    rotations = Rotations(matchup.sides[side], seed, keys, (), not matchup.mirrored)
    tournament, hands = rotations.sit_and_go(0)
    structure, candidates = tournament.structure, matchup.candidates(side)
    scale = 100 / structure.buy_in * (2 / structure.seats if matchup.mirrored else 1)
    values = dict.fromkeys(candidates, float(structure.buy_in))
    lead = plain = 0.0
    played = []
    for hand in hands:
        played.append(hand)
        stage = _stage(len(hand.players), len(structure.payouts))
        after = {name: tournament.equity(tournament.names.index(name)) for name in values}
        for name, value in after.items():
            luck, gain = (
                prize_luck(hand, hand.setup.names.index(name)),
                scale * (value - values[name]),
            )
            corrected, raw = result.add(candidates[name], gain - scale * luck, gain)
            result.parts["stage", stage] += corrected
            lead, plain = lead + corrected, plain + raw
        stacks = dict(zip(tournament.names, tournament.stacks, strict=True))
        values = {name: value for name, value in after.items() if stacks[name]}
        if not values:  # Nothing that the others do can change the candidates' prizes.
            break
    result.plain[side].add(plain, 1)
    result.count_forgiven(rotations)
    return lead, played


def _stage(players: int, paid: int) -> str:
    return "early" if players > paid + 1 else "bubble" if players > paid else "in the money"
