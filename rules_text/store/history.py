"""A document's stored editions in order, what changed between two, and one rule through all."""

from collections.abc import Iterator
from dataclasses import dataclass
from enum import StrEnum
from functools import cached_property, lru_cache
from itertools import pairwise
from pathlib import Path

from rules_text.books import document_names
from rules_text.editions import Age, Match, Piece, Status, age_of, match, oldest_first, pieces
from rules_text.errors import InputError, NeedsDetailError
from rules_text.model import Fingerprint, fingerprints_of, holder
from rules_text.store.documents import DamagedError, Document, documents_of


@dataclass(frozen=True)
class StoredEdition:
    """One edition in the data folder. Its file never changes, so what is read from it is cached."""

    document: Document
    key: str
    label: str
    imported: str
    age: Age
    is_damaged: bool = False


class Direction(StrEnum):
    """Which way in time a comparison runs."""

    FORWARDS = "forwards"
    BACKWARDS = "backwards"
    UNKNOWN = "unknown"


def direction(old: StoredEdition, new: StoredEdition) -> Direction:
    if old == new or old.age.is_before(new.age):
        return Direction.FORWARDS
    return Direction.BACKWARDS if new.age.is_before(old.age) else Direction.UNKNOWN


def stored_editions(document: Document) -> list[StoredEdition]:
    return in_order([_stored(document, key) for key in document.edition_keys()])


def in_order(editions: list[StoredEdition]) -> list[StoredEdition]:
    """Oldest first; where nothing tells, as they were imported."""
    return oldest_first(sorted(editions, key=lambda each: each.imported), lambda each: each.age)


@lru_cache(maxsize=1024)
def _stored(document: Document, key: str) -> StoredEdition:
    edition = document.edition(key)
    age = age_of(document.game, edition)
    return StoredEdition(document, key, edition.label, document.imported_at(key), age)


def readable_or_not(document: Document, key: str) -> StoredEdition:
    try:
        return _stored(document, key)
    except DamagedError:
        return StoredEdition(document, key, f"damaged {key}", "", Age(), is_damaged=True)


def chosen_documents(data_dir: Path, game: str, name: str | None) -> list[Document]:
    """The game's documents, or the one that is named."""
    found = [each for each in documents_of(data_dir, game) if not name or each.name == name]
    if not found:
        advice = f"Its documents are: {', '.join(document_names(game))}."
        raise InputError(f'This game has no document "{str(name)[:40]}".', suggestion=advice)
    return found


def editions_with(documents: list[Document], *labels: str) -> list[StoredEdition]:
    """The editions of the first document that has the most of these labels, or has any at all."""
    wanted = {" ".join(label.split()).casefold() for label in labels}

    def fit(editions: list[StoredEdition]) -> tuple[int, int]:
        return len(wanted & {each.label.casefold() for each in editions}), min(len(editions), 2)

    return max(map(stored_editions, documents), key=fit)


def labelled(editions: list[StoredEdition], typed: str, what: str = "edition") -> StoredEdition:
    """The edition with this label, in any case if that names only one."""
    label = " ".join(typed.split())
    found = [each for each in editions if each.label == label]
    found = found or [each for each in editions if each.label.casefold() == label.casefold()]
    if len(found) == 1:
        return found[0]
    if len({each.document for each in found}) > 1:
        message = f'The rules and the notes both have an edition "{label}".'
        raise NeedsDetailError("document", message, suggestion="Say which is meant.")
    labels = ", ".join(f'"{each.label}"' for each in editions)
    advice = f"The {what}s are: {labels}." if editions else "None has been imported."
    raise InputError(f'There is no {what} "{label[:100]}".', suggestion=advice)


@lru_cache(maxsize=8)
def _fingerprints(stored: StoredEdition) -> dict[str, Fingerprint]:
    return fingerprints_of(stored.document.edition(stored.key))


@dataclass(frozen=True)
class Change:
    match: Match
    before: str
    after: str

    @cached_property
    def words(self) -> list[Piece]:
        return pieces(self.before, self.after)


class Comparison:
    def __init__(self, old: StoredEdition, new: StoredEdition) -> None:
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

    def destination(self, old_id: str) -> str | None:
        matches = (change.match for change in self._by_old.get(old_id, ()))
        return next((each.new for each in matches if each.old == old_id), old_id)


def _text(edition: dict[str, Fingerprint], citation: str | None) -> str:
    return edition[citation].text if citation else ""


def _file_under(index: dict[str, list[Change]], citation: str | None, change: Change) -> None:
    for owner in {citation, holder(citation)} if citation else ():
        index.setdefault(owner, []).append(change)


@lru_cache(maxsize=64)
def compare(old: StoredEdition, new: StoredEdition) -> Comparison:
    return Comparison(old, new)


@dataclass(frozen=True)
class Revision:
    """What happened to a rule from one edition to the next; no changes if nothing did."""

    old: StoredEdition
    new: StoredEdition
    changes: list[Change]
    is_ahead: bool = False  # `new` comes after the current edition


def rule_history(document: Document, citation: str) -> list[Revision]:
    """A rule of the current edition, followed through every renumbering. Newest first."""
    key, keys = document.current_key(), document.edition_keys()
    if len(keys) < 2 or key not in keys:  # The edition may have been removed between the two reads.
        return []
    editions = in_order([_stored(document, each) for each in keys])
    at = [each.key for each in editions].index(key)
    later = list(_forwards(editions[at:], citation))
    return [*reversed(later), *_backwards(editions[: at + 1], citation)]


def _forwards(editions: list[StoredEdition], citation: str | None) -> Iterator[Revision]:
    for old, new in pairwise(editions):
        if citation is None:
            return
        comparison = compare(old, new)
        was, citation = citation, comparison.destination(citation)
        yield Revision(old, new, comparison.about(was, citation), is_ahead=True)


def _backwards(editions: list[StoredEdition], citation: str | None) -> Iterator[Revision]:
    for old, new in reversed(list(pairwise(editions))):
        if citation is None:
            return
        comparison = compare(old, new)
        now, citation = citation, comparison.origin(citation)
        yield Revision(old, new, comparison.about(citation, now))
