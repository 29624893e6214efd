"""Finds a book's rule numbers, in whichever style it has: 100.1a, 1.1.1., 1-2-1., 383.3.c.1.

Contents, list steps and wrapped cross-references look just like rule numbers. What tells them
apart is sequence: the rules are the best rising chain through everything that might be one.
"""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import islice, pairwise

from rules_text.errors import InputError
from rules_text.readers.lines import Line, is_closed, is_label, is_title

Key = tuple[int, ...]

MAX_RULE_NUMBERS = 100_000

_DOTTED = (
    r"[0-9]{1,4}(?:\.[0-9]{1,3}(?:[A-Z](?=\.? [A-Z])|[a-z]{0,2})"
    r"|\.[a-zA-Z](?![a-zA-Z])|\.[a-z]{2}(?=\.)){1,9}"
)
_DASHED = r"[0-9]{1,4}(?:-[0-9]{1,3}[a-z]?){1,9}"
_LEAD = (
    r"[-*•] (?=\d+[.-]\d|\d{3}\. )|§ ?|[\[(](?=\d+\.[\d.]+[\])] [A-Z])"
    r"|(?i:chapter|section|rule|article|law) (?=[\d.]+:? (?:[-–—] )?[A-Z])"
)
_AT_START = re.compile(
    rf"(?:{_LEAD})?(?P<id>{_DOTTED}|{_DASHED}|[0-9]{{1,4}})(?P<dot>[.:)\]]?)"
    r"(?: (?:[-–—] )?|$|(?=[A-Z][a-z])|(?<=[a-z])(?=A [a-z]))"
)
_RUN_IN = re.compile(rf"(?<= )(?P<id>{_DOTTED}|{_DASHED})(?P<dot>\.?) (?=[A-Z“\"\[])")
AWAITS_NUMBER = re.compile(
    r"(?:\b(?:[Ss]ee|[Ss]ections?|rules?|[Ss]teps?|in|to|of|per|under|through|also)"
    r"|\d[a-z]?\.?(?:,|,? and|,? or)|[(–]|\b[Ss]ee (?:Rules?|CR):?)$"
)
LEADER = re.compile(r"(?:\. ?){5}[ \d]*$|…{2}[ .\d]*$")
_LETTERS = 10_000  # lettered parts sort after numbered ones
_SURE, _DOUBTFUL, _NEXT_IN_LINE = 10, 1, 4  # what a number adds to the worth of a chain


@dataclass(frozen=True)
class Mark:
    """What may be a rule's number, as `lines[index].text[start:end]`."""

    index: int
    start: int
    end: int
    id: str
    dot: str
    key: Key  # empty if the id is a path
    doubtful: bool  # then it counts only as the very next number
    listed: bool = False  # it goes on from the step of a list
    part: str = ""  # the start of its id, which the book does not print

    @property
    def depth(self) -> int:
        return len(parts(self.id))


def parts(rule_id: str) -> list[str]:
    return re.findall(r"[0-9]+|[a-z]+", rule_id)


def without_number(text: str) -> str:
    found = _AT_START.match(text)
    return text[found.end() :] if found else text


def check_count(numbers: int) -> None:
    if numbers > MAX_RULE_NUMBERS:
        raise InputError(f"This file is over the limit of {MAX_RULE_NUMBERS:,} rule numbers.")


def follows(earlier: Mark, later: Mark) -> bool:
    return later.key in _successors(earlier.key)


def buried_numbers(lines: list[Line], marks: list[Mark]) -> list[Line]:
    """A line for each number in mid-line that starts no rule, though its neighbour there would."""
    found = {}
    for line in lines:
        for run_in in _RUN_IN.finditer(line.text):
            if not AWAITS_NUMBER.search(
                line.text[max(0, run_in.start() - 40) : run_in.start() - 1]
            ):
                found[_mark(0, run_in, doubtful=True).key] = line
    taken = {mark.key for mark in marks}
    free = found.keys() - taken
    return [line for key, line in found.items() if key in free and free & {*_successors(key)}]


