"""Flesh and Blood has two documents: its rules, and a set's release notes."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from itertools import pairwise

from rules_text.errors import InputError
from rules_text.model import Block, Kind, Passage, Style, card_id, slug
from rules_text.readers import general
from rules_text.readers.general import (
    GLOSSARY,
    Layout,
    as_blocks,
    date_of,
    glossary_of,
    joint,
    version_of,
)
from rules_text.readers.lines import Line, is_closed, is_title
from rules_text.readers.parsed import ParsedBook, omission


def recognises(lines: list[Line]) -> bool:
    return _are_rules(lines) or _are_notes(lines)


def read(lines: list[Line]) -> ParsedBook:
    return _read_rules(lines) if _are_rules(lines) else _read_notes(lines)


# The Comprehensive Rules. The preface, the glossary and the acknowledgments reuse the chapters'
# numbers, and may stand in the middle of the book. Once they are taken out, the rest is an
# ordinary book of numbered rules.

_OWN_WORDS = ("Flesh and Blood", "card-pool", "combat chain")
_FEWEST_RULES = 20
_RULE = re.compile(r"\d\.\d+\.\d+[a-z]?\.? ")
_UNNUMBERED_PART = re.compile(r"(?:\d+\.? )?(Preface|Glossary|Acknowledge?ments)", re.IGNORECASE)
_CHAPTER = re.compile(r"(\d+)\.? [A-Z]")
_TERM = re.compile(r"\d+\.[-–]1\.\d+ (.+)")
_KEYWORD = re.compile(r"8\.\d+\.\d+")
_LONGEST_KEYWORD = 50  # characters


def _are_rules(lines: list[Line]) -> bool:
    text = " ".join(line.text for line in lines)
    rules = sum(bool(_RULE.match(line.text)) for line in lines)
    return rules >= _FEWEST_RULES and all(word in text for word in _OWN_WORDS)


def _read_rules(lines: list[Line]) -> ParsedBook:
    parts, layout = _parts_of_rules(lines), Layout.of(lines)
    rules = general.read(parts["rules"])
    front = parts["front"]
    preface = as_blocks(layout.paragraphs([*front, *parts["preface"][1:]]))
    passages = [Passage("preface", None, Kind.CHAPTER, "Preface", preface)] if preface else []
    passages += map(_named, rules.passages)
    passages += _glossary(parts[GLOSSARY][1:], layout)
    thanks = [omission("credits", parts["credits"])] if parts["credits"] else []
    return replace(
        rules,
        passages=tuple(passages),
        left_out=(*rules.left_out, *thanks),
        date=date_of(front),
        version=version_of(front),
    )


def _parts_of_rules(lines: list[Line]) -> dict[str, list[Line]]:
    """A chapter's heading is known by the section "N.0 General" under it."""
    parts: dict[str, list[Line]] = {
        name: [] for name in ("front", "preface", "rules", GLOSSARY, "credits")
    }
    part = "front"
    for line, following in pairwise([*lines, Line(0, "")]):
        chapter = _CHAPTER.match(line.text)
        if heading := _UNNUMBERED_PART.fullmatch(line.text):
            part = heading[1].lower() if heading[1].lower() in parts else "credits"
        elif chapter and re.match(rf"{chapter[1]}\.0\.? General", following.text):
            part = "rules"
        elif part != GLOSSARY and _RULE.match(line.text):
            part = "rules"  # A copy that has lost its chapter's heading.
        parts[part].append(line)
    return parts


def _named(rule: Passage) -> Passage:
    """A keyword's name stands alone over its meaning, and need not look like a title: "(1H)"."""
    if rule.title or not _KEYWORD.fullmatch(rule.id) or not rule.blocks:
        return rule
    name, *meaning = rule.blocks
    is_name = len(name.text) <= _LONGEST_KEYWORD and not re.search(r"[.:]", name.text)
    return replace(rule, title=name.text, blocks=tuple(meaning)) if is_name else rule


def _glossary(lines: list[Line], layout: Layout) -> list[Passage]:
    entries: list[tuple[str, list[Line]]] = [("", [])]
    for line in lines:
        if term := _TERM.fullmatch(line.text):
            entries.append((term[1], []))
        else:
            entries[-1][1].append(line)
    (_, lead), *terms = entries
    return glossary_of(lead, terms, layout) if lines else []


# The Compendium of Rathe's release notes: cards under headings, with notes under each card.
# Nothing marks a heading or a name. A heading is listed in the contents, and a card's name is the
# line above a type line. A note belongs to the card above it, whatever card it speaks of.

_SET = "compendium of rathe"
_FIRST_HEADING = "general notes"
_FEWEST_CARDS = 3
_LONGEST_NAME = 60  # characters
_BULLET = re.compile(r"[-*•●▪◦](?: |$)")
_TYPES = "Action|Block|Equipment|Hero|Instant|Reaction|Resource|Token|Weapon"
_TYPE_LINE = re.compile(rf"(?:[A-Z][a-z]+ ){{1,4}}(?:{_TYPES}) (?:[-–—?]+ [A-Z]|\(|\d)")
_CARDS_HEADING = re.compile(r"(?:[A-Z][A-Za-z]+ ){1,3}Cards?")


