"""CSV and its kin, as rows."""

import csv
import re
from collections.abc import Callable, Iterator, Sequence
from itertools import islice

from rules_text.errors import InputError
from scenario_dsl.cardlists.importing import cells
from scenario_dsl.cardlists.importing.cells import Row, Sheet

_DELIMITERS = ",\t;|"
_NAMED_DELIMITER = re.compile(r'"?sep=(.)"?[,;\t]*\s*', re.I)
#: A line ends only where the spreadsheet ends one, so that line numbers are those of an editor.
_LINE = re.compile(r"[^\r\n]*(?:\r\n?|\n)|[^\r\n]+")
_MOST_ABOVE_HEADINGS = 100
_MOST_LINES_IN_A_ROW = 100
#: Excel may save every one of its million rows, blank as they are.
_MOST_LINES = 1_200_000
_BAD_QUOTES = (
    "A quotation mark in this row is not closed, or stands undoubled inside a quoted cell."
)


def sheet_of(text: str, known_headings: Callable[[Row], int]) -> Sheet:
    """Its delimiter is the one that gives a row of the most headings."""
    if max(text.count("\n"), text.count("\r")) > _MOST_LINES:
        raise InputError(cells.TOO_MANY_ROWS)
    lines = _LINE.findall(text.removeprefix("\ufeff"))
    if lines and (named := _NAMED_DELIMITER.fullmatch(lines[0])):
        return _sheet(["\n", *lines[1:]], named[1])

    def most_headings(delimiter: str) -> int:
        first_rows = islice(_rows(lines, delimiter), _MOST_ABOVE_HEADINGS)
        return max(map(known_headings, first_rows), default=0)

    return _sheet(lines, max(_DELIMITERS, key=most_headings))


def _sheet(lines: Sequence[str], delimiter: str) -> Sheet:
    rows: list[Row] = []
    for row in _rows(lines, delimiter):
        if len(rows) >= cells.MAX_ROWS:
            raise InputError(cells.TOO_MANY_ROWS)
        if any(row.cells[cells.MAX_COLUMNS :]):
            raise InputError(cells.TOO_MANY_COLUMNS, line=row.line)
        rows.append(row._replace(cells=row.cells[: cells.MAX_COLUMNS]))
    return Sheet("", rows)


def _rows(lines: Sequence[str], delimiter: str) -> Iterator[Row]:
    """Reading starts afresh with each row, so that an open quotation swallows no other."""
    done, blank = 0, f"{delimiter}\r\n"
    while done < len(lines):
        if not lines[done].strip(blank):
            done += 1
            continue
        ahead = lines[done : done + _MOST_LINES_IN_A_ROW]
        reader = csv.reader(ahead, delimiter=delimiter, skipinitialspace=True, strict=True)
        try:
            record = next(reader)
        except csv.Error:
            yield _unquoted(done + 1, lines[done], delimiter)
            done += 1
            continue
        if any(record) and any(found := list(map(cells.cleaned, record))):
            yield Row(done + 1, found)
        done += reader.line_num


def _unquoted(number: int, line: str, delimiter: str) -> Row:
    """Between tabs, programs write `"Never," she said` as it stands."""
    found = list(map(cells.cleaned, line.split(delimiter)))
    is_whole = delimiter == "\t" and all(cell.count('"') % 2 == 0 for cell in found)
    return Row(number, found, broken="" if is_whole else _BAD_QUOTES)
