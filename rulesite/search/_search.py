"""From what was typed to ranked hits."""

from itertools import islice
from pathlib import Path

from rules_text.book import Book
from rulesite._lookup import descendants
from rulesite.search._answer import Answer
from rulesite.search._hits import Hit, hit
from rulesite.search._index import Index
from rulesite.search._words import query_terms

DEFAULT_LIMIT = 10
MAX_LIMIT = 100
_LONGEST_QUERY = 1000


class Search:
    """Safe to share between threads. Indexes are built in the data folder when first needed."""

    def __init__(self, data_dir: Path) -> None:
        self._index = Index(data_dir)

    def prepare(self, book: Book) -> None:
        """Builds the book's index now, so that the first search does not wait for it."""
        self._index.folder(book)

    def answer(self, book: Book, query: str, limit: int = DEFAULT_LIMIT) -> Answer:
        return Answer(tuple(self.find(book, query, limit)))

    def find(self, book: Book, query: str, limit: int = DEFAULT_LIMIT) -> list[Hit]:
        """The best hits first. A rule's number gives that rule, then what is under it."""
        if citation := book.find(query):
            below = islice(descendants(book, citation), limit - 1)
            return [hit(book, id_, set()) for id_ in (citation, *(p.id for p in below))]
        wanted = query_terms(query[:_LONGEST_QUERY])
        ranked = self._index.rank(book, wanted, limit) if wanted else []
        return [hit(book, id_, set(wanted)) for id_ in ranked]
