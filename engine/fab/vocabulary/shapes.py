"""What can be told of an instruction from its words alone."""

from collections.abc import Iterator

from engine.fab.vocabulary.instructions import (
    As,
    Asset,
    Count,
    Counters,
    Create,
    Deal,
    Do,
    Draw,
    Either,
    ForEach,
    Move,
    Opt,
    Repeat,
)
from engine.fab.vocabulary.phrases import Amount, Done, Named, Not, Selector
from engine.fab.vocabulary.sorts import is_hero
from engine.kernel import If, Instruction, May, Steps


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


def any_object_can(instruction: Instruction) -> bool:
    """Whether an object other than a hero can be said to do it (8.5.3a, 8.5.7a, 8.5.12a)."""
    deed = without_may(instruction)
    is_life = isinstance(deed, Asset) and deed.kind == "life" and deed.verb in ("gain", "lose")
    return is_life or isinstance(deed, Deal)


def deeds_in(instruction: Instruction | None) -> Iterator[Instruction]:
    """What it does at once, which leaves out the text of the effects that it leaves behind."""
    match instruction:
        case Steps(parts) | Either(parts):
            yield from (deed for part in parts for deed in deeds_in(part))
        case If(_, then, otherwise):
            yield from (*deeds_in(then), *deeds_in(otherwise))
        case May(then) | As(_, then) | ForEach(_, then) | Repeat(_, then):
            yield from deeds_in(then)
        case Instruction():
            yield instruction


def object_of(deed: Instruction) -> Selector | None:
    found = (getattr(deed, name, None) for name in ("cards", "things", "shielded", "subject"))
    return next((selector for selector in found if selector is not None), None)


def picks_out(instruction: Instruction) -> bool:
    """Whether it describes objects, other than heroes, for `it` to mean."""
    selectors = (object_of(deed) for deed in deeds_in(instruction))
    return any(s is not None and not isinstance(s, Named) and not is_hero(s) for s in selectors)


def measures(instruction: Instruction) -> bool:
    """Whether it fixes `that much` as what it counts, deals, pays or moves."""
    return any(map(_measures, deeds_in(instruction)))


def _measures(deed: Instruction) -> bool:
    match deed:
        case Move(_, things) | Do(_, things):
            is_looking = deed.verb in ("choose", "look at", "reveal", "search for", "defend with")
            return things is not Named.THIS and not is_looking
        case Asset(verb):
            return verb.startswith("pay")
        case Counters(amount):
            return amount is None
    return isinstance(deed, Count | Deal)


def has_number(instruction: Instruction) -> bool:
    """Whether it gives `that much` a meaning, if nothing has been measured before it."""
    numbered = (Asset, Counters, Create, Draw, Opt)
    return any(
        _measures(deed)
        or isinstance(deed, numbered)
        or (isinstance(deed, Do) and deed.things is not Named.THIS and deed.verb != "defend with")
        for deed in deeds_in(instruction)
    )
