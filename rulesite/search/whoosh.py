"""All that touches Whoosh: its stemmer, and a shortlist from an index in memory.

Whoosh is handed finished terms. Its analysers drop "may", "can" and "not", which
are rules words, and its query parser fails on malformed input. It is kept from the disk, where
it checks nothing that it reads: a damaged file gives any error at all, or wrong results.
"""

import sys
import warnings
from collections import defaultdict
from collections.abc import Iterable, Mapping
from functools import lru_cache
from threading import Lock

# Python warns of Whoosh's old-style source as it compiles each module, some of them on first use.
for _category in (SyntaxWarning, DeprecationWarning):
    warnings.filterwarnings("ignore", category=_category, module=r"(.*[\\/])?whoosh[\\/.]")

from whoosh import analysis, fields, formats  # noqa: E402
from whoosh.codec.whoosh3 import W3Codec  # noqa: E402
from whoosh.filedb.filestore import RamStorage  # noqa: E402
from whoosh.lang.snowball.english import EnglishStemmer  # noqa: E402

Files = dict[str, bytes]  # an index, as Whoosh would have it in a folder

_STEMMER = EnglishStemmer()  # It keeps no state, so threads may share it.
_FIELD = "terms"


@lru_cache(maxsize=20_000)
def stem(word: str) -> str:
    return str(_STEMMER.stem(word))


def build(documents: Iterable[Mapping[str, float]]) -> Files:
    """Each document is its terms, each with how well it matches there. They are kept in order."""
    boosted = analysis.SpaceSeparatedTokenizer() | analysis.DelimitedAttributeFilter("^", "boost")
    schema = fields.Schema(**{_FIELD: fields.FieldType(formats.Frequency(), boosted)})
    storage = RamStorage()
    # Whoosh's own is one fixed folder under /tmp, which each build deletes under the others.
    storage.temp_storage = lambda name=None: RamStorage()
    writer = storage.create_index(schema).writer(
        codec=W3Codec(blocklimit=1024, compression=0),
        compound=False,
        limitmb=sys.maxsize,  # Past it, Whoosh spills postings in a way that RamStorage loses.
    )
    for document in documents:
        writer.add_document(terms=" ".join(f"{t}^{match:.3f}" for t, match in document.items()))
    writer.commit()
    return dict(storage.files)


class Reader:
    """Safe to share between threads."""

    def __init__(self, files: Files) -> None:
        storage = RamStorage()
        storage.files = files
        self._reader = storage.open_index().reader()
        # Whoosh seeks and then reads, so two threads at once would get each other's postings.
        self._reading = Lock()

    def shortlist(self, weights: Mapping[str, float]) -> list[int]:
        """The places of the documents that have any of the terms, the best match first."""
        scores: dict[int, float] = defaultdict(float)
        with self._reading:
            for term, weight in weights.items():
                if (_FIELD, term) in self._reader:
                    postings = self._reader.postings(_FIELD, term)
                    while postings.is_active():
                        scores[postings.id()] += weight * postings.weight()
                        postings.next()
        return sorted(sorted(scores), key=scores.__getitem__, reverse=True)
