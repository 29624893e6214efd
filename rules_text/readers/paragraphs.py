"""Makes paragraphs of lines that may be hard-wrapped, and blocks of paragraphs."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from rules_text.model import Block, Style
from rules_text.readers.lines import Line
from rules_text.readers.wording import is_closed, is_label, is_title

_BULLET = re.compile(r"[•●▪◦◊○■*-] |[•●▪]")
_STEP = re.compile(r"([0-9]{1,2})[.)] (?=\D)")
_EXAMPLE = re.compile(r"Examples?(?: [A-Z0-9]{1,2})? ?:")
_RUN_IN_EXAMPLE = re.compile(rf"(?<!\b[Ff]or) (?={_EXAMPLE.pattern})")
_CUT_WORD = re.compile(r"[^\W\d][-—]$|\d[-–]$")
_WIDEST_PAGE = 200  # characters
_SLACK = 0.85  # of the width: in proportional type, full lines differ in length


@dataclass(frozen=True)
class Layout:
    """How a file's lines were set. `width` is None if each paragraph has one line."""

    width: int | None

    @classmethod
    def of(cls, lines: list[Line]) -> "Layout":
        lengths = sorted(len(line.text) for line in lines)
        width = lengths[len(lengths) * 95 // 100] if lengths else 0
        full = [line.text for line in lines if len(line.text) > width * _SLACK]
        wrapped = width < _WIDEST_PAGE and 2 * sum(map(is_closed, full)) < len(full)
        return cls(width if wrapped else None)

    def is_full(self, line: str, following: str) -> bool:
        """Whether the line ended only because the next word would not fit."""
        needed = len(line) + 1 + len(following.partition(" ")[0])
        return self.width is not None and needed > self.width * _SLACK

    def paragraphs(self, lines: list[Line], indent: int = 0) -> list[str]:
        """`indent` is the room that a rule's number took on the first line."""
        found: list[list[str]] = []
        before = ""
        for at, line in enumerate(lines):
            if before and self._continues(before, line.text, 0 if at > 1 else indent):
                found[-1].append(line.text if _CUT_WORD.search(before[-2:]) else f" {line.text}")
            elif line.text:
                found.append([line.text])
            before = line.text
        return ["".join(pieces) for pieces in found]

    def _continues(self, before: str, line: str, indent: int) -> bool:
        if _BULLET.match(line) or _EXAMPLE.match(line):
            return False
        full = self.is_full(" " * indent + before, line)
        if _STEP.match(line):
            return full and not is_closed(before) and not _STEP.match(before)
        if line[0].islower() and not re.match(r"[a-z]{1,4}[.)] ", line):
            return True
        if is_closed(before) or before.endswith("]"):
            return full
        if is_title(before):
            return full and not is_closed(line[:1]) and (self.width or 0) < len(before) + 40
        return full or not is_label(before)


def as_blocks(paragraphs: Iterable[str]) -> tuple[Block, ...]:
    return tuple(block for text in paragraphs if text for block in _blocks(text))


def _blocks(paragraph: str) -> Iterator[Block]:
    for text in _RUN_IN_EXAMPLE.split(paragraph):
        if _EXAMPLE.match(text):
            yield Block(Style.EXAMPLE, text)
        elif bullet := _BULLET.match(text):
            yield Block(Style.BULLET, text[bullet.end() :])
        elif step := _STEP.match(text):
            yield Block(Style.STEP, text[step.end() :], int(step[1]))
        else:
            yield Block(Style.PARAGRAPH, text)


def is_heading(text: str) -> bool:
    marked = _BULLET.match(text) or _STEP.match(text) or _EXAMPLE.search(text)
    return not marked and is_label(text) and not text.endswith((" and", " or", "]"))
