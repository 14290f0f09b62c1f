"""One solver process: answers calls from `SolverPool` until the server closes the pipe."""

import os
import pickle
import signal
import sys
import threading
import traceback
from collections.abc import Callable
from queue import SimpleQueue
from typing import Any

Calls = SimpleQueue[tuple[Callable[..., object], tuple[Any, ...]]]


def serve() -> None:
    # A stop signal reaches the whole process group, but requests in flight still need answers.
    for stop in (signal.SIGINT, signal.SIGTERM):
        signal.signal(stop, signal.SIG_IGN)
    if sys.platform != "win32":
        signal.signal(signal.SIGHUP, signal.SIG_IGN)
        os.nice(10)
    calls = Calls()
    threading.Thread(target=_answer, args=[calls], daemon=True).start()
    # Reading goes on during the work, so that the process ends as soon as the server has gone.
    try:
        while True:
            calls.put(pickle.load(sys.stdin.buffer))
    except EOFError:
        os._exit(0)


def _answer(calls: Calls) -> None:
    try:
        while True:
            work, args = calls.get()
            try:
                answer = True, work(*args)
            except Exception as error:
                error.add_note(traceback.format_exc())
                answer = False, error
            sys.stdout.buffer.write(pickle.dumps(answer))
            sys.stdout.buffer.flush()
    except BrokenPipeError:
        pass
    except Exception:
        traceback.print_exc()
    finally:
        # The pool would otherwise wait for ever for this answer.
        os._exit(1)


if __name__ == "__main__":
    serve()
