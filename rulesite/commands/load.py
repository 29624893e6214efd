from collections.abc import Iterable
from pathlib import Path

import click

from rules_text.errors import InputError
from rulesite.commands._scenario_files import found_in
from rulesite.commands._shared import (
    UNUSABLE_INPUT,
    data_option,
    json_option,
    print_json,
    printable,
)
from rulesite.log import ConflictError, Log, Ruling, files
from scenario_dsl.loader import read_file


@click.command()
@click.argument("paths", metavar="PATH...", nargs=-1, required=True, type=Path)
@data_option
@json_option
def command(paths: tuple[Path, ...], data: Path, as_json: bool) -> None:
    """Load exported rulings into the log, from files and folders."""
    log = Log(data)
    counts = {"added": 0, "updated": 0, "known": 0}
    refused: list[InputError] = []
    found = sorted(_files(paths))
    if not found:
        raise InputError("There are no exported rulings here.", file=str(paths[0]))
    rulings: list[tuple[Path, Ruling]] = []
    for path in found:
        try:
            rulings.append((path, files.parse(_read(path))))
        except InputError as error:
            error.file = str(path)
            refused.append(error)
    # Oldest first, so that the log lists them in the order in which they were made.
    for path, ruling in sorted(rulings, key=lambda pair: pair[1].versions[0].saved):
        try:
            counts[log.rulings.merge(ruling)] += 1
        except ConflictError as error:
            message = f"This ruling and the log’s ruling {error.ruling.id} were amended separately."
            advice = "The log keeps its own. Amend it on the site to take in this file’s changes."
            refused.append(InputError(message, file=str(path), suggestion=advice))
    _report(counts, refused, as_json)
    if refused:
        raise click.exceptions.Exit(UNUSABLE_INPUT)


def _files(paths: Iterable[Path]) -> set[Path]:
    found: set[Path] = set()
    for path in paths:
        found.update(found_in(path, files.SUFFIXES) if path.is_dir() else [path])
    return found


def _read(path: Path) -> str:
    if path.suffix.lower() == ".zip":
        raise InputError("Unpack this archive first, and load the folder.")
    return read_file(path)


def _report(counts: dict[str, int], refused: list[InputError], as_json: bool) -> None:
    if as_json:
        faults = [{"file": error.file, "message": error.message} for error in refused]
        print_json({**counts, "refused": faults})
        return
    for error in refused:
        click.echo(printable(str(error)), err=True)
    summary = "{added} added, {updated} updated, {known} already in the log".format(**counts)
    click.echo(summary + (f", {len(refused)} refused." if refused else "."))
