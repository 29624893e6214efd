"""The sorts of object that words can describe, and those that each change can be made to.

Text is refused at load if no object that it could mean is of a sort that it needs.
"""

from collections.abc import Set
from enum import Flag, auto
from functools import lru_cache, reduce
from operator import or_

from engine.fab.vocabulary.cards import Keyword
from engine.fab.vocabulary.instructions import (
    ChangesRule,
    Costs,
    GetsAbility,
    Modifier,
    Rule,
    immediate_parts,
    object_of,
)
from engine.fab.vocabulary.phrases import (
    Condition,
    Description,
    Detail,
    Fits,
    InZone,
    Named,
    Phrase,
    Selector,
    Verb,
)
from engine.fab.vocabulary.words import (
    DECK_TYPES,
    PERMANENT_SUBTYPES,
    Non,
    PlainSubtype,
    State,
    Subtype,
    Term,
    Type,
    Word,
    Zone,
)
from engine.kernel import Instruction, listed, parts_of


class Sort(Flag):
    """What an object is and where, as far as that decides what can be done to it."""

    HERO = auto()
    #: Any permanent but a hero.
    PERMANENT = auto()
    ATTACK = auto()
    #: A card on the stack or the combat chain that is neither an attack nor a permanent.
    OTHER_PLAYED = auto()
    IN_HAND = auto()
    IN_DECK = auto()
    #: In any other zone, such as a graveyard. A token counts as an arena-card.
    DECK_CARD_ELSEWHERE = auto()
    ARENA_CARD_ELSEWHERE = auto()


NOTHING = Sort(0)
ANY = ~NOTHING
CARD = ANY & ~Sort.HERO
PERMANENTS = Sort.HERO | Sort.PERMANENT
#: What can be on the stack or in the arena, where an effect looks by default (1.8.6b).
PRESENT = PERMANENTS | Sort.ATTACK | Sort.OTHER_PLAYED
PLAYED = Sort.ATTACK | Sort.OTHER_PLAYED
PLAYABLE = CARD & ~(Sort.PERMANENT | Sort.ARENA_CARD_ELSEWHERE)
ELSEWHERE = Sort.DECK_CARD_ELSEWHERE | Sort.ARENA_CARD_ELSEWHERE
HERO_NAMES = (
    *(Named.YOU, Named.THEM, Named.ITS_CONTROLLER),
    *(Named.ATTACKING_HERO, Named.DEFENDING_HERO),
)

_ON_CHAIN = Sort.PERMANENT | PLAYED
_CARD_WORDS = (*DECK_TYPES, Type.EQUIPMENT, *Subtype, *PlainSubtype, Non(Type.HERO))
_WORDS: dict[Word, Sort] = {
    **{word: CARD for word in _CARD_WORDS if word is not Subtype.YOUNG},
    **dict.fromkeys((Type.HERO, Term.OPPONENT), Sort.HERO),
    **dict.fromkeys(
        (Type.WEAPON, Type.TOKEN), Sort.PERMANENT | Sort.ATTACK | Sort.ARENA_CARD_ELSEWHERE
    ),
    **dict.fromkeys((State.PERMANENT, State.TAPPED), PERMANENTS),
    Non(State.PERMANENT): ANY & ~PERMANENTS,
    State.AN_ATTACK: Sort.ATTACK,
    State.ATTACKING: Sort.ATTACK | Sort.PERMANENT,
    State.DEFENDING: Sort.OTHER_PLAYED | Sort.PERMANENT,
    State.EQUIPPED: Sort.PERMANENT,
    State.SUB_CARD: ELSEWHERE,
    State.FACE_DOWN: CARD & ~PLAYED,
}
_PLACES = {
    **dict.fromkeys((Detail.YOU_CONTROL, Detail.THEY_CONTROL), PRESENT),
    **dict.fromkeys((Detail.ON_THE_CHAIN, Detail.ON_THIS_LINK), _ON_CHAIN),
    Detail.DEFENDING_THIS: _WORDS[State.DEFENDING],
}
_ZONES = {
    Zone.HAND: Sort.IN_HAND,
    Zone.DECK: Sort.IN_DECK,
    Zone.ARSENAL: Sort.DECK_CARD_ELSEWHERE,
    Zone.HAND_OR_ARSENAL: Sort.IN_HAND | Sort.DECK_CARD_ELSEWHERE,
}
_IN_WORDS = {
    CARD: "a card other than a hero",
    CARD & ~Sort.ATTACK: "a card other than a hero or an attack",
    PLAYABLE: "a card that can be played",
    PLAYABLE & ~Sort.ATTACK: "a deck-card outside the arena",
    PRESENT & CARD: "a card in the arena",
    CARD & ~PRESENT: "a card outside the arena",
    PERMANENTS: "a permanent",
    Sort.HERO: "a hero",
    Sort.PERMANENT: "a permanent other than a hero",
    Sort.ATTACK: "an attack",
    Sort.OTHER_PLAYED: "a card on the stack or the combat chain",
    Sort.IN_HAND: "a card in a hand",
    Sort.IN_DECK: "a card in a deck",
    ELSEWHERE: "a card outside the arena",
    Sort.DECK_CARD_ELSEWHERE: "a card outside the arena",
    Sort.ARENA_CARD_ELSEWHERE: "a card outside the arena",
}


