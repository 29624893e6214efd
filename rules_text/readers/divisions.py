"""A book in parts, each of which starts its numbers again: 1.1 of Part Two is 2.1.1."""

from dataclasses import replace
from typing import NamedTuple

from rules_text.model.citations import DIVISION, as_id
from rules_text.readers.lines import Line
from rules_text.readers.numbering import Mark
from rules_text.readers.numerals import values
from rules_text.readers.wording import is_label

_FIRSTS = {"2": "1", "ii": "i", "b": "a"}  # A book may head only its later parts.


class Division(NamedTuple):
    id: str
    start: int
    end: int
    is_headed: bool = True

    @property
    def heading(self) -> list[Mark]:
        """It keeps its number, which shows that a rule's id is not just what was printed."""
        return [Mark(self.start, 0, 0, self.id, "", (), doubtful=False)] if self.is_headed else []

    def own(self, marks: list[Mark]) -> list[Mark]:
        """Marks that were found in its lines alone, as they are in the book."""
        part = f"{self.id}."
        return [replace(m, index=m.index + self.start, id=part + m.id, part=part) for m in marks]


def find_divisions(lines: list[Line]) -> list[Division]:
    """The contents list the same headings, so the run that covers the most text is taken."""
    runs: list[list[Division]] = []
    headings = [(at, name) for at, line in enumerate(lines) if (name := division_id(line.text))]
    for (at, name), (end, _) in zip(headings, [*headings[1:], (len(lines), "")], strict=False):
        last = runs[-1][-1] if runs else None
        if last and last.id == name:  # continued, or a running head
            runs[-1][-1] = last._replace(end=end)
        elif last and _is_next(last.id, name):
            runs[-1].append(Division(name, at, end))
        else:
            runs.append([Division(name, at, end)])
    run = max(runs, key=lambda run: run[-1].end - run[0].start, default=[])
    if run and run[0].id in _FIRSTS:
        return [Division(_FIRSTS[run[0].id], 0, run[0].start, is_headed=False), *run]
    return run


def division_id(text: str) -> str | None:
    """If the text is a heading such as "Part Two: Events"."""
    if not (found := DIVISION.match(text)):
        return None
    title = text[found.end() :].lstrip(".:-–— ")
    is_heading = not title or (is_label(title) and not title[0].islower())
    return as_id(found["number"]) if is_heading else None


def _is_next(earlier: str, later: str) -> bool:
    return any((numerals, value + 1) in values(later) for numerals, value in values(earlier))
