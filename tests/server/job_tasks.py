"""Tasks for the tests of jobs, in a module that a worker can import."""

import os
import time

from railbird.errors import RailbirdError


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
