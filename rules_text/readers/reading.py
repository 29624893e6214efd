"""What a reader is given, and what it makes of that."""

from dataclasses import dataclass

from rules_text.model.passages import Passage
from rules_text.readers.lines import Line
from rules_text.readers.wording import words


@dataclass(frozen=True)
class Omission:
    """Lines that were left out. `what` never quotes them: they may name private persons."""

    what: str
    first_line: int
    last_line: int
    lines: int  # how many of those between the two
    words: int


def omission(what: str, lines: list[Line]) -> Omission:
    count = sum(len(words(line.text)) for line in lines)
    return Omission(what, lines[0].number, lines[-1].number, len(lines), count)


@dataclass(frozen=True)
class Source:
    """A file as clean lines."""

    lines: list[Line]
    furniture: dict[str, list[Line]]  # what was taken out, under its name in the report
    warnings: list[str]

    @property
    def left_out(self) -> list[Omission]:
        return [omission(what, lines) for what, lines in self.furniture.items()]


@dataclass(frozen=True)
class Reading:
    title: str
    passages: tuple[Passage, ...]
    left_out: tuple[Omission, ...] = ()
    warnings: tuple[str, ...] = ()
    date: str = ""
    version: str = ""
    words_kept: float = 0  # the share of the source's, once `accounting` has counted them


def some(items: list[str], most: int = 8) -> str:
    """A list for a report, cut short if it is long."""
    more = f" and {len(items) - most} more" if len(items) > most else ""
    return ", ".join(items[:most]) + more
