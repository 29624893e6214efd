"""A file's lines, the same however it was saved."""

import re
import unicodedata
from typing import NamedTuple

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
