"""Has pytest collect `.scenario` files.

Every pytest run on a machine with Rulesite loads this module, so it imports none of the language,
and asks nothing of pytest that version 6 lacks.
"""

from __future__ import annotations

from pathlib import Path
from typing import Any

import pytest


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
        from scenario_dsl.pytest_items import ScenarioFile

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
