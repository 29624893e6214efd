"""What a book's opening lines say of it: its game, its date and its version."""

import re
from contextlib import suppress
from datetime import date

from rules_text.readers.lines import Line
from rules_text.readers.wording import is_closed, is_label

_OPENING = 12  # lines
_LONGEST = 100  # characters; a longer line is prose, whose dates are about other things
_MONTHS = ["jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec"]
_MONTH = rf"(?P<month>{'|'.join(_MONTHS)})(?:r?uary|ch|il|e|y|ust|t|t?ember|ober)?\.?"
_DAY, _YEAR = r"(?P<day>\d\d?)(?:st|nd|rd|th)?", r"(?P<year>(?:19|20)\d\d)"
_DATES = [
    re.compile(rf"\b{form}\b", re.IGNORECASE)
    for form in (
        rf"{_YEAR}[-/.](?P<month>\d\d?)[-/.]{_DAY}",
        rf"{_MONTH} {_DAY},? {_YEAR}",
        rf"{_DAY} (?:of )?{_MONTH},? {_YEAR}",
        rf"(?P<month>\d\d?)[-/.]{_DAY}[-/.]{_YEAR}",
        rf"{_DAY}[-/.](?P<month>\d\d?)[-/.]{_YEAR}",
    )
]
_MONTHS_OF_YEARS = [
    re.compile(rf"(?<![\w/.-]){form}(?![\w/-]|\.\d)", re.IGNORECASE)
    for form in (
        rf"{_MONTH},? {_YEAR}",
        rf"{_YEAR}[-/](?P<month>\d\d)",
        rf"(?P<month>\d\d?)/{_YEAR}",
    )
]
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
    return [line.text for line in front[:_OPENING] if len(line.text) <= _LONGEST]


def date_of(front: list[Line]) -> str:
    """The first day that the opening lines name, or else the first month."""
    for forms in (_DATES, _MONTHS_OF_YEARS):
        for text in _opening(front):
            if days := _dates(text, forms):
                return days.pop() if len(days) == 1 else ""
    return ""


def date_in(text: str) -> str:
    """A day or a month in ISO form, or "". 03/04/2025 could be either of two, so it is neither."""
    return date_of([Line(1, text)])


def _dates(text: str, forms: list[re.Pattern[str]]) -> set[str]:
    dates = set()
    for found in filter(None, (form.search(text) for form in forms)):
        month, day = found["month"].lower(), found.groupdict().get("day")
        number = int(month) if month.isdigit() else _MONTHS.index(month) + 1
        with suppress(ValueError):
            iso = date(int(found["year"]), number, int(day or 1)).isoformat()
            dates.add(iso if day else iso[:7])
    return dates


def version_of(front: list[Line]) -> str:
    return next((found[1] for text in _opening(front) if (found := _VERSION.search(text))), "")


def split_title(front: list[Line]) -> tuple[str, list[Line]]:
    """The book's title, and the other lines. The game's name may stand over or under "Rules"."""
    first, second = [*(line.text for line in front[:2]), "", ""][:2]
    if not first or len(first) > _LONGEST or is_closed(first) or first[0].isdigit():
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
