"""Cards by their names, of which players remember a part, or the sound."""

from rapidfuzz.distance import OSA

from rules_text.model import Book, card_id

_MINOR = frozenset({"a", "an", "and", "by", "in", "n", "of", "on", "s", "the", "to", "with"})
_SHORTEST = 3  # letters in all, to name anything
_MOST_WORDS = 8
_ONE_SLIP, _TWO_SLIPS = 4, 7  # letters in a word that may have so many


def named_cards(book: Book, query: str) -> list[str]:
    """The cards whose name has every word of the query with the fewest slips, shortest first."""
    typed = _words(card_id(query))
    if len("".join(typed)) < _SHORTEST or len(typed) > _MOST_WORDS:
        return []
    found: dict[str, tuple[int, int]] = {}
    for name, card in book.card_names.items():
        words = _words(name)
        if (slips := _slips_in_name(typed, words)) is not None:
            found.setdefault(card, (slips, abs(len("".join(words)) - len("".join(typed)))))
    fewest = min(found.values(), default=(0, 0))[0]
    return [card for card in sorted(found, key=found.__getitem__) if found[card][0] == fewest]


def _words(name: str) -> list[str]:
    return [word for word in name.split("-") if word and word not in _MINOR]


def _slips_in_name(typed: list[str], words: list[str]) -> int | None:
    each = [
        min(filter(_is_near, (_slips(one, word) for word in words)), default=None) for one in typed
    ]
    if None not in each and len(typed) <= len(words):
        return sum(filter(None, each))
    # Words run together or split: "bearhug", "blood loss".
    run = "".join(typed)
    stretches = ("".join(words[a:b]) for b in range(len(words) + 1) for a in range(b))
    return min(
        filter(_is_near, (_slips(run, each, whole=True) for each in stretches)), default=None
    )


def _slips(typed: str, word: str, *, whole: bool = False) -> int:
    """Or -1, for more than a word so long may have. A word may be left unfinished."""
    if word.startswith(typed) and not whole:
        return 0
    allowed = (len(typed) >= _ONE_SLIP) + (len(typed) >= _TWO_SLIPS)
    slips = OSA.distance(typed, word, score_cutoff=allowed)
    return slips if slips <= allowed else -1


def _is_near(slips: int) -> bool:
    return slips >= 0
