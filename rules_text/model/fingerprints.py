"""An edition as a fingerprint of each chapter, rule, step and entry."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache
from hashlib import sha256
from itertools import pairwise
from zlib import crc32

from rules_text.model.passages import Edition, Passage, grouped

MARKS = 16**5  # how many different marks there are


@dataclass(frozen=True, slots=True, eq=False)
class Fingerprint:
    id: str
    parent: str | None
    digest: str  # of the words, less their cross-references
    references: tuple[str, ...]
    text: str = ""  # a shipped fingerprint has none, and `sample` in its place
    sample: tuple[int, ...] = ()  # the lowest of its marks

    def marks(self) -> frozenset[int]:
        """Short hashes of neighbouring words. Texts that share many are alike."""
        if not self.text:
            return frozenset(self.sample)
        pairs = pairwise(["", *filter(_is_word, _masked(self.text)[0]), ""])
        return frozenset(crc32(" ".join(pair).encode()) % MARKS for pair in pairs)


def _is_word(word: str) -> bool:
    return word[0].isalnum()


def fingerprints_of(edition: Edition) -> dict[str, Fingerprint]:
    """By id, in the book's order."""
    found = {}
    for passage in edition.passages:
        for citation, parent, text in _parts(passage):
            found[citation] = Fingerprint(citation, parent, *_digest_and_references(text), text)
    return found


def digest_of(text: str) -> str:
    return _digest_and_references(text)[0]


@lru_cache(maxsize=20_000)  # editions have most of their rules in common
def _digest_and_references(text: str) -> tuple[str, tuple[str, ...]]:
    words, references = _masked(text)
    return sha256(" ".join(words).encode()).hexdigest()[:16], references


def _parts(passage: Passage) -> Iterator[tuple[str, str | None, str]]:
    """The passage without the steps that can be cited, then each of those."""
    groups = grouped(passage.blocks)
    numbers = Counter(block.cited_as for block, _ in groups)
    own, steps = [passage.title], []
    for block, under in groups:
        text = "\n".join(each.text for each in (block, *under))
        if block.cited_as is not None and numbers[block.cited_as] == 1:
            steps.append((f"{passage.id}({block.cited_as})", passage.id, text))
        else:
            own.append(text)
    yield passage.id, passage.parent, "\n".join(filter(None, own))
    yield from steps


# Text as the words that count. The shipped fingerprints must be made again if this changes.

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


def split_words(text: str) -> list[str]:
    """Words and marks as they are printed."""
    return _WORD.findall(text)


@lru_cache(maxsize=20_000)
def folded(word: str) -> str:
    """A word without its case and its style of quote, dash, space or ligature."""
    bare = unicodedata.normalize("NFKC", word.translate(_TYPOGRAPHY)).strip().casefold()
    return "-" if bare.startswith("--") else bare


def _masked(text: str) -> tuple[list[str], tuple[str, ...]]:
    """The words with a blank for each number that may be a cross-reference, and those numbers.

    A bare step is given as `(9)`. A figure taken for a reference is still compared, as a number.
    """
    words: list[str] = []
    numbers: list[str] = []
    lead = ""
    for word in filter(None, map(folded, split_words(text))):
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
