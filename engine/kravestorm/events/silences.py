"""What the rulebook leaves open. `rules_text/books/kravestorm/questions.toml` words each point."""

from enum import unique

from engine.kernel import Assumption, RuleQuestion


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
    TRIGGERS_THOUGH_TURNED = (
        "{card} always enters Exhausted, so by the rules its text on entering could never "
        "trigger; taken as: the card overrides that, and it triggers"
    )
    KEYWORD_NEVER_WORKS = (
        "{card} has {keyword} as a Permanent Ethos, which stops as it attacks, and the card may "
        "mean to override that; taken as: it does not"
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
    GAINED_AS_PLAYED = (
        "{card} was changed while it was being played, and a card that changes zone loses its "
        "effects unless they are for the new zone; taken as: they are, and it keeps them"
    )
    WHO_DOES_IT = (
        "this acts on another player's choice or cards, and other text asks who does such a "
        "thing; taken as: {player} does, whose effect it is"
    )
    OUTLASTS_THE_ATTACK = (
        "{effect} does not say how long its change to {card} lasts; "
        "taken as: beyond this attack, for as long as that card stays in play"
    )
    CHANGED_COST = (
        "The cost of {card} is changed by an effect, and the rulebook applies that only as a cost "
        "is paid; taken as: other text also goes by the changed cost, and not the printed one"
    )
    LOWERED_NOT_PREVENTED = (
        "The damage of {attack} cannot be prevented, and {effect} lowers the attack itself; "
        "taken as: that is not prevention, and works"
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
