from pathlib import Path

import click

from rulesite.commands import _log_reports
from rulesite.commands._shared import data_option, json_option
from rulesite.event.log.backups import restore
from scenario_dsl.running.ruling_words import counted


@click.command()
@click.argument("folder", type=click.Path(path_type=Path))
@data_option
@json_option
def command(folder: Path, data: Path, as_json: bool) -> None:
    """Bring back the backup in FOLDER. What was saved since stays, and so do the keys.

    If the log is damaged, stop the site first. What can be read of it is kept, and so is its file.
    """
    done = restore(folder, data)
    refused = [_log_reports.refusal(each, str(folder)) for each in done.report.refused]
    lines = _log_reports.taken_in(done.report, refused)
    lines.append(f"The backup has {counted(done.editions, 'edition')}, now in the data folder.")
    if done.set_aside:
        lines.append(f"The damaged log is kept in {done.set_aside}. Before the backup was added:")
        lines += [f"  {line}" for line in done.unread]
    report = _log_reports.as_json(done.report, refused) | {
        "editions": done.editions,
        "lost": done.lost,
        "damaged": done.set_aside and {"folder": str(done.set_aside), "lost": done.unread},
    }
    faults = [*(f"In the backup: {line}" for line in done.lost), *map(str, refused)]
    _log_reports.finish(report if as_json else lines, faults)
