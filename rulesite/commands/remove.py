"""`rulesite remove`: takes an imported edition or game out of use, or puts it back."""

from pathlib import Path

import click

from rules_text.store.removing import plan_removal, put_back, remove
from rulesite.commands._confirming import command_line, confirm, yes_option
from rulesite.commands._shared import data_option, json_option, print_json, printable
from rulesite.editions.removals import consequences, parts_json, put_back_lines, removed_lines


@click.command()
@click.argument("game")
@click.option("--edition", metavar="LABEL", help="Only this edition. Default: all of the game's.")
@click.option("--document", metavar="NAME", help="rules or notes, for a game that has both.")
@click.option("--undo", is_flag=True, help="Put back what was last removed, or that edition.")
@yes_option
@data_option
@json_option
def command(
    game: str,
    edition: str | None,
    document: str | None,
    undo: bool,
    yes: bool,
    data: Path,
    as_json: bool,
) -> None:
    """Remove an imported game, or one edition of a game. It asks first, and can be undone.

    A game that comes with Rulesite keeps its summary, its engine and its rulings.
    """
    if undo:
        parts = put_back(data, game, edition, document)
        report, lines = parts_json(game, "put_back", parts), [*put_back_lines(parts)]
    else:
        plan = plan_removal(data, game, edition, document)
        if not yes:
            confirm("\n".join(consequences(data, plan)), "Remove it?", as_json=as_json)
        removal = remove(data, game, edition, document, seal=plan.seal)
        report = parts_json(game, "removed", removal.parts)
        way_back = command_line(data, "remove", game, "--undo")
        lines = [*removed_lines(removal), f"To put it back: {way_back}"]
    if as_json:
        print_json(report)
    else:
        click.echo(printable("\n".join(lines)))
