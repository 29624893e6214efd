from pathlib import Path

import click
from rich.text import Text

from rules_text.book import Book
from rules_text.model import Block, Style
from rules_text.shelf import Shelf
from rulesite._lookup import descendants, locate
from rulesite._reports import rule_report
from rulesite._wording import wordings
from rulesite.commands._shared import data_option, json_option, print_json
from rulesite.commands._terminal import Terminal


@click.command()
@click.argument("game")
@click.argument("typed", metavar="ID", nargs=-1, required=True)
@data_option
@json_option
def command(game: str, typed: tuple[str, ...], data: Path, as_json: bool) -> None:
    """Show one rule with what is under it.

    ID is a rule such as 17.3.9, a step such as '17.2.1(18)' or an entry such as '29.2(pierce)'.
    """
    book = Shelf(data).book(game)
    citation = locate(book, " ".join(typed))
    if as_json:
        print_json(rule_report(book, citation))
    else:
        _show(book, citation)


def _show(book: Book, citation: str) -> None:
    terminal = Terminal(book)
    terminal.banner()
    for shown in (citation, *(passage.id for passage in descendants(book, citation))):
        terminal.heading(shown, Text(book.title_of(shown)))
        for wording in wordings(book, shown):
            heading = [Text(wording.heading, "italic")] if wording.heading else []
            terminal.wording(wording.layer, [*heading, *map(_paragraph, wording.blocks)])


def _paragraph(block: Block) -> Text:
    indent = "  " * block.depth
    if block.style is Style.BULLET:
        number = f"({block.number}) " if block.number else ""
        return Text(f"{indent}- {number}{block.text}")
    return Text(indent + block.line, "bold" if block.style is Style.SUBHEAD else "")
