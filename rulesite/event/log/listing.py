"""Finding rulings, a page at a time. A query has no syntax, so none is an error.

Without a filter, only the rulings on the page are read whole and run.
"""

import re
import time
import unicodedata
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from math import ceil

from rules_text.model import Book
from rulesite.event.log.log import Log
from rulesite.event.log.model import Ruling, Version
from rulesite.event.log.review import NOT_CHECKED, Review, Standing

FILTERS = ("q", "tag", "event", "judge", "show")
_ON_A_PAGE = 25
#: After this a page starts no more runs, and says which rulings are left.
SECONDS_OF_RUNS = 5


_WORD = re.compile(r"\w+(?:\.\d\w*)*")
_NAME_OR_RULE = re.compile(r"""["“][^"”\n]*["”]|\d+(?:\.\d+)+""")
_NUMBER = re.compile(r"(?:ruling|no\.?|number)?\s*#?\s*([0-9]{1,9})\.?")
_MOST_WORDS = 30


@dataclass(frozen=True)
class Listing:
    #: Whether the game has no rulings at all.
    empty: bool
    count: int
    rows: list[tuple[Ruling, Standing]]
    page: int
    pages: int
    #: The names that each filter could take.
    facets: dict[str, list[str]]


def list_page(log: Log, book: Book, asked: Mapping[str, str], page: int = 1) -> Listing:
    everything, review = log.rulings.labels(book.game), Review(log, book)
    show = asked.get("show")
    shown = [each for each in everything if each.withdrawn == (show == "withdrawn")]
    found = [each.id for each in shown]
    deadline = time.monotonic() + SECONDS_OF_RUNS

    def standing(ruling: Ruling) -> Standing:
        version = ruling.current
        in_time = time.monotonic() < deadline
        if version.withdrawn or in_time or log.findings.has(version.scenario):
            return review.of(ruling)
        return Standing([NOT_CHECKED], caveats=version.caveats)

    if any(filters := [asked.get(name, "") for name in FILTERS[:4]]):
        found = [ruling.id for ruling in _matching(log.rulings.numbered(found), *filters)]
    if number := _number_in(asked.get("q", "")):
        # Whoever has a ruling's number should learn that it was withdrawn, not that there is none.
        own = [each.id for each in everything if each.id == number]
        own += [each.id for each in everything if each.former == number]
        own = [each.id for each in _matching(log.rulings.numbered(own), "", *filters[1:])]
        found = list(dict.fromkeys([*own, *found]))
    if show == "flagged":
        found = [ruling.id for ruling in log.rulings.numbered(found) if review.of(ruling).flags]
    pages = max(1, ceil(len(found) / _ON_A_PAGE))
    page = min(max(1, page), pages)
    rows = log.rulings.numbered(found[(page - 1) * _ON_A_PAGE : page * _ON_A_PAGE])
    return Listing(
        empty=not everything,
        count=len(found),
        rows=[(ruling, standing(ruling)) for ruling in rows],
        page=page,
        pages=pages,
        facets={
            "tag": _distinct(tag for each in shown for tag in each.tags),
            "event": _distinct(each.event for each in shown),
            "judge": _distinct(each.judge for each in shown),
        },
    )


def _matching(
    rulings: Iterable[Ruling], words: str = "", tag: str = "", event: str = "", judge: str = ""
) -> Iterator[Ruling]:
    """Those with all of the words, and with the tag, event and judge that are given."""
    typed = list(dict.fromkeys(_WORD.findall(re.sub(r"['’]s\b", "", _folded(words)))))
    patterns = [_pattern(word) for word in typed[:_MOST_WORDS] or _folded(words).split()[:1]]

    def fits(version: Version) -> bool:
        facets = ((tag, version.tags), (event, [version.event]), (judge, [version.judge]))
        if any(wanted and _folded(wanted) not in map(_folded, its) for wanted, its in facets):
            return False
        text = _searched_text(version) if patterns else ""
        return all(pattern.search(text) for pattern in patterns)

    return (ruling for ruling in rulings if fits(ruling.current))


def _number_in(words: str) -> int | None:
    """The ruling that a query such as "12", "#12" or "ruling 12" asks for."""
    match = _NUMBER.fullmatch(_folded(words))
    return int(match[1]) if match else None


def _distinct(names: Iterable[str]) -> list[str]:
    """One spelling of each, in alphabetical order."""
    spellings = {_folded(name): name for name in set(names) if name}
    return [spellings[folded] for folded in sorted(spellings)]


def _pattern(word: str) -> re.Pattern[str]:
    """The start of a word, singular or plural; but 15.1 does not find 15.10."""
    stem = word.removesuffix("s") if len(word) > 3 else word
    # The look behind comes second, since `re` scans far faster for a pattern's literal start.
    start = f"(?<![a-z0-9].{{{len(stem)}}})" if word[0].isascii() and word[0].isalnum() else ""
    return re.compile(re.escape(stem) + start + (r"(?!\d)" if word[-1].isdigit() else ""))


def _searched_text(version: Version) -> str:
    """Of the scenario, only its names and rules: its keywords are in every ruling."""
    typed = (version.question, version.answer, version.judge, version.event, version.note)
    names = (version.editor, *version.tags, *_NAME_OR_RULE.findall(version.scenario))
    return _folded(" ".join((*typed, *names)))


def _folded(text: str) -> str:
    """Without case or accents."""
    if text.isascii():
        return text.lower().strip()
    return re.sub("[\u0300-\u036f]", "", unicodedata.normalize("NFKD", text).casefold()).strip()
