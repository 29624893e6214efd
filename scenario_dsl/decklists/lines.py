"""What each line of a deck list is, taken alone."""

import csv
import re
from dataclasses import dataclass, replace
from typing import NamedTuple

from rules_text.errors import InputError
from scenario_dsl.decklists.terms import Label, Terms, Types, squeezed
from scenario_dsl.syntax.words import plain, tidy

MAX_LINES = 2000
MAX_LINE_LENGTH = 400
MAX_COUNT = 99

_N = "([0-9]+)"
_COMMENT = re.compile(r"(?:^|\s)(?://|#(?![0-9]))")
_BULLET = re.compile(r"^(?:[-*+>]\s+|[•◦▪‣·●○■]\s*|-(?=[^\W\d]))")
_DECORATION = " #/=*_~-[]<>|+"
_DELIMITERS = "\t;,|"
_COUNT_CELL = re.compile(rf"[x×]?\s?{_N}(?:[.,]0+)?\s?[x×]?", re.I)
_COUNTED_HEADING = re.compile(
    rf"(.*?)[\s:=-]*[(\[]?[x×]?(?:{_N}(?: ?/ ?[0-9]+)?(?: cards?)?|(none|empty))[)\]]?:?", re.I
)
_TOTAL = re.compile(
    r"(?:(?:(?:grand|deck|main|main deck|sideboard) )?(?:sub)?total(?: cards)?(?: in \w+)?"
    r"|cards|card count|count)[\s:=-]*\(?([0-9]{1,4})(?: ?/ ?[0-9]+)?(?: cards)?\)?"
    r"|\(?([0-9]{1,4}) (?:cards(?: total| in total)?|total(?: cards)?)\)?",
    re.I,
)
_DETAIL = re.compile(
    r"(?:deck ?(?:name|list)|name|title|player|author|by|event|date|format|notes?|exported) ?:"
    r"|sep=$|```",
    re.I,
)
_STATEMENT = re.compile(r"(.+) is (not )?an? (.+?)\.?", re.I)
_NO_OTHER = re.compile(r"no (?:other )?(.+?)\.?", re.I)
_TAG = re.compile(r"(.+?) ?(?:[(\[]([^()\[\]]*)[)\]](?: [0-9]+)?| - ([^0-9]+))")
_MARKED_FIRST = re.compile(rf"(?:{_N}(?:[x×*] ?| [x×*] | ×)|[x×] ?{_N} |\({_N}\) ?)(.+)", re.I)
_PLAIN_FIRST = re.compile(rf"{_N}(?: ?[-:] | )(.+)")
_MARKED_LAST = re.compile(
    rf"(.+?)(?:(?: [x*]| ?×) ?{_N}| {_N}[x×]| ?[(\[][x×]?{_N}[x×]?[)\]]|(?: -|:| =) {_N})", re.I
)
_PLAIN_LAST = re.compile(rf"(.+) {_N}")
_COLUMNS = {
    **dict.fromkeys(("count", "qty", "quantity", "copies", "amount", "number", "#"), "count"),
    **dict.fromkeys(("name", "card", "cardname"), "name"),
    **dict.fromkeys(("type", "cardtype", "section", "board", "part", "zone", "deck"), "label"),
}
_HOW = 'Write one card a line, as in: 2 Bog Brute. A name with a number goes in quotes: 2 "7 Sins".'


class Line(NamedTuple):
    number: int
    typed: str

    @property
    def indent(self) -> int:
        return len(self.typed) - len(self.typed.lstrip())

    def error(self, message: str, suggestion: str = _HOW) -> InputError:
        shown = self.typed[:MAX_LINE_LENGTH]
        column = min(self.indent, len(shown)) + 1
        return InputError(
            message, line=self.number, column=column, source_line=shown, suggestion=suggestion
        )


@dataclass(frozen=True)
class Card:
    line: Line
    name: str
    #: None for a bare name.
    count: int | None
    labels: tuple[Label, ...] = ()
    #: Words in brackets that were left out of the name, such as a set's code.
    aside: str = ""
    count_is_last: bool = False
    quoted: bool = False

    @property
    def copies(self) -> int:
        return 1 if self.count is None else self.count


@dataclass(frozen=True)
class Heading:
    line: Line
    #: None for a heading of the player's own, such as "Removal:".
    label: Label | None
    count: int | None = None


@dataclass(frozen=True)
class Total:
    line: Line
    count: int


@dataclass(frozen=True)
class Statement:
    """That a card is or is not of a type; with no name, that no card left unmarked is."""

    line: Line
    name: str | None
    types: Types
    holds: bool


@dataclass(frozen=True)
class Break:
    """A blank line, a rule or a comment: it may be meant to end what a heading began."""

    line: Line


Item = Card | Heading | Total | Statement | Break


