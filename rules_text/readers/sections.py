"""Gives each number the lines that belong to it."""

import re
from dataclasses import dataclass, field
from itertools import pairwise

from rules_text.readers.divisions import division_id
from rules_text.readers.lines import Line
from rules_text.readers.numbering import Mark
from rules_text.readers.paragraphs import Layout
from rules_text.readers.wording import is_label, is_title

_NO_SUBHEAD = re.compile(r"^(?:See|Example|Note)\b|[:|=]|^[^A-Z]")
_OF_A_SENTENCE = re.compile(r"\b(?:is|are|has|have|do|does|may|must|can|cannot|will)\b|\d")
_FULL_STOP = re.compile(r"[.!?][”’\"')]*$")
_HABIT = 3  # headings that show how a book sets them


@dataclass
class Section:
    mark: Mark
    lines: list[Line]  # the first is what follows the number on its line
    subheads: list[Line] = field(default_factory=list)  # with no number, just above it


def split_sections(lines: list[Line], marks: list[Mark]) -> list[Section]:
    sections = []
    for mark, following in zip(marks, [*marks[1:], None], strict=True):
        own = lines[mark.index : following.index + 1 if following else None]
        for at in {0, len(own) - 1}:  # One slice each, since many rules may share a long line.
            end = following.start if following and at == len(own) - 1 else None
            own[at] = own[at]._replace(text=own[at].text[0 if at else mark.end : end].rstrip())
        sections.append(Section(mark, [own[0], *(line for line in own[1:] if line.text)]))
    return sections


def hand_on_subheads(sections: list[Section], layout: Layout) -> None:
    """A heading with no number is over the rule that follows, and no part of the one before."""
    is_usual = sum(_is_subhead(s.lines[-1], True) for s in sections if s.lines[1:]) >= _HABIT
    for section, following in pairwise(sections):
        own = section.lines
        end = len(own)
        while end > 1 and _is_subhead(own[end - 1], is_usual or _has_gap(*own[end - 2 : end])):
            end -= 1
        if not _stand_apart(own[end - 1], own[end:], layout):
            end = max(at + 1 for at, line in enumerate(own) if not (at and line.is_heading))
        section.lines, following.subheads = own[:end], own[end:]


def _has_gap(before: Line, line: Line) -> bool:
    return line.number > before.number + 1


def _is_subhead(line: Line, in_any_case: bool) -> bool:
    text = line.text.removesuffix(":") if is_title(line.text[:-1]) else line.text
    if line.is_heading or division_id(text):
        return True
    is_phrase = in_any_case and text.count(" ") < 4 and not _OF_A_SENTENCE.search(text)
    return is_label(text) and not _NO_SUBHEAD.search(text) and (is_title(text) or is_phrase)


def _stand_apart(before: Line, heads: list[Line], layout: Layout) -> bool:
    """They may instead be a list, or the end of a sentence or of "See 1.6. Abilities"."""
    if not heads:
        return False
    first = heads[0]
    ends_list = before.text.startswith(("- ", "•", "* ")) and _has_gap(before, first)
    if not (ends_list or _FULL_STOP.search(before.text[-10:])):
        return False
    is_wrapped = not _has_gap(before, first) and layout.is_full(before.text, first.text)
    is_over_next = len(heads) == 2 and bool(first.text.isupper() or division_id(first.text))
    return (len(heads) == 1 or is_over_next) and not (is_wrapped and before.text[-2:-1].isdigit())
