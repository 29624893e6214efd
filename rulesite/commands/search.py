from pathlib import Path

import click
from rich.text import Span, Text

from rules_text.book import Book
from rules_text.shelf import Shelf
from rulesite._reports import search_report
from rulesite.commands._shared import data_option, json_option, print_json
from rulesite.commands._terminal import Terminal
from rulesite.search import DEFAULT_LIMIT, MAX_LIMIT, Excerpt, Hit, Search


# A query such as "-1 hp" is words to search for, not an option.
@click.command(context_settings={"ignore_unknown_options": True, "help_option_names": ["--help"]})
@click.argument("game")
@click.argument("query", nargs=-1, required=True)
@click.option(
    "--limit",
    type=click.IntRange(1, MAX_LIMIT),
    default=DEFAULT_LIMIT,
    show_default=True,
    metavar="N",
    help="The most results to show.",
)
@data_option
@json_option
def command(game: str, query: tuple[str, ...], limit: int, data: Path, as_json: bool) -> None:
    """Find rules by their words or their number."""
    book = Shelf(data).book(game)
    hits = Search(data).find(book, " ".join(query), limit)
    if as_json:
        print_json(search_report(book, hits))
    else:
        _show(book, hits)


def _show(book: Book, hits: list[Hit]) -> None:
    terminal = Terminal(book)
    terminal.banner()
    if not hits:
        terminal.line(Text("No rule matches. Try other words, or a rule's number."))
    for hit in hits:
        terminal.heading(hit.id, _marked(hit.title))
        for snippet in hit.snippets:
            terminal.wording(snippet.layer, [_marked(snippet.excerpt)])


def _marked(excerpt: Excerpt) -> Text:
    return Text(excerpt.text, spans=[Span(*mark, "bold underline") for mark in excerpt.marks])
