"""What a word that the book lacks was meant to be."""

import gzip
import re
from collections.abc import Mapping, Set
from functools import cache, lru_cache
from importlib.resources import as_file, files
from math import log

from rapidfuzz import process
from rapidfuzz.distance import OSA

_SHORTEST = 4
_LONGEST = 30
_LONG = 7  # From this length, a word may have two slips.
_ORDINARY = 150  # uses in pyspellchecker's corpus; its rarer entries include names such as Peirce
_FREQUENT = 20  # passages
_SOUNDS = [
    ("ph", "f"),
    ("ck|c|q", "k"),
    ("(?<=.)h", ""),
    ("y", "i"),
    (r"(?<=...)[aiou]r", "er"),
    ("z", "s"),
    (r"(.)\1", r"\1"),
]
_ENTRY = re.compile(r'\s*"(.+)": (\d+)')


class Speller:
    def __init__(self, counts: Mapping[str, int], names: Set[str]) -> None:
        """`counts` has each word that may be offered, with the number of passages that use it.

        `names` are the game's own terms, which are the likeliest to be asked for and misspelt.
        """
        self._names = names
        self._counts = counts
        self._words = list(counts)

    def completion(self, start: str) -> str | None:
        """The likeliest word that is still being typed."""
        longer = [word for word in self._words if word.startswith(start)] if start[2:] else []
        if not longer or (start[_SHORTEST:] and _is_ordinary(start)):
            return None
        return max(longer, key=self._likelihood)

    def correction(self, typed: str) -> str | None:
        """Ordinary English is changed only into a frequent word that sounds the same."""
        if not (_SHORTEST <= len(typed) <= _LONGEST and typed.isalpha()):
            return None
        found = process.extract(typed, self._words, scorer=OSA.distance, score_cutoff=3, limit=40)
        slips = {word: _slips(typed, word, distance) for word, distance, _ in found}
        near = [word for word in slips if slips[word] <= (2 if len(typed) >= _LONG else 1)]
        if near and _is_ordinary(typed):
            near = [w for w in near if _sound(w) == _sound(typed) and self._counts[w] >= _FREQUENT]
        return min(near, key=lambda w: slips[w] - self._likelihood(w), default=None)

    def _likelihood(self, word: str) -> float:
        """On the scale of slips."""
        return log(self._counts[word]) / 8 + (word in self._names) / 2


def _slips(typed: str, word: str, distance: float) -> float:
    """A slip that leaves the sound alone counts for less, and a wrong first sound for more."""
    heard, meant = _sound(typed), _sound(word)
    return min(distance, OSA.distance(heard, meant) + 0.5) + (heard[0] != meant[0]) / 2


@lru_cache(maxsize=4096)
def _sound(word: str) -> str:
    for letters, sound in _SOUNDS:
        word = re.sub(letters, sound, word)
    return word


def _is_ordinary(word: str) -> bool:
    return word in _english()


@cache
def _english() -> frozenset[str]:
    """Read only once a word looks misspelt, since most searches never need it.

    The list is JSON with a word to a line. Loaded whole, as its own package does, it takes 40 MB.
    """
    packed = files("spellchecker") / "resources/en.json.gz"
    with as_file(packed) as path, gzip.open(path, "rt", encoding="utf-8") as lines:
        entries = filter(None, map(_ENTRY.match, lines))
        return frozenset(entry[1].lower() for entry in entries if int(entry[2]) >= _ORDINARY)