def items(text: str, terms: Terms) -> list[Item]:
    typed = tidy(text).rstrip().split("\n")
    if len(typed) > MAX_LINES:
        raise InputError(f"A deck list may have at most {MAX_LINES:,} lines.")
    reader = _Reader(terms)
    return _with_last_counts([reader.item(Line(*pair)) for pair in enumerate(typed, 1)])


class _Reader:
    def __init__(self, terms: Terms) -> None:
        self._terms = terms
        #: What each column holds, once a spreadsheet's header row has said, and what parts them.
        self._columns: list[str | None] = []
        self._delimiters = _DELIMITERS
        self._part: str | None = None

    def item(self, line: Line) -> Item:
        if len(line.typed) > MAX_LINE_LENGTH:
            raise line.error(f"A line may have at most {MAX_LINE_LENGTH} characters.")
        if re.search(r"[\x00-\x08\x0b-\x1f\x7f-\x9f]", line.typed):
            raise line.error("This line has a control code in it.", "Save the list as plain text.")
        if self._is_header_row(line):
            return Break(line)
        if re.search(r"#(?:N/A|[A-Z/0]+[!?])", line.typed) and self._columns:
            raise line.error("This row has a spreadsheet's error value.", "Correct the cell.")
        text, *comment = _COMMENT.split(line.typed, maxsplit=1)
        if not text.strip(' \t"') and comment:
            heading = self._heading(line, plain(comment[0]).strip('",;'))
            return heading or Break(line)
        words = _BULLET.sub("", plain(text)).strip(" ,;|")
        if not any(map(str.isalnum, words)) or _DETAIL.match(words):
            return Break(line)
        spaced = plain(re.sub(r'[,;|"]', " ", words))
        if total := _TOTAL.fullmatch(spaced.strip(_DECORATION)):
            return Total(line, int(total[1] or total[2]))
        return (
            self._heading(line, spaced)
            or self._statement(line, words)
            or self._row(line, text)
            or self._prefixed(line, words)
        )

    def _heading(self, line: Line, words: str) -> Heading | None:
        words = words.strip(_DECORATION)
        count = None
        if first := _MARKED_FIRST.fullmatch(words) or _PLAIN_FIRST.fullmatch(words):
            *counts, words = first.groups()
            count = int(next(filter(None, counts)))
            if squeezed(words) in self._terms.card_names:
                return None
        elif counted := _COUNTED_HEADING.fullmatch(words):
            words, count = counted[1], int(counted[2] or 0)
        label = self._terms.label(words.strip(_DECORATION + ":"))
        if not label or self._is_a_name(words, label, line):
            return None
        self._part = label.part
        return Heading(line, label, count)

    def _is_a_name(self, words: str, label: Label, line: Line) -> bool:
        """A word that names both a part and one of its cards is the card, once inside that part."""
        if squeezed(words) not in self._terms.card_names or line.typed.rstrip().endswith(":"):
            return False
        return bool(label.types) or label.part == self._part

    def _statement(self, line: Line, words: str) -> Statement | None:
        if (said := _STATEMENT.fullmatch(words)) and (types := self._types(said[3])):
            return Statement(line, _unquoted(said[1]), types, not said[2])
        if (said := _NO_OTHER.fullmatch(words)) and (types := self._types(said[1])):
            return Statement(line, None, types, False)
        return None

    def _types(self, words: str) -> Types | None:
        return (self._terms.label(words) or Label()).types

    def _is_header_row(self, line: Line) -> bool:
        for delimiter in _DELIMITERS:
            columns = [_COLUMNS.get(squeezed(cell)) for cell in _cells(line.typed, delimiter)]
            if columns.count("count") == columns.count("name") == 1:
                self._columns, self._delimiters = columns, delimiter
                return True
        return False

    def _row(self, line: Line, text: str) -> Card | None:
        """A spreadsheet's row, which has the count in a cell of its own."""
        for delimiter in self._delimiters:
            cells = _cells(_BULLET.sub("", text), delimiter)
            if self._columns and len(cells) > 1:
                return self._row_under_header(line, cells)
            counts = [found for cell in cells if (found := _COUNT_CELL.fullmatch(cell))]
            others = [cell for cell in cells if cell and not _COUNT_CELL.fullmatch(cell)]
            if not (counts and others):
                continue
            names = [cell for cell in others if not self._terms.label(cell)]
            if not names and squeezed(others[0]) not in self._terms.card_names:
                raise line.error("This row has no card's name.")
            names = names or others[:1]
            if counts[1:] or (names[1:] and delimiter != ","):
                advice = "Put a header row above the list that names the Count and Name columns."
                raise line.error("Which cells are this card's count and its name?", advice)
            labels = [self._terms.label(cell) for cell in others if cell not in names]
            card = self._tagged(line, ", ".join(names))
            return _counted(card, counts[0][1], *filter(None, labels))
        return None

    def _row_under_header(self, line: Line, cells: list[str]) -> Card:
        if any(cells[len(self._columns) :]):
            advice = "Put a name that has a comma in quotes."
            raise line.error("This row has more cells than the header row.", advice)
        row = list(zip(self._columns, cells, strict=False))
        count = _COUNT_CELL.fullmatch(dict(row).get("count", ""))
        if not count or not dict(row).get("name"):
            raise line.error("This row needs a name and a whole number.", "Fill in both cells.")
        labels = []
        for column, cell in row:
            if column == "label" and cell:
                if not (label := self._terms.label(cell)):
                    advice = "Correct the cell, or empty it."
                    raise line.error(f"“{cell}” is no card type or part of a deck.", advice)
                labels.append(label)
        return _counted(self._tagged(line, dict(row)["name"]), count[1], *labels)

    def _prefixed(self, line: Line, words: str) -> Item:
        """A card, which may follow a label, as in "SB: 2 Bog Brute"."""
        prefix, colon, rest = (part.strip() for part in words.partition(":"))
        label = self._terms.label(prefix) if colon else None
        if label and rest:
            card = self._card(line, rest)
            if card.count is None and label == Label(self._terms.main):
                return Break(line)  # "Deck: Swamp Rush" is a title.
            if card.count is None and "," in card.name and not card.quoted and not label.part:
                raise line.error("Is this one card or several?")
            return replace(card, labels=(label, *card.labels))
        if words.endswith(":") and not words[0].isdigit():
            return Heading(line, None)
        return self._card(line, words)

    def _card(self, line: Line, words: str) -> Card:
        whole = self._tagged(line, words)
        if whole.quoted:
            return whole
        first = _MARKED_FIRST.fullmatch(whole.name) or _PLAIN_FIRST.fullmatch(whole.name)
        last = _MARKED_LAST.fullmatch(whole.name)
        if first and last:
            raise line.error("This line has two numbers that could each be the count.")
        count, name = None, whole.name
        if first:
            count, name = next(filter(None, first.groups())), first[first.re.groups]
        elif last:
            count, name = next(filter(None, last.groups()[1:])), last[1]
        card = self._tagged(line, name)
        if not card.quoted:
            if re.match(r"[-+(]?\d", card.name) and not (first and first.re is _MARKED_FIRST):
                raise line.error("Is this number a count, or part of the card's name?")
            if re.search(r"[,;+/] ?[x×]?[0-9]+[x×]? \w", card.name):
                raise line.error("This line seems to hold more than one card.")
        card = replace(card, aside=card.aside or whole.aside, count_is_last=bool(last))
        return _counted(card, count, *whole.labels)

    def _tagged(self, line: Line, name: str) -> Card:
        """A name, less any type or remark that follows it."""
        labels, aside = [], ""
        while (tag := _TAG.fullmatch(name)) and not _COUNT_CELL.fullmatch(tag[2] or ""):
            if label := self._terms.label(tag[2] or tag[3] or ""):
                labels.append(label)
            elif tag[3] or name.endswith('"'):
                break
            else:
                aside = name.removeprefix(tag[1]).strip()
            name = tag[1]
        bare = _unquoted(name)
        return Card(line, bare, None, tuple(labels), aside, quoted=bare != name)


