"""A book's index, and its life in the data folder.

An index holds pickles, so it is only ever built here, never shipped or accepted from elsewhere.
"""

import shutil
from collections.abc import Mapping
from contextlib import suppress
from functools import cache
from hashlib import sha256
from pathlib import Path
from tempfile import TemporaryDirectory
from threading import Lock

from rules_text.book import Book
from rules_text.errors import InputError
from rulesite.search import _whoosh
from rulesite.search._catalogue import Catalogue, Document
from rulesite.search._cataloguing import catalogue
from rulesite.search._ranking import saturated
from rulesite.search._slang import table_files
from scenario_dsl.shipped import library_files


class Index:
    """Safe to share between threads, and between processes on one data folder."""

    def __init__(self, data_dir: Path) -> None:
        self._root = data_dir / "index"
        self._building = Lock()
        self._loaded: dict[str, tuple[str, Catalogue]] = {}  # the latest for each game

    def catalogue(self, book: Book) -> Catalogue:
        loaded = self._loaded.get(book.game)
        if not loaded or loaded[0] != book.version:
            loaded = self._loaded[book.game] = book.version, Catalogue.load(self._folder(book))
        return loaded[1]

    def shortlist(self, book: Book, weights: Mapping[str, float]) -> list[Document]:
        """The documents that have any of the terms, roughly the best first."""
        documents = list(self.catalogue(book).documents.values())
        return [documents[place] for place in _whoosh.shortlist(self._folder(book), weights)]

    def _folder(self, book: Book) -> Path:
        """Where this very version of the book is indexed, once it is."""
        folder = self._root / book.game / f"v{_recipe(book.game)}-{book.version}"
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


@cache
def _recipe(game: str) -> str:
    """Changes with all but the book that goes into an index: this code, the slang, the library."""
    files = [*sorted(Path(__file__).parent.glob("*.py")), *table_files(game), *library_files(game)]
    return sha256(b"".join(path.read_bytes() for path in files)).hexdigest()[:8]


def _matches(document: Document) -> dict[str, float]:
    return {key: saturated(uses) for key, uses in document.frequencies.items() if " " not in key}


def _build(book: Book, folder: Path) -> None:
    """The folder appears by a rename, so an index that exists is complete."""
    folder.parent.mkdir(parents=True, exist_ok=True)
    with TemporaryDirectory(prefix="building-", dir=folder.parent) as scratch:
        draft = Path(scratch, "index")
        draft.mkdir()
        made = catalogue(book)
        made.save(draft)
        _whoosh.write(draft, map(_matches, made.documents.values()))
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
