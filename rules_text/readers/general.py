"""Any game's numbered rules, read by their structure alone."""

from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from itertools import pairwise, zip_longest

from rules_text.citations import slug
from rules_text.errors import InputError
from rules_text.model import Block, Kind, Passage, Style
from rules_text.readers.contents import split_front
from rules_text.readers.glossary import read_glossary
from rules_text.readers.imprint import date_of, split_title, version_of
from rules_text.readers.lines import BOLD, Line
from rules_text.readers.matter import LEFT_OUT, Part, back_heading, split_back, split_section
from rules_text.readers.nesting import by_rank, nested
from rules_text.readers.numbering import Mark, buried_numbers
from rules_text.readers.paragraphs import Layout, blocks_of, is_heading
from rules_text.readers.reading import Reading, omission, some
from rules_text.readers.schemes import Scheme, find_scheme
from rules_text.readers.wording import is_closed, is_label, is_title

_LONGEST_TITLE = 100  # characters


@dataclass
class _Section:
    mark: Mark
    lines: list[Line]  # the first is what follows the number on its line
    subheads: list[Line] = field(default_factory=list)  # with no number, just above it


def read(lines: list[Line]) -> Reading:
    scheme, layout = find_scheme(lines), Layout.of(lines)
    marks = scheme.marks
    front, contents = split_front(lines, marks[0].index)
    sections = _sections(lines, marks)
    parts = _take_unnumbered(sections)
    title, preface = split_title(front)
    if scheme.by_headings:
        rules = by_rank([(s.mark.key[0], _headed(s, layout)) for s in sections])
    else:
        _hand_on_subheads(sections)
        rules = nested([_rule(*pair, layout) for pair in zip_longest(sections, sections[1:])])
    passages = [*_chapter("Preface", preface, layout), *rules]
    passages += _unnumbered(parts, {passage.id for passage in passages}, layout)
    dropped = [Part("contents", contents), *(part for part in parts if part.what in LEFT_OUT)]
    left_out = [omission(part.what, part.lines) for part in dropped if part.lines]
    strays = _outside([*dropped, *parts], scheme.strays, lines)
    _check_order(lines, marks, strays)
    _check_columns(sections)
    warnings = [*_warnings(lines, replace(scheme, strays=strays))]
    if sections[-1].lines[-1].number == lines[-1].number and _is_cut(lines[-1].text):
        warnings.append("The file stops in the middle of a sentence, so it may be cut short.")
    return Reading(
        title, tuple(passages), tuple(left_out), tuple(warnings), date_of(front), version_of(front)
    )


def _outside(parts: list[Part], marks: list[Mark], lines: list[Line]) -> list[Mark]:
    inside = {line.number for part in parts for line in part.lines}
    return [mark for mark in marks if lines[mark.index].number not in inside]


def _check_order(lines: list[Line], marks: list[Mark], strays: list[Mark]) -> None:
    if 2 * len(strays) > len(marks):
        raise InputError(
            f"{len(strays)} rule numbers are repeated or out of order, starting here.",
            line=lines[strays[0].index].number,
            suggestion="The file should hold one copy of one book, in one column.",
        )


def _check_columns(sections: list[_Section]) -> None:
    """Every word may be there, and still belong to another rule."""
    lines = [line for section in sections for line in section.lines]
    buried = buried_numbers(lines, [section.mark for section in sections])
    bare = [s.lines[0] for s in sections if s.mark.depth > 1 and not any(x.text for x in s.lines)]
    for found, fault in ((buried, "in the middle of a line"), (bare, "apart from their text")):
        if len(found) > 2 and 4 * len(found) > len(sections):
            raise InputError(
                f"{len(found)} rule numbers stand {fault}, starting here: "
                "the file's columns have been run together.",
                line=found[0].number,
                suggestion="Use a copy in one column, or the book's Word file or web page.",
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


def _take_unnumbered(sections: list[_Section]) -> list[Part]:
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
            parts.append(Part("glossary", [heading, *own.lines]))
            own.lines = []
        section.lines = [heading, *own.lines]
        parts += apart
    return parts


def _hand_on_subheads(sections: list[_Section]) -> None:
    """A heading with no number is over the rule that follows, and no part of the one before."""
    for section, following in pairwise(sections):
        while len(section.lines) > 1 and not following.lines[0].is_heading:
            before, last = section.lines[-2:]
            is_plain = section.mark.id.isdecimal() and len(section.mark.id) < 3
            if not (
                last.is_heading or (is_plain and is_title(last.text) and is_closed(before.text))
            ):
                break
            following.subheads.insert(0, section.lines.pop())


def _rule(section: _Section, following: _Section | None, layout: Layout) -> Passage:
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


def _headed(section: _Section, layout: Layout) -> Passage:
    heading, *body = section.lines
    return Passage(section.mark.id, None, Kind.RULE, heading.text, _prose(body, layout))


def _prose(lines: list[Line], layout: Layout) -> tuple[Block, ...]:
    return tuple(
        replace(block, style=Style.SUBHEAD)
        if block.style is Style.PARAGRAPH and is_title(block.text) and not {*":|"} & {*block.text}
        else block
        for block in layout.blocks(lines)
    )


def _chapter(title: str, lines: list[Line], layout: Layout) -> Iterator[Passage]:
    if blocks := _prose(lines, layout):
        yield Passage(slug(title)[:_LONGEST_TITLE] or "more", None, Kind.CHAPTER, title, blocks)


def _unnumbered(parts: list[Part], taken: set[str], layout: Layout) -> Iterator[Passage]:
    if terms := [line for part in parts if part.what == "glossary" for line in part.lines[1:]]:
        yield from read_glossary(terms, layout)
        taken = taken | {"glossary"}
    chapters: dict[str, list[Passage]] = {}
    for heading, *lines in (p.lines for p in parts if p.what not in (*LEFT_OUT, "glossary")):
        is_titled = bool(lines) and len(heading.text) <= _LONGEST_TITLE
        title, body = (heading.text, lines) if is_titled else ("Other text", [heading, *lines])
        for new in _chapter(title, body, layout):
            chapters.setdefault(new.id + "-continued" * (new.id in taken), []).append(new)
    for name, same in chapters.items():
        yield replace(same[0], id=name, blocks=tuple(b for each in same for b in each.blocks))


def _warnings(lines: list[Line], scheme: Scheme) -> Iterator[str]:
    def places(marks: list[Mark]) -> str:
        return some([f"{mark.id} (line {lines[mark.index].number})" for mark in marks])

    in_full = (mark for mark in scheme.marks if len(mark.key) > 1)
    if slips := [m.id for m in in_full if m.id not in lines[m.index].text[m.start : m.end].lower()]:
        yield f"Printed with another separator than the rest, and filed as: {some(slips)}."
    if scheme.strays:
        strays = places(scheme.strays)
        yield f"Repeated or out of order, so kept as text where they stand: {strays}."
    if scheme.doubts:
        yield (
            "The file does not show the level of every number, so the nearest list was continued. "
            f"Check the ids up to: {places(scheme.doubts)}."
        )


def _is_cut(last: str) -> bool:
    return not (is_closed(last) or is_label(last) or last.endswith("]") or " | " in last)
