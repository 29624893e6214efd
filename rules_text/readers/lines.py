"""A file's lines, the same however it was saved."""

import re
from typing import NamedTuple

_INVISIBLE = dict.fromkeys(map(ord, "\ufeff\u200b\u00ad"))
_CONTROL = re.compile(r"\x1b\[[\d;]*m|[\x00-\x08\x0e-\x1b\x7f]")  # colour codes first
_LINE_END = re.compile("\r\n|[\n\r\v\x85\u2028\u2029]")
PAGE_BREAK = "\f"


class Line(NamedTuple):
    number: int
    text: str
    page: int = 1  # where the file marks its pages
    indent: int = 0


def split_lines(text: str) -> list[Line]:
    """The lines that have text. Blank ones say little, since page breaks leave them anywhere."""
    lines, number = [], 1
    visible = _CONTROL.sub("", text.translate(_INVISIBLE))
    for page, content in enumerate(visible.split(PAGE_BREAK), 1):
        first = number
        for number, line in enumerate(_LINE_END.split(content), first):
            if words := line.split():
                margin = line[: len(line) - len(line.lstrip())].expandtabs(4)
                lines.append(Line(number, " ".join(words), page, len(margin)))
    return lines
