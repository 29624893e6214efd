"""Which of two editions is the older: by what they say of themselves, else by their labels."""

import re
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from itertools import zip_longest
from typing import TypeVar

from rules_text.books import RULES, about, baseline, document_of, plain_edition, shipped_games
from rules_text.model import Edition, covers, date_in

_YEAR = re.compile(r"(?<![\d.])(?:19|20)\d\d(?!\d|\.\d)")
_VERSION = re.compile(r"(?:^|\b(?:v|ver|version|edition|rules)\.? ?)(\d{1,3}(?:\.\d+)*)(?: |$)")
#: Opens the label of a book that has no date or version. The day after it is not the book's.
IMPORTED = "imported"

_T = TypeVar("_T")
_Numbers = tuple[int, ...]


@dataclass(frozen=True)
class Age:
    date: _Numbers = ()  # a year, then as much of the month and the day as is known
    version: _Numbers = ()
    growth: int = 0  # how many cards or keywords it has, in a book that only gains them
    labelled_date: _Numbers = ()
    labelled_version: _Numbers = ()

    def is_before(self, other: "Age") -> bool:
        """False both ways if nothing tells."""
        clues = (
            _dates(self.date, other.date),
            _versions(self.version, other.version),
            self.growth - other.growth,
            _dates(self.date or self.labelled_date, other.date or other.labelled_date),
            _versions(
                self.version or self.labelled_version, other.version or other.labelled_version
            ),
            _dates(self.labelled_date, other.labelled_date),
            _versions(self.labelled_version, other.labelled_version),
        )
        return next(filter(None, clues), 0) < 0

    def can_be_ordered_with(self, other: "Age") -> bool:
        return self.is_before(other) or other.is_before(self)


def age_of(game: str, edition: Edition) -> Age:
    label = "" if edition.label.startswith(f"{IMPORTED} ") else edition.label.lower()
    date = date_in(label) or next(iter(_YEAR.findall(label)), "")
    version = _VERSION.search(label)
    # In "7 October 2022" the first number is a day.
    is_version = version and (not date or version.start(1) > 0 or version[1].count(".") == 1)
    return Age(
        _numbers(edition.date),
        _numbers(edition.version),
        _growth(game, edition),
        _numbers(date),
        _numbers(version[1]) if version and is_version else (),
    )


def oldest_first(editions: Sequence[_T], age: Callable[[_T], Age]) -> list[_T]:
    """Editions keep the order that they came in wherever nothing tells another."""
    ages = list(map(age, editions))
    waiting = {
        place: {other for other, its in enumerate(ages) if its.is_before(own)}
        for place, own in enumerate(ages)
    }
    ordered = []
    while waiting:
        first = min(waiting, key=lambda place: len(waiting[place]))
        ordered.append(editions[first])
        del waiting[first]
        for older in waiting.values():
            older.discard(first)
    return ordered


def _numbers(text: str) -> _Numbers:
    return tuple(map(int, re.findall(r"\d+", text)))


def _dates(one: _Numbers, other: _Numbers) -> int:
    """A day of October 2022 is neither before nor after "October 2022"."""
    return next((a - b for a, b in zip(one, other, strict=False) if a != b), 0)


def _versions(one: _Numbers, other: _Numbers) -> int:
    parts = zip_longest(one, other, fillvalue=0) if one and other else ()
    return next((a - b for a, b in parts if a != b), 0)


def _is_cumulative(game: str) -> bool:
    """Whether `_growth` can put the game's editions in order."""
    return game in shipped_games() and bool(about(game).cumulative_chapter)


def _growth(game: str, edition: Edition) -> int:
    """How much an edition has of what later ones only add to: cards, or keywords."""
    if not _is_cumulative(game):
        return 0
    return len([*edition.cards()]) or _keyword_count(game, (rule.id for rule in edition.rules()))


def _keyword_count(game: str, rules: Iterable[str]) -> int:
    """Lettered rules come and go as a keyword is reworded, so they do not count."""
    chapter = about(game).cumulative_chapter
    return sum(covers(chapter, rule) and rule[-1].isdigit() for rule in rules)


def is_before_baseline(game: str, edition: Edition) -> bool:
    """Whether this edition is known to be older than the one that the engine follows."""
    if not _is_cumulative(game):
        return False
    if document_of(game, edition.passages) == RULES:
        return _growth(game, edition) < _keyword_count(game, baseline.baseline(game))
    return _growth(game, edition) < _growth(game, plain_edition(game))
