"""Stopping work that has had its share of the processor, in any thread and on any platform.

Counting steps is not enough: on a crowded board, one step can take minutes. Timer signals do not
exist on Windows, and reach only the main thread. So a watchdog raises an exception in the thread.
"""

import os
import sys
import time
from collections.abc import Callable
from math import inf
from threading import Lock, Thread, get_ident
from typing import TypeVar

from rules_text.errors import InputError
from scenario_dsl.loading import Line, Scenario
from scenario_dsl.syntax import Mistake

T = TypeVar("T")

#: Processor time, so that a busy machine does not make a small run look long.
MAX_SECONDS = 20
_SETTING = "RULESITE_SCENARIO_SECONDS"
_TICK_SECONDS = 0.02
#: These hold no lock and write nothing, so work can be dropped anywhere within them.
_STOPPABLE = ("engine.", "scenario_dsl.")


class OutOfTime(BaseException):
    """Not an `Exception`, so that nothing on its way takes it for an error of its own."""


class TimeAllowance:
    """Processor time, to be spent at once or in parts. One may be spent within another."""

    def __init__(self, seconds: float) -> None:
        self.left = seconds

    def spend(self, work: Callable[[], T]) -> T:
        """Raises `OutOfTime` if this allowance runs out, or one that it is spent within."""
        if self.left < 0:
            raise OutOfTime
        entry = (get_ident(), self)
        if entry in _watchdog.spending:
            return work()
        try:
            _watchdog.add(entry)
            return work()
        finally:
            _watchdog.remove(entry)


class ScenarioTime:
    """What one scenario may take. Running out of it is an error in that scenario alone."""

    def __init__(self, scenario: Scenario) -> None:
        self._scenario = scenario
        self._seconds = _seconds_allowed()
        self._allowance = TimeAllowance(self._seconds)

    def spend(self, work: Callable[[], T]) -> T:
        try:
            return self._allowance.spend(work)
        except OutOfTime:
            if self._allowance.left >= 0:
                raise
        place = Line(None, self._scenario.case_line or self._scenario.line, 1, "")
        message = (
            f"“{self._scenario.title}” takes too long to work out: "
            f"the limit is {self._seconds:g} seconds of processor time."
        )
        advice = "Leave out the cards that play no part, and state the rolls and choices."
        raise self._scenario.source.error(Mistake(place, message, advice))


def _seconds_allowed() -> float:
    typed = os.environ.get(_SETTING) or str(MAX_SECONDS)
    if not typed.replace(".", "", 1).isdecimal():
        raise InputError(f"{_SETTING} must be a number of seconds, or 0 for no limit.")
    return float(typed) or inf


class _Watchdog:
    """Its thread runs only while something is being spent."""

    def __init__(self) -> None:
        self.spending: set[tuple[int, TimeAllowance]] = set()
        self._lock = Lock()
        self._thread: Thread | None = None

    def add(self, entry: tuple[int, TimeAllowance]) -> None:
        with self._lock:
            self.spending.add(entry)
            if not (self._thread and self._thread.is_alive()):  # A fork leaves it behind.
                self._thread = Thread(target=self._watch, daemon=True)
                self._thread.start()

    def remove(self, entry: tuple[int, TimeAllowance]) -> None:
        with self._lock:
            self.spending.discard(entry)

    def _watch(self) -> None:
        now = time.process_time()
        while True:
            time.sleep(_TICK_SECONDS)
            with self._lock:
                if not self.spending:
                    self._thread = None
                    return
                before, now = now, time.process_time()
                self._charge(now - before)

    def _charge(self, seconds: float) -> None:
        """Only Linux shows a thread another's clock, so those at work share the process's."""
        share = seconds / len({thread for thread, _ in self.spending})
        for thread, allowance in self.spending:
            allowance.left -= share
            if allowance.left < 0:
                _stop(thread)


def _stop(thread: int) -> None:
    """A thread that is not where it can be stopped is tried again at the next tick."""
    import ctypes  # Few runs come to this, and every one would wait for it.

    frame = sys._current_frames().get(thread)
    module = frame.f_globals.get("__name__", "") if frame else ""
    if module.startswith(_STOPPABLE) and module != __name__:
        raising = ctypes.py_object(OutOfTime)
        ctypes.pythonapi.PyThreadState_SetAsyncExc(ctypes.c_ulong(thread), raising)


_watchdog = _Watchdog()
