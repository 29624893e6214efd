"""Flesh and Blood's Comprehensive Rules.

The preface, the glossary and the acknowledgments reuse the chapters' numbers, and may stand in
the middle of the book. Once they are taken out, the rest is an ordinary book of numbered rules.
"""

import re
from collections.abc import Iterator
from dataclasses import replace
from itertools import pairwise

from rules_text.model.citations import slug
from rules_text.model.passages import Kind, Passage
from rules_text.readers import general
from rules_text.readers.glossary import GLOSSARY
from rules_text.readers.imprint import date_of, version_of
from rules_text.readers.lines import Line
from rules_text.readers.paragraphs import Layout, as_blocks
from rules_text.readers.reading import Reading, omission

_OWN_WORDS = ("Flesh and Blood", "card-pool", "combat chain")
_FEWEST_RULES = 20
_RULE = re.compile(r"\d\.\d+\.\d+[a-z]?\.? ")
_MATTER = re.compile(r"(?:\d+\.? )?(Preface|Glossary|Acknowledge?ments)", re.IGNORECASE)
_CHAPTER = re.compile(r"(\d+)\.? [A-Z]")
_TERM = re.compile(r"\d+\.[-–]1\.\d+ (.+)")
_KEYWORD = re.compile(r"8\.\d+\.\d+")
_LONGEST_NAME = 50  # characters


def recognises(lines: list[Line]) -> bool:
    text = " ".join(line.text for line in lines)
    rules = sum(bool(_RULE.match(line.text)) for line in lines)
    return rules >= _FEWEST_RULES and all(word in text for word in _OWN_WORDS)


def read(lines: list[Line]) -> Reading:
    parts, layout = _parts(lines), Layout.of(lines)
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


def _parts(lines: list[Line]) -> dict[str, list[Line]]:
    """A chapter's heading is known by the section "N.0 General" under it."""
    parts: dict[str, list[Line]] = {
        name: [] for name in ("front", "preface", "rules", GLOSSARY, "credits")
    }
    part = "front"
    for line, following in pairwise([*lines, Line(0, "")]):
        chapter = _CHAPTER.match(line.text)
        if matter := _MATTER.fullmatch(line.text):
            part = matter[1].lower() if matter[1].lower() in parts else "credits"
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
    is_name = len(name.text) <= _LONGEST_NAME and not re.search(r"[.:]", name.text)
    return replace(rule, title=name.text, blocks=tuple(meaning)) if is_name else rule


def _glossary(lines: list[Line], layout: Layout) -> Iterator[Passage]:
    terms: dict[str, tuple[str, list[Line]]] = {}
    lead: list[Line] = []
    meaning = lead
    for line in lines:
        if term := _TERM.fullmatch(line.text):
            meaning = terms.setdefault(slug(term[1]), (term[1], []))[1]
        else:
            meaning.append(line)
    if lines:
        yield Passage(GLOSSARY, None, Kind.CHAPTER, "Glossary", as_blocks(layout.paragraphs(lead)))
    for name, (title, text) in terms.items():
        blocks = as_blocks(layout.paragraphs(text))
        yield Passage(f"{GLOSSARY}({name})", GLOSSARY, Kind.GLOSSARY, title, blocks)
