"""Readers for publishers' files.

`lines`, `wording`, `outline`, `blocks`, `lists` and `entries` know how rulebooks are laid out.
A module named for a game knows that game's book, and is listed here.
"""

from typing import Protocol

from rules_text.readers import fab, kravestorm, redfaction, wonders
from rules_text.readers.lines import Line
from rules_text.readers.reading import Reading


class Reader(Protocol):
    def recognises(self, lines: list[Line]) -> bool: ...

    def read(self, lines: list[Line]) -> Reading: ...


READERS: dict[str, Reader] = {
    "kravestorm": kravestorm,
    "wonders": wonders,
    "redfaction": redfaction,
    "fab": fab,
}
