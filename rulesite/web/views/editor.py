"""What the editor asks as one types: where the mistakes are, and what could come next.

Places are offsets into the text as typed, in UTF-16 units, as a browser counts them.
"""

import re
from bisect import bisect_right
from collections.abc import Iterable

from flask import Blueprint, abort, request

from rules_text.errors import InputError
from rulesite.web.serving.site import book_or_404
from rulesite.web.views import submitted
from rulesite.web.workers.dispatch import runs_scenarios
from scenario_dsl import editing, loads
from scenario_dsl.library import has_engine
from scenario_dsl.syntax.words import statements, tidy

blueprint = Blueprint("editor", __name__)

_MOST_MARKS = 20
_LINE_END = re.compile("[\n\u2028\u2029\x85]")


@blueprint.post("/<game>/judge/mistakes")
@runs_scenarios
def mistakes(game: str) -> dict[str, object]:
    """Reads the text and plays nothing, so it is cheap enough for every pause in typing."""
    text = _text_for(game)
    try:
        errors = [scenario.error for scenario in loads(text) if scenario.error]
    except InputError as error:
        errors = [error] if text.strip() else []
    return {"mistakes": marks(text, errors)}


@blueprint.post("/<game>/judge/completions")
@runs_scenarios
def completions(game: str) -> dict[str, object]:
    """`line` is typed up to the caret; an option takes the place of its last `replaces` units."""
    text, line = _text_for(game), request.form.get("line", "")
    submitted.check_length(line)
    found = editing.completions(game, text, line)
    start = _as_typed(line, len(tidy(line)) - len(found.prefix))
    return {"replaces": _units(line[start:]), "options": found.options}


@blueprint.app_template_global("editor_marks")
def marks(text: str, errors: Iterable[InputError]) -> list[dict[str, object]]:
    """The errors that have a place in the text, each with the word to underline."""
    lines = _LINE_END.split(text)
    placed = [error for error in errors if error.line and error.line <= len(lines)]
    return [_mark(lines, error) for error in placed[:_MOST_MARKS]]


def _text_for(game: str) -> str:
    book_or_404(game)
    if not has_engine(game):
        abort(404)
    text = submitted.form_text(request)
    submitted.check_length(text)
    return text


def _mark(lines: list[str], error: InputError) -> dict[str, object]:
    *above, line = lines[: error.line]
    before = sum(_units(earlier) + 1 for earlier in above)
    start, end = _word_at(tidy(line), (error.column or 1) - 1)
    return {
        "line": error.line,
        "column": error.column or 1,
        "start": before + _units(line[: _as_typed(line, start)]),
        "end": before + _units(line[: _as_typed(line, end)]),
        "message": error.message,
        "suggestion": error.suggestion,
    }


def _word_at(line: str, start: int) -> tuple[int, int]:
    """Where something is missing at the end of a line, there is no word: the span is empty."""
    for statement in statements(line[start:]):
        word = statement.words[0]
        return start, start + word.column - 1 + len(word.typed)
    return start, start


def _as_typed(line: str, place: int) -> int:
    """Where a place in the tidied line was, before accents were joined and invisibles dropped."""
    return bisect_right(range(len(line) + 1), place, key=lambda end: len(tidy(line[:end]))) - 1


def _units(text: str) -> int:
    return len(text.encode("utf-16-le")) // 2
