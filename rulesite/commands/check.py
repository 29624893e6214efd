from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path
from time import strftime

import click

from rules_text.errors import InputError
from rulesite.commands._progress import ProgressBar
from rulesite.commands._shared import (
    UNUSABLE_INPUT,
    data_option,
    json_option,
    print_json,
    printable,
    save_report,
)
from rulesite.suites.checking import (
    Checked,
    broken_file,
    check_file,
    check_report,
    junit_report,
    selected,
    totals,
)
from rulesite.suites.files import Watcher, files_under
from rulesite.suites.selection import Selection
from scenario_dsl.running.ruling_words import counted


@click.command()
@click.argument("paths", metavar="PATH...", nargs=-1, required=True)
@click.option("--title", "-k", metavar="TEXT", multiple=True, help="Only titles with this text.")
@click.option("--tag", metavar="TAG", multiple=True, help="Only scenarios with this tag.")
@click.option(
    "--rule", metavar="ID", multiple=True, help="Only those that cite this rule or one under it."
)
@click.option("--watch", is_flag=True, help="Check again whenever a file changes, until Ctrl+C.")
@click.option("--bless", is_flag=True, help="Write expectations into scenarios that have none.")
@click.option("--rewrite", is_flag=True, help="With --bless, also rewrite failing expectations.")
@click.option(
    "--junit",
    type=click.Path(dir_okay=False, path_type=Path),
    help="Also write a JUnit XML report to this file.",
)
@data_option
@json_option
def command(
    paths: tuple[str, ...],
    title: tuple[str, ...],
    tag: tuple[str, ...],
    rule: tuple[str, ...],
    watch: bool,
    bless: bool,
    rewrite: bool,
    junit: Path | None,
    data: Path,
    as_json: bool,
) -> None:
    """Run every scenario in files and folders, and report those that do not pass.

    A filter may be repeated. A scenario must match one value of each kind that is given.
    """
    suite = _Suite(paths, Selection(title, tag, rule), bless, rewrite, junit, as_json)
    _refuse_clashes(suite, watch)
    raise click.exceptions.Exit(_watch(suite) if watch else suite.check(files_under(paths)))


@dataclass
class _Suite:
    paths: Sequence[str]
    selection: Selection
    bless: bool
    rewrite: bool
    junit: Path | None
    as_json: bool
    #: By file. A file that is here is reported without being run again.
    known: dict[str, list[Checked]] = field(default_factory=dict)

    def check(self, files: Sequence[str]) -> int:
        """Reports on the files, and gives the exit status."""
        bar = ProgressBar([file for file in files if file not in self.known])
        try:
            self.known = {file: self._check_file(file, bar) for file in files}
        finally:
            bar.clear()
        return self._conclude([each for found in self.known.values() for each in found])

    def _check_file(self, file: str, bar: ProgressBar) -> list[Checked]:
        if file in self.known:
            for each in self.known[file]:
                self._tell(each.report, bar)
            return self.known[file]
        checked = self._bless(file, bar) if self.bless else []
        for each, share in check_file(file, self.selection):
            checked.append(each)
            self._tell(each.report, bar)
            bar.advance(file, share)
        return checked

    def _bless(self, file: str, bar: ProgressBar) -> list[Checked]:
        """An entry for the file if it cannot be written. Its scenarios are checked either way."""
        # Loaded only here, so that a plain check starts no slower.
        from rulesite.commands._blessing import bless_file

        try:
            news = bless_file(file, rewrite=self.rewrite)
        except InputError as error:
            self._tell(str(error), bar)
            return [broken_file(file, error)]
        if news:
            bar.clear()
            click.echo(printable(news), err=self.as_json)
        return []

    def _tell(self, report: str, bar: ProgressBar) -> None:
        if report and not self.as_json:
            bar.clear()
            click.echo(printable(report))

    def _conclude(self, checked: Sequence[Checked]) -> int:
        where = ", ".join(self.paths)
        if not checked:
            advice = "A folder is searched for files whose names end in .scenario."
            raise InputError(f"There are no scenarios in {where}.", suggestion=advice)
        if not selected(checked):
            message = f"No scenario in {where} matches the filters."
            raise InputError(message, suggestion=self.selection.advice())
        if self.junit:
            save_report(self.junit, junit_report(checked))
        count = totals(checked)
        if self.as_json:
            print_json(check_report(checked))
        else:
            click.secho(_summary(count), fg="red" if count["failed"] else "green", bold=True)
        return UNUSABLE_INPUT if count["broken"] else 1 if count["failed"] else 0


def _refuse_clashes(suite: _Suite, watch: bool) -> None:
    if suite.rewrite and not suite.bless:
        raise click.UsageError("--rewrite goes with --bless. Give both.")
    if suite.bless and watch:
        raise click.UsageError("--bless cannot go with --watch: it would write to files mid-edit.")
    if suite.bless and suite.selection:
        raise click.UsageError("--bless works on whole files. Name the files in place of filters.")
    if "-" in suite.paths and (suite.bless or watch):
        flag = "--watch" if watch else "--bless"
        raise click.UsageError(f"{flag} needs files or folders, not standard input.")


def _watch(suite: _Suite) -> int:
    """Gives the exit status of the last run that finished."""
    status = UNUSABLE_INPUT
    with suppress(KeyboardInterrupt):
        for files, stale in Watcher(suite.paths).rounds():
            what = stale[0] if len(stale) == 1 else counted(len(stale), "file")
            news = f"Checking {what}" if stale else "The list of files changed"
            click.secho(printable(f"[{strftime('%X')}] {news}"), bold=True, err=True)
            for file in stale:
                suite.known.pop(file, None)
            status = _check_and_survive(suite, files)
            click.secho("Watching for changes. Ctrl+C stops.\n", dim=True, err=True)
    return status


def _check_and_survive(suite: _Suite, files: Sequence[str]) -> int:
    try:
        return suite.check(files)
    except InputError as error:
        if suite.as_json:
            print_json(error.as_json())
        else:
            click.echo(printable(str(error)), err=True)
        return UNUSABLE_INPUT


def _summary(count: dict[str, int]) -> str:
    broken = f" ({count['broken']} could not be run)" if count["broken"] else ""
    unchecked = f", {count['unchecked']} with no expectation" if count["unchecked"] else ""
    left_out = f", {count['deselected']} left out by the filters" if count["deselected"] else ""
    warned = f", {counted(count['warnings'], 'warning')}" if count["warnings"] else ""
    rest = broken + unchecked + left_out + warned
    return f"{count['passed']} passed, {count['failed']} failed{rest}"
