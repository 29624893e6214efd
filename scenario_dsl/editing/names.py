"""Finds cards by their names, of which players remember a part, or the sound."""

import unicodedata
from collections import defaultdict
from collections.abc import Iterable, Sequence
from functools import lru_cache
from typing import NamedTuple

from rules_text.model import card_id

_MINOR = frozenset({"a", "an", "and", "by", "in", "n", "of", "on", "s", "the", "to", "with"})
_MOST_WORDS = 8
_ONE_SLIP, _TWO_SLIPS = 4, 7  # letters in a word that may have so many
_SHORTEST_INSIDE = 3
#: What the looser matches count for, on the scale of slips.
_INSIDE_A_WORD, _SLIP_IN_A_START = 0.5, 1.5

#: By the place of each name that matches, how many slips that takes.
_Slips = dict[int, float]


class NameMatch(NamedTuple):
    """They sort best first."""

    slips: float
    #: How many letters of the name were not typed.
    left_out: int
    place: int


class NameIndex:
    """What is typed is compared with each distinct word once, however many names have it."""

    def __init__(self, names: Sequence[str]) -> None:
        self._names = [_telling(_words(name)) for name in names]
        self._by_word: dict[str, list[int]] = defaultdict(list)
        self._by_stretch: dict[str, list[int]] = defaultdict(list)
        for place, words in enumerate(self._names):
            for word in words:
                self._by_word[word].append(place)
            for end in range(1, min(len(words), _MOST_WORDS) + 1):
                for start in range(end):
                    self._by_stretch["".join(words[start:end])].append(place)

    def matches(self, typed: str, *, loosely: bool = False) -> list[NameMatch]:
        """The names that have every word, or its start, or something a slip away from it.

        `loosely` is for a name that is still being typed: it may be inside a word, or the start
        of one with a slip.
        """
        words = _telling(_words(typed)) if loosely else _without_minor(_words(typed))
        if not words or len(words) > _MOST_WORDS:
            return []
        first, *others = (self._having(word, loosely=loosely) for word in words)
        by_words = {
            place: slips + sum(other[place] for other in others)
            for place, slips in first.items()
            if all(place in other for other in others) and len(words) <= len(self._names[place])
        }
        # Words run together or split: "bearhug", "blood loss".
        joined = "".join(words)
        found = _fewest(self._by_stretch, _near(joined, list(self._by_stretch))) | by_words
        return sorted(
            NameMatch(slips, abs(len("".join(self._names[place])) - len(joined)), place)
            for place, slips in found.items()
        )

    def _having(self, typed: str, *, loosely: bool) -> _Slips:
        words = list(self._by_word)
        found = _near(typed, words)
        if loosely and len(typed) >= _ONE_SLIP:
            starts = dict(_near(typed, [word[: len(typed)] for word in words]))
            found += [(word, _SLIP_IN_A_START) for word in words if word[: len(typed)] in starts]
        if loosely and len(typed) >= _SHORTEST_INSIDE:
            found += [(word, _INSIDE_A_WORD) for word in words if typed in word]
        found += [(word, 0) for word in words if word.startswith(typed)]
        return _fewest(self._by_word, found)


@lru_cache(maxsize=16)
def name_index(names: tuple[str, ...]) -> NameIndex:
    return NameIndex(names)


def _words(name: str) -> list[str]:
    """Without case, accents or apostrophes."""
    letters = (c for c in unicodedata.normalize("NFKD", name) if not unicodedata.combining(c))
    return [word for word in card_id("".join(letters)).split("-") if word]


def _without_minor(words: list[str]) -> list[str]:
    return [word for word in words if word not in _MINOR]


def _telling(words: list[str]) -> list[str]:
    return _without_minor(words) or words


def _near(typed: str, words: list[str]) -> list[tuple[str, float]]:
    """Those that are no more slips away than a word so long may have, each with how many."""
    # Imported here because a page on which nothing is looked for must not wait for it.
    from rapidfuzz import process
    from rapidfuzz.distance import OSA

    allowed = sum(len(typed) >= length for length in (_ONE_SLIP, _TWO_SLIPS))
    found = process.extract(typed, words, scorer=OSA.distance, score_cutoff=allowed, limit=None)
    return [(word, slips) for word, slips, _ in found]


def _fewest(places: dict[str, list[int]], found: Iterable[tuple[str, float]]) -> _Slips:
    fewest: _Slips = {}
    for word, slips in found:
        for place in places[word]:
            fewest[place] = min(slips, fewest.get(place, slips))
    return fewest
