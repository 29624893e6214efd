"""Numbers that restart at each level, so that a rule's id is its path: 2, then 3, then b.

A "3." may go on from any open list that has reached 2. Each way of reading the book has a cost
for what is odd in it, such as a heading among sentences or a number with no place, and the
cheapest wins. So what follows a number decides its level as much as what precedes it.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from enum import IntEnum
from typing import NamedTuple

from rules_text.model import COUNTING_WORDS, as_id
from rules_text.readers.general.numbering import AWAITS_NUMBER, LEADER, Mark
from rules_text.readers.general.paragraphs import is_heading
from rules_text.readers.lines import BOLD, Line, is_closed, is_label, is_title
from rules_text.readers.numerals import Numerals, numeral, values

_MARKER = re.compile(
    r"(?:(?P<lead>(?i:chapter|section|part|article|rule|law)) |§ ?)?"
    r"(?P<over>(?:[A-Z]|[IVX]{2,5})\.(?:[0-9]{1,3}\.){0,5}(?=[0-9]))?"
    r"(?P<open>\()?(?P<number>[0-9]{1,3}|[a-z]{1,7}|[A-Z]{1,7}|[A-Z][a-z]{2,4})"
    r"(?P<close>[.):]|\.\))?(?: (?:[-–—] )?|$|(?:(?<=[0-9]\.)|(?<=\)))(?=[A-Z][a-z]|A [a-z]))"
)
_DEEPEST = 8
_MOST_WAYS = 12  # that are followed at once
_NO_PLACE, _OUT_OF_RANK, _SKIPS, _UNLIKE, _SLIGHT = 10, 6, 7, 3, 1  # costs


class Case(IntEnum):
    CAPITALS = 0
    TITLE = 1
    SENTENCE = 2


class Look(NamedTuple):
    """How a numbered line is set. The items of one list are set alike."""

    heading: int
    indent: int
    case: Case


@dataclass(frozen=True)
class Marker:
    """What may be an item's number, as the start of `lines[index]`."""

    index: int
    end: int
    over: str  # the start of its path, if that is printed too: "B.2." of "B.2.1"
    number: str
    form: str  # the word and the punctuation around the number
    look: Look
    doubtful: bool  # it may as well be the end of a wrapped sentence


class _Level(NamedTuple):
    numerals: Numerals
    form: str
    value: int
    look: Look
    first_child: Case | None  # of the latest item of this list that had one


class _Way(NamedTuple):
    """One way to read the markers so far."""

    cost: int
    depths: int  # of all its items. Of two equal ways, the one that stays deeper wins.
    before: "_Way | None"
    levels: tuple[_Level, ...]
    is_item: bool = False  # whether it takes the latest marker for one
    has_rival: bool = False  # another came to the same point at the same cost


@dataclass(frozen=True)
class Paths:
    marks: list[Mark]
    looks: list[Look]  # of each mark
    strays: list[Mark]  # convincing numbers that have no place
    doubts: list[Mark]  # at or before these, the levels could be read another way


def markers(lines: list[Line], start: int, end: int) -> Iterator[Marker]:
    for index in range(start, end):
        line = lines[index]
        found = _MARKER.match(line.text)
        if not found or LEADER.search(line.text[-200:]):
            continue
        is_spelt = found["lead"] and found["number"].lower() in COUNTING_WORDS
        number = as_id(found["number"]) if is_spelt else found["number"]
        if not values(number):
            continue
        rest = line.text[found.end() :]
        following = lines[index + 1].text if index + 1 < end else ""
        if not rest and found["close"]:
            rest, following = following, ""
        if not rest and not found["lead"]:
            continue
        is_bare = found["close"] in (None, ":") and not (found["lead"] or found["over"])
        if is_bare and not (found["number"].isdecimal() and (line.heading or is_title(rest))):
            continue
        if found["lead"] and not found["close"] and rest and not is_heading(rest):
            continue
        before = lines[index - 1].text if index else "."
        wrapped = not is_closed(before) and AWAITS_NUMBER.search(before[-40:])
        doubtful = not (line.opens or line.heading) and bool(is_bare or wrapped)
        form = f"{(found['lead'] or '').lower()}{found['open'] or ''}{found['close'] or ''}"
        over = (found["over"] or "").lower()
        form += "." * over.count(".")
        look = Look(line.heading, line.indent + line.margin, _case(rest, following))
        yield Marker(index, found.end(), over, number, form, look, doubtful)


def _case(text: str, following: str) -> Case:
    """In a narrow column, the first line of a sentence is as short as a heading."""
    if text.isupper() and not text.endswith(".") and len(text) < 100:
        return Case.CAPITALS
    runs_on = following[:1].islower() and not re.match(r"\w{1,4}[.)] ", following)
    is_short = is_label(text) and text.count(" ") < 4 and not runs_on
    return Case.TITLE if not text or is_short or is_title(text) else Case.SENTENCE


