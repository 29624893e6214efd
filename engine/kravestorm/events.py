"""Everything that a Kravestorm trace can say. The rules are cited where each event is recorded."""

from enum import unique

from engine.kernel import Assumption, Consequence, Event, Noteworthy, Routine, RuleQuestion


@unique
class Flow(Routine):
    """The routine steps of a procedure."""

    # The turn
    SET_UP = "The game is set up"
    ALREADY_IN_EFFECT = "Already in effect"
    TURN = "{player}'s turn begins"
    PHASE = "{player}'s {phase}"
    PROGRESSES = "{card} turns from {before} to {after}"
    LOAN_ENDS = "Control of {card} lasted only this turn"
    LOAN_RUNS_OUT = "The time for which {card} changed control is up"
    LOAN_OUTLASTED = (
        "An earlier change of control of {card} ends, and {player} keeps it by a later one"
    )
    KEEPS_CONTROL = "{player} controls {card} already, and now does by this effect too"
    LAPSES = "What {effect} did to {card} ends, as its condition no longer holds"
    PLACED_IN_DECK = "{card} lies at the {end} of the Deck"
    PLACED_AT_RANDOM = "At the {end} of the Deck, in a random order, lie {cards}"
    KEEPS_HAND = "{player} keeps all {count:card} in Hand, as there is no limit"
    SHUFFLES = "{player}'s Deck is shuffled"

    # Playing, activating and paying
    PLAYS = "{player} plays {card}"
    ACTIVATES = "{player} activates {effect}"
    KINSWAPS = "{player} Kinswaps {card} for {other}"
    WITHDRAWS = "{player} Withdraws {card}"
    MODE = "Mode {mode} is chosen"
    MODES = "Modes {modes} are chosen, and will resolve in the order written"
    NO_MODE = "No mode is chosen"
    X = "X is {x}"
    TARGETS = "{effect} targets {things}"
    PRODUCES = "{card} is Exhausted for {nekthar}"
    RESOURCE_ACTION = "Nobody may respond to that, and the Nekthar keeps until the turn ends"
    PAYS = "{player} pays {cost}, leaving {left} unspent"
    EXHAUSTS_TO_PAY = "{card} is Exhausted as a cost"
    AS_A_COST = "This is paid as a cost, to which nobody may respond"
    PLAY_COMMITTED = "{card} is committed, and can no longer be taken back"
    NO_WINDOW_FOR_PERMANENT = "No Reaction Window opens, as {card} is a permanent"
    DISCARDED_AFTER = "{card} has resolved and goes to the Discard Pile"
    BURIED_AFTER = "{card} has resolved and is buried, which earns no draw"
    HIJACKS_NOTHING = "No Nekthery is hijacked"

    # The Garrison
    OCCUPANCY = "{player}'s Kravers now fill {taken} of {room:slot}"
    FRONTLINERS_ORDERED = "{player} orders the Frontliners: {cards}"
    FORGETS = "{card} is a new object there, with no damage, status or effects"
    ALREADY_TURNED = "{card} stays {position}"
    TEXT_ENDS = "The continuous effect of {card} ends with it"
    TEXT_RESUMES = "The continuous effect of {card} applies again"
    AT_ZERO = "A game-state check finds {cards} at 0 HP"
    MAXIMUM_CHANGES = "{card} now has a maximum of {most} HP, and stays on {hp}"

    # An attack
    ATTACKS = "{player} attacks {defender} with {card}"
    STEPS_FORWARD = "{card} moves left, to position {place}"
    ALREADY_LEFTMOST = "{card} is already as far left as it can go"
    ATTACK_COMMITTED = "The attack is committed"
    ATTACK_COMMITTED_EXHAUSTS = "The attack is committed, and {card} becomes Exhausted"
    PREPARATION = "The Attack Preparation Sequence runs"
    KEYWORD_ARMED = "{card}'s {keyword} takes hold for this attack, as an Attack Ethos"
    ASSIGNMENT = "Attack Damage to assign: {sum}"
    NEXT_DEFENDER = "The attack reaches {card} with {left} damage"
    INCOMING = "The Incoming Attack Damage is {amount}"
    NOT_ATTACK_DAMAGE = "Damage from {effect} is Effect Damage, apart from the attack's own"
    ATTACK_COMPLETE = "The attack is complete"

    # Windows and rolls
    WINDOW = "A Reaction Window opens for {event}"
    PASSES = "{player} has priority and passes"
    RESPONDS = "{player} has priority and responds"
    JOINS_CHAIN = "{effect} goes on top of the response chain, with no window of its own"
    NO_RESPONSES = "Everyone has passed, with no response made"
    CHAIN_LOCKED = "Everyone has passed: the chain locks, and resolves newest first"
    CHAIN_RESOLVED = "No response is left, so play comes back to {event}"
    KEEPS_RESULT = "{player} keeps the {die}"
    FINAL_RESULT = "The result is final: {die}"
    FINAL_MODIFIED = "The result is final: {die} {sign} {plus} = {result}"
    RESULT_LISTED = "The instructions for that result follow"

    # Effects
    TRIGGERS = "{effect} triggers{cause}"
    TRIGGERS_AND_WAITS = "{effect} triggers{cause}, and waits for what is now resolving"
    MADE_TO_TRIGGER = "{card}'s {category} is made to trigger"
    SIMULTANEOUS = "{effects} are waiting together, so {player}, the active player, orders them"
    ORDERED = "{player}, the active player, orders them: {things}"
    RESOLVES = "{effect} resolves"
    RESOLVES_WITHOUT_WINDOW = "{effect} resolves, with no Reaction Window"
    RESUMES = "With the triggers done, play comes back to {effect}"
    REPLACES_ONCE = "{effect} has already changed this event, and does not apply again"
    IS_THE_NEXT = "{thing} is “the next” that {effect} has waited for"
    DELAYS = "{effect} leaves an instruction for later"
    AWAITS_THE_NEXT_ATTACK = "{effect} is for the next attack, and this one had already begun"
    MAKES_A_REPLACEMENT = "{effect} leaves a replacement for “{happening}”"
    WATCHES_NO_MORE = "{effect} has run its course"
    NOT_ITS_EVENT = "{effect} is for another event: {why}"
    IS_THE_TIME = "For {effect}, this is time {nth} this turn"
    USES_ITS_ONE = "{effect} works only {limit}, and this is that time"
    COUNTED_THIS_TURN = "For {effect}, “{happening}” comes to {count} so far this turn"
    COUNTED_THIS_ATTACK = "For {effect}, “{happening}” comes to {count} during this attack"
    PRODUCES_UNTURNED = "{card} produces {nekthar}"
    WITH_STATUS = "{amount} assigned + {bonus} for {position} = {total} would be dealt to {card}"
    AGREES = "{player} may, and does"
    DECLINES = "{player} may, and does not"
    OPTION = "{player} chooses option {mode}"
    NOTHING_HAPPENS = "Nothing happens"
    REPEATS = "What follows is done {count:time}"
    FOR_EACH = "What follows is done for {things}"
    TURN_OF = "Now for {thing}"
    CHOSEN = "{effect} chooses {things}"
    FINDS = "The search of the {zone} finds {cards}"
    EXCHANGES = "{cards} exchange {what}"
    DEALT_BY = "The damage is dealt by {cards}"
    MUST_LOSE = "{effect} makes {player} lose the game"
    CONDITION_HOLDS = "The condition on {effect} is met"
    CONDITION_FAILS = "The condition on {effect} is not met"
    ONLY_THIS = "“This” means {card} alone, and no other card of its name"
    EACH_OPPONENT = "It reaches each opponent still playing: {players}"
    PICKED_AT_RANDOM = "{thing} is picked at random, out of {count}"
    COUNTS_BURIED = "Buried cards can be counted"
    ROUNDED = "Half of {given} is rounded to {result}"
    QUOTIENT_ROUNDED = "{given} divided by {over} is rounded to {result}"
    NOT_BELOW_ZERO = "The amount comes to {given}, which counts as 0"
    THIS_WAY = "What was {deed} this way: {cards}"
    LIMITED = "{given} is outside the stated limits, and counts as {limited}"
    DEALT_SEPARATELY = "Each Kraver is dealt its own {amount} damage"
    SPILLS = "The {amount} left over goes on to {card}"

    # The end of the game
    ELIMINATED = "{player} is eliminated, and the others play on"
    CARDS_LEAVE = "Every card that {player} owns leaves the game"
    GOES_HOME = "{card} goes back to {owner}, who owns it"
    TIME_CALLED = "Time is called, and the tiebreakers are applied"
    TIEBREAK = "Compared by {what}: {scores}"
    ROLL_OFF = "The dice decide: {scores}"

    # Parts of sentences
    CAUSE = ", as {subject} {happening}"
    PART_OF = "the {part} of {card}"
    SCORE = "{player} {score}"
    SHARE = "{share} to {card}"
    UNKNOWN_CARDS = "{count:card}"


