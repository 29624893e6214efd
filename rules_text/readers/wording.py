"""What capitals and punctuation say about a piece of text, once its typography is lost."""

import re
from bisect import bisect_left
from collections.abc import Iterable

from rules_text.model.citations import COUNTING_WORDS

# A question mark that stands alone is a symbol that Windows-1252 could not save.
SENTENCE_BREAK = re.compile(
    r"(?:(?<=[.!])|(?<=\S\?)|(?<=[.!?][”\")]))(?<!\be\.g\.)(?<!\bi\.e\.) (?=[A-Z])"
)
# These words have a capital only at the start of a sentence, so they mark one without a full stop.
UNMARKED_BREAK = re.compile(r"(?<=\w) (?=(?:A|An|All|If|The|These|When) [a-z])")
SEPARATOR = r"(?:: | [-–—] )"

_WORD = re.compile(r"(?<![^\W_])[^\W\d_]{2,}")
_LEADS = ("article", "chapter", "law", "part", "rule", "section")
_LABEL = re.compile(
    rf"^(?:(?:{'|'.join(_LEADS)}) (?:[ivxl]+|{'|'.join(COUNTING_WORDS)})\b"
    r"|\(?(?:[ivxl]+|([a-z])\1)(?:\)|\.(?: |$)))"
    r"|(?<=\d)\.[a-z]{2}(?=\.)"
)
_ARROW = re.compile(r"→| \? ")
_LONGEST_LABEL = 8  # words
_MINOR_WORDS = {"a", "an", "and", "for", "in", "of", "on", "or", "the", "to", "toward", "with"}


def words(text: str) -> list[str]:
    """In small letters. What becomes an id is not counted: "4", "(iv)", "Chapter IV"."""
    return [word for word in _WORD.findall(_LABEL.sub("", text.casefold())) if word not in _LEADS]


class Openings:
    """Tells how many of some lines start with given words, as a heading and its listing do."""

    def __init__(self, texts: Iterable[str]) -> None:
        self._sorted = sorted(map(words, texts))

    def has(self, text: str) -> bool:
        """Whether a line has just those words."""
        own = words(text)
        at = bisect_left(self._sorted, own)
        return self._sorted[at : at + 1] == [own]

    def count(self, text: str) -> int:
        own = words(text)
        return bisect_left(self._sorted, [*own, "\U0010ffff"]) - bisect_left(self._sorted, own)


def is_closed(text: str) -> bool:
    return text.rstrip("”’\"')").endswith((".", "!", "?", ":")) and not text.endswith(" ?")


def is_label(text: str) -> bool:
    """Short and no sentence, as a heading is."""
    few_words = len(text.split(maxsplit=_LONGEST_LABEL)) <= _LONGEST_LABEL
    return (
        few_words and bool(text) and not re.search(r"[.!?] |[,;]$|→", text) and not is_closed(text)
    )


def is_title(text: str) -> bool:
    """A label in title case, leaving aside what is in brackets and words such as "d20"."""
    if not is_label(text) or not text[0].isalnum() or text.split()[0] in _MINOR_WORDS:
        return False
    own = re.sub(r"\([^()]*\)", "", text).split()
    return all(word in _MINOR_WORDS or not (word.isalpha() and word.islower()) for word in own)


def is_unfinished(text: str) -> bool:
    """Prose that stops in the middle of a sentence."""
    return bool(text) and not (is_closed(text) or is_label(text) or _ARROW.search(text))


def split_overrun(items: list[str]) -> tuple[str, str]:
    """The last item of a list, and the paragraph after the list that has run into it, if any.

    Only a list of one-sentence items shows where its last item ends. Any other is left whole.
    """
    *others, last = items
    if others and not any(map(SENTENCE_BREAK.search, others)):
        fragments = not any(map(is_closed, others))
        found = (fragments and UNMARKED_BREAK.search(last)) or SENTENCE_BREAK.search(last)
        if found:
            return last[: found.start()], last[found.end() :]
    return last, ""
