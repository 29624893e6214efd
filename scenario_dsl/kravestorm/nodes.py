"""The statements that only Kravestorm has."""

from lark import Token

from engine.kernel.records import record
from engine.kravestorm.vocabulary import Ability, Costs, Phrase
from scenario_dsl.syntax.nodes import AbilityLine, Ref


@record
class Pinned(Phrase):
    """One particular thing on the board, which only `in effect:` can name."""

    ref: Ref | None = None


@record
class Text(AbilityLine):
    label: Token
    abilities: tuple[Ability, ...] = ()
    additional_costs: Costs | None = None
