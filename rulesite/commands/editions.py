from pathlib import Path

import click

from rules_text.shelf import Shelf, check_game
from rules_text.store import Document
from rulesite._diffs import editions_json
from rulesite.commands._shared import data_option, json_option, print_json, printable


@click.command()
@click.argument("game")
@data_option
@json_option
def command(game: str, data: Path, as_json: bool) -> None:
    """List a game's imported editions, oldest first."""
    check_game(game, Shelf(data).games())
    editions = editions_json(Document(data, game))
    if as_json:
        print_json({"editions": editions})
        return
    if not editions:
        click.echo("No edition has been imported. Add one with: rulesite import FILE")
    for each in editions:
        current = "  (current)" if each["current"] else ""
        click.echo(printable(f'"{each["label"]}"  imported {each["imported"]}{current}'))
