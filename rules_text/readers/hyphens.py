"""Mends the words that printing has cut at the end of a line."""

import re
from functools import cache

from rules_text.readers.lines import Line

_FIRST_HALF = re.compile(r"(?<![^\W\d_])[^\W\d_]{1,30}(?=[-‐]$)")
# "two- or three-player" is not cut, and "a." starts an item.
_SECOND_HALF = re.compile(r"(?!(?:and|or|to) |\w[.)] )([^\W\d_]+)\S*")
_WORD = re.compile(r"[^\W\d_]+")
_COMPOUND = re.compile(r"(?<![^\W\d_])(?=([^\W\d_]+-[^\W\d_]+))")


def with_whole_words(lines: list[Line]) -> list[Line]:
    """The rest of a cut word goes up a line, and the hyphen stays only if it is the word's own."""
    if not any(line.text.endswith(("-", "‐")) for line in lines):
        return lines
    text = "\n".join(line.text for line in lines).lower()
    spellings = {*_WORD.findall(text), *_COMPOUND.findall(text)}
    mended: list[Line] = []
    for line in lines:
        first = _FIRST_HALF.search(mended[-1].text[-40:]) if mended and not line.opens else None
        second = _SECOND_HALF.match(line.text)
        if first and second and not line.heading and len(mended[-1].text) < 1000:
            before = mended[-1].text
            joined = before[:-1] if _is_one_word(first[0], second[1], spellings) else before
            mended[-1] = mended[-1]._replace(text=joined + second[0])
            line = line._replace(text=line.text[second.end() :].lstrip())
        if line.text:
            mended.append(line)
    return mended


def _is_one_word(first: str, second: str, spellings: set[str]) -> bool:
    """The book's own spelling elsewhere decides, and failing that a dictionary."""
    if second[0].isupper() and not first.isupper():
        return False
    first, second = first.lower(), second.lower()
    if f"{first}-{second}" in spellings:
        return False
    if first + second in spellings or first + second in _english():
        return True
    return not (second in _english() and (first in _english() or first in ("non", "sub", "re")))


@cache
def _english() -> frozenset[str]:
    # Imported here because it is slow to load and most files cut no word.
    from spellchecker import SpellChecker

    return frozenset(SpellChecker())
