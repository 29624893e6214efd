"""The statements that all games share, as data. A game's own derive from the bases here."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from fractions import Fraction
from typing import Any, NamedTuple

from lark import Token


class AbilityLine:
    """A line under a `card`."""


class BoardLine:
    """A line under a `player`."""


class TableLine(BoardLine):
    """A board line that belongs to no player, wherever it stands."""


class ActionNode:
    #: Who acts, if anyone does.
    actor: str | None = None


class Fact:
    """Something that can be expected."""


class Ref(NamedTuple):
    """A card by its name or label, a player, or something that a game names in its own words."""

    place: Token
    name: str | None = None
    player: str | None = None
    special: str | None = None
    copy: int | None = None
    effect: int | None = None


UNKNOWN = "unknown"


class Header(NamedTuple):
    """`game`, `use`, `scenario`, `question`, `ruling`, `tags`, `reading` or `player`."""

    keyword: str
    values: tuple[Token, ...]


class CardHead(NamedTuple):
    name: Token
    properties: Any


class Turn(NamedTuple):
    player: Token
    step: Any


class Act(NamedTuple):
    action: ActionNode


class Response(NamedTuple):
    player: str | None
    window: Ref | None
    #: None is a pass.
    action: ActionNode | None
    #: Written `given the chance`: it holds up no later line, and need not be used.
    may_lapse: bool = False


class Choice(NamedTuple):
    """An answer for the next decision of type `kind` that `player`, or luck, makes."""

    player: str | None
    kind: type
    answer: Any
    #: Something more that the game lets a choice declare.
    rider: Any = None
    may_lapse: bool = False


class Choices(NamedTuple):
    """One line that answers several decisions, one after another."""

    choices: tuple[Choice, ...]


class Expectation:
    """An `expect` line."""


@dataclass(frozen=True, eq=False)
class Always(Expectation):
    facts: tuple[Fact, ...]


@dataclass(frozen=True, eq=False)
class WhilePending(Always):
    #: The window that it waits for, if not the next priority.
    window: Ref | None = None


@dataclass(frozen=True, eq=False)
class Sometimes(Expectation):
    facts: tuple[Fact, ...]
    #: None is `possibly`.
    chance: Fraction | None = None


@dataclass(frozen=True, eq=False)
class Refused(Expectation):
    rules: tuple[Token, ...]


@dataclass(frozen=True, eq=False)
class Outcomes(Expectation):
    count: int


@dataclass(frozen=True, eq=False)
class Cited(Fact):
    """Any of `rules` is cited, or none is; with `before`, ahead of that rule."""

    rules: tuple[Token, ...]
    wanted: bool = True
    before: Token | None = None


#: The lines of a script that are played, and not judged.
Played = Act | Response | Choices


def parts_of(node: object) -> Sequence[Any]:
    """The answers of a line that gives several, as `roll 7, 18` does, or else just the line."""
    return node.choices if isinstance(node, Choices) else [node]


def rules_in(node: object) -> Iterator[Token]:
    """The rules that an expectation names."""
    if isinstance(node, Refused):
        yield from node.rules
    for fact in getattr(node, "facts", ()):
        if isinstance(fact, Cited):
            yield from filter(None, (*fact.rules, fact.before))
