"""Cards as data, and what each word can act on. Fields stand in the order of card text."""

from dataclasses import dataclass
from enum import StrEnum

from engine.kernel import Comparison as Comparison
from engine.kernel import If as If
from engine.kernel import Instruction as Instruction
from engine.kernel import May as May
from engine.kernel import Pinned, card_text
from engine.kernel import Steps as Steps


class CardType(StrEnum):
    ROOM = "room"
    CHARACTER = "character"
    EVENT = "event"
    INTERRUPT = "interrupt"
    NANO = "nano enhancement"


class Word(StrEnum):
    """An alignment, or a type of room or of character."""

    RF = "rf"
    ULTOR = "ultor"
    EDF = "edf"
    RC = "rc"
    NEUTRAL = "neutral"
    UNDERGROUND = "underground"
    SURFACE = "surface"
    SKY = "sky"
    SOLDIER = "soldier"
    SUPPORT = "support"
    CREATURE = "creature"
    LEADER = "leader"


ALIGNMENTS = frozenset([Word.RF, Word.ULTOR, Word.EDF, Word.RC, Word.NEUTRAL])
ROOM_TYPES = frozenset([Word.UNDERGROUND, Word.SURFACE, Word.SKY])
CHARACTER_TYPES = frozenset([Word.SOLDIER, Word.SUPPORT, Word.CREATURE, Word.LEADER])


class Stat(StrEnum):
    STR = "str"
    DEX = "dex"
    INT = "int"
    CON = "con"
    #: A room's Check Number.
    CHECK = "check"
    #: What is added to any damage that a character takes.
    DAMAGE = "damage"


class Moment(StrEnum):
    """What an Interrupt can wait for, as it follows the card that it is about."""

    PLAYED = "is played"
    BUILT = "is built"
    TARGETS = "targets a base"
    ATTACKS = "attacks"
    ENTERS = "enters a room"
    PASSES = "passes a check"
    FAILS = "fails a check"


class Timing(StrEnum):
    """When the text of a room, or of a Nano Enhancement, acts."""

    #: As the card is played; for a room, whenever an attacker is in it (room-effect-timing).
    EFFECT = "effect"
    BUILD = "on build"
    ENTRY = "on entry"
    PASS = "on pass"
    FAIL = "on fail"
    EXIT = "on exit"


class Duration(StrEnum):
    ROOM = "for this room"
    ROUND = "this round"
    LASTING = "while it is in play"


# Objects, amounts and conditions


class Named(StrEnum):
    THIS = "this"
    IT = "it"
    ATTACKER = "the attacker"
    ATTACHED = "the attached character"
    ROOM = "the room"
    YOU = "you"
    DEFENDER = "the defender"


class Quantifier(StrEnum):
    TARGET = "target"
    ONE = "a"
    EACH = "each"


class Noun(StrEnum):
    """The nouns other than the card types."""

    CARD = "card"
    PLAYER = "player"
    OPPONENT = "opponent"


class Where(StrEnum):
    BARRACKS = "in the barracks"
    YOUR_BASE = "in your base"
    OPPONENTS_BASE = "in an opponent's base"


@dataclass(frozen=True, eq=False)
class Phrase:
    quantifier: Quantifier
    #: A card must have all of these words.
    words: frozenset[Word]
    noun: CardType | Noun
    where: Where | None = None


#: Words for one thing, which need not describe it.
Name = Named | Pinned
Selector = Name | Phrase


@dataclass(frozen=True, eq=False)
class StatOf:
    stat: Stat
    card: Name


@dataclass(frozen=True, eq=False)
class NumberOf:
    things: Phrase


Amount = int | StatOf | NumberOf


@dataclass(frozen=True, eq=False)
class IsA:
    card: Name
    words: frozenset[Word]


Condition = Comparison | IsA


# Instructions


@dataclass(frozen=True, eq=False)
class Modifier:
    stat: Stat
    amount: Amount
    #: 1 adds, -1 subtracts, and 0 sets.
    sign: int = 1


@dataclass(frozen=True, eq=False)
class Apply(Instruction):
    subject: Selector
    modifier: Modifier
    duration: Duration = Duration.LASTING


@dataclass(frozen=True, eq=False)
class Deal(Instruction):
    amount: Amount
    cards: Selector


@dataclass(frozen=True, eq=False)
class Heal(Instruction):
    cards: Selector
    amount: Amount


@dataclass(frozen=True, eq=False)
class Destroy(Instruction):
    cards: Selector


@dataclass(frozen=True, eq=False)
class Cancel(Instruction):
    cards: Selector


class End(StrEnum):
    FRONT = "to the front"
    BACK = "to the back"


@dataclass(frozen=True, eq=False)
class Move(Instruction):
    """A room moves within its base, and a character to the Barracks line."""

    cards: Selector
    to: End


@dataclass(frozen=True, eq=False)
class Draw(Instruction):
    players: Selector
    amount: Amount


@dataclass(frozen=True, eq=False)
class Discard(Instruction):
    players: Selector
    amount: Amount


