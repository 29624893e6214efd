"""Works out how a book is numbered, and so where each of its rules starts.

Numbers may be written in full (`numbering`), or restart at each level (`paths`), or restart under
headings that have none. Numbers in full may also restart in each of a book's parts.
"""

from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from itertools import pairwise
from typing import NamedTuple

from rules_text.errors import InputError
from rules_text.model import DIVISION, as_id, slug
from rules_text.readers.general.closing_pages import back_heading
from rules_text.readers.general.numbering import (
    Mark,
    check_count,
    find_numbers,
    follows,
    without_number,
)
from rules_text.readers.general.opening_pages import contents_end
from rules_text.readers.general.paths import Case, Marker, Paths, find_paths, markers
from rules_text.readers.lines import BOLD, Line, is_closed, is_label, is_title, words
from rules_text.readers.numerals import values

_FEWEST_RULES = 3
_USE_ORIGINAL = "Import one copy of the publisher's own file, or indent each level of this one."
_LONGEST_ID = 60  # characters, of one made from a heading


@dataclass(frozen=True)
class Scheme:
    marks: list[Mark]
    strays: list[Mark] = field(default_factory=list)  # convincing numbers that have no place
    by_headings: bool = False  # each mark is a heading, and its key is its rank


def find_scheme(lines: list[Line]) -> Scheme:
    marks, strays = find_numbers(lines)
    if scheme := _in_parts(lines, marks):
        return scheme
    if _are_in_full(marks):
        return Scheme(_with_items(lines, _without_tail(lines, marks)), strays)
    start = contents_end(lines)
    found = [*markers(lines, start, len(lines))]
    check_count(len(found))
    _check_together(lines, found)
    paths = _before_closing_pages(lines, find_paths(_after_preface(found)))
    restarts = _restarts_under_headings(lines, paths)
    sure = [marker for marker in found if not marker.doubtful]
    is_headed = len(sure) >= _FEWEST_RULES and 10 * len(restarts) > sum(_opens(paths.marks))
    if is_headed and (headings := [*_headings(lines, start)]):
        return Scheme(headings, by_headings=True)
    if _is_flat(paths) and len(marks) >= _FEWEST_RULES:
        return Scheme(marks, strays)
    if len(paths.marks) < _FEWEST_RULES:
        raise InputError(
            "This file has no numbered rules.",
            suggestion="Rules must start with numbers, such as 100.1a, 1.2.3, 1-2-3, or 1. and a.",
        )
    _check_sure(lines, [*paths.doubts, *restarts])
    return Scheme(paths.marks, paths.strays)


def _in_parts(lines: list[Line], whole: list[Mark]) -> Scheme | None:
    """None unless numbers recur from part to part, and not just as the contents repeat a title."""
    divisions = _find_divisions(lines)
    if not divisions or sum(m.depth > 1 and m.index < divisions[0].start for m in whole) > 2:
        return None
    scheme = Scheme([])
    uses: dict[str, set[str]] = defaultdict(set)
    for division in divisions:
        own = lines[division.start : division.end]
        marks, strays = find_numbers(own)
        for mark in (mark for mark in marks if mark.depth > 1):
            text = own[mark.index].text[mark.end :]
            uses[mark.id].add(" ".join(words(text)) if is_label(text) else division.id)
        if any(mark.depth > 1 for mark in marks):
            marks = _with_items(own, _without_tail(own, marks))
        scheme.marks.extend([*division.heading, *division.own(marks)])
        scheme.strays.extend(division.own(strays))
    return scheme if sum(len(each) > 1 for each in uses.values()) > 1 else None


def _check_together(lines: list[Line], found: list[Marker]) -> None:
    alone = {marker.index for marker in found if marker.end == len(lines[marker.index].text)}
    stacked = sorted(at for at in alone if at + 1 in alone)
    if len(stacked) > _FEWEST_RULES:
        raise InputError(
            f"{len(stacked)} rule numbers stand apart from their text, starting here.",
            line=lines[stacked[0]].number,
            suggestion=_USE_ORIGINAL,
        )


def _check_sure(lines: list[Line], doubts: list[Mark]) -> None:
    """One number at the wrong level changes every id after it, so one doubt is too many."""
    if doubts:
        raise InputError(
            "This book's numbers restart, and one at or before this line could be at more than "
            "one level.",
            line=lines[min(mark.index for mark in doubts)].number,
            suggestion=_USE_ORIGINAL,
        )


