"""What card text tells players to do. Fields stand in the order that the text has them."""

from __future__ import annotations

from dataclasses import dataclass
from enum import StrEnum
from typing import Any

from engine.fab.vocabulary.phrases import Amount, Condition, Description, Pattern, Selector
from engine.kernel import Instruction


class Duration(StrEnum):
    TURN = "this turn"
    CHAIN = "this chain"
    LINK = "this link"
    YOUR_NEXT_TURN = "until your next turn"
    THEIR_NEXT_TURN = "until the end of their next turn"
    TRIGGERED = "until it triggers"
    SOURCE = "while this is in the arena"


class Trait(StrEnum):
    """What a continuous effect changes. Those of objects are in the order of their stages."""

    BECOMES = "becomes"
    NAME = "name"
    LOSES_COLORS = "loses colors"
    WORDS = "words"
    LOSES = "loses"
    ABILITY = "ability"
    SET_BASE = "base"
    HALVE_BASE = "halved"
    PLUS = "plus"
    COST = "cost"
    #: A change to the rules, named by its `Rule`.
    RULE = "rule"


class Rule(StrEnum):
    FROZEN = "is frozen"
    CANNOT_PLAY = "cannot be played"
    CANNOT_PITCH = "cannot be pitched"
    CANNOT_DEFEND = "cannot defend"
    NO_COUNTERS = "cannot get counters"
    FROM_BANISHED = "can be played from the banished zone"
    AS_INSTANT = "can be played as an instant"
    WINS_LIFE_TIES = "wins ties on life"
    EXTRA_POWER = "gains extra power"


@dataclass(frozen=True, eq=False)
class Modifier:
    trait: Trait
    #: The stat, name, words, ability, keyword or rule that the trait needs.
    detail: Any = None
    amount: Amount = 0
    sign: int = 1


@dataclass(frozen=True, eq=False)
class Lasting(Instruction):
    subject: Selector
    modifiers: tuple[Modifier, ...]
    duration: Duration = Duration.TURN
    #: It applies only while this holds, with `it` as the object.
    condition: Condition | None = None


@dataclass(frozen=True, eq=False)
class Next(Instruction):
    """An effect for the next object that fits (6.2.4)."""

    description: Description
    #: What makes an object the next: "play" (or activate), "boost" or "defend".
    occasion: str
    modifiers: tuple[Modifier, ...]
    duration: Duration = Duration.TURN
    #: Only an attack made with this.
    weapon: Selector | None = None
    #: Once it applies, it lasts only for the chain link.
    for_its_link: bool = False


@dataclass(frozen=True, eq=False)
class Delayed(Instruction):
    when: Pattern
    then: Instruction
    once: bool = True
    duration: Duration = Duration.TURN


@dataclass(frozen=True, eq=False)
class Replacing(Instruction):
    """Generates a `Replacement`."""

    replacement: Any
    duration: Duration = Duration.TURN


@dataclass(frozen=True, eq=False)
class Shield(Instruction):
    amount: Amount
    kind: str | None
    shielded: Selector


@dataclass(frozen=True, eq=False)
class As(Instruction):
    """Heroes carry out an instruction, or other objects deal damage, or gain or lose life."""

    agents: Selector
    then: Instruction


@dataclass(frozen=True, eq=False)
class ForEach(Instruction):
    things: Selector
    then: Instruction


@dataclass(frozen=True, eq=False)
class Either(Instruction):
    options: tuple[Instruction, ...]


@dataclass(frozen=True, eq=False)
class Repeat(Instruction):
    amount: Amount
    then: Instruction


@dataclass(frozen=True, eq=False)
class Count(Instruction):
    """Fix an amount as `that much`."""

    amount: Amount


@dataclass(frozen=True, eq=False)
class Move(Instruction):
    #: "banish", "charge", "destroy", "discard", "pitch" or "put".
    verb: str
    cards: Selector
    #: For "put": a zone, "arena", "top", "bottom", or a place in the deck counted from 1.
    to: str | int = ""
    face_down: bool = False


@dataclass(frozen=True, eq=False)
class Do(Instruction):
    """Something done to each of some objects, such as "tap" or "sharpen"."""

    verb: str
    things: Selector


@dataclass(frozen=True, eq=False)
class Draw(Instruction):
    amount: Amount


@dataclass(frozen=True, eq=False)
class Opt(Instruction):
    amount: Amount


@dataclass(frozen=True, eq=False)
class Simple(Instruction):
    #: "shuffle", "transcend", "the crowd cheers you", "name a card", "name a living legend",
    #: "choose a color" or "attack".
    words: str


@dataclass(frozen=True, eq=False)
class Create(Instruction):
    batch: tuple[tuple[Amount, str], ...]
    #: Whose they are, if not the creator's.
    heroes: Selector | None = None
    #: "in your hand" or "in an exposed zone".
    where: str | None = None
    counters: tuple[Amount, str] | None = None


@dataclass(frozen=True, eq=False)
class Deal(Instruction):
    amount: Amount
    #: "arcane", "physical" or None.
    kind: str | None
    things: Selector
    #: It is a hit-event (7.5.5).
    hits: bool = False


@dataclass(frozen=True, eq=False)
class Asset(Instruction):
    #: "gain", "lose", "pay" or "pay up to".
    verb: str
    amount: Amount
    #: "life", "resources", "chi" or "action points".
    kind: str = "resources"


@dataclass(frozen=True, eq=False)
class Counters(Instruction):
    #: None removes all.
    amount: Amount | None
    #: Such as "+1 power" or "steam"; None is every kind.
    kind: str | None
    things: Selector
    adding: bool = True


@dataclass(frozen=True, eq=False)
class Transform(Instruction):
    cards: Selector
    into: Selector
