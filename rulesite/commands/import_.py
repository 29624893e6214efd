"""`rulesite import`: adds a publisher's own wording to the data folder."""

import sys
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import asdict
from pathlib import Path

import click

from rules_text.importing import Progress, Report, import_files
from rules_text.model import Edition, Kind, Style
from rules_text.readers.pages import SCATTERED
from rulesite.commands._shared import data_option, json_option, print_json, printable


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
@data_option
@json_option
def command(
    files: tuple[Path, ...],
    game: str | None,
    title: str | None,
    edition: str | None,
    current: bool | None,
    data: Path,
    as_json: bool,
) -> None:
    """Import the official text from your own copy of a rulebook: text, Markdown or PDF.

    Earlier editions are kept. If any file cannot be used, none is imported.
    """
    with _progress_bar(shown=sys.stderr.isatty() and sys.stdout.isatty() and not as_json) as bar:
        reports = import_files(
            files, data, game=game, label=edition, title=title, make_current=current, progress=bar
        )
    if as_json:
        print_json({"imports": [_as_json(report) for report in reports]})
    else:
        click.echo(printable("\n\n".join("\n".join(_as_lines(report)) for report in reports)))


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


def _found(edition: Edition) -> dict[str, int]:
    kinds = Counter(passage.kind for passage in edition.passages)
    cited = [passage for passage in edition.passages if passage.kind is not Kind.CHAPTER]
    styles = Counter(block.style for passage in cited for block in passage.blocks)
    return {
        "rules": kinds[Kind.RULE],
        "chapters": len(_chapters(edition, numbered=True)),
        "steps": styles[Style.STEP],
        "examples": styles[Style.EXAMPLE],
        "keywords": kinds[Kind.KEYWORD],
        "terms": kinds[Kind.TERM],
        "glossary_entries": kinds[Kind.GLOSSARY],
    }


def _chapters(edition: Edition, *, numbered: bool) -> list[str]:
    return [chapter.id for chapter in edition.children(None) if chapter.id.isdigit() == numbered]


def _as_json(report: Report) -> dict[str, object]:
    return {
        "file": report.file,
        "game": report.game,
        "title": report.title,
        "edition": report.edition.label,
        "already_stored": report.already_stored,
        "current": report.current,
        "found": _found(report.edition),
        "unnumbered": _chapters(report.edition, numbered=False),
        "left_out": [asdict(omission) for omission in report.left_out],
        "warnings": list(report.warnings),
    }


def _as_lines(report: Report) -> Iterator[str]:
    done = "already stored" if report.already_stored else "stored"
    file = click.format_filename(report.file)
    yield f'{file}: {done} as the {report.game} edition "{report.edition.label}".'
    counts = (f"{n} {what.replace('_', ' ')}" for what, n in _found(report.edition).items() if n)
    yield f"Found: {', '.join(counts)}."
    if unnumbered := _chapters(report.edition, numbered=False):
        yield f"Kept apart, having no number: {', '.join(unnumbered)}."
    omissions = [
        f"{o.what} ({o.lines} in lines {o.first_line}-{o.last_line})"
        if o.what in SCATTERED
        else f"{o.what} (lines {o.first_line}-{o.last_line})"
        for o in report.left_out
    ]
    yield f"Left out: {', '.join(omissions) or 'nothing'}."
    yield from (f"Warning: {warning}" for warning in report.warnings)
    if report.current is None:
        yield "No official edition is current. To show this one, import it with --current."
    else:
        yield f'The current edition is "{report.current}".'
