"""The kinds of thing in a game, and which of them each value, modifier and event can concern.

Card text is held to these tables twice: when it is loaded, by what its words could mean, and when
it resolves, by what they turn out to mean.
"""

from enum import Flag, auto

from engine.kernel import listed
from engine.kravestorm.vocabulary import trees, words
from engine.kravestorm.vocabulary.trees import Decree, Named, Noun, Quantifier, Selector
from engine.kravestorm.vocabulary.words import CardType, Damage, Happening, Keyword, Stat, Zone


class Kind(Flag):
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
        return listed((_WORDS[kind] for kind in self), "or")


_WORDS = {
    Kind.KRAVER: "a Kraver in play",
    Kind.UPGRADE: "an Upgrade in play",
    Kind.KIT_NEKTHERY: "a Nekthery of the Kit",
    Kind.CAPITAL: "a Capital",
    Kind.KRAVER_CARD: "a Kraver out of play",
    Kind.UPGRADE_CARD: "an Upgrade out of play",
    Kind.ONE_TIME_CARD: "an Action or Whisper card",
    Kind.PLAYER: "a player",
    Kind.ATTACK: "an attack",
    Kind.ROLL: "a roll",
    Kind.EFFECT: "a pending effect",
}

PERMANENT = Kind.KRAVER | Kind.UPGRADE
#: What has a position: Ready, Exhausted and so on.
TURNING = PERMANENT | Kind.KIT_NEKTHERY
IN_PLAY = TURNING | Kind.CAPITAL
PERMANENT_CARD = Kind.KRAVER_CARD | Kind.UPGRADE_CARD
OUT_OF_PLAY = PERMANENT_CARD | Kind.ONE_TIME_CARD
CARD = IN_PLAY | OUT_OF_PLAY
#: A player and their Capital each stand for the other.
PLAYER = Kind.PLAYER | Kind.CAPITAL
EVENT = Kind.ATTACK | Kind.ROLL | Kind.EFFECT
ANYTHING = CARD | PLAYER | EVENT
ANY_KRAVER = Kind.KRAVER | Kind.KRAVER_CARD
ANY_UPGRADE = Kind.UPGRADE | Kind.UPGRADE_CARD
DAMAGEABLE = PERMANENT | PLAYER

#: The kinds that a card of each type can be, in play and out of it.
OF_TYPE = {
    CardType.KRAVER: ANY_KRAVER,
    CardType.ACTION: Kind.ONE_TIME_CARD,
    CardType.WHISPER: Kind.ONE_TIME_CARD,
    CardType.CAPITAL: Kind.CAPITAL,
    CardType.UNKNOWN: OUT_OF_PLAY,
    **dict.fromkeys(words.UPGRADES, ANY_UPGRADE),
    **dict.fromkeys(words.KIT_NEKTHERIES, Kind.KIT_NEKTHERY),
}

#: What has each value. A pending effect has its card's cost.
HAS = {
    **dict.fromkeys((Stat.HP, Stat.MAX_HP), DAMAGEABLE | PERMANENT_CARD),
    **dict.fromkeys((Stat.ATTACK, Stat.PRINTED_ATTACK, Stat.ATTACK_COST), ANY_KRAVER),
    **dict.fromkeys((Stat.COST, Stat.TOTAL_COST), PERMANENT | OUT_OF_PLAY | Kind.EFFECT),
    **dict.fromkeys((Stat.GARRISON_LIMIT, Stat.NEKTHERY_LIMIT), PLAYER),
    Stat.PRODUCTION: Kind.UPGRADE | Kind.KIT_NEKTHERY,
    Stat.ACTIVATION_COST: IN_PLAY,
    **dict.fromkeys((Stat.NEKTHAR, Stat.EMPTY_SLOTS), PLAYER),
    Stat.MISSING_HP: DAMAGEABLE,
    Stat.DAMAGE: Kind.ATTACK,
    Stat.RESULT: Kind.ROLL,
}

#: These have no one number that could be read or set.
ONLY_ADDED_TO = (Stat.PRODUCTION, Stat.ACTIVATION_COST)

_DEALING = IN_PLAY | Kind.ONE_TIME_CARD | Kind.ATTACK | Kind.EFFECT
EXCHANGEABLE = {
    trees.Exchanged.CONTROL: IN_PLAY,
    trees.Exchanged.PLACES: Kind.KRAVER,
    trees.Exchanged.POSITIONS: TURNING,
    trees.Exchanged.HP: PERMANENT | Kind.CAPITAL,
}

