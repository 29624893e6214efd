"""What card text tells players to do. Fields stand in the order that the text has them."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass
from enum import StrEnum
from typing import TYPE_CHECKING, Literal

from engine.fab.vocabulary.phrases import (
    Amount,
    Condition,
    Description,
    Named,
    Pattern,
    Selector,
    Verb,
    Words,
)
from engine.fab.vocabulary.words import AssetType, Choice, DamageType, Place, Stat, Zone
from engine.kernel import Instruction, text

if TYPE_CHECKING:
    from engine.fab.vocabulary.cards import CardDefinition, Keyword, Replacement, Triggered
    from engine.fab.vocabulary.keywords import KeywordName

# The changes that continuous effects make


class Modifier:
    #: Only those that change a number have their own.
    amount: Amount = 0
    sign: int = 1


@dataclass(frozen=True, eq=False)
class GetsChosen(Modifier):
    """The chosen name or colour; or all that the chosen hero has, which the object becomes."""

    what: Choice


@dataclass(frozen=True, eq=False)
class GetsNamesOf(Modifier):
    thing: Named


@dataclass(frozen=True, eq=False)
class Becomes(Modifier):
    hero: CardDefinition


@dataclass(frozen=True, eq=False)
class GetsNames(Modifier):
    names: tuple[str, ...]


@dataclass(frozen=True, eq=False)
class LosesColors(Modifier):
    pass


@dataclass(frozen=True, eq=False)
class IsAlso(Modifier):
    words: Words


@dataclass(frozen=True, eq=False)
class Loses(Modifier):
    #: None is all its abilities.
    keyword: KeywordName | None = None
    #: It cannot gain them either (6.3.7).
    for_good: bool = False


@dataclass(frozen=True, eq=False)
class GetsAbility(Modifier):
    ability: Keyword | Triggered


@dataclass(frozen=True, eq=False)
class SetsBase(Modifier):
    stat: Stat
    amount: Amount = 0


@dataclass(frozen=True, eq=False)
class HalvesBase(Modifier):
    stat: Stat


@dataclass(frozen=True, eq=False)
class GetsStat(Modifier):
    stat: Stat
    amount: Amount = 0
    sign: int = 1


@dataclass(frozen=True, eq=False)
class Costs(Modifier):
    amount: Amount = 0
    sign: int = 1
    #: To play, to activate, or both. If the text does not say, validation does.
    uses: tuple[Verb, ...] = ()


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
class ChangesRule(Modifier):
    rule: Rule


NumberChange = SetsBase | GetsStat | Costs
#: The changes to how an object can be used, which reach it wherever it is.
AboutUse = Costs | ChangesRule


def changes_rule(modifiers: Iterable[Modifier], *rules: Rule) -> bool:
    return any(isinstance(each, ChangesRule) and each.rule in rules for each in modifiers)


# Instructions that leave an effect behind


class Duration(StrEnum):
    TURN = "this turn"
    CHAIN = "this chain"
    LINK = "this link"
    YOUR_NEXT_TURN = "until your next turn"
    THEIR_NEXT_TURN = "until the end of their next turn"
    TRIGGERED = "until it triggers"
    SOURCE = "while this is in the arena"
    #: Validation puts in the one that goes without saying.
    UNSAID = "unsaid"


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
    #: What makes an object the next: to play it (or activate it), boost it or defend with it.
    occasion: Verb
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
    replacement: Replacement
    duration: Duration = Duration.TURN


@dataclass(frozen=True, eq=False)
class Shield(Instruction):
    amount: Amount
    kind: DamageType | None
    shielded: Selector


# Instructions that hold others


@dataclass(frozen=True, eq=False)
class As(Instruction):
    """Heroes carry out an instruction, or other objects deal damage, or gain or lose life."""

    agents: Selector
    then: Instruction


class ForEach(text.ForEach[Selector]):
    """Each object in turn is `it`, and its controller `them`."""


@dataclass(frozen=True, eq=False)
class Either(Instruction):
    options: tuple[Instruction, ...]


@dataclass(frozen=True, eq=False)
class Repeat(Instruction):
    amount: Amount
    then: Instruction


# Instructions that are done at once


@dataclass(frozen=True, eq=False)
class Count(Instruction):
    """Fix an amount as `that much`."""

    amount: Amount


@dataclass(frozen=True, eq=False)
class Move(Instruction):
    #: To banish, charge, destroy, discard, pitch or put.
    verb: Verb
    cards: Selector
    #: Where they are put. A number is a position in the deck, from 1.
    to: Zone | Place | int | None = None
    face_down: bool = False


class Act(StrEnum):
    """What can be done to each of some objects, other than moving them."""

    CHOOSE = "choose"
    DEFEND_WITH = "defend with"
    EQUIP = "equip"
    INTIMIDATE = "intimidate"
    LOOK_AT = "look at"
    REVEAL = "reveal"
    SEARCH_FOR = "search for"
    SHARPEN = "sharpen"
    TAP = "tap"
    TURN_FACE_DOWN = "turn face-down"
    TURN_FACE_UP = "turn face-up"
    UNTAP = "untap"


@dataclass(frozen=True, eq=False)
class Do(Instruction):
    verb: Act
    things: Selector


@dataclass(frozen=True, eq=False)
class Draw(Instruction):
    amount: Amount


@dataclass(frozen=True, eq=False)
class Opt(Instruction):
    amount: Amount


@dataclass(frozen=True, eq=False)
class Simple(Instruction):
    """An instruction with no object and no amount: one of the five below."""


class Shuffle(Simple):
    pass


class Transcend(Simple):
    pass


class Cheer(Simple):
    """The crowd cheers you."""


class MakeAttack(Simple):
    """The whole effect of an attack ability (8.3.1)."""


@dataclass(frozen=True, eq=False)
class Choose(Simple):
    what: Choice


@dataclass(frozen=True, eq=False)
class Create(Instruction):
    #: How many of each name.
    batch: tuple[tuple[Amount, str], ...]
    #: Whose they are, if not the creator's.
    heroes: Selector | None = None
    where: Literal[Zone.HAND, Place.EXPOSED_ZONE] | None = None
    counters: tuple[Amount, str] | None = None


@dataclass(frozen=True, eq=False)
class Deal(Instruction):
    amount: Amount
    kind: DamageType | None
    things: Selector
    #: It is a hit-event (7.5.5).
    hits: bool = False


class AssetVerb(StrEnum):
    GAIN = "gain"
    LOSE = "lose"
    PAY = "pay"
    PAY_UP_TO = "pay up to"


@dataclass(frozen=True, eq=False)
class Asset(Instruction):
    verb: AssetVerb
    amount: Amount
    kind: AssetType = AssetType.RESOURCES

    @property
    def is_paid(self) -> bool:
        return self.verb in (AssetVerb.PAY, AssetVerb.PAY_UP_TO)


@dataclass(frozen=True, eq=False)
class Counters(Instruction):
    #: None removes all.
    amount: Amount | None
    #: Such as "+1 power", or any name that a card gives them; None is every kind.
    kind: str | None
    things: Selector
    adding: bool = True


@dataclass(frozen=True, eq=False)
class Transform(Instruction):
    cards: Selector
    into: Named


@dataclass(frozen=True, eq=False)
class OnlyIf(Instruction):
    """A condition that is written among an ability's costs. Validation takes it out of them."""

    condition: Condition


WithAmount = Asset | Count | Counters | Deal | Draw | Opt | Repeat | Shield
