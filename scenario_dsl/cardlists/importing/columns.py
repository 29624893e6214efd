"""What each column of a sheet holds, by its heading."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from scenario_dsl.cardlists.importing.cells import Row, is_none, squeezed

NAME, TYPE, SUBTYPE, TEXT = "Name", "Type", "Subtype", "Text"
#: A column that only describes a card, and one that is not understood.
OTHER, UNKNOWN = "other", "unknown"
#: A column of a deck list, or of a collection.
COUNT = "count"

#: Each field's headings. After a bar come those that count only if no column has a better one.
_COMMON = {
    NAME: "name, title, english name, name en | card, cards",
    TYPE: "type, types, type line, typeline, type subtype, type species | kind, category",
    SUBTYPE: "subtype, subtypes, type secondary, secondary type",
    TEXT: "text, rules text, rule text, game text, text box, effect, effects, effect text, "
    "ability, abilities, ability text, text en, box, effect box, mode | "
    "rules, description, oracle text, oracle, wording, body",
    COUNT: "count, qty, quantity, copies, amount, owned, main, main deck, sideboard",
    OTHER: "set, set name, set code, expansion, edition, series, product, number, no, nr, num, "
    "collector number, collector no, id, uid, uuid, code, sku, index, rarity, artist, "
    "illustrator, illustration, art, artwork, image, image url, url, link, flavor, flavour, "
    "flavor text, flavour text, lore, quote, foil, finish, variant, frame, language, price, date, "
    "release, released, release date, updated, last updated, legal, legality, format, banned, "
    "status, note, notes, comment, comments, designer notes, rulings, faq, designer, copyright",
}
_FILLER = re.compile("^(card|printed|base)(?=.)")


class Column(NamedTuple):
    #: One of the game's fields, or `OTHER` or `UNKNOWN`.
    field: str
    heading: str
    #: The 2 of "Box 2", or else 0.
    number: int = 0


@dataclass(frozen=True)
class Headings:
    """A game's own columns, each by the rulebook's name, with its headings as in `_COMMON`."""

    #: Those of which a card has one.
    figures: Mapping[str, str]
    #: Those of rules text, which may be numbered, in the order in which a card prints them.
    texts: Mapping[str, str]
    #: The game's own headings for a subtype.
    subtypes: str = ""

    @cached_property
    def text_fields(self) -> list[str]:
        return list(dict.fromkeys([*self.texts, TEXT]))

    @cached_property
    def _fields(self) -> dict[str, tuple[str, bool]]:
        """By heading: its field, and whether it gives way to a better heading."""
        found: dict[str, tuple[str, bool]] = {}
        own = (*self.figures.items(), *self.texts.items(), (SUBTYPE, self.subtypes))
        for field, words in (*_COMMON.items(), *own):
            strong, _, weak = words.partition("|")
            found |= {squeezed(each): (field, True) for each in weak.split(",")}
            found |= {squeezed(each): (field, False) for each in strong.split(",")}
        return {heading: meaning for heading, meaning in found.items() if heading}

    def _meaning(self, heading: str) -> tuple[Column, bool]:
        if heading == "#":
            return Column(OTHER, heading), False
        whole = squeezed(heading[:100])
        outside_brackets = squeezed(re.sub(r"[(\[].*", "", heading[:100]))
        for words in (whole, outside_brackets):
            digits = re.findall("[0-9]+", words)
            bare = re.sub("[0-9]+", "", words)
            meant = self._fields.get(bare) or self._fields.get(_FILLER.sub("", bare))
            if meant and (not digits or meant[0] in (*self.text_fields, SUBTYPE, OTHER)):
                number = int(digits[0]) if digits else 0
                return Column(meant[0], heading, number), meant[1] or words != whole
        return Column(UNKNOWN, heading), False

    def of(self, cells: Sequence[str]) -> list[Column]:
        meanings = [self._meaning(" ".join(cell.split())) for cell in cells]
        taken = {column.field for column, is_weak in meanings if not is_weak}
        columns = []
        for column, is_weak in meanings:
            if is_weak and column.field in taken - {OTHER, COUNT} and not column.number:
                column = Column(UNKNOWN, column.heading)
            taken.add(column.field)
            columns.append(column)
        return columns

    def known_in(self, row: Row) -> int:
        """How many fields a row names, if it is one of headings; else 0."""
        # Most rows are ruled out at a glance, since each row of a list is asked.
        if not any(self._is_name(cell) for cell in row.cells) or any(map(str.isdigit, row.cells)):
            return 0
        fields = {column.field for column in self.of(row.cells)} - {UNKNOWN}
        return len(fields) if NAME in fields and len(fields) > 1 else 0

    def _is_name(self, cell: str) -> bool:
        return bool(re.match(r"(?i)\W*(name|card|title|english|printed)", cell))

    def under(self, columns: Sequence[Column], row: Row) -> list[Column] | None:
        """The columns, if `row` is a second row of headings, as "HP" and "Attack" under "Stats"."""
        own = own_cells(row)
        if len(own) < 2 or any(columns[at].field == NAME for at in own if at < len(columns)):
            return None
        headings, above = [column.heading for column in columns], ""
        headings += [""] * (len(row.cells) - len(headings))
        for at, heading in enumerate(headings):
            above = heading or above
            if at in own:
                both = (f"{above} {own[at]}", f"{own[at]} {above}", own[at])
                known = (each for each in both if self._meaning(each)[0].field != UNKNOWN)
                if not (found := next(known, None)):
                    return None
                headings[at] = found
        return self.of(headings)


def own_cells(row: Row) -> dict[int, str]:
    """Those that say something, and are not merely the lower part of a merged cell."""
    return {
        at: cell for at, cell in enumerate(row.cells) if not (is_none(cell) or at in row.merged)
    }


def letter(column: int) -> str:
    """As a spreadsheet names the column with this index."""
    first, last = divmod(column, 26)
    return (letter(first - 1) if first else "") + chr(ord("A") + last)
