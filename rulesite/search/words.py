"""Text to search terms, the same way for the index, the query and the highlights; and slang."""

import re
import unicodedata
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Set
from dataclasses import dataclass
from functools import lru_cache
from itertools import filterfalse, pairwise
from pathlib import Path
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


def phrase_of(in_order: Terms) -> str:
    """With a space at each end, so that one phrase is in another only by whole terms."""
    return f" {' '.join(in_order)} "


# Players' words for what a book says otherwise. slang/common.txt describes the tables.

_TABLES = Path(__file__).parent / "slang"
_MOST_NEAR = 3
_LONGEST_EXPRESSION = 5  # words in an expression


@dataclass(frozen=True, slots=True)
class Translation:
    wordings: tuple[str, ...]  # as the table spells them
    exact: bool  # the same thing by another name, not merely the nearest thing


@dataclass(frozen=True)
class Slang:
    """The part of the tables that fits one book. Keys are terms joined by spaces."""

    translations: dict[str, Translation]
    synonyms: dict[str, list[str]]
    words: list[str]  # the slang of one word, which may be misspelt too

    def expressions(self, typed: Terms) -> Iterator[tuple[int, int]]:
        """Cuts terms into spans: the longest expression that the tables have, else one word."""
        start = 0
        while start < len(typed):
            ends = range(min(start + _LONGEST_EXPRESSION, len(typed)), start + 1, -1)
            end = next((e for e in ends if self._has(" ".join(typed[start:e]))), start + 1)
            yield start, end
            start = end

    def in_book_words(self, text: str) -> Terms:
        """The text's terms, with the book's name for each thing that it only names differently."""
        typed = terms(text)
        result: list[str] = []
        for start, end in self.expressions(typed):
            found = self.translations.get(" ".join(typed[start:end]))
            result += terms(found.wordings[0]) if found and found.exact else typed[start:end]
        return telling(result)

    def _has(self, key: str) -> bool:
        return key in self.translations or key in self.synonyms


def slang_for(game: str, uses: Callable[[str], int]) -> Slang:
    """`uses` counts an expression in the book's own text."""
    slang = Slang({}, {}, [])
    for said, sign, meant in _lines(_TABLES / "common.txt"):
        if not sign:
            _add_synonyms(slang, said)
        elif known := +Counter({wording: uses(wording) for wording in meant}):
            # A word that the book itself uses keeps the book's meaning.
            foreign = [expression for expression in said if not uses(expression)]
            best = (known.most_common(1)[0][0],) if sign == "=" else tuple(known)[:_MOST_NEAR]
            _add_translation(slang, foreign, Translation(best, exact=sign == "="))
    if (own := _TABLES / "games" / f"{game}.txt").is_file():
        for said, sign, meant in _lines(own):
            _add_translation(slang, said, Translation(tuple(meant), exact=sign == "="))
    return slang


def _add_translation(slang: Slang, said: list[str], translation: Translation) -> None:
    slang.translations.update(dict.fromkeys(map(_key, said), translation))
    slang.words.extend(word for word in said if word.isalpha())


def _add_synonyms(slang: Slang, group: list[str]) -> None:
    for expression in group:
        others = (other for other in group if other != expression)
        slang.synonyms.setdefault(_key(expression), []).extend(others)


def _key(expression: str) -> str:
    return " ".join(terms(expression))


def _lines(path: Path) -> Iterator[tuple[list[str], str, list[str]]]:
    for line in path.read_text(encoding="utf-8").splitlines():
        if line and not line.startswith("#"):
            said, sign, meant = [*re.split(r" ([=~]) ", line), "", ""][:3]
            yield said.split(", "), sign, meant.split(", ") if meant else []