def find_numbers(lines: list[Line]) -> tuple[list[Mark], list[Mark]]:
    """The numbers that start rules, and the convincing ones that repeat or have no place."""
    candidates = [*islice(_candidates(lines), MAX_RULE_NUMBERS + 1)]
    check_count(len(candidates))
    marks = _by_hundreds(_as_decimals(_in_house_style(candidates)))
    chain = _best_chain(marks)
    if any(mark.depth > 1 for mark in chain):
        while chain[-1].listed:  # after the last chapter, no true heading competes with a step
            chain.pop()
    if not chain:
        return [], []
    chain = [*_first_of_twins(lines, marks, chain)]
    chosen, first, last = set(chain), chain[0].index, chain[-1].index
    taken = {mark.key for mark in chain}
    strays = []
    for mark in marks:
        if mark.depth == 1 or mark.doubtful or mark in chosen:
            continue
        inside = first < mark.index < last
        free = mark.key not in taken and mark.key[:-1] in taken
        if inside and free and is_closed(lines[mark.index - 1].text):
            chosen.add(mark)  # a misprinted number still starts a rule
            taken.add(mark.key)
        elif inside or not is_label(lines[mark.index].text[mark.end :]):
            strays.append(mark)
    return [mark for mark in marks if mark in chosen], strays


def _first_of_twins(lines: list[Line], marks: list[Mark], chain: list[Mark]) -> Iterator[Mark]:
    """Two rules in a row with one number are both shown under that number."""
    twins = {
        later: earlier
        for earlier, later in pairwise(mark for mark in marks if not mark.doubtful)
        if earlier.key == later.key and not is_label(lines[earlier.index].text[earlier.end :])
    }
    last = -1
    for mark in chain:
        twin = twins.get(mark, mark)
        yield twin if mark.depth > 1 and last < twin.index else mark
        last = mark.index


def _candidates(lines: list[Line]) -> Iterator[Mark]:
    step = 0  # the last number of a list that is under way
    for index, line in enumerate(lines):
        if LEADER.search(line.text[-200:]):
            continue
        before = lines[index - 1].text[-40:] if index else ""
        if found := _AT_START.match(line.text):
            rest = line.text[found.end() :]
            doubtful = bool(AWAITS_NUMBER.search(before)) or not rest or rest[0].islower()
            if not found["id"].isdigit():
                step = 0
                yield _mark(index, found, doubtful)
            elif not rest and found["dot"] == "." and _heads_a_title(lines, index):
                yield _mark(index, found, doubtful=True)
            elif rest and (is_title(rest) or found["dot"] == "."):
                listed = int(found["id"]) in (1, step + 1) and len(found["id"]) < 3
                step = int(found["id"]) if listed else 0
                mark = _mark(index, found, doubtful or (listed and not is_label(rest)))
                adjoins = line.number == lines[index - 1].number + 1
                yield replace(mark, listed=step > 1 and (mark.doubtful or adjoins))
        for run_in in _RUN_IN.finditer(line.text, found.end() if found else 0):
            lead = line.text[max(0, run_in.start() - 40) : run_in.start()].rstrip()
            if not AWAITS_NUMBER.search(lead) and (run_in["dot"] or is_closed(lead)):
                yield _mark(index, run_in, doubtful=True)


def _heads_a_title(lines: list[Line], index: int) -> bool:
    return any(
        is_title(line.text) and line.text[0].isalpha() for line in lines[index + 1 : index + 2]
    )


def _mark(index: int, found: re.Match[str], doubtful: bool) -> Mark:
    rule_id = found["id"].lower()
    key = tuple(
        int(part) if part.isdigit() else _LETTERS + int(part, 36) - 9 for part in parts(rule_id)
    )
    return Mark(index, found.start(), found.end(), rule_id, found["dot"], key, doubtful)


def _in_house_style(marks: list[Mark]) -> list[Mark]:
    """A book has one separator, and for each shape of number a habit about the closing dot."""
    sure = [mark for mark in marks if not mark.doubtful]
    dashed = sum("-" in mark.id for mark in sure) > sum("." in mark.id for mark in sure)
    habits = Counter((_shape(mark), mark.dot) for mark in sure)
    totals = Counter(map(_shape, sure))
    own, other = ("-", ".") if dashed else (".", "-")

    def styled(mark: Mark) -> Mark:
        if other in mark.id:  # a slip if it is the next in line, else a range or a decimal
            return replace(mark, id=mark.id.replace(other, own), doubtful=True)
        unusual = 10 * habits[_shape(mark), mark.dot] < totals[_shape(mark)]
        return replace(mark, doubtful=True) if unusual else mark

    return [styled(mark) for mark in marks if other not in mark.id or mark.dot == "."]


