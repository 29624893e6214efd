"""All that touches Whoosh: its stemmer, and a shortlist from an index in memory.

Whoosh is handed finished terms. Its analysers drop "may", "can" and "not", which
are rules words, and its query parser fails on malformed input. It is kept from the disk, where
it checks nothing that it reads: a damaged file gives any error at all, or wrong results.
"""

import sys
import warnings
from collections.abc import Iterable, Mapping
from functools import lru_cache

# Python warns of Whoosh's old-style source as it compiles each module, some of them on first use.
for _category in (SyntaxWarning, DeprecationWarning):
    warnings.filterwarnings("ignore", category=_category, module=r"(.*[\\/])?whoosh[\\/.]")

from whoosh import analysis, fields, formats, query, scoring  # noqa: E402
from whoosh.codec.whoosh3 import W3Codec  # noqa: E402
from whoosh.filedb.filestore import RamStorage  # noqa: E402
from whoosh.lang.snowball.english import EnglishStemmer  # noqa: E402

Files = dict[str, bytes]  # an index, as Whoosh would have it in a folder

_STEMMER = EnglishStemmer()  # It keeps no state, so threads may share it.
_FIELD = "terms"


@lru_cache(maxsize=20_000)
def stem(word: str) -> str:
    return str(_STEMMER.stem(word))


def build(passages: Iterable[Mapping[str, float]]) -> Files:
    """Each passage is its terms, each with how well it matches there. Their order is kept."""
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
    for passage in passages:
        writer.add_document(terms=" ".join(f"{t}^{match:.3f}" for t, match in passage.items()))
    writer.commit()
    return dict(storage.files)


class Shortlister:
    """Safe to share between threads."""

    def __init__(self, files: Files) -> None:
        storage = RamStorage()
        storage.files = files
        self._index = storage.open_index()

    def shortlist(self, weights: Mapping[str, float]) -> list[int]:
        """The places of the passages that have any of the terms, the best match first."""
        wanted = query.Or([query.Term(_FIELD, term, boost) for term, boost in weights.items()])
        # A searcher seeks and then reads, so threads that shared one would mix their postings.
        # `Frequency` takes each match as it was given to `build`.
        with self._index.searcher(weighting=scoring.Frequency()) as searcher:
            # With a limit Whoosh is slower, and a filter might leave too few.
            return [place for place, _ in searcher.search(wanted, limit=None).items()]
