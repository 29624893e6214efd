"""Edition warnings on rulings, and as JSON."""

from collections.abc import Iterable
from dataclasses import asdict
from typing import TYPE_CHECKING, Any

from rules_text.editions.differences import Differences, EditionWarning, book_differences
from rules_text.model.book import Book
from rules_text.model.passages import Layer
from rulesite.reference.wording import Wording, wordings

if TYPE_CHECKING:
    from scenario_dsl import Result

RULING_HEADING = "Rules behind this ruling have changed"
RULING_ADVICE = (
    "The engine follows another edition, and cites by its numbers. "
    "Check the official text before you rule."
)
RULING_UNTOUCHED = (
    "The engine follows another edition. No rule cited here has changed, "
    "but a rule that is new or changed elsewhere may apply."
)


def wordings_as_cited(book: Book, citation: str) -> list[tuple[str, Wording]]:
    """The rule that the engine means in each layer, with the id that it has there."""
    warning = book_differences(book).at(citation)
    now = warning.now if warning else citation
    official = [(now, w) for w in wordings(book, now) if w.layer is Layer.OFFICIAL] if now else []
    return official + [(citation, w) for w in wordings(book, citation) if w.layer is Layer.PLAIN]


def warnings_json(differences: Differences, citations: Iterable[str]) -> list[dict[str, Any]]:
    return [asdict(warning) for warning in differences.among(citations)]


def ruling_warnings(differences: Differences, result: "Result") -> list[EditionWarning]:
    """For all that a ruling cites on any branch, the deciding rules first."""
    if not differences:
        return []
    outcomes = result.outcomes
    cited = [rule for outcome in outcomes for rule in outcome.rules]
    for outcome in outcomes:
        cited += [rule for step in outcome.trace for rule in step.rules]
        cited += [rule for choice in outcome.choices for rule in choice.rules]
        cited += outcome.illegal.remedy if outcome.illegal else ()
    return differences.among([*cited, *sorted(result.cited)])


def ruling_json(differences: Differences, result: "Result") -> dict[str, Any]:
    report = result.as_json()
    for outcome in report["outcomes"]:
        for step in outcome["trace"]:
            step["edition_warnings"] = warnings_json(differences, step["rules"])
    warnings = [asdict(warning) for warning in ruling_warnings(differences, result)]
    return {**report, "edition_differs": bool(differences), "edition_warnings": warnings}
