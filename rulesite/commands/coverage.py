from collections.abc import Iterable
from pathlib import Path

import click

from rules_text.errors import InputError
from rules_text.model import Passage
from rules_text.plain import plain_edition, shipped_games
from rules_text.shelf import check_game
from rulesite._coverage import Coverage, Status, Suite
from rulesite.commands._scenario_files import files_under, scenarios_in
from rulesite.commands._shared import data_option, json_option, print_json, printable
from scenario_dsl.shipped import has_engine, library_files


@click.command()
@click.argument("game")
@click.argument("paths", metavar="[PATH]...", nargs=-1, type=click.Path(allow_dash=True))
@data_option
@json_option
def command(game: str, paths: tuple[str, ...], data: Path, as_json: bool) -> None:
    """Show which rules the traces of passing scenarios cite, and which are left over.

    PATH is a scenario file or a folder of them. Without one, the shipped library is used.
    """
    check_game(game, shipped_games())
    if not has_engine(game):
        raise InputError(f'There is no engine for "{game}", so no scenario can cite its rules.')
    suite = _run(game, files_under(paths or map(str, library_files(game))))
    coverage = Coverage(plain_edition(game), suite.cited)
    if as_json:
        print_json(_report(game, coverage, suite))
    else:
        _show(coverage)
        _show_suite(suite)
    raise click.exceptions.Exit(2 if suite.errors else 1 if suite.failed else 0)


def _run(game: str, files: list[str]) -> Suite:
    """A broken file or scenario does not hide the others."""
    suite = Suite()
    for file in files:
        try:
            for scenario in scenarios_in(file):
                if scenario.game == game:
                    suite.add(scenario)
        except InputError as error:
            suite.errors.append(error)
    if not (suite.passed or suite.failed or suite.errors):
        advice = "Name a .scenario file, or a folder that has some."
        raise InputError(f"No scenario for {game} was found there.", suggestion=advice)
    return suite


def _report(game: str, coverage: Coverage, suite: Suite) -> dict[str, object]:
    return {
        "game": game,
        "edition": plain_edition(game).label,
        "passed": suite.passed,
        "failed": [{"file": s.file, "line": s.line, "title": s.title} for s in suite.failed],
        "errors": [{"file": error.file, **error.as_json()} for error in suite.errors],
        "counts": coverage.totals(),
        "left_over": [rule.id for rule in coverage.left_over()],
        "chapters": [
            {
                "id": chapter.id,
                "title": chapter.title,
                "counts": coverage.counts(rules),
                "rules": [_rule_report(coverage, rule) for rule in rules],
            }
            for chapter, rules in coverage.chapters()
        ],
    }


def _rule_report(coverage: Coverage, rule: Passage) -> dict[str, str | None]:
    marks = {"restates": rule.restates, "inert": rule.inert}
    return {"id": rule.id, "title": rule.title, "status": coverage.status(rule), **marks}


def _show(coverage: Coverage) -> None:
    # The list comes first: it can be long, and the table should be what stays on the screen.
    if left_over := coverage.left_over():
        click.secho("Left over", bold=True)
        for rule in left_over:
            main = f" (restates {rule.restates})" if rule.restates else ""
            click.echo(f"  {rule.id:<9} {rule.title}{main}")
        click.echo()
    click.secho(_row((s.replace("_", " ").capitalize() for s in Status), "Chapter"), bold=True)
    for chapter, rules in coverage.chapters():
        click.echo(_row(coverage.counts(rules).values(), f"{chapter.id} {chapter.title}"))
    click.secho(_row(coverage.totals().values(), "All"), bold=True)


def _row(cells: Iterable[object], label: str) -> str:
    return "".join(f"{cell:>{len(s)}}  " for s, cell in zip(Status, cells, strict=True)) + label


def _show_suite(suite: Suite) -> None:
    click.echo(
        f"\nScenarios: {suite.passed} passed, {len(suite.failed)} failed. "
        "Only those that pass are counted."
    )
    for scenario in suite.failed:
        click.echo(printable(f"{scenario.file}:{scenario.line}: failed: {scenario.title}"))
    for error in suite.errors:
        click.echo(printable(str(error)), err=True)
