"""From the rows under one row of headings to cards."""

import re
from collections.abc import Iterator, Sequence
from functools import lru_cache

from scenario_dsl.cardlists.importing import columns as c
from scenario_dsl.cardlists.importing.cells import Row, is_none
from scenario_dsl.cardlists.importing.columns import Column, own_cells
from scenario_dsl.cardlists.importing.findings import Found, Place, Problem
from scenario_dsl.cardlists.importing.rows import BadRow, CardRow, Described, Layout, type_parts
from scenario_dsl.cardlists.model import ListedCard
from scenario_dsl.syntax import MAX_PARAGRAPH, Mistake, key, statements
from scenario_dsl.table import dialect

MAX_NAME = 150
MAX_PARAGRAPHS = 20

_TOTAL = re.compile(r"(?i)((grand |sub-?)?totals?|sum|count|average|avg|mean)\b.*|\d+ cards?")
_OUT_OF_LINE = (
    "This row has more cells than there are headings. Put a cell that has a comma in quotes."
)
#: The field of a column that is not understood, and seems to hold rules text.
_DOUBTFUL = "doubtful"
_NO_TEXT = "no rules text"
_LOST_SYMBOLS = (
    "A “?” stands where a symbol seems to have been lost; save the file as “CSV UTF-8” or .xlsx"
)


