from dataclasses import asdict
from pathlib import Path

import click

from rulesite._running import counted
from rulesite.commands._shared import data_option, json_option, print_json, printable
from rulesite.log.backups import back_up


@click.command()
@click.argument("folder", type=click.Path(path_type=Path))
@data_option
@json_option
def command(folder: Path, data: Path, as_json: bool) -> None:
    """Copy the rulings log, editions and keys to a new FOLDER. The site may be running.

    The copy is a data folder. To restore it, stop the site, move the old data folder aside, and
    copy FOLDER to its place.
    """
    contents = back_up(data, folder)
    if as_json:
        print_json({"folder": str(folder), **asdict(contents)})
        return
    what = f"{counted(contents.rulings, 'ruling')} and {counted(contents.editions, 'edition')}"
    keys = " It has the judges’ keys too, so keep it private." if contents.keys else ""
    click.echo(printable(f"Backed up {what} to {folder}.{keys}"))
