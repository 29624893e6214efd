"""`rulesite check`: runs a suite, once or whenever it changes, and reports on it."""

import sys
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from itertools import groupby
from pathlib import Path
from time import strftime
from xml.etree.ElementTree import Element, SubElement, indent, tostring

import click

from rules_text.errors import InputError
from rulesite import suites
from rulesite.commands import output
from rulesite.commands.options import command
from rulesite.commands.output import printable
from rulesite.folder_cards import folder_cards
from rulesite.suites import Checked, CheckStatus
from scenario_dsl.loading import OutsideCards
from scenario_dsl.running import counted

_JUNIT_TAGS = {
    CheckStatus.FAILED: "failure",
    CheckStatus.BROKEN: "error",
    CheckStatus.UNCHECKED: "skipped",
}


@command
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
def check_command(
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
    selection = suites.Selection(title, tag, rule)
    if rewrite and not bless:
        raise click.UsageError("--rewrite goes with --bless. Give both.")
    if bless and watch:
        raise click.UsageError("--bless cannot go with --watch: it would write to files mid-edit.")
    if bless and selection:
        raise click.UsageError("--bless works on whole files. Name the files in place of filters.")
    if suites.STANDARD_INPUT in paths and (bless or watch):
        flag = "--watch" if watch else "--bless"
        raise click.UsageError(f"{flag} needs files or folders, not standard input.")
    checker = _Checker(paths, folder_cards(data), selection, bless, rewrite, junit, as_json)
    status = checker.watch() if watch else checker.check(suites.files_under(paths))
    raise click.exceptions.Exit(status)


@dataclass
class _Checker:
    paths: Sequence[str]
    cards: OutsideCards
    selection: suites.Selection
    bless: bool
    rewrite: bool
    junit: Path | None
    as_json: bool
    #: By file. A file that is here is reported without being run again.
    known: dict[str, list[Checked]] = field(default_factory=dict)

    def check(self, files: Sequence[str]) -> int:
        """Reports on the files, and gives the exit status."""
        known, self.known = self.known, {file: [] for file in files}
        checked = []
        with output.progress_bar(shown=sys.stderr.isatty()) as show:
            for place, file in enumerate(files):
                for each in known[file] if file in known else self._run(file):
                    self.known[file].append(each)
                    checked.append(each)
                    if each.report and not self.as_json:
                        # Only a stream that is named lets Rich put the report above its bar.
                        click.echo(printable(each.report), sys.stdout)
                    show(f"{len(checked)} done", place / len(files))
        return self._conclude(checked)

    def _run(self, file: str) -> Iterator[Checked]:
        if self.bless:
            # Loaded only here, so that a plain check starts no slower.
            from rulesite.commands.fmt_and_bless import bless_file

            try:
                if news := bless_file(file, self.cards, rewrite=self.rewrite):
                    click.echo(printable(news), sys.stderr if self.as_json else sys.stdout)
            except InputError as error:  # The file's scenarios are checked all the same.
                yield suites.broken_file(file, error)
        yield from suites.check_file(file, self.selection, self.cards)

    def _conclude(self, checked: Sequence[Checked]) -> int:
        if not checked:
            raise suites.none_found(self.paths)
        selected = [each for each in checked if each.status is not CheckStatus.DESELECTED]
        if not selected:
            message = f"No scenario in {', '.join(self.paths)} matches the filters."
            raise InputError(message, suggestion=self.selection.advice())
        if self.junit:
            output.save_report(self.junit, _junit_report(selected))
        count = suites.totals(checked)
        if self.as_json:
            output.print_json({**count, "scenarios": [each.as_json() for each in selected]})
        else:
            click.secho(_summary(count), fg="red" if count["failed"] else "green", bold=True)
        return output.exit_status(unusable=count["broken"], failed=count["failed"])

    def watch(self) -> int:
        """Gives the exit status of the last run that finished."""
        status = output.UNUSABLE_INPUT
        with suppress(KeyboardInterrupt):
            for files, stale in suites.Watcher(self.paths).rounds():
                what = stale[0] if len(stale) == 1 else counted(len(stale), "file")
                news = f"Checking {what}" if stale else "The list of files changed"
                click.secho(printable(f"[{strftime('%X')}] {news}"), bold=True, err=True)
                for file in stale:
                    self.known.pop(file, None)
                try:
                    status = self.check(files)
                except InputError as error:
                    output.print_error(error, as_json=self.as_json)
                    status = output.UNUSABLE_INPUT
                click.secho("Watching for changes. Ctrl+C stops.\n", dim=True, err=True)
        return status


def _summary(count: dict[str, int]) -> str:
    broken = f" ({count['broken']} could not be run)" if count["broken"] else ""
    unchecked = f", {count['unchecked']} with no expectation" if count["unchecked"] else ""
    left_out = f", {count['deselected']} left out by the filters" if count["deselected"] else ""
    warned = f", {counted(count['warnings'], 'warning')}" if count["warnings"] else ""
    rest = broken + unchecked + left_out + warned
    return f"{count['passed']} passed, {count['failed']} failed{rest}"


def _junit_report(checked: Sequence[Checked]) -> bytes:
    """A test suite for each file, and a test case for each scenario."""
    root = Element("testsuites", _junit_counts(checked))
    for file, group in groupby(checked, lambda each: printable(each.file)):
        cases = list(group)
        suite = SubElement(root, "testsuite", {"name": file, **_junit_counts(cases)})
        for each in cases:
            case = SubElement(suite, "testcase", name=printable(each.title), classname=file)
            if tag := _JUNIT_TAGS.get(each.status):
                report = printable(each.report)
                SubElement(case, tag, message=report.partition("\n")[0]).text = report
            elif each.report:
                SubElement(case, "system-out").text = printable(each.report)
    indent(root)
    xml: bytes = tostring(root, encoding="utf-8", xml_declaration=True)
    return xml


def _junit_counts(checked: Sequence[Checked]) -> dict[str, str]:
    count = Counter(each.status for each in checked)
    return {
        "tests": str(len(checked)),
        "failures": str(count[CheckStatus.FAILED]),
        "errors": str(count[CheckStatus.BROKEN]),
        "skipped": str(count[CheckStatus.UNCHECKED]),
    }
