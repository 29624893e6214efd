"""`rulesite import`: adds a publisher's own wording to the data folder."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import asdict
from pathlib import Path

import click

from rules_text.importing import Report, import_files
from rules_text.model import Edition, Kind, Style
from rulesite.commands._shared import data_option, json_option, print_json


@click.command("import")
@click.argument(
    "files", metavar="FILE...", nargs=-1, required=True, type=click.Path(path_type=Path)
)
@click.option("--game", metavar="ID", help="The game. Default: recognised from the text.")
@click.option("--edition", metavar="LABEL", help="A name for this edition. Default: today's date.")
@click.option(
    "--current/--no-current",
    default=True,
    help="Whether this edition is shown from now on. By default it is.",
)
@data_option
@json_option
def command(
    files: tuple[Path, ...],
    game: str | None,
    edition: str | None,
    current: bool,
    data: Path,
    as_json: bool,
) -> None:
    """Import the official text from your own copy of a rulebook.

    Earlier editions are kept. If any file cannot be used, none is imported.
    """
    reports = import_files(files, data, game=game, label=edition, make_current=current)
    if as_json:
        print_json({"imports": [_as_json(report) for report in reports]})
    else:
        click.echo("\n\n".join("\n".join(_as_lines(report)) for report in reports))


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
    counts = (f"{n} {what.replace('_', ' ')}" for what, n in _found(report.edition).items())
    yield f"Found: {', '.join(counts)}."
    if unnumbered := _chapters(report.edition, numbered=False):
        yield f"Kept apart, having no number: {', '.join(unnumbered)}."
    omissions = [f"{o.what} (lines {o.first_line}-{o.last_line})" for o in report.left_out]
    yield f"Left out: {', '.join(omissions) or 'nothing'}."
    yield from (f"Warning: {warning}" for warning in report.warnings)
    if report.current is None:
        yield "No official edition is current. To show this one, import it with --current."
    else:
        yield f'The current edition is "{report.current}".'
