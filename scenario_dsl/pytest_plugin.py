"""Has pytest collect `.scenario` files.

Every pytest run on a machine with Rulesite loads this module, so the language is imported only
once there is a scenario, and importing this asks nothing of pytest that version 6 lacks.
"""

from __future__ import annotations

import os
import re
import warnings
from collections import Counter
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

import pytest

import scenario_dsl

_CONTROL_CODES = re.compile(
    r"[\x00-\x08\x0b-\x1f\x7f-\x9f\u061c\u200f\u202a-\u202e\u2066-\u206f\ufff9-\ufffb]"
)


def pytest_addoption(parser: pytest.Parser) -> None:
    parser.addini(
        "scenarios_need_expectations",
        "Fail a scenario that has no expectation, instead of skipping it.",
        type="bool",
        default=False,
    )


def _is_scenarios(path: Path) -> bool:
    return path.suffix.lower() == ".scenario"


if hasattr(pytest, "version_tuple"):  # From version 7, which renamed this hook's parameter.

    def pytest_collect_file(file_path: Path, parent: pytest.Collector) -> pytest.Collector | None:
        if not _is_scenarios(file_path):
            return None
        # Editors and macOS leave hidden files named after the real ones.
        if file_path.name.startswith(".") and not parent.session.isinitpath(file_path):
            return None
        return ScenarioFile.from_parent(parent, path=file_path)

else:

    class _Unchecked(pytest.Item):
        """It fails, since passing the file over would look as if its scenarios held."""

        def runtest(self) -> None:
            pytest.fail("Scenarios need pytest 7 or later, or `rulesite check`.", pytrace=False)

    class _UncheckedFile(pytest.File):
        def collect(self) -> list[pytest.Item]:
            return [_Unchecked.from_parent(self, name="scenarios")]

    def pytest_collect_file(path: Any, parent: Any) -> Any:  # type: ignore[misc]
        found = _is_scenarios(Path(path)) and not Path(path).name.startswith(".")
        return _UncheckedFile.from_parent(parent, fspath=path) if found else None


class ScenarioFile(pytest.File):
    def collect(self) -> Iterator[pytest.Item]:
        # Like a command, the plugin is a program of its own, and so may know the data folder.
        from rulesite.data_folder import data_folder
        from rulesite.folder_cards import folder_cards

        try:
            scenarios = scenario_dsl.load(self.path, cards=folder_cards(data_folder()))
        except scenario_dsl.InputError as error:
            # A test that fails, because an error in collection would stop every other file.
            yield BrokenFile.from_parent(self, name=self.path.name, error=error)
        else:
            for name, scenario in zip(_names(scenarios), scenarios, strict=True):
                yield ScenarioTest.from_parent(self, name=name, scenario=scenario)


class ScenarioTest(pytest.Item):
    def __init__(self, *, scenario: scenario_dsl.Scenario, **node: Any) -> None:
        super().__init__(**node)
        self.scenario = scenario
        self.extra_keyword_matches.update(scenario.tags)

    def runtest(self) -> None:
        if problem := self._problem():
            pytest.fail(_shown(self, problem), pytrace=False)

    def _problem(self) -> str:
        from scenario_dsl.running import result_words

        scenario = self.scenario
        try:
            result = scenario_dsl.run(scenario)
        except scenario_dsl.InputError as error:
            return str(error)
        with warnings.catch_warnings():
            warnings.simplefilter("always")  # A suite that makes warnings errors still passes.
            for warning in result_words.warning_lines(scenario, result.warnings):
                self.warn(pytest.PytestWarning(_shown(self, warning)))
        if result.failures:
            return result_words.failure_text(scenario, result.failures)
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
    def __init__(self, *, error: scenario_dsl.InputError, **node: Any) -> None:
        super().__init__(**node)
        self.error = error

    def runtest(self) -> None:
        pytest.fail(_shown(self, str(self.error)), pytrace=False)

    def reportinfo(self) -> tuple[Path, int, str]:
        return self.path, 0, f'file "{self.name}"'


def _shown(item: pytest.Item, message: str) -> str:
    """With paths from where pytest was started, and safe in a terminal."""
    here = re.escape(f"{item.config.invocation_params.dir}{os.sep}")
    return _printable(re.sub(f"(?m)^{here}", "", message))


def _printable(text: str) -> str:
    return _CONTROL_CODES.sub("\N{REPLACEMENT CHARACTER}", text)


def _names(scenarios: Sequence[scenario_dsl.Scenario]) -> Iterator[str]:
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
