"""Programs for the tests: a few lines of Python in a process of their own."""

import shlex
import sys
import time
from pathlib import Path

import psutil

from railbird import Action

_FRAME = """
import json, os, sys, time

def say(**answer):
    print(json.dumps(answer))

def note(text, file="pids"):
    with open(file, "a") as notes:
        print(text, file=notes)

def spawn(**options):
    import subprocess
    note(subprocess.Popen([sys.executable, "-c", "import time; time.sleep(99)"], **options).pid)

note(os.getpid())
{start}
turns = 0
for line in sys.stdin:
    message = json.loads(line)
    {hear}
    if message["turn"]:
        turns += 1
        {act}
{end}
"""
CALL = "say(action='call')"


def caller(view):
    return Action.call()


def scripted(act=CALL, *, start="", hear="", end="", name="mine", kind="cmd"):
    """A `BOT`, whose script is written to the current folder."""
    Path(f"{name}.py").write_text(_FRAME.format(start=start, hear=hear, act=act, end=end))
    return f"{kind}:{shlex.quote(sys.executable)} -S {name}.py"


def started():
    """The programs that have started in the current folder, and what they spawned."""
    return [int(pid) for pid in Path("pids").read_text().split()] if Path("pids").exists() else []


def is_running(pid):
    try:
        return psutil.Process(pid).status() != psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return False


def soon(condition):
    deadline = time.monotonic() + 30
    while not condition() and time.monotonic() < deadline:
        time.sleep(0.02)
    return condition()


def all_gone():
    """A kill takes a moment to land."""
    return started() and soon(lambda: not any(map(is_running, started())))
