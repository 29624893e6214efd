"""`rulesite export --rulings`."""

from pathlib import Path

import click

from rules_text.errors import InputError
from rules_text.shelf import Shelf, check_game
from rules_text.store import remedy
from rulesite._running import counted
from rulesite.commands._shared import print_json, printable
from rulesite.log import Log, Ruling, files


def export_rulings(game: str | None, folder: Path, data: Path, as_json: bool) -> None:
    if game is not None:
        check_game(game, Shelf(data).games())
    rulings = Log(data).rulings.all(game)[::-1]
    try:
        paths = [_write(ruling, folder) for ruling in rulings]
    except OSError as error:
        message = f"Cannot write here: {error.strerror}."
        raise InputError(message, file=str(folder), suggestion=remedy(error.errno)) from error
    withdrawn = sum(ruling.current.withdrawn for ruling in rulings)
    if as_json:
        print_json({"rulings": len(paths), "withdrawn": withdrawn, "files": list(map(str, paths))})
    elif not paths:
        click.echo("The log has no rulings to export.")
    else:
        aside = f", {withdrawn} of them withdrawn" if withdrawn else ""
        click.echo(printable(f"Saved {counted(len(paths), 'ruling')} in {folder}{aside}."))


def _write(ruling: Ruling, folder: Path) -> Path:
    folder.mkdir(parents=True, exist_ok=True)
    path = folder / files.file_name(ruling)
    draft = path.with_suffix(".tmp")  # A full disk must not cut an earlier export short.
    try:
        draft.write_bytes(files.dump(ruling).encode())
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)
    # An earlier export may hold it from before it was withdrawn, or restored.
    for suffix in set(files.SUFFIXES) - {path.suffix}:
        path.with_suffix(suffix).unlink(missing_ok=True)
    return path