_DECREES = {
    Decree.CANNOT_ATTACK: Kind.KRAVER | Kind.PLAYER,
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
    Decree.CANNOT_BE_REROLLED: Kind.ROLL,
    Decree.CANNOT_BE_RETURNED: TURNING | OUT_OF_PLAY,
    Decree.CANNOT_BE_TARGETED: ANYTHING,
    Decree.CANNOT_BE_WASTED: PERMANENT,
    Decree.CANNOT_BE_OVERDOSED: PERMANENT,
    Decree.CANNOT_BE_RELOCATED: Kind.KRAVER,
    Decree.CANNOT_BE_CONTROLLED: PERMANENT,
    Decree.CANNOT_LOSE_HP: DAMAGEABLE,
    Decree.CANNOT_PRODUCE: TURNING | PLAYER,
    Decree.CANNOT_BE_DEPLOYED: PERMANENT_CARD,
    Decree.CANNOT_BE_PREVENTED: _DEALING,
    Decree.DOES_NOT_PROGRESS: TURNING,
    Decree.DOES_NOT_DEFEND: Kind.KRAVER,
    Decree.STOPS_ATTACK_DAMAGE: Kind.KRAVER,
    Decree.DOES_NOT_EXHAUST: Kind.KRAVER,
    Decree.IGNORES_DEFENSE: Kind.KRAVER | Kind.ATTACK,
    Decree.ETHOS_NEGATED: Kind.KRAVER,
    Decree.SIDE_EFFECT_NEGATED: Kind.KRAVER | Kind.ATTACK,
    Decree.TEXT_NEGATED: Kind.UPGRADE,
    Decree.LOSES_SOMA: ANY_KRAVER,
    Decree.ETHOS_STAYS_ACTIVE: Kind.KRAVER,
    Decree.CAN_ATTACK_UNREADY: Kind.KRAVER,
    Decree.CAN_BE_PLAYED_IN_RESPONSE: OUT_OF_PLAY,
    Decree.CAN_IGNORE_NAMES: PERMANENT | PERMANENT_CARD,
    Decree.CAN_IGNORE_CAPACITY: ANY_KRAVER,
    Decree.ENTERS_EXHAUSTED: PERMANENT | PERMANENT_CARD,
}


def of_card(card_type: CardType, zone: Zone) -> Kind:
    return OF_TYPE[card_type] & (IN_PLAY if zone in words.IN_PLAY else OUT_OF_PLAY)


def modifiable(modifier: trees.Modifier) -> Kind:
    """What a modifier can make a difference to."""
    match modifier:
        case trees.Gets(Stat.ATTACK) | trees.Sets(Stat.ATTACK):
            return ANY_KRAVER | Kind.ATTACK
        case trees.Gets(stat) | trees.Sets(stat):
            return HAS[stat] & ~Kind.EFFECT
        case Keyword():
            return ANY_KRAVER | Kind.ATTACK if modifier in words.COMBAT_KEYWORDS else ANY_KRAVER
        case Decree():
            return _DECREES[modifier]
        case trees.Loses(unlimited) | trees.Guarded(unlimited):
            return modifiable(unlimited)
        case trees.Copies() | trees.Granted(trees.EthosText() | trees.SideEffect()):
            return Kind.KRAVER
        case trees.Granted():
            return IN_PLAY
        case trees.Deals(_, Damage.ATTACK):
            return Kind.KRAVER | Kind.ATTACK
        case trees.Deals(_, kind):
            return _DEALING & ~Kind.ATTACK if kind else _DEALING
        case trees.NextDamage():
            return CARD | Kind.ATTACK | Kind.EFFECT
    return DAMAGEABLE


_BEFORE_PLAY = (
    Decree.CANNOT_BE_PLAYED,
    Decree.CANNOT_BE_DEPLOYED,
    Decree.CAN_BE_PLAYED_IN_RESPONSE,
    Decree.CAN_IGNORE_CAPACITY,
    Decree.CAN_IGNORE_NAMES,
    Decree.ENTERS_EXHAUSTED,
    Keyword.KINSWAP,
)


def is_before_play(modifier: trees.Modifier) -> bool:
    """Whether a modifier only matters to cards that are yet to come into play."""
    about = getattr(modifier, "keyword", getattr(modifier, "decree", modifier))
    return about in _BEFORE_PLAY or getattr(modifier, "stat", None) is Stat.COST


def bears_on_entering(modifier: trees.Modifier) -> bool:
    """Whether it gives or takes a Soma that decides if a Kraver can enter a Garrison."""
    deciding = (Keyword.SLENDER, Keyword.ROBUST, Keyword.SOLITARY, Keyword.DOPPELGANGER)
    return modifier is Decree.LOSES_SOMA or getattr(modifier, "keyword", modifier) in deciding


def is_used_up(modifier: trees.Modifier) -> bool:
    return isinstance(modifier, trees.Shield | trees.NextDamage)


def guards_from_damage(modifier: trees.Modifier) -> bool:
    is_decree = modifier is Decree.CANNOT_BE_DEALT_DAMAGE
    return is_decree or isinstance(modifier, trees.Takes | trees.Shield)


