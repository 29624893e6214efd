"""A card's row as its game is given it, and what the game makes of that."""

import re
from collections.abc import Callable, Collection, Iterable, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from scenario_dsl.cardlists.importing.cells import Doubtful, is_none, paragraphs, says_none
from scenario_dsl.cardlists.importing.columns import SUBTYPE, TYPE, Column, Headings

_WHOLE = re.compile(r"0*([0-9]{1,4})([.,]0{1,2}|[.,]0{4,}|(\.0+)?[Ee]\+?0+)?")
#: What parts the words of a type line. A hyphen does so only beside a space: "Half-Giant" is one.
_BETWEEN_TYPES = re.compile(r"[–—−/,;:()|•·&+\n]|\s-+|-+\s|--| and ")


class BadRow(Exception):
    """The row gives no card. The message says what is wrong, and how to mend it."""


class CardRow:
    def __init__(
        self, cells: Sequence[tuple[Column, str]], section: str, type_words: Collection[str] = ()
    ) -> None:
        """A card that goes on in the rows below has a column in `cells` more than once."""
        self._cells = cells
        #: The type that the sheet's name or a title row gives, for a row that gives none.
        self._section = section
        #: Each part of a type line that any row of the list has, in lower case.
        self.type_words = type_words

    def has_column(self, name: str) -> bool:
        return any(column.field == name for column, _ in self._cells)

    def cells(self, name: str) -> list[tuple[Column, str]]:
        """Those of a field that say something, in the order of their numbers."""
        found = [(c, cell) for c, cell in self._cells if c.field == name and not is_none(cell)]
        for column, cell in found:
            if isinstance(cell, Doubtful):
                raise BadRow(f"The cell under “{column.heading}” {cell.why}.")
        return sorted(found, key=lambda pair: pair[0].number)

    def cell(self, name: str) -> str:
        return ", ".join(" ".join(cell.split()) for _, cell in self.cells(name))

    def says_none(self, name: str) -> bool:
        """Whether it has a dash or the like there, and not a mere blank."""
        return any(says_none(cell) for column, cell in self._cells if column.field == name)

    def number(self, name: str) -> int | None:
        if not (cell := self.cell(name)):
            return None
        figure = re.sub(f"(?i) ?{re.escape(name)}$", "", cell)
        if whole := _WHOLE.fullmatch(figure):
            return int(whole[1])
        raise BadRow(f"Its {name} is “{cell[:40]}”, which is not a whole number from 0 to 9999.")

    @property
    def type_line(self) -> str:
        return " – ".join(filter(None, (self.cell(TYPE) or self._section, self.cell(SUBTYPE))))

    def paragraphs(self, name: str, openings: str = "(?!)") -> list[str]:
        return [each for _, cell in self.cells(name) for each in paragraphs(cell, openings)]


def type_parts(words: str) -> list[str]:
    return [part for each in _BETWEEN_TYPES.split(words) if (part := each.strip(" .*"))]


def whole_number(cell: str) -> int | None:
    whole = _WHOLE.fullmatch(cell)
    return int(whole[1]) if whole else None


@dataclass
class Described:
    """A card in the making."""

    row: CardRow
    #: Those of its `card` line, its type first.
    properties: list[str]
    species: list[str] = field(default_factory=list)
    printed: list[str] = field(default_factory=list)
    assumed: list[str] = field(default_factory=list)
    #: What the importer should know of it, each a sentence without its full stop.
    remarks: list[str] = field(default_factory=list)

    def add(self, word: str, name: str, value: object, otherwise: str = "0") -> None:
        """A figure that such a card has. If its cell does not even say "none", that is recorded."""
        if value is not None:
            self.properties.append(f"{word} {value}")
        elif not otherwise:
            self.assumed.append(f"no {word}")
        elif otherwise != "0" or not self.row.says_none(name):
            self.assumed.append(f"{word} {otherwise}")

    def add_number(self, word: str, name: str, otherwise: str = "0") -> None:
        self.add(word, name, self.row.number(name), otherwise)

    def has_no(self, names: Iterable[str]) -> None:
        """A 0 often fills such a cell. Anything else shows that the row is out of line."""
        for name in names:
            if (cell := self.row.cell(name)) and whole_number(cell) != 0:
                what = f"“{self.row.type_line}” is a type that has no {name}"
                raise BadRow(f"{what}, but this row gives “{cell[:40]}”. Empty that cell.")


class Layout(NamedTuple):
    """What a game makes of a spreadsheet. Its `listed` module holds one, as `LAYOUT`."""

    headings: Headings
    #: Whether some words, such as a sheet's name, are just a type of card.
    is_type: Callable[[str], bool]
    describe: Callable[[CardRow], Described]
    #: Finds a word that rules text has, and a remark on a card seldom does.
    rules_words: re.Pattern[str]
