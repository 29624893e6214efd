"""The rulebook coloured by a suite's coverage, as one HTML file with no script."""

from rules_text.editions import Differences
from rulesite.reference import is_entry
from rulesite.reference.offline import standalone_page
from rulesite.suites.coverage import CardCoverage, Coverage, RuleStatus
from rulesite.suites.suite import Suite
from scenario_dsl.running import counted

_MARKS = {
    RuleStatus.CITED: "✓",
    RuleStatus.RESTATED: "=",
    RuleStatus.INERT: "○",
    RuleStatus.HEADING: "§",
    RuleStatus.LEFT_OVER: "✗",
}


def coverage_page(
    title: str, suite: Suite, coverage: Coverage, cards: CardCoverage, differences: Differences
) -> bytes:
    """It holds only the plain edition, so it can be published, as from a CI job."""
    values = {
        "title": title,
        "suite": suite,
        "citing": suite.citing(),
        "coverage": coverage,
        "edition": coverage.edition,
        "cards": cards,
        "differences": differences,
    }
    helpers = {"Status": RuleStatus, "MARKS": _MARKS, "counted": counted, "is_entry": is_entry}
    return standalone_page(__name__, "page", values | helpers)
