"""Cards as data. Fields stand in the order that card text has them."""

from __future__ import annotations

from dataclasses import dataclass
from enum import StrEnum

from engine.kernel import Comparison as Comparison
from engine.kernel import If as If
from engine.kernel import Instruction as Instruction
from engine.kernel import May as May
from engine.kernel import Steps as Steps


class CardType(StrEnum):
    ROOM = "room"
    CHARACTER = "character"
    EVENT = "event"
    INTERRUPT = "interrupt"
    NANO = "nano enhancement"


class Stat(StrEnum):
    STR = "str"
    DEX = "dex"
    INT = "int"
    CON = "con"
    #: A room's Check Number.
    CHECK = "check"
    #: What is added to any damage that a character takes.
    DAMAGE = "damage"


class Moment(StrEnum):
    """What an Interrupt can wait for, as it follows the card that it is about."""

    PLAYED = "is played"
    BUILT = "is built"
    TARGETS = "targets a base"
    ATTACKS = "attacks"
    ENTERS = "enters a room"
    PASSES = "passes a check"
    FAILS = "fails a check"


class Timing(StrEnum):
    """When the text of a room, or of a Nano Enhancement, acts."""

    #: As the card is played; for a room, whenever an attacker is in it (room-effect-timing).
    EFFECT = "effect"
    BUILD = "on build"
    ENTRY = "on entry"
    PASS = "on pass"
    FAIL = "on fail"
    EXIT = "on exit"


class Duration(StrEnum):
    ROOM = "for this room"
    ROUND = "this round"
    LASTING = "while it is in play"


class Named(StrEnum):
    THIS = "this"
    IT = "it"
    ATTACKER = "the attacker"
    ATTACHED = "the attached character"
    ROOM = "the room"
    YOU = "you"
    DEFENDER = "the defender"


@dataclass(frozen=True, eq=False)
class Phrase:
    #: "target", "a" or "each".
    quantifier: str
    #: Alignments, and the types of characters and rooms, that it must all have.
    words: frozenset[str]
    #: A card type, "card", "player" or "opponent".
    noun: str
    #: "in the barracks", "in your base" or "in an opponent's base".
    where: str | None = None


Selector = Named | Phrase


@dataclass(frozen=True, eq=False)
class StatOf:
    stat: Stat
    card: Named


@dataclass(frozen=True, eq=False)
class NumberOf:
    things: Phrase


Amount = int | StatOf | NumberOf


@dataclass(frozen=True, eq=False)
class IsA:
    card: Named
    words: frozenset[str]


Condition = Comparison | IsA


@dataclass(frozen=True, eq=False)
class Modify(Instruction):
    cards: Selector
    stat: Stat
    amount: Amount
    #: 1 adds, -1 subtracts, and 0 sets.
    sign: int = 1
    duration: Duration = Duration.LASTING


@dataclass(frozen=True, eq=False)
class Deal(Instruction):
    amount: Amount
    cards: Selector


@dataclass(frozen=True, eq=False)
class Heal(Instruction):
    cards: Selector
    amount: Amount


@dataclass(frozen=True, eq=False)
class Do(Instruction):
    #: "destroy", "cancel", "to the front" or "to the back" (of the Barracks).
    verb: str
    cards: Selector


@dataclass(frozen=True, eq=False)
class ForPlayer(Instruction):
    players: Selector
    #: "draw" or "discard".
    verb: str
    amount: Amount


@dataclass(frozen=True, eq=False)
class Text:
    timing: Timing
    then: Instruction


@dataclass(frozen=True, eq=False)
class Continuous:
    modify: Modify
    condition: Condition | None = None


@dataclass(frozen=True, eq=False)
class PlayCondition:
    subject: Phrase
    moment: Moment
    #: "in your base" or "in an opponent's base".
    where: str | None = None


@dataclass(frozen=True, eq=False)
class TargetingRule:
    """How a Neutral character picks a base."""

    most: bool
    #: "points", "wounds", "cards in hand" or "rooms".
    measure: str
    #: What the rooms must be.
    words: frozenset[str] = frozenset()


@dataclass(frozen=True, eq=False)
class CardDefinition:
    name: str
    type: CardType
    #: A room's alignment and type, or a character's types.
    words: frozenset[str] = frozenset()
    #: A character's Attack Alignment symbols.
    attacks: tuple[str, ...] = ()
    #: A character's stats. A room has its check, and its `room_stat`.
    stats: tuple[tuple[Stat, int], ...] = ()
    room_stat: Stat | None = None
    texts: tuple[Text, ...] = ()
    continuous: tuple[Continuous, ...] = ()
    conditions: tuple[PlayCondition, ...] = ()
    targeting: TargetingRule | None = None
