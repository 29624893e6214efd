"""The page of what a rulebook leaves unsettled, and the links to it from the rules concerned."""

from functools import cache

from flask import Blueprint, render_template

from rules_text.books.questions import PROVENANCE, Gap, RuleQuestion, gaps, rule_questions
from rulesite.web.serving.site import book_or_404, site_of
from scenario_dsl import load
from scenario_dsl.library import library_files
from scenario_dsl.loading.scenario import Scenario

blueprint = Blueprint("questions", __name__)
blueprint.add_app_template_global(rule_questions)

_BOARDS_TOPIC = "rule-questions"


@blueprint.get("/<game>/questions")
def questions(game: str) -> str:
    book = book_or_404(game)
    return render_template(
        "questions.html",
        book=book,
        questions=rule_questions(book.game).values(),
        gaps=gaps(book.game).values(),
        boards=_boards(book.game),
        event_readings=site_of().log.readings(game),
        provenance=PROVENANCE,
    )


@blueprint.app_template_global()
def questions_on(game: str, citation: str) -> list[RuleQuestion]:
    return [question for question in rule_questions(game).values() if citation in question.rules]


@blueprint.app_template_global()
def gaps_in(game: str, citation: str) -> list[Gap]:
    return [gap for gap in gaps(game).values() if citation in gap.rules]


@cache
def _boards(game: str) -> dict[tuple[str, str], list[Scenario]]:
    """The library's boards, by the question that they are tagged with and the reading taken."""
    paths = (path for path in library_files(game) if path.stem == _BOARDS_TOPIC)
    scenarios = [scenario for path in paths for scenario in load(path)]
    boards: dict[tuple[str, str], list[Scenario]] = {}
    for question in rule_questions(game).values():
        for scenario in scenarios:
            if question.id in scenario.tags:
                reading = scenario.readings.get(question.id, question.default)
                boards.setdefault((question.id, reading), []).append(scenario)
    return boards
