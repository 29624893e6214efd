"""Each book's index: loaded or built when it is first needed, then kept in memory."""

import logging
from collections import Counter
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from threading import Condition, Lock

from rules_text.cache import cache_folder, cached, code_digest
from rules_text.model import Book
from rulesite.reference import definitions
from rulesite.search import whoosh
from rulesite.search.catalogue import Catalogue, IndexedPassage, catalogue_of, paced

Contents = tuple[Catalogue, whoosh.Files]

_log = logging.getLogger(__name__)


class Index:
    """Of one version of one book."""

    def __init__(self, version: str, catalogue: Catalogue, files: whoosh.Files) -> None:
        self.version = version
        self.catalogue = catalogue
        self._passages = list(catalogue.passages.values())
        self._shortlister = whoosh.Shortlister(files)

    def shortlist(self, weights: Mapping[str, float]) -> Iterator[IndexedPassage]:
        """The passages that have any of the terms, roughly the best first."""
        return map(self._passages.__getitem__, self._shortlister.shortlist(weights))


class Indexes:
    """Safe to share between threads. A copy in the user's cache spares the next start a build."""

    def __init__(self) -> None:
        self._open: dict[str, Index] = {}  # the latest for each game
        self._opening: dict[str, Lock] = {}
        self._awaited = _Awaited()

    def of(self, book: Book) -> Index:
        if index := self._current(book):
            return index
        with self._awaited.waiting_for(book.game):
            return self.prepare(book)

    def prepare(self, book: Book) -> Index:
        """A build that no search is waiting for stands still while a search waits for another."""
        with self._opening.setdefault(book.game, Lock()):
            if not (index := self._current(book)):
                index = self._open[book.game] = Index(book.version, *self._contents(book))
            return index

    def _current(self, book: Book) -> Index | None:
        index = self._open.get(book.game)
        return index if index and index.version == book.version else None

    def _contents(self, book: Book) -> Contents:
        self._awaited.give_way(book.game)
        return cached(
            f"index.{book.game}",
            f"{code_digest()}{book.version}{definitions(book)}",
            lambda: _build(book, lambda: self._awaited.give_way(book.game)),
            _warn_unsaved,
        )


class _Awaited:
    """The games whose index a search is waiting for.

    Python runs one thread at a time, so any other build would take half the time from theirs.
    """

    def __init__(self) -> None:
        self._games: Counter[str] = Counter()
        self._changed = Condition()

    @contextmanager
    def waiting_for(self, game: str) -> Iterator[None]:
        self._count(game, 1)
        try:
            yield
        finally:
            self._count(game, -1)

    def give_way(self, game: str) -> None:
        with self._changed:
            self._changed.wait_for(lambda: self._games[game] or not self._games.total())

    def _count(self, game: str, change: int) -> None:
        with self._changed:
            self._games[game] += change
            self._changed.notify_all()


def _build(book: Book, pause: Callable[[], None]) -> Contents:
    made = catalogue_of(book, pause)
    return made, whoosh.build(map(_term_matches, paced(made.passages.values(), pause)))


def _term_matches(passage: IndexedPassage) -> dict[str, float]:
    return {key: match for key, match in passage.matches.items() if " " not in key}


def _warn_unsaved(error: OSError) -> None:
    _log.warning(
        "The search index cannot be written in %s: %s. Search works, but every start will be "
        "slower until this user alone can write to that folder, and its disk has room.",
        cache_folder(),
        error.strerror,
    )
