"""What a word that the book lacks, or a card's name typed from memory, was meant to be."""

import gzip
import re
from collections.abc import Mapping, Set
from functools import cache, lru_cache
from importlib.resources import as_file, files
from math import log

from rapidfuzz import process
from rapidfuzz.distance import OSA

from rules_text.model import Book, card_id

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
        longer = [word for word in self._words if word.startswith(start)]
        if len(start) < 3 or not longer or (len(start) > _SHORTEST and start in _english()):
            return None
        return max(longer, key=self._likelihood)

    def correction(self, typed: str) -> str | None:
        """Ordinary English is changed only into a frequent word that sounds the same."""
        if not (_SHORTEST <= len(typed) <= _LONGEST and typed.isalpha()):
            return None
        found = process.extract(typed, self._words, scorer=OSA.distance, score_cutoff=3, limit=40)
        slips = {word: _slips(typed, word, distance) for word, distance, _ in found}
        near = [word for word in slips if slips[word] <= (2 if len(typed) >= _LONG else 1)]
        if near and typed in _english():
            near = [w for w in near if _sound(w) == _sound(typed) and self._counts[w] >= _FREQUENT]
        return min(near, key=lambda w: slips[w] - self._likelihood(w), default=None)

    def _likelihood(self, word: str) -> float:
        """On the scale of slips."""
        return log(self._counts[word]) / 8 + (0.5 if word in self._names else 0)


def _slips(typed: str, word: str, distance: float) -> float:
    """A slip that leaves the sound alone counts for less, and a wrong first sound for more."""
    heard, meant = _sound(typed), _sound(word)
    return min(distance, OSA.distance(heard, meant) + 0.5) + (0 if heard[0] == meant[0] else 0.5)


@lru_cache(maxsize=4096)
def _sound(word: str) -> str:
    for letters, sound in _SOUNDS:
        word = re.sub(letters, sound, word)
    return word


@cache
def _english() -> frozenset[str]:
    """Read only once a word looks misspelt, since most searches never need it.

    The list is JSON with a word to a line. Loaded whole, as its own package does, it takes 40 MB.
    """
    packed = files("spellchecker") / "resources/en.json.gz"
    with as_file(packed) as path, gzip.open(path, "rt", encoding="utf-8") as lines:
        entries = filter(None, map(_ENTRY.match, lines))
        return frozenset(entry[1].lower() for entry in entries if int(entry[2]) >= _ORDINARY)


# Cards by their names, of which players remember a part, or the sound

_MINOR = frozenset({"a", "an", "and", "by", "in", "n", "of", "on", "s", "the", "to", "with"})
_SHORTEST_NAME = 3  # letters in all, to name anything
_MOST_WORDS_OF_A_NAME = 8
_ONE_SLIP, _TWO_SLIPS = 4, 7  # letters in a word that may have so many


def named_cards(book: Book, query: str) -> list[str]:
    """The cards whose name has every word of the query with the fewest slips, shortest first."""
    typed = _name_words(card_id(query))
    if len("".join(typed)) < _SHORTEST_NAME or len(typed) > _MOST_WORDS_OF_A_NAME:
        return []
    found: dict[str, tuple[int, int]] = {}
    for name, card in book.card_names.items():
        words = _name_words(name)
        if (slips := _slips_in_name(typed, words)) is not None:
            found.setdefault(card, (slips, abs(len("".join(words)) - len("".join(typed)))))
    fewest = min(found.values(), default=(0, 0))[0]
    return [card for card in sorted(found, key=found.__getitem__) if found[card][0] == fewest]


def _name_words(name: str) -> list[str]:
    return [word for word in name.split("-") if word and word not in _MINOR]


def _slips_in_name(typed: list[str], words: list[str]) -> int | None:
    # A word may be left unfinished.
    each = [0 if any(w.startswith(one) for w in words) else _fewest(one, words) for one in typed]
    if None not in each and len(typed) <= len(words):
        return sum(filter(None, each))
    # Words run together or split: "bearhug", "blood loss".
    stretches = ["".join(words[a:b]) for b in range(len(words) + 1) for a in range(b)]
    return _fewest("".join(typed), stretches)


def _fewest(typed: str, words: list[str]) -> int | None:
    """The slips from the nearest word. None if that is more than a word so long may have."""
    allowed = (len(typed) >= _ONE_SLIP) + (len(typed) >= _TWO_SLIPS)
    nearest = process.extractOne(typed, words, scorer=OSA.distance, score_cutoff=allowed)
    return int(nearest[1]) if nearest else None
