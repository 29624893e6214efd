"""The library's questions, as pointers to the rules that decide them."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from rules_text.book import Book
from scenario_dsl.shipped import library

_CITING = re.compile(r"^\s*expect (?:rule|refused by) (\S+)", re.MULTILINE)


class Pointer(NamedTuple):
    title: str
    question: str
    rules: list[str]


def pointers(book: Book) -> Iterator[Pointer]:
    """Of the rules that an expectation accepts, the first is taken as the one that decides."""
    for scenario in library(book.game):
        cited = dict.fromkeys(filter(None, map(book.find, _CITING.findall(scenario.text))))
        yield Pointer(scenario.title, scenario.question or "", list(cited))
