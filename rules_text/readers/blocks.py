"""Turns the lines of one rule into its title, paragraphs, bullets, steps and examples."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import groupby

from rules_text.model.passages import Block, Style
from rules_text.readers.wording import (
    SENTENCE_BREAK,
    SEPARATOR,
    UNMARKED_BREAK,
    is_label,
    is_title,
    is_unfinished,
    split_overrun,
)

_BULLET = re.compile(r"[•●▪*-] |•")
_STEP = re.compile(r"([0-9]{1,2})\.(?: |(?=[A-Z]))")
_RUN_IN_STEP = re.compile(r"(?<=[.:]) ([0-9]{1,2})\. ?(?=[A-Z])")
_EXAMPLE = re.compile(r"(?:^|(?<=[.:]) )(?=Example(?: \d+)?:)")
_DOWN_ARROWS = ("↓", "?")  # Windows-1252 has no arrow, and saves a question mark
# A title may end in the symbol that it names: "Exhaust — ↶ The ...".
_TITLE_ENDS = (re.compile(r"(?<= [–—] [^\w\s]) "), re.compile(SEPARATOR), UNMARKED_BREAK)


def rejoin(lines: Iterable[str]) -> list[str]:
    """Mends the sentences that a page break or a wrap has cut."""
    paragraphs: list[list[str]] = []
    for line in filter(None, lines):
        if paragraphs and _continues(paragraphs[-1][-1], line):
            paragraphs[-1].append(line)
        else:
            paragraphs.append([line])
    return [" ".join(parts) for parts in paragraphs]


def _continues(before: str, line: str) -> bool:
    if _BULLET.match(line) or _STEP.match(line) or line in _DOWN_ARROWS:
        return False
    first_word = line.partition(" ")[0].rstrip(".,;")
    marker = _STEP.match(before) or _BULLET.match(before)
    unfinished = is_unfinished(before[marker.end() :] if marker else before)
    return unfinished or (first_word.isalpha() and first_word.islower())


def split_title(opening: str) -> tuple[str, str]:
    """The title and the text in what follows a rule's number. Either may be empty."""
    if is_label(opening):
        return opening, ""
    for title_end in _TITLE_ENDS:
        found = title_end.search(opening)
        if found and is_title(title := opening[: found.start()]) and not _EXAMPLE.match(opening):
            return title, opening[found.end() :]
    return "", opening


def read_blocks(paragraphs: list[str]) -> list[Block]:
    blocks = (part for block in _classify(paragraphs) for part in _split(block))
    return [
        block for _, run in groupby(blocks, lambda b: b.style) for block in _end_bullets([*run])
    ]


def _classify(paragraphs: list[str]) -> Iterator[Block]:
    boxes = 0  # of a flow chart, which is read as steps
    for before, text, after in zip(
        ["", *paragraphs], paragraphs, [*paragraphs[1:], ""], strict=False
    ):
        if text in _DOWN_ARROWS:
            continue
        if before in _DOWN_ARROWS or after in _DOWN_ARROWS:
            boxes = boxes + 1 if before in _DOWN_ARROWS else 1
            yield Block(Style.STEP, text, boxes)
        elif bullet := _BULLET.match(text):
            yield Block(Style.BULLET, text[bullet.end() :])
        elif step := _STEP.match(text):
            yield Block(Style.STEP, text[step.end() :], int(step[1]))
        else:
            yield _prose(text)


def _prose(text: str) -> Block:
    if _EXAMPLE.match(text):
        return Block(Style.EXAMPLE, text)
    heads = is_label(text) or is_title(text.removesuffix(":"))
    return Block(Style.SUBHEAD if heads else Style.PARAGRAPH, text)


def _split(block: Block) -> Iterable[Block]:
    if block.number is not None:
        return _split_steps(block.text, block.number)
    if block.style is Style.BULLET:
        return _split_lead_in(block)
    return map(_prose, filter(None, _EXAMPLE.split(block.text)))


def _split_steps(text: str, number: int) -> Iterator[Block]:
    """Only the next number starts a step: the text may mention others."""
    start = 0
    for found in _RUN_IN_STEP.finditer(text):
        if int(found[1]) == number + 1:
            yield Block(Style.STEP, text[start : found.start()], number)
            start, number = found.end(), number + 1
    yield Block(Style.STEP, text[start:], number)


def _split_lead_in(bullet: Block) -> list[Block]:
    """A bullet may have swallowed the heading or the lead-in of the next list."""
    *own, last = SENTENCE_BREAK.split(bullet.text)
    if own and (is_title(last) or last.endswith(":")):
        return [replace(bullet, text=" ".join(own)), _prose(last)]
    return [bullet]


def _end_bullets(run: list[Block]) -> list[Block]:
    if run[0].style is not Style.BULLET:
        return run
    own, overrun = split_overrun([block.text for block in run])
    return [*run[:-1], replace(run[-1], text=own), _prose(overrun)] if overrun else run
