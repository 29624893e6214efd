"""Text to search terms, the same way for the index, the query and the highlights."""

import re
import unicodedata
from collections.abc import Iterator
from typing import NamedTuple

from rulesite.search._whoosh import stem

MAX_TERMS = 32

_WORD = re.compile(r"\d+(?:\.\d+)+|[^\W_](?:[^\W_]|[\u0300-\u036f]|['’](?=[^\W_]))*")

# Words that say nothing of the topic. "May", "can", "not" and their like are rules words.
_FILLER = "a an and are as at be by do does for how i if in is it me my of on or that the to what"


class Word(NamedTuple):
    term: str
    start: int
    end: int


def words(text: str) -> Iterator[Word]:
    return (Word(_term(match[0]), *match.span()) for match in _WORD.finditer(text))


def terms(text: str) -> list[str]:
    return [word.term for word in words(text)]


def query_terms(query: str) -> list[str]:
    """The distinct terms worth searching for. Filler counts only when there is nothing else."""
    typed = list(dict.fromkeys(terms(query)))
    return ([term for term in typed if term not in _FILLER_TERMS] or typed)[:MAX_TERMS]


def _term(word: str) -> str:
    """Case, accents, apostrophes and endings make no difference: "Kraver’s" is `kraver`."""
    letters = unicodedata.normalize("NFKD", word).casefold()
    return stem("".join(char for char in letters if char.isalnum() or char == "."))


_FILLER_TERMS = frozenset(terms(_FILLER))
