"""The sorts of thing in a game, and which of them each value, modifier and event can concern.

Card text is held to these tables twice: when it is loaded, by what its words could mean, and when
it resolves, by what they turn out to mean.
"""

from enum import Flag, auto

from engine.kernel import listed
from engine.kravestorm.vocabulary import trees, words
from engine.kravestorm.vocabulary.trees import Decree, Named, Quantifier, Selector
from engine.kravestorm.vocabulary.words import CardType, Happening, Keyword, Stat, Zone


class Sort(Flag):
    KRAVER = auto()
    UPGRADE = auto()
    KIT_NEKTHERY = auto()
    CAPITAL = auto()
    KRAVER_CARD = auto()
    UPGRADE_CARD = auto()
    ONE_TIME_CARD = auto()
    PLAYER = auto()
    ATTACK = auto()
    ROLL = auto()
    EFFECT = auto()

    def __str__(self) -> str:
        return listed((_WORDS[sort] for sort in self), "or")


_WORDS = {
    Sort.KRAVER: "a Kraver in play",
    Sort.UPGRADE: "an Upgrade in play",
    Sort.KIT_NEKTHERY: "a Nekthery of the Kit",
    Sort.CAPITAL: "a Capital",
    Sort.KRAVER_CARD: "a Kraver out of play",
    Sort.UPGRADE_CARD: "an Upgrade out of play",
    Sort.ONE_TIME_CARD: "an Action or Whisper card",
    Sort.PLAYER: "a player",
    Sort.ATTACK: "an attack",
    Sort.ROLL: "a roll",
    Sort.EFFECT: "a pending effect",
}

PERMANENT = Sort.KRAVER | Sort.UPGRADE
#: What has a position: Ready, Exhausted and so on.
TURNING = PERMANENT | Sort.KIT_NEKTHERY
IN_PLAY = TURNING | Sort.CAPITAL
PERMANENT_CARD = Sort.KRAVER_CARD | Sort.UPGRADE_CARD
OUT_OF_PLAY = PERMANENT_CARD | Sort.ONE_TIME_CARD
CARD = IN_PLAY | OUT_OF_PLAY
#: A player and their Capital each stand for the other.
PLAYER = Sort.PLAYER | Sort.CAPITAL
EVENT = Sort.ATTACK | Sort.ROLL | Sort.EFFECT
ANYTHING = CARD | PLAYER | EVENT
ANY_KRAVER = Sort.KRAVER | Sort.KRAVER_CARD
ANY_UPGRADE = Sort.UPGRADE | Sort.UPGRADE_CARD
DAMAGEABLE = PERMANENT | PLAYER

#: The sorts that a card of each type can be, in play and out of it.
OF_TYPE = {
    CardType.KRAVER: ANY_KRAVER,
    CardType.ACTION: Sort.ONE_TIME_CARD,
    CardType.WHISPER: Sort.ONE_TIME_CARD,
    CardType.CAPITAL: Sort.CAPITAL,
    CardType.UNKNOWN: OUT_OF_PLAY,
    **dict.fromkeys(words.UPGRADES, ANY_UPGRADE),
    **dict.fromkeys(words.KIT_NEKTHERIES, Sort.KIT_NEKTHERY),
}

#: What has each value. A pending effect has its card's cost.
HAS = {
    **dict.fromkeys((Stat.HP, Stat.MAX_HP), DAMAGEABLE | PERMANENT_CARD),
    **dict.fromkeys((Stat.ATTACK, Stat.PRINTED_ATTACK, Stat.ATTACK_COST), ANY_KRAVER),
    **dict.fromkeys((Stat.COST, Stat.TOTAL_COST), PERMANENT | OUT_OF_PLAY | Sort.EFFECT),
    **dict.fromkeys((Stat.GARRISON_LIMIT, Stat.NEKTHERY_LIMIT), PLAYER),
    Stat.DAMAGE: Sort.ATTACK,
    Stat.RESULT: Sort.ROLL,
}

