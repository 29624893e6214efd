"""Dates as books and labels write them."""

import re
from contextlib import suppress
from datetime import date

_MONTHS = ["jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec"]
_MONTH = rf"(?P<month>{'|'.join(_MONTHS)})(?:r?uary|ch|il|e|y|ust|t|t?ember|ober)?\.?"
_DAY, _YEAR = r"(?P<day>\d\d?)(?:st|nd|rd|th)?", r"(?P<year>(?:19|20)\d\d)"
_DAYS = [
    rf"\b{form}\b"
    for form in (
        rf"{_YEAR}[-/.](?P<month>\d\d?)[-/.]{_DAY}",
        rf"{_MONTH} {_DAY},? {_YEAR}",
        rf"{_DAY} (?:of )?{_MONTH},? {_YEAR}",
        rf"(?P<month>\d\d?)[-/.]{_DAY}[-/.]{_YEAR}",
        rf"{_DAY}[-/.](?P<month>\d\d?)[-/.]{_YEAR}",
    )
]
_MONTHS_OF_YEARS = [
    rf"(?<![\w/.-]){form}(?![\w/-]|\.\d)"
    for form in (
        rf"{_MONTH},? {_YEAR}",
        rf"{_YEAR}[-/](?P<month>\d\d)",
        rf"(?P<month>\d\d?)/{_YEAR}",
    )
]


def date_in(*texts: str) -> str:
    """The first day that the texts name, or else the first month, in ISO form; or "".

    03/04/2025 could be either of two days, so it is neither.
    """
    for forms in (_DAYS, _MONTHS_OF_YEARS):
        for text in texts:
            if days := _dates(text, forms):
                return days.pop() if len(days) == 1 else ""
    return ""


def _dates(text: str, forms: list[str]) -> set[str]:
    dates = set()
    for found in filter(None, (re.search(form, text, re.IGNORECASE) for form in forms)):
        month, day = found["month"].lower(), found.groupdict().get("day")
        number = int(month) if month.isdigit() else _MONTHS.index(month) + 1
        with suppress(ValueError):
            iso = date(int(found["year"]), number, int(day or 1)).isoformat()
            dates.add(iso if day else iso[:7])
    return dates
