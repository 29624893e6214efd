"""One page of the log. Without a filter, only the rulings on the page are read whole and run."""

import time
from collections.abc import Mapping
from dataclasses import dataclass

from rules_text.model.book import Book
from rulesite.event.log import finding
from rulesite.event.log.flags import NOT_CHECKED, Review, Standing
from rulesite.event.log.log import Log
from rulesite.event.log.model import Ruling

FILTERS = ("q", "tag", "event", "judge", "show")
_ON_A_PAGE = 25
#: Of the processor. After this a page starts no more runs, and says which rulings are left.
SECONDS_OF_RUNS = 5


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


def listing(log: Log, book: Book, asked: Mapping[str, str], page: int = 1) -> Listing:
    everything, review = log.rulings.labels(book.game), Review(log, book)
    show = asked.get("show")
    shown = [each for each in everything if each.withdrawn == (show == "withdrawn")]
    found = [each.id for each in shown]
    deadline = time.process_time() + SECONDS_OF_RUNS

    def standing(ruling: Ruling) -> Standing:
        version = ruling.current
        if (
            version.withdrawn
            or time.process_time() < deadline
            or log.findings.has(version.scenario)
        ):
            return review.of(ruling)
        return Standing([NOT_CHECKED], caveats=version.caveats)

    if any(filters := [asked.get(name, "") for name in FILTERS[:4]]):
        found = [ruling.id for ruling in finding.matching(log.rulings.numbered(found), *filters)]
    if number := finding.number_in(asked.get("q", "")):
        # Whoever has a ruling's number should learn that it was withdrawn, not that there is none.
        own = [each.id for each in everything if each.id == number]
        own += [each.id for each in everything if each.former == number]
        own = [each.id for each in finding.matching(log.rulings.numbered(own), "", *filters[1:])]
        found = list(dict.fromkeys([*own, *found]))
    if show == "flagged":
        found = [ruling.id for ruling in log.rulings.numbered(found) if review.of(ruling).flags]
    pages = max(1, -(-len(found) // _ON_A_PAGE))
    page = min(max(1, page), pages)
    rows = log.rulings.numbered(found[(page - 1) * _ON_A_PAGE : page * _ON_A_PAGE])
    return Listing(
        empty=not everything,
        count=len(found),
        rows=[(ruling, standing(ruling)) for ruling in rows],
        page=page,
        pages=pages,
        facets={
            "tag": finding.distinct(tag for each in shown for tag in each.tags),
            "event": finding.distinct(each.event for each in shown),
            "judge": finding.distinct(each.judge for each in shown),
        },
    )
