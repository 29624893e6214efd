from collections.abc import Iterator
from pathlib import Path

import click

from rules_text.books.plain import RULES
from rules_text.store.removing import Holdings, holdings, show
from rulesite.commands._confirming import command_line
from rulesite.commands._shared import data_option, json_option, print_json, printable
from rulesite.editions.diffs import editions_json, unordered


@click.command()
@click.argument("game")
@click.option("--current", metavar="LABEL", help="Make this edition the current one.")
@click.option("--document", metavar="NAME", help="rules or notes, for a game that has both.")
@data_option
@json_option
def command(
    game: str, current: str | None, document: str | None, data: Path, as_json: bool
) -> None:
    """List a game's imported editions, oldest first, or choose the current one."""
    if current is not None:
        show(data, game, current, document)
    held = holdings(data, game, document)
    if as_json:
        print_json(editions_json(held))
        return
    lines = [line for one in held for line in _lines(one)]
    if any(one.removed for one in held):
        way_back = command_line(data, "remove", game, "--undo", "--edition", "LABEL")
        lines.append(f"To put one back: {way_back}")
    nothing = "No edition has been imported. Add one with: rulesite import FILE"
    click.echo(printable("\n".join(lines) or nothing))


def _lines(held: Holdings) -> Iterator[str]:
    of = "" if held.document.name == RULES else f"{held.document.name}: "
    for each in held.editions:
        current = "  (current)" if each == held.current else ""
        yield f'{of}"{each.label}"  imported {each.imported}{current}'
    yield from unordered(held.editions)
    yield from (f'Removed: {of}"{each.label}"' for each in held.removed)
