"""Any game's numbered rules, read by their structure alone."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import zip_longest

from rules_text.citations import slug
from rules_text.errors import InputError
from rules_text.model import Kind, Passage, Style
from rules_text.readers.glossary import read_glossary
from rules_text.readers.imprint import date_of, split_title, version_of
from rules_text.readers.lines import Line
from rules_text.readers.matter import (
    Part,
    back_heading,
    cut_thanks,
    split_back,
    split_front,
)
from rules_text.readers.nesting import nested
from rules_text.readers.numbering import Mark, find_numbers
from rules_text.readers.paragraphs import Layout, as_blocks, is_heading
from rules_text.readers.reading import Reading, omission, some
from rules_text.readers.wording import is_closed, is_label, is_title

_FEWEST_RULES = 3
_LONGEST_TITLE = 100  # characters


@dataclass
class _Section:
    mark: Mark
    lines: list[Line]  # the first is what follows the number on its line


def read(lines: list[Line]) -> Reading:
    marks, strays = find_numbers(lines)
    if len(marks) < _FEWEST_RULES:
        raise InputError(
            "This file has no numbered rules.",
            suggestion="Rules must start with numbers such as 100.1a, 1.2.3 or 1-2-3.",
        )
    layout = Layout.of(lines)
    front, contents = split_front(lines[: marks[0].index])
    sections = _sections(lines, marks)
    own, *back = split_back(sections[-1].lines[1:])
    sections[-1].lines[1:] = own.lines
    thanks = [Part("credits", cut_thanks(section.lines)) for section in sections]
    back = [*_numbered_glossaries(sections), *back]
    title, preface = split_title(front)
    passages = (
        *_unnumbered("Preface", preface, layout),
        *nested([_rule(*pair, layout) for pair in zip_longest(sections, sections[1:])]),
        *_back_matter(back, layout),
    )
    dropped = [Part("contents", contents), *thanks, *back]
    left_out = [
        omission(part.what, part.lines)
        for part in dropped
        if part.lines and part.what not in ("glossary", "appendix", "list of changes")
    ]
    _check_one_copy(lines, marks, _outside(back, strays, lines))
    strays = _outside(dropped, strays, lines)
    warnings = _warnings(lines, marks, strays, ends_in_a_rule=not back)
    return Reading(
        title, passages, tuple(left_out), tuple(warnings), date_of(front), version_of(front)
    )


def _outside(parts: list[Part], marks: list[Mark], lines: list[Line]) -> list[Mark]:
    inside = {line.number for part in parts for line in part.lines}
    return [mark for mark in marks if lines[mark.index].number not in inside]


def _check_one_copy(lines: list[Line], marks: list[Mark], strays: list[Mark]) -> None:
    if 2 * len(strays) > len(marks):
        raise InputError(
            f"{len(strays)} rule numbers are repeated or out of order, starting here.",
            line=lines[strays[0].index].number,
            suggestion="The file should hold one copy of one book, in one column.",
        )


def _sections(lines: list[Line], marks: list[Mark]) -> list[_Section]:
    sections = []
    for mark, following in zip(marks, [*marks[1:], None], strict=True):
        own = lines[mark.index : following.index + 1 if following else None]
        for at in {0, len(own) - 1}:  # One slice each, since many rules may share a long line.
            end = following.start if following and at == len(own) - 1 else None
            own[at] = own[at]._replace(text=own[at].text[0 if at else mark.end : end].rstrip())
        sections.append(_Section(mark, [own[0], *(line for line in own[1:] if line.text)]))
    return sections


def _numbered_glossaries(sections: list[_Section]) -> Iterator[Part]:
    """Takes the terms from under a heading such as "12. Glossary"."""
    for section in sections:
        heading, *terms = section.lines
        if back_heading(heading.text) == "glossary" and len(terms) > 2:
            section.lines = [heading]
            yield Part("glossary", [heading, *terms])


def _rule(section: _Section, following: _Section | None, layout: Layout) -> Passage:
    mark = section.mark
    opening, *rest = layout.paragraphs(section.lines, mark.end - mark.start) or [""]
    heads_more = bool(rest) or (following is not None and following.mark.depth > mark.depth)
    if is_heading(opening) and (heads_more or mark.depth == 1 or is_title(opening)):
        return Passage(mark.id, None, Kind.RULE, opening, as_blocks(rest))
    # A name that is run in ("Ready – A card ...") stays in the text too: it may be its subject.
    name, dash, _ = opening[:_LONGEST_TITLE].partition(" – ")
    title = name if dash and is_title(name) else ""
    return Passage(mark.id, None, Kind.RULE, title, as_blocks([opening, *rest]))


def _unnumbered(title: str, lines: list[Line], layout: Layout) -> Iterator[Passage]:
    blocks = tuple(
        replace(block, style=Style.SUBHEAD)
        if block.style is Style.PARAGRAPH and is_title(block.text) and ":" not in block.text
        else block
        for block in as_blocks(layout.paragraphs(lines))
    )
    if blocks:
        yield Passage(slug(title), None, Kind.CHAPTER, title, blocks)


def _back_matter(parts: list[Part], layout: Layout) -> Iterator[Passage]:
    if terms := [line for part in parts if part.what == "glossary" for line in part.lines[1:]]:
        yield from read_glossary(terms, layout)
    appendices: dict[str, list[Passage]] = {}
    for heading, *lines in (
        part.lines for part in parts if part.what in ("appendix", "list of changes")
    ):
        for new in _unnumbered(heading.text, lines, layout):
            appendices.setdefault(new.id, []).append(new)
    for same in appendices.values():
        yield replace(same[0], blocks=tuple(block for each in same for block in each.blocks))


def _warnings(
    lines: list[Line], marks: list[Mark], strays: list[Mark], ends_in_a_rule: bool
) -> Iterator[str]:
    if slips := [m.id for m in marks if m.id not in lines[m.index].text[m.start : m.end].lower()]:
        yield f"Printed with another separator than the rest, and filed as: {some(slips)}."
    if strays:
        places = [f"{mark.id} (line {lines[mark.index].number})" for mark in strays]
        yield f"Repeated or out of order, so kept as text where they stand: {some(places)}."
    last = lines[-1].text
    if ends_in_a_rule and not (is_closed(last) or is_label(last) or last.endswith("]")):
        yield "The file stops in the middle of a sentence, so it may be cut short."
