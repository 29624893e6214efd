"""Abilities (1.7), and the cards that have them."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import cached_property
from typing import TYPE_CHECKING, Self

from engine.fab.vocabulary.instructions import Costs, Lasting, MakeAttack, Move, Rule, changes_rule
from engine.fab.vocabulary.phrases import Amount, ByColor, Condition, Named, Pattern, Verb
from engine.fab.vocabulary.words import Color, Stat, Type, TypeWord
from engine.kernel import Instruction, card_text

if TYPE_CHECKING:
    from engine.fab.vocabulary.keywords import KeywordName


class Ability(card_text.Ability):
    #: The rule of the ability's keyword or label, and the set's notes on the ability.
    cites: str = ""
    #: A static ability with this is functional just when it holds, wherever its source is (1.7.4g).
    during: Condition | None = None
    #: A property-static ability, which is always functional (1.7.4f).
    everywhere: bool = False

    def citing(self, cites: str) -> Self:
        return replace(self, cites=cites)  # type: ignore[type-var]


@dataclass(frozen=True, eq=False)
class Keyword(Ability):
    name: KeywordName
    amount: Amount = 0
    cites: str = ""
    during: Condition | None = None
    everywhere: bool = False


@dataclass(frozen=True, eq=False)
class Resolution(Ability):
    then: Instruction
    #: Its number, if it is a mode.
    mode: int | None = None
    cites: str = ""


@dataclass(frozen=True, eq=False)
class Activated(card_text.Activated[tuple[Instruction, ...]], Ability):
    type: Type
    go_again: bool = False
    once_per_turn: bool = False
    only_if: Condition | None = None
    cites: str = ""

    @property
    def is_attack(self) -> bool:
        return isinstance(self.then, MakeAttack)

    @property
    def is_paid_from_hand(self) -> bool:
        """Whether a cost takes its own card from a hand, which is then where it works (1.7.4b)."""
        own = (c for c in self.costs if isinstance(c, Move) and c.cards is Named.THIS)
        return any(cost.verb in (Verb.CHARGE, Verb.DISCARD, Verb.PITCH) for cost in own)


_ABOUT_USE = (
    *(Rule.FROM_BANISHED, Rule.AS_INSTANT),
    *(Rule.CANNOT_PLAY, Rule.CANNOT_PITCH, Rule.CANNOT_DEFEND),
)


@dataclass(frozen=True, eq=False)
class Continuous(Ability):
    lasting: Lasting
    condition: Condition | None = None
    during: Condition | None = None
    everywhere: bool = False
    cites: str = ""

    @cached_property
    def is_play_static(self) -> bool:
        """Text on how its own card is played (1.7.4e), pitched or declared works anywhere."""
        others = (each for each in self.lasting.modifiers if not isinstance(each, Costs))
        is_about_use = all(changes_rule([each], *_ABOUT_USE) for each in others)
        return self.lasting.subject is Named.THIS and is_about_use


@dataclass(frozen=True, eq=False)
class Triggered(card_text.Triggered[tuple[Pattern, ...]], Ability):
    """Any one of its events triggers it. With none, it is state-based."""

    state: Condition | None = None
    during: Condition | None = None
    once_per_turn: bool = False
    #: The ability's name in the trace: the keyword, if the ability is a keyword's meaning.
    name: str = "triggered effect"
    cites: str = ""
    everywhere: bool = False


@dataclass(frozen=True, eq=False)
class Instead:
    then: Instruction


@dataclass(frozen=True, eq=False)
class More:
    amount: int
    #: Where several kinds of token or card are created: more of each kind, not of one.
    each: bool = False


@dataclass(frozen=True, eq=False)
class ToTheBottom:
    pass


@dataclass(frozen=True, eq=False)
class Prevent:
    #: None prevents all of the damage.
    amount: Amount | None
    cost: Instruction | None = None
    optional: bool = False
    afterwards: Instruction | None = None


Outcome = Instead | More | ToTheBottom | Prevent


@dataclass(frozen=True, eq=False)
class Replacement(Ability):
    event: Pattern
    outcome: Outcome
    #: For the next such event only.
    once: bool = False
    during: Condition | None = None
    #: The ability's name in the trace: the keyword, if the ability is a keyword's meaning.
    name: str = "replacement effect"
    cites: str = ""
    everywhere: bool = False


Static = Keyword | Continuous | Triggered | Replacement


@dataclass(frozen=True, eq=False)
class OnEntry(Ability):
    """What happens as its card enters the arena (6.4.8)."""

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
    #: Whether it is paid in place of the printed cost (5.4.4b).
    alternative: bool = False
    cites: str = ""


@dataclass(frozen=True, eq=False)
class Unread(card_text.Unread, Ability):
    """It goes wherever its card's other abilities go."""


@dataclass(frozen=True, eq=False)
class CardDefinition(card_text.Definition):
    name: str
    types: frozenset[TypeWord]
    color: Color | None = None
    numbers: tuple[tuple[Stat, int | ByColor], ...] = ()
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
    text_ignored: bool = False

    @cached_property
    def title(self) -> str:
        return f"{self.name} ({self.color})" if self.has_versions else self.name

    @cached_property
    def base(self) -> Mapping[Stat, int]:
        """Its numbers, in its own colour."""
        return {
            stat: value if isinstance(value, int) else value.of(self.color or Color.RED)
            for stat, value in self.numbers
        }

    def in_color(self, color: Color | None) -> CardDefinition:
        """One of its versions, which all share their abilities."""
        version = replace(self, color=color)
        return replace(version, numbers=tuple(version.base.items()))
