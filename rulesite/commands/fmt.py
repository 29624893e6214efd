from collections import Counter
from pathlib import Path
from typing import NamedTuple

import click

from rules_text.errors import InputError
from rulesite.commands import _rewriting
from rulesite.commands._shared import data_option, json_option, print_json, printable
from rulesite.suites.files import STANDARD_INPUT, files_under, name_of
from scenario_dsl.editing.formatter import Unformattable, formatted


class _Report(NamedTuple):
    file: str
    status: str  # unchanged, changed or broken
    errors: tuple[InputError, ...] = ()
    #: For standard input, which has no file to replace.
    text: str | None = None

    def as_json(self) -> dict[str, object]:
        errors = [error.as_json()["error"] for error in self.errors]
        text = {} if self.text is None else {"text": self.text}
        return {"file": self.file, "status": self.status, "errors": errors, **text}


@click.command()
@click.argument("paths", metavar="PATH...", nargs=-1, required=True)
@click.option("--check", is_flag=True, help="Change nothing; exit with 1 if a file would change.")
@data_option
@json_option
def command(paths: tuple[str, ...], check: bool, data: Path, as_json: bool) -> None:
    """Give the scenario files in files and folders the one layout.

    A file with a mistake is reported and left as it is. With - as the path, standard input is
    formatted to standard output.
    """
    files = files_under(paths)
    if not files:
        advice = "A folder is searched for files whose names end in .scenario."
        raise InputError(f"There are no scenarios in {', '.join(paths)}.", suggestion=advice)
    piping = STANDARD_INPUT in files and not check
    reports = []
    for file in files:
        reports.append(_format(file, check))
        if not as_json:
            _tell(reports[-1], check, piping)
    count = Counter(report.status for report in reports)
    if as_json:
        totals = {status: count[status] for status in ("changed", "unchanged", "broken")}
        print_json({**totals, "files": [report.as_json() for report in reports]})
    elif not piping:
        click.secho(_summary(count, check), bold=True)
    raise click.exceptions.Exit(2 if count["broken"] else 1 if check and count["changed"] else 0)


def _format(file: str, check: bool) -> _Report:
    name, piped = name_of(file), file == STANDARD_INPUT
    try:
        old = _rewriting.read(file)
        new = formatted(old, file=name, folder=Path(file).parent)
        if new != old and not check and not piped:
            _rewriting.replace(file, new)
    except Unformattable as mistakes:
        return _Report(name, "broken", tuple(mistakes.errors))
    except InputError as error:
        return _Report(name, "broken", (error,))
    status = "unchanged" if new == old else "changed"
    return _Report(name, status, text=new if piped and not check else None)


def _tell(report: _Report, check: bool, piping: bool) -> None:
    for error in report.errors:
        click.echo(printable(str(error)), err=True)
    if report.text is not None:
        click.echo(report.text.encode(), nl=False)
    elif report.status == "changed":
        click.echo(printable(f"{report.file}: {_changed(check)}"), err=piping)


def _changed(check: bool) -> str:
    return "would be reformatted" if check else "reformatted"


def _summary(count: Counter[str], check: bool) -> str:
    broken = f", {count['broken']} could not be formatted" if count["broken"] else ""
    return f"{count['changed']} {_changed(check)}, {count['unchanged']} already formatted{broken}"
