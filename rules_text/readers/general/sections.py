"""Gives each rule number the lines that belong to it, and checks that they do."""

import re
from dataclasses import dataclass, field
from itertools import pairwise

from rules_text.errors import InputError
from rules_text.readers.general.numbering import Mark, buried_numbers, follows
from rules_text.readers.general.paragraphs import Layout
from rules_text.readers.general.schemes import division_id
from rules_text.readers.lines import Line, is_label, is_title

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
    is_usual = sum(_is_subhead(s.lines[-1], True) for s in sections if len(s.lines) > 1) >= _HABIT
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
    """The `heads` may instead be a list, or the end of a sentence or of "See 1.6. Abilities"."""
    if not heads:
        return False
    first = heads[0]
    ends_list = before.text.startswith(("- ", "•", "* ")) and _has_gap(before, first)
    if not (ends_list or _FULL_STOP.search(before.text[-10:])):
        return False
    is_wrapped = not _has_gap(before, first) and layout.is_full(before.text, first.text)
    is_over_next = len(heads) == 2 and bool(first.text.isupper() or division_id(first.text))
    return (len(heads) == 1 or is_over_next) and not (is_wrapped and before.text[-2:-1].isdigit())


# Refusing a book in which every word is there, but much of it under the wrong number

_MOST_SLIPS = 2  # in a short book
_HEADLESS = re.compile(r"\b(?!etc|incl|max|min|approx|resp)[a-z]{3,}\. [a-z]{2,}\b(?![.)])")
_ODD_NUMBER = re.compile(
    r"[\[(#]?(?:[A-Z]{1,4}[-. ]?(?=\d+\.\d)|[A-Z]{1,4}-?|(?=\d+[.a-z][\da-z]|\d+[a-z][.)]))"
    r"\d[\w.]{0,12}[\]):]? (?:[-–—] )?[A-Z]"
)


def check_order(lines: list[Line], marks: list[Mark], strays: list[Mark]) -> None:
    """A publisher misprints a few numbers. More mean that rules would be filed under others.

    A preface may quote any number of rules, but a whole run of them there is another book.
    """
    front = [stray for stray in strays if stray.index < marks[0].index]
    is_run = all(earlier.key and follows(earlier, later) for earlier, later in pairwise(front))
    misfiled = len(strays) if is_run else len(strays) - len(front)
    if misfiled > _MOST_SLIPS + len(marks) // 100 or 2 * len(strays) > len(marks):
        raise InputError(
            f"{len(strays)} rule numbers are repeated or out of order, starting here.",
            line=lines[strays[0].index].number,
            suggestion="The file should hold one copy of one book, in one column. If its numbers "
            'start again, head each part "Part 1", "Part 2" and so on.',
        )


def check_numbers_read(sections: list[Section]) -> None:
    """The chapters of a book may be found, though its rules have numbers of an unknown form."""
    unread = [line for s in sections for line in s.lines[1:] if _ODD_NUMBER.match(line.text)]
    if len(unread) > len(sections):
        raise InputError(
            f"{len(unread)} lines start with a number in a form that Rulesite does not read, "
            "starting here.",
            line=unread[0].number,
            suggestion="Write them as 1.2, 1.2a, A.2 or 1-2.",
        )


def check_columns(sections: list[Section]) -> None:
    """Every word may be there, and still belong to another rule."""
    lines = [line for section in sections for line in section.lines]
    buried = buried_numbers(lines, [section.mark for section in sections])
    bare = [s.lines[0] for s in sections if s.mark.depth > 1 and not any(x.text for x in s.lines)]
    for found, fault, share in (
        (buried, "rule numbers stand in the middle of a line", 1 / 4),
        (bare, "rule numbers stand apart from their text", 1 / 4),
        (_scrambled(sections), "sentences lack their start or their end", 1 / 8),
    ):
        if len(found) > _MOST_SLIPS and len(found) > share * len(sections):
            raise InputError(
                f"{len(found)} {fault}, starting here: the file's columns have been run together.",
                line=found[0].number,
                suggestion="Use a copy in one column, or the book's Word file or web page.",
            )


def _scrambled(sections: list[Section]) -> list[Line]:
    """Where lines are mixed, rules break off in mid-sentence and the rest turns up in others.

    Many books leave out a last full stop, so that counts only beside sentences with no start.
    """
    headless = [
        section.lines[0]
        for section in sections
        if not section.lines[0].text[:1].islower()
        for _ in _HEADLESS.finditer(" ".join(line.text for line in section.lines))
    ]
    cut = [s.lines[-1] for s in sections if re.search(r" [a-z]+,?$", s.lines[-1].text[-30:])]
    return sorted([*headless, *cut[: 2 * len(headless)]])