def in_words(sorts: Sort) -> str:
    said = []
    for group, words in _IN_WORDS.items():
        if group in sorts and words not in said:
            said.append(words)
            sorts &= ~group
    return listed(said, "or")


def described(description: Description) -> Sort:
    """The sorts that fit a description, wherever they may be."""
    sorts = ANY
    for options in description.words:
        sorts &= reduce(or_, (_WORDS.get(word, ANY) for word in options))
    for qualifier in description.qualifiers:
        if isinstance(qualifier, InZone):
            sorts &= _ZONES.get(qualifier.zone, ELSEWHERE)
        elif isinstance(qualifier, Detail):
            sorts &= _PLACES.get(qualifier, ANY)
    return sorts


def of_card(types: Set[Word]) -> Sort:
    """What a card with this type box can ever be."""
    if Type.HERO in types:
        return Sort.HERO
    sorts = PLAYABLE & ~Sort.ATTACK if types & DECK_TYPES else Sort.ARENA_CARD_ELSEWHERE
    if Subtype.ATTACK in types:
        sorts |= Sort.ATTACK
    return sorts | Sort.PERMANENT if can_be_permanent(types) else sorts


def can_be_permanent(types: Set[Word]) -> bool:
    return bool(types & {*PERMANENT_SUBTYPES, Type.EQUIPMENT, Type.HERO, Type.TOKEN, Type.WEAPON})


def of_object(words: Set[Word], states: Set[State]) -> Sort:
    """What an object is now, or can become without ceasing to exist."""
    if Type.HERO in words:
        return Sort.HERO
    if State.AN_ATTACK in states:
        return Sort.ATTACK
    return Sort.PERMANENT if State.PERMANENT in states else of_card(words)


@lru_cache(maxsize=4096)
def is_hero(selector: Selector) -> bool:
    """Whether a selector can only mean heroes."""
    if isinstance(selector, Phrase):
        return described(selector.description) == Sort.HERO
    return selector in HERO_NAMES


def gives_it_a_meaning(instruction: Instruction) -> bool:
    """Whether an instruction describes objects, other than heroes, for `it` to mean."""
    selectors = filter(None, map(object_of, immediate_parts(instruction)))
    return any(not isinstance(each, Named) and not is_hero(each) for each in selectors)


_RULE_REACHES = {
    Rule.WINS_LIFE_TIES: Sort.HERO,
    Rule.EXTRA_POWER: CARD,
    Rule.CANNOT_DEFEND: CARD & ~Sort.ATTACK,
    Rule.CANNOT_PITCH: PLAYABLE & ~Sort.ATTACK,
    **dict.fromkeys((Rule.CANNOT_PLAY, Rule.FROM_BANISHED, Rule.AS_INSTANT), PLAYABLE),
}


def reached_by(modifier: Modifier) -> Sort:
    """The sorts of object to which a continuous effect's change can make a difference."""
    match modifier:
        case ChangesRule(rule):
            return _RULE_REACHES.get(rule, ANY)
        case Costs(uses=(Verb.PLAY,)):
            return PLAYABLE
        case GetsAbility(Keyword(name)):
            return ANY if name.entry.for_heroes else CARD
    return ANY


def says_where(condition: Condition) -> bool:
    """Whether a condition places this card where its abilities would not otherwise work."""
    own = (p for p in parts_of(condition) if isinstance(p, Fits) and p.thing is Named.THIS)
    parts = (part for fits in own if not fits.negated for part in parts_of(fits.description))
    return any(
        part.in_zone or part.says(State.DEFENDING) or part.says(State.FACE_DOWN)
        for part in parts
        if isinstance(part, Description)
    )
