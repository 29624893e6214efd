"""Cuts a book at its rule numbers."""

import re
from bisect import bisect_left
from dataclasses import dataclass, field

from rules_text.readers.lines import Line
from rules_text.readers.wording import is_unfinished

# Two parts at least, because a step of a list starts as a chapter would.
_RULE_START = re.compile(r"([0-9]{1,3}(?:\.[0-9]{1,3}){1,5})\.?(?: (?![a-z]+\b)|$|(?=[A-Z]))")
_AWAITS_NUMBER = re.compile(r"(?:\b[Ss]ections?|\brule|\d and|\d,)$")

Number = tuple[int, ...]


@dataclass
class Section:
    """A number, the rest of its line, and the lines up to the next number."""

    id: str
    opening: Line
    body: list[Line] = field(default_factory=list)


@dataclass
class Outline:
    front: list[Line]
    sections: list[Section]
    strays: list[Line]  # numbered out of order, so kept as text of the section they stand in


def outline(lines: list[Line]) -> Outline:
    numbered = {
        line.number: match
        for before, line in zip([Line(0, ""), *lines], lines, strict=False)
        if (match := _RULE_START.match(line.text)) and not _wraps_reference(before.text)
    }
    starts = _in_order({at: tuple(map(int, m[1].split("."))) for at, m in numbered.items()})
    result = Outline([], [], [])
    for line in lines:
        if line.number in starts:
            match = numbered[line.number]
            result.sections.append(Section(match[1], Line(line.number, line.text[match.end() :])))
            continue
        if line.number in numbered:
            result.strays.append(line)
        (result.sections[-1].body if result.sections else result.front).append(line)
    return result


def _wraps_reference(line_before: str) -> bool:
    return is_unfinished(line_before) and bool(_AWAITS_NUMBER.search(line_before))


def _in_order(numbers: dict[int, Number]) -> set[int]:
    """The lines of the longest rising run, so that one wrong number costs no other rule."""
    ends: list[int] = []  # for each length, the line where the best run of that length ends
    before: dict[int, int | None] = {}
    for line, number in numbers.items():
        length = bisect_left(ends, number, key=numbers.__getitem__)
        if length == len(ends) or numbers[ends[length]] != number:
            before[line] = ends[length - 1] if length else None
            ends[length : length + 1] = [line]
    run = set()
    last = ends[-1] if ends else None
    while last is not None:
        run.add(last)
        last = before[last]
    return run
