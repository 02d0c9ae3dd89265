"""A running program: lines in, lines out, and nothing left when it stops."""

import gc
import os
import signal
import subprocess
import sys
from collections import deque
from contextlib import suppress
from functools import cache
from io import BufferedReader, FileIO
from threading import Thread, current_thread
from typing import Any, Final, cast

from railbird.bots.programs import janitor
from railbird.bots.programs.command import Command
from railbird.bots.shot_clock import Forfeit, say
from railbird.errors import RailbirdError
from railbird.text import printable

LONGEST_ANSWER: Final = 1 << 16
MOST_CHATTER: Final = 1 << 18
"""Bytes of standard error between two messages."""
_DYING_SECONDS: Final = 2.0
"""A process that is on its way out is waited for no longer."""
_LONGEST_REMARK: Final = 4096
_LAST_WORDS: Final = 12
_FEW: Final = 16
# Ctrl-C is ours to hear, and a group can be ended as one.
_APART: Final[dict[str, Any]] = {
    "start_new_session": True,
    "creationflags": getattr(subprocess, "CREATE_NEW_PROCESS_GROUP", 0),
}

_running: Final[set[int]] = set()
_crowd = _FEW


class ProgramProcess:
    """Reading and writing block, so they belong on a clock."""

    def __init__(self, command: Command, name: str) -> None:
        _clear_out()
        self._name: Final = name
        self._janitor: Final = _janitor_of(os.getpid())
        try:
            self._child: Final = subprocess.Popen(
                [command.find(), *command.words[1:]],
                cwd=command.folder,
                env={"PYTHONUNBUFFERED": "1", **os.environ},
                bufsize=0,
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                stderr=subprocess.PIPE,
                **_APART,
            )
        except (OSError, RailbirdError) as error:
            raise Forfeit(f"could not be started: {error}") from None
        self._report(self._child.pid)
        _running.add(self._child.pid)
        self._input: Final = cast(FileIO, self._child.stdin)
        self._output: Final = cast(FileIO, self._child.stdout)
        self.unread = b""
        self._chatter = 0
        self._flooded = False
        self._last_words: Final[deque[str]] = deque(maxlen=_LAST_WORDS)
        self._family: list[Any] = []
        self._relay: Final = Thread(target=self._relay_remarks, daemon=True)
        self._reaper: Final = Thread(target=self._reap, daemon=True)
        self._relay.start()
        self._reaper.start()

    def send(self, lines: bytes) -> None:
        """A program that has gone is found out when it is next read, however the two race."""
        self._chatter = 0
        with suppress(OSError):
            while lines:
                lines = lines[self._input.write(lines) :]

    def ask(self, lines: bytes) -> bytes:
        """Its next line that is not blank."""
        self.send(lines)
        read = len(self.unread)
        while True:
            line, ended, rest = self.unread.lstrip().partition(b"\n")
            if ended:
                self.unread = rest.lstrip()
                # Once it has crashed, nothing leads to a child that has left its group.
                self._family = self._family or self._living_family()
                return line
            if read > LONGEST_ANSWER:
                raise Forfeit(f"flooded standard output: {LONGEST_ANSWER:,} bytes held no answer")
            more = self._output.read(LONGEST_ANSWER)
            if not more:
                raise Forfeit(self._ending())
            self.unread, read = line + more, read + len(more)

    def dismiss(self) -> None:
        """End its input, which asks it to exit."""
        if not self._input.closed:
            self._family += self._living_family()
            self._input.close()

    def stop(self, seconds: float) -> None:
        """It has that long to exit by itself."""
        self.dismiss()
        _await(self._reaper, seconds)
        status = self._child.returncode
        janitor.end_all(self._family + self._living_family())
        _await(self._reaper)
        _await(self._relay)
        self._output.close()
        if seconds and status is None:
            _say_once(
                f"{self._name} does not exit when its input ends, so each table waits for it."
            )
        elif seconds and status:
            _say_once(f"{self._name} exited with status {status} after its last turn at a table.")

    def _living_family(self) -> list[Any]:
        return janitor.family_of(self._child.pid) if self._child.returncode is None else []

    def _reap(self) -> None:
        self._child.wait()
        janitor.end_group(self._child.pid)  # Its children would keep the pipes open.
        janitor.end_all(self._family)
        self._report(-self._child.pid)
        _running.discard(self._child.pid)

    def _report(self, pid: int) -> None:
        with suppress(OSError):
            cast(FileIO, self._janitor.stdin).write(b"%d\n" % pid)

    def _relay_remarks(self) -> None:
        with BufferedReader(cast(FileIO, self._child.stderr)) as remarks:
            while remark := remarks.readline(_LONGEST_REMARK):
                self._chatter += len(remark)
                if self._chatter > MOST_CHATTER:
                    self._flooded = True
                    janitor.end_all(self._living_family())
                    return
                text = printable(remark.decode(errors="replace").rstrip().expandtabs(4))
                self._last_words.append(text[:200])
                with suppress(OSError, ValueError):  # Ours is closed, and it must still be read.
                    sys.stderr.write(f"{self._name}: {text}\n")

    def _ending(self) -> str:
        _await(self._reaper)
        status = self._child.returncode
        if status is None:
            return "closed its standard output"
        _await(self._relay)
        if self._flooded:
            return f"flooded standard error: more than {MOST_CHATTER:,} bytes in one turn"
        if status < 0:
            cause = f"was killed by signal {-status} ({signal.strsignal(-status)})."
        elif status:
            cause = f"exited with status {status}."
        else:
            cause = "exited. A program plays on until its input ends."
        words = "".join([f"\n  {line}" for line in self._last_words.copy() if line])
        return f"{cause} Its last words:{words}" if words else cause


@cache
def _say_once(news: str) -> None:
    say(news)


def _await(thread: Thread, seconds: float = _DYING_SECONDS) -> None:
    if thread is not current_thread():  # The collector may drop a table on any thread.
        thread.join(seconds)


@cache
def _janitor_of(owner: int) -> "subprocess.Popen[bytes]":
    """Nobody else holds its input, so that closes however `owner` ends."""
    started = subprocess.Popen(
        [sys.executable, "-P", janitor.__file__],
        bufsize=0,
        stdin=subprocess.PIPE,
        stdout=subprocess.DEVNULL,
        stderr=subprocess.DEVNULL,
        **_APART,
    )
    if sys.platform != "win32":
        started.wait()  # Until it has forked.
    return started


def _clear_out() -> None:
    """A program stops when its table is dropped, but a table in a cycle waits for the collector."""
    global _crowd
    _crowd = min(_crowd, _FEW + 2 * len(_running))
    if len(_running) >= _crowd:
        gc.collect()
        _crowd = _FEW + 2 * len(_running)
