"""All that touches Whoosh: its stemmer, and ranking on an index in a folder.

Whoosh is handed finished terms and query objects. Its analysers drop "may", "can" and "not", which
are rules words, and its query parser fails on malformed input.
"""

from collections.abc import Iterable, Mapping, Sequence
from functools import lru_cache
from pathlib import Path

from whoosh import fields, index, query
from whoosh.lang.snowball.english import EnglishStemmer

Document = Mapping[str, list[str]]  # the terms of each field

_STEMMER = EnglishStemmer()


@lru_cache(maxsize=20_000)
def stem(word: str) -> str:
    return str(_STEMMER.stem(word))


def write(folder: Path, names: Iterable[str], documents: Iterable[tuple[str, Document]]) -> None:
    searched = {name: fields.KEYWORD(scorable=True) for name in names}
    schema = fields.Schema(id=fields.STORED, **searched)
    with index.create_in(str(folder), schema).writer() as writer:
        for document_id, document in documents:
            writer.add_document(id=document_id, **{k: v for k, v in document.items() if v})


def rank(folder: Path, terms: Sequence[str], weights: Mapping[str, float], limit: int) -> list[str]:
    """The ids of the documents that best match any of the terms, by BM25 in each field."""
    wanted = query.Or(
        [query.Term(name, term, boost=weight) for term in terms for name, weight in weights.items()]
    )
    # A searcher shared between threads returns wrong results, so each call opens its own.
    with index.open_dir(str(folder)).searcher() as searcher:
        # Scoring every match keeps the order the same whatever the limit.
        return [hit["id"] for hit in searcher.search(wanted, limit=None)[:limit]]