@unique
class Ask(Event):
    """Each completes "Ana decides ..." or "Luck decides ..."."""

    ABILITY = "which ability of {card} to activate"
    AT_RANDOM = "what {effect} picks"
    BURY = "what to bury"
    COST = "which {wanted} to {verb} as a cost"
    DEFENDER = "whom to attack"
    DISCARD = "what to discard"
    DIVIDE = "how to divide the {count} damage of {effect}"
    DECK_ORDER = "in which order the cards lie in the Deck, top first"
    ENTRY_ORDER = "in which order the cards enter"
    EXCESS = "which Kraver to return"
    FORECAST = "the order of the top of {player}'s Deck"
    FRONTLINERS = "the order of the Frontliners"
    GOES_FIRST = "whether “{one}” goes before “{other}” in {effect}"
    HOST = "what to attach {card} to"
    KEEP = "which one to keep"
    MAY = "whether to do what {effect} allows"
    MODE = "the mode of {card}"
    MODIFIERS = "in which order the changes to the damage to {card} apply"
    ONE_OF = "which one {effect} is to {verb}"
    OPTION = "which option of {effect} to take"
    NEW_TARGET = "which new target {event} has"
    OLD_TARGET = "which target of {event} to change"
    PAY = "whether to pay what {effect} asks"
    PAYMENT = "how {player} pays for {card}"
    PLACE = "the new position of {card}"
    PRECISION = "how to divide the {count} Attack Damage"
    REPLACEMENT = "which replacement applies first when {subject} {happening}"
    RESPOND = "whether to respond to {event}"
    RESULT = "which result to keep"
    REPLACED_FIRST = "for which card a replacement applies first"
    ROLL = "the roll for {effect}"
    ROLL_OFF = "who of {players} rolls highest"
    SHUFFLED = "the next card of {player}'s shuffled Deck"
    TARGET = "which {wanted} to target with {effect}"
    IN_ORDER = "in which order {effect} is to {verb} them"
    TRIGGERS = "which triggered effect resolves first"
    WHICH = "which {noun} to choose for {effect}"
    WHOSE = "whose {zone} to choose for {effect}"
    WHO_CHOOSES = "who makes the choice for {effect}"
    WHICH_NEKTHAR = "which Nekthar pays the generic {count}"
    X = "the value of X"


