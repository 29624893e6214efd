"""How card text names objects and amounts, and what can be true of an object for a time."""

from __future__ import annotations

from dataclasses import dataclass
from enum import StrEnum

from engine.kernel import Comparison
from engine.kravestorm.vocabulary.words import Damage, Keyword, Position, Stat, Zone


class Named(StrEnum):
    THIS = "this"
    IT = "it"
    YOU = "you"
    YOUR_CAPITAL = "your Capital"
    THE_ATTACK = "the attack"
    THE_ATTACKER = "the attacker"
    THE_DEFENDER = "the defender"
    THE_ATTACHED_CARD = "the attached card"
    THE_ROLL = "the roll"
    THE_ACTIVE_PLAYER = "the active player"
    ITS_CONTROLLER = "its controller"
    ITS_OWNER = "its owner"


class Noun(StrEnum):
    KRAVER = "Kraver"
    UPGRADE = "Upgrade"
    BARRIER = "Barrier"
    GARRISON_UPGRADE = "Upgrade-Garrison"
    NEKTHERY = "Nekthery"
    UPGRADE_NEKTHERY = "Upgrade-Nekthery"
    CAPITAL_NEKTHERY = "Capital-Nekthery"
    ALPHA_NEKTHERY = "Alpha Nekthery"
    PERMANENT = "permanent"
    CAPITAL = "Capital"
    CARD = "card"
    ACTION = "Action"
    WHISPER = "Whisper"
    PLAYER = "player"
    OPPONENT = "opponent"
    ATTACK = "attack"
    ROLL = "roll"
    EFFECT = "effect"
    EVENT = "pending event"


class Quantifier(StrEnum):
    ALL = "all"
    CHOSEN = "a"
    TARGET = "target"
    RANDOM = "a random"
    LEFTMOST = "the leftmost"
    RIGHTMOST = "the rightmost"
    TOP = "the top"  # of a Deck


class Side(StrEnum):
    FRIENDLY = "friendly"
    ENEMY = "enemy"


@dataclass(frozen=True, eq=False)
class Test:
    """`with hp <= 3`"""

    stat: Stat
    relation: str
    amount: Amount


@dataclass(frozen=True, eq=False)
class Phrase:
    """`up to 2 target other friendly "Avian" kravers in your hand with hp <= 3`"""

    noun: Noun
    quantifier: Quantifier = Quantifier.ALL
    count: Amount = 1
    up_to: bool = False
    exactly: bool = False
    other: bool = False
    side: Side | None = None
    position: Position | None = None
    species: str | None = None
    keyword: Keyword | None = None
    name: str | None = None
    zone: Zone | None = None
    #: Whose zone; None is anybody's.
    whose: Selector | None = None
    test: Test | None = None
    #: "Each" or "all" is written, and not just the noun.
    every: bool = False

    @property
    def describes(self) -> bool:
        """Whether it takes a look at a card's face to tell if it matches."""
        return self.noun is not Noun.CARD or any((self.species, self.keyword, self.name, self.test))


@dataclass(frozen=True, eq=False)
class Particular(Phrase):
    """One thing on the board, which only an effect that is already in force can point at."""

    called: str = ""


Selector = Named | Phrase


def is_target(selector: object) -> bool:
    return isinstance(selector, Phrase) and selector.quantifier is Quantifier.TARGET


class Variable(StrEnum):
    X = "X"
    THAT_MUCH = "that much"
    INCOMING = "the Incoming Attack Damage"
    EXCESS = "the Excess Damage"
    RESULT = "the result"


@dataclass(frozen=True, eq=False)
class ValueOf:
    """`the hp of OBJ`; without a stat, `the number of OBJ`."""

    stat: Stat | None
    subject: Selector


@dataclass(frozen=True, eq=False)
class Scaled:
    """`half AMOUNT`, `twice AMOUNT` or, times -1, what a reduction takes away."""

    amount: Amount
    times: int = 1
    over: int = 1
    round_up: bool = False


@dataclass(frozen=True, eq=False)
class Limited:
    amount: Amount
    least: int
    most: int


Amount = int | Variable | ValueOf | Scaled | Limited


@dataclass(frozen=True, eq=False)
class Is:
    """`it is wasted`"""

    subject: Selector
    position: Position
    negated: bool = False


Condition = Comparison | Is


# Modifiers, which a continuous ability or a resolved effect gives


@dataclass(frozen=True, eq=False)
class Gets:
    stat: Stat
    amount: Amount


@dataclass(frozen=True, eq=False)
class Bonus:
    """`gets +2`, as worded. What it changes depends on what gets it, which `validated` settles."""

    amount: Amount
    stat: Stat | None = None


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
Modifier = Gets | Bonus | Keyword | Decree | Takes | Shield | NextDamage
