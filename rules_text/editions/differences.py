"""Where an official edition differs from the one that the engine and the summary follow."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass
from weakref import WeakKeyDictionary

from rules_text.books import baseline
from rules_text.editions.matching import Match, Status, match
from rules_text.editions.order import is_before_baseline
from rules_text.errors import first_few
from rules_text.model import Book, Edition, directly_over, fingerprints_of

_OLDER = "This edition is older than the one that the summary and the engine follow"
_SEEN_FROM_EARLIER = {
    Status.REMOVED: "added since",
    Status.ADDED: "removed since",
    Status.REWORDED: "reworded since",
    Status.RENUMBERED: "renumbered since",
    Status.BOTH: "renumbered and reworded since",
}


@dataclass(frozen=True, slots=True)
class EditionWarning:
    id: str  # as the engine and the plain edition cite it
    change: str  # a `Status`, or "parts changed" for a rule whose steps, entries or subrules did
    now: str | None  # where the old rule is in this edition
    was: str | None  # the old id of the text that now stands under `id`
    brief: str
    message: str


class Differences:
    """What to warn of at each citation. False if no rule differs."""

    def __init__(self, matches: Sequence[Match] = (), earlier: Collection[Match] = ()) -> None:
        """`earlier` are the matches with an edition that is older than the one which we follow."""
        self._earlier = {citation for each in earlier for citation in (each.old, each.new)}
        #: The engine's id for each id of this edition; empty if they are the same text.
        self.origins = {each.new: each.old for each in matches if each.new}
        self.changes = [m for m in matches if m.status not in (Status.SAME, Status.REFERENCES)]
        self._departures = {each.old: each for each in self.changes if each.old}
        self._arrivals = {each.new: each for each in self.changes if each.new}
        self._parts: dict[str, dict[str, None]] = defaultdict(dict)
        for citation in (*self._departures, *self._arrivals):
            whole = directly_over(citation)
            # A chapter is too wide to warn about, but what has steps is a rule or a card.
            if "." in whole or ("(" in citation and (whole.isdigit() or citation[-2].isdigit())):
                self._parts[whole][citation] = None

    def __bool__(self) -> bool:
        return bool(self.changes)

    def at(self, citation: str) -> EditionWarning | None:
        departure, arrival = self._departures.get(citation), self._arrivals.get(citation)
        if departure:
            told = _changed_later if citation in self._earlier else _changed
            return told(citation, departure, arrival)
        if arrival:
            return _unknown(citation, arrival, is_earlier=citation in self._earlier)
        if parts := self._parts.get(citation):
            followed = "old" if self._earlier.isdisjoint(parts) else "later"
            message = (
                f"Parts of {citation} differ in this edition: {first_few(list(parts))}. "
                f"The summary and the engine follow the {followed} ones."
            )
            brief = f"parts of {citation} have changed"
            return EditionWarning(citation, "parts changed", citation, citation, brief, message)
        return None

    def among(self, citations: Iterable[str]) -> list[EditionWarning]:
        return list(filter(None, map(self.at, dict.fromkeys(citations)))) if self else []

    def summary(self) -> Iterator[str]:
        """A sentence or two for the whole edition; none if nothing differs."""
        if not self:
            return
        groups: dict[str, list[str]] = defaultdict(list)
        for each in self.changes:
            is_earlier = (each.old or each.new) in self._earlier
            heading = _SEEN_FROM_EARLIER[each.status] if is_earlier else each.status
            first, then = (each.new, each.old) if is_earlier else (each.old, each.new)
            groups[heading].append(f"{first} to {then}" if each.moved else str(first or then))
        lists = (f"{heading.capitalize()}: {first_few(ids)}." for heading, ids in groups.items())
        yield (
            "This is not the edition that the summary and the engine were written for. "
            f"{' '.join(lists)} While it is current, those rules and the rulings that cite them "
            "carry a warning."
        )


def _changed(citation: str, departure: Match, arrival: Match | None) -> EditionWarning:
    if departure.status is Status.REWORDED:
        brief = f"{citation} is reworded"
        rest = "The summary and the engine follow the old wording, so go by the official text."
    else:
        place = f"is now {departure.new}" if departure.new else "is removed"
        brief = f"the old {citation} {place}{_if_reworded(departure, ' and is reworded')}"
        rest = (
            f"{_occupant(citation, arrival)} The title and summary under {citation}, "
            "and the engine's citations of it, mean the old rule."
        )
    was = arrival.old if arrival else None
    message = f"In this edition {brief}. {rest}"
    return EditionWarning(citation, departure.status, departure.new, was, brief, message)


def _unknown(citation: str, arrival: Match, *, is_earlier: bool) -> EditionWarning:
    """A number that the edition which we follow does not have."""
    if arrival.old:
        moved = "later became" if is_earlier else "was"
        brief = f"{citation} {moved} {arrival.old}{_if_reworded(arrival, ' and is reworded')}"
        rest = f"Its summary is under {arrival.old}, and the engine cites it by that number."
    else:
        brief = f"{citation} {'was removed later' if is_earlier else 'is new'}"
        rest = "It has no summary, and the engine does not apply it."
    message = f"{_OLDER}: {brief}. {rest}" if is_earlier else f"In this edition {brief}. {rest}"
    return EditionWarning(citation, arrival.status, None, arrival.old, brief, message)


def _changed_later(citation: str, departure: Match, arrival: Match | None) -> EditionWarning:
    """The edition is older than the one that we follow, so the change is still to come."""
    if departure.status is Status.REWORDED:
        brief, rest = f"{citation} was reworded later", "Go by the official text."
    else:
        place = f"is {departure.new} here" if departure.new else "was not yet added"
        brief = f"the later {citation} {place}{_if_reworded(departure, ', in other words')}"
        rest = f"The title and summary under {citation}, and the engine's citations, mean that rule"
        rest += f", and not the official {citation} here." if arrival else "."
    was = arrival.old if arrival else None
    message = f"{_OLDER}: {brief}. {rest}"
    return EditionWarning(citation, departure.status, departure.new, was, brief, message)


def _occupant(citation: str, arrival: Match | None) -> str:
    if arrival is None:
        return f"There is no official {citation} now."
    what = f"the old {arrival.old}" if arrival.old else "a new rule"
    return f"The official {citation} is {what}{_if_reworded(arrival, ', reworded')}."


def _if_reworded(change: Match, words: str) -> str:
    return words if change.reworded else ""


def edition_differences(game: str, *editions: Edition | None) -> Differences:
    """Of one edition, or of one for each of the game's documents."""
    matches: list[Match] = []
    earlier: list[Match] = []
    for edition in filter(None, editions):
        if followed := baseline.unless_same(game, edition):
            own = match(followed, fingerprints_of(edition))
            matches += own
            if is_before_baseline(game, edition):
                earlier += own
    return Differences(matches, earlier)


_known: WeakKeyDictionary[Book, Differences] = WeakKeyDictionary()


def book_differences(book: Book) -> Differences:
    """Of the book's current official edition, worked out once."""
    if book not in _known:
        _known[book] = edition_differences(book.game, book.official, book.release_notes)
    return _known[book]