_DECREES = {
    Decree.CANNOT_ATTACK: Sort.KRAVER | Sort.PLAYER,
    Decree.CANNOT_READY: TURNING,
    Decree.CANNOT_DRAW: PLAYER,
    Decree.CANNOT_BE_ACTIVATED: IN_PLAY,
    Decree.CANNOT_BE_BURIED: TURNING | OUT_OF_PLAY,
    Decree.CANNOT_BE_DEALT_DAMAGE: DAMAGEABLE,
    Decree.CANNOT_BE_DESTROYED: TURNING,
    Decree.CANNOT_BE_EXHAUSTED: TURNING,
    Decree.CANNOT_BE_HEALED: DAMAGEABLE,
    Decree.CANNOT_BE_NEGATED: CARD | EVENT,
    Decree.CANNOT_BE_PLAYED: OUT_OF_PLAY,
    Decree.CANNOT_BE_REROLLED: Sort.ROLL,
    Decree.CANNOT_BE_RETURNED: TURNING | OUT_OF_PLAY,
    Decree.CANNOT_BE_TARGETED: ANYTHING,
    Decree.ETHOS_NEGATED: Sort.KRAVER,
    Decree.CAN_ATTACK_UNREADY: Sort.KRAVER,
    Decree.CAN_BE_PLAYED_IN_RESPONSE: OUT_OF_PLAY,
    Decree.CAN_IGNORE_NAMES: PERMANENT | PERMANENT_CARD,
    Decree.CAN_IGNORE_CAPACITY: ANY_KRAVER,
    Decree.ENTERS_EXHAUSTED: PERMANENT | PERMANENT_CARD,
}


def of_card(card_type: CardType, zone: Zone) -> Sort:
    return OF_TYPE[card_type] & (IN_PLAY if zone in words.IN_PLAY else OUT_OF_PLAY)


def modifiable(modifier: trees.Modifier) -> Sort:
    """What a modifier can make a difference to."""
    match modifier:
        case trees.Gets(Stat.ATTACK):
            return ANY_KRAVER | Sort.ATTACK
        case trees.Gets(stat):
            return HAS[stat] & ~Sort.EFFECT
        case Keyword():
            return ANY_KRAVER | Sort.ATTACK if modifier in words.COMBAT_KEYWORDS else ANY_KRAVER
        case Decree():
            return _DECREES[modifier]
        case trees.NextDamage():
            return CARD | Sort.ATTACK | Sort.EFFECT
    return DAMAGEABLE


_BEFORE_PLAY = (
    Decree.CANNOT_BE_PLAYED,
    Decree.CAN_BE_PLAYED_IN_RESPONSE,
    Decree.CAN_IGNORE_CAPACITY,
    Decree.CAN_IGNORE_NAMES,
    Decree.ENTERS_EXHAUSTED,
    Keyword.KINSWAP,
)


def is_before_play(modifier: trees.Modifier) -> bool:
    """Whether a modifier only matters to cards that are yet to come into play."""
    return modifier in _BEFORE_PLAY or getattr(modifier, "stat", None) is Stat.COST


#: What each event can happen to. A player attacks through their Kravers.
HAPPENS_TO = {
    **dict.fromkeys((Happening.DESTROYED, Happening.EXHAUSTED), TURNING),
    **dict.fromkeys((Happening.BURIED, Happening.RETURNED), TURNING | OUT_OF_PLAY),
    Happening.DEALT_DAMAGE: DAMAGEABLE,
    Happening.DEALT_ATTACK_DAMAGE: DAMAGEABLE,
    Happening.DEALT_EFFECT_DAMAGE: DAMAGEABLE,
    Happening.DEALT_LETHAL_DAMAGE: Sort.KRAVER,
    **dict.fromkeys((Happening.HEALED, Happening.LOSES_HP), DAMAGEABLE),
    Happening.PLAYED: OUT_OF_PLAY,
    **dict.fromkeys((Happening.DEPLOYED, Happening.ENTERS, Happening.LEAVES), PERMANENT),
    Happening.ACTIVATED: IN_PLAY,
    **dict.fromkeys((Happening.ATTACKS, Happening.DEALS_ATTACK_DAMAGE), Sort.KRAVER | Sort.PLAYER),
    Happening.ATTACK_ENDS: Sort.ATTACK,
    **dict.fromkeys((Happening.DRAWS, Happening.DISCARDS, Happening.ROLLS), Sort.PLAYER),
    **dict.fromkeys((Happening.PRODUCES, Happening.TURN_STARTS, Happening.TURN_ENDS), Sort.PLAYER),
}


def works_out_of_play(ability: object, this: Sort) -> bool:
    """Whether an ability says how its own card is played, and so works from a Hand (2.1)."""
    if not isinstance(ability, trees.Continuous) or ability.subject not in (Named.THIS, Named.IT):
        return False
    while_pending = this is Sort.ONE_TIME_CARD and ability.modifier is Decree.CANNOT_BE_NEGATED
    return while_pending or is_before_play(ability.modifier)


def is_for_future_cards(subject: Selector, modifier: trees.Modifier) -> bool:
    """As in `kravers cost 1 less`: about any that may be played, and not those now in play."""
    plural = isinstance(subject, trees.Phrase) and subject.quantifier is Quantifier.ALL
    return plural and not getattr(subject, "zone", None) and is_before_play(modifier)
