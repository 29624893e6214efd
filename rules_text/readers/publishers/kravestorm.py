"""Kravestorm's Comprehensive Rules, whose file has lost its layout.

The file has no chapter headings. Three parts have no number or heading either, and are known by
their shape: the glossary, a quick reference after the last rule, and the acknowledgements.
"""

import re
from bisect import bisect_left
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field, replace
from itertools import groupby

from rules_text.errors import InputError
from rules_text.model import Block, Kind, Passage, Style, slug
from rules_text.readers.general import Layout
from rules_text.readers.lines import (
    SENTENCE_BREAK,
    SEPARATOR,
    UNMARKED_BREAK,
    Line,
    is_label,
    is_title,
    is_unfinished,
    split_overrun,
)
from rules_text.readers.parsed import ParsedBook, check_ending, omission

# Cutting the book at its rule numbers

# Two parts at least, because a step of a list starts as a chapter would.
_RULE_START = re.compile(r"([0-9]{1,3}(?:\.[0-9]{1,3}){1,5})\.?(?: (?![a-z]+\b)|$|(?=[A-Z]))")
_AWAITS_NUMBER = re.compile(r"(?:\b[Ss]ections?|\brule|\d and|\d,)$")

_Number = tuple[int, ...]


@dataclass
class _Section:
    """A number, the rest of its line, and the lines up to the next number."""

    id: str
    opening: Line
    body: list[Line] = field(default_factory=list)


@dataclass
class _Outline:
    front: list[Line]
    sections: list[_Section]
    strays: list[Line]  # numbered out of order, so kept as text of the section they stand in


def _outline(lines: list[Line]) -> _Outline:
    numbered = {
        line.number: match
        for before, line in zip([Line(0, ""), *lines], lines, strict=False)
        if (match := _RULE_START.match(line.text)) and not _wraps_reference(before.text)
    }
    starts = _in_order({at: tuple(map(int, m[1].split("."))) for at, m in numbered.items()})
    result = _Outline([], [], [])
    for line in lines:
        if line.number in starts:
            match = numbered[line.number]
            result.sections.append(_Section(match[1], Line(line.number, line.text[match.end() :])))
            continue
        if line.number in numbered:
            result.strays.append(line)
        (result.sections[-1].body if result.sections else result.front).append(line)
    return result


def _wraps_reference(line_before: str) -> bool:
    return is_unfinished(line_before) and bool(_AWAITS_NUMBER.search(line_before))


def _in_order(numbers: dict[int, _Number]) -> set[int]:
    """The lines of the longest rising run, so that one wrong number costs no other rule."""
    ends: list[int] = []  # for each length, the line where the best run of that length ends
    before: dict[int, int | None] = {}
    for line, number in numbers.items():
        length = bisect_left(ends, number, key=numbers.__getitem__)
        if length == len(ends) or numbers[ends[length]] != number:
            before[line] = ends[length - 1] if length else None
            ends[length : length + 1] = [line]
    run = set()
    last = ends[-1] if ends else None
    while last is not None:
        run.add(last)
        last = before[last]
    return run


# One rule's lines as its title, paragraphs, bullets, steps and examples

_BULLET = re.compile(r"[•●▪*-] |•")
_STEP = re.compile(r"([0-9]{1,2})\.(?: |(?=[A-Z]))")
_RUN_IN_STEP = re.compile(r"(?<=[.:]) ([0-9]{1,2})\. ?(?=[A-Z])")
_EXAMPLE = re.compile(r"(?:^|(?<=[.:]) )(?=Example(?: \d+)?:)")
_DOWN_ARROWS = ("↓", "?")  # Windows-1252 has no arrow, and saves a question mark
# A title may end in the symbol that it names: "Exhaust — ↶ The ...".
_TITLE_ENDS = (re.compile(r"(?<= [–—] [^\w\s]) "), re.compile(SEPARATOR), UNMARKED_BREAK)


def _rejoin(lines: Iterable[str]) -> list[str]:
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


def _split_title(opening: str) -> tuple[str, str]:
    """The title and the text in what follows a rule's number. Either may be empty."""
    if is_label(opening):
        return opening, ""
    for title_end in _TITLE_ENDS:
        found = title_end.search(opening)
        if found and is_title(title := opening[: found.start()]) and not _EXAMPLE.match(opening):
            return title, opening[found.end() :]
    return "", opening


def _read_blocks(paragraphs: list[str]) -> list[Block]:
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


# Definitions that are run together in a paragraph: "Term – meaning. Next Term: meaning."

_TERM = re.compile(rf"(?:^|(?<=[.:] )|(?<=\.[”\")] ))(?!Example)([A-Z][^.:,]{{0,50}}?){SEPARATOR}")


@dataclass(frozen=True)
class _Definition:
    term: str
    meaning: str


def _terms(text: str) -> list[re.Match[str]]:
    return [match for match in _TERM.finditer(text) if is_title(match[1])]


def _starts_with_term(text: str) -> bool:
    match = _TERM.match(text)
    return match is not None and is_title(match[1])


def _read_definitions(paragraphs: list[str]) -> tuple[list[_Definition], str]:
    """The definitions in paragraphs that start with one, and any general text after the last."""
    text = " ".join(paragraphs)
    if not _starts_with_term(text):
        return [], text
    terms = _terms(text)
    ends = [*(match.start() for match in terms[1:]), len(text)]
    meanings = [text[match.end() : end].strip() for match, end in zip(terms, ends, strict=True)]
    meanings[-1], general = split_overrun(meanings)
    return [_Definition(m[1], meaning) for m, meaning in zip(terms, meanings, strict=True)], general


