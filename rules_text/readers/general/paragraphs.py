"""Makes paragraphs of lines that may be hard-wrapped, and blocks of paragraphs."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from itertools import pairwise

from rules_text.model import Block, Style
from rules_text.readers.lines import BOLD, Line, is_closed, is_label, is_title

_BULLET = re.compile(r"[•●▪◦◊○■*-] |[•●▪]")
_STEP = re.compile(r"([0-9]{1,2})[.)] (?=\D)")
_EXAMPLE = re.compile(r"Examples?(?: [A-Z0-9]{1,2})? ?:")
_RUN_IN_EXAMPLE = re.compile(rf"(?<!\b[Ff]or) (?={_EXAMPLE.pattern})")
_ASIDE = re.compile(r"(?:Examples?|Remarks?|Note)\. [A-Z“]|(?:Note|Remark): |\[\d+\] ")
_CUT_WORD = re.compile(r"\w[-–—]$")
_SUSPENDED = re.compile(r"(?:and|or) ")  # as in "two- or three-player"
_AWAITS_NUMBER = re.compile(r"\b(?:[a-z]+|Steps?|Sections?|Chapters?|Rules?)$|[,(]$")
_WIDEST_PAGE = 200  # characters
_SLACK = 0.85  # of the width: in proportional type, full lines differ in length


@dataclass(frozen=True)
class Layout:
    """How a file's lines were set."""

    width: int | None  # None if lines were not wrapped
    spaced: bool = False  # whether blank lines part the wrapped paragraphs

    @classmethod
    def of(cls, lines: list[Line]) -> "Layout":
        lengths = sorted(len(line.text) for line in lines)
        width = lengths[len(lengths) * 95 // 100] if lengths else 0
        full = [pair for pair in pairwise(lines) if len(pair[0].text) > width * _SLACK]
        runs_on = sum(following.text[0].islower() for _, following in full)
        if width >= _WIDEST_PAGE or 3 * runs_on <= len(full):
            return cls(None)
        gaps = sum(_apart(*pair) for pair in pairwise(lines))
        spaced = 10 * gaps > len(lines) and 2 * sum(_apart(*pair) for pair in full) < len(full)
        return cls(width, spaced)

    def is_full(self, line: str, following: str, slack: float = _SLACK) -> bool:
        """Whether the line may have ended only because the next word would not fit."""
        needed = len(line) + 1 + len(following.partition(" ")[0])
        return self.width is not None and needed > self.width * slack

    def paragraphs(self, lines: list[Line], indent: int = 0) -> list[str]:
        return [line.text for line in self.unwrap(lines, indent)]

    def blocks(self, lines: list[Line]) -> tuple[Block, ...]:
        return blocks_of(self.unwrap(lines))

    def unwrap(self, lines: list[Line], indent: int = 0) -> list[Line]:
        """A line for each paragraph. `indent` is the room that a number took on the first."""
        found: list[tuple[Line, list[str]]] = []
        for at, line in enumerate(lines):
            listing = bool(found and _BULLET.match(found[-1][0].text))
            if found and self._continues(lines[at - 1], line, indent if at == 1 else 0, listing):
                found[-1][1].append(joint(lines[at - 1].text, line.text) + line.text)
            elif line.text:
                found.append((line, [line.text]))
        return [first._replace(text="".join(pieces)) for first, pieces in found]

    def _continues(self, earlier: Line, later: Line, indent: int, listing: bool) -> bool:
        before, line = earlier.text, later.text
        if (later.opens and self.width is None) or _stands_apart(earlier, later):
            return False
        full = self.is_full(" " * indent + before, line)
        unbroken = self.spaced and not _apart(earlier, later)
        if _ASIDE.match(line) and (is_closed(before) or not full):
            return False
        if _BULLET.match(line) or _EXAMPLE.match(line):
            # A dash in mid-sentence may fall at the start of a line.
            return line[0] == "-" and full and not (listing or is_closed(before))
        if _STEP.match(line):
            return full and not is_closed(before) and bool(_AWAITS_NUMBER.search(before[-12:]))
        if line[0].islower() and not re.match(r"[a-z][.)] |[ivx]+[.)] ", line):
            return True
        if is_closed(before) or before.endswith("]"):
            return full and (unbroken or not self.spaced)
        if is_title(before):
            return self.is_full(" " * indent + before, line, slack=0.95)
        is_short = is_label(before[step.end() :] if (step := _STEP.match(before)) else before)
        if self.width and before[:1].islower() and not (listing or _apart(earlier, later)):
            is_short &= line.startswith("See ")  # A deep indent leaves short lines in mid-sentence.
        return full or not (is_short or (listing and self.spaced and not unbroken))


def _stands_apart(earlier: Line, later: Line) -> bool:
    """True of a heading. But a few words in bold may only have been wrapped onto their own line."""
    if 0 < earlier.heading < BOLD or 0 < later.heading < BOLD:
        return True
    if earlier.heading:
        return not later.text[0].islower()
    return bool(later.heading) and is_closed(earlier.text)


def joint(before: str, line: str) -> str:
    """A line may break at a hyphen or a dash, where there was no space."""
    cut = _CUT_WORD.search(before[-2:]) and not _SUSPENDED.match(line)
    return "" if cut or re.match(r"—\S", line) else " "


def _apart(earlier: Line, later: Line) -> bool:
    return later.number - earlier.number > 1 and later.page == earlier.page


def blocks_of(paragraphs: Iterable[Line]) -> tuple[Block, ...]:
    """With the headings that the file marks as subheads."""
    return tuple(
        replace(block, style=Style.SUBHEAD)
        if line.heading and block.style is Style.PARAGRAPH and is_label(block.text)
        else block
        for line in paragraphs
        for block in as_blocks([line.text])
    )


def as_blocks(paragraphs: Iterable[str]) -> tuple[Block, ...]:
    return tuple(block for text in paragraphs if text for block in _blocks(text))


def _blocks(paragraph: str) -> Iterator[Block]:
    for text in _RUN_IN_EXAMPLE.split(paragraph):
        if _EXAMPLE.match(text) or text.startswith("Example. "):
            yield Block(Style.EXAMPLE, text)
        elif bullet := _BULLET.match(text):
            yield Block(Style.BULLET, text[bullet.end() :])
        elif step := _STEP.match(text):
            yield Block(Style.STEP, text[step.end() :], int(step[1]))
        else:
            yield Block(Style.PARAGRAPH, text)


def is_heading(text: str) -> bool:
    """A label, though a name in it may have punctuation: "GO!! Phase", "Solo vs. Team"."""
    if _BULLET.match(text) or _EXAMPLE.search(text) or text.endswith((" and", " or")):
        return False
    bare = re.sub(r"!| vs\.|^\d\. |\.\.\.|…", "", text)
    return is_title(bare.lstrip('[(“"')) or (is_label(text) and not re.search(r"\[\d", text))
