"""The things that a line of a deck list can be."""

from dataclasses import dataclass
from enum import Enum, auto
from typing import NamedTuple

from rules_text.errors import InputError
from scenario_dsl.decklists.terms import Label, Types

MAX_LINE_LENGTH = 400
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


class Form(Enum):
    """Where a card's count stands."""

    FIRST = auto()  # 2 Bog Brute
    TIMES = auto()  # Bog Brute x2
    LAST = auto()  # Bog Brute (2)
    LOOSE = auto()  # Bog Brute 2
    SPELT = auto()  # two Bog Brute
    CELL = auto()  # in a spreadsheet's row
    BARE = auto()  # Bog Brute


@dataclass(frozen=True)
class Card:
    line: Line
    name: str
    copies: int = 1
    form: Form = Form.BARE
    labels: tuple[Label, ...] = ()
    #: Words after the name that may or may not tell two cards apart, such as "(red)".
    aside: str = ""
    #: Other words after the name, such as a comment or a category.
    remarks: tuple[str, ...] = ()
    #: It has what only a card has: quotes, a tag or the marks of a printing.
    marked: bool = False

    @property
    def spelling(self) -> str:
        return f"{self.name} {self.aside}".strip()


@dataclass(frozen=True)
class Heading:
    line: Line
    words: str
    #: None for a heading of the player's own, such as "Removal:".
    label: Label | None = None
    count: int | None = None
    #: It heads the cards on its own line, as in "SB: 2 Bog Brute".
    inline: bool = False
    #: It may be only a remark, which ends nothing.
    faint: bool = False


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
    #: With no name: the only cards that it speaks of, `squeezed`. Empty for all.
    among: frozenset[str] = frozenset()
    quoted: bool = True


@dataclass(frozen=True)
class Break:
    """A blank line, a rule, a title or a note: it may be meant to end what a heading began."""

    line: Line


Item = Card | Heading | Total | Break
#: One way to read a line.
Sense = tuple[Item, ...]


def cards_of(sense: Sense) -> list[Card]:
    return [item for item in sense if isinstance(item, Card)]
