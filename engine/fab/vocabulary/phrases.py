"""How card text refers to objects, amounts, events and states of the game."""

from __future__ import annotations

from dataclasses import dataclass
from enum import StrEnum

from engine.kernel import Comparison


class Named(StrEnum):
    THIS = "this"
    #: The source's attack-proxy, or the source itself if it is an attack card.
    THIS_ATTACK = "this attack"
    #: The objects named last.
    IT = "it"
    #: `it`, with each attack-proxy's attack-source in its place.
    ITS_SOURCE = "its source"
    #: The cards or tokens that the effect created last.
    CREATED = "what was created"
    #: The heroes named last.
    THEM = "them"
    YOU = "you"
    ITS_CONTROLLER = "its controller"
    #: That of the source's chain link, or else of the active one.
    THE_ATTACK = "the attack"
    #: The attack-source of `it`.
    THE_WEAPON = "the weapon"
    #: The attack-source of `the attack`.
    ATTACKING_WEAPON = "the attack's weapon"
    CARD_ABOVE = "the card above"
    ATTACKING_HERO = "the attacking hero"
    DEFENDING_HERO = "the defending hero"


@dataclass(frozen=True, eq=False)
class InZone:
    #: "your", "their", "any", "an opposing", or "own" for that of the player instructed.
    whose: str
    zone: str


@dataclass(frozen=True, eq=False)
class Test:
    """A numeric property against an amount; with no amount, against its own base."""

    stat: str
    relation: str
    amount: Amount | None


@dataclass(frozen=True, eq=False)
class Detail:
    """Any other qualifier: its words, and the keyword or name that goes with them."""

    words: str
    value: str = ""


@dataclass(frozen=True, eq=False)
class Description:
    #: It must have one word of each set. A word that starts "non-" is one that it must lack.
    words: tuple[frozenset[str], ...] = ()
    qualifiers: tuple[InZone | Test | Detail, ...] = ()


class Quantifier(StrEnum):
    TARGET = "target"
    CHOSEN = "a"
    RANDOM = "a random"
    #: Those there now.
    EACH = "each"
    #: For an effect that lasts, also those that come later.
    ALL = "all"


@dataclass(frozen=True, eq=False)
class Phrase:
    quantifier: Quantifier
    description: Description
    #: None is any number.
    count: Amount | None = 1
    up_to: bool = False


@dataclass(frozen=True, eq=False)
class TopCards:
    count: Amount
    whose: str


@dataclass(frozen=True, eq=False)
class Plus:
    """One card, and then others: no card counts as both."""

    one: Phrase
    others: Phrase


Selector = Named | Phrase | TopCards | Plus


class Variable(StrEnum):
    X = "x"
    THAT_MUCH = "that much"
    LIFE_GAINED = "the life you gained this turn"
    MODES = "the number of modes"


@dataclass(frozen=True, eq=False)
class ByColor:
    """3/2/1: for a red, a yellow and a blue card."""

    values: tuple[int, ...]


@dataclass(frozen=True, eq=False)
class NumberOf:
    things: Description


@dataclass(frozen=True, eq=False)
class StatOf:
    stat: str
    thing: Named


@dataclass(frozen=True, eq=False)
class CountersOn:
    kind: str
    thing: Named


@dataclass(frozen=True, eq=False)
class Times:
    each: Amount
    things: Description


Amount = int | Variable | ByColor | NumberOf | StatOf | CountersOn | Times


class Verb(StrEnum):
    """The kinds of event."""

    ACTIVATE = "activate"
    ATTACK = "attack"
    BANISH = "banish"
    BOOST = "boost"
    CHARGE = "charge"
    CHEER = "cheer"
    CONTROL = "control"
    CREATE = "create"
    DAMAGE = "damage"
    DEFEND = "defend"
    DESTROY = "destroy"
    DISCARD = "discard"
    DRAW = "draw"
    ENTER = "enter"
    EQUIP = "equip"
    GAIN_LIFE = "gain life"
    HIT = "hit"
    INTIMIDATE = "intimidate"
    LEAVE = "leave"
    LOSE_LIFE = "lose life"
    PITCH = "pitch"
    PLAY = "play"
    PUT = "put"
    SCRAP = "scrap"
    SHARPEN = "sharpen"
    TRANSCEND = "transcend"
    START_OF_TURN = "start of turn"
    ACTION_PHASE = "action phase"
    END_PHASE = "end phase"
    LINK_RESOLVES = "link resolves"
    CHAIN_CLOSES = "chain closes"


#: The events in which an object changes zones.
MOVES = (
    *(Verb.BANISH, Verb.CHARGE, Verb.DESTROY, Verb.DISCARD, Verb.PITCH),
    *(Verb.ENTER, Verb.EQUIP, Verb.LEAVE, Verb.PUT),
)


@dataclass(frozen=True, eq=False)
class Pattern:
    """The events that a trigger, a replacement effect or a look at the past is about."""

    verb: Verb
    actor: Selector | None = None
    thing: Selector | None = None
    #: The type of damage, or the zone that something is put into.
    kind: str | None = None
    least: int = 0
    #: Any of: "from the arena", "from your graveyard", "not from your graveyard", "by boosting",
    #: "together with a card from hand" and "for you".
    riders: frozenset[str] = frozenset()
    #: The part of the event that each pronoun means after it: "actor", "source" or "thing".
    it: str | None = None
    them: str | None = None
    #: The text uses the event's amount, and so is about a multi-event as a whole (1.9.2a).
    measured: bool = False


@dataclass(frozen=True, eq=False)
class Happened:
    pattern: Pattern
    #: "this turn", "this chain", "this link", "this way", or "for this" (to pay for the source).
    span: str
    times: int = 1


@dataclass(frozen=True, eq=False)
class Exists:
    things: Description


@dataclass(frozen=True, eq=False)
class Fits:
    thing: Selector
    description: Description
    negated: bool = False


@dataclass(frozen=True, eq=False)
class LifeLead:
    hero: Selector
    more: bool
    others: Selector


@dataclass(frozen=True, eq=False)
class Done:
    """The instruction before did what it says."""


@dataclass(frozen=True, eq=False)
class Not:
    condition: Condition


@dataclass(frozen=True, eq=False)
class AllOf:
    conditions: tuple[Condition, ...]


Condition = Comparison | Happened | Exists | Fits | LifeLead | Done | Not | AllOf
