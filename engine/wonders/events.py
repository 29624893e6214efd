"""What can happen, in the words of the trace, and the points that the chapter leaves unsettled."""

from enum import unique

from engine.kernel import Assumption, Consequence, Event, Noteworthy, Routine, RuleQuestion


class Flow(Routine):
    GAME_BEGINS = "the game begins"
    COIN = "{player} wins the coin flip"
    LOSER_CHOOSES = "{player} lost the last game, and so chooses who goes first"
    CHOOSES_AGAIN = "the last game was drawn, and {player} chooses again who goes first"
    FIRST_PLAYER = "{player} goes first; {other} picks the side on which realm 1 lies"
    SHUFFLES = "{player} shuffles"
    MULLIGAN = "{player} takes a mulligan, putting {cards} under the deck"
    ROUND = "round {round} begins"
    REALM_OPENS = "realm {round} opens"
    INCOME = "{player} gains {energy} energy, and 3 actions"
    LEADS_BY_STONE = "{player} was the last to seize a stone, and takes the first turn"
    LEADS_STILL = "no stone has been seized, so {player} takes the first turn"
    SPENDS_ACTION = "{player} spends an action, leaving {left}"
    FREE = "this uses the turn but no action: {why}"
    PAYS = "{player} pays {cost} energy, leaving {left}"
    TAKES_DRAW = "{player} uses the turn to draw"
    PLAYS = "{player} plays {card}"
    ACTIVATES = "{player} activates {card}"
    HARVESTS = "{player} harvests {cards}"
    TAPS = "{card} is tapped to pay"
    LINKED = "{card} is core, and {source} gives {player} the link to {orbital}"
    RESOLVES = "{effect} resolves"
    TRIGGERS = "{effect} triggers"
    DECLINES = "{player} declines"
    DELAYED = "an effect is set up for later: {moment}"
    PASSES = "{player} passes, which costs nothing"
    TURN_ENDS = "{player}'s turn ends"
    NEXT_TURN = "it is {player}'s turn"
    ATTACKS = "{player} attacks in {realm} with {cards}"
    STEP = "{step}"
    TOTAL = "{player}'s power: {total}"
    BATTLE_OVER = "the battle is finished"
    ALL_PASSED = "everyone has passed in a row, so round {round} ends"
    LOSES_UNSPENT = "{player} loses {actions:unspent action} and {energy} unspent energy"
    EXPIRES = "{what} ends"
    ROUND_OVER = "round {round} is over"
    STONE_COUNT = "{player} controls {count:stone}"
    VICTORY_CHECK = "the last round has ended: check for victory"


class Change(Consequence):
    DRAWS = "{player} draws {cards}"
    DISCARDS = "{player} discards {cards}"
    ENTERS = "{card} enters {realm}"
    TO_ABYSS = "{card} goes to The Abyss"
    DESTROYED = "{card} is destroyed"
    DIES = "{card} has {power} power, and dies"
    SACRIFICED = "{card} is sacrificed"
    RETURNED = "{card} returns to {player}'s hand"
    TURNED = "{card} is {state}"
    MOVES = "{card} moves to {realm}"
    COUNTERS = "{card} gets {count} × {kind} counter"
    GAINS = "{player} gains {amount} {what}, and has {total}"
    LASTING = "an effect begins on {subjects}: {what}, {duration}"
    NEW_STONE = "a stone is added to the centre of {realm}"
    WINS_BATTLE = "{player} wins the battle, {high} to {low}"
    WINS_UNOPPOSED = "{player} wins the battle: any Wonders beat none, whatever their power"
    SEIZES = "{player} seizes {stone} in {realm}"
    DECKED = "{player}'s deck has no cards, so {player} loses"
    WINS = "{player} wins {how}"
    DRAWN = "the game is drawn: {why}"


