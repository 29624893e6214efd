from pathlib import Path

import click

from rules_text.errors import InputError
from rulesite.commands._checking import Checked, check_file, check_report, junit_report, totals
from rulesite.commands._scenario_files import files_under
from rulesite.commands._shared import data_option, json_option, print_json, printable


@click.command()
@click.argument("paths", metavar="PATH...", nargs=-1, required=True)
@click.option(
    "--junit",
    type=click.Path(dir_okay=False, path_type=Path),
    help="Also write a JUnit XML report to this file.",
)
@data_option
@json_option
def command(paths: tuple[str, ...], junit: Path | None, data: Path, as_json: bool) -> None:
    """Run every scenario in files and folders, and report those that do not pass."""
    checked: list[Checked] = []
    for file in files_under(paths):
        for each in check_file(file):
            checked.append(each)
            if each.report and not as_json:
                click.echo(printable(each.report))
    if not checked:
        advice = "A folder is searched for files whose names end in .scenario."
        raise InputError(f"There are no scenarios in {', '.join(paths)}.", suggestion=advice)
    if junit:
        _write(junit, junit_report(checked))
    count = totals(checked)
    if as_json:
        print_json(check_report(checked))
    else:
        click.secho(_summary(count), fg="red" if count["failed"] else "green", bold=True)
    raise click.exceptions.Exit(2 if count["broken"] else 1 if count["failed"] else 0)


def _write(path: Path, report: bytes) -> None:
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(report)
    except OSError as error:
        raise InputError(f"Cannot write this file: {error.strerror}.", file=str(path)) from error


def _summary(count: dict[str, int]) -> str:
    broken = f" ({count['broken']} could not be run)" if count["broken"] else ""
    unchecked = f", {count['unchecked']} with no expectation" if count["unchecked"] else ""
    return f"{count['passed']} passed, {count['failed']} failed{broken}{unchecked}"
