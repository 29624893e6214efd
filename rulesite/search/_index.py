"""What is indexed for a book, and the index's life in the data folder.

An index holds pickles, so it is only ever built here, never shipped or accepted from elsewhere.
"""

import shutil
from collections.abc import Iterator, Sequence
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryDirectory
from threading import Lock

from rules_text.book import Book
from rules_text.errors import InputError
from rules_text.model import Kind
from rulesite._lookup import descendants, layers
from rulesite.search import _whoosh
from rulesite.search._words import terms

# Raise this when the fields or the terms change, so that older indexes are rebuilt.
_FORMAT = 1

# "whole" is the other fields together. Without it, one word of the query found in every field
# would outrank all the query's words found in one.
_WEIGHTS = {"whole": 4.0, "title": 1.0, "asks": 1.0, "official": 0.5, "plain": 0.5}


class Index:
    """Safe to share between threads, and between processes on one data folder."""

    def __init__(self, data_dir: Path) -> None:
        self._root = data_dir / "index"
        self._building = Lock()

    def rank(self, book: Book, wanted: Sequence[str], limit: int) -> list[str]:
        return _whoosh.rank(self.folder(book), wanted, _WEIGHTS, limit)

    def folder(self, book: Book) -> Path:
        """Where this very version of the book is indexed, once it is."""
        folder = self._root / book.game / f"v{_FORMAT}-{book.version}"
        try:
            if not folder.is_dir():
                with self._building:
                    if not folder.is_dir():
                        _build(book, folder)
                        _prune(folder)
        except OSError as error:
            raise InputError(
                f"The search index cannot be written in {self._root}: {error.strerror}.",
                suggestion="Choose a folder that you can write to with --data or RULESITE_DATA.",
            ) from error
        return folder


def _build(book: Book, folder: Path) -> None:
    """The folder appears by a rename, so an index that exists is complete."""
    folder.parent.mkdir(parents=True, exist_ok=True)
    with TemporaryDirectory(prefix="building-", dir=folder.parent) as scratch:
        draft = Path(scratch, "index")
        draft.mkdir()
        _whoosh.write(draft, _WEIGHTS, _documents(book))
        try:
            draft.rename(folder)
        except OSError:
            if not folder.is_dir():  # Otherwise another process finished the same index first.
                raise


def _prune(current: Path) -> None:
    """Removes older indexes but the latest, which a request under way may still be reading."""
    with suppress(FileNotFoundError):  # Another process is pruning too.
        older = [folder for folder in current.parent.glob("v*") if folder != current]
        for folder in sorted(older, key=lambda folder: folder.stat().st_mtime)[:-1]:
            shutil.rmtree(folder, ignore_errors=True)


def _documents(book: Book) -> Iterator[tuple[str, _whoosh.Document]]:
    for passage in descendants(book, None):
        if passage.kind is not Kind.CHAPTER:  # A hit must name a rule.
            yield passage.id, _document(book, passage.id)


def _document(book: Book, passage_id: str) -> _whoosh.Document:
    document: dict[str, list[str]] = {name: [] for name in _WEIGHTS}
    for edition in layers(book):
        if passage := edition.get(passage_id):
            document[edition.layer] = terms(passage.text)
            document["title"] += [t for t in terms(passage.title) if t not in document["title"]]
            document["asks"] += terms(" ".join(passage.asks))
    return {**document, "whole": [term for field in document.values() for term in field]}
