"""What Word files and HTML share: paragraphs, tables, and list numbers that are not in the text."""

import re
from collections.abc import Iterable
from itertools import count

from rules_text.errors import InputError
from rules_text.readers.lines import BOLD, Line, is_label, split_lines
from rules_text.readers.numerals import Numerals, numeral
from rules_text.readers.parsed import Source

MAX_MARKUP = 1_000_000  # tags and attributes, which are what takes the memory
_LIST_INDENT = 4
STRUCK = "struck-out text"

_NUMBER_CELL = re.compile(r"(?:\d+(?:[.-]\w+)+\.?|\(?\w{1,4}[.)]) \| [A-Z“\"]")
_HIGHEST_NUMBER = 9999


def check_markup(parts: Iterable[bytes]) -> None:
    if sum(part.count(b"<") + part.count(b"=") for part in parts) > MAX_MARKUP:
        raise InputError(
            f"This file is over the limit of {MAX_MARKUP:,} tags and attributes.",
            suggestion="Save its text and import that.",
        )


def list_number(value: int, numerals: Numerals) -> str:
    if abs(value) > _HIGHEST_NUMBER:
        raise InputError(f"A list in this file is numbered past {_HIGHEST_NUMBER:,}.")
    return numeral(value, numerals)


def table_row(cells: Iterable[str]) -> str:
    """A table may only be there to set a rule's number beside its text."""
    row = " | ".join(cells).strip("| ")
    return row.replace(" | ", " ", 1) if _NUMBER_CELL.match(row) else row


class LineCollector:
    """Collects a document's paragraphs as lines."""

    def __init__(self) -> None:
        self.lines: list[Line] = []
        self._left_out: dict[str, list[Line]] = {}
        self._numbers = count(1)

    def add(self, text: str, *, depth: int = 0, heading: int = 0, bold: bool = False) -> None:
        for at, line in enumerate(split_lines(text)):
            rank = heading or (BOLD if bold and is_label(line.text) else 0)
            number = next(self._numbers)
            self.lines.append(Line(number, line.text, 1, depth * _LIST_INDENT, rank, opens=not at))

    def leave_out(self, what: str, text: str) -> None:
        if text.strip():
            number = self.lines[-1].number + 1 if self.lines else 1
            self._left_out.setdefault(what, []).append(Line(number, text))

    def join_row(self, cell_starts: list[int]) -> None:
        """Makes one line of a table's row, unless its cells hold whole passages."""
        if not cell_starts:
            return
        ends = [*cell_starts[1:], len(self.lines)]
        cells = [self.lines[start:end] for start, end in zip(cell_starts, ends, strict=True)]
        if len(cells) < 2 or not any(cells) or any(len(cell) > 1 for cell in cells[:-1]):
            return
        text = table_row(cell[0].text if cell else "" for cell in cells)
        row = self.lines[cell_starts[0]]._replace(text=text, heading=0)
        self.lines[cell_starts[0] :] = [row, *cells[-1][1:]] if text else cells[-1][1:]

    def source(self) -> Source:
        return Source(self.lines, self._left_out, [])