class Aside(Noteworthy):
    TIE = "the battle is a tie, {high} to {low}"
    STONE_STAYS = "after a tie, no stone moves"
    NO_STONE = "{player} already holds every stone in {realm}, so nothing is seized"
    ONE_STONE = "one win seizes only one of the stones in {realm}"
    NO_DEFENDERS = "{player} has no Wonders there, and is the defending player all the same"
    EMPTY_BATTLE = "On Battle abilities trigger even with no defending Wonders"
    TAPPED_FIGHTS = "{cards} can battle although tapped"
    NO_ATTACK = "no attack takes place ({reasons:;})"
    NOT_PLAYED = "{card} is not played ({reasons:;})"
    NULLIFIED = "{card} is nullified by {source}, so its {moment} ability does not trigger"
    NOT_A_STONE = "{card} is nullified by {source}, so it is not a stone"
    IS_A_STONE = "{card} counts as a stone for {player}"
    COST_FLOOR = "{card} cannot cost less than 0"
    CORE_WAIVED = "{card} is played for free, so it needs no orbital link"
    FROM_DECK = "{card} is played from the deck as if from the hand"
    AUTOMATIC_PASS = "{player} has no actions and no other way to use the turn, and so passes"
    NO_AUTOMATIC_PASS = "{player} has no actions, but does not pass automatically: {why}"
    ACTS_AFTER_PASSING = "{player} passed earlier, which does not stop them acting now"
    ELEVEN_PASSES = "{player} has passed 11 times in a row, so round {round} ends"
    ACTIONS_SPENT = "every action has been used, so round {round} ends"
    LAST_TURN = "{player} took the last turn: a pass does not count"
    ONLY_PASSES = "nobody took a turn this round: a pass does not count"
    NOT_MET = "the condition is not met"
    NOTHING = "nothing happens: {why}"
    UNAFFECTED = "{thing} is not affected: only {what} can {verb}"
    STAYS = "{card} stays where it is: {why}"
    INSTEAD = "{subject} would {would}, and {source} replaces that"
    NO_GAP = "no time passes between rounds, so {card} goes straight to {power} power"
    STILL_NULLIFIED = "{what} lasts through the check for victory"
    TIEBREAK = "stones are level, and {realm} is the lowest with a single controller"


class Gap(Assumption):
    """Each member's name, in small letters with hyphens, is its id in questions.toml."""

    DEFINED_ELSEWHERE = (
        "{card} has {term}, which is defined outside this chapter. "
        "Only what the scenario spells out is applied"
    )
    ATTUNED_CONDITIONS = (
        "Attuned is defined outside this chapter; taken as: {card} needs no action, "
        "and meets any condition that the keyword has"
    )
    DEATHSTRIKE_RESULTS = (
        "the chapter shows Deathstrike only for an attacker that ties; "
        "taken as: that of {card} {verdict}. Spell it out if the card says otherwise"
    )
    DEATHSTRIKE_VICTIM = (
        "the chapter does not say which enemy Deathstrike destroys; "
        "taken as: a Wonder in the battle, chosen by {player}"
    )
    FLYING_LIMITS = (
        "Flying is defined outside this chapter; taken as: after any battle that it is in, "
        "{card} may move to an adjacent active realm"
    )
    RESULT_TRIGGERS = (
        "the battle's steps have no place for a win or a loss to trigger; "
        "taken as: where the example puts a tie, before the stone moves"
    )
    LEAVING_PLAY = "the chapter does not say where such a card goes; taken as: The Abyss"
    UNTAPPING = "the chapter never untaps a card; taken as: {cards} will stay tapped"
    NESTED_TRIGGERS = (
        "the chapter does not order a trigger that another sets off; "
        "taken as: ahead of those still waiting"
    )
    DEPARTED_SOURCE = "{card} has left play, or is nullified; taken as: its trigger still resolves"
    CARD_AS_STONE = (
        "the chapter does not say what seizing a card does to it; "
        "taken as: {player} now controls {card}"
    )
    LATER_CARDS = (
        "the chapter does not say whether an effect on all cards reaches later ones; "
        "taken as: that of {source} reaches {card}"
    )
    REPLACEMENT_ORDER = (
        "the chapter does not order replacement effects; taken as: {player}, "
        "who is affected, picks one"
    )
    POWER_ORDER = (
        "the chapter does not order effects on the power of {card}; "
        "taken as: the newest that sets it, then counters and bonuses. "
        "Of cards that began in play, the last on the board is the newest"
    )
    LAST_KNOWN = (
        "the chapter does not say what power {card} has once it has left play; "
        "taken as: the {power} that it last had there"
    )
    AT_ONCE = (
        "the chapter does not order cards that one effect destroys; "
        "taken as: {cards} at once, with all their text still working"
    )
    NEXT_SUCH = (
        "{effect} is tied to a {period}, and comes when none is under way; "
        "taken as: the next {period}"
    )
    PARTLY_DONE = (
        "the chapter does not cover a discard of {count} from a smaller hand; "
        "taken as: {player} discards it all, which is not enough for “if you do”"
    )
    CLOSED_REALM = (
        "the chapter does not say whether a card can move to a realm that has not opened; "
        "taken as: {card} cannot"
    )
    UNUSED_FREE_ATTACKS = (
        "the chapter does not say how long a free attack lasts; "
        "taken as: {player} loses it with the unspent actions"
    )
    PARTIAL_BAN = (
        "{card} cannot attack, and Wonders attack all together or not at all; taken as: none do"
    )


class Attempt(Event):
    DRAW = "{player} cannot draw"
    PLAY = "{player} cannot play {card}"
    ATTACK = "{player} cannot attack"
    ACTIVATE = "{player} cannot activate {cards}"
    HARVEST = "{player} cannot harvest {cards}"
    PASS = "{player} cannot pass"
    MULLIGAN = "{player} cannot take that mulligan"
    BEGIN = "the game cannot begin"
    BEGIN_ROUND = "the round cannot begin"
    END_ROUND = "the round cannot end"


