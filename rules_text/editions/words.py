"""Text as the words that count. Shipped fingerprints depend on this, so a change remakes them."""

import re
import unicodedata
from dataclasses import dataclass
from functools import lru_cache
from typing import Literal

_DASHES = "-‐‑‒–—―−"
_NUMBER = rf"\d+(?:\.(?:\d+|[a-z]\b))+[a-z]?\b(?:\(\d+\))?|\d+(?:[{_DASHES}]\d+)+"
_LETTERS = r"[^\W_](?:[^\W_]|[\u0300-\u036f\xad])*"
_SYMBOL = r"\{[\w/]{1,12}\}|\.\.\.|--+|\S"
# A word takes the space after it, so that words join up to the text again.
_WORD = re.compile(rf"(?:{_NUMBER}|{_LETTERS}|{_SYMBOL})[\s•®™\u200b\u2060\ufeff]*")
_TYPOGRAPHY = str.maketrans(
    dict.fromkeys(_DASHES, "-")
    | dict.fromkeys('"‘’‚“”„«»′″`´', "'")
    | dict.fromkeys("•®™\xad\u200b\u2060\ufeff", "")
)
_IS_NUMBER = re.compile(_NUMBER)
_LEADS = {"rule", "section", "chapter", "step"}
_JOINS = {",", "-", "and", "or", "to", "through"}
_ANY_NUMBER = "§§"


def split(text: str) -> list[str]:
    """Words and marks as they are printed."""
    return _WORD.findall(text)


@lru_cache(maxsize=20_000)
def folded(word: str) -> str:
    """A word without its case and its style of quote, dash, space or ligature."""
    bare = unicodedata.normalize("NFKC", word.translate(_TYPOGRAPHY)).strip().casefold()
    return "-" if bare.startswith("--") else bare


def masked(text: str) -> tuple[list[str], tuple[str, ...]]:
    """The words with a blank for each number that may be a cross-reference, and those numbers.

    A bare step is given as `(9)`. A figure taken for a reference is still compared, as a number.
    """
    words: list[str] = []
    numbers: list[str] = []
    lead = ""
    for word in filter(None, map(folded, split(text))):
        if number := _reference(word, lead, words, numbers):
            numbers.append(number)
        elif word not in _JOINS:
            lead = stem if (stem := word.removesuffix("s")) in _LEADS else ""
        words.append(_ANY_NUMBER if number else word)
    return words, tuple(numbers)


def _reference(word: str, lead: str, words: list[str], numbers: list[str]) -> str | None:
    if word.isdigit():
        return None if not lead else f"({word})" if lead == "step" else word
    if word[0].isdigit():
        return word if _IS_NUMBER.fullmatch(word) else None
    ends_range = len(word) == 1 and word.isalpha() and words[-2:] == [_ANY_NUMBER, "-"]
    return numbers[-1][:-1] + word if ends_range and numbers[-1][-1].isalpha() else None  # 6.1a-d


@dataclass(frozen=True, slots=True)
class Piece:
    op: Literal["same", "removed", "added"]
    text: str


def pieces(old: str, new: str) -> list[Piece]:
    """Words that differ only in typography are the same, and are given as the new text has them."""
    from rapidfuzz.distance import Indel  # Every command loads this module, and few compare.

    before, after = split(old), split(new)
    found: list[Piece] = []
    i = j = 0
    for block in Indel.opcodes([*map(folded, before)], [*map(folded, after)]).as_matching_blocks():
        went, came = "".join(before[i : block.a]), "".join(after[j : block.b])
        same = "".join(after[block.b : block.b + block.size])
        # A lone "the" or comma between two changes is chance, and would chop up a new sentence.
        if block.size == 1 and went and came and len(same.strip()) <= 3 and after[block.b + 1 :]:
            continue
        if went:
            went = _set_off(went, after[j - 1] if j else "", came, same)
        found += [Piece("removed", went), Piece("added", came), Piece("same", same)]
        i, j = block.a + block.size, block.b + block.size
    return [piece for piece in found if piece.text]


def _set_off(went: str, left: str, came: str, right: str) -> str:
    """Removed words stand among the new text's, whose spacing has made no room for them."""
    lead = " " if left[-1:].isalnum() and went[0].isalnum() else ""
    would_touch = not went[-1].isspace() and (came or right[:1].isalnum())
    return lead + went + (" " if would_touch else "")