def _as_entries(definitions: list[_Definition], parent: str, kind: Kind) -> list[Passage]:
    """A term that is defined twice is one entry with both meanings."""
    by_name: dict[str, list[_Definition]] = {}
    for definition in definitions:
        # "Burn X" is cited as `burn`, whatever its amount.
        by_name.setdefault(slug(definition.term.removesuffix(" X")), []).append(definition)
    return [
        Passage(
            f"{parent}({name})",
            parent,
            kind,
            same[0].term,
            tuple(_read_blocks([definition.meaning for definition in same])),
        )
        for name, same in by_name.items()
    ]


def _set_apart(block: Block) -> Iterator[Block]:
    """Gives a block each to the definitions inside a rule's own paragraph.

    After a colon they are a list; otherwise each is a paragraph.
    """
    terms = _terms(block.text) if block.style is Style.PARAGRAPH else []
    starts = [match.start() for match in terms if match.start()]
    if not starts:
        yield block
        return
    lead = block.text[: starts[0]].strip()
    yield Block(Style.PARAGRAPH, lead)
    style = Style.BULLET if lead.endswith(":") else Style.PARAGRAPH
    for start, end in zip(starts, [*starts[1:], None], strict=True):
        yield Block(style, block.text[start:end].strip())


# The book as a whole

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
    rules = [section.opening.text for section in _outline(lines).sections]
    return 10 * sum(bool(_OWN_WORDS.search(rule)) for rule in rules) > len(rules)


def read(lines: list[Line]) -> ParsedBook:
    book = _outline(lines)
    _check_order(book)
    _unwrap(book, Layout.of(lines))
    last = book.sections[-1]
    thanks = _cut(last.body, lambda line: bool(_THANKS.search(line.text)))
    if not thanks:
        check_ending(lines, "Kravestorm")
    quick_reference = _cut(last.body, lambda line: is_title(line.text))
    title = book.front.pop(0).text if book.front and is_label(book.front[0].text) else ""
    passages = (
        *_unnumbered("preface", "Preface", book.front),
        *_numbered(book.sections),
        *_unnumbered("quick-reference", "Quick reference", quick_reference),
    )
    rest = [line for line in lines if thanks and line.number >= thanks[0].number]
    left_out = [omission("acknowledgements", rest)] if rest else []
    return ParsedBook(title, passages, tuple(left_out), tuple(_warnings(book, lines)))


def _unwrap(book: _Outline, layout: Layout) -> None:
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


def _check_order(book: _Outline) -> None:
    if len(book.strays) > _MOST_STRAYS:
        raise InputError(
            f"{len(book.strays)} rule numbers are repeated or out of order, starting here.",
            line=book.strays[0].number,
            suggestion="The file should hold one copy of the rules, with no table of contents.",
        )


def _warnings(book: _Outline, lines: list[Line]) -> Iterator[str]:
    for line in book.strays:
        yield f"Line {line.number} has a number out of order, so it is part of the rule before it."
    if lost := [line.number for line in lines if _LOST_SYMBOL.search(line.text)]:
        yield (
            f'Symbols were saved as "?", first on line {lost[0]}. '
            "To keep them, save the original as UTF-8 and import that."
        )


def _unnumbered(chapter: str, our_title: str, lines: list[Line]) -> Iterator[Passage]:
    if lines:
        blocks = _blocks(_rejoin(line.text for line in lines))
        yield Passage(chapter, None, Kind.CHAPTER, our_title, blocks)


def _numbered(sections: list[_Section]) -> Iterator[Passage]:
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


def _take_glossary(section: _Section) -> list[Passage]:
    """The glossary is a long run of definitions under a rule that is not their heading."""
    paragraphs = _rejoin(line.text for line in (section.opening, *section.body))
    if not paragraphs or is_label(paragraphs[0]):
        return []
    body = list(section.body)
    lines = _cut(body, lambda line: _starts_with_term(line.text))
    definitions, general = _read_definitions([line.text for line in lines])
    if len(definitions) < _FEWEST_GLOSSARY_TERMS:
        return []
    section.body = body
    chapter = Passage("glossary", None, Kind.CHAPTER, "", _blocks([general]))
    return [chapter, *_as_entries(definitions, chapter.id, Kind.GLOSSARY)]


def _rule(section: _Section, parent: str) -> list[Passage]:
    """A rule, and its entries if it is a heading over several definitions."""
    opening, *body = _rejoin(line.text for line in (section.opening, *section.body)) or [""]
    title, text = _split_title(opening)
    rule = Passage(section.id, parent, Kind.RULE, title)
    definitions, general = _read_definitions([] if text else body)
    if len(definitions) < 2:
        return [replace(rule, blocks=_blocks([text, *body]))]
    kind = Kind.KEYWORD if "keyword" in title.lower() else Kind.TERM
    return [replace(rule, blocks=_blocks([general])), *_as_entries(definitions, rule.id, kind)]


def _blocks(paragraphs: Iterable[str]) -> tuple[Block, ...]:
    blocks = [
        part for block in _read_blocks([*filter(None, paragraphs)]) for part in _set_apart(block)
    ]
    if blocks and blocks[-1].style is Style.STEP:
        step, *remarks = _REMARK_AFTER_STEPS.split(blocks[-1].text)
        blocks[-1:] = [replace(blocks[-1], text=step), *_read_blocks(remarks)]
    return tuple(blocks)
