"""Events that text waits for or replaces, and the durations that end with one."""

from __future__ import annotations

from dataclasses import dataclass
from enum import StrEnum

from engine.kernel import (
    Instruction,
)
from engine.kravestorm.vocabulary.trees.phrases import Amount, Condition, Named, Selector
from engine.kravestorm.vocabulary.words import (
    Damage,
    Happening,
    Phase,
)


@dataclass(frozen=True, eq=False)
class When:
    happening: Happening
    #: None is anything.
    subject: Selector | None = None
    #: Who or what does it: a player, or the card, attack or effect that is its source.
    by: Selector | None = None
    #: The player who is attacked.
    against: Selector | None = None
    #: For `is destroyed`, the kind of damage that does it.
    damage: Damage | None = None
    #: For the start or end of a step or phase, which.
    phase: Phase | None = None
    #: The event's amount, such as the damage or a roll's result, is at least or at most this.
    least: int | None = None
    most: int | None = None
    #: It counts only if this holds as it happens.
    condition: Condition | None = None
    #: Only the first, or second, such event of each turn counts.
    nth: int | None = None
    #: `their second`: each player's are counted apart.
    for_each_player: bool = False
    #: It is about a roll's result, and not the throw of the die. `validated` works this out.
    on_result: bool = False


class Edge(StrEnum):
    UNTIL_START = "until"
    UNTIL_END = "until the end of"
    DURING = "during"


@dataclass(frozen=True, eq=False)
class Next:
    """`until your next turn`, `during the next ready step of that player`.

    It is the next one to begin, of the player who is meant when the effect resolves.
    """

    edge: Edge
    whose: Selector = Named.YOU
    #: None is the whole turn.
    phase: Phase | None = None


#: A duration that ends with a turn or phase, or with an event: the attack's end, a card's leaving.
Until = Next | When


def is_this_attack(until: Until | None) -> bool:
    """Whether a duration is `for this attack`."""
    return isinstance(until, When) and vars(until) == vars(When(Happening.ATTACK_ENDS))


@dataclass(frozen=True, eq=False)
class Later(Instruction):
    """A delayed instruction (28.7.4)."""

    when: When
    then: Instruction
    #: It lapses at the end of the turn, or then, if its moment has not come.
    this_turn: bool = False
    until: Until | None = None
    #: `whenever`: it is not used up by its moment.
    every_time: bool = False
    #: For the rest of the game.
    permanently: bool = False
    #: `after the next attack of`: it passes over an attack that is pending already.
    next_attack: bool = False


@dataclass(frozen=True, eq=False)
class Instead(Instruction):
    """A replacement effect that a resolving effect makes (28.5). Its duration is as `Later`'s."""

    when: When
    then: Instruction
    this_turn: bool = False
    until: Until | None = None
    every_time: bool = False
    permanently: bool = False


# What a replacement can do with the event itself, which is then looked at afresh (28.5.5)


@dataclass(frozen=True, eq=False)
class Alter(Instruction):
    """The event happens with this amount, in which `that much` is the one that it would have had.

    Damage keeps its kind and its source. What is taken off it has been prevented.
    """

    amount: Amount


@dataclass(frozen=True, eq=False)
class Redirect(Instruction):
    """The damage is dealt to something else, and keeps its kind and its source."""

    subject: Selector
    #: Only so much of it; the rest is dealt as it would have been.
    amount: Amount | None = None
    #: What is more than the new card's HP is dealt as it would have been.
    excess_stays: bool = False


@dataclass(frozen=True, eq=False)
class Proceed(Instruction):
    """`let it happen`: in this branch or row, the event is left as it was."""
