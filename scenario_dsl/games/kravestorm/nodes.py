"""The statements that only Kravestorm has."""

from dataclasses import dataclass

from lark import Token

from engine.kravestorm.vocabulary import Ability, Costs, Phrase
from scenario_dsl.syntax.nodes import AbilityLine, Ref


@dataclass(frozen=True, eq=False)
class Pinned(Phrase):
    """One particular thing on the board, which only `in effect:` can name."""

    ref: Ref | None = None


@dataclass(frozen=True, eq=False)
class Text(AbilityLine):
    label: Token
    abilities: tuple[Ability, ...] = ()
    additional_costs: Costs | None = None
