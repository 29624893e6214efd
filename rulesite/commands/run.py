from pathlib import Path

import click

from rules_text.store.rulebooks import Rulebooks, current_differences
from rulesite.commands._ruling import Ruling
from rulesite.commands._shared import data_option, json_option, print_json, printable
from rulesite.reference.reports import run_report
from rulesite.suites.files import name_of, scenarios_in
from scenario_dsl import run
from scenario_dsl.running import reports
from scenario_dsl.running.ruling_words import some, titled


@click.command()
@click.argument("file")
@click.option("--scenario", "title", metavar="TITLE", help="Run only the scenario with this title.")
@data_option
@json_option
def command(file: str, title: str | None, data: Path, as_json: bool) -> None:
    """Rule on a scenario: the verdict, the rules that decide it and the trace.

    FILE is a .scenario file, or - for standard input.
    """
    scenarios = some(scenarios_in(file), name_of(file))
    if title is not None:
        scenarios = titled(scenarios, title, name_of(file))
    results = [run(scenario) for scenario in scenarios]
    if as_json:
        print_json(run_report(results, lambda game: current_differences(data, game)))
    else:
        book = Rulebooks(data).book(scenarios[0].game)
        click.echo("\n\n\n".join(Ruling(book, result).text() for result in results))
        # Last, where a long trace cannot push them off the screen.
        if warnings := [w for r in results for w in reports.warning_lines(r.scenario, r.warnings)]:
            click.secho(printable("\n".join(["", *warnings])), fg="yellow")
    if not all(result.passed for result in results):
        raise click.exceptions.Exit(1)
