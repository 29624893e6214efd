"""The JSON of the reference, shared by the API and the commands. Fields may only be added."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import asdict
from typing import Any, NamedTuple

from rules_text.editions import Differences, book_differences
from rules_text.model import Book, cited_ids
from rulesite.reference.cards import card_json, flags_of
from rulesite.reference.lookup import children
from rulesite.reference.wording import edition_notice, full_text
from scenario_dsl import Result

Json = dict[str, object]


def rules_report(book: Book) -> Json:
    return {**edition_json(book), "rules": [rule.id for rule in book.leading.rules()]}


def rule_report(book: Book, citation: str) -> Json:
    return {
        "id": citation,
        "title": book.title_of(citation),
        "plain": full_text(book.plain, citation),
        "official": full_text(book.official_at(citation), citation),
        **edition_json(book, citation),
        "children": [child.id for child in children(book, citation)],
        "cites": _cites(book, citation),
        "cited_by": book.cited_by(citation),
        "edition_warnings": warnings_json(book_differences(book), [citation]),
        "flags": flags_of(book, citation),
        **card_json(book, citation),
    }


def edition_json(book: Book, citation: str | None = None) -> Json:
    leading = (book.official_at(citation) or book.plain if citation else None) or book.leading
    return {"edition": leading.label, "layer": leading.layer, "notice": edition_notice(book)}


def _cites(book: Book, citation: str) -> list[str]:
    if not book.card_of(citation) and (text := book.leading.step_text(citation)):
        return list(dict.fromkeys(cited_ids(text, book, citation)))
    return book.cites(citation)


def warnings_json(differences: Differences, citations: Iterable[str]) -> list[dict[str, Any]]:
    return [asdict(warning) for warning in differences.among(citations)]


class RunReport(NamedTuple):
    """A result as JSON, with what is needed to add the warnings of an edition to it."""

    game: str
    json: dict[str, Any]
    cited: list[str]

    @classmethod
    def of(cls, result: Result) -> "RunReport":
        return cls(result.scenario.game, result.as_json(), result.cited_in_order)


def runs_json(reports: Sequence[RunReport], differences_of: Callable[[str], Differences]) -> Json:
    """`differences_of` gives a game's differences from the edition that its engine follows."""
    by_game = {game: differences_of(game) for game in {report.game for report in reports}}
    return {"scenarios": [_with_warnings(report, by_game[report.game]) for report in reports]}


def _with_warnings(report: RunReport, differences: Differences) -> Json:
    for outcome in report.json["outcomes"]:
        for step in outcome["trace"]:
            step["edition_warnings"] = warnings_json(differences, step["rules"])
    warnings = warnings_json(differences, report.cited)
    return {**report.json, "edition_differs": bool(differences), "edition_warnings": warnings}
