"""Carries the rest of a text through one edit, by what each line depends on.

A line depends on the cards and players that it names, on the action that it stands under, and on
the question or moment that it was written for. It follows them where it can, and else it goes.
"""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from rules_text.errors import InputError
from scenario_dsl.editing.draft import Draft, Edit, Edited
from scenario_dsl.editing.outdated import Staleness, Uses
from scenario_dsl.editing.revision import DroppedLine, Revision, Ties
from scenario_dsl.loading.loader import loads
from scenario_dsl.loading.scenario import Scenario
from scenario_dsl.running.exploration import Budget
from scenario_dsl.syntax.mistakes import Mistake, MoreNeeded
from scenario_dsl.syntax.words import Statement, key
from scenario_dsl.table.dialect import dialect

#: Each round reads the text again, and mends or takes out at least one line.
MOST_ROUNDS = 60


class Change(NamedTuple):
    text: str
    gone: list[DroppedLine]


def follow(before: Draft, edited: Edited) -> Change:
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


def first_scenario(document: Draft) -> Scenario | InputError:
    try:
        first = next(iter(loads(document.first_scenario)), None)
    except InputError as error:
        return error
    return (first.error or first) if first else InputError("There is no scenario here.")


#: How the lines open that describe a ruling, and play no part in it.
_DESCRIBING = ("scenario", "question", "ruling", "tags", "demonstrates", "expect")


def adopted(game: str, text: str, ready_made: Iterable[Scenario]) -> Change | None:
    """The text less the lines that describe one of these, if it has its title and is changed."""
    document = Draft(game, text)
    headings = [line for line in document.starting_with("scenario") if line.words[1:]]
    if not headings or document.first_scenario != document.text:
        return None
    namesakes = (each for each in ready_made if each.title.startswith(headings[0].words[1].value))
    originals = [Draft(game, scenario.text) for scenario in namesakes]
    theirs = {_keys(line) for each in originals for line in each.statements if _describes(line)}
    if _keys(headings[0]) not in theirs or _substance(document) in map(_substance, originals):
        return None
    if isinstance(first_scenario(document), InputError):  # It may be half typed.
        return None
    stale = (line for line in document.statements if _keys(line) in theirs)
    try:
        change = follow(document, document.edited(*map(document.deleting, stale)))
    except InputError:  # Its heading parts two cards of one name.
        return None
    return change._replace(text=change.text.rstrip() + "\n")


def _describes(line: Statement) -> bool:
    return any(map(line.starts_with, _DESCRIBING))


def _keys(line: Statement) -> tuple[str, ...]:
    return tuple(key(word.value) for word in line.words)


def _substance(document: Draft) -> list[tuple[str, ...]]:
    """Taking the reading that is taken anyway changes nothing."""
    questions = dialect(document.game).questions
    usual = {("reading", question, "=", names[0]) for question, names in questions.items()}
    lines = (_keys(line) for line in document.statements if not _describes(line))
    return [line for line in lines if line not in usual]
