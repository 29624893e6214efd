"""What can happen, in the words of the trace, and the points that the book leaves unsettled."""

from enum import unique

from engine.kernel import Assumption, Consequence, Event, Noteworthy, Routine, RuleQuestion


class Flow(Routine):
    SETUP = "the game is set up: the decks lie as given, and the Barracks and bases are empty"
    FIRST_PLAYER = "{player} is picked at random to start"
    PHASE = "the {phase} begins"
    LEADS = "{player} has the most Points, and goes first"
    PICKED = "{players} are level on Points, and {player} is picked at random"
    CARRIES_ON = "{players} are level on Points, and {player} starts again"
    TAKES_TURN = "it is {player}'s {phase}"
    HAND_FULL = "{player} already has {count:card}, and the Hand Size is {size}"
    PLAYS = "{player} plays {card}"
    PAYS = "{player} discards {card} to pay"
    STACKED = "{card} goes on the Stack"
    RESOLVES = "{card} resolves"
    TEXT = "the text of {card} applies"
    DECLINES = "{player} declines"
    NO_INTERRUPT = "{player} plays no Interrupt"
    LOOKS = "{player} looks at {cards}"
    REST_DISCARDED = "the Room Discard Pile gets {cards}"
    COUNTS = "{card} looks for {what}: {counts}"
    BASE = "combat in {player}'s base"
    ATTACKS = "{card} attacks {player}'s base"
    ENTERS = "{card} enters {room}"
    PASSES = "{stat} {value} meets the check of {check}, so {card} passes safely"
    FAILS = "{stat} {value} is less than the check of {check}"
    EXPIRES = "the change to the {stat} of {card} ends, as {source} gave it only {duration}"


class Change(Consequence):
    DRAWS = "{player} draws {cards}"
    DISCARDS = "{player} discards {cards}"
    JOINS = "{card} joins the end of the Barracks line"
    ATTACHED = "{card} is attached to {host}"
    BUILDS = "{room} becomes the Entrance of {player}'s base"
    REPLACES = "{room} takes the place of {old}, which is destroyed"
    TARGETS = "{card} targets {player}'s base, and becomes an Attacker"
    DAMAGED = "{card} takes {amount} damage, {total} in all against CON {con}"
    HEALED = "{card} is healed by {amount}, leaving {total} damage"
    MODIFIED = "the {stat} of {card} {how}, {duration}"
    POINT = "{card} dies, and {player} takes it as a Point: {count} in all"
    WOUND = "{card} gets through the base, and {player} takes it as a Wound: {count} in all"
    DESTROYED = "{card} is destroyed"
    CANCELLED = "{card} is cancelled"
    MOVED = "{card} goes {where} of {pile}"
    ELIMINATED = "{player} has 3 Wounds, and is eliminated"
    WINS = "{player} wins {how}"


class Aside(Noteworthy):
    RESHUFFLED = "{deck} has run out, so {discard} is shuffled to form a new one"
    TIED = "{players} are tied for best target, so {card} stays where it is in the Barracks"
    EMPTY_BASE = "the base has no rooms to stop {card}"
    KEEPS_BASE = "{player} has 5 rooms, and replaces none"
    NOTHING = "nothing happens: {why}"
    UNAFFECTED = "{thing} is not affected: only {what} can {verb}"
    TEXT_SKIPPED = "the text of {card} does not apply: {why}"
    NOT_MET = "the condition is not met"
    STACK_ORDER = "the Stack resolves {order}"
    UNREACHED = "{card} is left with no base to attack, and goes to {pile}"
    POINTS_WAIT = "{player} has 7 Points; on this reading that counts when combat is over"


