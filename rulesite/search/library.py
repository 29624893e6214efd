"""The library's questions, as pointers to the rules that decide them."""

import re
from collections.abc import Iterator
from functools import cache
from itertools import groupby
from operator import attrgetter
from pathlib import Path
from typing import NamedTuple

from rules_text.model import Book
from scenario_dsl.library import library_files
from scenario_dsl.loading.loader import load

_CITING = re.compile(r"^\s*expect (?:rule|refused by) (\S+)", re.MULTILINE)


class Pointer(NamedTuple):
    title: str
    question: str
    rules: list[str]


def pointers(book: Book) -> Iterator[Pointer]:
    """Of the rules that an expectation accepts, the first is taken as the one that decides."""
    for path in library_files(book.game):
        for title, question, typed in _as_typed(path):
            yield Pointer(title, question, list(dict.fromkeys(filter(None, map(book.find, typed)))))


@cache
def _as_typed(path: Path) -> list[Pointer]:
    """A file at a time, so that a build can pause between them, and keeps no scenario in memory."""
    # The cases of a table ask one question, so the first stands for all.
    firsts = [next(cases) for _, cases in groupby(load(path), key=attrgetter("line"))]
    return [Pointer(s.title, s.question or "", _CITING.findall(s.text)) for s in firsts]
