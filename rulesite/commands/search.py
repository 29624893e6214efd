from pathlib import Path

import click
from rich.text import Span, Text

from rules_text.model.book import Book
from rules_text.store.rulebooks import Rulebooks
from rulesite.commands._shared import data_option, json_option, print_json
from rulesite.commands._terminal import Terminal
from rulesite.reference.cards import CardFilter
from rulesite.search import DEFAULT_LIMIT, MAX_LIMIT, Answer, Excerpt, Search
from rulesite.search.report import search_report
from scenario_dsl.library.titles import readable


# A query such as "-1 hp" is words to search for, not an option.
@click.command(context_settings={"ignore_unknown_options": True, "help_option_names": ["--help"]})
@click.argument("game")
@click.argument("query", nargs=-1)
@click.option(
    "--limit",
    type=click.IntRange(1, MAX_LIMIT),
    default=DEFAULT_LIMIT,
    show_default=True,
    metavar="N",
    help="The most results to show.",
)
@click.option("--class", "class_", metavar="NAME", help="Only cards of this class or talent.")
@click.option("--type", "type_", metavar="NAME", help="Only cards of this type or subtype.")
@click.option("--keyword", metavar="NAME", help="Only cards with this keyword.")
@data_option
@json_option
def command(
    game: str,
    query: tuple[str, ...],
    limit: int,
    class_: str | None,
    type_: str | None,
    keyword: str | None,
    data: Path,
    as_json: bool,
) -> None:
    """Find rules by their words or their number, and cards by their name or what they do."""
    book = Rulebooks(data).book(game)
    only = CardFilter.read(book, {"class": class_, "type": type_, "keyword": keyword})
    if not (query or only):
        raise click.UsageError("Missing argument 'QUERY...'.")
    answer = Search().answer(book, " ".join(query), limit, only)
    if as_json:
        print_json(search_report(book, answer))
    else:
        _show(book, answer)


def _show(book: Book, answer: Answer) -> None:
    terminal = Terminal(book)
    terminal.banner()
    for note in answer.notes:
        terminal.line(Text(note, "italic"))
    if not answer.hits:
        terminal.line(Text("No rule matches. Try other words, or a rule's number."))
    for hit in answer.hits:
        terminal.heading(hit.id, _marked(hit.title))
        for snippet in hit.snippets:
            terminal.wording(snippet.layer, [_marked(snippet.excerpt)])
        if hit.also:
            terminal.line(Text(f"Also stated in {', '.join(hit.also)}", "dim"), indent=2)
    _list(terminal, "Terms", [f"{term.id}  {term.title.text}" for term in answer.terms])
    _list(terminal, "Rulings", [readable(ruling.title) for ruling in answer.rulings])


def _list(terminal: Terminal, heading: str, lines: list[str]) -> None:
    if lines:
        terminal.line(Text())
        terminal.line(Text(heading, "bold"))
    for line in lines:
        terminal.line(Text(line), indent=2)


def _marked(excerpt: Excerpt) -> Text:
    return Text(excerpt.text, spans=[Span(*mark, "bold underline") for mark in excerpt.marks])