def find_paths(found: list[Marker]) -> Paths:
    ways = [_Way(0, 0, None, ())]
    for marker in found:
        best: dict[tuple[_Level, ...], _Way] = {}
        next_ways = (way for so_far in ways for way in _ways(so_far, marker))
        for way in sorted(next_ways, key=lambda way: (way.cost, -way.depths)):
            if (first := best.setdefault(way.levels, way)) is not way and first.cost == way.cost:
                best[way.levels] = first._replace(has_rival=True)
        ways = [*best.values()][:_MOST_WAYS]
        ways = [way for way in ways if way.cost < ways[0].cost + 2 * _NO_PLACE]
    is_tied = len(ways) > 1 and ways[1].cost == ways[0].cost
    return _paths(ways[0]._replace(has_rival=is_tied or ways[0].has_rival), found)


def _ways(so_far: _Way, marker: Marker) -> Iterator[_Way]:
    levels, look = so_far.levels, marker.look
    as_text = _SLIGHT * 2 if marker.doubtful else _NO_PLACE
    yield _Way(so_far.cost + as_text, so_far.depths, so_far, levels)
    for numerals, value in values(marker.number):
        for depth, level in enumerate(levels):
            if (level.numerals, level.form) == (numerals, marker.form):
                step = value - level.value
                if 0 < step <= 3:
                    cost = so_far.cost + _unlikeness(level.look, look) + (_SKIPS if step > 1 else 0)
                    item = _Level(numerals, marker.form, value, look, level.first_child)
                    depths = so_far.depths + depth
                    yield _Way(cost, depths, so_far, (*levels[:depth], item), is_item=True)
        item = _Level(numerals, marker.form, value, look, None)
        if not levels:  # An excerpt may start anywhere.
            yield _Way(
                so_far.cost + (_UNLIKE if value > 1 else 0), 0, so_far, (item,), is_item=True
            )
        elif value <= 2 and len(levels) < _DEEPEST:
            cost = so_far.cost + _misfit(levels[-1], item) + (_SKIPS if value > 1 else 0)
            if value == 1 and any(_is_next(level, marker) for level in levels):
                cost += 2 * _SLIGHT
            parent = levels[-1]._replace(first_child=look.case)
            depths = so_far.depths + len(levels)
            yield _Way(cost, depths, so_far, (*levels[:-1], parent, item), is_item=True)


def _is_next(level: _Level, marker: Marker) -> bool:
    """The "i." after "h.", or the "1." after "0.", seldom starts a list of its own."""
    return (numeral(level.value + 1, level.numerals), level.form) == (marker.number, marker.form)


def _unlikeness(earlier: Look, later: Look) -> int:
    cases, ranks = {earlier.case, later.case}, {earlier.heading, later.heading}
    cost = 0
    if len(ranks) > 1:
        cost += _UNLIKE if ranks == {0, BOLD} else _OUT_OF_RANK
    if abs(earlier.indent - later.indent) > 1:  # numbers may be set flush right
        cost += _UNLIKE
    if len(cases) > 1:
        cost += _UNLIKE if Case.CAPITALS in cases else _SLIGHT
    return cost


def _misfit(parent: _Level, child: _Level) -> int:
    """The cost of opening a list under an item."""
    over, under = parent.look, child.look
    outranks = 0 < under.heading < (over.heading or 99) or under.indent < over.indent - 1
    shouts = under.case is Case.CAPITALS and over.case is Case.SENTENCE
    is_unusual = parent.first_child not in (None, under.case)
    oddities = is_unusual + (under.case < over.case)
    return (_OUT_OF_RANK if outranks or shouts else 0) + _SLIGHT * oddities


def _paths(last: _Way, found: list[Marker]) -> Paths:
    steps: list[_Way] = []
    so_far = last
    while so_far.before:
        steps.append(so_far)
        so_far = so_far.before
    paths, names, taken = Paths([], [], [], []), list[str](), set[str]()
    for marker, step in zip(found, reversed(steps), strict=True):
        if step.is_item:
            above = marker.over.split(".")[:-1] or names[: len(step.levels) - 1]
            names = [*above, marker.number.lower()]
        is_item = step.is_item and ".".join(names) not in taken  # A printed path may repeat.
        rule_id = ".".join(names) if is_item else marker.number
        mark = Mark(marker.index, 0, marker.end, rule_id, "", (), marker.doubtful)
        if is_item:
            taken.add(rule_id)
            paths.marks.append(mark)
            paths.looks.append(marker.look)
        elif not marker.doubtful:
            paths.strays.append(mark)
        if step.has_rival:
            paths.doubts.append(mark)
    return paths
