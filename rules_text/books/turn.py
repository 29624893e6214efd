"""How a turn goes, for a new player: `books/<game>/turn.toml`."""

import tomllib
from dataclasses import dataclass
from functools import cache

from rules_text.books.plain import BOOKS


@dataclass(frozen=True)
class Part:
    rule: str
    title: str
    text: str


@dataclass(frozen=True)
class Procedure:
    rule: str  # the one that has the numbered steps
    title: str
    sums_up: list[str]  # sections that give the same procedure as separate rules


@dataclass(frozen=True)
class Turn:
    aim: str
    parts: list[Part]
    procedures: list[Procedure]


@cache
def turn_of(game: str) -> Turn | None:
    path = BOOKS / game / "turn.toml"
    if not path.is_file():
        return None
    tables = tomllib.loads(path.read_text(encoding="utf-8"))
    parts = [Part(**fields) for fields in tables["part"]]
    return Turn(tables["aim"], parts, [Procedure(**f) for f in tables.get("procedure", [])])
