"""What card text tells players to do. Fields stand in the order that the text has them."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from enum import StrEnum
from functools import lru_cache
from itertools import pairwise
from typing import TYPE_CHECKING, Literal, TypeGuard

from engine.fab.vocabulary.phrases import (
    Amount,
    Condition,
    Description,
    Done,
    Named,
    Not,
    Pattern,
    Phrase,
    Quantifier,
    Selector,
    Verb,
    Words,
    is_phrase,
)
from engine.fab.vocabulary.words import AssetType, Choice, DamageType, Place, Stat, Zone
from engine.kernel import If, Instruction, May, Steps, card_text, parts_of

if TYPE_CHECKING:
    from engine.fab.vocabulary.cards import CardDefinition, Keyword, Replacement, Triggered
    from engine.fab.vocabulary.keywords import KeywordName

# The changes that continuous effects make


class Modifier:
    #: Only the modifiers that change a number set these two.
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
    #: None stands for all of the object's abilities.
    keyword: KeywordName | None = None
    #: The object cannot gain them either (6.3.7).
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
    #: The effect applies only while this holds, with `it` as the object.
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


class ForEach(card_text.ForEach[Selector]):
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
    #: Whether the damage is a hit-event (7.5.5).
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


# What can be told of an instruction from its words alone


def number(amount: Amount) -> int:
    """An instruction's amount, which is worked out before it is carried out."""
    assert isinstance(amount, int)
    return amount


def without_may(instruction: Instruction) -> Instruction:
    return instruction.then if isinstance(instruction, May) else instruction


def is_follow_up(instruction: Instruction) -> bool:
    """Whether an instruction begins "if so" or "if not"."""
    condition = instruction.condition if isinstance(instruction, If) else None
    return isinstance(condition.condition if isinstance(condition, Not) else condition, Done)


def asks_if_not(follow_up: Instruction) -> bool:
    """Whether a follow-up says what to do if the instruction before it was not done."""
    assert isinstance(follow_up, If)
    return isinstance(follow_up.condition, Not) or follow_up.otherwise is not None


def is_payment(instruction: Instruction, *kinds: AssetType) -> TypeGuard[Asset]:
    """Whether an instruction pays a fixed amount: of one of these kinds, if any are given."""
    if not isinstance(instruction, Asset) or instruction.verb is not AssetVerb.PAY:
        return False
    return not kinds or instruction.kind in kinds


def any_object_can(instruction: Instruction) -> bool:
    """Whether an object other than a hero can be told to do this (8.5.3a, 8.5.7a, 8.5.12a)."""
    part = without_may(instruction)
    is_life = isinstance(part, Asset) and part.kind is AssetType.LIFE and not part.is_paid
    return is_life or isinstance(part, Deal)


def immediate_parts(instruction: Instruction | None) -> Iterator[Instruction]:
    """The simple instructions that are done at once, and not by an effect that is left behind."""
    match instruction:
        case Steps(parts) | Either(parts):
            yield from (part for part in parts for part in immediate_parts(part))
        case If(_, then, otherwise):
            yield from (*immediate_parts(then), *immediate_parts(otherwise))
        case May(then) | As(_, then) | ForEach(_, then) | Repeat(_, then):
            yield from immediate_parts(then)
        case Instruction():
            yield instruction


def object_of(part: Instruction) -> Selector | None:
    match part:
        case Move(_, things) | Do(_, things) | Deal(_, _, things) | Counters(_, _, things):
            return things
        case Transform(things) | Shield(_, _, things) | Lasting(things):
            return things
    return None


def fixes_that_much(instruction: Instruction) -> bool:
    """Whether an instruction fixes `that much` as what it counts, deals, pays or moves."""
    return any(map(_fixes_that_much, immediate_parts(instruction)))


def _fixes_that_much(part: Instruction) -> bool:
    match part:
        case Do(Act.CHOOSE | Act.LOOK_AT | Act.REVEAL | Act.SEARCH_FOR | Act.DEFEND_WITH):
            return False
        case Move(_, things) | Do(_, things):
            return things is not Named.THIS
        case Asset():
            return part.is_paid
        case Counters(amount):
            return amount is None
    return isinstance(part, Count | Deal)


def has_number(instruction: Instruction) -> bool:
    """Whether an instruction has a number for `that much` to mean, if none was fixed before."""
    return any(map(_has_number, immediate_parts(instruction)))


def _has_number(part: Instruction) -> bool:
    if isinstance(part, Do):
        return part.things is not Named.THIS and part.verb is not Act.DEFEND_WITH
    return _fixes_that_much(part) or isinstance(part, Asset | Counters | Create | Draw | Opt)


@lru_cache(maxsize=4096)
def targets_in(instruction: Instruction | Condition) -> list[tuple[Phrase, bool]]:
    """Each target phrase, and whether its effect is optional (1.8.5e)."""
    parts = parts_of(instruction)
    # A triggered effect that a layer generates or grants declares its own targets (6.6.6a).
    later = parts_of(tuple(p.then for p in parts if isinstance(p, Delayed | card_text.Triggered)))
    if_you_do = (then for p in parts if isinstance(p, Steps) for _, then in optional_pairs(p))
    optional = parts_of((*(p for p in parts if isinstance(p, May)), *if_you_do))
    targets = (p for p in parts if is_phrase(p, Quantifier.TARGET) and p not in later)
    return [(phrase, phrase.up_to or phrase in optional) for phrase in targets]


def optional_pairs(steps: Steps) -> Iterator[tuple[May, Instruction]]:
    """Each optional effect that is followed by "if you do", with what follows."""
    for pair in pairwise(steps.parts):
        match pair:
            case May() as may, If(Done(), then):
                yield may, then
