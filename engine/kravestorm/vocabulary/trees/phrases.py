"""The words for objects, amounts and conditions."""

from __future__ import annotations

from dataclasses import dataclass
from enum import StrEnum
from typing import TYPE_CHECKING

from engine.kernel import (
    AllOf,
    AnyOf,
    Comparison,
    Not,
    Times,
    Total,
)
from engine.kravestorm.vocabulary.words import (
    Ethos,
    Keyword,
    Phase,
    Position,
    Stat,
    Zone,
)

if TYPE_CHECKING:
    from engine.kravestorm.vocabulary.trees.happenings import When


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
    #: The player whose Deck a bare `Burn 2` or `Forecast 3` is of (29.2). It serves nowhere else.
    THE_CHOSEN_DECK = "the chosen Deck"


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
    # Kinds of pending effect.
    GAMMA = "Gamma"
    ETHOS = "Ethos"
    DEPLOYMENT_ETHOS = "Deployment Ethos"
    ACTIVATED_EFFECT = "activated effect"
    TRIGGERED_EFFECT = "triggered effect"
    RESPONSE = "response"


#: The nouns that only ever mean a pending effect.
EFFECT_NOUNS = (
    *(Noun.EFFECT, Noun.GAMMA, Noun.ETHOS, Noun.DEPLOYMENT_ETHOS),
    *(Noun.ACTIVATED_EFFECT, Noun.TRIGGERED_EFFECT, Noun.RESPONSE),
)
PENDING_NOUNS = (*EFFECT_NOUNS, Noun.ATTACK, Noun.ROLL, Noun.EVENT)
PLAYER_NOUNS = (Noun.PLAYER, Noun.OPPONENT)


class Quantifier(StrEnum):
    ALL = "all"
    CHOSEN = "a"
    TARGET = "target"
    RANDOM = "a random"
    LEFTMOST = "the leftmost"
    RIGHTMOST = "the rightmost"
    TOP = "the top"  # of a Deck


ENDS = (Quantifier.LEFTMOST, Quantifier.RIGHTMOST)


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
class OfSpecies:
    species: str


@dataclass(frozen=True, eq=False)
class Called:
    name: str


class Role(StrEnum):
    ATTACKING = "attacking"
    #: In the Garrison of the player who is being attacked, or that player's Capital.
    DEFENDING = "defending"
    DAMAGED = "damaged"
    #: Having an HP value, as not every Upgrade does.
    WITH_HP = "with HP"
    WITH_SOMA = "with a Soma"
    FLIPPED = "flipped"
    LEFTMOST = "leftmost"
    RIGHTMOST = "rightmost"
    SINGLE_TARGET = "with one target"
    #: Of several that a player picks as the instruction resolves: no two have one name.
    DIFFERENT_NAMES = "with different names"


class Link(StrEnum):
    """How a thing stands to another."""

    #: It is one of them, and has not changed zone since they were named.
    AMONG = "among"
    ADJACENT = "adjacent to"
    #: Anywhere on that side, in the same Garrison. With `ADJACENT` as well, just beside it.
    LEFT_OF = "to the left of"
    RIGHT_OF = "to the right of"
    ATTACHED_TO = "attached to"
    #: It is the host of one of them.
    BEARING = "bearing"
    OWNED_BY = "owned by"
    SHARING_A_SPECIES = "sharing a Species with"
    SHARING_A_NAME = "sharing a name with"
    SHARING_A_TYPE = "sharing a type with"
    #: For what is pending: its source is one of them; one of its targets is; it attacks them.
    FROM = "coming from"
    TARGETING = "targeting"
    AGAINST = "against"


@dataclass(frozen=True, eq=False)
class Linked:
    link: Link
    other: Selector


@dataclass(frozen=True, eq=False)
class Extreme:
    """`with the lowest hp`, of all that the rest of the phrase matches. Ties all have it."""

    stat: Stat
    highest: bool


class Deed(StrEnum):
    """What an effect, or its costs, did to a card."""

    BURIED = "buried"
    BURNED = "burned"
    CHOSEN = "chosen"
    DEALT_DAMAGE = "dealt damage"
    DEPLOYED = "deployed"
    #: Also by the game-state check that follows the effect's damage.
    DESTROYED = "destroyed"
    DISCARDED = "discarded"
    DRAWN = "drawn"
    EXHAUSTED = "Exhausted"
    HEALED = "healed"
    OVERDOSED = "Overdosed"
    READIED = "Readied"
    RETURNED = "returned"
    REVEALED = "revealed"
    WASTED = "Wasted"


#: The deeds that are remembered of a card as it was in the zone that it left.
SENDING_AWAY = (Deed.BURIED, Deed.BURNED, Deed.DESTROYED, Deed.DISCARDED, Deed.RETURNED)


@dataclass(frozen=True, eq=False)
class ThisWay:
    """`cards discarded this way`, wherever they now are. The phrase then needs no zone."""

    deed: Deed


@dataclass(frozen=True, eq=False)
class Such:
    """`such that CONDITION`, in which the phrase's label means the one thing being tested."""

    condition: Condition


