"""The points that chapter 4 leaves unsettled."""

from enum import unique

from engine.kernel import RuleQuestion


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
