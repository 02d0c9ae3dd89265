"""The one loop of long play: its workers, its progress, and its result however it ends."""

from collections.abc import Callable, Generator, Iterable
from contextlib import closing
from time import perf_counter
from typing import TypeVar

from railbird.bots.spec import BotSpec
from railbird.errors import Interrupted, WorkersLost
from railbird.workers.pool import Pool

Result = TypeVar("Result")
Progress = Callable[[int], None]
"""Called with each further number of hands, or tournaments, that is finished."""
Playing = Generator[int, None, None]


def pool_for(bots: Iterable[BotSpec], workers: int | None, scheduler: str | None) -> Pool:
    """Bots given as objects stay in this process, where a debugger or a closure reaches them."""
    live = any(bot.is_live_code for bot in bots)
    return Pool(1 if workers is None and live else workers, scheduler)


def run(
    pool: Pool, playing: Playing, result: Callable[[float, bool], Result], progress: Progress | None
) -> Result:
    """`playing` yields its progress. `result` is told the seconds, and if play was cut short."""
    started = perf_counter()
    with pool, closing(playing):
        try:
            for played in playing:
                if progress is not None:
                    progress(played)
        except KeyboardInterrupt:
            raise Interrupted(result(perf_counter() - started, True)) from None
        except WorkersLost as lost:
            lost.result = result(perf_counter() - started, True)
            raise
        return result(perf_counter() - started, False)
