"""Noticing a call that has no time limit and drags on, at next to no cost for a quick one."""

import threading
import time
from collections.abc import Callable
from typing import Any, Final

LONG_SECONDS = 30.0
_LOOKS: Final = 30


class _Lookout:
    def __init__(self) -> None:
        self.calls = 0
        self.on_long: Callable[[], None] | None = None  # Of the latest call, until it ends.
        self.looking = False

    def post(self) -> None:
        self.looking = True
        threading.Thread(target=self._look, daemon=True).start()

    def _look(self) -> None:
        """It counts looks and not seconds, so Ctrl-Z or a closed lid is nobody's time."""
        seen, looks = 0, 0
        while True:
            time.sleep(LONG_SECONDS / _LOOKS)
            on_long = self.on_long
            if on_long is None:
                break
            looks = looks + 1 if self.calls == seen else 0
            seen = self.calls
            if looks == _LOOKS:
                on_long()
        self.looking = False
        if self.on_long is not None:  # It began as we left.
            self.post()


_LOOKOUT: Final = _Lookout()


def watched(call: Callable[[Any], Any], given: object, on_long: Callable[[], None]) -> Any:
    _LOOKOUT.calls += 1
    _LOOKOUT.on_long = on_long
    if not _LOOKOUT.looking:
        _LOOKOUT.post()
    try:
        return call(given)
    finally:
        _LOOKOUT.on_long = None
