"""Kravestorm's Comprehensive Rules.

The file has no chapter headings. Three parts have no number or heading either, and are known by
their shape: the glossary, a quick reference after the last rule, and the acknowledgements.
"""

import re
from bisect import bisect_left
from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace

from rules_text.errors import InputError
from rules_text.model.passages import Block, Kind, Passage, Style
from rules_text.readers.blocks import read_blocks, rejoin, split_title
from rules_text.readers.entries import as_entries, read_definitions, set_apart, starts_with_term
from rules_text.readers.lines import Line
from rules_text.readers.outline import Outline, Section, outline
from rules_text.readers.paragraphs import Layout
from rules_text.readers.reading import Reading, omission
from rules_text.readers.wording import is_closed, is_label, is_title

_OWN_WORDS = re.compile(r"Kravestorm|Kraver|Nekthar|Garrison")
_THANKS = re.compile(
    r"would not be possible|thank you|special thanks|^thanks|^acknowledge?ments|^credits",
    re.IGNORECASE,
)
_LOST_SYMBOL = re.compile(r"(?<!\S)\?")
# The remark after the steps of playing a card has run into the last, and only its sense shows it.
_REMARK_AFTER_STEPS = re.compile(r"(?<=\.) (?=Playing or committing )")
_FEWEST_GLOSSARY_TERMS = 10
_MOST_STRAYS = 20


def recognises(lines: list[Line]) -> bool:
    rules = [section.opening.text for section in outline(lines).sections]
    return 10 * sum(bool(_OWN_WORDS.search(rule)) for rule in rules) > len(rules)


def read(lines: list[Line]) -> Reading:
    book = outline(lines)
    _check_order(book)
    _unwrap(book, Layout.of(lines))
    last = book.sections[-1]
    thanks = _cut(last.body, lambda line: bool(_THANKS.search(line.text)))
    if not thanks:
        _check_ending(lines[-1])
    quick_reference = _cut(last.body, lambda line: is_title(line.text))
    title = book.front.pop(0).text if book.front and is_label(book.front[0].text) else ""
    passages = (
        *_unnumbered("preface", "Preface", book.front),
        *_numbered(book.sections),
        *_unnumbered("quick-reference", "Quick reference", quick_reference),
    )
    left_out = [omission("acknowledgements", lines[_place(thanks[0], lines) :])] if thanks else []
    return Reading(title, passages, tuple(left_out), tuple(_warnings(book, lines)))


def _unwrap(book: Outline, layout: Layout) -> None:
    """The parts without a number are known by their paragraphs, which a wrap has cut up."""
    if layout.width is None:
        return
    for section in book.sections:
        lines = layout.unwrap([section.opening, *section.body], len(section.id) + 2)
        section.opening, *section.body = lines or [section.opening]


def _cut(lines: list[Line], starts: Callable[[Line], bool]) -> list[Line]:
    """Takes away and returns everything from the first line that `starts` holds for."""
    at = next((index for index, line in enumerate(lines) if starts(line)), len(lines))
    rest, lines[at:] = lines[at:], []
    return rest


def _place(line: Line, lines: list[Line]) -> int:
    return bisect_left(lines, line.number, key=lambda each: each.number)


def _check_order(book: Outline) -> None:
    if len(book.strays) > _MOST_STRAYS:
        raise InputError(
            f"{len(book.strays)} rule numbers are repeated or out of order, starting here.",
            line=book.strays[0].number,
            suggestion="The file should hold one copy of the rules, with no table of contents.",
        )


def _check_ending(last: Line) -> None:
    if not is_closed(last.text) or last.text.endswith(":"):
        raise InputError(
            "This Kravestorm rulebook is cut short: it stops in the middle of a rule.",
            line=last.number,
            suggestion="Save the whole text again.",
        )


def _warnings(book: Outline, lines: list[Line]) -> Iterator[str]:
    for line in book.strays:
        yield f"Line {line.number} has a number out of order, so it is part of the rule before it."
    if lost := [line.number for line in lines if _LOST_SYMBOL.search(line.text)]:
        yield (
            f'Symbols were saved as "?", first on line {lost[0]}. '
            "To keep them, save the original as UTF-8 and import that."
        )


def _unnumbered(chapter: str, our_title: str, lines: list[Line]) -> Iterator[Passage]:
    if lines:
        blocks = _blocks(rejoin(line.text for line in lines))
        yield Passage(chapter, None, Kind.CHAPTER, our_title, blocks)


def _numbered(sections: list[Section]) -> Iterator[Passage]:
    seen: set[str] = set()
    for section in sections:
        chapter = section.id.partition(".")[0]
        if chapter not in seen:
            seen.add(chapter)
            yield Passage(chapter, None, Kind.CHAPTER, "")
        parent = section.id
        while parent not in seen:
            parent = parent.rpartition(".")[0]
        seen.add(section.id)
        glossary = [] if "glossary" in seen else _take_glossary(section)
        yield from _rule(section, parent)
        if glossary:
            seen.add("glossary")
            yield from glossary


def _take_glossary(section: Section) -> list[Passage]:
    """The glossary is a long run of definitions under a rule that is not their heading."""
    paragraphs = rejoin(line.text for line in (section.opening, *section.body))
    if not paragraphs or is_label(paragraphs[0]):
        return []
    body = list(section.body)
    lines = _cut(body, lambda line: starts_with_term(line.text))
    definitions, general = read_definitions([line.text for line in lines])
    if len(definitions) < _FEWEST_GLOSSARY_TERMS:
        return []
    section.body = body
    chapter = Passage("glossary", None, Kind.CHAPTER, "", _blocks([general]))
    return [chapter, *as_entries(definitions, chapter.id, Kind.GLOSSARY)]


def _rule(section: Section, parent: str) -> list[Passage]:
    """A rule, and its entries if it is a heading over several definitions."""
    opening, *body = rejoin(line.text for line in (section.opening, *section.body)) or [""]
    title, text = split_title(opening)
    rule = Passage(section.id, parent, Kind.RULE, title)
    definitions, general = read_definitions([] if text else body)
    if len(definitions) < 2:
        return [replace(rule, blocks=_blocks([text, *body]))]
    kind = Kind.KEYWORD if "keyword" in title.lower() else Kind.TERM
    return [replace(rule, blocks=_blocks([general])), *as_entries(definitions, rule.id, kind)]


def _blocks(paragraphs: Iterable[str]) -> tuple[Block, ...]:
    blocks = [
        part for block in read_blocks([*filter(None, paragraphs)]) for part in set_apart(block)
    ]
    if blocks and blocks[-1].style is Style.STEP:
        step, *remarks = _REMARK_AFTER_STEPS.split(blocks[-1].text)
        blocks[-1:] = [replace(blocks[-1], text=step), *read_blocks(remarks)]
    return tuple(blocks)