@dataclass
class _Entry:
    """A heading or a card, with its paragraphs and bullets."""

    kind: Kind
    title: str
    blocks: list[Block] = field(default_factory=list)

    def add(self, text: str) -> None:
        if bullet := _BULLET.match(text):
            self.blocks.append(Block(Style.BULLET, text[bullet.end() :]))
        elif self.blocks:  # A wrapped line, or the text of a bullet that stood alone.
            last = self.blocks.pop()
            self.blocks.append(
                Block(last.style, (last.text + joint(last.text, text) + text).strip())
            )
        else:
            self.blocks.append(Block(Style.PARAGRAPH, text))


def _are_notes(lines: list[Line]) -> bool:
    cards = sum(bool(_TYPE_LINE.match(line.text)) for line in lines)
    return cards >= _FEWEST_CARDS and any(_SET in line.text.lower() for line in lines)


def _read_notes(lines: list[Line]) -> ParsedBook:
    if not is_closed(lines[-1].text):
        raise InputError(
            "These release notes are cut short: they stop in the middle of an entry.",
            line=lines[-1].number,
            suggestion="Save the whole text again.",
        )
    start = _start(lines)
    front = lines[:start]
    listed = {_BULLET.sub("", line.text, count=1).lower() for line in front}
    passages = _passages(_entries(lines[start:], listed))
    left_out = (omission("contents", front),) if front else ()
    return ParsedBook("Compendium of Rathe", tuple(passages), left_out)


def _start(lines: list[Line]) -> int:
    """Where the title and the contents end."""
    card = next(at for at, line in enumerate(lines) if _TYPE_LINE.match(line.text))
    headings = (at for at in reversed(range(card)) if lines[at].text.lower() == _FIRST_HEADING)
    return next(headings, max(card - 2, 0))


def _entries(lines: list[Line], listed: set[str]) -> list[_Entry]:
    entries = [_Entry(Kind.CHAPTER, "Cards")]
    section = ""
    for line, following in pairwise([*(line.text for line in lines), ""]):
        may_name = len(line) <= _LONGEST_NAME and not _BULLET.match(line)
        # A keyword's entry is shaped like a card's, but has no type line.
        is_keyword = "keywords" in section and is_title(line) and not _BULLET.match(following)
        if may_name and _TYPE_LINE.match(following):
            entries.append(_Entry(Kind.CARD, line))
        elif line.lower() in listed or _CARDS_HEADING.fullmatch(line):
            entries.append(_Entry(Kind.CHAPTER, line))
            section = line.lower()
        elif may_name and is_keyword:
            entries.append(_Entry(Kind.CARD, line))
        else:
            entries[-1].add(line)
    return entries


def _passages(entries: list[_Entry]) -> Iterator[Passage]:
    """A name that has several entries, one for each colour, is one card."""
    merged: dict[str, tuple[str | None, _Entry]] = {}
    chapter = None
    for entry in entries:
        blank = _Entry(entry.kind, entry.title)
        if entry.kind is Kind.CHAPTER:
            chapter = slug(entry.title)
            merged.setdefault(chapter, (None, blank))[1].blocks += entry.blocks
        else:
            _, card = merged.setdefault(card_id(entry.title), (chapter, blank))
            card.blocks += _with_run_in_note_apart(entry)
    filled = {parent for parent, _ in merged.values()}
    for id_, (parent, entry) in merged.items():
        if entry.kind is Kind.CARD:
            yield Passage(id_, parent, entry.kind, entry.title, _numbered(entry.blocks))
        elif entry.blocks or id_ in filled:
            yield Passage(id_, None, entry.kind, entry.title, tuple(entry.blocks))


def _with_run_in_note_apart(card: _Entry) -> list[Block]:
    """A card calls itself "this", so a sentence that opens with its name is a note."""
    if not card.blocks or card.blocks[0].style is not Style.PARAGRAPH:
        return card.blocks
    text, *notes = card.blocks
    opening = rf"(?:When )?{re.escape(card.title)}(?!\w)|This card can\b"
    own, *run_in = re.split(rf"(?:(?<=[.\"”\d])|(?<=again)) (?={opening})", text.text, maxsplit=1)
    return [Block(Style.PARAGRAPH, own), *(Block(Style.BULLET, note) for note in run_in), *notes]


def _numbered(blocks: list[Block]) -> tuple[Block, ...]:
    text = [block for block in blocks if block.style is Style.PARAGRAPH]
    notes = (block.text for block in blocks if block.style is Style.BULLET and block.text)
    return (*text, *(Block(Style.STEP, note, number) for number, note in enumerate(notes, 1)))
