"""Ends programs with all that they started, even when the process that ran them is killed.

For that, this file runs as a script. It reads `PID` for each program that starts and `-PID` for
each that has gone, and ends the rest when its input closes.
"""

import os
import signal
import sys
from contextlib import suppress
from typing import Any


def family_of(pid: int) -> list[Any]:
    """A process and its descendants, also those that have left its group."""
    import psutil

    with suppress(psutil.Error):
        parent = psutil.Process(pid)
        return [parent, *parent.children(recursive=True)]
    return []


def end_all(family: list[Any]) -> None:
    import psutil

    for member in family:
        with suppress(psutil.Error):
            member.kill()


def end_group(pid: int) -> None:
    """The group holds the descendants whose parents have gone."""
    if sys.platform != "win32":
        with suppress(ProcessLookupError, PermissionError):
            os.killpg(pid, signal.SIGKILL)


def _sweep_up() -> None:
    # A worker is killed with its descendants, so the janitor must not be one.
    if sys.platform != "win32" and os.fork():
        os._exit(0)
    running: set[int] = set()
    for pid in map(int, sys.stdin):
        (running.add if pid > 0 else running.discard)(abs(pid))
    for pid in running:
        end_all(family_of(pid))
        end_group(pid)


if __name__ == "__main__":
    _sweep_up()
