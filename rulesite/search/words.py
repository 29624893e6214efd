"""Text to search terms, the same way for the index, the query and the highlights."""

import re
import unicodedata
from collections.abc import Iterable, Iterator, Set
from functools import lru_cache
from itertools import filterfalse, pairwise
from typing import NamedTuple

from rulesite.search.whoosh import stem

Terms = tuple[str, ...]

_WORD = re.compile(r"\d+(?:\.\d+)+|[^\W_]+(?:[^\W_]+|[\u0300-\u036f]|['’](?=[^\W_]))*")

# Words that say nothing of the topic.
_FILLER = """a an and are as at be been being by did do does for he her hers him his how i if im in
is it its ive me mine my of on or our please she so that the their them there these they this those
to us was we were what whats with would you your"""

# Words that mostly frame a question. They stay searchable, as "may" and "not" are rules words.
_FAINT = """about actually also am any anything because but can could even ever exactly from get go
had happen has have into just like make may mean need not now really rule say should something
still such than then thing use want way when where whether which while who why will work"""

# Forms that the stemmer does not bring together: the first of each line stands for the rest.
_FORMS = """
not dont doesnt didnt isnt arent wasnt wont hasnt havent
cannot cant
0 zero
1 one
2 two
3 three
4 four
5 five
6 six
first 1st
second 2nd
third 3rd
attach attachment
begin began begun
break broke broken
build built
bury burial
choose chose chosen choice
deal dealt
defense defence
color colour
draw drew drawn
forget forgot forgotten
get got gotten
give gave given
go goes went gone
hide hid hidden
hold held
keep kept
know knew known
lose lost loss
make made
mean meant
pay paid payment
resolve resolution
respond response
say said
see saw seen
send sent
show shown
spend spent
steal stole stolen
take took taken
win won
"""
_SAME = {form: line.split()[0] for line in _FORMS.strip().splitlines() for form in line.split()}


class Word(NamedTuple):
    term: str
    start: int
    end: int


def words(text: str) -> Iterator[Word]:
    return (Word(term_of(match[0]), *match.span()) for match in _WORD.finditer(text))


def words_among(text: str, wanted: Set[str]) -> list[Word]:
    found = _WORD.finditer(text) if wanted else ()
    return [Word(term, *match.span()) for match in found if (term := term_of(match[0])) in wanted]


def terms(text: str) -> Terms:
    return tuple(map(term_of, _WORD.findall(text)))


def spellings(text: str) -> list[str]:
    """The words with their endings kept."""
    return list(map(_folded, _WORD.findall(text)))


@lru_cache(maxsize=30_000)
def term_of(word: str) -> str:
    """Case, accents, apostrophes and endings make no difference: "Kraver’s" is `kraver`."""
    folded = _folded(word)
    return stem(_SAME.get(folded, folded))


@lru_cache(maxsize=30_000)
def _folded(word: str) -> str:
    letters = unicodedata.normalize("NFKD", word).casefold()
    return "".join(char for char in letters if char.isalnum() or char == ".")


FILLER = frozenset(terms(_FILLER)) | {""}
FAINT = frozenset(terms(_FAINT))


def telling(all_terms: Iterable[str]) -> Terms:
    return tuple(filterfalse(FILLER.__contains__, all_terms))


def pairs(in_order: Iterable[str]) -> list[str]:
    """Each two neighbours, as one string."""
    return [f"{first} {second}" for first, second in pairwise(in_order)]
