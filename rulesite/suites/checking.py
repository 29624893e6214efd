"""What `check` finds out about each scenario, and which scenarios it is asked to look at."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from enum import StrEnum

from rules_text.books import is_rule, similar_rules
from rules_text.errors import InputError
from rules_text.model import covers, normalise
from rulesite.suites.files import name_of, scenarios_in
from scenario_dsl.loading import OutsideCards, Scenario, named_rules
from scenario_dsl.running import Failure, FalseClaim, Result, attempt, result_words
from scenario_dsl.syntax import did_you_mean, key, tidy
from scenario_dsl.table import GAMES


class Selection:
    """A scenario must match one value of each kind that is given."""

    def __init__(self, titles: Sequence[str], tags: Sequence[str], rules: Sequence[str]) -> None:
        self._titles = [key(tidy(title)) for title in titles]
        self._tags = {key(tidy(tag)) for tag in tags}
        self._rules = [_real_rule(rule) for rule in rules]
        self._tags_seen: set[str] = set()

    def __bool__(self) -> bool:
        return bool(self._titles or self._tags or self._rules)

    def admits(self, scenario: Scenario) -> bool:
        """As far as can be told without running it."""
        self._tags_seen.update(scenario.tags)
        if self._titles and not any(part in key(scenario.title) for part in self._titles):
            return False
        # A mistake may have stopped the reading above its `tags` line.
        unknown = scenario.error is not None and not scenario.tags
        return not self._tags or unknown or any(key(tag) in self._tags for tag in scenario.tags)

    def keeps(self, result: Result) -> bool:
        """Expected rules count too: a trace that stops citing one is the failure to look for."""
        if not self._rules:
            return True
        cited = result.cited.union(rule for _, rule in named_rules(result.scenario))
        return any(covers(rule, citation) for rule in self._rules for citation in cited)

    def advice(self) -> str:
        """For when it has matched nothing."""
        for tag in sorted(self._tags - set(map(key, self._tags_seen))):
            guess = did_you_mean(tag, sorted(self._tags_seen))
            return f"No scenario has the tag “{tag}”. {guess}".strip()
        return "A scenario must match each kind of filter that is given."


def _real_rule(typed: str) -> str:
    rule = normalise(typed)
    if not any(is_rule(game, rule) for game in GAMES):
        similar = [other for game in GAMES for other in similar_rules(game, rule)]
        advice = did_you_mean(rule, similar, "Give a rule's number, such as 17.3.")
        raise InputError(f"There is no rule “{typed}”.", suggestion=advice)
    return rule


class CheckStatus(StrEnum):
    PASSED = "passed"
    FAILED = "failed"
    BROKEN = "broken"
    UNCHECKED = "unchecked"
    DESELECTED = "deselected"


@dataclass(frozen=True)
class Checked:
    """A scenario, or a whole file that could not be read, which has its name for a title."""

    file: str
    title: str
    line: int | None
    status: CheckStatus
    #: What to tell the author; nothing if it passed with no warning.
    report: str = ""
    #: As the JSON report has them.
    failures: Sequence[object] = ()
    tags: Sequence[str] = ()
    case_line: int | None = None
    warnings: Sequence[FalseClaim] = ()

    def as_json(self) -> dict[str, object]:
        return {
            "file": self.file,
            "title": self.title,
            "line": self.line,
            "case_line": self.case_line,
            "tags": self.tags,
            "passed": self.status is CheckStatus.PASSED,
            "status": self.status,
            "failures": self.failures,
            "warnings": [claim._asdict() for claim in self.warnings],
        }


def check_file(
    file: str, selection: Selection, cards: OutsideCards | None = None
) -> Iterator[Checked]:
    try:
        scenarios = scenarios_in(file, cards)
    except InputError as error:
        yield broken_file(name_of(file), error)
    else:
        yield from (_check(name_of(file), scenario, selection) for scenario in scenarios)


def _check(file: str, scenario: Scenario, selection: Selection) -> Checked:
    entry = Checked(file, scenario.title, scenario.line, CheckStatus.DESELECTED)
    entry = replace(entry, tags=scenario.tags, case_line=scenario.case_line)
    if not selection.admits(scenario):
        return entry
    result = attempt(scenario)
    if isinstance(result, InputError):
        return _broken(entry, result)
    if not selection.keeps(result):
        return entry
    entry = _judged(entry, result)
    told = [entry.report, *result_words.warning_lines(scenario, result.warnings)]
    return replace(entry, report="\n".join(filter(None, told)), warnings=result.warnings)


def _judged(entry: Checked, result: Result) -> Checked:
    scenario = result.scenario
    if result.failures:
        report = result_words.failure_text(scenario, result.failures)
        failures = [_failure_json(failure) for failure in result.failures]
        return replace(entry, status=CheckStatus.FAILED, report=report, failures=failures)
    if not result.expectations:
        report = f"{entry.file}:{entry.line}: {entry.title}: It has no expectation to check."
        return replace(entry, status=CheckStatus.UNCHECKED, report=report)
    return replace(entry, status=CheckStatus.PASSED)


def broken_file(name: str, error: InputError) -> Checked:
    return _broken(Checked(name, name, None, CheckStatus.BROKEN), error)


def _broken(entry: Checked, error: InputError) -> Checked:
    failures = [error.as_json()["error"]]
    return replace(entry, status=CheckStatus.BROKEN, report=str(error), failures=failures)


def _failure_json(failure: Failure) -> dict[str, object]:
    return {
        "line": failure.line,
        "message": failure.message,
        "expected": failure.expected,
        "actual": failure.actual,
        "choices": [choice.line for choice in failure.choices],
        "steps": [{"text": text, "rules": rules} for text, rules in failure.steps],
    }


def totals(checked: Sequence[Checked]) -> dict[str, int]:
    """The broken ones are among the failed."""
    count = Counter(each.status for each in checked)
    return {
        "passed": count[CheckStatus.PASSED],
        "failed": count[CheckStatus.FAILED] + count[CheckStatus.BROKEN],
        "broken": count[CheckStatus.BROKEN],
        "unchecked": count[CheckStatus.UNCHECKED],
        "deselected": count[CheckStatus.DESELECTED],
        "warnings": sum(len(each.warnings) for each in checked),
    }
