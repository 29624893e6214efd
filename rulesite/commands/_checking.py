"""What `check` finds out about each scenario, and its JSON and JUnit reports."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from enum import StrEnum
from itertools import groupby
from xml.etree.ElementTree import Element, SubElement, indent, tostring

from rules_text.errors import InputError
from rulesite._running import attempt
from rulesite.commands._scenario_files import name_of, scenarios_in
from rulesite.commands._shared import printable
from scenario_dsl import Scenario
from scenario_dsl.exploration import Failure


class Status(StrEnum):
    PASSED = "passed"
    FAILED = "failed"
    BROKEN = "broken"
    UNCHECKED = "unchecked"


@dataclass(frozen=True)
class Checked:
    """A scenario, or a whole file that could not be read, which has its name for a title."""

    file: str
    title: str
    line: int | None
    status: Status
    failures: Sequence[Failure] = ()
    error: InputError | None = None

    @property
    def report(self) -> str:
        """What to tell the author; nothing if it passed."""
        if self.error:
            return str(self.error)
        if self.status is Status.UNCHECKED:
            return f"{self.file}:{self.line}: {self.title}: It has no expectation to check."
        return "\n".join(f"{self.file}:{f.line}: {self.title}: {f.message}" for f in self.failures)

    def as_json(self) -> dict[str, object]:
        failures = [{"line": f.line, "message": f.message} for f in self.failures]
        return {
            "file": self.file,
            "title": self.title,
            "line": self.line,
            "passed": self.status is Status.PASSED,
            "status": self.status,
            "failures": [self.error.as_json()["error"]] if self.error else failures,
        }


def check_file(file: str) -> Iterator[Checked]:
    name = name_of(file)
    try:
        scenarios = scenarios_in(file)
    except InputError as error:
        yield Checked(name, name, None, Status.BROKEN, error=error)
    else:
        yield from (_check(name, scenario) for scenario in scenarios)


def _check(file: str, scenario: Scenario) -> Checked:
    place = file, scenario.title, scenario.line
    result = attempt(scenario)
    if isinstance(result, InputError):
        return Checked(*place, Status.BROKEN, error=result)
    if result.failures:
        return Checked(*place, Status.FAILED, result.failures)
    return Checked(*place, Status.PASSED if result.expectations else Status.UNCHECKED)


def totals(checked: Sequence[Checked]) -> dict[str, int]:
    """The broken ones are among the failed."""
    count = Counter(each.status for each in checked)
    return {
        "passed": count[Status.PASSED],
        "failed": count[Status.FAILED] + count[Status.BROKEN],
        "broken": count[Status.BROKEN],
        "unchecked": count[Status.UNCHECKED],
    }


def check_report(checked: Sequence[Checked]) -> dict[str, object]:
    return {**totals(checked), "scenarios": [each.as_json() for each in checked]}


_JUNIT_TAGS = {Status.FAILED: "failure", Status.BROKEN: "error", Status.UNCHECKED: "skipped"}


def junit_report(checked: Sequence[Checked]) -> bytes:
    """A test suite for each file, and a test case for each scenario."""
    root = Element("testsuites", _junit_counts(checked))
    for file, group in groupby(checked, lambda each: printable(each.file)):
        cases = list(group)
        suite = SubElement(root, "testsuite", {"name": file, **_junit_counts(cases)})
        for each in cases:
            case = SubElement(suite, "testcase", name=printable(each.title), classname=file)
            if tag := _JUNIT_TAGS.get(each.status):
                report = printable(each.report)
                SubElement(case, tag, message=report.partition("\n")[0]).text = report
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
