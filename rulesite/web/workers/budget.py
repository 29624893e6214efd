"""Inside a runner: stopping a request that has had its share of the processor."""

import os
import signal
import time
from collections.abc import Callable
from math import inf
from threading import Thread
from typing import TypeVar

from scenario_dsl.running.time_limit import Allowance, OutOfTime

T = TypeVar("T")

_TICK_SECONDS = 0.02
_allowance = Allowance(inf)


def watch(server: int) -> None:
    """Call it once, from the main thread. It also makes the runner leave Ctrl+C to its server."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    if os.name == "posix":  # Elsewhere, the closed pipe says that the server has gone.
        Thread(target=_end_with, args=[server], daemon=True).start()


def within(seconds: float, work: Callable[[], T]) -> T | None:
    """None if it needs more than that."""
    _allowance.left = seconds
    try:
        return _allowance.spend(work)
    except OutOfTime:
        return None


def finish_here() -> None:
    """A view calls this before it writes what must not be written twice."""
    _allowance.left = inf


def _end_with(server: int) -> None:
    while os.getppid() == server:
        time.sleep(_TICK_SECONDS)
    os._exit(0)  # Nobody is waiting for the answer.
