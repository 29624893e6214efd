"""Cards as data, and what each word can act on. Fields stand in the order of card text."""

from __future__ import annotations

from dataclasses import dataclass, replace
from enum import StrEnum
from typing import Literal

from engine.kernel import Comparison as Comparison
from engine.kernel import If as If
from engine.kernel import Instruction as Instruction
from engine.kernel import May as May
from engine.kernel import Pinned, card_text
from engine.kernel import Steps as Steps

#: Each round opens one more realm (403).
ROUNDS = 7


class CardType(StrEnum):
    WONDER = "wonder"
    LAND = "land"
    ITEM = "item"
    SPELL = "spell"


class Keyword(StrEnum):
    """The keywords that the chapter shows at work."""

    ATTUNED = "attuned"
    DEATHSTRIKE = "deathstrike"
    FLYING = "flying"


class Moment(StrEnum):
    PLAY = "On Play"
    ATTACK = "On Attack"
    DEFENSE = "On Defense"
    BATTLE = "On Battle"
    WIN = "On Win"
    TIE = "On Tie"
    LOSS = "On Loss"
    END_OF_BATTLE = "End of Battle"
    DESTROYED = "On Destroyed"
    SEIZE = "On Seize"
    ROUND_START = "On Round Start"
    ROUND_END = "On Round End"
    TURN_END = "On Turn End"


class Happening(StrEnum):
    """What a replacement effect can wait for, as it follows "would"."""

    BE_DESTROYED = "be destroyed"
    DRAW = "draw"


class Duration(StrEnum):
    TURN = "this turn"
    ROUND = "this round"
    END_OF_ROUND = "until end of round"
    LASTING = "from now on"


# Places and objects


class Zone(StrEnum):
    REALM = "realm"
    HAND = "hand"
    ABYSS = "abyss"
    DECK = "deck"


class Nearby(StrEnum):
    HERE = "here"
    ADJACENT = "adjacent"


#: The realm of the card whose text it is, or a realm's number.
RealmName = Literal[Nearby.HERE] | int
#: A realm, or a zone of the player whose text it is.
Where = RealmName | Literal[Zone.HAND, Zone.ABYSS]


class Named(StrEnum):
    THIS = "this"
    IT = "it"
    YOU = "you"
    OPPONENT = "your opponent"
    PLAYERS = "each player"
    TOP_CARD = "the top card of your deck"


class Quantifier(StrEnum):
    TARGET = "target"
    ONE = "a"
    #: The cards that fit now.
    EACH = "each"
    #: For an effect that lasts, also the cards that come to fit later.
    ALL = "all"


class Filter(StrEnum):
    OTHER = "other"
    FRIENDLY = "friendly"
    ENEMY = "enemy"
    TAPPED = "tapped"
    UNTAPPED = "untapped"
    CORE = "core"


@dataclass(frozen=True, eq=False)
class Phrase:
    quantifier: Quantifier
    filters: frozenset[Filter] = frozenset()
    orbital: str | None = None
    #: Empty for any card.
    types: frozenset[CardType] = frozenset()
    #: None is any realm.
    where: Where | None = None
    #: A relation such as "<=", and the number that power must stand in it to.
    power: tuple[str, int] | None = None


#: Words for one thing, or for things that need no describing.
Name = Named | Pinned
Selector = Name | Phrase


def is_quantified(selector: Selector, *quantifiers: Quantifier) -> bool:
    return isinstance(selector, Phrase) and selector.quantifier in quantifiers


def is_chosen(selector: Selector) -> bool:
    """Whether the words mean one card, which a player picks."""
    return is_quantified(selector, Quantifier.TARGET, Quantifier.ONE)


def sets_it(selector: Selector) -> bool:
    """Whether a later "it" means what these words pick out."""
    return isinstance(selector, Phrase) or selector is Named.TOP_CARD or _is_a_card(selector)


def _is_a_card(selector: Selector) -> bool:
    return isinstance(selector, Pinned) and not selector.is_player


def targets_in(*instructions: Instruction) -> list[Phrase]:
    phrases = (part for part in card_text.parts_of(instructions) if isinstance(part, Phrase))
    return [phrase for phrase in phrases if phrase.quantifier is Quantifier.TARGET]


# Amounts and conditions


@dataclass(frozen=True, eq=False)
class RoundNumber:
    pass


@dataclass(frozen=True, eq=False)
class NumberOf:
    cards: Phrase


@dataclass(frozen=True, eq=False)
class PowerOf:
    card: Name


@dataclass(frozen=True, eq=False)
class StonesOf:
    player: Name