@unique
class Change(Consequence):
    """The changes to the game that players care about."""

    # HP
    ATTACK_DAMAGE = "{card} is assigned and dealt {dealt} Attack Damage: HP {before} → {after}"
    ATTACK_DAMAGE_MODIFIED = "{card} is dealt {dealt} Attack Damage ({sum}): HP {before} → {after}"
    ATTACK_DAMAGE_CAPPED = "{card} is assigned {sum} but, with {before} HP, is dealt only {dealt}"
    CAPITAL_DAMAGE = "{card} is dealt {dealt} Attack Damage: HP {before} → {after}"
    EFFECT_DAMAGE = "{card} is dealt {dealt} Effect Damage: HP {before} → {after}"
    EFFECT_DAMAGE_MODIFIED = "{card} is dealt {dealt} Effect Damage ({sum}): HP {before} → {after}"
    LOSES_HP = "{card} loses {amount} HP, which is not damage: HP {before} → {after}"
    HEALED = "{card} is healed by {amount}: HP {before} → {after}"
    HEALED_TO_MAXIMUM = (
        "{card} is healed by {amount}, of which {lost} is lost to its maximum: "
        "HP {before} → {after}"
    )
    HP_FOLLOWS_MAXIMUM = "{card} now has a maximum of {most} HP: HP {before} → {after}"
    HP_SET = "The HP of {card} is set to {amount}: HP {before} → {after}"
    HP_SET_TO_MAXIMUM = (
        "The HP of {card} is set to {amount}, but cannot pass its maximum: HP {before} → {after}"
    )

    # Zones
    DESTROYED = "{card} is destroyed"
    BURIED = "{card} is buried"
    RETURNED = "{card} returns to {owner}'s Hand"
    MOVED = "{card} goes to {owner}'s {zone}"
    REMOVED = "{card} is removed from the game"
    FOLLOWS = "{card} leaves with {host}, for {owner}'s {zone}"
    ENTERS = "{card} enters {player}'s Garrison {position}, in position {place}"
    ENTERS_ATTACHED = "{card} enters play {position}, attached to {host}"
    ATTACHED = "{card} is now attached to {host}, and {player} still controls it"
    CONTROL = "{player} takes control of {card}"
    RELOCATED = "{card} moves to position {place}"
    FRONTLINERS_MOVE_UP = "The Garrison closes up behind {cards}, with Frontliner"
    DRAWS = "{player} draws {card}"
    BURNS = "{player} burns {cards}"
    DISCARDS = "{player} discards {cards}"
    FORECASTS = "{chooser} looks at the top of {player}'s Deck, and leaves it as {cards}"
    REVEALS = "Everyone is shown {cards}"
    LOOKS = "{player} looks at {cards}"

    # Positions
    TURNED = "{card} becomes {position}"
    UPGRADE_TURNED = "{card} is put in the {position} position, which is no status for an Upgrade"
    PROGRESSES = "{card} goes from {before} to {after}"
    FLIPPED_BACK = "{card} is flipped back to its front"
    FLIPPED = "{card} is flipped"

    # Nekthar
    PRODUCES = "{card} is Exhausted, and {player} gets {nekthar}"
    GAINS_NEKTHAR = "{player} produces {nekthar}"
    NEKTHAR_LOST = "{player} loses the unspent {nekthar}"

    # Effects and rolls
    RESOLVES = "{effect} resolves"
    RESOLVES_WITHOUT_WINDOW = "{effect} resolves, with no Reaction Window"
    LASTING = "{subject} {what}{when}"
    EXPIRES = "What {sources} did to {card} for this turn ends"
    DURATION_BEGINS = "What {effect} does to {card}{when} now begins"
    DURATION_ENDS = "What {effect} did to {card} ends, as it held only{when}"
    NEGATES = "{event} is negated"
    RETARGETED = "{event} is now aimed at {new}, and not at {old}"
    RESULT_SET = "The result of {roll} becomes {result}, which is not a roll"
    ROLLS = "{player} rolls {die}"
    REROLLS = "{player} rerolls and gets {die}, with no new Reaction Window"

    # The end of the game
    CONCEDES = "{player} concedes, and loses"
    LOSES_BY_CAPITAL = "{player}'s Capital is at 0 HP, so {player} loses"
    LOSES_BY_DECK = "{player} loses, being unable to draw"
    LOSES_BY_TEXT = "{player} loses, as card text says"
    WINS = "{player} wins"


