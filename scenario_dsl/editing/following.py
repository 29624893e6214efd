"""Carries the rest of a text through one edit, by what each line depends on.

A line depends on the cards and players that it names, on the action that it stands under, and on
the question or moment that it was written for. It follows them where it can, and else it goes.
"""

from collections.abc import Iterator
from typing import NamedTuple

from rules_text.errors import InputError
from scenario_dsl.editing.document import Document
from scenario_dsl.editing.edits import Edit, Edited
from scenario_dsl.editing.revision import Gone, Revision
from scenario_dsl.editing.stale import Staleness
from scenario_dsl.editing.ties import Ties
from scenario_dsl.editing.uses import Uses
from scenario_dsl.loading.loader import loads
from scenario_dsl.loading.scenario import Scenario
from scenario_dsl.running.exploration import Budget
from scenario_dsl.syntax.mistakes import Mistake, MoreNeeded

#: Each round reads the text again, and mends or takes out at least one line.
MOST_ROUNDS = 60


class Change(NamedTuple):
    text: str
    gone: list[Gone]


def follow(before: Document, edited: Edited) -> Change:
    """Raises `InputError` if the edit would leave a sound text one that cannot be read."""
    if edited == before.text:
        return Change(before.text, [])
    edit = Revision(before, edited)
    ties = Ties(edit)
    edit.mend(ties.for_what_is_named())
    edit.mend(ties.for_what_stands_above())
    if isinstance(earlier := first_scenario(before), Scenario):
        staleness, budget = Staleness(edit, earlier), Budget()
        for _ in range(MOST_ROUNDS):
            if not edit.mend(_for_how_it_runs(ties, staleness, budget)):
                break
            edit.mend(ties.for_what_stands_above())
        else:
            raise InputError("Too many lines depend on that. Change it in the text.")
    edit.mend(ties.for_unused_definitions())
    return Change(edit.text, edit.gone)


def _for_how_it_runs(ties: Ties, staleness: Staleness, budget: Budget) -> Iterator[Edit]:
    document = ties.edit.now
    scenario = first_scenario(document)
    if isinstance(scenario, InputError):
        yield ties.for_mistake(scenario)
    elif document.script:
        try:
            uses = Uses(scenario, document.players.values(), budget)
        except MoreNeeded:
            return
        except Mistake as mistake:
            if staleness.was_sound:
                yield ties.for_mistake(scenario.source.error(mistake))
            return
        yield from staleness.edits(uses)


def first_scenario(document: Document) -> Scenario | InputError:
    try:
        first = next(iter(loads(document.first_scenario)), None)
    except InputError as error:
        return error
    return (first.error or first) if first else InputError("There is no scenario here.")
