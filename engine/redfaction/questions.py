"""The points that the rulebook leaves unsettled."""

from enum import unique

from engine.kernel import RuleQuestion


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
