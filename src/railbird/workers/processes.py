"""Worker processes, from loky: Ctrl-C is their parent's to hear, and none outlives it."""

import _thread
import os
import signal
import sys
import threading
import time
from collections.abc import Iterator
from concurrent.futures import Executor
from contextlib import contextmanager
from multiprocessing.connection import Connection


def start_workers(count: int) -> Executor:
    from loky import ProcessPoolExecutor

    executor: Executor = ProcessPoolExecutor(
        count,
        initializer=prepare_worker,
        initargs=(os.getpid(),),
        env={"OPENBLAS_NUM_THREADS": "1"},
    )
    return executor


def stop_workers(executor: Executor) -> None:
    tasks = executor._call_queue  # type: ignore[attr-defined]
    executor.shutdown(wait=True, kill_workers=True)  # type: ignore[call-arg]
    # loky does not wait for the thread that sends tasks. Cut off at exit, it causes a warning.
    if tasks._thread is not None:
        tasks._reader.close()  # It may be stuck on a large task that nobody is left to read.
        tasks._thread.join(timeout=2)


@contextmanager
def ctrl_c_held() -> Iterator[None]:
    """Workers inherit the hold, so Ctrl-C cannot make one print a traceback while it starts."""
    if sys.platform == "win32":
        yield
        return
    from multiprocessing import resource_tracker

    resource_tracker.ensure_running()  # Starting it later would end the hold.
    before = signal.pthread_sigmask(signal.SIG_BLOCK, {signal.SIGINT})
    try:
        yield
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, before)


@contextmanager
def interrupted_by(line: Connection) -> Iterator[None]:
    """In a worker: anything that comes on this line is a Ctrl-C, which it otherwise never hears."""
    asked = threading.Event()

    def interrupt(*_: object) -> None:
        if asked.is_set():  # The terminal's own Ctrl-C is for the parent.
            asked.clear()
            raise KeyboardInterrupt

    def listen(main_thread: int) -> None:
        line.poll(None)
        asked.set()
        if hasattr(signal, "pthread_kill"):  # Only a real signal ends a wait for workers.
            signal.pthread_kill(main_thread, signal.SIGINT)
        else:
            _thread.interrupt_main()

    signal.signal(signal.SIGINT, interrupt)
    if sys.platform != "win32":
        signal.pthread_sigmask(signal.SIG_UNBLOCK, {signal.SIGINT})
    threading.Thread(target=listen, args=(threading.get_ident(),), daemon=True).start()
    try:
        yield
    finally:
        signal.signal(signal.SIGINT, signal.SIG_IGN)


def prepare_worker(parent: int) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # The parent hears Ctrl-C and stops us.
    if os.name == "posix":
        threading.Thread(target=_exit_when_orphaned, args=(parent,), daemon=True).start()


def _exit_when_orphaned(parent: int) -> None:
    while os.getppid() == parent:
        time.sleep(1)
    os._exit(1)
