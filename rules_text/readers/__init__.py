"""Readers for publishers' files.

A module named for a game knows that game's book, and is listed here. `general` reads any other.
docs/rulebooks.md says what the rest do.
"""

from typing import Protocol

from rules_text.readers import fab, general, kravestorm, redfaction, wonders
from rules_text.readers.accounting import checked
from rules_text.readers.imprint import game_named as game_named
from rules_text.readers.lines import Line
from rules_text.readers.pages import SCATTERED as SCATTERED
from rules_text.readers.reading import Omission as Omission
from rules_text.readers.reading import Reading, Source
from rules_text.readers.reading import some as some
from rules_text.readers.sources import MAX_MEGABYTES as MAX_MEGABYTES
from rules_text.readers.sources import MAX_PDF_MEGABYTES as MAX_PDF_MEGABYTES
from rules_text.readers.sources import read_source as read_source


class Reader(Protocol):
    def recognises(self, lines: list[Line]) -> bool: ...

    def read(self, lines: list[Line]) -> Reading: ...


READERS: dict[str, Reader] = {
    "kravestorm": kravestorm,
    "wonders": wonders,
    "redfaction": redfaction,
    "fab": fab,
}


def read_book(source: Source, known: str | None) -> Reading:
    """By the reader of a known game, or else the general one. A reading that loses text fails."""
    read = READERS[known].read if known else general.read
    return checked(read(source.lines), source)
