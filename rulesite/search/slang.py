"""Players' words for what a book says otherwise. slang/common.txt describes the tables."""

import re
from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from pathlib import Path

from rulesite.search.words import Terms, telling, terms

_TABLES = Path(__file__).parent / "slang"
_MOST_NEAR = 3
_LONGEST = 5  # words in an expression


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
            ends = range(min(start + _LONGEST, len(typed)), start + 1, -1)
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


def table_files(game: str) -> list[Path]:
    return [_TABLES / "common.txt", *_own_table(game)]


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
    for path in _own_table(game):
        for said, sign, meant in _lines(path):
            _add_translation(slang, said, Translation(tuple(meant), exact=sign == "="))
    return slang


def _own_table(game: str) -> list[Path]:
    return [path for path in (_TABLES / "games").iterdir() if path.stem == game]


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
