from collections.abc import Iterator
from pathlib import Path

import click

from rules_text.editions.fates import Status
from rules_text.editions.history import labelled, stored_editions
from rules_text.editions.wordwise import Piece
from rules_text.shelf import Shelf, check_game
from rules_text.store import Document
from rulesite._diffs import Diff, diff, place
from rulesite.commands._shared import data_option, json_option, print_json, printable

_MARKS = {"removed": ("[-{}-]", "red"), "added": ("{{+{}+}}", "green")}


@click.command()
@click.argument("game")
@click.argument("old")
@click.argument("new")
@data_option
@json_option
def command(game: str, old: str, new: str, data: Path, as_json: bool) -> None:
    """Show what changed between two editions, and the rulings that cite it.

    OLD and NEW are labels, as `rulesite editions GAME` lists them.
    """
    check_game(game, Shelf(data).games())
    editions = stored_editions(Document(data, game))
    found = diff(labelled(editions, old), labelled(editions, new))
    if as_json:
        print_json(found.as_json())
    else:
        click.echo("\n".join([*_changes(found), *_consequences(found)]))


def _changes(found: Diff) -> Iterator[str]:
    counts = ", ".join(f"{count} {status}" for status, count in found.counts.items() if count)
    yield _bold(f'From "{found.old.label}" to "{found.new.label}": {counts or "no changes"}.')
    if found.changes:
        yield "Words are marked [-removed-] and {+added+}."
    for status in filter(found.counts.get, found.counts):
        yield _bold(f"\n{status.capitalize()}")
        for change in found.changes:
            if change.match.status is status:
                yield "  " + click.style(printable(place(change.match)), fg="cyan")
                if status is not Status.RENUMBERED:
                    text = "".join(map(_marked, change.words))
                    yield from (f"    {line}" for line in text.splitlines())


def _marked(piece: Piece) -> str:
    text = printable(piece.text)
    if piece.op == "same":
        return text
    form, colour = _MARKS[piece.op]
    words = text.rstrip()
    return click.style(form.format(words), fg=colour) + text[len(words) :]


def _consequences(found: Diff) -> Iterator[str]:
    if found.warnings:
        yield _bold(f'\nWhere "{found.new.label}" is not what the summary and the engine follow')
        yield from (f"  {printable(warning.brief)}" for warning in found.warnings)
    if found.rulings:
        yield _bold(f"\nLibrary rulings that cite a changed rule: {len(found.rulings)}")
        yield from (f"  {ruling.title} [{', '.join(ruling.rules)}]" for ruling in found.rulings)


def _bold(text: str) -> str:
    return click.style(printable(text), bold=True)
