"""What a book's opening lines say of it: its game, its date and its version."""

import re

from rules_text.model.dates import date_in
from rules_text.readers.lines import Line
from rules_text.readers.wording import is_closed, is_label

_OPENING = 12  # lines
_LONGEST = 100  # characters; a longer line is prose, whose dates are about other things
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


def date_of(front: list[Line]) -> str:
    return date_in(*_opening(front))
