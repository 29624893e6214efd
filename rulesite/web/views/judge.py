"""The judge page, and the same ruling as JSON."""

import re
from bisect import bisect_right
from collections.abc import Iterable
from functools import partial
from urllib.parse import urlencode

from flask import Blueprint, abort, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from rules_text.editions import book_differences
from rules_text.errors import InputError
from rules_text.model import Book
from rulesite.reference.reports import run_report
from rulesite.web.serving.site import book_or_404, site_of
from rulesite.web.views import examples, sharing, submitted
from rulesite.web.views.answers import Answers
from rulesite.web.views.builder import Builder
from rulesite.web.workers.dispatch import runs_scenarios
from scenario_dsl import Result, editing, loads, run
from scenario_dsl.library import has_engine, library, library_cards
from scenario_dsl.running import ruling_words
from scenario_dsl.syntax.words import statements, tidy

blueprint = Blueprint("judge", __name__)


@blueprint.post("/api/v1/run")
@runs_scenarios
def api_run() -> dict[str, object]:
    scenarios = submitted.scenarios_of(submitted.body_text(request))
    results = [run(scenario) for scenario in scenarios]
    return run_report(results, lambda game: book_differences(book_or_404(game)))


@blueprint.route("/<game>/judge", methods=["GET", "POST"])
@runs_scenarios
def judge(game: str) -> ResponseReturnValue:
    book = book_or_404(game)
    if not has_engine(game):
        return render_template("judge/no_engine.html", book=book)
    if request.method == "POST":
        return _posted(book)
    try:
        text = _opening_text(game)
    except InputError as error:
        status = 400 if "s" in request.args else 404
        return _page(book, *_table(game, editing.blank(game)), not_opened=error), status
    builder, answers = _table(game, text)
    if answers.other_game:
        return redirect(f"{url_for('.judge', game=answers.other_game)}?{urlencode(request.args)}")
    return _page(book, builder, answers), 400 if answers.errors else 200


def _opening_text(game: str) -> str:
    if (text := sharing.text_from(request)) is not None:
        return text
    title = request.args.get("example")
    return examples.example(game, title).text if title else editing.blank(game)


def _posted(book: Book) -> ResponseReturnValue:
    builder, answers = _table(book.game, submitted.form_text(request))
    by_script = request.headers.get("X-Requested-With") == "fetch"
    if answers.other_game and not by_script:
        return _posted(book_or_404(answers.other_game))
    # A bare `scenario`, as a program posts it, gets its page at once.
    address = _address(builder) if "open" in request.form else ""
    place = _place(builder, answers)
    if address and not (by_script or builder.refusals or builder.gone):
        # So that a reload or the back button asks for an address, and posts nothing again.
        return redirect(f"{address}{'&adopted' * builder.adopted}#{place}", 303)
    page = _page(book, builder, answers, address=address, place=place, by_script=by_script)
    return page, 400 if answers.errors or builder.refusals else 200


def _table(game: str, text: str) -> tuple[Builder, Answers]:
    log = site_of().log
    cards = {**library_cards(game), **log.cards(game)}
    builder = Builder(game, text, cards, request.values.get("open", ""))
    builder.submit(request.form)
    builder.adopted = "adopted" in request.args
    ready_made = [*filter(None, [examples.worked(game)]), *library(game)]
    if "open" in request.form:
        builder.adopt(ready_made)
    answered = partial(Answers, game, readings=log.readings(game), wanted=_wanted_outcome())
    answers = answered(builder.text)
    if answers.text != builder.text:  # It now has the event's readings.
        builder.write(answers.text)
        builder.adopt(ready_made)
    return builder, answers if answers.text == builder.text else answered(builder.text)


def _wanted_outcome() -> int:
    """Looking at an outcome is no part of the text, and answers nothing."""
    return request.values.get("outcome", 1, type=int)


def _address(builder: Builder) -> str:
    """Where the page opens just as it is now; nowhere, if its text is too long to run."""
    try:
        address = sharing.address_of(builder.game, builder.text)
    except InputError:
        return ""
    shown = {"open": "".join(builder.path[1:][-1:]), "view": "text" * (_view() == "text")}
    shown["outcome"] = str(_wanted_outcome()) * (_wanted_outcome() > 1)
    return "&".join([address, *(urlencode({k: v}) for k, v in shown.items() if v)])


def _place(builder: Builder, answers: Answers) -> str:
    """The id of the element to bring into view."""
    if "outcome" in request.form and answers.shown >= ruling_words.MOST_IN_FULL:
        return f"ruling-1-outcome-{answers.shown + 1}"
    if ("add" in request.form or "run" in request.form) and not builder.refusals:
        return "answers" if answers.errors or _ruled(builder, answers) else "g-script"
    return f"g-{builder.place}" if builder.place else "table"


def _ruled(builder: Builder, answers: Answers) -> list[Result]:
    """A board on which nothing has happened yet has no verdict."""
    unscripted = builder.sheet and not builder.sheet.script and not answers.several
    return [] if unscripted else answers.results


def _view() -> str:
    return "text" if request.values.get("view") == "text" else "board"


def _page(book: Book, builder: Builder, answers: Answers, **more: object) -> str:
    return render_template(
        "judge/index.html",
        book=book,
        builder=builder,
        answers=answers,
        text=builder.text,
        errors=answers.errors,
        results=_ruled(builder, answers),
        view=_view(),
        topics=examples.topics(book.game),
        **more,
    )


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