def _cells(text: str, delimiter: str) -> list[str]:
    row = next(csv.reader([text], delimiter=delimiter, skipinitialspace=True), [])
    return [plain(cell) for cell in row]


def _unquoted(name: str) -> str:
    quoted = re.fullmatch(r'"((?:[^"]|"[^"]*")+)"', name)
    return quoted[1].strip() if quoted else name


def _counted(card: Card, count: str | None, *labels: Label) -> Card:
    if not any(map(str.isalnum, card.name)):
        raise card.line.error("This line has no card's name.")
    if count and int(count) > MAX_COUNT:
        raise card.line.error(f"A count may be at most {MAX_COUNT}. Is this part of the name?")
    return replace(card, count=int(count) if count else None, labels=(*card.labels, *labels))


def _with_last_counts(found: list[Item]) -> list[Item]:
    """Takes "Bog Brute 2" as two copies in a list that is written so, and in no other."""
    cards = [item for item in found if isinstance(item, Card)]
    bare = [card for card in cards if card.count is None and not card.quoted]
    ends = [(card, end) for card in bare if (end := _PLAIN_LAST.fullmatch(card.name))]
    for card, end in ends:
        if len(ends) * 2 > len(cards):
            found[card.line.number - 1] = _counted(replace(card, name=end[1]), end[2])
        elif card is not cards[0]:  # The first may be a title.
            raise card.line.error("Is this number a count, or part of the card's name?")
    return found
