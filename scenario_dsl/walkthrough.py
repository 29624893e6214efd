"""One outcome played again for a viewer: the board at each step, and the responses not made."""

from dataclasses import dataclass
from typing import TypeVar

from engine.kernel import Branch, Decision, Priority, Step, Trace
from scenario_dsl import open_lines
from scenario_dsl.dialect import Offer
from scenario_dsl.script import Script
from scenario_dsl.view import BoardView

A = TypeVar("A")
#: A line to add to a scenario, with the number of the line that it goes under.
Addition = tuple[int, str]


@dataclass(frozen=True)
class Chance:
    """A moment at which a player had priority, and passed."""

    #: The place in the trace of the step in which they pass.
    step: int
    player: str
    #: Each response that they might make, with the lines that have them make it just then.
    responses: list[tuple[Offer, list[Addition]]]


class _Watched(Script):
    def __init__(self, earlier: Script) -> None:
        self.boards_seen: list[BoardView | None] = []
        self.chances: list[Chance] = []
        self._passes: list[Addition] = []
        self._laid_out = False
        trace = Trace(self._watch)
        super().__init__(earlier.scenario, Branch(earlier.branch.path), earlier.readings, trace)
        self._laid_out = True

    def _watch(self, _: Step) -> None:
        self.boards_seen.append(self.table.view() if self._laid_out else None)

    def decide(self, decision: Decision[A]) -> A:
        after_line = self.used_to
        answer = super().decide(decision)
        if isinstance(decision, Priority) and answer is None:
            self._note_chance(str(decision.chooser), after_line)
        return answer

    def _note_chance(self, player: str, after_line: int) -> None:
        lead = self.table.response_lead()
        # A response fits the first window of its name, so any such earlier ones need a pass.
        passing = (after_line, f"{lead}{open_lines.name_of(player)} passes")
        passes = [earlier for earlier in self._passes if earlier == passing]
        self._passes.append(passing)
        choices = [(c.after_line, c.line) for c in open_lines.along(self.branch.so_far)]
        responses = [
            (offer, [*choices, *passes, (after_line, lead + offer.line)])
            for offer in self.table.offers(player)
        ]
        self.chances.append(Chance(len(self.trace.steps), player, responses))


class Walkthrough:
    def __init__(self, script: Script) -> None:
        watched = _Watched(script)
        start = watched.table.view()
        watched.play()
        #: The board just after each step of the trace.
        self.boards = [board or start for board in watched.boards_seen]
        self.chances = watched.chances
        #: What might be done next, once the script has run out.
        self.offers = watched.table.offers()
