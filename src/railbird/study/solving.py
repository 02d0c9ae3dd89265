"""`solve`: a spot's equilibrium, and the answer to a bot in one of its seats."""

from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING, Any

from railbird.cards.range import Range
from railbird.errors import UsageError
from railbird.game.hand import Hand
from railbird.solver.betting import BettingTree
from railbird.solver.footprint import EXPLOIT_COPIES, Footprint, TreeTooBig
from railbird.solver.sizes import PLAYERS
from railbird.solver.solution import DEFAULT_ITERATIONS, DEFAULT_TARGET, Effort, Solution
from railbird.solver.strategies import Progress
from railbird.solver.subgame import open_streets
from railbird.study.subgames import SpotOptions, find_player

if TYPE_CHECKING:
    from railbird.bots.range_mixes import RangeMixes
    from railbird.bots.spec import BotLike


def solve(
    spot: str | Hand | Solution | None = None,
    *,
    lock: "BotLike | None" = None,
    seat: str = "",
    lock_nodes: str | Sequence[str] = (),
    trust: float | None = None,
    target: float = DEFAULT_TARGET,
    iterations: int = DEFAULT_ITERATIONS,
    workers: int | None = None,
    memory: float | None = None,
    progress: Callable[[Progress], None] | None = None,
    **options: Any,
) -> Solution:
    """Solve a hand, a one-line spot, or `board`, `oop`, `ip`, `pot` and `stack`.

    `options` are the fields of `SpotOptions`. A `Solution` is solved further, in place.
    With a `seat` locked to a bot, or with nodes locked, the result has an `exploit`.
    """
    effort = Effort(target, iterations, workers, memory, progress)
    given = SpotOptions(**options)
    locks = [lock_nodes] if isinstance(lock_nodes, str) else list(lock_nodes)
    believed = 1.0 if trust is None else trust
    locked = lock is not None or bool(locks)
    check_locks(lock, seat, locks, trust, isinstance(spot, Solution) and bool(spot.exploit))

    if isinstance(spot, Solution):
        if named := [name.rstrip("_") for name, value in options.items() if value is not None]:
            raise UsageError(f"a solution keeps its game: solve anew to change {', '.join(named)}")
        subgame, bot = spot.subgame, _bot_for(lock, spot.subgame.record)
    else:
        record = given.record_of(spot)
        bot = _bot_for(lock, record)
        subgame = given.subgame(record, bot, seat)
    player = find_player(subgame.start, subgame.record, seat, bot.name) if bot else 0

    if isinstance(spot, Solution):
        solution = spot.advance(effort, exploit_too=not locked and trust is None)
    else:
        solution = Solution.of(
            subgame,
            effort,
            copies=EXPLOIT_COPIES if locked else 1,
            suits_alike=bot is None or bot.suits_alike,
            locks=locks,
        )
    if bot is not None:
        solution.lock_seat(player, bot, bot.name, believed, effort, suits_alike=bot.suits_alike)
    elif locks:
        solution.lock_nodes(locks, believed, effort)
    elif trust is not None:
        solution.change_trust(trust, effort)
    return solution


def check_locks(
    lock: object, seat: str, locks: Sequence[str], trust: float | None, locked_before: bool = False
) -> None:
    if trust is not None and not 0 <= trust <= 1:
        raise UsageError(f"trust cannot be {trust:g}: it runs from 0, equilibrium, to 1")
    if lock is not None and locks:
        raise UsageError("lock a whole seat or some nodes, not both")
    if seat and lock is None:
        raise UsageError("a seat is for a bot to take: name one to lock it to")
    if trust is not None and lock is None and not locks and not locked_before:
        raise UsageError("trust is how far to believe a lock, and nothing is locked")


def preview(
    spot: str | Hand | None, lock: "BotLike | None", seat: str, memory: float | None, **options: Any
) -> dict[str, Any]:
    """What `solve` would start from, with the memory that it needs or its `refusal` to start."""
    given = SpotOptions(**options)
    record = given.record_of(spot)
    bot = _bot_for(lock, record)
    subgame = given.subgame(record, bot, seat)
    found = subgame.to_json()
    for player, weights in zip(found["players"], subgame.weights, strict=True):
        player["grid"] = Range(weights, subgame.variant).class_weights().round(3).tolist()
    streets = [subgame.street] if spot is None else open_streets(record)
    found |= {"streets": [street.label for street in streets], "bytes": None, "refusal": None}
    found["locked"] = bot and PLAYERS[find_player(subgame.start, record, seat, bot.name)]
    try:
        footprint = Footprint(
            BettingTree(subgame), subgame.symmetries, EXPLOIT_COPIES if bot else 1
        )
        found["bytes"] = footprint.bytes()
        footprint.check(memory)
    except TreeTooBig as refusal:
        found["refusal"] = str(refusal)
    return found


def _bot_for(lock: "BotLike | None", record: Hand) -> "RangeMixes | None":
    if lock is None:
        return None
    from railbird.bots.range_mixes import RangeMixes
    from railbird.bots.spec import BotSpec

    return RangeMixes(BotSpec.parse(lock).check_game(record.setup.variant))
