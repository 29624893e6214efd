"""Answers to "why didn't it?": exceptions at work, and what players expect but does not happen."""

from enum import unique

from engine.kernel import Assumption, Telling


@unique
class Aside(Telling):
    ILLEGAL_BOARD = "The board as given breaks a rule: {why}"
    OVERRIDES = "Card text overrides the usual restriction on {card}"
    NO_STARTING_HAND = "No Starting Hand Size is given for {player}'s Capital, so none is drawn"

    # Abilities that do not work
    DOES_NOT_TRIGGER = "{effect} does not trigger: {why}"
    DOES_NOT_APPLY = "The continuous effect of {card} does not apply: {why}"
    DOES_NOT_REPLACE = "{effect} does not apply: {reasons:;}"
    NOT_PENDING = "{effect} never becomes pending: {reasons:;}"
    NO_DEFENSE_ETHOS = "{card}'s Defense Ethos does not trigger: {why}"
    NOT_REACHED = "{card}'s Defense Ethos does not trigger: no Attack Damage reaches it"
    NO_DEFENSE_FROM_EFFECT = "{card}'s Defense Ethos does not trigger: this is not Attack Damage"
    KEYWORD_OFF = "{card}'s {keyword} does nothing: {why}"
    TEXT_STOPS = "The continuous effect of {card} stops, now that it is not Ready"
    WAITS_FOR_CHAIN = "{effects} must wait until {event} is over"
    WAITS_FOR_DAMAGE = "{effects} must wait until the attack is complete"
    TOO_LATE_TO_NEGATE = "Whatever {card}'s Ethos has already done to this attack stands"

    # Soma
    STEADY = "{card} is Steady, so it stays in position {place}"
    HARDENED = "{card} is Hardened, so being {position} adds no damage"
    FRONTLINER_STAYS = "{card} is a Frontliner, so it stands at the front"
    BEHIND_FRONTLINERS = "{card} stays behind {front}, with Frontliner"
    MAY_SHARE_NAME = "{card} is exempt from the rule against two permanents of one name"
    SOLITARY_OVERRIDDEN = "Solitary goes with no other Soma, but card text gives {card} both"
    STUBBORN_HOLDS = "{card} is Stubborn, so Effect Damage leaves it on {hp} HP"
    STUBBORN_MORTAL = "{card} is Stubborn and already at 0 HP: the point assigned counts as lethal"
    STUBBORN_WALL = "{card} is Stubborn and already at 0 HP: no damage counts as lethal"

    # Ethos keywords
    PIERCES = "{card} has Pierce, so its damage passes every Kraver"
    OVERWHELMS = "{card} has Overwhelm, so the remaining {left} passes any other Kravers"
    NO_OVERWHELM = "Overwhelm does nothing: {card} was not destroyed as the leftmost Kraver"
    PRECISION = "With Precision, {player} assigns {shares}"
    SHARE_LOST = "The {share} meant for {card} is lost, as it has left the Garrison"
    STRANDED = "The remaining {left} is lost, as not every Kraver was destroyed"
    LIFESTEAL = "Lifesteal counts {total} damage dealt: {shares}"
    NO_LIFESTEAL = "{card} dealt no Attack Damage, so its Lifesteal does nothing"
    MARTYR = "{card} is a Martyr: it is buried instead, and takes the attacker with it"
    PERSISTS = "{card} is Persistent, so its first attack this turn leaves it Ready"
    PERSISTENT_SPENT = "Persistent does not help: {card} has attacked this turn already"
    PERSISTENT_INERT = "Persistent does not help: {card} turns as it commits, not as it finishes"

    # An attack
    ATTACK_NEGATED = "The negated attack deals no more damage, and nothing paid or turned is undone"
    SIDE_EFFECT_SKIPPED = "{card}'s Side Effect is skipped along with the rest of the attack"
    ATTACKER_LEFT = "{card} has left the Garrison, but its attack goes on"
    ATTACKER_TURNED = "{card} is now {position}, but its attack goes on"
    DEFENDER_ELIMINATED = "{player} is out of the game, so the attack has nothing to damage"
    BONUS_IS_FREE = (
        "The {bonus} added for {position} is not taken from the attack, which has {left} left"
    )
    NO_DAMAGE = "The attack has no damage, so it reaches nothing"
    DEFENDERS_REMAIN = "The remaining {left} cannot reach the Capital past {cards}"
    CONFINED = "{effect} belongs to the attack, so among opponents it reaches only {player}"

    # Damage
    EXCESS_LOST = "The {amount} excess damage is lost"
    SPILL_ENDS = "The {amount} left at the end of the Garrison is lost, and the Capital gets none"
    REDIRECTED = "{amount} of the damage to {card} goes to {other} instead"
    NOT_REDIRECTED = "The damage to {card} is not redirected, as {other} has left play"
    NEXT_DAMAGE = "This is the next damage from {card}: {sum}"
    ALREADY_DEALT = "That does not undo the damage already dealt to {card}"
    HAS_NO_HP = "{card} has no HP to change"
    NOT_HEALED = "{card} is not healed: {reasons:;}"

    # Positions
    KEEPS_WORSE = "{card} would become {new}, but stays {has}, which is further from Ready"
    STATUSES_AT_ONCE = "{card} would be {positions} at once"
    ONLY_READY_EXHAUSTS = "{card} is {position}, and only a Ready card can be Exhausted"
    NO_SUCH_POSITION = "{card} cannot be put in the {position} position"
    STAYS_TURNED = "{card} stays {position}: {reasons:;}"
    SABOTAGE = "{card} is merely Exhausted: nobody gets Nekthar or a burial from it"

    # Zones and control
    STAYS = "{card} stays where it is: {reasons:;}"
    NEW_OBJECT = "{card} has left the {zone}, so it is no longer the object that was meant"
    TO_OWNER = "It goes to the {zone} of {owner}, who owns {card}"
    TO_HAND_INSTEAD = "{card} cannot enter, so it goes to its owner's Hand: {reasons:;}"
    NOT_DEPLOYED = "{card} is not deployed: {reasons:;}"
    NOT_ATTACHED = "{card} is not attached: {reasons:;}"
    KEEPS_CONTROLLER = "{card} does not change control: {reasons:;}"
    UPGRADE_TRAVELS = "{card} stays attached, and {player} still controls it"
    CANNOT_STAY_ATTACHED = "{card} cannot stay attached to {host}"
    KEEPS_ONE = "{player} may control only one of {cards}, and keeps {card}"
    OVER_CAPACITY = "{player}'s Kravers fill {taken:slot} of {room}, so some must return"
    STAYS_OVER_CAPACITY = "{player}'s Kravers fill {taken:slot} of {room}, but none can leave"
    GOES_ITS_OWN_WAY = "The effect says where {cards} must go, whatever becomes of the host"
    GOES_FIRST = "{player}, the active player, has the instruction “{verb}” go first"
    ALREADY_THERE = "There is no moving {cards} to the {zone}, being there already"
    ENTERS_TURNED = "{card} does not enter Ready, because of {source}"
    ALREADY_REMOVED = "{cards} went first by another way, so there is nothing to {verb}"
    STILL_COUNTED = "{card} is being played, and still counts as in the {zone}"
    RESERVED = "{card} is being played, so it cannot be taken from the {zone}"
    LEFT_THE_HAND = "{card} was taken from where it was played, so it fails to resolve"
    DISCARDED_UNRESOLVED = "{card} did not resolve, so it goes to the Discard Pile"

    # Decks, Hands and costs
    DECK_EMPTY = "{player} must draw from an empty Deck"
    NO_DRAW = "{player} does not draw: {reasons:;}"
    BURNS_OUT = "{player} has only {found} of {count:card} to burn, which does not lose the game"
    HAND_TOO_SMALL = "{player} has {found:card} to give up, not {count}"
    FINDS_NOTHING = "{player} searches and takes nothing"
    COST_CHANGED = "The {stat} of {card} is {sum}"
    NOT_PAID = "{player} does not pay: {reasons:;}"
    NO_ALPHA_HIJACKED = "{card} is not buried, as no Alpha Nekthery was hijacked"

    # Effects
    NOTHING_TO = "There is nothing to {verb}, so that instruction is skipped"
    NO_CARDS = "The number of cards to {verb} is 0"
    NOBODY_TO = "There is no player to {verb}, so that instruction is skipped"
    CANNOT_ACT_ON = "An instruction passes over {things}: it cannot {verb} {sort}"
    NOT_PLAYERS = "An instruction passes over {things}: only a player can {verb}"
    NOT_IN_A_HAND = "An instruction passes over {cards}: only a card in a Hand can be discarded"
    CANNOT_BEAR = "“{what}” can mean nothing for {things}, so that is passed over"
    NOTHING_PENDING = "{card} has nothing pending to {verb}"
    NO_ETHOS_TO_TRIGGER = "{card} has no Deployment, Attack or Defense Ethos to trigger"
    NOTHING_TO_AWAIT = "“{things} {happening}” can no longer come about, so nothing waits for it"
    NEVER_CAME = "{effect} lapses with the attack, as its moment did not come"
    NO_CHANGE = "An instruction of {effect} comes to nothing, and changes nothing"
    UNDETERMINED = "An instruction is skipped: it needs {what}, which cannot be determined"
    CANNOT_OBEY = "An instruction is skipped. {attempt}: {reasons:;}"
    AS_MANY = "There are only {found} of the {count} asked for, and those will do"
    NOT_EXACTLY = "Exactly {count} are asked for and there are {found}, so none is affected"
    SOME_TARGETS_LOST = "{effect} acts only on the targets that it has left: {reasons:;}"
    ALL_TARGETS_LOST = "{effect} has no target left: {reasons:;}"
    RESPONSE_WITHOUT_TARGETS = "{effect} has no target left, so it does nothing at all: {reasons:;}"
    DOES_NOT_RESOLVE = "{effect} was negated and does not resolve"
    NOT_NEGATED = "{event} is not negated: {reasons:;}"
    NOT_REROLLED = "{roll} stands: {reasons:;}"
    NO_SUCH_RESULT = "That result is in none of the ranges, so nothing happens"
    LAST_KNOWN = "{card} has left play, so its last known {stat} is used: {value}"
    REPLACED = "{effect} applies in place of “{subject} {happening}”"
    REPLACEMENT_FIRST = "{player}, the active player, applies {effect} first"

    # The end of the game
    LOSE_TOGETHER = "{players} lose at the same moment"
    CEASES = "Nothing more comes of {events}"
    LOOP = "{effect} would repeat for ever and change nothing, so the game ends on tiebreakers"