Amount = int | RoundNumber | NumberOf | PowerOf | StonesOf


@dataclass(frozen=True, eq=False)
class TookLastTurn:
    pass


@dataclass(frozen=True, eq=False)
class DidSo:
    """As in "if you do"."""


Condition = Comparison | TookLastTurn | DidSo


# What lasts


class Trait(StrEnum):
    POWER = "power"
    POWER_EQUALS = "power equals"
    COST = "cost"
    NULLIFIED = "nullified"
    CANNOT_ATTACK = "cannot attack"
    KEYWORD = "keyword"
    STONE = "stone"
    LINK = "link"
    PLAYS_FROM_DECK = "plays from deck"


@dataclass(frozen=True, eq=False)
class Modifier:
    trait: Trait
    amount: Amount = 0
    sign: int = 1
    #: The keyword that is gained, the orbital of a link, and the one realm that a ban is for.
    keyword: Keyword | None = None
    orbital: str = ""
    realm: RealmName | None = None


# Instructions


@dataclass(frozen=True, eq=False)
class Later(Instruction):
    moment: Moment
    then: Instruction


@dataclass(frozen=True, eq=False)
class Apply(Instruction):
    subject: Selector
    modifier: Modifier
    duration: Duration = Duration.LASTING


@dataclass(frozen=True, eq=False)
class Draw(Instruction):
    players: Selector
    amount: Amount


@dataclass(frozen=True, eq=False)
class Discard(Instruction):
    players: Selector
    amount: Amount


class Resource(StrEnum):
    ENERGY = "energy"
    ACTIONS = "actions"
    FREE_ATTACKS = "free attacks"


@dataclass(frozen=True, eq=False)
class Gain(Instruction):
    players: Selector
    amount: Amount
    resource: Resource


class Verb(StrEnum):
    DESTROY = "destroy"
    RETURN = "return"
    TAP = "tap"
    UNTAP = "untap"


@dataclass(frozen=True, eq=False)
class Do(Instruction):
    verb: Verb
    cards: Selector


@dataclass(frozen=True, eq=False)
class Move(Instruction):
    cards: Selector
    to: Nearby | int


@dataclass(frozen=True, eq=False)
class PutCounters(Instruction):
    count: int
    value: int
    cards: Selector


@dataclass(frozen=True, eq=False)
class AddStone(Instruction):
    where: RealmName


@dataclass(frozen=True, eq=False)
class StartAttack(Instruction):
    #: None leaves the realm to the player.
    where: RealmName | None


@dataclass(frozen=True, eq=False)
class PlayCard(Instruction):
    card: Selector
    free: bool = False
    as_from_hand: bool = False


# Abilities


@dataclass(frozen=True, eq=False)
class SpellEffect(card_text.Ability):
    then: Instruction


@dataclass(frozen=True, eq=False)
class When:
    moment: Moment
    #: What "whenever" watches. Without one, it is about the card itself or its realm.
    subject: Selector | None = None
    round: int | None = None


class Triggered(card_text.Triggered[When]):
    """As in "on attack: …" and "whenever …"."""


@dataclass(frozen=True, eq=False)
class Costs:
    tap: bool = False
    sacrifice: bool = False
    energy: int = 0
    discard: int = 0
    #: It takes no action (403.3(5)).
    free: bool = False


@dataclass(frozen=True, eq=False)
class Activated(card_text.Activated[Costs]):
    harvest: bool = False


class Continuous(card_text.Continuous[Selector, Modifier, Condition]):
    """Text that always applies."""


@dataclass(frozen=True, eq=False)
class Would:
    subject: Selector
    happening: Happening


class Replacement(card_text.Replacement[Would]):
    """As in "if this would be destroyed, instead …"."""


Ability = SpellEffect | Triggered | Activated | Continuous | Replacement | card_text.Unread


@dataclass(frozen=True, eq=False)
class CardDefinition(card_text.Definition):
    name: str
    type: CardType
    cost: int = 0
    power: int = 0
    orbital: str | None = None
    core: bool = False
    keywords: frozenset[Keyword] = frozenset()
    #: Keywords that another chapter defines, and that therefore do nothing here.
    undefined: tuple[str, ...] = ()
    abilities: tuple[Ability, ...] = ()
    text_ignored: bool = False

    def modifies(self, trait: Trait) -> bool:
        """Whether text of its own that always applies is about this trait."""
        return any(ability.modifier.trait is trait for ability in self.text(Continuous))


# What each word can act on

