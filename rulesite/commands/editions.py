from pathlib import Path

import click

from rules_text.documents import documents
from rules_text.shelf import Shelf, check_game
from rules_text.store import RULES
from rulesite._diffs import editions_json
from rulesite.commands._shared import data_option, json_option, print_json, printable


@click.command()
@click.argument("game")
@data_option
@json_option
def command(game: str, data: Path, as_json: bool) -> None:
    """List a game's imported editions, oldest first."""
    check_game(game, Shelf(data).games())
    editions = editions_json(documents(data, game))
    if as_json:
        print_json({"editions": editions})
        return
    if not editions:
        click.echo("No edition has been imported. Add one with: rulesite import FILE")
    for each in editions:
        current = "  (current)" if each["current"] else ""
        of = "" if each["document"] == RULES else f"{each['document']}: "
        click.echo(printable(f'{of}"{each["label"]}"  imported {each["imported"]}{current}'))
