"""The result of a deck check as plain data, so that what shows it knows no game."""

from collections.abc import Sequence
from dataclasses import asdict, dataclass, field
from typing import Literal

from engine.kernel import plural, quantity

Status = Literal["legal", "illegal", "question", "unsettled"]
_MOST_LINES_NAMED = 8


@dataclass(frozen=True)
class Remark:
    text: str
    rules: tuple[str, ...] = ()
    #: The lines of the list that it is about.
    lines: tuple[int, ...] = ()


@dataclass(frozen=True)
class Reply:
    """An answer that is on offer."""

    label: str
    #: What to add to the list to give this answer.
    line: str


@dataclass(frozen=True)
class DeckQuestion:
    text: str
    why: Remark
    answers: list[Reply]
    #: If set, any number of the answers may be given, and this line then says that no more apply.
    closing_line: str | None = None
    #: Whether the question is on how a line is read, on a card's type, or on an unknown name.
    about: Literal["line", "type", "name"] = "type"


@dataclass(frozen=True)
class ListedCard:
    name: str
    count: int
    type: str | None
    lines: tuple[int, ...]


@dataclass(frozen=True)
class ListedPart:
    title: str
    count: int
    cards: list[ListedCard]


@dataclass(frozen=True)
class ReadLine:
    """One line of the list, and what was made of it."""

    line: int
    text: str
    kind: Literal["card", "heading", "total", "note", "answer"]
    read_as: str
    #: A question about the line is open, so `read_as` is only its likeliest meaning.
    open: bool = False
    #: The other ways to read it.
    others: list[Reply] = field(default_factory=list)


@dataclass(frozen=True)
class DeckReport:
    faults: list[Remark]
    questions: list[DeckQuestion]
    #: The points that the rulebook leaves open.
    unsettled: list[Remark]
    #: What was taken for granted.
    assumed: list[Remark]
    #: What in the list may be a slip, and how a doubtful line was read.
    notes: list[Remark]
    parts: list[ListedPart]
    lines: list[ReadLine] = field(default_factory=list)

    @property
    def status(self) -> Status:
        if self.faults:
            return "illegal"
        if self.questions:
            return "question"
        return "unsettled" if self.unsettled else "legal"

    @property
    def verdict(self) -> str:
        if any(question.about == "line" for question in self.questions):
            return "No verdict yet: it depends on how the list is read."
        if any(question.about == "name" for question in self.questions):
            return "No verdict yet: the card list does not have all of these names."
        return {
            "legal": "Legal, given what is taken for granted below.",
            "illegal": f"Not legal: {quantity(len(self.faults), 'fault')}.",
            "question": "No verdict yet: it depends on card types that the list does not give.",
            "unsettled": "No verdict: the rules leave it open, so ask the head judge.",
        }[self.status]

    def as_json(self) -> dict[str, object]:
        legal = {"legal": True, "illegal": False}.get(self.status)
        return {"status": self.status, "legal": legal, "verdict": self.verdict, **asdict(self)}


def line_numbers(lines: Sequence[int]) -> str:
    """As in "line 3" or "lines 3, 9"."""
    if not lines:
        return ""
    named = ", ".join(map(str, lines[:_MOST_LINES_NAMED]))
    if len(lines) > _MOST_LINES_NAMED:
        named += f" and {len(lines) - _MOST_LINES_NAMED} more"
    return f"{plural(len(lines), 'line')} {named}"