#: What each event can happen to. A player attacks through their Kravers.
HAPPENS_TO = {
    **dict.fromkeys((Happening.DESTROYED, Happening.EXHAUSTED), TURNING),
    **dict.fromkeys((Happening.BURIED, Happening.RETURNED), TURNING | OUT_OF_PLAY),
    Happening.DEALT_DAMAGE: DAMAGEABLE,
    Happening.DEALT_ATTACK_DAMAGE: DAMAGEABLE,
    Happening.DEALT_EFFECT_DAMAGE: DAMAGEABLE,
    Happening.DEALT_LETHAL_DAMAGE: Kind.KRAVER,
    **dict.fromkeys((Happening.HEALED, Happening.LOSES_HP), DAMAGEABLE),
    Happening.PLAYED: OUT_OF_PLAY,
    **dict.fromkeys((Happening.DEPLOYED, Happening.ENTERS, Happening.LEAVES), PERMANENT),
    Happening.ACTIVATED: IN_PLAY,
    **dict.fromkeys((Happening.ATTACKS, Happening.DEALS_ATTACK_DAMAGE), Kind.KRAVER | Kind.PLAYER),
    Happening.ATTACK_ENDS: Kind.ATTACK,
    **dict.fromkeys((Happening.DRAWS, Happening.DISCARDS, Happening.ROLLS), Kind.PLAYER),
    **dict.fromkeys((Happening.PRODUCES, Happening.TURN_STARTS, Happening.TURN_ENDS), Kind.PLAYER),
    **dict.fromkeys((Happening.WASTED, Happening.OVERDOSED), Kind.KRAVER),
    Happening.READIED: TURNING,
    Happening.RELOCATED: Kind.KRAVER,
    Happening.TARGETED: CARD | PLAYER | EVENT,
    Happening.NEGATED: EVENT | CARD,
    **dict.fromkeys((Happening.DISCARDED, Happening.BURNED), OUT_OF_PLAY),
    **dict.fromkeys((Happening.BURNS, Happening.FORECASTS, Happening.REROLLS), Kind.PLAYER),
    **dict.fromkeys((Happening.PHASE_STARTS, Happening.PHASE_ENDS), Kind.PLAYER),
    Happening.LOSES_THE_GAME: Kind.PLAYER,
}


def works_out_of_play(ability: object, this: Kind) -> bool:
    """Whether an ability says how its own card is played, and so works from a Hand (2.1)."""
    if not isinstance(ability, trees.Continuous) or ability.subject not in (Named.THIS, Named.IT):
        return False
    modifier = ability.modifier
    decrees = (Decree.CANNOT_BE_NEGATED, Decree.CANNOT_BE_PREVENTED)
    of_its_effect = (
        isinstance(modifier, trees.Deals) or getattr(modifier, "decree", modifier) in decrees
    )
    return (this is Kind.ONE_TIME_CARD and of_its_effect) or is_before_play(modifier)


def is_for_future_cards(subject: Selector, modifier: trees.Modifier) -> bool:
    """As in `kravers cost 1 less`: about any that may be played, and not those now in play."""
    if not isinstance(subject, trees.Phrase) or subject.zone or subject.origins:
        return False
    return subject.quantifier is Quantifier.ALL and is_before_play(modifier)


def _is_of_all(text: trees.Apply, modifier: trees.Modifier) -> bool:
    subject = text.subject
    if type(subject) is not trees.Phrase or subject.origins:
        return False
    repeatable = not is_used_up(modifier) and not isinstance(modifier, trees.Copies)
    return subject.quantifier is Quantifier.ALL and repeatable


def is_for_what_comes(text: trees.Apply, modifier: trees.Modifier) -> bool:
    """As `is_for_future_cards`, and as in `friendly rolls get +3 this turn`."""
    subject = text.subject
    if text.next_only or is_for_future_cards(subject, modifier):
        return True
    if not isinstance(subject, trees.Phrase) or subject.zone or not text.states_a_duration:
        return False
    pending = {*trees.PENDING_NOUNS, Noun.ACTION, Noun.WHISPER}
    return _is_of_all(text, modifier) and not pending.isdisjoint(subject.nouns)


def may_reach_latecomers(text: trees.Apply, modifier: trees.Modifier) -> bool:
    """As in `enemy kravers cannot attack this turn`, which one played later may or may not feel."""
    subject = text.subject
    if not isinstance(subject, trees.Phrase) or not _is_of_all(text, modifier) or text.condition:
        return False
    of_players = set(subject.nouns) <= {*trees.PLAYER_NOUNS, Noun.CAPITAL}
    runs_on = text.this_turn or isinstance(text.until, trees.Next)
    return runs_on and not of_players and subject.zone in (None, Zone.GARRISON)
