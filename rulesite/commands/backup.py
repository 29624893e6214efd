from dataclasses import asdict
from pathlib import Path

import click

from rulesite.commands._log_reports import finish
from rulesite.commands._shared import data_option, json_option
from rulesite.event.log.backups import back_up
from scenario_dsl.running.ruling_words import counted


@click.command()
@click.argument("folder", type=click.Path(path_type=Path))
@data_option
@json_option
def command(folder: Path, data: Path, as_json: bool) -> None:
    """Copy the rulings log and editions to a new FOLDER. The site may be running.

    From a damaged log it takes what can be read. `rulesite restore FOLDER` brings the copy back.
    """
    backup = back_up(data, folder)
    what = f"{counted(backup.rulings, 'ruling')} and {counted(backup.editions, 'edition')}"
    done = f"{'Rescued only' if backup.lost else 'Backed up'} {what} to {folder}."
    report = {"folder": str(folder), **asdict(backup), "keys": False}
    finish(report if as_json else [done], backup.lost)