@unique
class Gap(Assumption):
    ACTIVE_ELIMINATED = (
        "{player} is out during their own turn. The rulebook is silent; "
        "taken as: the next player's turn begins"
    )
    CANNOT_GO_BACK = (
        "{card} cannot go back ({reasons:;}). The rulebook does not cover this; "
        "taken as: it goes to its owner's Hand"
    )
    OWN_EXHAUSTION = (
        "The text of {card} stops as it turns, and it waits for that very turning. The rulebook "
        "is silent; taken as: it triggers"
    )
    OWN_TEXT_TURNED = (
        "The text of {card} is off while it is not Ready, and means something only then. The "
        "rulebook is silent; taken as: it applies"
    )
    CIRCULAR_TEXT = (
        "The text of {cards} changes values that it also depends on. The rulebook gives no order; "
        "taken as: each such ability is judged without the others"
    )
    DEPLOYED_ADDITIONAL_COST = (
        "The rulebook does not say whether deploying {card} calls for its additional cost; "
        "taken as: it does not"
    )
    PLAYED_NOT_DEPLOYED = (
        "{card} was played, and the rulebook uses “deployed” both with and without that sense; "
        "taken as: nothing that waits for it to be deployed triggers"
    )
    UPGRADES_TO_DECK = (
        "The rulebook does not say where in a Deck the Upgrades of a Kraver go; "
        "taken as: the same end, for {cards}"
    )
    COPY = (
        "{player} copies {effect}. The rulebook leaves the details to the card; "
        "taken as: the copy resolves now, with the same targets"
    )
    COST_ORDER = (
        "The rulebook gives no order for changes to a cost; "
        "taken as: increases, then reductions, then the floor of 0"
    )
    DECK_ORDER = (
        "The rulebook gives no order for the cards put into {player}'s Deck; "
        "taken as: the order in which they were named or lay, top first"
    )
    DEFENDERS_ENEMIES = (
        "The rulebook keeps an attack's effects to the chosen opponent, which fits no defender; "
        "taken as: “enemy” in {effect} means any opponent of its controller"
    )
    DEFENDS_ONCE = (
        "{card} is reached again. The rulebook does not say whether its Defense Ethos triggers "
        "again; taken as: once for each attack"
    )
    DEPLOYED_NEKTHERY = (
        "The rulebook does not say whether deploying {card} is the turn's one Nekthery; "
        "taken as: it is not"
    )
    DRAWS_IN_ROUNDS = (
        "The rulebook gives no order for draws by {players}; "
        "taken as: one card each, round by round"
    )
    EACH_OPPONENT = (
        "An attack concerns one opponent unless an effect says otherwise; "
        "taken as: “each opponent” does, and reaches {players}"
    )
    FAILED_PERMANENT = (
        "{card} cannot enter play ({reasons:;}). The rulebook names no place for it; "
        "taken as: the Discard Pile"
    )
    DEFENSE_DURATION = (
        "{effect} does not say how long it changes the damage to {card}; "
        "taken as: for this attack only"
    )
    GAMMA_FLIPPED_BACK = (
        "A Gamma is used once a game unless an effect says otherwise; "
        "taken as: flipping {card} back does, and its Gamma can be used again"
    )
    KEYWORD_GAINED_LATE = (
        "{card} gained {keyword} after its attack was prepared. The rulebook does not say when "
        "that keyword is checked; taken as: too late, so it does nothing in this attack"
    )
    NO_DURATION = (
        "What {card} did to {cards} has no stated duration, and the rulebook ends a continuous "
        "effect with its source; taken as: it was done once and for all, and stays"
    )
    KINSWAP_SOLITARY = (
        "The rulebook does not say when Solitary is checked for a Kinswap; "
        "taken as: once {card} has left"
    )
    LAST_KNOWN = (
        "{card} has left play. The rulebook gives last known information only for the source "
        "of a triggered effect; taken as: its last {stat}, {value}, serves here too"
    )
    MODIFIER_AFTER_REROLL = (
        "The rulebook does not say whether a modifier outlasts a reroll; taken as: it does not"
    )
    NAMESAKE = (
        "{player} already controls a card named as {card} is. The rulebook allows two views; "
        "taken as: control changes, and then one is kept"
    )
    ORDER_WITHOUT_ACTIVE = (
        "The active player is out of the game. The rulebook names nobody else to order effects; "
        "taken as: {player}, who is next, does"
    )
    PARTLY_DONE = (
        "{effect} did only part of it. The rulebook does not define “if you do”; "
        "taken as: part is not enough"
    )
    PRECISION_ORDER = (
        "The rulebook gives no order for the shares of a Precision attack; taken as: left to right"
    )
    RECOIL_IS_NEXT = (
        "The rulebook does not say whether Recoil is “the next damage” of {card}; taken as: it is"
    )
    REPLACED_SHARE = (
        "Damage to {card} is replaced, so no amount of it is lethal. The rulebook is silent; "
        "taken as: all {amount} is assigned to it"
    )
    REROLL_TRIGGERS = (
        "The reroll triggers an effect. The rulebook is unclear when that resolves; "
        "taken as: after the chain and the effect that rolled"
    )
    RESPONSE_IN_ATTACK = (
        "The rulebook keeps an attack's effects to the chosen opponent; "
        "taken as: {effect} is a response and not one of them"
    )
    ROLL_WINDOW = (
        "One summary allows only rerolls and modifiers in a roll's window; "
        "taken as: any legal response may be made"
    )
    SLENDER = (
        "The rulebook does not say whether a Slender Kraver may be the one returned; "
        "taken as: only one that frees a slot"
    )
    SLENDER_ON_ENTRY = (
        "{card} is Slender by another card's text. The rulebook does not say when that begins; "
        "taken as: in time to enter a full Garrison"
    )
    STUBBORN_EXCESS = (
        "The rulebook does not say what is excess on a Stubborn Kraver; "
        "taken as: what is beyond the whole HP of {card}"
    )
    TYPED_REDUCTION = (
        "The rulebook does not say which type a reduction comes off; "
        "taken as: the one that is hardest to pay for {card}"
    )
    UNTARGETED = (
        "The rulebook stops only a response that loses every target; "
        "taken as: the rest of {effect} still happens"
    )
    WHISPER_WITHOUT_TARGETS = (
        "The rulebook does not say where a Whisper with no target left goes; "
        "taken as: {card} has resolved, and is buried"
    )
    WINDOW_IN_PREPARATION = (
        "One rule gives {effect} a Reaction Window, and another gives an attack's preparation "
        "none; taken as: it has its window"
    )
