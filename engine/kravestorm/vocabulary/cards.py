"""A card as it is printed."""

import builtins
from dataclasses import dataclass
from typing import TypeVar

from engine.kravestorm.vocabulary.instructions import Costs, Instruction, Nekthar, When
from engine.kravestorm.vocabulary.phrases import Condition, Modifier, Phrase, Selector
from engine.kravestorm.vocabulary.words import CardType, Ethos, Keyword

T = TypeVar("T")


@dataclass(frozen=True, eq=False)
class Mode:
    """An Action's effect, or one of a Whisper's."""

    then: Instruction
    number: int = 1


@dataclass(frozen=True, eq=False)
class Activated:
    """An activated Ethos or Upgrade effect or, on a Capital, a Gamma."""

    costs: Costs
    then: Instruction
    gamma: bool = False


@dataclass(frozen=True, eq=False)
class EthosText:
    """A Deployment, Attack or Defense Ethos."""

    category: Ethos
    then: Instruction


@dataclass(frozen=True, eq=False)
class EthosKeyword:
    """An Ethos keyword whose category is printed."""

    category: Ethos
    keyword: Keyword


@dataclass(frozen=True, eq=False)
class SideEffect:
    then: Instruction


@dataclass(frozen=True, eq=False)
class Continuous:
    subject: Selector
    modifier: Modifier
    condition: Condition | None = None


@dataclass(frozen=True, eq=False)
class Triggered:
    when: When
    then: Instruction


@dataclass(frozen=True, eq=False)
class Replacement:
    when: When
    then: Instruction


Ability = (
    Mode | Activated | EthosText | EthosKeyword | SideEffect | Continuous | Triggered | Replacement
)


@dataclass(frozen=True, eq=False)
class CardDefinition:
    name: str
    type: CardType
    cost: Nekthar = Nekthar()
    additional_costs: Costs = Costs()
    attack_cost: Nekthar = Nekthar()
    hp: int | None = None
    attack: int = 0
    species: tuple[str, ...] = ()
    keywords: frozenset[Keyword] = frozenset()
    produces: Nekthar = Nekthar()
    garrison_limit: int = 0
    starting_hand: int | None = None
    barrier: bool = False
    attaches_to: Phrase | None = None
    abilities: tuple[Ability, ...] = ()

    @property
    def has_x(self) -> bool:
        """Whether X is chosen as it is played."""
        return self.cost.x is not None or self.additional_costs.pay.x is not None

    def text(self, kind: builtins.type[T]) -> list[T]:
        return [ability for ability in self.abilities if isinstance(ability, kind)]

    def ethos(self, category: Ethos) -> list[EthosText]:
        return [ethos for ethos in self.text(EthosText) if ethos.category is category]


_BRONE = Nekthar((("Brone", 1),))

UNKNOWN_CARD = CardDefinition("an unknown card", CardType.UNKNOWN)
DEFAULT_CAPITAL = CardDefinition("Capital", CardType.CAPITAL, hp=20, garrison_limit=4)
CAPITAL_NEKTHERY = CardDefinition("Capital-Nekthery", CardType.CAPITAL_NEKTHERY, produces=_BRONE)
ALPHA_NEKTHERY = CardDefinition("Alpha Nekthery", CardType.ALPHA_NEKTHERY, produces=_BRONE)
