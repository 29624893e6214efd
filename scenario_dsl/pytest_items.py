"""Scenario files and their scenarios, as pytest's collectors and tests."""

import os
import re
import warnings
from collections import Counter
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any, NoReturn

import pytest

from rules_text.errors import InputError
from scenario_dsl.loading.loader import load
from scenario_dsl.loading.scenario import Scenario
from scenario_dsl.running import reports
from scenario_dsl.running.results import run

_CONTROL_CODES = re.compile(
    r"[\x00-\x08\x0b-\x1f\x7f-\x9f\u061c\u200f\u202a-\u202e\u2066-\u206f\ufff9-\ufffb]"
)


class ScenarioFile(pytest.File):
    def collect(self) -> Iterator[pytest.Item]:
        try:
            scenarios = load(self.path)
        except InputError as error:
            # A test that fails, because an error in collection would stop every other file.
            yield BrokenFile.from_parent(self, name=self.path.name, error=error)
        else:
            for name, scenario in zip(_names(scenarios), scenarios, strict=True):
                yield ScenarioTest.from_parent(self, name=name, scenario=scenario)


class ScenarioTest(pytest.Item):
    def __init__(self, *, scenario: Scenario, **node: Any) -> None:
        super().__init__(**node)
        self.scenario = scenario
        self.extra_keyword_matches.update(scenario.tags)

    def runtest(self) -> None:
        problem = self._problem()
        if problem:
            _fail(self, problem)

    def _problem(self) -> str:
        scenario = self.scenario
        try:
            result = run(scenario)
        except InputError as error:
            return str(error)
        with warnings.catch_warnings():
            warnings.simplefilter("always")  # A suite that makes warnings errors still passes.
            for warning in reports.warning_lines(scenario, result.warnings):
                self.warn(pytest.PytestWarning(_shown(self, warning)))
        if result.failures:
            return reports.failure_text(scenario, result.failures)
        if result.expectations:
            return ""
        unchecked = f"{scenario.file}:{scenario.line}: {self.name}: It has no expectation to check."
        if not self.config.getini("scenarios_need_expectations"):
            pytest.skip(_shown(self, unchecked))
        return unchecked

    def reportinfo(self) -> tuple[Path, int, str]:
        # Given the bare name, pytest -v would take it for Python's, and print 17.3 as 17::3.
        line = self.scenario.case_line or self.scenario.line
        return self.path, line - 1, f'scenario "{self.name}"'


class BrokenFile(pytest.Item):
    def __init__(self, *, error: InputError, **node: Any) -> None:
        super().__init__(**node)
        self.error = error

    def runtest(self) -> None:
        _fail(self, str(self.error))

    def reportinfo(self) -> tuple[Path, int, str]:
        return self.path, 0, f'file "{self.name}"'


def _fail(item: pytest.Item, message: str) -> NoReturn:
    pytest.fail(_shown(item, message), pytrace=False)


def _shown(item: pytest.Item, message: str) -> str:
    """With paths from where pytest was started, and safe in a terminal."""
    here = re.escape(f"{item.config.invocation_params.dir}{os.sep}")
    return _printable(re.sub(f"(?m)^{here}", "", message))


def _printable(text: str) -> str:
    return _CONTROL_CODES.sub("\N{REPLACEMENT CHARACTER}", text)


def _names(scenarios: Sequence[Scenario]) -> Iterator[str]:
    """Titles as test names: on one line, free of pytest's `::`, and numbered where they repeat."""
    titles = [_printable(re.sub(":{2,}", ":", " ".join(s.title.split()))) for s in scenarios]
    titles = [title or "Untitled" for title in titles]
    taken = set(titles)
    copies: Counter[str] = Counter()
    for title in titles:
        copies[title] += 1
        while copies[title] > 1 and f"{title} ({copies[title]})" in taken:
            copies[title] += 1
        yield title if copies[title] == 1 else f"{title} ({copies[title]})"
