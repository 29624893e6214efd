"""What a verdict rests on besides the rules and the board as given, in plain sentences."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from typing import TYPE_CHECKING

from engine.kernel import Branch, Event, Note, Step, listed
from rules_text.books.questions import rule_questions
from scenario_dsl.running import verdict
from scenario_dsl.running.script import Script
from scenario_dsl.table.dialect import Assumed

if TYPE_CHECKING:
    from scenario_dsl.running.results import Unsettled


def of_runs(runs: Sequence[Script], defaults: Sequence[str]) -> Iterator[str]:
    """Mends to the board, then what the board left out, then the rulebook's gaps."""
    steps = [step for run in runs for step in run.trace.steps]
    for run in runs:
        yield from _mends(run)
    notes = [note for step in steps for note in step.note.with_its_reasons()]
    for assumed in defaults:
        if isinstance(assumed, Assumed) and _shows(assumed.signs, notes):
            yield f"Assumed: {assumed}"
    yield from (_cited(step) for step in steps if verdict.kind(step) == "assumption")


def _mends(run: Script) -> Iterator[str]:
    """With no action in the script, what the board comes to is the verdict itself."""
    opening, *actions = run.scenario._passages
    settling = Script(
        replace(run.scenario, _passages=[opening]), Branch(run.branch.path), run.readings
    )
    laid_out = len(settling.trace.steps)
    for step in settling.play().trace.steps[laid_out:]:
        if verdict.kind(step) == "note":
            yield _cited(step)
        elif verdict.kind(step) == "change" and actions:
            yield f"The board as given was mended before the first action: {_cited(step)}"


def _shows(signs: Iterable[Event | str], notes: Sequence[Note]) -> bool:
    return any(
        sign in str(note) if isinstance(sign, str) else sign is note.event
        for sign in signs
        for note in notes
    )


def _cited(step: Step) -> str:
    return f"{step.text[:-1]} ({', '.join(step.rules)})." if step.rules else step.text


def of_questions(game: str, questions: Sequence["Unsettled"]) -> Iterator[str]:
    for question_id in dict.fromkeys(unsettled.id for unsettled in questions):
        question = rule_questions(game)[question_id]
        rivals = [unsettled for unsettled in questions if unsettled.id == question_id]
        used = f"{rivals[0].reading} ({'chosen' if rivals[0].chosen else 'the default'})"
        others = listed((f"“{r.other}”{along_with(r.together)}" for r in rivals), "or")
        differs = "may differ" if all(rival.problem for rival in rivals) else "differs"
        yield (
            f"The rulebook does not settle this: {question.title} ({', '.join(question.rules)}) "
            f"Reading used: {used}. The result {differs} under the reading {others}."
        )


def along_with(readings: Mapping[str, str]) -> str:
    """The words after a reading that changes the result only together with these."""
    named = [f"{question} = {name}" for question, name in readings.items()]
    return f", together with {listed(named)}" if named else ""
