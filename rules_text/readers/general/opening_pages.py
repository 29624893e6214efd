"""What stands before a book's rules: its title, date and version, and a table of contents."""

import re
from bisect import bisect_right
from collections import defaultdict
from itertools import pairwise

from rules_text.model import date_in
from rules_text.readers.general.numbering import LEADER, without_number
from rules_text.readers.lines import CONTENTS_HEADING, Line, Openings, is_closed, is_label, words

_OPENING = 12  # lines
_LONGEST_LINE = 100  # characters; a longer line is prose, whose dates are about other things
_VERSION = re.compile(
    r"\b(?:version:? ?|ver\.? ?|v\.? ?|(?:rules|rule ?book) (?=\d\d?\.\d\d?(?:\.\d\d?)?$))"
    r"(\d{1,4}(?:\.\d{1,4}){0,3})\b",
    re.IGNORECASE,
)
_KIND_OF_BOOK = re.compile(
    r"\b(?:(?:official|comprehensive|core|complete|full|(?<!card )game) ){0,3}"
    r"(?:rules|rule ?book)\b.*",
    re.IGNORECASE,
)
_NO_NAME = re.compile(
    r"\d\.\d|\d{4}|\b(?:rules|rule ?book|contents|introduction|preface|foreword|overview|note"
    r"|about|welcome|effective|updated|version|edition|draft|v\d+)\b",
    re.IGNORECASE,
)


def _opening(front: list[Line]) -> list[str]:
    return [line.text for line in front[:_OPENING] if len(line.text) <= _LONGEST_LINE]


def version_of(front: list[Line]) -> str:
    return next((found[1] for text in _opening(front) if (found := _VERSION.search(text))), "")


def split_title(front: list[Line]) -> tuple[str, list[Line]]:
    """The book's title, and the other lines. The game's name may stand over or under "Rules"."""
    first, second = [*(line.text for line in front[:2]), "", ""][:2]
    if not first or len(first) > _LONGEST_LINE or is_closed(first) or first[0].isdigit():
        return "", front
    for name, kind in ((first, second), (second, first)):
        is_name = is_label(name) and not _NO_NAME.search(name) and not name[0].islower()
        if is_name and _KIND_OF_BOOK.match(kind) and is_label(kind):
            return f"{name} {kind}", front[2:]
    return first, front[1:]


def game_named(title: str) -> str:
    """The game in a book's title: "Tea Duel" in "Tea Duel Core Rules 2.0". It may be ""."""
    found = _KIND_OF_BOOK.search(title)
    if not found:
        return ""
    name = title[: found.start()].strip(" :-–—,|")
    return name.title() if name.isupper() and " " in name else name


def date_of(front: list[Line]) -> str:
    return date_in(*_opening(front))


# The table of contents. A line belongs to it only if the book has that line again.

_PAGE = re.compile(r" \d{1,4}$")
_FEWEST_ENTRIES = 3
_LONGEST_ENTRY = 5  # lines
_FRONT = 200  # lines, within which a table starts


def contents_end(lines: list[Line]) -> int:
    """Where the first entry of the contents is printed again, as a heading; or else 0."""
    places: dict[tuple[str, ...], list[int]] = defaultdict(list)
    for at, line in enumerate(lines):
        places[_entry(line.text)].append(at)

    def again(at: int, after: int) -> int | None:
        same = places[_entry(lines[at].text)]
        return same[bisect_right(same, after)] if same[-1] > after else None

    front = lines[:_FRONT]
    starts = [
        at + 1 for at, line in enumerate(front[:-1]) if CONTENTS_HEADING.fullmatch(line.text)
    ][:1]
    starts += [at for at, line in enumerate(front) if _is_numbered(line.text)][:_FEWEST_ENTRIES]
    for start in starts:
        runs_on = any(line.text[0].islower() for line in lines[start + 1 : start + 2])
        is_sentence = is_closed(lines[start].text) or (runs_on and not is_label(lines[start].text))
        if is_sentence or (end := again(start, start + 1)) is None:
            continue
        entries = [at for at in range(start, end) if _is_numbered(lines[at].text) or at == start]
        if 3 * sum(again(at, end - 1) is not None for at in entries) >= 2 * len(entries):
            return end
    return _end_of_paged_entries(lines)


def _end_of_paged_entries(lines: list[Line]) -> int:
    """A table in two columns has two entries on a line, which the book does not have again."""
    headings = (
        at for at, line in enumerate(lines[:_FRONT]) if CONTENTS_HEADING.fullmatch(line.text)
    )
    last, entries = next(headings, len(lines)), 0
    for at in range(last, len(lines)):
        if at - last > _LONGEST_ENTRY or _ends_a_sentence(lines[at]):
            break
        if _is_numbered(lines[at].text) and _is_paged(lines[at].text):
            last, entries = at, entries + 1
    return last + 1 if entries >= _FEWEST_ENTRIES else 0


def _entry(text: str) -> tuple[str, ...]:
    return (re.sub(r"\D", "", text[:8].partition(" ")[0]), *words(text))


def _is_paged(text: str) -> bool:
    return bool(_PAGE.search(text) or LEADER.search(text[-200:]))


def _is_numbered(text: str) -> bool:
    return without_number(text) != text or bool(re.match(r"(?:[IVX]+|[A-Z])\. ", text))


def split_front(lines: list[Line], end: int) -> tuple[list[Line], list[Line]]:
    """What stands before `lines[end]`, less its table of contents; and that table."""
    front = lines[:end]
    body = Openings(line.text for line in lines[end:])
    last = {tuple(words(line.text)): at for at, line in enumerate(front)}

    def is_listed(at: int) -> bool:
        text = front[at].text
        if LEADER.search(text[-200:]):
            return True
        if is_closed(text) or text[0].islower() or not (own := words(text)):
            return False
        if _is_numbered(text):
            return body.count(text) > 0 or bool(_PAGE.search(text))
        is_short = is_label(text) or bool(_PAGE.search(text))
        return is_short and (body.has(text) or last[tuple(own)] > at)

    listed = {at for at in range(end) if is_listed(at)}
    headed = [at for at, line in enumerate(front) if CONTENTS_HEADING.fullmatch(line.text)]
    sure = [at for at in listed if _is_numbered(front[at].text) or _is_paged(front[at].text)]
    if not headed and len(sure) < _FEWEST_ENTRIES:
        return front, []
    start = min([*headed, *(sure if len(sure) >= _FEWEST_ENTRIES else ())])
    table = {at for at in (*listed, *headed) if at >= start}
    # An entry may be wrapped, or have a line of topics under it.
    for earlier, later in pairwise(sorted(table)):
        between = front[earlier + 1 : later]
        if len(between) <= _LONGEST_ENTRY and not any(map(_ends_a_sentence, between)):
            table.update(range(earlier, later))
    kept = [line for at, line in enumerate(front) if at not in table]
    return kept, [front[at] for at in sorted(table)]


def _ends_a_sentence(line: Line) -> bool:
    return is_closed(line.text) and bool(words(line.text))
