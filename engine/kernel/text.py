"""The shapes that card text has in every game. Each game fills them with its own words.

Card text is frozen, and each piece is equal only to itself: two abilities that read alike are still
two abilities.
"""

from collections.abc import Iterator
from dataclasses import dataclass, is_dataclass
from typing import Any, Generic, TypeVar

#: What each game has of its own: events to watch for, costs, selectors, modifiers and conditions.
When = TypeVar("When")
Costs = TypeVar("Costs")
Subject = TypeVar("Subject")
Modifier = TypeVar("Modifier")
Condition = TypeVar("Condition")


class Instruction:
    pass


@dataclass(frozen=True, eq=False)
class Steps(Instruction):
    parts: tuple[Instruction, ...]


@dataclass(frozen=True, eq=False)
class May(Instruction):
    then: Instruction


@dataclass(frozen=True, eq=False)
class If(Instruction):
    #: One of the game's own conditions.
    condition: Any
    then: Instruction
    otherwise: Instruction | None = None


@dataclass(frozen=True, eq=False)
class Comparison:
    """Of two of the game's own amounts."""

    left: Any
    relation: str
    right: Any


class Ability:
    pass


@dataclass(frozen=True, eq=False)
class Activated(Ability, Generic[Costs]):
    costs: Costs
    then: Instruction


@dataclass(frozen=True, eq=False)
class Triggered(Ability, Generic[When]):
    when: When
    then: Instruction


@dataclass(frozen=True, eq=False)
class Replacement(Ability, Generic[When]):
    when: When
    then: Instruction


@dataclass(frozen=True, eq=False)
class Continuous(Ability, Generic[Subject, Modifier, Condition]):
    subject: Subject
    modifier: Modifier
    condition: Condition | None = None


def parts_of(text: object) -> Iterator[object]:
    """A piece of card text and all that is in it, in the order of its fields."""
    yield text
    if is_dataclass(text):
        text = tuple(getattr(text, name) for name in text.__dataclass_fields__)
    if isinstance(text, tuple):
        for part in text:
            yield from parts_of(part)
