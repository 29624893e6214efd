"""Inside a runner: stopping a request that has had its share of the processor."""

import os
import signal
import time
from _thread import interrupt_main
from collections.abc import Iterator
from contextlib import contextmanager
from math import inf
from threading import Thread
from types import FrameType

_TICK_SECONDS = 0.02
#: These hold no lock and write nothing, so a request can be dropped anywhere within them.
_STOPPABLE = ("engine.", "scenario_dsl.")

_deadline = inf


class OverBudget(BaseException):
    """Not an `Exception`, so that Flask does not make an error page of it."""


def watch(server: int) -> None:
    """Call it once, from the main thread. It also makes the runner leave Ctrl+C to its server."""
    signal.signal(signal.SIGINT, _stop)
    Thread(target=_tick, args=[server], daemon=True).start()  # Windows has no timer signal.


@contextmanager
def limited_to(seconds: float) -> Iterator[None]:
    """Processor time, so that a busy machine does not make a small run look long."""
    global _deadline
    _deadline = time.process_time() + seconds
    try:
        yield
    finally:
        finish_here()


def finish_here() -> None:
    """A view calls this before it writes what must not be written twice."""
    global _deadline
    _deadline = inf


def _tick(server: int) -> None:
    while True:
        time.sleep(_TICK_SECONDS)
        if os.name == "posix" and os.getppid() != server:
            os._exit(0)  # Nobody is waiting for the answer. Elsewhere, the closed pipe says so.
        if time.process_time() > _deadline:
            interrupt_main()


def _stop(_signal: int, frame: FrameType | None) -> None:
    module = frame.f_globals.get("__name__", "") if frame else ""
    if time.process_time() > _deadline and module.startswith(_STOPPABLE):
        raise OverBudget
