"""From a book's lines to its passages, each under its parent."""

import re
from collections.abc import Iterator
from dataclasses import replace
from itertools import zip_longest

from rules_text.errors import first_few
from rules_text.model import Block, Kind, Passage, Style, slug
from rules_text.readers.general.closing_pages import (
    LEFT_OUT,
    Stretch,
    back_heading,
    read_glossary,
    split_back,
    split_section,
)
from rules_text.readers.general.numbering import Mark
from rules_text.readers.general.opening_pages import date_of, split_front, split_title, version_of
from rules_text.readers.general.paragraphs import Layout, blocks_of, is_heading
from rules_text.readers.general.schemes import Scheme, find_scheme
from rules_text.readers.general.sections import (
    Section,
    check_columns,
    check_numbers_read,
    check_order,
    hand_on_subheads,
    split_sections,
)
from rules_text.readers.lines import BOLD, Line, is_closed, is_label, is_title
from rules_text.readers.parsed import ParsedBook, omission

_LONGEST_TITLE = 100  # characters


def read(lines: list[Line]) -> ParsedBook:
    scheme, layout = find_scheme(lines), Layout.of(lines)
    marks = scheme.marks
    front, contents = split_front(lines, marks[0].index)
    sections = split_sections(lines, marks)
    parts = _take_unnumbered(sections)
    title, preface = split_title(front)
    if scheme.by_headings:
        rules = _by_rank([(s.mark.key[0], _headed(s, layout)) for s in sections])
    else:
        hand_on_subheads(sections, layout)
        rules = _nested([_rule(*pair, layout) for pair in zip_longest(sections, sections[1:])])
    passages = [*_chapter("Preface", preface, layout), *rules]
    passages += _unnumbered(parts, {passage.id for passage in passages}, layout)
    dropped = [Stretch("contents", contents), *(part for part in parts if part.what in LEFT_OUT)]
    left_out = [omission(part.what, part.lines) for part in dropped if part.lines]
    strays = _outside([*dropped, *parts], scheme.strays, lines)
    check_columns(sections)
    check_order(lines, marks, strays)
    check_numbers_read(sections)
    warnings = [*_warnings(lines, replace(scheme, strays=strays))]
    if sections[-1].lines[-1].number == lines[-1].number and _is_cut(lines[-1].text):
        warnings.append("The file stops in the middle of a sentence, so it may be cut short.")
    return ParsedBook(
        title, tuple(passages), tuple(left_out), tuple(warnings), date_of(front), version_of(front)
    )


def _outside(parts: list[Stretch], marks: list[Mark], lines: list[Line]) -> list[Mark]:
    inside = {line.number for part in parts for line in part.lines}
    return [mark for mark in marks if lines[mark.index].number not in inside]


def _take_unnumbered(sections: list[Section]) -> list[Stretch]:
    """Takes from the rules all that only happens to follow them."""
    rank = min((s.lines[0].heading for s in sections if s.lines[0].is_heading), default=BOLD)
    parts = []
    for section in sections:
        heading, *body = section.lines
        if section is sections[-1]:
            own, *apart = split_back(body, rank, is_whole=heading.text.endswith("."))
        else:
            own, *apart = split_section(body, rank)
        if back_heading(heading.text) == "glossary" and len(own.lines) > 2:
            parts.append(Stretch("glossary", [heading, *own.lines]))
            own.lines = []
        section.lines = [heading, *own.lines]
        parts += apart
    return parts


def _rule(section: Section, following: Section | None, layout: Layout) -> Passage:
    mark = section.mark
    paragraphs = layout.unwrap(section.lines, mark.end - mark.start) or section.lines[:1]
    opening, rest = paragraphs[0].text, paragraphs[1:]
    over = tuple(Block(Style.SUBHEAD, line.text) for line in section.subheads)
    heads_more = bool(rest) or (following is not None and following.mark.depth > mark.depth)
    is_marked = paragraphs[0].is_heading and heads_more
    is_named = is_heading(opening) and (heads_more or mark.depth == 1 or is_title(opening))
    if is_named or (len(opening) <= _LONGEST_TITLE and (is_marked or _is_in_capitals(opening))):
        return Passage(mark.id, None, Kind.RULE, opening, over + blocks_of(rest))
    # A name that is run in ("Ready – A card ...") stays in the text too: it may be its subject.
    name, dash, _ = opening[:_LONGEST_TITLE].partition(" – ")
    title = name if dash and is_title(name) else ""
    text = blocks_of([paragraphs[0]._replace(heading=0), *rest])
    return Passage(mark.id, None, Kind.RULE, title, over + text)


def _is_in_capitals(text: str) -> bool:
    return text.isupper() and not text.endswith(".") and text[0] not in "[•"


