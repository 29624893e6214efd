"""What running an author's scenarios showed about the rules that each one cites."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field

from rules_text.model import holder
from rulesite.suites.files import files_under, scenarios_in
from scenario_dsl import InputError, Result
from scenario_dsl.library import has_engine
from scenario_dsl.loading import OutsideCards, named_rules
from scenario_dsl.running import FalseClaim, attempt


@dataclass(frozen=True, eq=False)
class ScenarioRun:
    """All that is kept of a result, so that a large suite does not hold every trace."""

    file: str | None
    #: For a case of a table, that of its row.
    line: int
    title: str
    passed: bool
    has_expectations: bool
    cited: frozenset[str]
    #: The rules that its expectations name, each after its line.
    named: tuple[tuple[int, str], ...]
    #: The card notes that it says it shows, less those that it does not.
    demonstrates: tuple[str, ...] = ()
    warnings: tuple[FalseClaim, ...] = ()

    @property
    def place(self) -> str:
        return f"{self.file}:{self.line}"

    def as_json(self) -> dict[str, object]:
        return {"file": self.file, "line": self.line, "title": self.title}


@dataclass
class Suite:
    ran: list[ScenarioRun] = field(default_factory=list)
    errors: list[InputError] = field(default_factory=list)

    def add(self, result: Result | InputError) -> None:
        if isinstance(result, InputError):
            self.errors.append(result)
            return
        scenario = result.scenario
        self.ran.append(
            ScenarioRun(
                scenario.file,
                scenario.case_line or scenario.line,
                scenario.title,
                result.passed,
                bool(result.expectations),
                frozenset(result.cited),
                tuple(named_rules(scenario)),
                result.demonstrated,
                tuple(result.warnings),
            )
        )

    @property
    def passed(self) -> list[ScenarioRun]:
        return [each for each in self.ran if each.passed]

    @property
    def failed(self) -> list[ScenarioRun]:
        return [each for each in self.ran if not each.passed]

    @property
    def unchecked(self) -> list[ScenarioRun]:
        """Those of the passed that could not have failed."""
        return [each for each in self.passed if not each.has_expectations]

    def citing(self) -> dict[str, list[ScenarioRun]]:
        """The passing scenarios that cite each rule, or a step or an entry inside it."""
        found = defaultdict(list)
        for each in self.passed:
            for citation in each.cited.union(map(holder, each.cited)):
                found[citation].append(each)
        return dict(found)

    def demonstrating(self) -> dict[str, list[ScenarioRun]]:
        """The passing scenarios that name each card note. Each must expect something."""
        found = defaultdict(list)
        for each in self.passed:
            for note in each.demonstrates if each.has_expectations else ():
                found[note].append(each)
        return dict(found)

    def warnings(self) -> list[tuple[ScenarioRun, FalseClaim]]:
        return [(each, claim) for each in self.ran for claim in each.warnings]

    def errors_json(self) -> list[dict[str, object]]:
        return [{"file": error.file, **error.as_json()} for error in self.errors]


def suite_in(game: str, paths: Iterable[str], cards: OutsideCards | None = None) -> Suite:
    """A broken file or scenario does not hide the others."""
    if not has_engine(game):
        raise InputError(f'There is no engine for "{game}", so no scenario can cite its rules.')
    suite = Suite()
    for file in files_under(paths):
        try:
            for scenario in scenarios_in(file, cards):
                if scenario.game == game or scenario.error:
                    suite.add(attempt(scenario))
        except InputError as error:
            suite.errors.append(error)
    if not (suite.ran or suite.errors):
        advice = "Name a .scenario file, or a folder that has some."
        raise InputError(f"No scenario for {game} was found there.", suggestion=advice)
    return suite
