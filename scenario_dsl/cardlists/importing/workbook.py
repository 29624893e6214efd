"""The sheets of an Excel workbook, which openpyxl opens."""

import warnings
import zlib
from collections import defaultdict
from collections.abc import Mapping, Sequence
from datetime import date, time, timedelta
from io import BytesIO
from zipfile import BadZipFile, ZipFile

from lxml import etree
from openpyxl import load_workbook
from openpyxl.cell.cell import Cell, MergedCell
from openpyxl.cell.rich_text import CellRichText, TextBlock
from openpyxl.utils import range_boundaries
from openpyxl.worksheet.worksheet import Worksheet

from rules_text.archives import packed, without_pictures
from rules_text.errors import InputError
from scenario_dsl.cardlists.importing import cells
from scenario_dsl.cardlists.importing.cells import SAVE_AS, Doubtful, Row, Sheet

MAX_SHEETS = 100
#: Blank ones that are formatted or merged count, since each takes the library memory.
MAX_CELLS = 500_000
_TAGS_IN_A_CELL = 6

_DAMAGE = (BadZipFile, zlib.error, EOFError, RuntimeError, OSError, etree.LxmlError, SyntaxError)
_MALFORMED = (LookupError, ValueError, AttributeError, TypeError)  # openpyxl trusts its input
#: How a part's name starts in each kind of archive that is not a workbook that we read.
_OTHER_KINDS = {
    "content.xml": "an OpenDocument file (.ods)",
    "Index/": "a Numbers file",
    "Index.zip": "a Numbers file",
    "xl/workbook.bin": "a binary Excel workbook (.xlsb)",
    "word/": "a Word file",
}
#: The elements whose `ref` the library expands into cells.
_RANGES = ("mergeCell", "hyperlink", "comment")
_NO_VALUE = "has a formula whose value was never saved: open the file in a spreadsheet and save it"

Place = tuple[int, int]


def sheets_of(data: bytes) -> list[Sheet]:
    try:
        parts = _parts(data)
        has_bare_formulas = _looked_over(parts)
        formulas = _formulas(parts) if has_bare_formulas else {}
        return [_sheet(each, formulas.get(each.title, set())) for each in _opened(parts, True)]
    except (*_DAMAGE, *_MALFORMED) as error:
        message = "This workbook is damaged or incomplete, or is not in Excel's usual format."
        raise InputError(message, suggestion=SAVE_AS) from error


def _parts(data: bytes) -> dict[str, bytes]:
    with ZipFile(BytesIO(data)) as archive:
        names = archive.namelist()
        for start, kind in _OTHER_KINDS.items():
            if any(name.startswith(start) for name in names):
                raise InputError(f"This is {kind}, which cannot be read.", suggestion=SAVE_AS)
        if not any(name.startswith("xl/") for name in names):
            advice = "Unpack it, and import the spreadsheets in it."
            raise InputError("This is a ZIP archive, not a spreadsheet.", suggestion=advice)
        return without_pictures(archive, "workbook")


def _looked_over(parts: Mapping[str, bytes]) -> bool:
    """Keeps the library within the limits, and tells whether a formula lacks its value."""
    advice = "Copy the cards alone into a new workbook, or save them as CSV."
    too_large = InputError(f"A workbook may have at most {MAX_CELLS:,} cells.", suggestion=advice)
    if sum(part.count(b"<") for part in parts.values()) > MAX_CELLS * _TAGS_IN_A_CELL:
        raise too_large
    cell_count, sheet_count, has_bare_formulas = 0, 0, False
    for part in filter(None, parts.values()):
        for _, element in etree.iterparse(BytesIO(part), resolve_entities=False):
            name = str(element.tag).rpartition("}")[2]
            if name == "c":
                cell_count += 1
                has_bare_formulas |= _is_bare_formula(element)
            elif name in _RANGES:
                cell_count += _area(element.get("ref", "A1"))
            elif name == "sheet":
                sheet_count += 1
            if name not in ("f", "v"):
                element.clear()
            if cell_count > MAX_CELLS:
                raise too_large
        if element.getroottree().docinfo.internalDTD:  # Its entities could fill the memory.
            raise ValueError
    if sheet_count > MAX_SHEETS:
        raise InputError(f"A workbook may have at most {MAX_SHEETS} sheets.", suggestion=advice)
    return has_bare_formulas


