"""What can be true of an object for a time, through a continuous or a resolved effect."""

from dataclasses import dataclass
from enum import StrEnum

from engine.kravestorm.vocabulary.phrases import Amount, Selector
from engine.kravestorm.vocabulary.words import Damage, Keyword, Stat


@dataclass(frozen=True, eq=False)
class Gets:
    stat: Stat
    amount: Amount


class Decree(StrEnum):
    """A prohibition (2.2.1), or a permission that overrides a rule (2.1)."""

    CANNOT_ATTACK = "cannot attack"
    CANNOT_READY = "cannot ready"
    CANNOT_DRAW = "cannot draw"
    CANNOT_BE_ACTIVATED = "cannot be activated"
    CANNOT_BE_BURIED = "cannot be buried"
    CANNOT_BE_DEALT_DAMAGE = "cannot be dealt damage"
    CANNOT_BE_DESTROYED = "cannot be destroyed"
    CANNOT_BE_EXHAUSTED = "cannot be Exhausted"
    CANNOT_BE_HEALED = "cannot be healed"
    CANNOT_BE_NEGATED = "cannot be negated"
    CANNOT_BE_PLAYED = "cannot be played"
    CANNOT_BE_REROLLED = "cannot be rerolled"
    CANNOT_BE_RETURNED = "cannot be returned"
    CANNOT_BE_TARGETED = "cannot be targeted"
    ETHOS_NEGATED = "has its Ethos negated"
    CAN_ATTACK_UNREADY = "can attack in any position"
    CAN_BE_PLAYED_IN_RESPONSE = "can be played in response"
    CAN_IGNORE_NAMES = "can share a name"
    CAN_IGNORE_CAPACITY = "can enter a full Garrison"
    ENTERS_EXHAUSTED = "enters Exhausted"


class Taking(StrEnum):
    EXTRA = "extra"  # or less, by a negative amount
    HALF = "half"
    DOUBLE = "double"
    AT_MOST = "at most"


@dataclass(frozen=True, eq=False)
class Takes:
    how: Taking
    amount: Amount = 0
    #: None is damage of either kind.
    damage: Damage | None = None


@dataclass(frozen=True, eq=False)
class Shield:
    """Prevents or redirects an amount of damage, and is used up in doing so."""

    amount: Amount
    redirect_to: Selector | None = None


@dataclass(frozen=True, eq=False)
class NextDamage:
    amount: Amount


#: A keyword among the modifiers is one gained.
Modifier = Gets | Keyword | Decree | Takes | Shield | NextDamage
