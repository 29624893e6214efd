"""All that touches Whoosh: its stemmer, and a shortlist from an index in a folder.

Whoosh is handed finished terms. Its analysers drop "may", "can" and "not", which
are rules words, and its query parser fails on malformed input.
"""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from functools import lru_cache
from pathlib import Path

from whoosh import analysis, fields, formats, index
from whoosh.lang.snowball.english import EnglishStemmer

_STEMMER = EnglishStemmer()


@lru_cache(maxsize=20_000)
def stem(word: str) -> str:
    return str(_STEMMER.stem(word))


def write(folder: Path, documents: Iterable[Mapping[str, float]]) -> None:
    """Each document is its terms, each with how well it matches there. They are kept in order."""
    boosted = analysis.SpaceSeparatedTokenizer() | analysis.DelimitedAttributeFilter("^", "boost")
    schema = fields.Schema(terms=fields.FieldType(formats.Frequency(), boosted))
    with index.create_in(str(folder), schema).writer() as writer:
        for document in documents:
            writer.add_document(terms=" ".join(f"{t}^{match:.3f}" for t, match in document.items()))


def shortlist(folder: Path, weights: Mapping[str, float]) -> list[int]:
    """The places of the documents that have any of the terms, the best match first."""
    scores: dict[int, float] = defaultdict(float)
    # A reader shared between threads returns wrong results, so each call opens its own.
    with index.open_dir(str(folder)).reader() as reader:
        for term, weight in weights.items():
            if ("terms", term) in reader:
                postings = reader.postings("terms", term)
                while postings.is_active():
                    scores[postings.id()] += weight * postings.weight()
                    postings.next()
    return sorted(scores, key=lambda place: (-scores[place], place))
