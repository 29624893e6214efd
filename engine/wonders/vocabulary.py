"""Cards as data. Fields stand in the order that card text has them."""

from __future__ import annotations

import builtins
from dataclasses import dataclass
from enum import StrEnum
from typing import TypeVar

from engine.kernel import Comparison as Comparison
from engine.kernel import If as If
from engine.kernel import Instruction as Instruction
from engine.kernel import May as May
from engine.kernel import Steps as Steps

T = TypeVar("T")


class CardType(StrEnum):
    WONDER = "wonder"
    LAND = "land"
    ITEM = "item"
    SPELL = "spell"


class Keyword(StrEnum):
    """Those that the chapter shows at work."""

    ATTUNED = "attuned"
    DEATHSTRIKE = "deathstrike"
    FLYING = "flying"


class Moment(StrEnum):
    PLAY = "On Play"
    ATTACK = "On Attack"
    DEFENSE = "On Defense"
    BATTLE = "On Battle"
    WIN = "On Win"
    TIE = "On Tie"
    LOSS = "On Loss"
    END_OF_BATTLE = "End of Battle"
    DESTROYED = "On Destroyed"
    SEIZE = "On Seize"
    ROUND_START = "On Round Start"
    ROUND_END = "On Round End"
    TURN_END = "On Turn End"


class Duration(StrEnum):
    TURN = "this turn"
    ROUND = "this round"
    END_OF_ROUND = "until end of round"
    LASTING = "from now on"


# Objects


class Named(StrEnum):
    THIS = "this"
    IT = "it"
    YOU = "you"
    OPPONENT = "your opponent"
    PLAYERS = "each player"
    TOP_CARD = "the top card of your deck"


class Quantifier(StrEnum):
    TARGET = "target"
    ONE = "a"
    #: Those there now.
    EACH = "each"
    #: For an effect that lasts, also those that come later.
    ALL = "all"


@dataclass(frozen=True, eq=False)
class Phrase:
    quantifier: Quantifier
    #: Any of "other", "friendly", "enemy", "tapped", "untapped" and "core".
    filters: frozenset[str] = frozenset()
    orbital: str | None = None
    #: Empty for any card.
    types: frozenset[CardType] = frozenset()
    #: "here", "hand", "abyss" or a realm's number; None is any realm.
    where: str | int | None = None
    power: tuple[str, int] | None = None


Selector = Named | Phrase


@dataclass(frozen=True, eq=False)
class RoundNumber:
    pass


@dataclass(frozen=True, eq=False)
class NumberOf:
    cards: Phrase


@dataclass(frozen=True, eq=False)
class PowerOf:
    card: Named


@dataclass(frozen=True, eq=False)
class StonesOf:
    player: Named


Amount = int | RoundNumber | NumberOf | PowerOf | StonesOf


@dataclass(frozen=True, eq=False)
class TookLastTurn:
    pass


@dataclass(frozen=True, eq=False)
class DidSo:
    pass


Condition = Comparison | TookLastTurn | DidSo


# What lasts


class Trait(StrEnum):
    POWER = "power"
    POWER_EQUALS = "power equals"
    COST = "cost"
    NULLIFIED = "nullified"
    CANNOT_ATTACK = "cannot attack"
    KEYWORD = "keyword"
    STONE = "stone"
    LINK = "link"
    PLAYS_FROM_DECK = "plays from deck"


@dataclass(frozen=True, eq=False)
class Lasting:
    subject: Selector
    trait: Trait
    amount: Amount = 0
    sign: int = 1
    #: The keyword, the orbital, or the one realm ("here" or a number) that a ban is for.
    detail: str | int | None = None


# Instructions


@dataclass(frozen=True, eq=False)
class Later(Instruction):
    moment: Moment
    then: Instruction


@dataclass(frozen=True, eq=False)
class Apply(Instruction):
    lasting: Lasting
    duration: Duration = Duration.LASTING


@dataclass(frozen=True, eq=False)
class ForPlayer(Instruction):
    players: Selector
    #: "draw", "discard", "energy", "actions" or "free attacks".
    verb: str
    amount: Amount


@dataclass(frozen=True, eq=False)
class Do(Instruction):
    #: "destroy", "return", "tap" or "untap".
    verb: str
    cards: Selector


@dataclass(frozen=True, eq=False)
class Move(Instruction):
    cards: Selector
    #: "adjacent", "here" or a realm's number.
    to: str | int


@dataclass(frozen=True, eq=False)
class PutCounters(Instruction):
    count: int
    value: int
    cards: Selector


@dataclass(frozen=True, eq=False)
class AddStone(Instruction):
    where: str | int


@dataclass(frozen=True, eq=False)
class StartAttack(Instruction):
    #: None leaves the realm to the player.
    where: str | int | None


@dataclass(frozen=True, eq=False)
class PlayCard(Instruction):
    card: Selector
    free: bool = False
    as_from_hand: bool = False


# Abilities


class Ability:
    pass


@dataclass(frozen=True, eq=False)
class Effect(Ability):
    """What a spell does."""

    then: Instruction


@dataclass(frozen=True, eq=False)
class Triggered(Ability):
    moment: Moment
    then: Instruction
    round: int | None = None
    #: What "whenever" watches. Without one, it is about the card itself or its realm.
    subject: Selector | None = None


@dataclass(frozen=True, eq=False)
class Activated(Ability):
    then: Instruction
    tap: bool = False
    sacrifice: bool = False
    energy: int = 0
    discard: int = 0
    free: bool = False
    harvest: bool = False


@dataclass(frozen=True, eq=False)
class Continuous(Ability):
    lasting: Lasting
    condition: Condition | None = None


@dataclass(frozen=True, eq=False)
class Replacement(Ability):
    subject: Selector
    #: "be destroyed" or "draw".
    would: str
    then: Instruction


@dataclass(frozen=True, eq=False)
class CardDefinition:
    name: str
    type: CardType
    cost: int = 0
    power: int = 0
    orbital: str | None = None
    core: bool = False
    keywords: frozenset[Keyword] = frozenset()
    #: Keywords that another chapter defines, and that therefore do nothing here.
    undefined: tuple[str, ...] = ()
    abilities: tuple[Ability, ...] = ()

    def text(self, kind: builtins.type[T]) -> list[T]:
        return [ability for ability in self.abilities if isinstance(ability, kind)]
