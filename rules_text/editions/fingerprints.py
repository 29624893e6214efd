"""An edition as a fingerprint of each chapter, rule, step and entry."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache
from hashlib import sha256
from itertools import pairwise
from zlib import crc32

from rules_text.editions.words import masked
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
        pairs = pairwise(["", *filter(_is_word, masked(self.text)[0]), ""])
        return frozenset(crc32(" ".join(pair).encode()) % MARKS for pair in pairs)


def _is_word(word: str) -> bool:
    return word[0].isalnum()


def fingerprints(edition: Edition) -> dict[str, Fingerprint]:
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
    words, references = masked(text)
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
