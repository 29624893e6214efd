"""Takes the choices that a script does not put into words, such as which cards pay a cost, in a
way that keeps its lines legal.
"""

from collections import deque
from collections.abc import Callable, Iterator, Sequence
from math import inf
from typing import TypeVar

from scenario_dsl.loading.scenario import Ways
from scenario_dsl.running import keeping
from scenario_dsl.running.script import Script

T = TypeVar("T")

MAX_TRIES = 100


def keeping_lines_legal(
    explore: Callable[[Ways], T], runs: Callable[[T], Sequence[Script]]
) -> tuple[T, bool]:
    """The exploration with the fewest departures from the usual way that blocks the least, and
    whether every other way was tried.
    """
    best, tried_all = _least_blocked(explore, runs)
    if in_vain := _kept_in_vain(runs(best)):
        return _least_blocked(lambda ways: explore({**ways, **in_vain}), runs)
    return best, tried_all


def _kept_in_vain(runs: Sequence[Script]) -> Ways:
    """A line that is refused however cards were kept for it is no reason to have kept them."""
    if not any(isinstance(note.event, keeping.Kept) for run in runs for note in run.assumed):
        return {}
    refused = set.intersection(*(set(run.refusals) for run in runs))
    skipped = (p.lines for p in runs[0].scenario._passages if p.action in refused)
    return {keeping.in_vain(line): "" for line in refused.union(*skipped)}


def _least_blocked(
    explore: Callable[[Ways], T], runs: Callable[[T], Sequence[Script]]
) -> tuple[T, bool]:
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
