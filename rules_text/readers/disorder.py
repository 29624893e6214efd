"""Refuses a reading in which every word is there, but much of it under the wrong number."""

import re
from itertools import pairwise

from rules_text.errors import InputError
from rules_text.readers.lines import Line
from rules_text.readers.numbering import Mark, buried_numbers, follows
from rules_text.readers.sections import Section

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
