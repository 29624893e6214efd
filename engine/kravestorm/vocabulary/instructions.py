"""What card text tells players to do. Fields stand in the order that the text has them."""

from __future__ import annotations

from dataclasses import dataclass
from enum import StrEnum
from functools import lru_cache

from engine.kernel import Instruction, Steps, parts_of
from engine.kravestorm.vocabulary.phrases import (
    Amount,
    Condition,
    Decree,
    Modifier,
    Named,
    Selector,
)
from engine.kravestorm.vocabulary.words import Happening, Position, Zone

#: The type of a generic symbol in a cost, and of Nekthar that pays only for those.
GENERIC = ""


@dataclass(frozen=True)
class Nekthar:
    """`1 + 2 Brone`, as a cost or as what is produced."""

    amounts: tuple[tuple[str, int], ...] = ()
    #: The type in which X is paid, if the cost has an X.
    x: str | None = None

    @property
    def total(self) -> int:
        return sum(count for _, count in self.amounts)

    def __str__(self) -> str:
        parts = [f"{count} {kind}".strip() for kind, count in self.amounts if count]
        if self.x is not None:
            parts.append(f"X {self.x}".strip())
        return " + ".join(parts) or "0"


@dataclass(frozen=True, eq=False)
class Costs(Instruction):
    """What stands in the brackets of an activated ability or, as an instruction, `pay 2`."""

    exhaust: bool = False
    pay: Nekthar = Nekthar()
    discard: int = 0
    bury: int = 0
    lose_hp: int = 0
    destroy_this: bool = False

    @property
    def is_free(self) -> bool:
        return vars(self) == vars(Costs())


class Verb(StrEnum):
    ACTIVATE = "activate"
    BURN = "burn"
    BURY = "bury"
    COPY = "copy"
    DESTROY = "destroy"
    DISCARD = "discard"
    DRAW = "draw"
    FLIP = "flip"
    FORECAST = "forecast"
    HEAL = "heal"
    HIJACK = "hijack"
    LOOK = "look at"
    LOSE_HP = "take HP from"
    NEGATE = "negate"
    OPEN_WINDOW = "open a Reaction Window"
    PLAY = "play"
    RECOIL = "deal Recoil Damage to"
    REMOVE = "remove"
    REROLL = "reroll"
    RETURN = "return"
    REVEAL = "reveal"
    SEARCH = "search for"
    SECOND_SIGHT = "use Second Sight on"
    SHUFFLE = "shuffle"
    TRIGGER = "trigger the Ethos of"


@dataclass(frozen=True, eq=False)
class Do(Instruction):
    """A verb that needs no more than a subject and an amount."""

    verb: Verb
    subject: Selector = Named.YOU
    amount: Amount = 1
    #: `even if it cannot ...` (2.2.1). A reader gives the prohibition, which `validated` checks.
    overriding: bool | Decree = False
    #: Whose Hand the text returns it to, or whose Deck it shuffles, if it says.
    whose: Selector | None = None

    @property
    def discards_its_subject(self) -> bool:
        """`discard it` has a subject and no amount; `it discards 2` has both."""
        if isinstance(self.subject, Named):
            return self.amount == 0
        return self.subject.zone is Zone.HAND


@dataclass(frozen=True, eq=False)
class Discard(Instruction):
    """`its owner discards a Kraver`, as worded. `validated` makes a `Do` of it."""

    cards: Selector
    by: Selector | None = None


@dataclass(frozen=True, eq=False)
class Deal(Instruction):
    amount: Amount
    subject: Selector
    spillover: bool = False
    divided: bool = False


@dataclass(frozen=True, eq=False)
class Turn(Instruction):
    """Ready, exhaust, waste or overdose."""

    subject: Selector
    position: Position
    overriding: bool | Decree = False


@dataclass(frozen=True, eq=False)
class Deploy(Instruction):
    subject: Selector
    position: Position = Position.READY


@dataclass(frozen=True, eq=False)
class Move(Instruction):
    subject: Selector
    zone: Zone
    bottom: bool = False
    #: Whose zone the text names, if it does.
    whose: Selector | None = None


@dataclass(frozen=True, eq=False)
class Relocate(Instruction):
    subject: Selector
    #: From the left, starting at 1; -1 is the rightmost, and None is the controller's choice.
    place: int | None = None


@dataclass(frozen=True, eq=False)
class Attach(Instruction):
    subject: Selector
    host: Selector


@dataclass(frozen=True, eq=False)
class Control(Instruction):
    subject: Selector
    this_turn: bool = False


@dataclass(frozen=True, eq=False)
class Produce(Instruction):
    amount: Amount
    kind: str = GENERIC


@dataclass(frozen=True, eq=False)
class Apply(Instruction):
    """`gets`, `gains`, `cannot`, `takes`, `prevent` and the like."""

    subject: Selector
    modifiers: tuple[Modifier, ...]
    this_turn: bool = False
    #: `while ...`: it ends once this is false.
    condition: Condition | None = None
    permanently: bool = False

    @property
    def states_a_duration(self) -> bool:
        return self.this_turn or self.permanently or self.condition is not None


@dataclass(frozen=True, eq=False)
class Row:
    """One range of a roll; an end that is None is open."""

    low: int | None
    high: int | None
    then: Instruction | Position

    def covers(self, result: int) -> bool:
        above = self.low is None or self.low <= result
        return above and (self.high is None or result <= self.high)


@dataclass(frozen=True, eq=False)
class RollDie(Instruction):
    rows: tuple[Row, ...]
    #: A Status Roll (18.3), whose rows give positions.
    status: bool = False


@dataclass(frozen=True, eq=False)
class When:
    happening: Happening
    #: None is anything.
    subject: Selector | None = None


@dataclass(frozen=True, eq=False)
class Later(Instruction):
    """A delayed instruction (28.7.4)."""

    when: When
    then: Instruction


@dataclass(frozen=True, eq=False)
class Group(Steps):
    at_once: bool = False


_VERBS: dict[type, str] = {
    Apply: "affect",
    Attach: "attach",
    Control: "take control of",
    Deal: "deal damage to",
    Deploy: "deploy",
    Move: "move",
    Relocate: "relocate",
}


def verb_of(text: Instruction) -> str:
    """What an instruction does to its subject, in words that follow "to"."""
    if isinstance(text, Turn):
        return f"make {text.position}"
    return text.verb if isinstance(text, Do) else _VERBS[type(text)]


@lru_cache(maxsize=1024)
def words_in(text: object) -> frozenset[StrEnum]:
    """Its fixed words, such as `it`. A card's name that is spelt like one is not among them."""
    return frozenset(part for part in parts_of(text) if isinstance(part, StrEnum))
