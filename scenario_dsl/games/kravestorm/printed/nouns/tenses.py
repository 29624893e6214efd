"""Conditions in the past tense. The engine asks only what is so now, or was last known."""

from engine.kravestorm import vocabulary as v
from engine.kravestorm.vocabulary import Condition, Deed, Stat
from scenario_dsl.games.kravestorm.printed.nouns.conditions import ConditionReader
from scenario_dsl.printed import Bar, trees

_PAST = ("was", "were", "had", "controlled", "already")
_LEAVING = (Deed.DESTROYED, Deed.BURIED, Deed.RETURNED, Deed.DISCARDED, Deed.BURNED)
_STEADY = (Stat.COST, Stat.TOTAL_COST, Stat.PRINTED_ATTACK, Stat.RESULT)


class TenseReader(ConditionReader):
    #: This sentence asks what was so before instructions that may have changed it.
    looks_back = False

    def simple_condition(self, game_condition: Condition) -> Condition:
        if self.says(*_PAST) and (self.deeds or self.body.parts):
            has_left = bool(self.deeds) and self.deeds[-1] in _LEAVING
            is_last_known = has_left and not _counts_the_board(game_condition)
            self.looks_back |= _may_change(game_condition) and not is_last_known
        return game_condition

    def unless_so(self, clauses: v.Instruction, condition: Condition) -> v.Instruction:
        self._asked_first()
        return super().unless_so(clauses, condition)

    def provided(self, clauses: v.Instruction, condition: Condition) -> v.Instruction:
        self._asked_first()
        return super().provided(clauses, condition)

    def _asked_first(self) -> None:
        """A condition that follows the ability's first verb is still asked before it."""
        if not self.body.parts and len(self.deeds) <= 1:
            self.looks_back = False

    def compared(self, quantity: v.Amount, comparison: Bar) -> Condition:
        return self.simple_condition(comparison.of(quantity))


def _may_change(condition: Condition) -> bool:
    """Whether an instruction could alter the answer, as it cannot a card's type or its past."""
    asked = _less_history(condition)
    return (
        any(stat not in _STEADY for stat in trees.found_in(asked, Stat))
        or any(trees.found_in(asked, kind) for kind in (v.Position, v.Role, v.Side, v.Keyword))
        or _counts_the_board(condition)
    )


def _counts_the_board(condition: Condition) -> bool:
    counts = (each for each in trees.found_in(_less_history(condition), v.ValueOf) if not each.stat)
    return any(not trees.found_in(each, v.ThisWay) for each in counts)


def _less_history(condition: Condition) -> Condition:
    return trees.swapped(condition, lambda piece: isinstance(piece, v.Occurrences), 0)
