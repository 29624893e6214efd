"""Abilities (1.7), and the cards that have them."""

from __future__ import annotations

from dataclasses import dataclass
from functools import cached_property

from engine.fab.vocabulary.instructions import Lasting, Rule, Trait
from engine.fab.vocabulary.phrases import Amount, Condition, Named, Pattern, Verb
from engine.kernel import Instruction


class Ability:
    #: Its keyword's or label's rule, and the card's notes on it.
    cites: str = ""


@dataclass(frozen=True, eq=False)
class Keyword(Ability):
    name: str
    amount: Amount = 0
    cites: str = ""


@dataclass(frozen=True, eq=False)
class Resolution(Ability):
    then: Instruction
    #: Its number, if it is a mode.
    mode: int | None = None
    cites: str = ""


@dataclass(frozen=True, eq=False)
class Activated(Ability):
    #: "action", "instant", "attack-reaction" or "defense-reaction".
    type: str
    costs: tuple[Instruction, ...]
    then: Instruction
    go_again: bool = False
    once_per_turn: bool = False
    only_if: Condition | None = None
    cites: str = ""


@dataclass(frozen=True, eq=False)
class Continuous(Ability):
    lasting: Lasting
    condition: Condition | None = None
    #: With this, it is functional just when this holds, wherever its source is (1.7.4g).
    during: Condition | None = None
    #: A property-static ability, which is always functional (1.7.4f).
    everywhere: bool = False
    cites: str = ""


_ABOUT_USE = (
    *(Rule.FROM_BANISHED, Rule.AS_INSTANT),
    *(Rule.CANNOT_PLAY, Rule.CANNOT_PITCH, Rule.CANNOT_DEFEND),
)


def is_play_static(ability: Continuous) -> bool:
    """Text on how its own card is played (1.7.4e), or pitched or declared, which works anywhere."""
    modifiers = ability.lasting.modifiers
    is_about_use = all(m.trait is Trait.COST or m.detail in _ABOUT_USE for m in modifiers)
    return ability.lasting.subject is Named.THIS and is_about_use


@dataclass(frozen=True, eq=False)
class Triggered(Ability):
    #: With none, it is state-based.
    events: tuple[Pattern, ...]
    then: Instruction
    state: Condition | None = None
    during: Condition | None = None
    once_per_turn: bool = False
    name: str = "triggered effect"
    cites: str = ""


@dataclass(frozen=True, eq=False)
class Instead:
    then: Instruction


@dataclass(frozen=True, eq=False)
class More:
    amount: int
    #: For tokens and cards of several kinds: of each, or of one.
    each: bool = False


@dataclass(frozen=True, eq=False)
class ToTheBottom:
    pass


@dataclass(frozen=True, eq=False)
class Prevent:
    #: None is all of it.
    amount: Amount | None
    cost: Instruction | None = None
    optional: bool = False
    afterwards: Instruction | None = None


@dataclass(frozen=True, eq=False)
class Replacement(Ability):
    event: Pattern
    outcome: Instead | More | ToTheBottom | Prevent
    #: For the next such event only.
    once: bool = False
    during: Condition | None = None
    name: str = "replacement effect"
    cites: str = ""


@dataclass(frozen=True, eq=False)
class OnEntry(Ability):
    """What happens as it enters the arena (6.4.8)."""

    then: Instruction
    cites: str = ""


@dataclass(frozen=True, eq=False)
class AsPlayed(Ability):
    then: Instruction
    cites: str = ""


@dataclass(frozen=True, eq=False)
class PlayOnlyIf(Ability):
    condition: Condition
    cites: str = ""


@dataclass(frozen=True, eq=False)
class AdditionalCost(Ability):
    costs: tuple[Instruction, ...]
    optional: bool = False
    #: What follows from paying it.
    then: Instruction | None = None
    #: The event that paying it counts as, and what that is about.
    counts_as: tuple[Verb, Named] | None = None
    #: It is paid in place of the printed cost (5.4.4b).
    alternative: bool = False
    cites: str = ""


@dataclass(frozen=True, eq=False)
class CardDefinition:
    name: str
    #: Its type box, in small letters.
    types: frozenset[str]
    color: str | None = None
    #: Those of cost, pitch, power, defense, life and intellect that it has.
    numbers: tuple[tuple[str, int], ...] = ()
    #: How many times X is in its cost.
    xs: int = 0
    abilities: tuple[Ability, ...] = ()
    #: The fewest and the most modes to choose.
    modes: tuple[int, int] = (1, 1)
    #: The names of its other side, if it is a split-card.
    other_names: tuple[str, ...] = ()
    living_legend: bool = False
    #: No source gives its text, so it can be created but not played.
    text_unknown: bool = False
    #: Whether it is printed in several colours, so that its name alone is not enough.
    has_versions: bool = False
    #: For a token, the rule that defines it.
    cites: str = ""

    @cached_property
    def title(self) -> str:
        return f"{self.name} ({self.color})" if self.has_versions else self.name
