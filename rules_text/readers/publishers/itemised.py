"""Books that number only their headings: the rules are the bullets and steps under them."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import count, pairwise

from rules_text.books import baseline
from rules_text.model import Block, Style, digest_of
from rules_text.readers.lines import Line, is_closed

_BULLET = re.compile(r"[•●▪◦○■*-] |[•●▪]")
_STEP = re.compile(r"([0-9]{1,2})\. ")
_EXAMPLE = re.compile(r"For example\b|Examples?:")
_HEADING = re.compile(r"[A-Z][\w’'-]*(?:,? \(?(?:[A-Z0-9][\w’'-]*|[a-z]{1,3}|with|from|&)\)?){0,9}")
_LISTED = (Style.BULLET, Style.STEP)
_WIDEST_PAGE = 200  # characters
_LONGEST_ITEM = 12  # blocks


def is_in_title_case(text: str) -> bool:
    """A few words in title case, the last of them no mere "the" or "of"."""
    return bool(_HEADING.fullmatch(text)) and not text.rpartition(" ")[2].islower()


@dataclass(frozen=True)
class ItemReader:
    """Reads the sections of one file, knowing how that was laid out."""

    game: str
    width: int | None  # None if lines were not wrapped
    spaced: bool  # blank lines part the paragraphs, and only them
    indented: bool  # a PDF's text, or a pasted copy, has lost the indents that show nesting

    @classmethod
    def of(cls, game: str, lines: list[Line]) -> "ItemReader":
        width = max(line.indent + len(line.text) for line in lines)
        wrapped = width < _WIDEST_PAGE and sum(line.text[0].islower() for line in lines) > 2
        gaps = sum(later.number - earlier.number > 1 for earlier, later in pairwise(lines))
        indents = {line.indent for line in lines if _BULLET.match(line.text)}
        spaced = 0.1 < gaps / len(lines) < 0.9
        return cls(game, width if wrapped else None, spaced, len(indents) > 1)

    def warnings(self) -> tuple[str, ...]:
        if self.indented:
            return ()
        return (
            "This file has no indents, so bullets are nested as in the edition that Rulesite "
            "knows. Where the wording differs from that, check the bullets' numbers.",
        )

    def blocks(self, lines: list[Line]) -> list[Block]:
        blocks = list(_nested(self._paragraphs(lines)))
        return blocks if self.indented else list(self._nested_as_known(blocks))

    def _paragraphs(self, lines: list[Line]) -> list[tuple[int, Block]]:
        """Each with its indent."""
        found: list[tuple[int, Block]] = []
        step = 0
        for at, line in enumerate(lines):
            block = _block(line.text, step)
            step = block.number or step
            may_run_on = found and block.style not in _LISTED and not self._ends_known_item(found)
            if may_run_on and self._continues(lines[at - 1], line):
                indent, last = found[-1]
                joint = "" if re.search(r"\w-$", last.text[-2:]) else " "
                style = Style.PARAGRAPH if last.style is Style.SUBHEAD else last.style
                found[-1] = indent, replace(last, style=style, text=last.text + joint + block.text)
            else:
                found.append((line.indent, block))
        return found

    def _ends_known_item(self, found: list[tuple[int, Block]]) -> bool:
        """Without blank lines, nothing else shows that a paragraph follows a full line."""
        if self.spaced or not is_closed(found[-1][1].text):
            return False
        texts = [block.text for _, block in found[-_LONGEST_ITEM:]]
        return any(self._is_known(texts[start:]) for start in range(len(texts)))

    @cached_property
    def _known(self) -> frozenset[str]:
        return frozenset(rule.digest for rule in baseline.baseline(self.game).values())

    def _is_known(self, texts: Iterable[str]) -> bool:
        return digest_of("\n".join(texts)) in self._known

    def _continues(self, earlier: Line, later: Line) -> bool:
        if later.text[0].islower():
            return True
        closed = is_closed(earlier.text)
        if self.spaced and earlier.page == later.page:
            if later.number - earlier.number == 1:
                return self.width is not None or not (closed or is_in_title_case(earlier.text))
            if closed:
                return False
        if self.width is None or (closed and is_in_title_case(later.text)):
            return False
        needed = earlier.indent + len(earlier.text) + 1 + len(later.text.partition(" ")[0])
        return needed > self.width * (0.92 if closed else 0.8)

    def _nested_as_known(self, blocks: list[Block]) -> Iterator[Block]:
        """A run of blocks is one item if, together, they have the fingerprint of one."""
        item_ends = 0
        for at, block in enumerate(blocks):
            if at < item_ends:
                yield replace(block, depth=max(block.depth, 1))
                continue
            yield block
            if block.style is Style.BULLET:
                ends = range(at + 2, min(at + _LONGEST_ITEM, len(blocks)) + 1)
                known = (end for end in ends if self._is_known(b.text for b in blocks[at:end]))
                item_ends = max(known, default=0)


def _block(text: str, last_step: int) -> Block:
    if bullet := _BULLET.match(text):
        return Block(Style.BULLET, text[bullet.end() :])
    if (step := _STEP.match(text)) and int(step[1]) in (1, last_step + 1):
        return Block(Style.STEP, text[step.end() :], int(step[1]))
    return Block(Style.SUBHEAD if is_in_title_case(text) else Style.PARAGRAPH, text)


def _nested(paragraphs: list[tuple[int, Block]]) -> Iterator[Block]:
    """Depth comes from the indent relative to the items above, whatever its size."""
    above: list[tuple[int, Block]] = []
    for indent, block in paragraphs:
        is_example = bool(_EXAMPLE.match(block.text)) and block.style is not Style.STEP
        if block.style not in _LISTED:
            above = []
            yield replace(block, style=Style.EXAMPLE) if is_example else block
        elif is_example and above:  # It illustrates the item before, even if set as its sibling.
            yield replace(block, style=Style.EXAMPLE, depth=1)
        else:
            while above and not _is_under(indent, block, *above[-1]):
                above.pop()
            yield replace(block, depth=len(above))
            above.append((indent, block))


def _is_under(indent: int, block: Block, outer_indent: int, outer: Block) -> bool:
    in_step = outer.style is Style.STEP and block.style is Style.BULLET
    return indent > outer_indent or (in_step and indent == outer_indent)


def numbered(blocks: Sequence[Block]) -> tuple[Block, ...]:
    """In a section that has no steps, the outermost bullets are cited by their order."""
    if any(block.cited_as for block in blocks):
        return tuple(blocks)
    numbers = count(1)
    return tuple(
        replace(b, number=next(numbers)) if b.style is Style.BULLET and not b.depth else b
        for b in blocks
    )
