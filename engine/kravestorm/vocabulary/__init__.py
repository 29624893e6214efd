"""The words from which Kravestorm cards are built. `__all__` is public."""

from engine.kernel import Ability, Comparison, If, Instruction, May
from engine.kernel import AllOf as AllOf
from engine.kernel import AnyOf as AnyOf
from engine.kernel import Either as Either
from engine.kernel import ForEach as ForEach
from engine.kernel import Not as Not
from engine.kernel import Repeat as Repeat
from engine.kernel import Times as Times
from engine.kernel import Total as Total
from engine.kernel import Unless as Unless
from engine.kravestorm.vocabulary import object_kinds as object_kinds
from engine.kravestorm.vocabulary.normal_form import STOPPED_BY as STOPPED_BY
from engine.kravestorm.vocabulary.normal_form import TURNING_VERBS as TURNING_VERBS
from engine.kravestorm.vocabulary.normal_form import with_parts as with_parts
from engine.kravestorm.vocabulary.object_kinds import Kind as Kind
from engine.kravestorm.vocabulary.text_checks import check_in_effect as check_in_effect
from engine.kravestorm.vocabulary.trees import (
    ALPHA_NEKTHERY,
    CAPITAL_NEKTHERY,
    DEFAULT_CAPITAL,
    GENERIC,
    UNKNOWN_CARD,
    Activated,
    Amount,
    Apply,
    Attach,
    CardDefinition,
    Condition,
    Continuous,
    Control,
    Costs,
    Deal,
    Decree,
    Deploy,
    Do,
    EthosKeyword,
    EthosText,
    Gets,
    Group,
    Is,
    Later,
    Limited,
    Mode,
    Modifier,
    Move,
    Named,
    Nekthar,
    NextDamage,
    Noun,
    Phrase,
    Produce,
    Quantifier,
    Relocate,
    Replacement,
    RollDie,
    Row,
    Scaled,
    Selector,
    Shield,
    Side,
    SideEffect,
    Takes,
    Taking,
    Test,
    Triggered,
    Turn,
    ValueOf,
    Variable,
    Verb,
    When,
)
from engine.kravestorm.vocabulary.trees import ANY_TYPE as ANY_TYPE
from engine.kravestorm.vocabulary.trees import Alter as Alter
from engine.kravestorm.vocabulary.trees import Bonus as Bonus
from engine.kravestorm.vocabulary.trees import Copies as Copies
from engine.kravestorm.vocabulary.trees import Deals as Deals
from engine.kravestorm.vocabulary.trees import Discard as Discard
from engine.kravestorm.vocabulary.trees import During as During
from engine.kravestorm.vocabulary.trees import Edge as Edge
from engine.kravestorm.vocabulary.trees import Granted as Granted
from engine.kravestorm.vocabulary.trees import Guarded as Guarded
from engine.kravestorm.vocabulary.trees import Instead as Instead
from engine.kravestorm.vocabulary.trees import Let as Let
from engine.kravestorm.vocabulary.trees import Limit as Limit
from engine.kravestorm.vocabulary.trees import Loses as Loses
from engine.kravestorm.vocabulary.trees import Next as Next
from engine.kravestorm.vocabulary.trees import Nothing as Nothing
from engine.kravestorm.vocabulary.trees import Occurrences as Occurrences
from engine.kravestorm.vocabulary.trees import Particular as Particular
from engine.kravestorm.vocabulary.trees import Payable as Payable
from engine.kravestorm.vocabulary.trees import PlayerOf as PlayerOf
from engine.kravestorm.vocabulary.trees import Redirect as Redirect
from engine.kravestorm.vocabulary.trees import Role as Role
from engine.kravestorm.vocabulary.trees import Sets as Sets
from engine.kravestorm.vocabulary.trees import That as That
from engine.kravestorm.vocabulary.trees import TheyMay as TheyMay
from engine.kravestorm.vocabulary.trees import Until as Until
from engine.kravestorm.vocabulary.trees import gives_up as gives_up
from engine.kravestorm.vocabulary.trees import in_sequence as in_sequence
from engine.kravestorm.vocabulary.trees import is_target as is_target
from engine.kravestorm.vocabulary.trees import is_this_attack as is_this_attack
from engine.kravestorm.vocabulary.trees import modal_in as modal_in
from engine.kravestorm.vocabulary.trees import refers_to as refers_to
from engine.kravestorm.vocabulary.trees import verb_of as verb_of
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
from engine.kravestorm.vocabulary.validation import validated_by_hand as validated_by_hand
