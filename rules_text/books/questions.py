"""What a rulebook leaves unsettled, in words: `books/<game>/questions.toml`."""

import tomllib
from dataclasses import dataclass
from functools import cache
from typing import Any

from rules_text.books.plain import BOOKS

#: To be shown wherever readings are.
PROVENANCE = (
    "These readings are model-derived from the rulebook alone. "
    "They are not the publisher's rulings."
)


@dataclass(frozen=True)
class RuleQuestion:
    """A point on which the rules conflict or are silent, with readings that can be run."""

    id: str
    title: str
    rules: tuple[str, ...]
    problem: str
    #: What each reading says, by its name. The default is first.
    readings: dict[str, str]

    @property
    def default(self) -> str:
        return next(iter(self.readings))


@dataclass(frozen=True)
class Gap:
    """A smaller silence, which is always filled the same way."""

    id: str
    title: str
    rules: tuple[str, ...]
    taken_as: str


@cache
def rule_questions(game: str) -> dict[str, RuleQuestion]:
    """By id, in the order of the file; empty for a game without any."""
    return {fields["id"]: RuleQuestion(**fields) for fields in _tables(game, "question")}


@cache
def gaps(game: str) -> dict[str, Gap]:
    """By id, in the order of the file; empty for a game without any."""
    return {fields["id"]: Gap(**fields) for fields in _tables(game, "gap")}


def _tables(game: str, kind: str) -> list[dict[str, Any]]:
    path = BOOKS / game / "questions.toml"
    if not path.is_file():
        return []
    tables = tomllib.loads(path.read_text(encoding="utf-8")).get(kind, [])
    return [{**table, "rules": tuple(table["rules"])} for table in tables]
