"""Board lines, actions and facts as data."""

from dataclasses import dataclass, field
from typing import Any, NamedTuple

from lark import Token

from scenario_dsl.syntax.nodes import AbilityLine, ActionNode, BoardLine, Fact, Ref, TableLine


class Detail(NamedTuple):
    """A property of a card, or its state: `hp 3`, `wasted`."""

    name: str
    value: Any
    place: Token


class Entry(NamedTuple):
    """Cards in a row of the board. Without a name they are unknown."""

    place: Token
    name: str | None
    copies: int = 1
    label: Token | None = None
    details: tuple[Detail, ...] = ()


@dataclass(frozen=True, eq=False)
class Row(BoardLine):
    """A board line. `what` is its keyword; what follows is cards, or else a `value`."""

    what: str
    place: Token
    value: Any = None
    entries: tuple[Entry, ...] = ()
    host: Ref | None = None


@dataclass(frozen=True, eq=False)
class SharedRow(Row, TableLine):
    """A board line that belongs to no player."""


@dataclass(frozen=True, eq=False)
class Text(AbilityLine):
    label: Token
    ability: Any


class PileRef(NamedTuple):
    player: str | None
    zone: str


@dataclass(frozen=True)
class ActionLine(ActionNode):
    """An action line. `clauses` holds its parts by their keywords."""

    verb: str
    actor: str | None = None
    card: Ref | None = None
    clauses: dict[str, Any] = field(default_factory=dict)


@dataclass(frozen=True, eq=False)
class BoardFact(Fact):
    """A fact about the board; `test` names the method of `Facts` that judges it."""

    test: str
    arguments: tuple[Any, ...] = ()
    negated: bool = False