def _are_in_full(marks: list[Mark]) -> bool:
    """Wrapped cross-references look like such numbers, but do not follow each other."""
    full = [mark for mark in marks if mark.depth > 1 or mark.key[0] >= 100]
    in_turn = sum(follows(*pair) for pair in pairwise(marks) if pair[1].depth > 1)
    by_hundreds = 2 * sum(mark.key[0] >= 100 for mark in full) > len(marks)
    is_usual = 3 * in_turn >= len(full) and (in_turn > 1 or 2 * len(full) > len(marks))
    return len(marks) >= _FEWEST_RULES and (by_hundreds or is_usual or len(full) == len(marks))


def _without_tail(lines: list[Line], marks: list[Mark]) -> list[Mark]:
    """After the last rule, any higher number seems to go on, even a figure in an appendix."""
    for at in range(max(len(marks) - len(marks) // 10 - 2, _FEWEST_RULES), len(marks)):
        before, mark = marks[at - 1 : at + 1]
        between = lines[before.index + 1 : mark.index]
        is_figure = not mark.dot and before.depth > 1 and all(m.depth == 1 for m in marks[at:])
        if not follows(before, mark) and (is_figure or any(back_heading(x.text) for x in between)):
            return marks[:at]
    return marks


def _is_flat(paths: Paths) -> bool:
    """One run of rules, in which the few numbered lists are steps."""
    tops = [look for m, look in zip(paths.marks, paths.looks, strict=True) if "." not in m.id]
    are_rules = 2 * sum(look.case is Case.SENTENCE for look in tops) > len(tops)
    are_steps = all(mark.id.replace(".", "", 1).isdecimal() for mark in paths.marks)
    few = 2 * len(tops) > len(paths.marks)
    return are_steps and (len(tops) == len(paths.marks) or (are_rules and few))


def _after_preface(found: list[Marker]) -> list[Marker]:
    """An introduction may have a numbered list of its own."""
    for at, (marker, following) in enumerate(pairwise(found)):
        if marker.look.case is not Case.SENTENCE:
            is_first = {marker.number, following.number} <= {"1", "I", "A", "a", "i"}
            return found[at:] if is_first and 3 * at < len(found) else found
    return found


def _before_closing_pages(lines: list[Line], paths: Paths) -> Paths:
    """The lists of a glossary or an appendix are no part of the last rule."""
    marks = paths.marks
    last_top = max((mark.index for mark in marks if "." not in mark.id), default=len(lines))
    for (mark, following), opens in zip(pairwise(marks), _opens(marks), strict=True):
        between = lines[mark.index + 1 : following.index] if mark.index >= last_top else []
        if opens and any(back_heading(line.text) for line in between):
            kept, strays, doubts = (
                [each for each in own if each.index <= mark.index]
                for own in (marks, paths.strays, paths.doubts)
            )
            return Paths(kept, paths.looks[: len(kept)], strays, doubts)
    return paths


def _opens(marks: list[Mark]) -> Iterator[bool]:
    """For each mark after the first, whether it starts a list."""
    return (later.id.startswith(f"{earlier.id}.") for earlier, later in pairwise(marks))


def _restarts_under_headings(lines: list[Line], paths: Paths) -> list[Mark]:
    """Lists that were taken for part of an item, but stand under a heading of their own."""
    looks = {mark.id: look for mark, look in zip(paths.marks, paths.looks, strict=True)}
    restarts = []
    for (mark, following), opens in zip(pairwise(paths.marks), _opens(paths.marks), strict=True):
        parts = mark.id.split(".")
        over = [".".join(parts[:depth]) for depth in range(1, len(parts) + 1)]
        again = opens and any(
            looks.get(each) == looks[following.id]
            and each[-1].isdigit() == following.id[-1].isdigit()
            for each in over
        )
        between = range(mark.index + 1, following.index)
        is_sentence = looks[mark.id].case is Case.SENTENCE
        if again and is_sentence and any(_is_heading(lines, at) for at in between):
            restarts.append(following)
    return restarts


def _is_heading(lines: list[Line], at: int) -> bool:
    line, before = lines[at], lines[at - 1]
    is_apart = not at or line.opens or is_closed(before.text) or line.number > before.number + 1
    return line.is_heading or (is_title(line.text) and (is_apart or is_title(before.text)))


def _headings(lines: list[Line], start: int) -> Iterator[Mark]:
    """The headings that the file marks or, if it marks none, the lines in title case."""
    places = [at for at in range(max(start, 1), len(lines)) if lines[at].is_heading]
    if len(places) < 2:
        places = [at for at in range(max(start, 1), len(lines)) if _is_plain_heading(lines, at)]
    used: Counter[str] = Counter(("preface", "glossary"))
    back = None  # the rank of the glossary or appendix that is under way
    for at in places:
        rank, what = lines[at].heading or BOLD, back_heading(lines[at].text)
        if what == "contents" or (back and (rank > back or back == BOLD)):
            continue
        back = rank if what and (lines[at].heading or 2 * at > len(lines)) else None
        if not back:
            name = slug(without_number(lines[at].text))[:_LONGEST_ID].strip("-") or "section"
            while used[name]:
                used[name] += 1
                name = f"{name}-{used[name]}"
            used[name] = 1
            yield Mark(at, 0, 0, name, "", (rank,), doubtful=False)


def _is_plain_heading(lines: list[Line], at: int) -> bool:
    line = lines[at]
    is_imprint = at < 3 and any(sign.isdigit() for sign in line.text[2:])
    if (title := without_number(line.text)) != line.text:
        return is_title(title)
    return _is_heading(lines, at) and not is_imprint and line.text[0].isalpha()


def _with_items(lines: list[Line], marks: list[Mark]) -> list[Mark]:
    """In some books the rules are the (a) and (i), or the 1. and a., under a heading such as 1.2.

    In most, a few such lists are only steps or prose.
    """
    full = [mark for mark in marks if mark.depth > 1]
    headings = (m.index for m in full if is_label(lines[m.index].text[m.end :]))
    below = (first for at in headings for first in markers(lines, at + 1, min(at + 2, len(lines))))
    listing = sum(first.number == "1" for first in below)
    firsts = ("a", "A", "i", "1") if 2 * listing > len(full) > 1 else ("a", "A", "i")
    taken = {mark.id for mark in marks}
    items: list[Mark] = []
    for mark, end in zip(marks, [*(m.index for m in marks[1:]), len(lines)], strict=True):
        body = range(mark.index + 1, end)
        end = next((at for at in body if back_heading(lines[at].text)), end)
        found = [*markers(lines, mark.index + 1, end)]
        if found and found[0].number in firsts and "-" not in mark.id:
            paths = find_paths(found)
            own = [replace(item, id=f"{mark.id}.{item.id}") for item in paths.marks]
            if not paths.strays and taken.isdisjoint(item.id for item in own):
                items += own
    if 5 * len(items) < len(marks):
        return marks
    check_count(len(marks) + len(items))
    return sorted([*marks, *items], key=lambda mark: (mark.index, mark.start))


# A book in parts, each of which starts its numbers again: 1.1 of Part Two is 2.1.1

_FIRSTS = {"2": "1", "ii": "i", "b": "a"}  # A book may head only its later parts.


class _Division(NamedTuple):
    id: str
    start: int
    end: int
    is_headed: bool = True

    @property
    def heading(self) -> list[Mark]:
        """A part's title keeps its number, which shows that ids are not just as printed."""
        return [Mark(self.start, 0, 0, self.id, "", (), doubtful=False)] if self.is_headed else []

    def own(self, marks: list[Mark]) -> list[Mark]:
        """Marks that were found in its lines alone, as they are in the book."""
        part = f"{self.id}."
        return [replace(m, index=m.index + self.start, id=part + m.id, part=part) for m in marks]


def _find_divisions(lines: list[Line]) -> list[_Division]:
    """The contents list the same headings, so the run that covers the most text is taken."""
    runs: list[list[_Division]] = []
    headings = [(at, name) for at, line in enumerate(lines) if (name := division_id(line.text))]
    for (at, name), (end, _) in zip(headings, [*headings[1:], (len(lines), "")], strict=False):
        last = runs[-1][-1] if runs else None
        if last and last.id == name:  # continued, or a running head
            runs[-1][-1] = last._replace(end=end)
        elif last and _is_next(last.id, name):
            runs[-1].append(_Division(name, at, end))
        else:
            runs.append([_Division(name, at, end)])
    run = max(runs, key=lambda run: run[-1].end - run[0].start, default=[])
    if run and run[0].id in _FIRSTS:
        return [_Division(_FIRSTS[run[0].id], 0, run[0].start, is_headed=False), *run]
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