class Why(Event):
    NOT_THEIR_TURN = "it is {player}'s turn"
    MULLIGANS_FIRST = "round 1 has not begun"
    UNDER_WAY = "the game is already under way"
    NO_ACTIONS = "{player} has no actions left"
    NO_FREE_ATTACK = "{player} has no free attack"
    NO_ENERGY = "it costs {cost} energy, and {player} has {energy}"
    NOT_IN_HAND = "{card} is not in {player}'s hand"
    NOT_CONTROLLED = "{player} does not have {card} in play"
    REALM_CLOSED = "{realm} is not active in round {round}"
    SPELL_IN_REALM = "a spell goes to The Abyss, not into a realm"
    NO_LINK = "{card} is core, and {player} has no link to {orbital}"
    NO_WONDERS = "{player} has no Wonders in {realm}"
    NO_WONDERS_ANYWHERE = "there is no realm in which {player} can attack"
    SUBSET = "all of {player}'s Wonders there must attack, {cards} included"
    NOT_THERE = "{card} is not one of {player}'s Wonders there"
    BANNED = "{source} forbids attacking in {realm}"
    NO_ABILITY = "{card} has no such ability"
    NULLIFIED = "{card} is nullified by {source}"
    TAPPED = "{card} is already tapped"
    TOO_FEW_CARDS = "{player} has too few cards to discard"
    ONE_ABILITY = "only one card's ability can be activated in a turn, except to harvest"
    NAMED_TWICE = "{card} is named twice"
    BAD_TARGET = "{card} is not something that it can target"
    TOO_MANY_CARDS = "at most 3 cards can be put back"
    ONE_MULLIGAN = "{player} has already taken one"
    MULLIGAN_ORDER = "the player going first takes theirs first, and {player} has now begun"
    NOT_ADJACENT = "{realm} is not an adjacent active realm"
    NOT_NAMED = "the text does not name {realm}"
    ALREADY_THERE = "it is already in {realm}"
    NO_NEIGHBOUR = "no adjacent realm is active"
    DECLINED = "{player} does not move it"
    NONE_FITS = "no card fits the text"
    TARGET_GONE = "its target, {card}, does not fit the text now"
    NO_IT = "there is nothing for “it” to refer to"
    NO_POWER = "the text needs the power of {things}, and only a Wonder has any"
    NO_CARDS = "{player} has no cards to {verb}"
    NO_ENEMY = "there is no enemy Wonder in {realm}"
    CENTRE_FIRST = "on this reading a defender takes a centre stone while there is one"
    FREE_ATTACK = "it is a free attack"
    FREE_ABILITY = "the ability is free"
    HARVEST = "it is a harvest"
    ATTUNED = "{card} is attuned"
    COULD = "they could {what}"
    UNKNOWN_CARDS = "an unknown card in their hand could be attuned, so the script must say"


class Ask(Event):
    COIN = "who wins the coin flip"
    FIRST_PLAYER = "who goes first"
    REALM = "which realm to put {card} in"
    BATTLEFIELD = "which realm to attack in"
    ABILITY = "which ability of {card} to activate"
    CARD = "which card to choose for {effect}"
    MAY = "whether to use {effect}"
    HARVEST = "which harvest ability of {card} to use"
    FIRST_REPLACED = "the order in which destructions are replaced"
    ORDER = "the order of the triggered effects"
    DISCARD = "which {count:card} to discard"
    STONE = "which stone to seize"
    FLY = "where {card} flies, if anywhere"
    VICTIM = "which enemy to destroy with {card}'s Deathstrike"
    REPLACEMENT = "which replacement effect applies"


@unique
class Question(RuleQuestion):
    ACTIONS_SPENT_ROUND_END = ("actions-spent-round-end", "passes", "actions")
    DEFENDER_STONE_CHOICE = ("defender-stone-choice", "chooses", "centre")
    NULLIFY_AT_VICTORY = ("nullify-at-victory", "persists", "ends")
    NONPOSITIVE_POWER = ("nonpositive-power", "stays", "dies")
    ROUND_END_ORDER = ("round-end-order", "triggers", "cleanup")
    TIEBREAK_SINGLE_CONTROLLER = ("tiebreak-single-controller", "sole", "all")
    DOUBLE_DECK_OUT = ("double-deck-out", "together", "ordered")
    CORE_FREE_AS_HAND = ("core-free-as-hand", "applies", "waived")
    MULLIGAN_COUNT = ("mulligan-count", "once", "repeat")
    REMATCH_AFTER_DRAW = ("rematch-after-draw", "coin", "carry")