@unique
class Says(Event):
    """A lasting modifier in words."""

    GETS = "gets {amount} {stat}"
    GAINS = "gains {keyword}"
    TAKES = "takes {much} {kind}{source}"
    SHIELDED = "is shielded from the next {amount} {kind}"
    REDIRECTS = "passes the next {amount} {kind} on to {other}"
    NEXT_DAMAGE = "deals {amount} with its next damage"
    DECREE = "{decree}"
    LIMITED_DECREE = "{decree} {who}"
    AT_LEAST = "{what}, to a minimum of {least}"
    LOSES = "loses {keyword}"
    SETS = "has its {stat} set to {amount}"
    DEALS = "deals {much} {kind}{to}"
    FROM = " from {who}"
    TO = " to {who}"
    GRANTED = "gains {what} from {source}"
    COPIES = "is a copy of {name}"
    COPIES_ETHOS = "has the Ethos of {name}"
    THE_NEXT = "the next {wanted}"
    EACH = "any {wanted}"
    THIS_ATTACK = " in this attack"
    THIS_TURN = " this turn"
    WHILE = "{span} while the condition holds"
    NEXT = " {edge} {players}'s next {period}"
    UNTIL = " until {subject} {happening}"
    UNTIL_STATED = " until the stated event"


@unique
class Aside(Noteworthy):
    """Why didn't it? Exceptions at work, and what players expect but does not happen."""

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
    KEYWORD_KEPT = "{card} keeps {keyword}: {why}"
    KEYWORD_LOST = "{card} has lost {keyword}, because of {source}"
    VALUE_SET = "The {stat} of {card} is set to {amount}, because of {source}"
    ALREADY_EXHAUSTED = "That is too late for this attack: {card} turned as it was committed"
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
    SIDE_EFFECT_NEGATED = "{card}'s Side Effect is negated, because of {source}"
    GOES_NO_FURTHER = "The remaining {left} is lost: {reasons:;}"
    PASSED_BY = "The damage passes {card} by: {reasons:;}"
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
    TAKES_NONE = "{card} is dealt none of this {kind}, because of {source}"
    OTHER_SOURCE = "What {effect} does to the damage to {card} is for other sources than this"
    NOT_PREVENTED = "{effect} does not help {card}: this cannot be prevented, because of {source}"
    KEEPS_HP = "{card} loses no HP: {reasons:;}"
    NOT_REDIRECTED = "The damage to {card} is not redirected, as {other} has left play"
    DEALS_OTHERWISE = "The damage from {card} is {sum}"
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
    NOT_EXCHANGED = "There is no exchange for {cards}: {reasons:;}"
    NO_LENDER = "The board gives {card} no other owner, so it has nobody to go back to"
    KEEPS_TARGET = "The target of {event} does not change: {reasons:;}"
    COPY_CEASES = "{card} is a copy, so it does not stay in the {zone} and ceases to exist"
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
    CHOOSES_TO_PAY = "{player} chooses to pay what {effect} asks"
    CHOOSES_NOT_TO_PAY = "{player} could pay, and chooses not to"
    NO_NEKTHAR = "{player} gets no Nekthar: {reasons:;}"
    NO_ALPHA_HIJACKED = "{card} is not buried, as no Alpha Nekthery was hijacked"

    # Effects
    NOTHING_TO = "There is nothing to {verb}, so that instruction is skipped"
    NO_CARDS = "The number of cards to {verb} is 0"
    NOBODY_TO = "There is no player to {verb}, so that instruction is skipped"
    CANNOT_ACT_ON = "An instruction passes over {things}: it cannot {verb} {sort}"
    NOT_PLAYERS = "An instruction passes over {things}: only a player can {verb}"
    NOT_IN_A_HAND = "An instruction passes over {cards}: only a card in a Hand can be discarded"
    CANNOT_BEAR = "“{what}” can mean nothing for {things}, so that is passed over"
    NO_SUCH_TIME = "An instruction is skipped, as it would last no time: {why}"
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
    REPLACEMENT_DECLINED = "{player} does not use {effect}, so it replaces nothing"
    PRICE_NOT_PAID = "What {effect} asks for cannot be done, so the event happens after all"
    HAPPENS_AFTER_ALL = "{effect} leaves the event as it was"
    PREVENTS = "{prevented} of the {amount} damage to {card} is prevented"
    AMOUNT_CHANGED = "The amount goes from {before} to {after}"
    NOWHERE_TO_REDIRECT = "The damage to {card} is not redirected, as nothing can take it"
    LAPSES_UNUSED = "{effect} lapses, as its moment did not come"
    STATUS_BY_READY_STEP = "{card} only progresses toward Ready, which is not being made {position}"
    REPLACEMENT_FIRST = "{player}, the active player, applies {effect} first"

    # The end of the game
    LOSE_TOGETHER = "{players} lose at the same moment"
    CEASES = "Nothing more comes of {events}"
    LOOP = "{effect} would repeat for ever and change nothing, so the game ends on tiebreakers"


