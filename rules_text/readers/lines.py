"""A file's lines, the same however it was saved."""

from typing import NamedTuple

_INVISIBLE = dict.fromkeys(map(ord, "\ufeff\u200b\u00ad\x1a"))


class Line(NamedTuple):
    number: int
    text: str


def split_lines(text: str) -> list[Line]:
    """The lines that have text. Blank ones say nothing, since page breaks leave them anywhere."""
    spaced = (" ".join(line.split()) for line in text.translate(_INVISIBLE).splitlines())
    return [Line(number, line) for number, line in enumerate(spaced, 1) if line]
