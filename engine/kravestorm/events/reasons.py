"""Answers to "why can't I?": what was attempted, and each reason against it."""

from enum import unique

from engine.kernel import Event


@unique
class Attempt(Event):
    ACTIVATE = "{player} cannot activate {card}"
    ATTACK = "{player} cannot attack with {card}"
    BEGIN = "The game cannot begin"
    CALL_TIME = "Time cannot be called"
    CONCEDE = "{player} cannot concede"
    END_TURN = "The turn cannot be ended"
    GAMMA = "{player} cannot activate a Gamma"
    GO_TO = "Play cannot go to the {phase}"
    KINSWAP = "{player} cannot Kinswap {card} for {other}"
    MOVE = "{player} cannot move {card} to position {place}"
    PASS = "{player} has no priority to pass"
    PLAY = "{player} cannot play {card}"
    PRODUCE = "{player} cannot produce with {card}"
    WITHDRAW = "{player} cannot Withdraw {card}"


@unique
class Why(Event):
    # Timing
    ALREADY_BEGUN = "it is already under way"
    GAME_OVER = "the game is over, and {player} has won"
    ELIMINATED = "{player} is out of the game"
    NOT_THEIR_TURN = "it is {active}'s turn, not {player}'s"
    NOT_A_PLAY_PHASE = "it is the {phase}, not a Play Phase"
    NOT_THE_ATTACK_PHASE = "it is the {phase}, not the Attack Phase"
    PHASE_PASSED = "this turn has already reached its {phase}"
    NO_WINDOW = "a Whisper needs an open Reaction Window"
    NOT_A_RESPONSE = "a response must be a Whisper, a Gamma or an activated ability"

    # Lines that nothing asked for
    NO_WINDOW_OPENED = "no Reaction Window opened"
    NO_FURTHER_WINDOW = "by then the chain was locked, and no further Reaction Window opened"
    NO_SUCH_WINDOW = "no Reaction Window was open for {what} at that point"
    NOTHING_TO_CHOOSE = "no rule or effect gave {player} such a choice at that point"
    CHOICES_ARE_FIXED = "what was chosen for {card} was fixed when it was committed"
    DAMAGE_IS_AUTOMATIC = "without Precision, nobody chooses how Attack Damage is assigned"
    NO_DIE = "no rule or effect called for another die at that point"
    NOTHING_RANDOM = "nothing was left to chance at that point"

    # The card
    NOT_IN_HAND = "{card} is not in {player}'s Hand"
    NOT_IN_PLAY = "{card} is not in play"
    NOT_CONTROLLED = "{player} does not control {card}"
    ALREADY_CONTROLS = "{player} already controls {card}"
    ALREADY_PLAYED = "{card} is itself being played"
    BURIED = "{card} is buried, and nothing leaves the Buried Zone"
    KIT_CARD = "{card} belongs to the Capital Kit"
    NOT_A_KRAVER = "{card} is not a Kraver"
    NOT_A_NEKTHERY = "{card} is not a Nekthery"
    NOT_DEPLOYABLE = "{card} is not a permanent outside play"
    LACKS = "{card} does not have {keyword}"
    NOT_READY = "{card} is {position}"
    UPGRADE_NOT_READY = "{card} is in the {position} position"
    ENTERED_TURNED = "{card} entered {position}"
    SWITCHED_OFF = "{why}"
    DECREED = "{card} {decree}, because of {source}"
    NEGATED = "it was negated"
    WRONG_CATEGORY = "as a {category} it does not apply at this moment"
    ALREADY_ASSIGNING = "it was gained after the damage had begun to be assigned"
    NO_X = "{card} has no X to choose"
    NO_SUCH_MODE = "{card} has no mode {mode}"
    NOTHING_TO_ACTIVATE = "{card} has no such ability to activate"
    TRIGGERS_BY_ITSELF = "its {category} triggers by itself, and cannot be used at will"
    GAMMA_USED = "{player}'s Gamma has been used"

    # Costs
    CANNOT_PAY = "it costs {cost} and {player} can pay with only {has}"
    TOO_FEW_CARDS = "it costs {count:card} from {player}'s Hand, which has {has} to spare"
    TOO_FEW_HP = "it costs {amount} HP, which {player}'s Capital does not have"
    COST_CANNOT_LEAVE = "{card} cannot be given up: {reasons:;}"
    ONLY_THE_ALPHA = "a card can be buried only for the Alpha Nekthery"
    NEKTHERY_LIMIT = "{player} has already played a Nekthery this turn"

    # Targets
    NO_TARGET = "there is no {wanted} that it can target"
    TOO_FEW_TARGETS = "it needs {count} targets, and only {found} can be chosen"
    WRONG_TARGET = "it needs a target {wanted}, which {thing} is not"
    WRONG_ZONE = "it needs a target {wanted}, and {card} is in {player}'s {zone}"
    TARGET_TWICE = "{thing} is named twice for the same instruction"
    EXTRA_TARGET = "{effect} has no further target to be {things}"
    PERMANENT_TARGETS = (
        "playing {card} does not target {things}; an Ethos chooses its targets once it triggers"
    )
    ETHOS_HAS_RESOLVED = "the Attack Ethos of {card} resolved before this window opened"
    NEW_OBJECT = "{card} has left the {zone} since, which makes it a new object"
    GONE = "{thing} is not there to be targeted"
    BURIED_TARGET = "{card} is buried, and the effect does not reach the Buried Zone"
    NO_HOST = "there is nothing that {card} can be attached to"
    WRONG_HOST = "{card} cannot be attached to {host}"
    NOT_AN_OPPONENT = "an attack is declared against an opponent, not oneself or a card"

    # The Garrison
    NO_ROOM = "{card} needs {needed:slot}, and {player}'s Kravers fill {taken} of {room}"
    NO_ROOM_AFTER_SWAP = (
        "{card} needs {needed:slot}, and the Kravers that would stay fill {taken} of {room}"
    )
    OVER_CAPACITY = "{player}'s Kravers fill {taken:slot} where there is room for {room}"
    SOLITARY = "{card} is Solitary and the Garrison is not empty"
    SOLITARY_PRESENT = "the {card} in play is Solitary, and shares its Garrison with nobody"
    SOLITARY_WITH_SOMA = "{card} is Solitary, which goes with no other Soma"
    STUBBORN = "{card} is Stubborn, and leaves only through lethal Attack Damage"
    FRONTLINERS_FIRST = "the leftmost positions belong to {front}, with Frontliner"
    NO_SUCH_PLACE = "the Garrison has {count:position}"
    NO_SHARED_SPECIES = "{card} and {other} have no Species in common"
    RETURN_IS_REPLACED = "a replacement effect keeps {card} from being returned"
    FREES_NO_SLOT = "returning {card} would free no slot"
    MORE_THAN_NEEDED = "that is more Kravers than it takes to fit"
    SAME_NAME = "{player} already controls a card named {name}"
    TWO_OF_A_NAME = "{player} controls more than one {name}"
    SECOND_BARRIER = "{player} already controls a Barrier, {card}"
    TWO_BARRIERS = "{player} controls the Barriers {cards}, and may have only one"
    KIT_STAYS = "{card} is part of the Capital Kit, which nothing removes"
    CAPITAL_STAYS = "a Capital does not leave the Capital Zone"

    # Damage, and boards that cannot be
    MORE_THAN_LETHAL = "{share} is more than the {lethal} that is lethal to {card}"
    DAMAGE_LEFT_OVER = "{left} damage is left unassigned while {cards} would still stand"
    ABOVE_MAXIMUM = "{card} has {hp} HP, above its maximum of {most}"
    IMPOSSIBLE_POSITION = "{card} cannot be in the {position} position, and is taken as Exhausted"
    NOT_THE_OWNERS_ZONE = "{card} belongs to {owner}, and so is moved to that player's {zone}"
