"""Takes the choices that a script does not put into words, such as which cards pay a cost, in a
way that keeps its lines legal.
"""

from collections import deque
from collections.abc import Callable, Iterator, Sequence
from math import inf
from typing import TypeVar

from scenario_dsl.scenario import Ways
from scenario_dsl.script import Script

T = TypeVar("T")

MAX_TRIES = 100


def keeping_lines_legal(
    explore: Callable[[Ways], T], runs: Callable[[T], Sequence[Script]]
) -> tuple[T, bool]:
    """The exploration with the fewest departures from the usual way that blocks the least, and
    whether every other way was tried.
    """
    best = explore({})
    least = _blocked(runs(best))
    todo = deque(_one_changed(runs(best)))
    tried: list[Ways] = [{}]
    while todo and least != [inf]:
        if (ways := todo.popleft()) in tried:
            continue
        if len(tried) > MAX_TRIES:
            return best, False
        tried.append(ways)
        other = explore(ways)
        if (blocked := _blocked(runs(other))) > least:
            best, least = other, blocked
            todo.clear()
        todo += _one_changed(runs(other))
    return best, True


def _blocked(runs: Sequence[Script]) -> list[float]:
    """Greater is better: the first line that is blocked comes later, or there is none."""
    return [*sorted(line for run in runs for line in run.blocked), inf]


def _one_changed(runs: Sequence[Script]) -> Iterator[Ways]:
    """The latest choice first, as it is the likeliest cause."""
    for run in (run for run in runs if run.blocked):
        for place, decision in reversed(run.unspoken.items()):
            if place[0] <= max(run.blocked):
                yield from ({**run.scenario._ways, place: way} for way in list(decision.ways)[1:])
