"""A process beside the server that calls functions for it, and can stop one that takes too long.

Both ends are here: `Worker` for the server, and `main` for the process. Calls and their results are
pickled over its standard streams. It knows nothing of requests or pages.
"""

import os
import pickle
import signal
import subprocess
import sys
import time
import traceback
from collections.abc import Callable
from contextlib import suppress
from math import inf
from threading import Thread
from typing import TypeVar

from rules_text.errors import InputError
from scenario_dsl.running import OutOfTime, TimeAllowance

T = TypeVar("T")

_TICK_SECONDS = 0.02


class WorkerLostError(Exception):
    """The worker's process ended before it answered."""


class TooLongError(Exception):
    """The call was stopped, as it had used its seconds of the processor."""


class Worker:
    """For one thread at a time. Its process ends when the pipe closes, however the server ends."""

    def __init__(self, niceness: int = 0) -> None:
        self._niceness = niceness
        self._process: subprocess.Popen[bytes] | None = None

    def start(self) -> subprocess.Popen[bytes]:
        if self._process is None or self._process.poll() is not None:
            self.stop()
            # Not `multiprocessing`: forking is unsafe among threads, and spawning would run the
            # WSGI server's own main module again.
            self._process = subprocess.Popen(
                [sys.executable, "-P", "-m", __name__, str(self._niceness), str(os.getpid())],
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                env=os.environ | {"PYTHONPATH": os.pathsep.join(sys.path)},
            )
        return self._process

    def call(
        self, job: Callable[[], T], seconds: float = inf, prepare: Callable[[], None] | None = None
    ) -> T:
        """Gives what the job gives, or raises its `InputError`. `prepare` is off the clock."""
        sent = pickle.dumps((job, seconds, prepare))
        try:
            process = self.start()
            assert process.stdin and process.stdout
            process.stdin.write(sent)
            process.stdin.flush()
            kind, value = pickle.load(process.stdout)
        except (OSError, EOFError, pickle.UnpicklingError) as error:
            self.stop()
            raise WorkerLostError from error
        if kind == "too long":
            raise TooLongError
        if kind == "refused":
            raise _rebuilt(*value)
        if kind == "fault":
            raise RuntimeError(f"A call failed in a worker:\n{value}")
        result: T = value
        return result

    def stop(self) -> None:
        process, self._process = self._process, None
        if process:
            with suppress(OSError), process:  # Closes its pipes, and waits for it.
                process.kill()


def _rebuilt(kind: type[InputError], attributes: dict[str, object]) -> InputError:
    """Pickle by itself would call the class with the message, which not every subclass takes."""
    error = kind.__new__(kind, attributes["message"])
    vars(error).update(attributes)
    return error


def main(niceness: int, server: int) -> None:
    """Answers one call after another until the server goes."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl+C is the server's to act on.
    if sys.platform != "win32":  # There, the closed pipe says that the server has gone.
        os.nice(niceness)
        Thread(target=_end_with, args=[server], daemon=True).start()
    calls, replies = sys.stdin.buffer, sys.stdout.buffer
    sys.stdout = sys.stderr
    with suppress(EOFError, BrokenPipeError):
        while True:
            replies.write(_reply(*pickle.load(calls)))
            replies.flush()


def _reply(job: Callable[[], object], seconds: float, prepare: Callable[[], None] | None) -> bytes:
    try:
        if prepare:
            prepare()
        return pickle.dumps(("done", TimeAllowance(seconds).spend(job)))
    except OutOfTime:
        return pickle.dumps(("too long", None))
    except InputError as error:
        return pickle.dumps(("refused", (type(error), vars(error))))
    except Exception:
        return pickle.dumps(("fault", traceback.format_exc()))


def _end_with(server: int) -> None:
    while os.getppid() == server:
        time.sleep(_TICK_SECONDS)
    os._exit(0)  # Nobody is waiting for the answer.


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
