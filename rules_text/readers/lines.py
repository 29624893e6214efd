"""A file's lines, the same however it was saved, and what their wording shows of their role."""

import re
import unicodedata
from bisect import bisect_left
from collections.abc import Iterable
from typing import NamedTuple

from rules_text.model import COUNTING_WORDS

PAGE_BREAK = "\f"
SYMBOL = "◇"  # stands for a picture, or for a character that only the publisher's font can show
BOLD = 7  # the rank of a heading that is only a line in bold type

_LONGEST_HEADING = 100  # characters
_LIGATURES = {0xFB00: "ff", 0xFB01: "fi", 0xFB02: "fl", 0xFB03: "ffi", 0xFB04: "ffl"}
_RESPELT = {**dict.fromkeys(map(ord, "\ufeff\u200b\u00ad")), **_LIGATURES}
_CONTROL = re.compile(r"\x1b\[[\d;]*m|[\x00-\x08\x0e-\x1b\x7f]")  # colour codes first
_LINE_END = re.compile("\r\n|[\n\r\v\x85\u2028\u2029]")
_SHOWN_SOFT_HYPHEN = re.compile(r"\u00ad(?=[\r\n])")
_LOOSE_ACCENT = re.compile(r"\w[\u0300-\u036f]{1,3}")
_WORD_BULLET = re.compile(r"^[\uf0b7\uf0a7\uf0d8\uf076\uf0fc]")  # in Symbol and Wingdings
_PRIVATE = re.compile(r"[\ue000-\uf8ff]+")


class Line(NamedTuple):
    number: int
    text: str
    page: int = 1  # where the file marks its pages
    indent: int = 0
    heading: int = 0  # its rank, from 1 down to BOLD, where the file marks its headings
    opens: bool = False  # the file marks it as the start of a paragraph
    margin: int = 0  # in a PDF, how far into its column a numbered line starts, in characters

    @property
    def is_heading(self) -> bool:
        """A style of heading may also be used for whole rules, to number or indent them."""
        is_sentence = self.text.rstrip("”’\"')").endswith(".") or self.text.endswith(":")
        return self.heading > 0 and len(self.text) <= _LONGEST_HEADING and not is_sentence


def split_lines(text: str) -> list[Line]:
    """The lines that have text. Blank ones say little, since page breaks leave them anywhere."""
    lines, number = [], 1
    for page, content in enumerate(_visible(text).split(PAGE_BREAK), 1):
        first = number
        for number, line in enumerate(_LINE_END.split(content), first):
            if words := line.split():
                margin = line[: len(line) - len(line.lstrip())].expandtabs(4)
                shown = _PRIVATE.sub(SYMBOL, _WORD_BULLET.sub("•", " ".join(words)))
                lines.append(Line(number, shown, page, len(margin)))
    return lines


def _visible(text: str) -> str:
    text = _CONTROL.sub("", _SHOWN_SOFT_HYPHEN.sub("-", text).translate(_RESPELT))
    return _LOOSE_ACCENT.sub(lambda letter: unicodedata.normalize("NFC", letter[0]), text)


# What capitals and punctuation say about a piece of text, once its typography is lost

# A question mark that stands alone is a symbol that Windows-1252 could not save.
SENTENCE_BREAK = re.compile(
    r"(?:(?<=[.!])|(?<=\S\?)|(?<=[.!?][”\")]))(?<!\be\.g\.)(?<!\bi\.e\.) (?=[A-Z])"
)
# These words have a capital only at the start of a sentence, so they mark one without a full stop.
UNMARKED_BREAK = re.compile(r"(?<=\w) (?=(?:A|An|All|If|The|These|When) [a-z])")
SEPARATOR = r"(?:: | [-–—] )"
CONTENTS_HEADING = re.compile(r"(?:table of )?contents:?|index", re.IGNORECASE)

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
