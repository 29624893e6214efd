"""A card as it is printed."""

from dataclasses import dataclass

from engine.kernel import Ability, Instruction, text
from engine.kravestorm.vocabulary.instructions import Costs, Nekthar, When
from engine.kravestorm.vocabulary.phrases import Condition, Modifier, Phrase, Selector
from engine.kravestorm.vocabulary.words import CardType, Ethos, Keyword


@dataclass(frozen=True, eq=False)
class Mode(Ability):
    """An Action's effect, or one of a Whisper's."""

    then: Instruction
    number: int = 1


@dataclass(frozen=True, eq=False)
class Activated(text.Activated[Costs]):
    """An activated Ethos or Upgrade effect or, on a Capital, a Gamma."""

    gamma: bool = False


@dataclass(frozen=True, eq=False)
class EthosText(Ability):
    """A Deployment, Attack or Defense Ethos."""

    category: Ethos
    then: Instruction


@dataclass(frozen=True, eq=False)
class EthosKeyword(Ability):
    """An Ethos keyword whose category is printed."""

    category: Ethos
    keyword: Keyword


@dataclass(frozen=True, eq=False)
class SideEffect(Ability):
    then: Instruction


class Continuous(text.Continuous[Selector, Modifier, Condition]):
    """A continuous effect (28.4)."""


class Triggered(text.Triggered[When]):
    """A triggered effect (28.3)."""


class Replacement(text.Replacement[When]):
    """A replacement effect (28.5)."""


@dataclass(frozen=True, eq=False)
class CardDefinition(text.Definition):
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

    def ethos(self, category: Ethos) -> list[EthosText]:
        return [ethos for ethos in self.text(EthosText) if ethos.category is category]


_BRONE = Nekthar((("Brone", 1),))

UNKNOWN_CARD = CardDefinition("an unknown card", CardType.UNKNOWN)
DEFAULT_CAPITAL = CardDefinition("Capital", CardType.CAPITAL, hp=20, garrison_limit=4)
CAPITAL_NEKTHERY = CardDefinition("Capital-Nekthery", CardType.CAPITAL_NEKTHERY, produces=_BRONE)
ALPHA_NEKTHERY = CardDefinition("Alpha Nekthery", CardType.ALPHA_NEKTHERY, produces=_BRONE)
