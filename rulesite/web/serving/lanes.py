"""Who gets a worker next."""

from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from heapq import heappop, heappush
from itertools import count
from queue import SimpleQueue
from threading import Lock
from typing import Generic, TypeVar

W = TypeVar("W")

#: In arrivals: how far a judge's request moves up, and how far one moves back if its client already
#: has a place. Not outright precedence, under which busy judges would starve the players.
_HEAD_START = _SETBACK = 20


class LaneFullError(Exception):
    pass


class Lane(Generic[W]):
    """A queue for some workers: judges get a head start, and no client can crowd out another.

    Whoever waits holds one of the server's threads, so there is only so much `room`.
    Past it, `spare` places are kept for clients that have none, and as many again for judges.
    """

    def __init__(self, workers: Sequence[W], room: int, spare: int) -> None:
        self._idle = list(workers)
        self._room, self._spare = room, spare
        self._places: Counter[str] = Counter()
        self._waiting: list[tuple[int, int, SimpleQueue[W]]] = []
        self._arrivals = count()
        self._lock = Lock()

    @property
    def is_busy(self) -> bool:
        return not self._idle

    @contextmanager
    def place(self, client: str, *, judge: bool, first: bool = False) -> Iterator[W]:
        """Those who are to go `first` do so in order of arrival, ahead of all others."""
        worker = self._join(client, judge, first).get()
        try:
            yield worker
        finally:
            self._leave(client, worker)

    def _join(self, client: str, judge: bool, first: bool) -> SimpleQueue[W]:
        handed: SimpleQueue[W] = SimpleQueue()
        with self._lock:
            held = self._places[client]
            if self._places.total() >= self._room_for(judge, held):
                raise LaneFullError
            self._places[client] += 1
            if self._idle:
                handed.put(self._idle.pop())
            else:
                arrival = next(self._arrivals)
                heappush(self._waiting, (_rank(arrival, judge, first, held), arrival, handed))
        return handed

    def _room_for(self, judge: bool, places_held: int) -> int:
        if judge:
            return self._room + 2 * self._spare
        return self._room if places_held else self._room + self._spare

    def _leave(self, client: str, worker: W) -> None:
        with self._lock:
            self._places -= Counter([client])
        self.add(worker)

    def add(self, worker: W) -> None:
        with self._lock:
            if self._waiting:
                heappop(self._waiting)[-1].put(worker)
            else:
                self._idle.append(worker)


def _rank(arrival: int, judge: bool, first: bool, places_held: int) -> int:
    if first:
        return -1 - _HEAD_START
    if judge:
        return arrival - _HEAD_START
    return arrival + _SETBACK if places_held else arrival