def _is_bare_formula(cell: etree._Element) -> bool:
    """One that gives text may well give none."""
    is_formula = cell.find("{*}f") is not None
    return is_formula and not cell.findtext("{*}v") and cell.get("t") != "str"


def _area(reference: str) -> int:
    left, top, right, bottom = range_boundaries(reference)
    if not (left and top and right and bottom):  # Whole columns or rows.
        return MAX_CELLS + 1
    return abs((right - left + 1) * (bottom - top + 1))


def _opened(parts: Mapping[str, bytes], values: bool) -> Sequence[Worksheet]:
    with warnings.catch_warnings(action="ignore"):  # Of features that it would not save again.
        book = load_workbook(packed(parts), data_only=values, keep_links=False, rich_text=True)
    return book.worksheets


def _formulas(parts: Mapping[str, bytes]) -> dict[str, set[Place]]:
    return {
        sheet.title: {place for place, cell in _cells(sheet).items() if cell.data_type == "f"}
        for sheet in _opened(parts, False)
    }


def _cells(sheet: Worksheet) -> Mapping[Place, Cell | MergedCell]:
    """`iter_rows` would make every cell up to the last one that is merely formatted."""
    return sheet._cells


def _sheet(sheet: Worksheet, formulas: set[Place]) -> Sheet:
    texts: dict[int, dict[int, str]] = defaultdict(dict)
    for (line, column), cell in _cells(sheet).items():
        if cell.value is None and cell.data_type == "n" and (line, column) in formulas:
            texts[line][column - 1] = Doubtful("=", _NO_VALUE)
        elif text := _text(cell):
            texts[line][column - 1] = text
    merged: dict[int, set[int]] = defaultdict(set)
    for area in sheet.merged_cells.ranges:
        column = area.min_col - 1
        if text := texts.get(area.min_row, {}).get(column, ""):
            for line in filter(texts.__contains__, range(area.min_row + 1, area.max_row + 1)):
                texts[line][column] = text
                merged[line].add(column)
    width = max((max(row) + 1 for row in texts.values()), default=0)
    if width > cells.MAX_COLUMNS or len(texts) > cells.MAX_ROWS:
        too_many = cells.TOO_MANY_COLUMNS if width > cells.MAX_COLUMNS else cells.TOO_MANY_ROWS
        raise InputError(f"{too_many} The sheet “{sheet.title}” has more.")
    rows = [
        Row(line, [row.get(column, "") for column in range(width)], frozenset(merged[line]))
        for line, row in sorted(texts.items())
    ]
    return Sheet(cells.cleaned(sheet.title), rows, hidden=sheet.sheet_state != "visible")


def _text(cell: Cell | MergedCell) -> str:
    value = cell.value
    if value is None:
        return ""
    if isinstance(value, date | time | timedelta):
        shown = str(value).removesuffix(" 00:00:00")
        return Doubtful(shown, f"has been turned into a date or time, {shown}: format it as text")
    if isinstance(value, float):
        value = f"{value:.15g}"
    text = cells.cleaned(str(value))
    if text and _is_struck(cell):
        return Doubtful(
            text, "has words that are struck out: delete them, or the line through them"
        )
    return text


def _is_struck(cell: Cell | MergedCell) -> bool:
    if isinstance(cell.value, CellRichText):
        styled = (run for run in cell.value if isinstance(run, TextBlock))
        if any(run.font.strike and run.text.strip() for run in styled):
            return True
    return bool(cell.has_style and cell.font.strike)
