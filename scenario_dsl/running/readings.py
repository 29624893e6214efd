"""Which other readings of the rule questions, alone or together, would change a ruling."""

from collections import deque
from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import NamedTuple

from rules_text.errors import InputError
from scenario_dsl.running.exploration import Exploration

#: Every way of reading eight questions together.
MAX_COMBINATIONS = 256

Readings = dict[str, str]


class Rival(NamedTuple):
    """Readings that change the ruling, of which none can be left out."""

    readings: Readings
    #: The scenario under them or, if it could not be worked out, why not.
    exploration: Exploration | None
    problem: str | None = None


def rivals(
    main: Exploration,
    questions: Mapping[str, Sequence[str]],
    explore: Callable[[Readings], Exploration],
) -> Iterator[Rival]:
    """Fewest questions first. A reading that changes nothing alone may do so with another, and may
    lead to a question that the main run never met.
    """
    found: list[Readings] = []
    tried: set[frozenset[tuple[str, str]]] = set()
    todo = deque(_one_more({}, main, questions))
    while todo:
        changed = todo.popleft()
        if frozenset(changed.items()) in tried or any(f.items() <= changed.items() for f in found):
            continue
        tried.add(frozenset(changed.items()))
        if len(tried) > MAX_COMBINATIONS:
            limit = (
                f"Only {MAX_COMBINATIONS} ways of reading the rule questions together are tried."
            )
            yield Rival(changed, None, limit)
            return
        try:
            exploration = explore({**main.readings, **changed})
        except InputError as error:
            found.append(changed)
            yield Rival(changed, None, error.message)
            if len(changed) > 1 and main.budget.steps < 0:
                return
            continue
        if exploration.signature == main.signature:
            todo += _one_more(changed, exploration, questions)
        else:
            found.append(changed)
            yield Rival(changed, exploration)


def _one_more(
    changed: Readings, exploration: Exploration, questions: Mapping[str, Sequence[str]]
) -> Iterator[Readings]:
    for question in exploration.consulted:
        if question not in changed:
            taken = exploration.readings.get(question, questions[question][0])
            yield from ({**changed, question: n} for n in questions[question] if n != taken)
