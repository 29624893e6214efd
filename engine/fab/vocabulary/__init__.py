"""Cards as typed trees. The names in `__all__` are public; `validation` checks a card."""

from engine.fab.vocabulary import object_kinds as object_kinds
from engine.fab.vocabulary.cards import (
    Ability,
    Activated,
    AdditionalCost,
    AsPlayed,
    CardDefinition,
    Continuous,
    Instead,
    Keyword,
    More,
    OnEntry,
    PlayOnlyIf,
    Prevent,
    Replacement,
    Resolution,
    ToTheBottom,
    Triggered,
)
from engine.fab.vocabulary.cards import Outcome as Outcome
from engine.fab.vocabulary.cards import Static as Static
from engine.fab.vocabulary.instructions import AboutUse as AboutUse
from engine.fab.vocabulary.instructions import (
    Act,
    As,
    Asset,
    AssetVerb,
    Becomes,
    ChangesRule,
    Cheer,
    Choose,
    Costs,
    Count,
    Counters,
    Create,
    Deal,
    Delayed,
    Do,
    Draw,
    Duration,
    Either,
    ForEach,
    GetsAbility,
    GetsChosen,
    GetsNames,
    GetsNamesOf,
    GetsStat,
    HalvesBase,
    IsAlso,
    Lasting,
    Loses,
    LosesColors,
    MakeAttack,
    Modifier,
    Move,
    Next,
    OnlyIf,
    Opt,
    Repeat,
    Replacing,
    Rule,
    SetsBase,
    Shield,
    Shuffle,
    Simple,
    Transcend,
    Transform,
)
from engine.fab.vocabulary.instructions import NumberChange as NumberChange
from engine.fab.vocabulary.instructions import WithAmount as WithAmount
from engine.fab.vocabulary.instructions import any_object_can as any_object_can
from engine.fab.vocabulary.instructions import asks_if_not as asks_if_not
from engine.fab.vocabulary.instructions import changes_rule as changes_rule
from engine.fab.vocabulary.instructions import fixes_that_much as fixes_that_much
from engine.fab.vocabulary.instructions import has_number as has_number
from engine.fab.vocabulary.instructions import is_follow_up as is_follow_up
from engine.fab.vocabulary.instructions import is_payment as is_payment
from engine.fab.vocabulary.instructions import number as number
from engine.fab.vocabulary.instructions import optional_pairs as optional_pairs
from engine.fab.vocabulary.instructions import targets_in as targets_in
from engine.fab.vocabulary.instructions import without_may as without_may
from engine.fab.vocabulary.keywords import GO_AGAIN as GO_AGAIN
from engine.fab.vocabulary.keywords import RESOLUTION_LABELS as RESOLUTION_LABELS
from engine.fab.vocabulary.keywords import STATIC_LABELS as STATIC_LABELS
from engine.fab.vocabulary.keywords import KeywordName
from engine.fab.vocabulary.keywords import has_keyword as has_keyword
from engine.fab.vocabulary.keywords import printed_abilities as printed_abilities
from engine.fab.vocabulary.keywords import with_amount as with_amount
from engine.fab.vocabulary.keywords import with_meaning as with_meaning
from engine.fab.vocabulary.phrases import MOVES as MOVES
from engine.fab.vocabulary.phrases import (
    AllOf,
    Amount,
    ByColor,
    Condition,
    CountersOn,
    Description,
    Detail,
    Done,
    Exists,
    Fits,
    Happened,
    HasKeyword,
    InName,
    InZone,
    LifeLead,
    Named,
    Not,
    NumberOf,
    Pattern,
    Phrase,
    Plus,
    Quantifier,
    Rider,
    Selector,
    Span,
    StatOf,
    Test,
    Times,
    TopCards,
    Variable,
    Verb,
    Whose,
)
from engine.fab.vocabulary.phrases import EventKind as EventKind
from engine.fab.vocabulary.phrases import Qualifier as Qualifier
from engine.fab.vocabulary.phrases import Role as Role
from engine.fab.vocabulary.phrases import Subject as Subject
from engine.fab.vocabulary.phrases import Words as Words
from engine.fab.vocabulary.phrases import is_phrase as is_phrase
from engine.fab.vocabulary.words import COLORS as COLORS
from engine.fab.vocabulary.words import DECK_TYPES as DECK_TYPES
from engine.fab.vocabulary.words import PERMANENT_SUBTYPES as PERMANENT_SUBTYPES
from engine.fab.vocabulary.words import PLAYABLE_TYPES as PLAYABLE_TYPES
from engine.fab.vocabulary.words import PRIVATE_ZONES as PRIVATE_ZONES
from engine.fab.vocabulary.words import REACTIONS as REACTIONS
from engine.fab.vocabulary.words import SLOTS as SLOTS
from engine.fab.vocabulary.words import TYPE_BOX as TYPE_BOX
from engine.fab.vocabulary.words import (
    AssetType,
    Choice,
    Class,
    Color,
    DamageType,
    Name,
    Non,
    Place,
    PlainSubtype,
    Stat,
    State,
    Subtype,
    Talent,
    Term,
    Type,
    Zone,
)
from engine.fab.vocabulary.words import Word as Word
from engine.kernel import Comparison, If, Instruction, May, Steps

__all__ = [
    "Ability",
    "Act",
    "Activated",
    "AdditionalCost",
    "AllOf",
    "Amount",
    "As",
    "AsPlayed",
    "Asset",
    "AssetType",
    "AssetVerb",
    "Becomes",
    "ByColor",
    "CardDefinition",
    "ChangesRule",
    "Cheer",
    "Choice",
    "Choose",
    "Class",
    "Color",
    "Comparison",
    "Condition",
    "Continuous",
    "Costs",
    "Count",
    "Counters",
    "CountersOn",
    "Create",
    "DamageType",
    "Deal",
    "Delayed",
    "Description",
    "Detail",
    "Do",
    "Done",
    "Draw",
    "Duration",
    "Either",
    "Exists",
    "Fits",
    "ForEach",
    "GetsAbility",
    "GetsChosen",
    "GetsNames",
    "GetsNamesOf",
    "GetsStat",
    "HalvesBase",
    "Happened",
    "HasKeyword",
    "If",
    "InName",
    "InZone",
    "Instead",
    "Instruction",
    "IsAlso",
    "Keyword",
    "KeywordName",
    "Lasting",
    "LifeLead",
    "Loses",
    "LosesColors",
    "MakeAttack",
    "May",
    "Modifier",
    "More",
    "Move",
    "Name",
    "Named",
    "Next",
    "Non",
    "Not",
    "NumberOf",
    "OnEntry",
    "OnlyIf",
    "Opt",
    "Pattern",
    "Phrase",
    "Place",
    "PlainSubtype",
    "PlayOnlyIf",
    "Plus",
    "Prevent",
    "Quantifier",
    "Repeat",
    "Replacement",
    "Replacing",
    "Resolution",
    "Rider",
    "Rule",
    "Selector",
    "SetsBase",
    "Shield",
    "Shuffle",
    "Simple",
    "Span",
    "Stat",
    "StatOf",
    "State",
    "Steps",
    "Subtype",
    "Talent",
    "Term",
    "Test",
    "Times",
    "ToTheBottom",
    "TopCards",
    "Transcend",
    "Transform",
    "Triggered",
    "Type",
    "Variable",
    "Verb",
    "Whose",
    "Zone",
]
from engine.fab.vocabulary.cards import Unread as Unread