def _headed(section: Section, layout: Layout) -> Passage:
    heading, *body = section.lines
    return Passage(section.mark.id, None, Kind.RULE, heading.text, _prose(body, layout))


def _prose(lines: list[Line], layout: Layout) -> tuple[Block, ...]:
    return tuple(
        replace(block, style=Style.SUBHEAD)
        if block.style is Style.PARAGRAPH
        and is_title(block.text)
        and not re.search(r"[:|]|^[\d ]+$", block.text)
        else block
        for block in layout.blocks(lines)
    )


def _chapter(title: str, lines: list[Line], layout: Layout) -> Iterator[Passage]:
    if blocks := _prose(lines, layout):
        yield Passage(slug(title)[:_LONGEST_TITLE] or "more", None, Kind.CHAPTER, title, blocks)


def _unnumbered(parts: list[Stretch], taken: set[str], layout: Layout) -> Iterator[Passage]:
    if terms := [line for part in parts if part.what == "glossary" for line in part.lines[1:]]:
        yield from read_glossary(terms, layout)
        taken = taken | {"glossary"}
    chapters: dict[str, list[Passage]] = {}
    for heading, *lines in (p.lines for p in parts if p.what not in (*LEFT_OUT, "glossary")):
        is_titled = bool(lines) and len(heading.text) <= _LONGEST_TITLE
        title, body = (heading.text, lines) if is_titled else ("Other text", [heading, *lines])
        for new in _chapter(title, body, layout):
            name = f"{new.id}-continued" if new.id in taken else new.id
            chapters.setdefault(name, []).append(new)
    for name, same in chapters.items():
        yield replace(same[0], id=name, blocks=tuple(b for each in same for b in each.blocks))


def _warnings(lines: list[Line], scheme: Scheme) -> Iterator[str]:
    def places(marks: list[Mark]) -> str:
        return first_few([f"{mark.id} (line {lines[mark.index].number})" for mark in marks])

    in_full = (mark for mark in scheme.marks if len(mark.key) > 1)
    printed = ((m, lines[m.index].text[m.start : m.end].lower()) for m in in_full)
    if slips := [mark.id for mark, text in printed if mark.id.removeprefix(mark.part) not in text]:
        yield f"Printed with another separator than the rest, and filed as: {first_few(slips)}."
    if scheme.strays:
        strays = places(scheme.strays)
        yield f"Repeated or out of order, so kept as text where they stand: {strays}."


def _is_cut(last: str) -> bool:
    return not (is_closed(last) or is_label(last) or last.endswith("]") or " | " in last)


# Each rule under its parent

_LAST_PART = re.compile(r"[.-]?(?:\d+|[a-z]+)$")


def _nested(rules: list[Passage]) -> Iterator[Passage]:
    """A number of one part is a chapter, unless the book gives such numbers to rules as well."""
    tops = [rule for rule in rules if rule.id.isdigit()]
    are_chapters = 10 * sum(bool(top.title) for top in tops) >= 9 * len(tops)
    subdivided = {_top(rule.id) for rule in rules if not rule.id.isdigit()}
    printed = {rule.id for rule in rules}
    seen: set[str] = set()
    hundred = heading = None  # the latest of a book that counts by hundreds, and a heading in it
    for rule in rules:
        top = _top(rule.id)
        if top != rule.id:
            if top not in seen and top not in printed:
                yield Passage(top, _chapter_over(top, seen), Kind.CHAPTER, "")
            seen.add(top)
            yield replace(rule, parent=_nearest(rule.id, seen))
        elif are_chapters:
            yield replace(rule, parent=_chapter_over(top, seen), kind=Kind.CHAPTER)
        elif not rule.title:
            yield replace(rule, parent=heading or hundred)
        elif len(top) < 3 or top.endswith("00"):
            hundred, heading = top, None
            yield rule
        else:
            # A bare heading stands over the rules that follow it at its own level.
            heading = None if top in subdivided else top
            yield replace(rule, parent=hundred)
        seen.add(rule.id)


def _by_rank(sections: list[tuple[int, Passage]]) -> Iterator[Passage]:
    """Sections with no numbers, each under the last heading that outranks its own."""
    above: list[tuple[int, str]] = []
    for rank, section in sections:
        while above and above[-1][0] >= rank:
            above.pop()
        yield replace(section, parent=above[-1][1] if above else None)
        above.append((rank, section.id))


def _top(rule_id: str) -> str:
    return re.split(r"[.-]", rule_id)[0]


def _chapter_over(top: str, seen: set[str]) -> str | None:
    """Section 305 lies in chapter 3."""
    return top[:-2] if top.isdigit() and top[:-2] in seen else None


def _nearest(rule_id: str, seen: set[str]) -> str:
    parent = _LAST_PART.sub("", rule_id)
    return parent if parent in seen else _nearest(parent, seen)
