"""A sheet as rows of text, whatever file it came from; and the text of a cell, made plain."""

import html
import re
from typing import NamedTuple

from scenario_dsl.syntax import key, tidy

MAX_ROWS = 50_000
MAX_COLUMNS = 200
TOO_MANY_ROWS = f"A card list may have at most {MAX_ROWS:,} rows."
TOO_MANY_COLUMNS = f"A card list may have at most {MAX_COLUMNS} columns."
SAVE_AS = "Save or export it as an Excel workbook (.xlsx), or as CSV in UTF-8."

_PLAINLY_NONE = re.compile(r"[-–—−]+|\(?none\)?|nil|/", re.I)
#: These may also mean that the figure is not known.
_NONE = re.compile(rf"{_PLAINLY_NONE.pattern}|:?-{{3,}}:?|n/?a|n\.a\.|null|nan|", re.I)
_FULL_WIDTH = {code: code - 0xFEE0 for code in range(0xFF01, 0xFF5F)}
_ERROR_VALUE = re.compile(r"#(N/A|[A-Z/0]{3,8}[!?])|Err:\d{3}|#{3,}")
_LINE_BREAK = re.compile(r"_x000[DAB]_|(\\r)?\\n|<br\s?/?>|</p>|[\v\f↵⏎¶]", re.I)
_STYLE = re.compile(r"</?(b|i|u|p|em|strong|span|font)(\s[^<>]{0,200})?>", re.I)
_ENTITY = re.compile(r"&#?\w{2,8};")
_CONTROL = re.compile(r"[\x00-\x08\x0e-\x1f\x7f-\x9f\ud800-\udfff]")
#: How programs keep a spreadsheet from taking "+1 Garrison" for a formula, or "007" for a number.
_GUARDED = re.compile(r"""'(?P<marked>[-=+@].*)|="(?P<quoted>[^"]*)\"""", re.DOTALL)


class Doubtful(str):
    """A cell that can be shown, but not ruled on."""

    #: What is wrong with it, as it follows "This cell".
    why: str

    def __new__(cls, text: str, why: str) -> "Doubtful":
        cell = super().__new__(cls, text)
        cell.why = why
        return cell


class Row(NamedTuple):
    line: int
    cells: list[str]
    #: The columns in which it shares one merged cell with the row above.
    merged: frozenset[int] = frozenset()
    #: Why it cannot be split into cells, if it cannot.
    broken: str = ""
    #: The type that a title or the sheet's name gives it, in case it gives none itself.
    section: str = ""


class Sheet(NamedTuple):
    #: Empty for a file of text.
    name: str
    #: Less the blank ones.
    rows: list[Row]
    hidden: bool = False


def cleaned(cell: str) -> str:
    """With newlines for its line breaks, and no markup, odd spacing or blank lines."""
    if not cell or cell.isdigit():
        return cell
    if guarded := _GUARDED.fullmatch(cell):
        cell = guarded["marked"] or guarded["quoted"]
    text = _STYLE.sub("", _LINE_BREAK.sub("\n", cell.translate(_FULL_WIDTH)))
    text = tidy(_CONTROL.sub("", _ENTITY.sub(lambda entity: html.unescape(entity[0]), text)))
    text = "\n".join(filter(None, (" ".join(line.split()) for line in text.split("\n"))))
    if _ERROR_VALUE.fullmatch(text):
        return Doubtful(text, f"has the spreadsheet's error value {text}")
    return text


def is_none(cell: str) -> bool:
    """Whether it is blank, or has a dash or the like that says "none"."""
    return bool(_NONE.fullmatch(cell)) and not isinstance(cell, Doubtful)


def says_none(cell: str) -> bool:
    return bool(_PLAINLY_NONE.fullmatch(cell))


def squeezed(words: str) -> str:
    """Only the letters and digits, in lower case."""
    return re.sub(r"[\W_]", "", key(words))


def paragraphs(cell: str, openings: str) -> list[str]:
    """`openings` matches the words with which only a paragraph starts."""
    # A slash or a bar may also mean "or", so it is a break only where a sentence could not go on.
    text = re.sub(rf"(?<=[.!]) (//?|\|) | (//?|\|) (?=(?i:{openings}))", "\n", cell)
    # A line that stops short, above one that starts in lower case, was wrapped by hand.
    text = re.sub(rf"(?<![.!:)])\n(?=[a-z])(?!(?i:{openings}))", " ", text)
    return [line for line in text.split("\n") if not is_none(line)]