class Table:
    def __init__(
        self, game: str, layout: Layout, columns: Sequence[Column], rows: Sequence[Row], at: Place
    ) -> None:
        self._game, self._layout, self._rows, self._at = game, layout, rows, at
        self._columns = [
            column if column.heading else Column(c.UNKNOWN, f"Column {c.letter(place)}")
            for place, column in enumerate(columns)
        ]
        self._fields = [column.field for column in columns]
        self._unknown = self._unknown_columns()

    def _unknown_columns(self) -> dict[int, bool]:
        """For each that is not blank, whether it seems to hold rules text."""
        found: dict[int, bool] = {}
        for row in self._rows:
            for at, cell in own_cells(row).items():
                if self._field_at(at) == c.UNKNOWN and self._name_of(row):
                    found[at] = found.get(at) or bool(self._layout.rules_words.search(cell))
        return found

    def _field_at(self, at: int) -> str:
        return self._fields[at] if at < len(self._fields) else ""

    def _name_of(self, row: Row) -> str:
        at = self._fields.index(c.NAME)
        is_named = at < len(row.cells) and not is_none(row.cells[at])
        return " ".join(row.cells[at].split()) if is_named else ""

    def type_words(self) -> Iterator[str]:
        for row in self._rows:
            for at, cell in enumerate(row.cells):
                if self._field_at(at) in (c.TYPE, c.SUBTYPE):
                    yield from map(key, type_parts(cell))

    def read(self, found: Found, type_words: set[str]) -> None:
        self._note_unknown_columns(found)
        for first, *more in self._by_card():
            place, own = self._at._replace(line=first.line), list(own_cells(first).values())
            name = self._name_of(first)
            if first.broken or any(first.cells[len(self._columns) :]):
                found.refuse(Problem(place, "", first.broken or _OUT_OF_LINE))
            elif len(own) == 1 and self._layout.is_type(own[0]):
                continue
            elif self._is_no_card(first, own):
                found.in_doubt.add(key(name or own[0]))
                found.note(place, f"“{own[0][:60]}” is taken for a title, a remark or a total.")
            else:
                cells = [pair for row in (first, *more) for pair in self._cells(row, first)]
                try:
                    card, remarks = self._card(
                        name, cells, CardRow(cells, first.section, type_words)
                    )
                    found.add(card, place, remarks)
                except BadRow as fault:
                    found.refuse(Problem(place, name[:MAX_NAME], str(fault)))

    def _note_unknown_columns(self, found: Found) -> None:
        for at, is_text in self._unknown.items():
            what = f"The column “{self._columns[at].heading[:60]}” is not understood"
            if is_text:
                found.note(
                    self._at,
                    f"{what}, and seems to hold rules text, so each of its cells is kept as a "
                    "paragraph that may well be unread. Head it “Text”, or else “Notes”.",
                )
            else:
                found.note(self._at, f"{what}. It is shown, and plays no part in a ruling.")

    def _by_card(self) -> list[list[Row]]:
        cards: list[list[Row]] = []
        for row in filter(own_cells, self._rows):
            if cards and self._is_rest_of(cards[-1][-1], row):
                *start, cut = cards[-1][-1].cells
                whole = [*start, f"{cut}\n{row.cells[0]}", *row.cells[1:]]
                cards[-1][-1] = cards[-1][-1]._replace(cells=whole)
            elif cards and self._goes_on(row, cards[-1]):
                cards[-1].append(row)
            else:
                cards.append([row])
        return cards

    def _is_rest_of(self, above: Row, row: Row) -> bool:
        """Whether a line break in a cell, with no quotes round it, has cut one row in two."""
        fits = len(above.cells) + len(row.cells) - 1 <= len(self._columns)
        in_text = self._field_at(len(above.cells) - 1) in self._layout.headings.text_fields
        is_short = len(above.cells[-1]) <= MAX_PARAGRAPH
        if not (fits and in_text and is_short and _is_directly_under(above, row)):
            return False
        first = row.cells[0]
        return first.endswith((".", ")")) or bool(self._layout.rules_words.search(first))

    def _goes_on(self, row: Row, above: Sequence[Row]) -> bool:
        """Whether it has nothing but more text for the card above, as a second box may."""
        fields = {self._field_at(at) for at in own_cells(row)}
        is_text = fields <= {*self._layout.headings.text_fields, c.OTHER, c.UNKNOWN}
        if self._fields.index(c.NAME) in row.merged:
            return is_text
        has_text = not fields.isdisjoint(self._layout.headings.text_fields)
        return is_text and has_text and _is_directly_under(above[-1], row) and not row.broken

    def _is_no_card(self, row: Row, own: Sequence[str]) -> bool:
        if len(own) == 1:
            return True
        has_only_figures = not re.search(r"[^\W\d]", "".join(own))
        is_total = _TOTAL.fullmatch(own[0]) or (has_only_figures and row is self._rows[-1])
        return bool(is_total) and not any(map(self._layout.is_type, type_parts(",".join(own))))

    def _cells(self, row: Row, first: Row) -> Iterator[tuple[Column, str]]:
        for at, column in enumerate(self._columns):
            if row is first or at not in row.merged:
                cell = row.cells[at] if at < len(row.cells) else ""
                yield column._replace(field=_DOUBTFUL) if self._unknown.get(at) else column, cell

    def _card(
        self, name: str, cells: Sequence[tuple[Column, str]], row: CardRow
    ) -> tuple[ListedCard, list[str]]:
        _check_name(row.cell(c.NAME))
        if not row.type_line:
            raise BadRow("This row gives no type.")
        card = self._layout.describe(row)
        for column, cell in row.cells(_DOUBTFUL):
            card.printed.append(f"{column.heading}: {' '.join(cell.split())}")
        if not any(map(row.has_column, (*self._layout.headings.text_fields, _DOUBTFUL))):
            card.assumed.append(_NO_TEXT)
        _check_text(card)
        listed = ListedCard(
            name,
            row.type_line,
            ", ".join(card.properties),
            {each: cell for each in self._layout.headings.figures if (cell := row.cell(each))},
            tuple(card.species),
            tuple(card.printed),
            {
                column.heading: str(cell)
                for column, cell in cells
                if column.field in (c.OTHER, c.UNKNOWN, c.COUNT) and not is_none(cell)
            },
            tuple(card.assumed),
        )
        if fault := _fault_in(self._game, listed.properties):
            raise BadRow(fault)
        return listed, card.remarks


def _is_directly_under(above: Row, row: Row) -> bool:
    return row.line <= above.line + 1 + "".join(above.cells).count("\n")


def _check_name(name: str) -> None:
    if not name:
        raise BadRow("This row has no name.")
    if len(name) > MAX_NAME:
        raise BadRow(f"A name may have at most {MAX_NAME} characters.")


def _check_text(card: Described) -> None:
    if len(card.printed) > MAX_PARAGRAPHS or any(len(p) > MAX_PARAGRAPH for p in card.printed):
        limit = f"{MAX_PARAGRAPHS} paragraphs, of {MAX_PARAGRAPH:,} characters each"
        raise BadRow(f"A card may have at most {limit}.")
    if any(re.search(r"(^|[ :])\?", paragraph) for paragraph in card.printed):
        card.remarks.append(_LOST_SYMBOLS)


@lru_cache(maxsize=1024)
def _fault_in(game: str, properties: str) -> str:
    """What the language makes of a `card` line is the last word on it."""
    language = dialect(game)
    try:
        [statement] = statements(f'card "This card": {properties}')
        head = language.parser.parse(statement, {})
        language.define(head.name, head.properties, (), ())
    except Mistake as mistake:
        return mistake.message
    return ""