class Gap(Assumption):
    """Each member's name, in small letters with hyphens, is its id in questions.toml."""

    DRAW_ORDER = "the book does not say who draws first from the shared deck; taken as: {order}"
    EMPTY_DECK = "{deck} and its discard pile are both empty; taken as: no more cards come"
    INTERRUPT_ORDER = (
        "the book does not say who may interrupt first; taken as: clockwise from {player}"
    )
    ORPHANED_NANO = (
        "the book does not say what becomes of {card} without its character; "
        "taken as: it is discarded"
    )
    DEATH_OUTSIDE_A_BASE = (
        "{card} has damage equal to its CON while it is in no base's rooms. The book is silent; "
        "taken as: it is discarded, and nobody scores"
    )
    SET_AND_ADD = (
        "the book does not order changes to a stat; taken as: those on {card} apply oldest first, "
        "and then text that always applies"
    )
    TEXT_ORDER = (
        "the book does not order the text of a room and of Nano Enhancements; "
        "taken as: the room's first, then the others as they were attached"
    )
    ROOM_GONE = (
        "the base has changed while {card} is in it. The book is silent; "
        "taken as: it goes on through the rooms that are left"
    )
    DESTROYED_ATTACKER = (
        "the book does not say whether {card} dies by being destroyed; "
        "taken as: it is discarded, and nobody scores"
    )
    SPENT_CARD = "the book does not say where {spent} goes now; taken as: to its discard pile"
    LAST_KNOWN = (
        "the book does not say what {stat} {gone} has once it has left play; "
        "taken as: the {value} that it last had there"
    )
    NEXT_ROOM = (
        "the change to {card} is for this room, and no attack has come to it; "
        "taken as: it lasts through the next room check that involves it this round"
    )
    TEXT_WITHOUT_ATTACKER = (
        "{attacker} is no longer attacking, and the book does not say whether text that it set off "
        "still applies; taken as: that of {room} does"
    )
    EARLIER_DAMAGE = (
        "the book does not say when damage wears off; taken as: the {amount} on {card} still counts"
    )


class Attempt(Event):
    PLAY = "{player} cannot play {card}"
    BUILD = "{player} cannot build {room}"
    SKIP = "{player} cannot skip building"
    MOVE_ON = "the game cannot move on like that"
    BEGIN = "the game cannot be set up"


class Why(Event):
    NOT_IN_HAND = "{card} is not in {player}'s hand"
    WRONG_PHASE = "it is the {now}, not the {needed}"
    NOT_THEIR_TURN = "it is {player}'s {phase}"
    ONE_CHARACTER = "{player} has already played a Character in this phase"
    NO_DISCARD = "it costs a discard, and {player} has no other card in hand"
    PAYS_FOR_ITSELF = "{card} cannot be discarded to pay for itself"
    CHARACTER_IS_FREE = "a Character costs no discard"
    NOT_ITS_TIME = "an Interrupt can be played only at the time printed on it"
    ONLY_INTERRUPTS = "only an Interrupt can be played in response"
    ROOMS_ARE_BUILT = "a room is built, not played"
    NO_HOST = "there is no character to attach it to"
    BAD_TARGET = "{thing} is not something that it can target"
    NOT_LOOKED_AT = "{room} is not among the rooms that {player} is looking at"
    MUST_BUILD = "with fewer than 5 rooms, {player} must add one"
    NO_REPLACING = "with fewer than 5 rooms, the new one goes to the Entrance and replaces none"
    NOT_IN_BASE = "{room} is not in {player}'s base"
    NONE_FITS = "nothing fits the text"
    TARGET_GONE = "its target, {thing}, does not fit the text now"
    NO_SUCH = "there is nothing for “{words}” to refer to"
    NO_STAT = "the text needs the {stat} of {things}, and only {what} has one"
    NONE_TO = "{thing} has no {what} to {verb}"
    LEFT_PLAY = "it has left play"
    NOT_ATTACKING = "{attacker} is no longer attacking"
    NO_TURNS = "players take no turns in the {phase}"
    UNDER_WAY = "the game is already under way"


class Ask(Event):
    STARTER = "who starts the {phase}"
    FIRST_PLAYER = "who starts the game"
    INTERRUPT = "whether to play an Interrupt"
    PAYMENT = "which card to discard for {card}"
    HOST = "which character to attach {card} to"
    THING = "what to choose for {card}"
    MAY = "whether to use {card}"
    DISCARD = "which {count:card} to discard"
    ORDER = "the order in which the cards that {card} moves will stand"
    ROOM = "which room to build"
    REPLACED = "which room to replace"


@unique
class Question(RuleQuestion):
    ROOM_DAMAGE = ("room-damage", "difference", "flat", "both")
    SEVEN_POINT_TIMING = ("seven-point-timing", "instant", "phase")
    COMBAT_ORDER_TIE = ("combat-order-tie", "random", "carry")
    ROOM_EFFECT_TIMING = ("room-effect-timing", "before", "after")
    ELIMINATED_QUEUE = ("eliminated-queue", "discard", "barracks")
    ALIGNMENT_COUNT = ("alignment-count", "rooms", "kinds")
    PHASE_PLAYER_ORDER = ("phase-player-order", "clockwise", "points")
    STACK_ORDER = ("stack-order", "lifo", "fifo")
    HAND_SIZE_AFTER_ELIMINATION = ("hand-size-after-elimination", "starting", "current")
    FIRST_ROUND_STARTER = ("first-round-starter", "setup", "repick")
