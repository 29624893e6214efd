"""How a game puts its questions to the decider."""

from collections.abc import Callable, Hashable, Sequence
from enum import Enum
from typing import Any, TypeVar

from engine.kernel.decisions import Decider, Decision, Order, Pick, Reading
from engine.kernel.trace import Note, Trace

A = TypeVar("A")
T = TypeVar("T")


class GameOver(Exception):
    """Stops all resolution, however deep, the moment that the game has ended."""


class RuleQuestion(Enum):
    """A point that a rulebook leaves unsettled: its id, then its readings, the default first.

    Their wording lives with the plain-language edition; here is only what an engine needs.
    """

    def __init__(self, question_id: str, *readings: str) -> None:
        self.id = question_id
        self.readings = readings
        self.default, self.other = readings[:2]


class Asking:
    def __init__(self, decider: Decider, trace: Trace) -> None:
        self.decider = decider
        self.trace = trace
        self.record = trace.record
        self.under = trace.under
        self._series = 0

    def likeness(self, thing: Any) -> Hashable:
        """Equal for things that it makes no difference to choose between."""
        return id(thing)

    def ask(self, decision: Decision[A]) -> A:
        answer = self.decider.decide(decision)
        if reasons := decision.objections(answer):
            raise ValueError(f"The decider gave an illegal answer: {reasons[0]}.")
        return answer

    def new_series(self) -> int:
        self._series += 1
        return self._series

    def pick(
        self,
        chooser: object,
        about: Note,
        items: Sequence[T],
        count: int = 1,
        why_not: Callable[[T], list[Note]] | None = None,
        *,
        least: int | None = None,
    ) -> tuple[T, ...]:
        """Have a player choose `count` of the items, or all if there are no more."""
        if not items or not count:
            return ()
        decision = Pick(chooser, about, items, self.likeness)
        decision.most = min(count, len(items))
        decision.least = decision.most if least is None else least
        decision.why_not = why_not
        return self.ask(decision)

    def order(
        self, chooser: object, about: Note, items: Sequence[T], alike: Callable[[T], Hashable] = id
    ) -> list[T]:
        """Have a player put all the items in order."""
        ordered: list[T] = []
        rest, series = list(items), self.new_series()
        while len(rest) > 1:
            decision = Order(chooser, about, rest, alike)
            decision.series = series
            ordered += self.ask(decision)
            rest = [item for item in rest if item not in ordered]
        return ordered + rest

    def reading(self, question: RuleQuestion) -> str:
        """How an unsettled rule is taken. Ask only where it can matter."""
        return self.ask(Reading(question.id, *question.readings))

    def reads_otherwise(self, question: RuleQuestion) -> bool:
        return self.reading(question) != question.default
