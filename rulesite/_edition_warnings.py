"""Edition warnings on rulings, and as JSON."""

from collections.abc import Iterable
from dataclasses import asdict
from typing import TYPE_CHECKING, Any

from rules_text.editions.drift import Drift, EditionWarning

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


def warnings_json(drift: Drift, citations: Iterable[str]) -> list[dict[str, Any]]:
    return [asdict(warning) for warning in drift.among(citations)]


def ruling_warnings(drift: Drift, result: "Result") -> list[EditionWarning]:
    """For all that a ruling cites on any branch, the deciding rules first."""
    if not drift:
        return []
    outcomes = result.outcomes
    cited = [rule for outcome in outcomes for rule in outcome.rules]
    for outcome in outcomes:
        cited += [rule for step in outcome.trace for rule in step.rules]
        cited += [rule for choice in outcome.choices for rule in choice.rules]
        cited += outcome.illegal.remedy if outcome.illegal else ()
    return drift.among([*cited, *sorted(result.cited)])


def ruling_json(drift: Drift, result: "Result") -> dict[str, Any]:
    report = result.as_json()
    for outcome in report["outcomes"]:
        for step in outcome["trace"]:
            step["edition_warnings"] = warnings_json(drift, step["rules"])
    warnings = [asdict(warning) for warning in ruling_warnings(drift, result)]
    return {**report, "edition_differs": bool(drift), "edition_warnings": warnings}
