"""The sorts of object that words can describe, and those that each change can be made to.

Text is refused at load if no object that it could mean is of a sort that it needs.
"""

from collections.abc import Set
from enum import Flag, auto
from functools import lru_cache, reduce
from operator import or_

from engine.fab.vocabulary.instructions import Modifier, Rule, Trait
from engine.fab.vocabulary.phrases import (
    Condition,
    Description,
    Detail,
    Fits,
    InZone,
    Named,
    Phrase,
    Selector,
)
from engine.fab.vocabulary.words import DECK_TYPES, PERMANENT_SUBTYPES, SUBTYPES
from engine.kernel import listed, parts_of


class Sort(Flag):
    HERO = auto()
    #: Any permanent but a hero.
    PERMANENT = auto()
    ATTACK = auto()
    #: Any other card on the stack or the combat chain.
    PASSING = auto()
    IN_HAND = auto()
    IN_DECK = auto()
    #: A deck-card in any other zone, and an arena-card or a token there.
    PUT_BY = auto()
    RETIRED = auto()


ANY = ~Sort(0)
CARD = ANY & ~Sort.HERO
PERMANENTS = Sort.HERO | Sort.PERMANENT
#: What can be on the stack or in the arena, where an effect looks by default (1.8.6b).
PRESENT = PERMANENTS | Sort.ATTACK | Sort.PASSING
PLAYED = Sort.ATTACK | Sort.PASSING
PLAYABLE = CARD & ~(Sort.PERMANENT | Sort.RETIRED)
ELSEWHERE = Sort.PUT_BY | Sort.RETIRED
HERO_NAMES = (
    *(Named.YOU, Named.THEM, Named.ITS_CONTROLLER),
    *(Named.ATTACKING_HERO, Named.DEFENDING_HERO),
)

_ARENA_CARD = Sort.PERMANENT | Sort.ATTACK | Sort.RETIRED
_ON_CHAIN = Sort.PERMANENT | PLAYED
_WORDS = {
    **dict.fromkeys((*DECK_TYPES, "equipment", *SUBTYPES - {"young"}, "non-hero"), CARD),
    **dict.fromkeys(("hero", "opponent"), Sort.HERO),
    **dict.fromkeys(("weapon", "token"), _ARENA_CARD),
    **dict.fromkeys(("permanent", "tapped"), PERMANENTS),
    "non-permanent": ANY & ~PERMANENTS,
    "an-attack": Sort.ATTACK,
    "attacking": Sort.ATTACK | Sort.PERMANENT,
    "defending": Sort.PASSING | Sort.PERMANENT,
    "equipped": Sort.PERMANENT,
    "sub-card": ELSEWHERE,
    "face-down": CARD & ~PLAYED,
}
_PLACES = {
    **dict.fromkeys(("you control", "they control"), PRESENT),
    **dict.fromkeys(("on the chain", "on this link"), _ON_CHAIN),
    "defending this": _WORDS["defending"],
}
_ZONES = {
    "hand": Sort.IN_HAND,
    "deck": Sort.IN_DECK,
    "arsenal": Sort.PUT_BY,
    "hand or arsenal": Sort.IN_HAND | Sort.PUT_BY,
}
_WORDED = {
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
    Sort.PASSING: "a card on the stack or the combat chain",
    Sort.IN_HAND: "a card in a hand",
    Sort.IN_DECK: "a card in a deck",
    ELSEWHERE: "a card outside the arena",
    Sort.PUT_BY: "a card outside the arena",
    Sort.RETIRED: "a card outside the arena",
}


def worded(sorts: Sort) -> str:
    said = []
    for group, words in _WORDED.items():
        if group in sorts and words not in said:
            said.append(words)
            sorts &= ~group
    return listed(said, "or")


def in_zone(zone: str) -> Sort:
    return _ZONES.get(zone, ELSEWHERE)


def described(description: Description) -> Sort:
    """Wherever it may be."""
    sorts = ANY
    for options in description.words:
        sorts &= reduce(or_, (_WORDS.get(word, ANY) for word in options))
    for qualifier in description.qualifiers:
        if isinstance(qualifier, InZone):
            sorts &= in_zone(qualifier.zone)
        elif isinstance(qualifier, Detail):
            sorts &= _PLACES.get(qualifier.words, ANY)
    return sorts


def of_card(types: Set[str]) -> Sort:
    """What a card with this type box can ever be."""
    if "hero" in types:
        return Sort.HERO
    sorts = PLAYABLE & ~Sort.ATTACK if types & DECK_TYPES else Sort.RETIRED
    sorts |= Sort.ATTACK if "attack" in types else Sort(0)
    return sorts | Sort.PERMANENT if can_be_permanent(types) else sorts


def can_be_permanent(types: Set[str]) -> bool:
    return bool(types & {*PERMANENT_SUBTYPES, "equipment", "hero", "token", "weapon"})


def of_object(words: Set[str], states: Set[str]) -> Sort:
    """What an object is now, or can become without ceasing to exist."""
    if "hero" in words:
        return Sort.HERO
    return (
        Sort.ATTACK
        if "an-attack" in states
        else Sort.PERMANENT
        if "permanent" in states
        else of_card(words)
    )


@lru_cache(maxsize=4096)
def is_hero(selector: Selector) -> bool:
    """Whether it can only mean heroes."""
    if isinstance(selector, Phrase):
        return described(selector.description) == Sort.HERO
    return selector in HERO_NAMES


_RULE_REACHES = {
    Rule.WINS_LIFE_TIES: Sort.HERO,
    Rule.EXTRA_POWER: CARD,
    Rule.CANNOT_DEFEND: CARD & ~Sort.ATTACK,
    Rule.CANNOT_PITCH: PLAYABLE & ~Sort.ATTACK,
    **dict.fromkeys((Rule.CANNOT_PLAY, Rule.FROM_BANISHED, Rule.AS_INSTANT), PLAYABLE),
}
#: The keywords that mean something on a hero.
_FOR_HEROES = ("arcane barrier", "quell")


def reached_by(modifier: Modifier) -> Sort:
    """The sorts of object to which a continuous effect's change can make a difference."""
    match modifier.trait:
        case Trait.RULE:
            return _RULE_REACHES.get(modifier.detail, ANY)
        case Trait.COST if modifier.detail == ("play",):
            return PLAYABLE
        case Trait.ABILITY if hasattr(modifier.detail, "amount"):
            return ANY if modifier.detail.name in _FOR_HEROES else CARD
    return ANY


def says_where(condition: Condition) -> bool:
    """Whether it puts this card somewhere that its abilities would not otherwise work."""
    own = (p for p in parts_of(condition) if isinstance(p, Fits) and p.thing is Named.THIS)
    return any(
        isinstance(part, InZone)
        or (isinstance(part, frozenset) and bool(part & {"defending", "face-down"}))
        for fits in own
        if not fits.negated
        for part in parts_of(fits.description)
    )
