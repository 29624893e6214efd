"""Modifiers, which a continuous ability or a resolved effect gives."""

from __future__ import annotations

from dataclasses import dataclass, field
from enum import StrEnum

from engine.kernel import (
    QUOTED,
    Ability,
    Instruction,
)
from engine.kravestorm.vocabulary.trees.happenings import Next, Until
from engine.kravestorm.vocabulary.trees.phrases import (
    Amount,
    Condition,
    Phrase,
    PlayerOf,
    Selector,
    That,
)
from engine.kravestorm.vocabulary.words import (
    Damage,
    Keyword,
    Stat,
)


@dataclass(frozen=True, eq=False)
class Gets:
    stat: Stat
    amount: Amount
    #: `to a minimum of 1`: this reduction does not take the value below that.
    least: int = 0
    #: The type of Nekthar, for a cost or for production. Empty is generic.
    kind: str = ""


@dataclass(frozen=True, eq=False)
class Bonus:
    """`gets +2`, as worded. What it changes depends on what gets it, which `validated` settles."""

    amount: Amount
    stat: Stat | None = None
    least: int = 0
    kind: str = ""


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
    CANNOT_BE_WASTED = "cannot be Wasted"
    CANNOT_BE_OVERDOSED = "cannot be Overdosed"
    CANNOT_BE_RELOCATED = "cannot be relocated"
    CANNOT_BE_CONTROLLED = "cannot change control"
    CANNOT_LOSE_HP = "cannot lose HP"
    CANNOT_PRODUCE = "cannot produce Nekthar"
    CANNOT_BE_DEPLOYED = "cannot be deployed"
    CANNOT_BE_PREVENTED = "deals damage that cannot be prevented"
    DOES_NOT_PROGRESS = "does not progress toward Ready"  # in a Ready Step (11.3.5)
    DOES_NOT_DEFEND = "does not defend"  # Attack Damage passes it by
    STOPS_ATTACK_DAMAGE = "lets no Attack Damage past"  # what is left after its share is lost
    DOES_NOT_EXHAUST = "is not Exhausted by attacking"  # 17.5.4
    IGNORES_DEFENSE = "triggers no Defense Ethos"  # of an attacker, or its attack
    ETHOS_NEGATED = "has its Ethos negated"
    SIDE_EFFECT_NEGATED = "has its Side Effect negated"
    TEXT_NEGATED = "has its text negated"  # of an Upgrade
    LOSES_SOMA = "loses every Soma"
    ETHOS_STAYS_ACTIVE = "has its Ethos in any position"
    CAN_ATTACK_UNREADY = "can attack in any position"
    CAN_BE_PLAYED_IN_RESPONSE = "can be played in response"
    CAN_IGNORE_NAMES = "can share a name"
    CAN_IGNORE_CAPACITY = "can enter a full Garrison"
    ENTERS_EXHAUSTED = "enters Exhausted"

    @property
    def limited(self) -> str:
        """Its words in a `Guarded`, before those whom it concerns."""
        return {
            Decree.CANNOT_ATTACK: "cannot attack",
            Decree.CANNOT_READY: "cannot be Readied by",
            Decree.CANNOT_BE_CONTROLLED: "cannot be taken over by",
        }.get(self, f"{self} by")


class Taking(StrEnum):
    EXTRA = "extra"  # or less, by a negative amount
    HALF = "half"
    HALF_UP = "half, rounded up"
    DOUBLE = "double"
    AT_MOST = "at most"


@dataclass(frozen=True, eq=False)
class Takes:
    how: Taking
    amount: Amount = 0
    #: None is damage of either kind.
    damage: Damage | None = None
    #: Only from these sources.
    by: Selector | None = None
    #: As for `Gets`.
    least: int = 0


@dataclass(frozen=True, eq=False)
class Deals:
    """Every time that it deals damage, it deals so much more, or less."""

    amount: Amount
    damage: Damage | None = None
    #: Only to these.
    to: Selector | None = None


@dataclass(frozen=True, eq=False)
class Sets:
    """`has attack 0`: a value becomes this, whatever is printed."""

    stat: Stat
    amount: Amount


@dataclass(frozen=True, eq=False)
class Loses:
    keyword: Keyword


@dataclass(frozen=True, eq=False)
class Guarded:
    """A prohibition with a limit: `cannot be targeted by enemy actions`, `cannot attack you`."""

    decree: Decree
    #: Who or what may not do it or, for `cannot attack`, who may not be attacked.
    by: Selector


@dataclass(frozen=True, eq=False)
class Granted:
    """`gains "[exhaust] draw 1"`: an ability, in which `this` is the card that gains it."""

    #: It is quoted: its targets and conditions are not those of the text that gives it.
    ability: Ability = field(metadata=QUOTED)


@dataclass(frozen=True, eq=False)
class Copies:
    """It becomes a copy of a card (3.5.6), or has a copy of just its Ethos."""

    original: Selector
    ethos_only: bool = False


@dataclass(frozen=True, eq=False)
class Shield:
    """Prevents or redirects an amount of damage, and is used up in doing so."""

    amount: Amount
    redirect_to: Selector | None = None
    damage: Damage | None = None


@dataclass(frozen=True, eq=False)
class NextDamage:
    amount: Amount


#: A keyword among the modifiers is one gained.
Modifier = (
    Gets
    | Bonus
    | Sets
    | Keyword
    | Loses
    | Granted
    | Copies
    | Decree
    | Guarded
    | Takes
    | Deals
    | Shield
    | NextDamage
)


@dataclass(frozen=True, eq=False)
class Apply(Instruction):
    """`gets`, `gains`, `cannot`, `takes`, `prevent` and the like."""

    subject: Selector
    modifiers: tuple[Modifier, ...]
    this_turn: bool = False
    #: `while ...`: it ends once this is false.
    condition: Condition | None = None
    permanently: bool = False
    until: Until | None = None
    #: `the next action`: of the cards yet to be played, it is for the first alone.
    next_only: bool = False

    @property
    def states_a_duration(self) -> bool:
        return self.this_turn or self.permanently or bool(self.condition or self.until)

    @property
    def is_by_their_turns(self) -> bool:
        """Whether each thing that the subject describes goes by its own controller's next turn."""
        whose = self.until.whose if isinstance(self.until, Next) else None
        if not (isinstance(whose, PlayerOf) and isinstance(whose.subject, That)) or whose.owner:
            return False
        return isinstance(self.subject, Phrase) and whose.subject.label == self.subject.label
