"""What `check` finds out about each scenario, and its JSON and JUnit reports."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from enum import StrEnum
from itertools import groupby
from xml.etree.ElementTree import Element, SubElement, indent, tostring

from rules_text.errors import InputError
from rulesite.commands._shared import printable
from rulesite.suites.files import name_of, scenarios_in
from rulesite.suites.selection import Selection
from scenario_dsl import Result, Scenario
from scenario_dsl.running import reports
from scenario_dsl.running.claims import FalseClaim
from scenario_dsl.running.exploration import Failure
from scenario_dsl.running.ruling_words import attempt


class Status(StrEnum):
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
    status: Status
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
            "passed": self.status is Status.PASSED,
            "status": self.status,
            "failures": self.failures,
            "warnings": [claim._asdict() for claim in self.warnings],
        }


def check_file(file: str, selection: Selection) -> Iterator[tuple[Checked, float]]:
    """Each scenario, with its share of the file."""
    name = name_of(file)
    try:
        scenarios = scenarios_in(file)
    except InputError as error:
        yield broken_file(name, error), 1
    else:
        for scenario in scenarios:
            yield _check(name, scenario, selection), 1 / len(scenarios)


def _check(file: str, scenario: Scenario, selection: Selection) -> Checked:
    entry = Checked(file, scenario.title, scenario.line, Status.DESELECTED)
    entry = replace(entry, tags=scenario.tags, case_line=scenario.case_line)
    if not selection.admits(scenario):
        return entry
    result = attempt(scenario)
    if isinstance(result, InputError):
        return _broken(entry, result)
    if not selection.keeps(result):
        return entry
    entry = _judged(entry, result)
    told = [entry.report, *reports.warning_lines(scenario, result.warnings)]
    return replace(entry, report="\n".join(filter(None, told)), warnings=result.warnings)


def _judged(entry: Checked, result: Result) -> Checked:
    scenario = result.scenario
    if result.failures:
        report = reports.failure_text(scenario, result.failures)
        failures = [_failure_json(failure) for failure in result.failures]
        return replace(entry, status=Status.FAILED, report=report, failures=failures)
    if not result.expectations:
        report = f"{entry.file}:{entry.line}: {entry.title}: It has no expectation to check."
        return replace(entry, status=Status.UNCHECKED, report=report)
    return replace(entry, status=Status.PASSED)


def broken_file(name: str, error: InputError) -> Checked:
    return _broken(Checked(name, name, None, Status.BROKEN), error)


def _broken(entry: Checked, error: InputError) -> Checked:
    failures = [error.as_json()["error"]]
    return replace(entry, status=Status.BROKEN, report=str(error), failures=failures)


def _failure_json(failure: Failure) -> dict[str, object]:
    return {
        "line": failure.line,
        "message": failure.message,
        "expected": failure.expected,
        "actual": failure.actual,
        "choices": [choice.line for choice in failure.choices],
        "steps": [{"text": text, "rules": rules} for text, rules in failure.steps],
    }


def selected(checked: Sequence[Checked]) -> list[Checked]:
    return [each for each in checked if each.status is not Status.DESELECTED]


def totals(checked: Sequence[Checked]) -> dict[str, int]:
    """The broken ones are among the failed."""
    count = Counter(each.status for each in checked)
    return {
        "passed": count[Status.PASSED],
        "failed": count[Status.FAILED] + count[Status.BROKEN],
        "broken": count[Status.BROKEN],
        "unchecked": count[Status.UNCHECKED],
        "deselected": count[Status.DESELECTED],
        "warnings": sum(len(each.warnings) for each in checked),
    }


def check_report(checked: Sequence[Checked]) -> dict[str, object]:
    return {**totals(checked), "scenarios": [each.as_json() for each in selected(checked)]}


_JUNIT_TAGS = {Status.FAILED: "failure", Status.BROKEN: "error", Status.UNCHECKED: "skipped"}


def junit_report(checked: Sequence[Checked]) -> bytes:
    """A test suite for each file, and a test case for each scenario."""
    checked = selected(checked)
    root = Element("testsuites", _junit_counts(checked))
    for file, group in groupby(checked, lambda each: printable(each.file)):
        cases = list(group)
        suite = SubElement(root, "testsuite", {"name": file, **_junit_counts(cases)})
        for each in cases:
            case = SubElement(suite, "testcase", name=printable(each.title), classname=file)
            if tag := _JUNIT_TAGS.get(each.status):
                report = printable(each.report)
                SubElement(case, tag, message=report.partition("\n")[0]).text = report
            elif each.report:
                SubElement(case, "system-out").text = printable(each.report)
    indent(root)
    xml: bytes = tostring(root, encoding="utf-8", xml_declaration=True)
    return xml


def _junit_counts(checked: Sequence[Checked]) -> dict[str, str]:
    count = Counter(each.status for each in checked)
    return {
        "tests": str(len(checked)),
        "failures": str(count[Status.FAILED]),
        "errors": str(count[Status.BROKEN]),
        "skipped": str(count[Status.UNCHECKED]),
    }
