"""The routine steps of a procedure, and the decisions that it stops for."""

from enum import unique

from engine.kernel.trace import Event, Routine


@unique
class Flow(Routine):
    # The turn
    SET_UP = "The game is set up"
    ALREADY_IN_EFFECT = "Already in effect"
    TURN = "{player}'s turn begins"
    PHASE = "{player}'s {phase}"
    PROGRESSES = "{card} turns from {before} to {after}"
    LOAN_ENDS = "Control of {card} lasted only this turn"
    LAPSES = "What {effect} did to {card} ends, as its condition no longer holds"
    PLACED_IN_DECK = "{card} lies at the {end} of the Deck"
    KEEPS_HAND = "{player} keeps all {count:card} in Hand, as there is no limit"
    SHUFFLES = "{player}'s Deck is shuffled"

    # Playing, activating and paying
    PLAYS = "{player} plays {card}"
    ACTIVATES = "{player} activates {effect}"
    KINSWAPS = "{player} Kinswaps {card} for {other}"
    WITHDRAWS = "{player} Withdraws {card}"
    MODE = "Mode {mode} is chosen"
    X = "X is {x}"
    TARGETS = "{effect} targets {things}"
    PRODUCES = "{card} is Exhausted for {nekthar}"
    RESOURCE_ACTION = "Nobody may respond to that, and the Nekthar keeps until the turn ends"
    PAYS = "{player} pays {cost}, leaving {left} unspent"
    EXHAUSTS_TO_PAY = "{card} is Exhausted as a cost"
    PLAY_COMMITTED = "{card} is committed, and can no longer be taken back"
    NO_WINDOW_FOR_PERMANENT = "No Reaction Window opens, as {card} is a permanent"
    DISCARDED_AFTER = "{card} has resolved and goes to the Discard Pile"
    BURIED_AFTER = "{card} has resolved and is buried"
    HIJACKS_NOTHING = "No Nekthery is hijacked"

    # The Garrison
    OCCUPANCY = "{player}'s Kravers now fill {taken} of {room:slot}"
    FRONTLINERS_ORDERED = "{player} orders the Frontliners: {cards}"
    FORGETS = "{card} is a new object there, with no damage, status or effects"
    ALREADY_TURNED = "{card} stays {position}"
    TEXT_ENDS = "The continuous effect of {card} ends with it"
    TEXT_RESUMES = "The continuous effect of {card} applies again"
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
    KEEPS_RESULT = "{player} keeps the {die}"
    FINAL_RESULT = "The result is final: {die}"
    FINAL_MODIFIED = "The result is final: {die} {sign} {plus} = {result}"
    RESULT_LISTED = "The instructions for that result follow"

    # Effects
    TRIGGERS = "{effect} triggers"
    TRIGGERS_AND_WAITS = "{effect} triggers, and waits for what is now resolving"
    MADE_TO_TRIGGER = "{card}'s {category} is made to trigger"
    SIMULTANEOUS = "{effects} are waiting together, so {player}, the active player, orders them"
    ORDERED = "{player}, the active player, orders them: {things}"
    RESOLVES = "{effect} resolves"
    RESOLVES_WITHOUT_WINDOW = "{effect} resolves, with no Reaction Window"
    REPLACES_ONCE = "{effect} has already changed this event, and does not apply again"
    DELAYS = "{effect} leaves an instruction for later"
    AGREES = "{player} may, and does"
    DECLINES = "{player} may, and does not"
    CONDITION_HOLDS = "The condition on {effect} is met"
    CONDITION_FAILS = "The condition on {effect} is not met"
    EACH_OPPONENT = "It reaches each opponent still playing: {players}"
    PICKED_AT_RANDOM = "{thing} is picked at random, out of {count}"
    COUNTS_BURIED = "Buried cards can be counted"
    ROUNDED = "Half of {given} is rounded to {result}"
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
    SCORE = "{player} {score}"
    SHARE = "{share} to {card}"
    UNKNOWN_CARDS = "{count:card}"


@unique
class Ask(Event):
    """Each completes "Ana decides ..." or "Luck decides ..."."""

    ABILITY = "which ability of {card} to activate"
    AT_RANDOM = "what {effect} picks"
    BURY = "what to bury"
    DEFENDER = "whom to attack"
    DISCARD = "what to discard"
    DIVIDE = "how to divide the {count} damage of {effect}"
    ENTRY_ORDER = "in which order the cards enter"
    EXCESS = "which Kraver to return"
    FORECAST = "the order of the top of {player}'s Deck"
    FRONTLINERS = "the order of the Frontliners"
    HOST = "what {card} attaches to"
    KEEP = "which one to keep"
    MAY = "whether to do what {effect} allows"
    MODE = "the mode of {card}"
    MODIFIERS = "in which order the changes to the damage to {card} apply"
    PLACE = "the new position of {card}"
    PRECISION = "how to divide the {count} Attack Damage"
    REPLACEMENT = "which replacement applies first when {subject} {happening}"
    RESPOND = "whether to respond to {event}"
    RESULT = "which result to keep"
    RETURN_FIRST = "whether {effect} returns the card before it otherwise removes it"
    ROLL = "the roll for {effect}"
    ROLL_OFF = "who of {players} rolls highest"
    SHUFFLED = "the next card of {player}'s shuffled Deck"
    TARGET = "which {wanted} {effect} targets"
    TRIGGERS = "which triggered effect resolves first"
    WHICH = "which {noun} {effect} acts on"
    WHICH_NEKTHAR = "which Nekthar pays the generic {count}"
    X = "the value of X"
