"""Which numbered rules a suite of scenarios exercises, and how the others are accounted for."""

from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from enum import StrEnum
from pathlib import Path

from rules_text.citations import holder
from rules_text.model import Edition, Kind, Passage
from scenario_dsl import InputError, Scenario, load, run


class Status(StrEnum):
    """A rule has the first of these that applies to it."""

    CITED = "cited"
    RESTATED = "restated"
    INERT = "inert"
    HEADING = "heading"
    LEFT_OVER = "left_over"


@dataclass
class Suite:
    """What running some scenarios showed. Only those that pass add to `cited`."""

    cited: set[str] = field(default_factory=set)
    passed: int = 0
    failed: list[Scenario] = field(default_factory=list)
    errors: list[InputError] = field(default_factory=list)


def scenario_files(paths: Iterable[Path]) -> list[Path]:
    """The files named and those under the folders named, each once."""
    files: dict[Path, Path] = {}
    for path in paths:
        found = sorted(path.rglob("*.scenario")) if path.is_dir() else [path]
        if not found:
            raise InputError("There is no .scenario file in this folder.", file=str(path))
        for file in found:
            files.setdefault(file.resolve(), file)
    return list(files.values())


def run_suite(game: str, files: Iterable[Path]) -> Suite:
    """Runs the scenarios that are for this game. A broken one does not hide the others."""
    suite = Suite()
    for scenario in _scenarios(files, suite.errors):
        if scenario.game != game:
            continue
        try:
            result = run(scenario)
            if result.passed:
                suite.passed += 1
                suite.cited |= result.cited
            else:
                suite.failed.append(scenario)
        except InputError as error:
            suite.errors.append(error)
    return suite


def _scenarios(files: Iterable[Path], errors: list[InputError]) -> Iterator[Scenario]:
    for file in files:
        try:
            yield from load(file)
        except InputError as error:
            errors.append(error)


class Coverage:
    def __init__(self, edition: Edition, cited: set[str]) -> None:
        self._edition = edition
        self._cited = cited | set(map(holder, cited))

    def status(self, rule: Passage) -> Status:
        if rule.id in self._cited:
            return Status.CITED
        if rule.restates in self._cited:
            return Status.RESTATED
        if rule.inert:
            return Status.INERT
        # A rule's entries are text of its own; the rules under it are not.
        under = self._edition.children(rule.id)
        if not rule.blocks and all(passage.kind is Kind.RULE for passage in under):
            return Status.HEADING
        return Status.LEFT_OVER

    def chapters(self) -> Iterator[tuple[Passage, list[Passage]]]:
        """Each chapter that has numbered rules, with them."""
        for chapter in self._edition.children(None):
            if rules := list(self._rules_under(chapter)):
                yield chapter, rules

    def _rules_under(self, parent: Passage) -> Iterator[Passage]:
        for passage in self._edition.children(parent.id):
            if passage.kind is Kind.RULE:
                yield passage
                yield from self._rules_under(passage)

    def counts(self, rules: Iterable[Passage]) -> dict[Status, int]:
        found = Counter(map(self.status, rules))
        return {status: found[status] for status in Status}

    def totals(self) -> dict[Status, int]:
        return self.counts(self._edition.rules())

    def left_over(self) -> list[Passage]:
        return [rule for rule in self._edition.rules() if self.status(rule) is Status.LEFT_OVER]
