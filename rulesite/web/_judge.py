"""The judge page, and the same ruling as JSON."""

from collections.abc import Sequence

from flask import Blueprint, render_template, request
from flask.blueprints import BlueprintSetupState
from flask.typing import ResponseReturnValue

from rules_text.book import Book
from rules_text.editions.drift import drift
from rules_text.errors import InputError
from rules_text.questions import PROVENANCE, rule_questions
from rulesite import _running
from rulesite.web import _examples, _submitted
from rulesite.web._site import book_or_404
from scenario_dsl import Result, run
from scenario_dsl.shipped import has_engine

blueprint = Blueprint("judge", __name__)

_MOST_ON_A_PAGE = 20


@blueprint.post("/api/v1/run")
def api_run() -> dict[str, object]:
    scenarios = _submitted.scenarios_of(_submitted.body_text(request))
    results = [run(scenario) for scenario in scenarios]
    return _running.run_report(results, lambda game: drift(book_or_404(game)))


@blueprint.route("/<game>/judge", methods=["GET", "POST"])
def judge(game: str) -> ResponseReturnValue:
    book = book_or_404(game)
    if not has_engine(game):
        return render_template("no_engine.html", book=book)
    if request.method == "POST":
        return _ruled(book, _submitted.form_text(request))
    worked = _examples.worked(game)
    opening = worked.text if worked else f"game {game}\n"
    if not (title := request.args.get("example")):
        return _page(book, opening)
    try:
        example = _examples.example(game, title)
    except InputError as error:
        return _page(book, opening, [error]), 404
    return _ruled(book, example.text)


def _ruled(book: Book, text: str) -> ResponseReturnValue:
    try:
        answers = _answers(text)
    except InputError as error:
        answers = [error]
    mistaken = any(isinstance(answer, InputError) for answer in answers)
    return _page(book, text, answers), 400 if mistaken else 200


def _answers(text: str) -> list[Result | InputError]:
    _submitted.check_length(text)
    scenarios = _submitted.scenarios_of(text)
    if len(scenarios) > _MOST_ON_A_PAGE:
        message = f"This page runs at most {_MOST_ON_A_PAGE} scenarios at once."
        raise InputError(message, suggestion="Use `rulesite check` for more.")
    return [_running.attempt(scenario) for scenario in scenarios]


def _page(book: Book, text: str, answers: Sequence[Result | InputError] = ()) -> str:
    return render_template(
        "judge.html",
        book=book,
        text=text,
        errors=[answer for answer in answers if isinstance(answer, InputError)],
        results=[answer for answer in answers if isinstance(answer, Result)],
        topics=_examples.topics(book.game),
    )


@blueprint.record_once
def _register(state: BlueprintSetupState) -> None:
    state.app.jinja_env.globals.update(
        running=_running,
        worked=_examples.worked,
        rule_questions=rule_questions,
        READINGS_NOTICE=PROVENANCE,
    )
