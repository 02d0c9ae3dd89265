"""Tasks for the tests of jobs, in a module that a worker can import."""

import os
import time
from contextlib import suppress

from railbird.errors import RailbirdError
from railbird.workers.jobs import Unfinished, stop_deferred


def whoami(report):
    print("this must not reach the reports")
    return os.getpid()


def refuse(report):
    raise RailbirdError("no such player")


def crash(report):
    os._exit(3)


def linger(farewell, report):
    try:
        report("asleep")
        time.sleep(600)
    finally:
        farewell.write_text("tidied up")


def stubborn(report):
    while True:
        with suppress(KeyboardInterrupt):
            report(os.getpid())
            time.sleep(600)


def wind_down(report):
    """Once stopped, it needs longer than the usual kill allows."""
    with stop_deferred() as stop:
        while not stop.wait(0.01):
            report("working")
        time.sleep(0.5)
    return Unfinished("a part")


def await_file(path, report):
    report(os.getpid())
    while not path.exists():
        time.sleep(0.01)


def stall_after_a_trial(plan, path, report):
    """A sweep that cannot end by itself, however fast the machine."""
    from railbird.tuning.sweeping.sweep import run_sweep

    run_sweep(plan, path, workers=1, progress=lambda study: study.searched and time.sleep(600))
