"""Answers that a new line leaves with nothing to answer, as when a response negates the roller."""

from collections.abc import Collection

from rules_text.errors import InputError
from scenario_dsl.drafts.document import Document
from scenario_dsl.loader import loads
from scenario_dsl.results import run
from scenario_dsl.syntax.words import Statement


def set_aside(before: Document, after: Document, added: Collection[str]) -> str:
    """The new text, with each answer that the added lines have spoilt turned into a comment."""
    carried_on = tuple(line for line in added if line.startswith(","))
    typed = ((line, after.typed(line.words)) for line in after.answers)
    earlier = [line for line, text in typed if text not in added and not text.endswith(carried_on)]
    spoilt = _refused(after, earlier)
    if not spoilt or _refused(before, before.answers):
        return after.text
    return after.edited(*(after.replacing(s.words, f"# {after.typed(s.words)}") for s in spoilt))


def _refused(document: Document, answers: list[Statement]) -> list[Statement]:
    try:
        first = loads(document.text)[:1] if answers else []
        failed = {failure.line for scenario in first for failure in run(scenario).failures}
    except InputError:
        return []
    return [answer for answer in answers if answer.line in failed]
