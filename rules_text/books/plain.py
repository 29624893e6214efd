"""Reads a plain-language edition: a Markdown file for each chapter, in `books/<game>/`.

A heading is an id and a title. Under it come paragraphs, bullets, numbered steps and examples,
then fields: `:asks:` (separated by `|`), `:see:`, `:restates:`, `:inert:`, `:mistaken:` and
`:flag:`, which alone may be repeated.
What is indented, fields included, belongs to the step or bullet above it.
"""

import re
from functools import cache
from typing import Any

from rules_text.books.metadata import BOOKS, About, about
from rules_text.model import (
    Block,
    Edition,
    Item,
    Kind,
    Layer,
    Passage,
    Style,
    covers,
    directly_over,
)

_HEADING = re.compile(r"^(#+) (\S+) (.+)$", re.MULTILINE)
_FIELD = re.compile(r":(asks|see|restates|inert|title|flag|mistaken): (.+)")
_STEP = re.compile(r"(\d+)\. (.+)")
_BULLET = re.compile(r"- (?:\((\d+)\) )?(.+)")
_EXAMPLE = re.compile(r"Example(?: \d+)?:")
_INDENT = 2


@cache
def plain_edition(game: str) -> Edition:
    passages: dict[str, Passage] = {}
    chapter = None
    for path in sorted((BOOKS / game).glob("[0-9]*.md")):
        _, *pieces = _HEADING.split(path.read_text(encoding="utf-8"))
        for start in range(0, len(pieces), 4):
            marks, passage_id, title, body = pieces[start : start + 4]
            if marks == "#":
                chapter, parent, kind = passage_id, None, Kind.CHAPTER
            elif passage_id[0].isalpha() and "(" not in passage_id:
                parent, kind = chapter, Kind.CARD
            else:
                parent = _parent(passage_id, passages)
                kind = _kind(passage_id, parent, about(game))
            passages[passage_id] = _passage(passage_id, parent, kind, title, body)
    return Edition(about(game).edition, Layer.PLAIN, tuple(passages.values()))


def _parent(passage_id: str, earlier: dict[str, Passage]) -> str | None:
    """A rule of one part lies under the chapter of its hundreds digit, if there is one."""
    if above := directly_over(passage_id):
        return above
    chapter = passage_id[0]
    return chapter if chapter in earlier and covers(chapter, passage_id) else None


def _kind(passage_id: str, parent: str | None, book: About) -> Kind:
    if "(" not in passage_id:
        return Kind.RULE
    if parent == "glossary":
        return Kind.GLOSSARY
    return Kind.KEYWORD if parent in book.keyword_rules else Kind.TERM


def _passage(passage_id: str, parent: str | None, kind: Kind, title: str, body: str) -> Passage:
    blocks: list[Block] = []
    fields: dict[str, dict[str, Any]] = {passage_id: {}}
    step = passage_id
    for line in filter(None, body.splitlines()):
        text = line.lstrip(" ")
        depth = (len(line) - len(text)) // _INDENT
        if field := _FIELD.match(text):
            _add_field(fields.setdefault(step if depth else passage_id, {}), field[1], field[2])
        else:
            blocks.append(block := _block(text, depth))
            step = f"{passage_id}({block.cited_as})" if block.cited_as else step
    own = fields.pop(passage_id)
    items = tuple(Item(id_, **its) for id_, its in fields.items())
    return Passage(passage_id, parent, kind, title, tuple(blocks), items=items, **own)


def _add_field(fields: dict[str, Any], name: str, value: str) -> None:
    if name == "flag":
        fields["flags"] = (*fields.get("flags", ()), value)
    else:
        fields[name] = tuple(filter(None, value.split(" | "))) if name == "asks" else value


def _block(text: str, depth: int) -> Block:
    if step := _STEP.match(text):
        return Block(Style.STEP, step[2], int(step[1]), depth)
    if bullet := _BULLET.match(text):
        return Block(Style.BULLET, bullet[2], int(bullet[1]) if bullet[1] else None, depth)
    return Block(Style.EXAMPLE if _EXAMPLE.match(text) else Style.PARAGRAPH, text, depth=depth)


@cache
def _citations(game: str) -> frozenset[str]:
    edition = plain_edition(game)
    return frozenset([*(chapter.id for chapter in edition.children(None)), *edition.citations()])


def is_rule(game: str, citation: str) -> bool:
    return citation in _citations(game)


def similar_rules(game: str, citation: str) -> list[str]:
    """What a citation that does not exist may have been meant for: its would-be siblings."""
    parent = directly_over(citation)
    siblings = sorted(known for known in _citations(game) if not parent or covers(parent, known))
    return siblings or sorted(_citations(game))
