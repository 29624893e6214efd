"""Abilities, and the card."""

from __future__ import annotations

from dataclasses import dataclass
from enum import StrEnum

from engine.kernel import (
    Ability,
    Instruction,
    card_text,
)
from engine.kravestorm.vocabulary.trees.happenings import When
from engine.kravestorm.vocabulary.trees.instructions import Costs, Nekthar
from engine.kravestorm.vocabulary.trees.lasting import Modifier
from engine.kravestorm.vocabulary.trees.phrases import Condition, Phrase, Selector
from engine.kravestorm.vocabulary.words import (
    CardType,
    Ethos,
    Keyword,
    Zone,
)


@dataclass(frozen=True, eq=False)
class Mode(Ability):
    """An Action's effect, or one of a Whisper's."""

    then: Instruction
    number: int = 1


class Limit(StrEnum):
    ONCE_PER_TURN = "once per turn"
    ONCE_PER_GAME = "once per game"


@dataclass(frozen=True, eq=False)
class Activated(card_text.Activated[Costs]):
    """An activated Ethos or Upgrade effect or, on a Capital, a Gamma."""

    gamma: bool = False
    limit: Limit | None = None
    #: It can be activated only while this holds.
    condition: Condition | None = None


@dataclass(frozen=True, eq=False)
class EthosText(Ability):
    """A Deployment, Attack or Defense Ethos."""

    category: Ethos
    then: Instruction
    limit: Limit | None = None


@dataclass(frozen=True, eq=False)
class EthosKeyword(Ability):
    """An Ethos keyword whose category is printed."""

    category: Ethos
    keyword: Keyword


@dataclass(frozen=True, eq=False)
class SideEffect(Ability):
    then: Instruction


class Continuous(card_text.Continuous[Selector, Modifier, Condition]):
    """A continuous effect (28.4). The subject's label means the one thing being modified."""


@dataclass(frozen=True, eq=False)
class Triggered(card_text.Triggered[When]):
    """A triggered effect (28.3)."""

    limit: Limit | None = None
    #: It works while its card is in this zone, and not in play (2.1).
    zone: Zone | None = None


@dataclass(frozen=True, eq=False)
class Replacement(card_text.Replacement[When]):
    """A replacement effect (28.5)."""

    limit: Limit | None = None
    #: It works while its card is in this zone, and not in play (2.1).
    zone: Zone | None = None


#: What can be limited to once per turn, or per game.
LimitedAbility = Activated | EthosText | Triggered | Replacement


@dataclass(frozen=True, eq=False)
class CardDefinition(card_text.Definition):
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
    text_ignored: bool = False

    @property
    def has_x(self) -> bool:
        """Whether X is chosen as it is played."""
        return self.cost.x is not None or self.additional_costs.has_x

    def activatable(self) -> list[Activated]:
        """If a permanent's text is ignored, the judge may say that it has such an ability."""
        printed = self.text(Activated)
        may_have_one = self.text_ignored and self.type not in (CardType.ACTION, CardType.WHISPER)
        return [_IGNORED_ABILITY] if may_have_one and not printed else printed

    def ethos(self, category: Ethos) -> list[EthosText]:
        return [ethos for ethos in self.text(EthosText) if ethos.category is category]


_IGNORED_ABILITY = Activated(Costs(), card_text.IgnoredText())
_BRONE = Nekthar((("Brone", 1),))

UNKNOWN_CARD = CardDefinition("an unknown card", CardType.UNKNOWN)
DEFAULT_CAPITAL = CardDefinition("Capital", CardType.CAPITAL, hp=20, garrison_limit=4)
CAPITAL_NEKTHERY = CardDefinition("Capital-Nekthery", CardType.CAPITAL_NEKTHERY, produces=_BRONE)
ALPHA_NEKTHERY = CardDefinition("Alpha Nekthery", CardType.ALPHA_NEKTHERY, produces=_BRONE)
