"""What can be told of an instruction from its words alone."""

from collections.abc import Iterator
from dataclasses import fields, is_dataclass
from functools import lru_cache
from typing import TypeGuard

from engine.fab.vocabulary.cards import Triggered
from engine.fab.vocabulary.instructions import (
    Act,
    As,
    Asset,
    AssetVerb,
    Count,
    Counters,
    Create,
    Deal,
    Delayed,
    Do,
    Draw,
    Either,
    ForEach,
    Lasting,
    Move,
    Opt,
    Repeat,
    Shield,
    Transform,
)
from engine.fab.vocabulary.phrases import (
    Amount,
    Condition,
    Done,
    Named,
    Not,
    Phrase,
    Quantifier,
    Selector,
    is_phrase,
)
from engine.fab.vocabulary.sorts import is_hero
from engine.fab.vocabulary.words import AssetType
from engine.kernel import If, Instruction, May, Steps, parts_of


def number(amount: Amount) -> int:
    """An instruction's amount, which is worked out before it is carried out."""
    assert isinstance(amount, int)
    return amount


def without_may(instruction: Instruction) -> Instruction:
    return instruction.then if isinstance(instruction, May) else instruction


def is_follow_up(instruction: Instruction) -> bool:
    """It begins "if so" or "if not"."""
    condition = instruction.condition if isinstance(instruction, If) else None
    return isinstance(condition.condition if isinstance(condition, Not) else condition, Done)


def asks_if_not(follow_up: Instruction) -> bool:
    """It says what to do if the instruction before it was not done."""
    assert isinstance(follow_up, If)
    return isinstance(follow_up.condition, Not) or follow_up.otherwise is not None


def is_payment(instruction: Instruction, *kinds: AssetType) -> TypeGuard[Asset]:
    """Of a fixed amount; and of one of these kinds, if any are given."""
    if not isinstance(instruction, Asset) or instruction.verb is not AssetVerb.PAY:
        return False
    return not kinds or instruction.kind in kinds


def any_object_can(instruction: Instruction) -> bool:
    """Whether an object other than a hero can be said to do it (8.5.3a, 8.5.7a, 8.5.12a)."""
    deed = without_may(instruction)
    is_life = isinstance(deed, Asset) and deed.kind is AssetType.LIFE and not deed.is_paid
    return is_life or isinstance(deed, Deal)


def _deeds_in(instruction: Instruction | None) -> Iterator[Instruction]:
    """What it does at once, which leaves out the text of the effects that it leaves behind."""
    match instruction:
        case Steps(parts) | Either(parts):
            yield from (deed for part in parts for deed in _deeds_in(part))
        case If(_, then, otherwise):
            yield from (*_deeds_in(then), *_deeds_in(otherwise))
        case May(then) | As(_, then) | ForEach(_, then) | Repeat(_, then):
            yield from _deeds_in(then)
        case Instruction():
            yield instruction


def _object_of(deed: Instruction) -> Selector | None:
    match deed:
        case Move(_, things) | Do(_, things) | Deal(_, _, things) | Counters(_, _, things):
            return things
        case Transform(things) | Shield(_, _, things) | Lasting(things):
            return things
    return None


def picks_out(instruction: Instruction) -> bool:
    """Whether it describes objects, other than heroes, for `it` to mean."""
    selectors = (_object_of(deed) for deed in _deeds_in(instruction))
    return any(s is not None and not isinstance(s, Named) and not is_hero(s) for s in selectors)


def measures(instruction: Instruction) -> bool:
    """Whether it fixes `that much` as what it counts, deals, pays or moves."""
    return any(map(_measures, _deeds_in(instruction)))


def _measures(deed: Instruction) -> bool:
    match deed:
        case Do(Act.CHOOSE | Act.LOOK_AT | Act.REVEAL | Act.SEARCH_FOR | Act.DEFEND_WITH):
            return False
        case Move(_, things) | Do(_, things):
            return things is not Named.THIS
        case Asset():
            return deed.is_paid
        case Counters(amount):
            return amount is None
    return isinstance(deed, Count | Deal)


def has_number(instruction: Instruction) -> bool:
    """Whether it gives `that much` a meaning, if nothing has been measured before it."""
    numbered = (Asset, Counters, Create, Draw, Opt)
    return any(
        _measures(deed)
        or isinstance(deed, numbered)
        or (
            isinstance(deed, Do)
            and deed.things is not Named.THIS
            and deed.verb is not Act.DEFEND_WITH
        )
        for deed in _deeds_in(instruction)
    )


def _in_this_layer(thing: object) -> Iterator[object]:
    """A triggered effect that a layer generates or grants declares its own targets (6.6.6a)."""
    yield thing
    if isinstance(thing, Delayed):
        yield from parts_of(thing.when)
    elif isinstance(thing, tuple):
        yield from (part for each in thing for part in _in_this_layer(each))
    elif is_dataclass(thing) and not isinstance(thing, Triggered):
        yield from _in_this_layer(tuple(getattr(thing, field.name) for field in fields(thing)))


@lru_cache(maxsize=4096)
def targets_in(instruction: Instruction | Condition) -> list[tuple[Phrase, bool]]:
    """Each target phrase, and whether its effect is optional (1.8.5e)."""
    parts = list(_in_this_layer(instruction))
    return [
        (phrase, phrase.up_to or any(phrase in parts_of(o) for o in _optional(parts)))
        for phrase in parts
        if is_phrase(phrase, Quantifier.TARGET)
    ]


def _optional(parts: list[object]) -> Iterator[object]:
    for part in parts:
        if isinstance(part, May):
            yield part
        elif isinstance(part, Steps):
            yield from (then for may, then in optional_pairs(part))


def optional_pairs(steps: Steps) -> Iterator[tuple[May, Instruction]]:
    """Each optional effect that is followed by "if you do", with what follows."""
    for first, second in zip(steps.parts, steps.parts[1:], strict=False):
        if isinstance(first, May) and isinstance(second, If) and isinstance(second.condition, Done):
            yield first, second.then