# Abilities


class Triggered(card_text.Triggered[Timing]):
    """Text that acts at one time. All of a card's for the same time are one text."""


class Continuous(card_text.Continuous[Selector, Modifier, Condition]):
    """Text that always applies."""


@dataclass(frozen=True, eq=False)
class PlayCondition(card_text.Ability):
    subject: Phrase
    moment: Moment
    #: The base in which it must happen.
    where: Where | None = None


class Measure(StrEnum):
    POINTS = "points"
    WOUNDS = "wounds"
    CARDS_IN_HAND = "cards in hand"
    ROOMS = "rooms"


@dataclass(frozen=True, eq=False)
class TargetingRule(card_text.Ability):
    """How a Neutral character picks a base."""

    most: bool
    measure: Measure
    #: What the rooms must be.
    words: frozenset[Word] = frozenset()


Ability = Triggered | Continuous | PlayCondition | TargetingRule | card_text.Unread


@dataclass(frozen=True, eq=False)
class CardDefinition(card_text.Definition):
    name: str
    type: CardType
    #: A room's alignment and type, or a character's types.
    words: frozenset[Word] = frozenset()
    #: A character's Attack Alignment symbols.
    attacks: tuple[Word, ...] = ()
    #: A character's stats. A room has its check, and its `room_stat`.
    stats: tuple[tuple[Stat, int], ...] = ()
    room_stat: Stat | None = None
    abilities: tuple[Ability, ...] = ()
    text_ignored: bool = False

    def at(self, timing: Timing) -> tuple[Instruction, ...]:
        return tuple(ability.then for ability in self.text(Triggered) if ability.when is timing)


# What each word can act on

#: All that some words could mean.
Kinds = frozenset[CardType | Noun]
PLAYER: Kinds = frozenset([Noun.PLAYER])
CHARACTER: Kinds = frozenset([CardType.CHARACTER])
ROOM: Kinds = frozenset([CardType.ROOM])
IN_PLAY = CHARACTER | ROOM | {CardType.NANO}
ANY_CARD: Kinds = frozenset(CardType)


@dataclass(frozen=True)
class Need(card_text.Need):
    kinds: Kinds = CHARACTER


def _of_character(verb: str, example: str) -> Need:
    return Need(verb, "a Character in play", example)


STATS = {
    **{
        stat: _of_character(f"have {stat.upper()}", f"each character gets +1 {stat}")
        for stat in (Stat.STR, Stat.DEX, Stat.INT, Stat.CON)
    },
    Stat.CHECK: Need("have a check", "a Room in a base", "each room gets +1 check", ROOM),
    Stat.DAMAGE: _of_character("take damage", "deal 1 damage to target character"),
}
#: What each moment that an Interrupt can wait for happens to.
MOMENTS = {
    **{
        moment: Need("do that", "a Character", f"condition: a character {moment}")
        for moment in Moment
    },
    Moment.BUILT: Need("be built", "a Room", "condition: a room is built", ROOM),
    Moment.PLAYED: Need(
        "be played", "a card from the Main Deck", "condition: a room is built", ANY_CARD - ROOM
    ),
}


def object_of(instruction: object) -> tuple[Selector, Need] | None:
    """The words for what an instruction acts on, and what that must be."""
    match instruction:
        case Apply(cards, modifier):
            return cards, STATS[modifier.stat]
        case Deal(_, cards):
            return cards, STATS[Stat.DAMAGE]
        case Heal(cards):
            return cards, _of_character("be healed", "heal target character by 1")
        case Destroy(cards):
            example = "destroy target room, or: cancel target event"
            return cards, Need("be destroyed", "a card in play", example, IN_PLAY)
        case Cancel(cards):
            what = "an Event or an Interrupt on the Stack"
            example = "cancel target event, or: destroy target character"
            return cards, Need("be cancelled", what, example, ANY_CARD - IN_PLAY)
        case Move(cards, to):
            what = "a Character or a Room in play"
            return cards, Need("move", what, f"move a room {to}", CHARACTER | ROOM)
        case Draw(players) | Discard(players):
            verb = "draw" if isinstance(instruction, Draw) else "discard"
            return players, Need(verb, "a player in the game", f"target opponent {verb}s 1", PLAYER)
    return None


def phrases_in(*instructions: Instruction) -> dict[Phrase, Need]:
    """The descriptions of what the instructions act on."""
    objects = filter(None, map(object_of, card_text.parts_of(instructions)))
    return {words: need for words, need in objects if isinstance(words, Phrase)}


def amount_of(instruction: Instruction) -> Amount:
    if isinstance(instruction, Apply):
        return instruction.modifier.amount
    return instruction.amount if isinstance(instruction, Deal | Heal | Draw | Discard) else 0


def amount_is_worded_first(instruction: Instruction) -> bool:
    """If so, an "it" in the amount keeps its earlier meaning, and is not each thing acted on."""
    return isinstance(instruction, Deal | Draw | Discard)
