"""The words from which Kravestorm cards are built. `__all__` is public."""

from engine.kernel import Ability, Comparison, If, Instruction, May
from engine.kravestorm.vocabulary import sorts as sorts
from engine.kravestorm.vocabulary.cards import (
    ALPHA_NEKTHERY,
    CAPITAL_NEKTHERY,
    DEFAULT_CAPITAL,
    UNKNOWN_CARD,
    Activated,
    CardDefinition,
    Continuous,
    EthosKeyword,
    EthosText,
    Mode,
    Replacement,
    SideEffect,
    Triggered,
)
from engine.kravestorm.vocabulary.instructions import (
    GENERIC,
    Apply,
    Attach,
    Control,
    Costs,
    Deal,
    Deploy,
    Do,
    Group,
    Later,
    Move,
    Nekthar,
    Produce,
    Relocate,
    RollDie,
    Row,
    Turn,
    Verb,
    When,
)
from engine.kravestorm.vocabulary.instructions import Discard as Discard
from engine.kravestorm.vocabulary.instructions import verb_of as verb_of
from engine.kravestorm.vocabulary.instructions import words_in as words_in
from engine.kravestorm.vocabulary.normal_form import with_parts as with_parts
from engine.kravestorm.vocabulary.phrases import (
    Amount,
    Condition,
    Decree,
    Gets,
    Is,
    Limited,
    Modifier,
    Named,
    NextDamage,
    Noun,
    Phrase,
    Quantifier,
    Scaled,
    Selector,
    Shield,
    Side,
    Takes,
    Taking,
    Test,
    ValueOf,
    Variable,
)
from engine.kravestorm.vocabulary.phrases import Bonus as Bonus
from engine.kravestorm.vocabulary.phrases import Particular as Particular
from engine.kravestorm.vocabulary.phrases import is_target as is_target
from engine.kravestorm.vocabulary.sense import check_in_effect as check_in_effect
from engine.kravestorm.vocabulary.sorts import Sort as Sort
from engine.kravestorm.vocabulary.validation import validated as validated
from engine.kravestorm.vocabulary.validation import validated_in_effect as validated_in_effect
from engine.kravestorm.vocabulary.words import COMBAT_KEYWORDS as COMBAT_KEYWORDS
from engine.kravestorm.vocabulary.words import IN_PLAY as IN_PLAY
from engine.kravestorm.vocabulary.words import KIT_NEKTHERIES as KIT_NEKTHERIES
from engine.kravestorm.vocabulary.words import NEKTHERIES as NEKTHERIES
from engine.kravestorm.vocabulary.words import PERMANENTS as PERMANENTS
from engine.kravestorm.vocabulary.words import SOMA as SOMA
from engine.kravestorm.vocabulary.words import UPGRADES as UPGRADES
from engine.kravestorm.vocabulary.words import (
    CardType,
    Damage,
    Ethos,
    Happening,
    Keyword,
    Phase,
    Position,
    Stat,
    Zone,
)

__all__ = [
    "ALPHA_NEKTHERY",
    "CAPITAL_NEKTHERY",
    "DEFAULT_CAPITAL",
    "GENERIC",
    "UNKNOWN_CARD",
    "Ability",
    "Activated",
    "Amount",
    "Apply",
    "Attach",
    "CardDefinition",
    "CardType",
    "Comparison",
    "Condition",
    "Continuous",
    "Control",
    "Costs",
    "Damage",
    "Deal",
    "Decree",
    "Deploy",
    "Do",
    "Ethos",
    "EthosKeyword",
    "EthosText",
    "Gets",
    "Group",
    "Happening",
    "If",
    "Instruction",
    "Is",
    "Keyword",
    "Later",
    "Limited",
    "May",
    "Mode",
    "Modifier",
    "Move",
    "Named",
    "Nekthar",
    "NextDamage",
    "Noun",
    "Phase",
    "Phrase",
    "Position",
    "Produce",
    "Quantifier",
    "Relocate",
    "Replacement",
    "RollDie",
    "Row",
    "Scaled",
    "Selector",
    "Shield",
    "Side",
    "SideEffect",
    "Stat",
    "Takes",
    "Taking",
    "Test",
    "Triggered",
    "Turn",
    "ValueOf",
    "Variable",
    "Verb",
    "When",
    "Zone",
]