def _shape(mark: Mark) -> tuple[int, bool]:
    return mark.depth, mark.id[-1].isdigit()


def _as_decimals(marks: list[Mark]) -> list[Mark]:
    """War games count as decimals do: 1.0, 1.1, 1.11, 1.12, 1.2."""
    sure = [mark for mark in marks if mark.depth == 2 and not mark.doubtful]
    steps = [pair for pair in pairwise(sure) if pair[1].id == f"{pair[0].id}1"]
    if len(steps) < 2:
        return marks
    return [
        replace(mark, key=(mark.key[0], *map(int, decimal[1].rstrip("0")), *mark.key[2:]))
        if (decimal := re.match(r"\d+\.(\d+)", mark.id))
        else mark
        for mark in marks
    ]


def _by_hundreds(marks: list[Mark]) -> list[Mark]:
    """Where rules start at 100, chapter 2 comes between 199 and 200."""
    deep = [mark for mark in marks if mark.depth > 1]
    if 2 * sum(mark.key[0] >= 100 for mark in deep) <= len(deep):
        return marks
    return [
        replace(mark, key=(mark.key[0] * 100 - 1, _LETTERS * _LETTERS))
        if mark.id.isdigit() and len(mark.id) < 3
        else mark
        for mark in marks
    ]


def _best_chain(marks: list[Mark]) -> list[Mark]:
    """The rising chain of most worth.

    Of two equal ways to reach a number the later wins, which passes over a table of contents.
    Of two equal ends the earlier does, which passes over a closing list of changes.
    """
    ranks = {key: rank for rank, key in enumerate(_in_order(marks), 1)}
    nothing = (0, -1)  # a chain is its worth and the place of its last mark
    best_below = [nothing] * (len(ranks) + 1)  # a Fenwick tree over the ranks
    awaiting: dict[Key, tuple[int, int]] = {}
    links: dict[int, int] = {}
    best = nothing
    for at, mark in enumerate(marks):
        ways = []
        if mark.key in awaiting:
            worth, last = awaiting[mark.key]
            ways.append((worth + _NEXT_IN_LINE, last))
        if not mark.doubtful:
            ways.append(nothing)
            rank = ranks[mark.key] - 1
            while rank:
                ways.append(best_below[rank])
                rank &= rank - 1
        elif mark.key == (1,):
            ways.append(nothing)
        if not ways:
            continue
        worth, links[at] = max(ways)
        chain = (worth + (_DOUBTFUL if mark.doubtful else _SURE), at)
        rank = ranks[mark.key]
        while rank < len(best_below):
            best_below[rank] = max(best_below[rank], chain)
            rank += rank & -rank
        for key in _successors(mark.key):
            awaiting[key] = max(awaiting.get(key, nothing), chain)
        if chain[0] > best[0]:
            best = chain
    found, at = [], best[1]
    while at >= 0:
        found.append(marks[at])
        at = links[at]
    return found[::-1]


def _in_order(marks: list[Mark]) -> list[Key]:
    """A section's own lettered rules may stand before its subsections: 1.2.a, then 1.2.1."""
    last = {(m.key[:-1], m.key[-1] > _LETTERS): at for at, m in enumerate(marks) if not m.doubtful}
    letters_first = {
        over
        for (over, lettered), at in last.items()
        if lettered and at < last.get((over, False), 0)
    }

    def place(key: Key) -> Key:
        return tuple(
            part - 2 * _LETTERS if part > _LETTERS and at and key[:at] in letters_first else part
            for at, part in enumerate(key)
        )

    return sorted({mark.key for mark in marks}, key=place)


def _successors(key: Key) -> Iterator[Key]:
    if key[-1] > _LETTERS:
        yield (*key[:-1], 1)
    for first in (0, 1, _LETTERS + 1):
        yield (*key, first)
    for depth, part in enumerate(key):
        yield (*key[:depth], part + 1)
        if part - _LETTERS in (11, 14):  # some books skip l and o, which look like digits
            yield (*key[:depth], part + 2)
        if depth < len(key) - 1 and depth < 2:  # a heading may be missing
            yield (*key[:depth], part + 1, 1)
