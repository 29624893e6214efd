"""Definitions that are run together in a paragraph: "Term – meaning. Next Term: meaning."."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from rules_text.model.citations import slug
from rules_text.model.passages import Block, Kind, Passage, Style
from rules_text.readers.blocks import read_blocks
from rules_text.readers.wording import SEPARATOR, is_title, split_overrun

_TERM = re.compile(rf"(?:^|(?<=[.:] )|(?<=\.[”\")] ))(?!Example)([A-Z][^.:,]{{0,50}}?){SEPARATOR}")


@dataclass(frozen=True)
class Definition:
    term: str
    meaning: str


def _terms(text: str) -> list[re.Match[str]]:
    return [match for match in _TERM.finditer(text) if is_title(match[1])]


def starts_with_term(text: str) -> bool:
    match = _TERM.match(text)
    return match is not None and is_title(match[1])


def read_definitions(paragraphs: list[str]) -> tuple[list[Definition], str]:
    """The definitions in paragraphs that start with one, and any general text after the last."""
    text = " ".join(paragraphs)
    if not starts_with_term(text):
        return [], text
    terms = _terms(text)
    ends = [*(match.start() for match in terms[1:]), len(text)]
    meanings = [text[match.end() : end].strip() for match, end in zip(terms, ends, strict=True)]
    meanings[-1], general = split_overrun(meanings)
    return [Definition(m[1], meaning) for m, meaning in zip(terms, meanings, strict=True)], general


def as_entries(definitions: list[Definition], parent: str, kind: Kind) -> list[Passage]:
    """A term that is defined twice is one entry with both meanings."""
    by_name: dict[str, list[Definition]] = {}
    for definition in definitions:
        # "Burn X" is cited as `burn`, whatever its amount.
        by_name.setdefault(slug(definition.term.removesuffix(" X")), []).append(definition)
    return [
        Passage(
            f"{parent}({name})",
            parent,
            kind,
            same[0].term,
            tuple(read_blocks([definition.meaning for definition in same])),
        )
        for name, same in by_name.items()
    ]


def set_apart(block: Block) -> Iterator[Block]:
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
