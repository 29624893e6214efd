"""Reads a plain-language edition: `books/<game>/book.toml` and a Markdown file a chapter.

A heading is an id and a title. Under it come paragraphs, bullets, numbered steps and examples,
then fields: `:asks:` (separated by `|`), `:see:`, `:restates:` and `:inert:`.
"""

import re
import tomllib
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from rules_text.citations import holder
from rules_text.model import Block, Edition, Kind, Layer, Passage, Style

BOOKS = Path(__file__).parent / "books"

_HEADING = re.compile(r"^(#+) (\S+) (.+)$", re.MULTILINE)
_FIELD = re.compile(r":(asks|see|restates|inert): (.+)")
_STEP = re.compile(r"(\d+)\. (.+)")
_EXAMPLE = re.compile(r"Example(?: \d+)?:")


@dataclass(frozen=True)
class About:
    """What `book.toml` says of a game."""

    title: str
    edition: str
    keyword_rules: list[str]
    aliases: dict[str, str]


def shipped_games() -> list[str]:
    return sorted(path.parent.name for path in BOOKS.glob("*/book.toml"))


@cache
def about(game: str) -> About:
    return About(**tomllib.loads((BOOKS / game / "book.toml").read_text(encoding="utf-8")))


@cache
def plain_edition(game: str) -> Edition:
    passages: dict[str, Passage] = {}
    for path in sorted((BOOKS / game).glob("[0-9]*.md")):
        _, *pieces = _HEADING.split(path.read_text(encoding="utf-8"))
        for start in range(0, len(pieces), 4):
            marks, passage_id, title, body = pieces[start : start + 4]
            parent = None if marks == "#" else _parent(passage_id)
            kind = _kind(passage_id, parent, about(game))
            passages[passage_id] = _passage(passage_id, parent, kind, title, body)
    return Edition(about(game).edition, Layer.PLAIN, tuple(passages.values()))


def _parent(passage_id: str) -> str:
    return holder(passage_id) if "(" in passage_id else passage_id.rpartition(".")[0]


def _kind(passage_id: str, parent: str | None, book: About) -> Kind:
    if parent is None:
        return Kind.CHAPTER
    if "(" not in passage_id:
        return Kind.RULE
    if parent == "glossary":
        return Kind.GLOSSARY
    return Kind.KEYWORD if parent in book.keyword_rules else Kind.TERM


def _passage(passage_id: str, parent: str | None, kind: Kind, title: str, body: str) -> Passage:
    blocks, fields = [], {}
    for line in filter(None, body.splitlines()):
        if field := _FIELD.match(line):
            fields[field[1]] = field[2]
        else:
            blocks.append(_block(line))
    asks = tuple(filter(None, fields.pop("asks", "").split(" | ")))
    return Passage(passage_id, parent, kind, title, tuple(blocks), asks, **fields)


def _block(line: str) -> Block:
    if step := _STEP.match(line):
        return Block(Style.STEP, step[2], int(step[1]))
    if line.startswith("- "):
        return Block(Style.BULLET, line[2:])
    return Block(Style.EXAMPLE if _EXAMPLE.match(line) else Style.PARAGRAPH, line)
