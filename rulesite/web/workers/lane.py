"""A queue for some runners: judges get a head start, and no client can crowd out another."""

from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from heapq import heappop, heappush
from itertools import count
from queue import SimpleQueue
from threading import Lock
from typing import Generic, TypeVar

R = TypeVar("R")

#: In arrivals: how far a judge's request moves up, and how far one moves back if its client already
#: has a place. Not outright precedence, under which busy judges would starve the players.
_HEAD_START = _SETBACK = 20


class LaneFullError(Exception):
    pass


class Lane(Generic[R]):
    """Whoever waits holds one of the server's threads, so there is only so much `room`.

    Past it, `spare` places are kept for clients that have none, and as many again for judges.
    """

    def __init__(self, runners: Sequence[R], room: int, spare: int) -> None:
        self._idle = list(runners)
        self._room, self._spare = room, spare
        self._places: Counter[str] = Counter()
        self._waiting: list[tuple[int, int, SimpleQueue[R]]] = []
        self._arrivals = count()
        self._lock = Lock()

    @property
    def is_busy(self) -> bool:
        return not self._idle

    @contextmanager
    def turn(self, client: str, *, judge: bool, first: bool = False) -> Iterator[R]:
        """Those who are to go `first` do so in order of arrival, ahead of all others."""
        runner = self._join(client, judge, first).get()
        try:
            yield runner
        finally:
            self._leave(client, runner)

    def _join(self, client: str, judge: bool, first: bool) -> SimpleQueue[R]:
        handed: SimpleQueue[R] = SimpleQueue()
        with self._lock:
            held = self._places[client]
            if self._places.total() >= self._room + self._spare * (2 if judge else not held):
                raise LaneFullError
            self._places[client] += 1
            if self._idle:
                handed.put(self._idle.pop())
            else:
                arrival = next(self._arrivals)
                rank = arrival - _HEAD_START if judge else arrival + _SETBACK * bool(held)
                heappush(self._waiting, (-1 - _HEAD_START if first else rank, arrival, handed))
        return handed

    def _leave(self, client: str, runner: R) -> None:
        with self._lock:
            self._places -= Counter([client])
        self.add(runner)

    def add(self, runner: R) -> None:
        with self._lock:
            if self._waiting:
                heappop(self._waiting)[-1].put(runner)
            else:
                self._idle.append(runner)
