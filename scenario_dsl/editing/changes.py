"""Carries the rest of a text through one edit, by what each line depends on.

A line depends on the cards and players that it names, on the action that it stands under, and on
the question or moment that it was written for. It follows them where it can, and else it goes.
"""

from collections.abc import Iterable

from rules_text.errors import InputError
from scenario_dsl.editing.dependents import Change, first_scenario, with_dependents
from scenario_dsl.editing.draft import Draft
from scenario_dsl.loading.scenario import Scenario
from scenario_dsl.syntax.words import Statement, key
from scenario_dsl.table.dialect import dialect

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
        change = with_dependents(document, document.edited(*map(document.deleting, stale)))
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
