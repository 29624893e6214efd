"""The words from which Kravestorm cards are built. `__all__` is public."""

from engine.kernel import Ability, Comparison, If, Instruction, May
from engine.kernel import AllOf as AllOf
from engine.kernel import AnyOf as AnyOf
from engine.kernel import Either as Either
from engine.kernel import ForEach as ForEach
from engine.kernel import Modal as Modal
from engine.kernel import Not as Not
from engine.kernel import Repeat as Repeat
from engine.kernel import Times as Times
from engine.kernel import Total as Total
from engine.kernel import Unless as Unless
from engine.kernel import Unread as Unread
from engine.kravestorm.vocabulary import object_kinds as object_kinds
from engine.kravestorm.vocabulary.event_forms import DAMAGE_EVENTS as DAMAGE_EVENTS
from engine.kravestorm.vocabulary.event_forms import DEALT as DEALT
from engine.kravestorm.vocabulary.event_forms import OF_AN_ATTACK as OF_AN_ATTACK
from engine.kravestorm.vocabulary.event_forms import OF_THE_EVENT as OF_THE_EVENT
from engine.kravestorm.vocabulary.event_forms import OUT_OF_PLAY_EVENTS as OUT_OF_PLAY_EVENTS
from engine.kravestorm.vocabulary.event_forms import TURNED_TO as TURNED_TO
from engine.kravestorm.vocabulary.event_forms import acts_on_a_roll as acts_on_a_roll
from engine.kravestorm.vocabulary.event_forms import gates as gates
from engine.kravestorm.vocabulary.event_forms import is_a_price as is_a_price
from engine.kravestorm.vocabulary.event_forms import may_work_from as may_work_from
from engine.kravestorm.vocabulary.event_forms import remembered as remembered
from engine.kravestorm.vocabulary.event_forms import steps_of as steps_of
from engine.kravestorm.vocabulary.event_forms import targeted_later as targeted_later
from engine.kravestorm.vocabulary.event_forms import works_out_of_play as works_out_of_play
from engine.kravestorm.vocabulary.instruction_checks import STOPPED_BY as STOPPED_BY
from engine.kravestorm.vocabulary.instruction_checks import TURNING_VERBS as TURNING_VERBS
from engine.kravestorm.vocabulary.labels import ORDINALS as ORDINALS
from engine.kravestorm.vocabulary.labels import is_referred_to_later as is_referred_to_later
from engine.kravestorm.vocabulary.normal_form import with_parts as with_parts
from engine.kravestorm.vocabulary.object_kinds import Kind as Kind
from engine.kravestorm.vocabulary.phrase_forms import PLAY_PHASES as PLAY_PHASES
from engine.kravestorm.vocabulary.phrase_forms import is_a_link as is_a_link
from engine.kravestorm.vocabulary.phrase_forms import is_adjective as is_adjective
from engine.kravestorm.vocabulary.phrase_forms import is_plain as is_plain
from engine.kravestorm.vocabulary.phrase_forms import positive as positive
from engine.kravestorm.vocabulary.placement import places as places
from engine.kravestorm.vocabulary.text_checks import check_in_effect as check_in_effect
from engine.kravestorm.vocabulary.this_way import asked_about as asked_about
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
from engine.kravestorm.vocabulary.trees import EFFECT_NOUNS as EFFECT_NOUNS
from engine.kravestorm.vocabulary.trees import ENDS as ENDS
from engine.kravestorm.vocabulary.trees import PENDING_NOUNS as PENDING_NOUNS
from engine.kravestorm.vocabulary.trees import PLAYER_NOUNS as PLAYER_NOUNS
from engine.kravestorm.vocabulary.trees import Alter as Alter
from engine.kravestorm.vocabulary.trees import Bonus as Bonus
from engine.kravestorm.vocabulary.trees import Called as Called
from engine.kravestorm.vocabulary.trees import Copies as Copies
from engine.kravestorm.vocabulary.trees import Deals as Deals
from engine.kravestorm.vocabulary.trees import Deed as Deed
from engine.kravestorm.vocabulary.trees import Discard as Discard
from engine.kravestorm.vocabulary.trees import During as During
from engine.kravestorm.vocabulary.trees import Edge as Edge
from engine.kravestorm.vocabulary.trees import Exchange as Exchange
from engine.kravestorm.vocabulary.trees import Exchanged as Exchanged
from engine.kravestorm.vocabulary.trees import Extreme as Extreme
from engine.kravestorm.vocabulary.trees import Fits as Fits
from engine.kravestorm.vocabulary.trees import Granted as Granted
from engine.kravestorm.vocabulary.trees import Greatest as Greatest
from engine.kravestorm.vocabulary.trees import Guarded as Guarded
from engine.kravestorm.vocabulary.trees import Instead as Instead
from engine.kravestorm.vocabulary.trees import Let as Let
from engine.kravestorm.vocabulary.trees import Limit as Limit
from engine.kravestorm.vocabulary.trees import LimitedAbility as LimitedAbility
from engine.kravestorm.vocabulary.trees import Link as Link
from engine.kravestorm.vocabulary.trees import Linked as Linked
from engine.kravestorm.vocabulary.trees import Loses as Loses
from engine.kravestorm.vocabulary.trees import Next as Next
from engine.kravestorm.vocabulary.trees import Nothing as Nothing
from engine.kravestorm.vocabulary.trees import Occurrences as Occurrences
from engine.kravestorm.vocabulary.trees import OfSpecies as OfSpecies
from engine.kravestorm.vocabulary.trees import Particular as Particular
from engine.kravestorm.vocabulary.trees import Payable as Payable
from engine.kravestorm.vocabulary.trees import PlayerOf as PlayerOf
from engine.kravestorm.vocabulary.trees import Proceed as Proceed
from engine.kravestorm.vocabulary.trees import Quality as Quality
from engine.kravestorm.vocabulary.trees import Redirect as Redirect
from engine.kravestorm.vocabulary.trees import Retarget as Retarget
from engine.kravestorm.vocabulary.trees import Role as Role
from engine.kravestorm.vocabulary.trees import Sets as Sets
from engine.kravestorm.vocabulary.trees import Such as Such
from engine.kravestorm.vocabulary.trees import That as That
from engine.kravestorm.vocabulary.trees import TheyMay as TheyMay
from engine.kravestorm.vocabulary.trees import ThisWay as ThisWay
from engine.kravestorm.vocabulary.trees import Trait as Trait
from engine.kravestorm.vocabulary.trees import Until as Until
from engine.kravestorm.vocabulary.trees import Variety as Variety
from engine.kravestorm.vocabulary.trees import from_hand as from_hand
from engine.kravestorm.vocabulary.trees import gives_up as gives_up
from engine.kravestorm.vocabulary.trees import hijacked as hijacked
from engine.kravestorm.vocabulary.trees import in_sequence as in_sequence
from engine.kravestorm.vocabulary.trees import is_on_the_face as is_on_the_face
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
