"""The process of one job. The task comes on standard input, and JSON lines go back.

The end of standard input stops the task as Ctrl-C would, so no job outlives a killed server.
"""

import _thread
import json
import os
import pickle
import signal
import sys
import threading
import time
from typing import Final

from railbird.errors import RailbirdError

_REPORT_SECONDS: Final = 0.1


def main() -> None:
    channel = os.fdopen(os.dup(1), "w", encoding="ascii")
    os.dup2(2, 1)  # Whatever the task prints must not mix with its reports.
    signal.signal(signal.SIGINT, signal.default_int_handler)  # A shell's `&` would ignore it.

    main_thread, quiet_until = threading.get_ident(), 0.0

    def send(kind: str, value: object) -> None:
        print(json.dumps([kind, value], allow_nan=False), file=channel, flush=True)

    def report(progress: object) -> None:
        nonlocal quiet_until
        if time.monotonic() >= quiet_until:
            quiet_until = time.monotonic() + _REPORT_SECONDS
            send("running", progress)

    def stop_at_end_of_input() -> None:
        os.read(0, 1)
        if hasattr(signal, "pthread_kill"):  # Only a real signal ends a wait for workers.
            signal.pthread_kill(main_thread, signal.SIGINT)
        else:
            _thread.interrupt_main()

    try:
        task = pickle.load(sys.stdin.buffer)
        threading.Thread(target=stop_at_end_of_input, daemon=True).start()
        send("done", task(report))
    except (KeyboardInterrupt, BrokenPipeError, EOFError, pickle.UnpicklingError):
        pass
    except RailbirdError as error:
        send("failed", str(error))
    except OSError as error:
        send("failed", f"the server's disk refused: {error.strerror}")
    finally:
        signal.signal(signal.SIGINT, signal.SIG_IGN)


if __name__ == "__main__":
    main()
