"""`rulesite import`: adds a publisher's own wording to the data folder."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path

import click

from rules_text.books.plain import document_names
from rules_text.importing import DoubtError, Progress, Report, read_files, store_files
from rulesite.commands._confirming import command_line, confirm, yes_option
from rulesite.commands._shared import data_option, json_option, print_json, printable
from rulesite.editions.imports import import_json, import_lines


@click.command("import")
@click.argument(
    "files", metavar="FILE...", nargs=-1, required=True, type=click.Path(path_type=Path)
)
@click.option(
    "--game", metavar="ID", help="The game; a new id adds one. Default: recognised from the text."
)
@click.option("--title", metavar="NAME", help="The game's name. Default: from the book, or the id.")
@click.option(
    "--edition",
    metavar="LABEL",
    help="A name for this edition. Default: the book's version or date, else today's date.",
)
@click.option(
    "--current/--no-current",
    default=None,
    help="Whether this edition is shown from now on. Default: yes, unless it is an older one.",
)
@yes_option
@data_option
@json_option
def command(
    files: tuple[Path, ...],
    game: str | None,
    title: str | None,
    edition: str | None,
    current: bool | None,
    yes: bool,
    data: Path,
    as_json: bool,
) -> None:
    """Import the official text from your own copy of a rulebook: text, Markdown, HTML, Word or PDF.

    Earlier editions are kept. If any file cannot be used, none is imported. It asks before taking
    a file that shares few rules with the current edition, unless --yes, --current or --no-current
    has said what to do.
    """
    with _progress_bar(shown=sys.stderr.isatty() and sys.stdout.isatty() and not as_json) as bar:
        read = read_files(files, game, bar)
    store = partial(store_files, read, data, label=edition, title=title, make_current=current)
    try:
        reports = store(confirmed=yes or current is not None)
    except DoubtError as doubt:
        confirm(doubt.message, "Import it anyway?", as_json=as_json)
        reports = store(confirmed=True)
    if as_json:
        print_json({"imports": [import_json(report) for report in reports]})
    else:
        click.echo(printable("\n\n".join("\n".join(_lines(report, data)) for report in reports)))


def _lines(report: Report, data: Path) -> Iterator[str]:
    yield from import_lines(report)
    choosing = ["editions", report.game]
    if len(document_names(report.game)) > 1:
        choosing += "--document", report.document
    if report.current != report.edition.label:
        yield f"To show it: {command_line(data, *choosing, '--current', report.edition.label)}"
    elif report.replaced:
        yield f"To go back: {command_line(data, *choosing, '--current', report.replaced)}"


@contextmanager
def _progress_bar(shown: bool) -> Iterator[Progress]:
    if not shown:
        yield lambda doing, share: None
        return
    from rich import progress
    from rich.console import Console

    columns = (
        progress.TextColumn("{task.description}", markup=False),
        progress.BarColumn(),
        progress.TaskProgressColumn(),
    )
    with progress.Progress(*columns, console=Console(stderr=True), transient=True) as bar:
        task = bar.add_task("", total=1)
        yield lambda doing, share: bar.update(task, description=printable(doing), completed=share)
