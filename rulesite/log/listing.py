"""One page of the log. Without a filter, only the rulings on the page are read whole and run."""

from collections.abc import Mapping
from dataclasses import dataclass

from rules_text.book import Book
from rulesite.log import finding
from rulesite.log._log import Log
from rulesite.log._model import Ruling
from rulesite.log.flags import Flag, flags

FILTERS = ("q", "tag", "event", "judge", "show")
_ON_A_PAGE = 25


@dataclass(frozen=True)
class Listing:
    #: Whether the game has no rulings at all.
    empty: bool
    count: int
    rows: list[tuple[Ruling, list[Flag]]]
    page: int
    pages: int
    #: The names that each filter could take.
    facets: dict[str, list[str]]


def listing(log: Log, book: Book, asked: Mapping[str, str], page: int = 1) -> Listing:
    everything, readings = log.rulings.labels(book.game), log.readings(book.game)
    show = asked.get("show")
    shown = [each for each in everything if each.withdrawn == (show == "withdrawn")]
    found = [each.id for each in shown]

    def flags_of(ruling: Ruling) -> list[Flag]:
        return flags(book, ruling.current, readings, log.findings)

    if any(filters := [asked.get(name, "") for name in FILTERS[:4]]):
        found = [ruling.id for ruling in finding.matching(log.rulings.numbered(found), *filters)]
    if show == "flagged":
        found = [ruling.id for ruling in log.rulings.numbered(found) if flags_of(ruling)]
    pages = max(1, -(-len(found) // _ON_A_PAGE))
    page = min(max(1, page), pages)
    rows = log.rulings.numbered(found[(page - 1) * _ON_A_PAGE : page * _ON_A_PAGE])
    return Listing(
        empty=not everything,
        count=len(found),
        rows=[(ruling, flags_of(ruling)) for ruling in rows],
        page=page,
        pages=pages,
        facets={
            "tag": finding.distinct(tag for each in shown for tag in each.tags),
            "event": finding.distinct(each.event for each in shown),
            "judge": finding.distinct(each.judge for each in shown),
        },
    )
