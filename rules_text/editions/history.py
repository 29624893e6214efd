"""A document's stored editions in order, what changed between two, and one rule through all."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property, lru_cache
from itertools import pairwise

from rules_text.citations import holder
from rules_text.documents import growth, is_cumulative
from rules_text.editions.fates import Match, Status
from rules_text.editions.fingerprints import Fingerprint, fingerprints
from rules_text.editions.matching import match
from rules_text.editions.wordwise import Piece, pieces
from rules_text.errors import InputError
from rules_text.store import Document

_DATE = re.compile(r"\d{4}-\d\d-\d\d")


@dataclass(frozen=True)
class Stored:
    """One edition in the data folder. Its file never changes, so what is read from it is cached."""

    document: Document
    key: str
    label: str
    imported: str


def stored_editions(document: Document) -> list[Stored]:
    """Oldest first: by their growth if the game's editions only grow, else by the dates in
    their labels if all have one, else as they were imported.
    """
    editions = [_stored(document, key) for key in document.edition_keys()]
    editions.sort(key=lambda each: each.imported)
    if len(editions) > 1 and is_cumulative(document.game):
        editions.sort(key=_growth)
    elif all(_DATE.search(each.label) for each in editions):
        editions.sort(key=lambda each: _DATE.findall(each.label)[0])
    return editions


@lru_cache(maxsize=1024)
def _stored(document: Document, key: str) -> Stored:
    return Stored(document, key, *document.label_and_time(key))


@lru_cache(maxsize=1024)
def _growth(stored: Stored) -> int:
    return growth(stored.document.game, stored.document.edition(stored.key))


def editions_with(documents: list[Document], *labels: str) -> list[Stored]:
    """The editions of the first document that has the most of these labels, or has any at all."""
    wanted = {" ".join(label.split()).casefold() for label in labels}

    def fit(editions: list[Stored]) -> tuple[int, int]:
        return len(wanted & {each.label.casefold() for each in editions}), min(len(editions), 2)

    return max(map(stored_editions, documents), key=fit)


def labelled(editions: list[Stored], typed: str) -> Stored:
    """The edition with this label, in any case if that names only one."""
    label = " ".join(typed.split())
    found = [each for each in editions if each.label == label]
    found = found or [each for each in editions if each.label.casefold() == label.casefold()]
    if len(found) == 1:
        return found[0]
    labels = ", ".join(f'"{each.label}"' for each in editions)
    advice = f"The editions are: {labels}." if editions else "None has been imported."
    raise InputError(f'There is no edition "{label[:100]}".', suggestion=advice)


@lru_cache(maxsize=8)
def _fingerprints(stored: Stored) -> dict[str, Fingerprint]:
    return fingerprints(stored.document.edition(stored.key))


@dataclass(frozen=True)
class Change:
    match: Match
    before: str
    after: str

    @cached_property
    def words(self) -> list[Piece]:
        return pieces(self.before, self.after)


class Comparison:
    def __init__(self, old: Stored, new: Stored) -> None:
        self.old, self.new = old, new
        before, after = _fingerprints(old), _fingerprints(new)
        self.changes = [
            Change(each, _text(before, each.old), _text(after, each.new))
            for each in match(before, after)
            if each.status is not Status.SAME
        ]
        self._by_old: dict[str, list[Change]] = {}
        self._by_new: dict[str, list[Change]] = {}
        for change in self.changes:
            _file_under(self._by_old, change.match.old, change)
            _file_under(self._by_new, change.match.new, change)

    def about(self, old_id: str | None, new_id: str | None) -> list[Change]:
        """The changes to one rule, with its steps and entries."""
        found = self._by_new.get(new_id or "", []) + self._by_old.get(old_id or "", [])
        return list(dict.fromkeys(found))

    def origin(self, new_id: str) -> str | None:
        matches = (change.match for change in self._by_new.get(new_id, ()))
        return next((each.old for each in matches if each.new == new_id), new_id)

    def fate(self, old_id: str) -> str | None:
        matches = (change.match for change in self._by_old.get(old_id, ()))
        return next((each.new for each in matches if each.old == old_id), old_id)


def _text(edition: dict[str, Fingerprint], citation: str | None) -> str:
    return edition[citation].text if citation else ""


def _file_under(index: dict[str, list[Change]], citation: str | None, change: Change) -> None:
    for owner in {citation, holder(citation)} if citation else ():
        index.setdefault(owner, []).append(change)


@lru_cache(maxsize=64)
def compare(old: Stored, new: Stored) -> Comparison:
    return Comparison(old, new)


@dataclass(frozen=True)
class Revision:
    """What happened to a rule from one edition to the next; no changes if nothing did."""

    old: Stored
    new: Stored
    changes: list[Change]


def history(document: Document, citation: str) -> list[Revision]:
    """A rule of the current edition, followed through every renumbering. Newest first."""
    if len(document.edition_keys()) < 2 or not (key := document.current_key()):
        return []
    editions = stored_editions(document)
    at = editions.index(_stored(document, key))
    later = list(_forwards(editions[at:], citation))
    return [*reversed(later), *_backwards(editions[: at + 1], citation)]


def _forwards(editions: list[Stored], citation: str | None) -> Iterator[Revision]:
    for old, new in pairwise(editions):
        if citation is None:
            return
        comparison = compare(old, new)
        was, citation = citation, comparison.fate(citation)
        yield Revision(old, new, comparison.about(was, citation))


def _backwards(editions: list[Stored], citation: str | None) -> Iterator[Revision]:
    for old, new in reversed(list(pairwise(editions))):
        if citation is None:
            return
        comparison = compare(old, new)
        now, citation = citation, comparison.origin(citation)
        yield Revision(old, new, comparison.about(citation, now))
