"""How `coverage` and `diff` run an author's files."""

from collections.abc import Iterable

from rules_text.errors import InputError
from rulesite.suites.files import files_under, scenarios_in
from rulesite.suites.suite import Suite
from scenario_dsl.library import has_engine
from scenario_dsl.running.ruling_words import attempt


def suite_in(game: str, paths: Iterable[str]) -> Suite:
    """A broken file or scenario does not hide the others."""
    if not has_engine(game):
        raise InputError(f'There is no engine for "{game}", so no scenario can cite its rules.')
    suite = Suite()
    for file in files_under(paths):
        try:
            for scenario in scenarios_in(file):
                if scenario.game == game or scenario.error:
                    suite.add(attempt(scenario))
        except InputError as error:
            suite.errors.append(error)
    if not (suite.ran or suite.errors):
        advice = "Name a .scenario file, or a folder that has some."
        raise InputError(f"No scenario for {game} was found there.", suggestion=advice)
    return suite
