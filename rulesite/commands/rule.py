from pathlib import Path

import click
from rich.text import Text

from rules_text.model.book import Book
from rules_text.model.passages import Block, Style
from rules_text.store.rulebooks import Rulebooks
from rulesite.commands._shared import data_option, json_option, print_json
from rulesite.commands._terminal import Terminal
from rulesite.reference.cards import definition, figures, marks_of, type_line
from rulesite.reference.lookup import descendants, locate
from rulesite.reference.reports import rule_report
from rulesite.reference.wording import wordings


@click.command()
@click.argument("game")
@click.argument("typed", metavar="ID", nargs=-1, required=True)
@data_option
@json_option
def command(game: str, typed: tuple[str, ...], data: Path, as_json: bool) -> None:
    """Show one rule with what is under it.

    ID is a rule such as 17.3.9, a step such as '17.2.1(18)' or an entry such as '29.2(pierce)'.
    A card is named as it is spelt, and its first note as 'bear-hug(1)'.
    """
    book = Rulebooks(data).book(game)
    citation = locate(book, " ".join(typed))
    if as_json:
        print_json(rule_report(book, citation))
    else:
        _show(book, citation)


def _show(book: Book, citation: str) -> None:
    terminal = Terminal(book)
    terminal.banner()
    for shown in (citation, *(passage.id for passage in descendants(book, citation))):
        if book.card_of(shown):
            _show_card(terminal, book, shown)
            continue
        terminal.heading(shown, Text(book.title_of(shown)))
        for wording in wordings(book, shown):
            heading = [Text(wording.heading, "italic")] if wording.heading else []
            terminal.wording(wording.layer, [*heading, *map(_paragraph, wording.blocks)])


def _show_card(terminal: Terminal, book: Book, citation: str) -> None:
    """A card with each of its notes, or one note."""
    terminal.heading(citation, Text(book.title_of(citation)))
    is_card = citation in book.cards
    if defined := definition(book, citation):
        for line in filter(
            None, (type_line(book, citation), *figures(defined), ", ".join(defined.keywords))
        ):
            terminal.line(Text(line), indent=2)
    for wording in wordings(book, citation):
        if own := [Text(b.text) for b in wording.blocks if not is_card or b.number is None]:
            terminal.wording(wording.layer, own)
    if principle := marks_of(book, citation).restates:
        terminal.line(Text(f"Principle: {book.title_of(principle)}, {principle}", "dim"), indent=2)
    for note in book.notes_of(citation) if is_card else ():
        _show_card(terminal, book, note)


def _paragraph(block: Block) -> Text:
    indent = "  " * block.depth
    if block.style is Style.BULLET:
        number = f"({block.number}) " if block.number else ""
        return Text(f"{indent}- {number}{block.text}")
    return Text(indent + block.line, "bold" if block.style is Style.SUBHEAD else "")
