"""One solver process: answers calls from `SolverPool` until the server closes the pipe."""

import os
import pickle
import signal
import sys
import traceback
from contextlib import suppress


def serve() -> None:
    # A stop signal reaches the whole process group, but requests in flight still need answers.
    for stop in (signal.SIGINT, signal.SIGTERM):
        signal.signal(stop, signal.SIG_IGN)
    if sys.platform != "win32":
        os.nice(10)
    with suppress(EOFError, BrokenPipeError):
        while True:
            work, args = pickle.load(sys.stdin.buffer)
            try:
                answer = True, work(*args)
            except Exception as error:
                error.add_note(traceback.format_exc())
                answer = False, error
            sys.stdout.buffer.write(pickle.dumps(answer))
            sys.stdout.buffer.flush()


if __name__ == "__main__":
    serve()
