"""Has pytest collect `.scenario` files.

Every pytest run on a machine with Rulesite loads this module, so it imports none of the language.
"""

from pathlib import Path

import pytest


def pytest_addoption(parser: pytest.Parser) -> None:
    parser.addini(
        "scenarios_need_expectations",
        "Fail a scenario that has no expectation, instead of skipping it.",
        type="bool",
        default=False,
    )


def pytest_collect_file(file_path: Path, parent: pytest.Collector) -> pytest.Collector | None:
    if file_path.suffix.lower() != ".scenario":
        return None
    # Editors and macOS leave hidden files named after the real ones.
    if file_path.name.startswith(".") and not parent.session.isinitpath(file_path):
        return None
    from scenario_dsl.pytest_items import ScenarioFile

    return ScenarioFile.from_parent(parent, path=file_path)
