from collections.abc import Iterable, Iterator
from fnmatch import fnmatch
from pathlib import Path

import click

from rules_text.errors import InputError
from rulesite.commands import _log_reports
from rulesite.commands._shared import data_option, json_option
from rulesite.event.log import exports, files
from rulesite.event.log.log import Log, Report
from rulesite.event.log.model import Contents
from rulesite.suites.files import found_in


@click.command()
@click.argument("paths", metavar="PATH...", nargs=-1, required=True, type=Path)
@data_option
@json_option
def command(paths: tuple[Path, ...], data: Path, as_json: bool) -> None:
    """Load exported rulings, cards and readings into the log, from files, folders and ZIPs."""
    if not (found := sorted(set(_files(paths)))):
        advice = "For a backup, use `rulesite restore`."
        raise InputError(
            "There are no exported rulings here.", file=str(paths[0]), suggestion=advice
        )
    contents, refused = Contents(), []
    sources: dict[int, str] = {}
    for name, held in (each for path in found for each in exports.read(path)):
        if isinstance(held, InputError):
            held.file = name
            refused.append(held)
            continue
        contents.rulings += held.rulings
        contents.settings += held.settings
        refused += [InputError(fault, file=name) for fault in held.lost]
        sources |= {id(each): name for each in (*held.rulings, *held.settings)}
    report = Log(data).take_in(contents) if sources else Report()
    refused += [_log_reports.refusal(each, sources.get(id(each.about))) for each in report.refused]
    said = _log_reports.as_json if as_json else _log_reports.taken_in
    _log_reports.finish(said(report, refused), list(map(str, refused)))


def _files(paths: Iterable[Path]) -> Iterator[Path]:
    for path in paths:
        if not path.is_dir():
            yield path
            continue
        for file in found_in(path, (*files.SUFFIXES, ".json", ".zip")):
            if exports.is_exported(file.name) or fnmatch(file.name, "*-rulings*.zip"):
                yield file