@unique
class Gap(Assumption):
    """Where the rulebook is silent, and how it is taken."""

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
    DAMAGED = (
        "The rulebook does not define “damaged”; "
        "taken as: below its maximum HP, however that came about"
    )
    FOLLOWED_THIS_WAY = (
        "{cards} only followed a Kraver. The rulebook does not define “this way”; "
        "taken as: that counts as {deed} this way"
    )
    DECK_ORDER = (
        "The rulebook gives no order for the cards put into {player}'s Deck; "
        "taken as: the order in which they were named or lay, top first"
    )
    MODIFIER_OF_SET_RESULT = (
        "The rulebook does not say how a result that is set meets a modifier; taken as: it "
        "replaces those already applied, and a continuous effect still applies"
    )
    EXTRA_TURN = (
        "{player} gets an extra turn, which the rulebook does not cover; taken as: it follows "
        "this turn, ahead of any given earlier, and then the usual order goes on"
    )
    DEPLOYED_COPY = (
        "{player} makes a copy of {card}. The rulebook leaves the details to the card; taken as: "
        "it has only what is printed on the original, and {player} owns it"
    )
    COPY_WITH_NEW_TARGETS = (
        "{player} copies {effect}. The rulebook leaves the details to the card; taken as: the "
        "copy resolves now, with the same modes and with its targets chosen afresh"
    )
    COPIED_CARD = (
        "{player} copies {card}. The rulebook leaves the details to the card; taken as: the copy "
        "is not played or paid for, and resolves now with choices of its own and any X as 0"
    )
    UNKNOWN_BURIAL = (
        "{player} could pay by burying an unknown card for the Alpha Nekthery. What they would "
        "draw depends on the card; taken as: they do not"
    )
    ORDER_OF_EACH = (
        "The rulebook gives no order for doing something once for each; taken as: {things}, in "
        "that order"
    )
    COST_REPLACED = (
        "A replacement changed what became of {cards}. The rulebook does not say whether that "
        "pays the cost; taken as: it does"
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
    BECOMES_A_COPY = (
        "The rulebook leaves the details of a copy to the card; taken as: {card} has all that is "
        "printed on the original, and keeps its own HP, position, Upgrades and effects"
    )
    DEPLOYED_NOT_PLAYED = (
        "{card} is deployed, though {reasons:;}. The rulebook uses “deploy” both with and without "
        "the sense of playing; taken as: it is not played"
    )
    PLAYED_UNDEPLOYABLE = (
        "{card} is played, though {reasons:;}. The rulebook uses “deploy” both with and without "
        "the sense of playing; taken as: it is not deployed"
    )
    NO_LONGER_PLAYABLE = (
        "By now {reasons:;}. The rulebook does not say whether that is checked again; "
        "taken as: it is not, as {card} has been played"
    )
    KEYWORD_LOST_LATE = (
        "{card} lost {keyword} after its attack was prepared. The rulebook does not say when "
        "that keyword is checked; taken as: too late, so it still works in this attack"
    )
    AROUND_A_WALL = (
        "{reasons:;}. The rulebook does not say whether that stops {keyword}; "
        "taken as: it stops only what is left after that Kraver's own share"
    )
    MOVES_TO_ATTACK = (
        "{reasons:;}. The rulebook does not say whether moving left to attack is relocating; "
        "taken as: it is not, so {card} moves"
    )
    NEGATED_NEKTHERY = (
        "The text of {card} is negated. The rulebook does not say whether that includes what it "
        "produces; taken as: it does not"
    )
    PROGRESSES_REGARDLESS = (
        "{reasons:;}. The rulebook does not say whether that bars the way back to Ready; "
        "taken as: it does not, so {card} progresses"
    )
    PREVENTED_IN_ADVANCE = (
        "{effect} counts what it prevents before any damage is assigned. The rulebook is silent; "
        "taken as: {amount}, out of the Incoming Attack Damage of {incoming}"
    )
    NEXT_ON_THE_BOARD = (
        "The board does not say whether {player}'s present {period} is the “next” one; "
        "taken as: it is not, and one is still to come"
    )
    NEXT_TURN_BEGINS = (
        "The rulebook does not say just when “until {player}'s next turn” ends; "
        "taken as: before anything triggers at the start of that turn"
    )
    NO_NEXT_TURN = (
        "{player} is out of the game, and has no next turn for {effect} to wait for. The rulebook "
        "is silent; taken as: the wait ends when that turn would have begun"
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
    REPLACED_NOT_DONE = (
        "A replacement took the place of what {effect} was to do. The rulebook does not define "
        "“if you do”; taken as: it was not done"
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
    TARGETS_OF_SEVERAL = (
        "{effect} speaks of a player's cards, and the rulebook does not say whether that is the "
        "same player for each target; taken as: it need not be, so {things} will do"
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
    DELAYED_TARGET = (
        "{effect} has a target for later. One rule has it chosen now, and another as the "
        "instruction triggers; taken as: now"
    )
    EACH_DRAW_CHANGED = (
        "Cards are drawn one at a time, and the text may mean the instruction as a whole; "
        "taken as: {effect} changes each of the {count} draws"
    )
    ONE_OF_SEVERAL = (
        "{effect} counts just one of several events at the same moment. The rulebook does not say "
        "which; taken as: the one for {counted}"
    )
    REPLACEMENT_FIRST = (
        "Both {effect} and {others} change this damage. The rulebook orders only text that says "
        "“instead”; taken as: the replacement goes first"
    )
    REPLACEMENT_IN_TIME = (
        "{effect} harms a card, and then waits for its destruction. The rulebook may or may not "
        "check the game state between the two; taken as: it is in time"
    )
    TRIGGER_ON_THE_ROLL = (
        "The roll triggers {effects}, to act on it. One rule has that wait for the effect that "
        "rolled, and another puts it first; taken as: before the roll's Reaction Window"
    )
    SPENT_WHISPER = (
        "{card} is buried by the rules as it resolves. The rulebook does not say that its player "
        "buries it; taken as: nobody does"
    )
    STEP_FORWARD = (
        "The rulebook does not say whether {card} is relocated by moving left to attack; "
        "taken as: nothing that waits for a relocation triggers"
    )


@unique
class Attempt(Event):
    """The opening words of a refusal."""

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
    """Why can't I? Each reason against an action."""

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
    HAS_LOST = "{card} has lost {keyword}, because of {source}"
    OWN_TEXT_FORBIDS = "the text of {card} does not let it be played as things stand"
    NOT_READY = "{card} is {position}"
    UPGRADE_NOT_READY = "{card} is in the {position} position"
    ENTERED_TURNED = "{card} entered {position}"
    SWITCHED_OFF = "{why}"
    DECREED = "{card} {decree}, because of {source}"
    NEGATED = "it was negated"
    WRONG_CATEGORY = "as a {category} it does not apply at this moment"
    ALREADY_ASSIGNING = "this comes after the damage has begun to be assigned"
    NO_X = "{card} has no X to choose"
    NO_SUCH_MODE = "{card} has no mode {mode}"
    NO_MODES = "no modes are chosen as {effect} is declared"
    NUMBER_OF_MODES = "{effect} takes {needed} of its modes, not {given}"
    OPTION_IMPOSSIBLE = "option {mode} cannot be carried out, and another can"
    NOTHING_TO_ACTIVATE = "{card} has no such ability to activate"
    TRIGGERS_BY_ITSELF = "its {category} triggers by itself, and cannot be used at will"
    GAMMA_USED = "{player}'s Gamma has been used"

    # Costs
    CANNOT_PAY = "it costs {cost} and {player} can pay with only {has}"
    TOO_FEW_CARDS = "it costs {count:card} from {player}'s Hand, which has {has} to spare"
    TOO_FEW_HP = "it costs {amount} HP, which {player}'s Capital does not have"
    NONE_TO_PAY = "there is no {wanted} to {verb} as its cost"
    TOO_FEW_TO_PAY = "its cost is to {verb} {count} × {wanted}, and only {has} can be found"
    DECK_TOO_SMALL = "it costs {count:card} from {player}'s Deck, which has {has}"
    LACKS_THE_HP = "{card} does not have {amount} HP to lose"
    NOTHING_TO_PAY_WITH = "the card that its cost is to {verb} is not there"
    COST_IMPOSSIBLE = "the cost cannot be paid with {card}: {reasons:;}"
    COST_UNDETERMINED = "its cost needs {what}, which cannot be determined"
    NOT_WANTED = "the cost cannot be paid with {card}"
    IS_THERE = "{card} is in the {zone} already"
    HAS_NO_SUCH_POSITION = "{card} cannot be put in the {position} position"
    COST_CANNOT_LEAVE = "{card} cannot be given up: {reasons:;}"
    ONLY_THE_ALPHA = "a card can be buried only for the Alpha Nekthery"
    NEKTHERY_LIMIT = "{player} has already played a Nekthery this turn"

    # Targets
    NO_TARGET = "there is no {wanted} that it can target"
    TOO_FEW_TARGETS = "it needs {count} targets, and only {found} can be chosen"
    WRONG_TARGET = "it needs a target {wanted}, which {thing} is not"
    WRONG_ZONE = "it needs a target {wanted}, and {card} is in {player}'s {zone}"
    TARGET_TWICE = "{thing} is named twice for the same instruction"
    NAMES_ALIKE = "the cards must have different names, and more than one is {name}"
    SAME_TARGET = "it needs another target, and {thing} is one already"
    ALREADY_THE_TARGET = "{thing} is its target already"
    NO_OTHER_TARGET = "there is no other legal one"
    DAMAGE_HAS_BEGUN = "its damage has begun to be assigned"
    NOT_TWO = "it takes two cards, not {count}"
    ONE_CONTROLLER = "{player} controls both"
    OTHER_GARRISON = "{card} and {other} are in different Garrisons"
    HAS_NO_HP = "{card} has no HP"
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

    # Why an event is not the one that text waits for
    DONE_BY = "this is done by {by}"
    DONE_BY_THE_RULES = "this is done by the rules, and by no card or player"
    AGAINST_ANOTHER = "the attack is against {player}"
    NOT_BY_DAMAGE = "it is not {kind} that does this"
    OTHER_AMOUNT = "the amount is {amount}"
    CONDITION_UNMET = "its condition is not met"
    OTHER_TIME = "this is time {count} this turn, and it is only for time {nth}"
    USED_UP = "that text of {card} works only {limit}, and has been used"
    WORKS_ONLY_IN_PLAY = "the text of {card} works only while it is in play"
    ONLY_IF = "the text of {card} has a condition on activating it, which is not met"


@unique
class Question(RuleQuestion):
    """The points that the rulebook leaves unsettled, each with its default reading first."""

    COMBAT_KEYWORD_CATEGORY = ("combat-keyword-category", "attack", "permanent")
    PERSISTENT_TIMING = ("persistent-timing", "stays", "inert")
    STATUS_DOWNGRADE = ("status-downgrade", "worst", "latest")
    WASTED_RIDER_TIMING = ("wasted-rider-timing", "damage", "preparation")
    ASSIGNMENT_SNAPSHOT = ("assignment-snapshot", "live", "frozen")
    DEPARTED_ATTACKER_DAMAGE = ("departed-attacker-damage", "remembered", "printed")
    ZERO_DAMAGE_STATUS = ("zero-damage-status", "none", "bonus")
    MID_ATTACK_TRIGGERS = ("mid-attack-triggers", "after", "between")
    MODIFIER_ORDER = ("modifier-order", "first", "last")
    NEGATED_SIDE_EFFECT = ("negated-side-effect", "skipped", "suffered")
    MAX_HP_GAIN = ("max-hp-gain", "ceiling", "both")
    SIMULTANEOUS_STATUSES = ("simultaneous-statuses", "precedence", "sequence")
    KINSWAP_FULL_GARRISON = ("kinswap-full-garrison", "freed", "declared")
    CONTROL_CHANGE_RESET = ("control-change-reset", "fresh", "kept")
    SETTING_HP = ("setting-hp", "neither", "change")
    COPY_OUT_OF_PLAY = ("copy-out-of-play", "ceases", "stays")
    NAME_OF_A_COPY = ("name-of-a-copy", "applies", "exempt")
    HALF_AN_EXCHANGE = ("half-an-exchange", "nothing", "half")
    ROOM_MADE_BY_COST = ("room-made-by-cost", "freed", "declared")
    IMPOSSIBLE_OPTION = ("impossible-option", "barred", "allowed")
    EACH_IN_TURN = ("each-in-turn", "together", "in-turn")
    COST_WHOSE_CARDS = ("cost-whose-cards", "own", "any")
    CHOSEN_DECK = ("chosen-deck", "own", "any")
    DEPLOY_ETHOS_IN_CHAIN = ("deploy-ethos-in-chain", "deferred", "nested")
    SECOND_BARRIER = ("second-barrier", "illegal", "replace")
    PRECISION_SPLIT_TIMING = ("precision-split-timing", "assignment", "preparation")
    PRECISION_BURIED_DEFENDER = ("precision-buried-defender", "empty", "destroyed")
    FRONTLINER_ATTACK_ORDER = ("frontliner-attack-order", "moves", "chosen")
    DOUBLE_LOSS_SNAPSHOT = ("double-loss-snapshot", "after", "before")
    END_STEP_ORDER = ("end-step-order", "expire", "trigger")
    STUBBORN_AT_ZERO = ("stubborn-at-zero", "mortal", "wall")
    KINSWAP_DOPPELGANGER = ("kinswap-doppelganger", "exempt", "barred")
    PENDING_CARD_IN_HAND = ("pending-card-in-hand", "reserved", "exposed")
    CAPITAL_OVERKILL = ("capital-overkill", "full", "capped")
    NESTED_TRIGGER_ORDER = ("nested-trigger-order", "queued", "first")
    RESOLVING_CARD_COUNT = ("resolving-card-count", "counted", "gone")
    ATTACK_DAMAGE_TRIGGERS = ("attack-damage-triggers", "once", "each")
    GAINED_AND_LOST = ("gained-and-lost", "lost", "latest")
    SET_VALUE = ("set-value", "overrides", "base")
    RIVAL_VALUES = ("rival-values", "later", "earlier")
    GAINED_ABILITY = ("gained-ability", "ethos", "apart")
    SOMA_BEFORE_ENTRY = ("soma-before-entry", "afterwards", "beforehand")
    MINIMUM_ORDER = ("minimum-order", "first", "last")
    TYPED_DISCOUNT = ("typed-discount", "generic", "typed")
    COPIED_ETHOS = ("copied-ethos", "instead", "besides")
    LATER_ARRIVALS = ("later-arrivals", "fixed", "open")
    UNPREVENTABLE_DAMAGE = ("unpreventable-damage", "undiminished", "reducible")
    DESTROYED_BY_DAMAGE = ("destroyed-by-damage", "rules", "source")
    FIRST_TIME_EACH_TURN = ("first-time-each-turn", "all", "seen")
    DECLINED_USE = ("declined-use", "unused", "used")
    LIMIT_NEW_OBJECT = ("limit-new-object", "object", "card")
    ROLL_TRIGGER_RESULT = ("roll-trigger-result", "final", "shown")
    READY_STEP_STATUS = ("ready-step-status", "progress", "becomes")
    BURIED_FROM_HAND = ("buried-from-hand", "play", "anywhere")
