"""What a book's opening lines say of it: its game, its date and its version."""

import re
from contextlib import suppress
from datetime import date

from rules_text.readers.lines import Line

_OPENING = 12  # lines
_LONGEST = 100  # characters; a longer line is prose, whose dates are about other things
_MONTHS = ["jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec"]
_MONTH = rf"(?P<month>{'|'.join(_MONTHS)})[a-z]*\.?"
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
_VERSION = re.compile(r"\b(?:version:? ?|ver\.? ?|v\.? ?)(\d{1,4}(?:\.\d{1,4}){0,3})\b", re.I)
_KIND_OF_BOOK = re.compile(
    r"\b(?:(?:official|comprehensive|core|complete|full|(?<!card )game) ){0,3}"
    r"(?:rules|rule ?book)\b.*",
    re.IGNORECASE,
)


def _opening(front: list[Line]) -> list[str]:
    return [line.text for line in front[:_OPENING] if len(line.text) <= _LONGEST]


def date_of(front: list[Line]) -> str:
    """In ISO form, or "". 03/04/2025 could be either of two days, so it is neither."""
    for text in _opening(front):
        days = set()
        for found in filter(None, (form.search(text) for form in _DATES)):
            month = found["month"].lower()
            number = int(month) if month.isdigit() else _MONTHS.index(month) + 1
            with suppress(ValueError):
                days.add(date(int(found["year"]), number, int(found["day"])).isoformat())
        if days:
            return days.pop() if len(days) == 1 else ""
    return ""


def version_of(front: list[Line]) -> str:
    return next((found[1] for text in _opening(front) if (found := _VERSION.search(text))), "")


def game_named(title: str) -> str:
    """The game in a book's title: "Tea Duel" in "Tea Duel Core Rules 2.0". It may be ""."""
    found = _KIND_OF_BOOK.search(title)
    if not found:
        return ""
    name = title[: found.start()].strip(" :-–—,|")
    return name.title() if name.isupper() and " " in name else name