ANY_CARD = frozenset(CardType)
PERMANENTS = ANY_CARD - {CardType.SPELL}
WONDERS = frozenset([CardType.WONDER])
IN_A_REALM = frozenset([Zone.REALM])
ANYWHERE = frozenset(Zone)
OUT_OF_PLAY = ANYWHERE - IN_A_REALM


@dataclass(frozen=True)
class Need(card_text.Need):
    types: frozenset[CardType] = frozenset()
    zones: frozenset[Zone] = IN_A_REALM
    players: bool = False
    #: The effect can be put on a card out of play, to apply once that card is played.
    before_play: bool = False

    def in_any_zone(self) -> Need:
        return replace(self, zones=ANYWHERE)


def _of_player(verb: str, example: str) -> Need:
    return Need(verb, "a player", example, players=True)


def _in_realm(verb: str, example: str, *, before_play: bool = False) -> Need:
    return Need(verb, "a card in a realm", example, PERMANENTS, before_play=before_play)


def _of_wonder(verb: str, example: str, *, players: bool = False) -> Need:
    what = "a player or a Wonder in a realm" if players else "a Wonder in a realm"
    return Need(verb, what, example, WONDERS, players=players, before_play=True)


def _unplayed(verb: str, example: str) -> Need:
    return Need(verb, "a card that is not in play", example, ANY_CARD, OUT_OF_PLAY)


POWER = Need("have power", "a Wonder", "the power of this", WONDERS, ANYWHERE)
STONES = _of_player("hold stones", "the stones of you")
COUNTED = Need("be counted", "a card", "the number of spells in your abyss", ANY_CARD, ANYWHERE)
_VERBS = {
    Verb.DESTROY: _in_realm("be destroyed", "destroy target wonder"),
    Verb.TAP: _in_realm("be tapped", "tap target wonder"),
    Verb.UNTAP: _in_realm("be untapped", "untap target wonder"),
    Verb.RETURN: Need(
        "return to a hand",
        "a card that is not in a hand",
        "return a spell in your abyss",
        ANY_CARD,
        ANYWHERE - {Zone.HAND},
    ),
}
TRAITS = {
    Trait.POWER: _of_wonder("get power", "friendly wonders get +1 power"),
    Trait.POWER_EQUALS: _of_wonder("have its power set", "enemy wonders have power equal to 1"),
    Trait.KEYWORD: _of_wonder("use Flying or Deathstrike", "friendly wonders get flying"),
    Trait.CANNOT_ATTACK: _of_wonder("be kept from attacking", "you cannot attack", players=True),
    Trait.COST: _unplayed("cost more or less", "all cards in your hand cost 1 less"),
    Trait.NULLIFIED: _in_realm("be nullified", "nullify all lands", before_play=True),
    Trait.STONE: _in_realm("be a stone", "this is a stone", before_play=True),
    Trait.LINK: _of_player("have a link", 'you have a link to "Tide"'),
    Trait.PLAYS_FROM_DECK: _of_player("play from a deck", "you can play from the top of the deck"),
}
#: What `whenever` and `if … would` can watch.
WATCHED: dict[Moment | Happening, Need] = {
    Moment.ATTACK: _of_wonder("attack", "whenever a friendly wonder attacks", players=True),
    Moment.PLAY: Need("be played", "a card", "whenever a spell is played", ANY_CARD, ANYWHERE),
    Moment.DESTROYED: _in_realm("be destroyed", "whenever an enemy wonder is destroyed"),
    Moment.SEIZE: _of_player("seize a stone", "whenever you seize a stone"),
    Happening.BE_DESTROYED: _in_realm("be destroyed", "if this would be destroyed"),
    Happening.DRAW: _of_player("draw", "if you would draw"),
}


def object_of(instruction: Instruction) -> tuple[Selector, Need] | None:
    """The words for what an instruction acts on, and what that must be."""
    match instruction:
        case Apply(subject, modifier):
            return subject, TRAITS[modifier.trait]
        case Draw(players):
            return players, _of_player("draw", "you draw 1")
        case Discard(players):
            return players, _of_player("discard", "your opponent discards 1")
        case Gain(players, _, resource):
            return players, _of_player(f"gain {resource}", f"you gain 2 {resource}")
        case Do(verb, cards):
            return cards, _VERBS[verb]
        case Move(cards):
            return cards, _in_realm("move", "move target wonder to an adjacent realm")
        case PutCounters(_, _, cards):
            return cards, _in_realm("get counters", "put +1 counter on target wonder")
        case PlayCard(card):
            return card, _unplayed("be played", "play a wonder in your hand")
    return None
