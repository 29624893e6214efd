from pathlib import Path

import click

from rules_text.errors import InputError, remedy
from rules_text.model.book import Book
from rules_text.store.rulebooks import Rulebooks
from rulesite.commands._log_export import export_rulings
from rulesite.commands._shared import data_option, json_option, print_json, printable
from rulesite.reference.offline.file import file_name, offline_file
from rulesite.reference.wording import edition_notice

_STANDARD_OUTPUT = "-"


@click.command()
@click.argument("game", required=False)
@click.option("--rulings", is_flag=True, help="The rulings log: of GAME, or of every game.")
@click.option(
    "-o",
    "--output",
    metavar="PATH",
    help="For a book: a file, a folder, or - for standard output; default: the current folder. "
    "For rulings: a folder; default: rulings.",
)
@data_option
@json_option
def command(game: str | None, rulings: bool, output: str | None, data: Path, as_json: bool) -> None:
    """Save a book as one offline HTML file, or the rulings log as scenario files."""
    if rulings:
        if output == _STANDARD_OUTPUT:
            raise InputError("Each ruling is a file of its own, so -o needs a folder.")
        export_rulings(game, Path(output or "rulings"), data, as_json)
        return
    if game is None:
        raise click.UsageError("Name a GAME to export its book, or give --rulings.")
    if output == _STANDARD_OUTPUT and as_json:
        raise InputError("The file and the JSON report cannot both go to standard output.")
    _export_book(Rulebooks(data).book(game), output or ".", as_json)


def _export_book(book: Book, output: str, as_json: bool) -> None:
    content = offline_file(book)
    if output == _STANDARD_OUTPUT:
        click.echo(content, nl=False)
        return
    path = _save(content, output, file_name(book))
    notice = edition_notice(book)
    if as_json:
        about = {"layer": book.leading.layer, "edition": book.leading.label, "notice": notice}
        print_json({"game": book.game, "file": str(path), "bytes": len(content), **about})
    else:
        click.echo(printable(f"Saved {path} ({len(content) / 1000:,.0f} kB).\n{notice}"))


def _save(content: bytes, output: str, default_name: str) -> Path:
    path = Path(output)
    try:
        if path.is_dir() or output.endswith("/"):
            path /= default_name
        path.write_bytes(content)
    except OSError as error:
        message = f"Cannot write this: {error.strerror}."
        raise InputError(message, file=str(path), suggestion=remedy(error.errno)) from error
    return path
