"""The points that the rulebook leaves unsettled, each with its default and its other reading."""

from enum import unique

from engine.kernel import RuleQuestion


@unique
class Question(RuleQuestion):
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