#: What an object can be required to be. An Ethos category is one that the Kraver has.
Quality = (
    Test
    | Position
    | Keyword
    | Noun
    | Side
    | Ethos
    | OfSpecies
    | Called
    | Role
    | Linked
    | Extreme
    | ThisWay
    | Such
    | Not
    | AllOf
    | AnyOf
)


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
    #: Whose zone or, with no zone, who controls it. None is anybody.
    whose: Selector | None = None
    test: Test | None = None
    #: "Each" or "all" is written, and not just the noun.
    every: bool = False
    #: `kraver or capital`: it may be any of these in place of `noun`.
    or_nouns: tuple[Noun, ...] = ()
    #: All must hold. `validated` moves the first that a field above can hold into that field.
    qualities: tuple[Quality, ...] = ()
    #: Who makes the choice, if not the effect's controller.
    chooser: Selector | None = None
    #: By which a `That` refers back. `validated` numbers those in use from 1, in each ability.
    label: int = 0

    @property
    def nouns(self) -> tuple[Noun, ...]:
        return (self.noun, *self.or_nouns)

    @property
    def requirements(self) -> list[Quality]:
        """All its qualities, those that have a field of their own among them."""
        species = OfSpecies(self.species) if self.species else None
        name = Called(self.name) if self.name else None
        fields = (self.side, name, self.position, species, self.keyword, self.test)
        return [quality for quality in (*fields, *self.qualities) if quality]

    @property
    def describes(self) -> bool:
        """Whether it takes a look at a card's face to tell if it matches."""
        return self.nouns != (Noun.CARD,) or any(map(is_on_the_face, self.requirements))

    @property
    def is_single(self) -> bool:
        return self.quantifier is not Quantifier.ALL and self.count == 1

    @property
    def origins(self) -> list[ThisWay | Linked]:
        """The qualities that say which things it is about, so that it needs no zone."""
        return _origins(AllOf(self.qualities)) if self.qualities else []


def _origins(quality: Quality) -> list[ThisWay | Linked]:
    match quality:
        case ThisWay() | Linked(Link.AMONG):
            return [quality]
        case AllOf(parts):
            return next(filter(None, map(_origins, reversed(parts))), [])
        case AnyOf(parts) if all(map(_origins, parts)):
            return [origin for part in parts for origin in _origins(part)]
    return []


def is_on_the_face(quality: Quality) -> bool:
    """Whether it cannot be told of a card that is face down."""
    match quality:
        case Not(inner):
            return is_on_the_face(inner)
        case AllOf(parts) | AnyOf(parts):
            return any(map(is_on_the_face, parts))
    return not isinstance(quality, Side | Position | ThisWay | Linked) or (
        isinstance(quality, Linked) and quality.link not in (Link.AMONG, Link.OWNED_BY)
    )


@dataclass(frozen=True, eq=False)
class Particular(Phrase):
    """One thing on the board, which only an effect that is already in force can point at."""

    called: str = ""


@dataclass(frozen=True, eq=False)
class That:
    """`that kraver`: what the phrase with this label, earlier in the ability, stood for.

    It follows a card as `it` does. It is nothing if that phrase was never reached. `validated`
    fills in how it is said from the label or, if the label is 0, the label from how it is said.
    """

    label: int
    #: The noun of that phrase; None if it has several.
    noun: Noun | None = None
    #: `the second-named kraver`. 0 is the nearest, which is `that kraver`.
    nth: int = 0
    #: `those kravers`
    several: bool = False


@dataclass(frozen=True, eq=False)
class PlayerOf:
    """`the controller of OBJ`, or `the owner of OBJ`."""

    subject: Selector
    owner: bool = False


Selector = Named | Phrase | That | PlayerOf


def is_target(selector: object) -> bool:
    return isinstance(selector, Phrase) and selector.quantifier is Quantifier.TARGET


class Variable(StrEnum):
    X = "X"
    THAT_MUCH = "that much"
    INCOMING = "the Incoming Attack Damage"
    #: What that would deal, with the Kraver's status and the modifiers that it already has.
    THREATENED = "the damage about to be dealt"
    EXCESS = "the Excess Damage"
    RESULT = "the result"
    # Totals for the whole effect so far, its costs included.
    DAMAGE_DEALT = "the damage dealt this way"
    DAMAGE_PREVENTED = "the damage prevented this way"
    HP_HEALED = "the HP healed this way"
    HP_LOST = "the HP lost this way"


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


@dataclass(frozen=True, eq=False)
class Greatest:
    """`the highest attack among OBJ`, or the lowest."""

    stat: Stat
    subject: Selector
    highest: bool = True


class Trait(StrEnum):
    SPECIES = "Species"
    NAME = "names"
    TYPE = "types"


@dataclass(frozen=True, eq=False)
class Variety:
    """`the number of different species among OBJ`"""

    trait: Trait
    subject: Selector


@dataclass(frozen=True, eq=False)
class Occurrences:
    """`the number of times that EVENT this turn`, or during this attack."""

    when: When
    this_attack: bool = False
    #: The total of their amounts, such as damage or cards drawn, and not their number.
    summed: bool = False


Amount = (
    int | Variable | ValueOf | Scaled | Limited | Total | Times | Greatest | Variety | Occurrences
)


@dataclass(frozen=True, eq=False)
class Is:
    """`it is wasted`"""

    subject: Selector
    position: Position
    negated: bool = False


@dataclass(frozen=True, eq=False)
class Fits:
    """`that card is a kraver`: one of the things has the quality, wherever it is."""

    subject: Selector
    quality: Quality


@dataclass(frozen=True, eq=False)
class During:
    """It is the turn of one of these players, or of anybody; and one of these phases, or any."""

    whose: Selector | None = None
    phases: tuple[Phase, ...] = ()


Condition = Comparison | Is | Fits | During | Not | AllOf | AnyOf
