"""Noticing a call that has no time limit and drags on, at next to no cost for a quick one."""

import threading
import time
from collections.abc import Callable
from typing import Any, Final

LONG_SECONDS = 30.0
_LOOKS: Final = 30

_under_way: Final[list[Any]] = [None]
"""The latest call, until it ends. Two calls are told apart by identity."""
_looking: Final = [False]


def watched(call: Callable[[Any], Any], given: object, on_long: Callable[[], None]) -> Any:
    _under_way[0] = [on_long]
    if not _looking[0]:
        _post_lookout()
    try:
        return call(given)
    finally:
        _under_way[0] = None


def _post_lookout() -> None:
    _looking[0] = True
    threading.Thread(target=_look_out, daemon=True).start()


def _look_out() -> None:
    """It counts looks and not seconds, so Ctrl-Z or a closed lid is nobody's time."""
    seen, looks = None, 0
    while True:
        time.sleep(LONG_SECONDS / _LOOKS)
        call = _under_way[0]
        if call is None:
            break
        looks = looks + 1 if call is seen else 0
        seen = call
        if looks == _LOOKS:
            call[0]()
    _looking[0] = False
    if _under_way[0] is not None:  # It began as we left.
        _post_lookout()
