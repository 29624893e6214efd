"""An outcome to step through: what each step changes, and where a player could respond."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field

from rulesite.web.views.picture import Part, picture
from scenario_dsl import Outcome
from scenario_dsl.running.results import TraceStep
from scenario_dsl.running.walkthrough import Addition
from scenario_dsl.table.picture import BoardView
from scenario_dsl.table.table import Offer

#: Past this many steps a trace is listed, but its boards are not sent.
MOST_STEPS = 1000
#: The lines for a response grow with the windows before it, so only so many are offered.
MOST_WHAT_IFS = 40


@dataclass
class WhatIf:
    """A player's responses at one moment; or, if none is legal, at all moments that are alike."""

    player: str
    legal: list[tuple[Offer, list[Addition]]]
    illegal: list[Offer]
    #: The newest thing that is waiting to resolve at the first of those moments, if any.
    waiting: str | None
    doing: str
    #: The numbers of the steps at which they pass, from 1.
    steps: list[int] = field(default_factory=list)


class Replay:
    def __init__(self, start: BoardView, outcome: Outcome) -> None:
        self.steps = outcome.trace
        self.too_long = len(self.steps) > MOST_STEPS
        self._start, self._outcome = start, outcome
        #: Each part that some step puts on the board, once, with its number.
        self.parts: dict[Part, int] = {}
        #: For each step, "place:number" for each part that it replaces.
        self.changes = [""] * len(self.steps) if self.too_long else list(self._changes())

    def _changes(self) -> Iterator[str]:
        earlier, unmarked = self._start, picture(self._start).parts
        for board in self._outcome.walkthrough.boards:
            if board == earlier:
                yield ""
                continue
            marked, now = picture(board, earlier).parts, picture(board).parts
            yield " ".join(
                f"{place}:{self.parts.setdefault(part, len(self.parts))}"
                for place, part in enumerate(marked)
                if now[place] != unmarked[place] or part != now[place]
            )
            earlier, unmarked = board, now

    @property
    def decisive(self) -> list[tuple[int, TraceStep]]:
        return [(n, step) for n, step in enumerate(self.steps, 1) if step.kind != "routine"]

    @property
    def rules(self) -> list[str]:
        """Those whose wording may be needed beside a step."""
        cited = (rule for step in self.steps for rule in step.rules)
        return [] if self.too_long else list(dict.fromkeys(cited))

    def what_ifs(self) -> list[WhatIf]:
        found: dict[object, WhatIf] = {}
        for chance in [] if self.too_long else self._outcome.walkthrough.chances:
            legal = [(offer, lines) for offer, lines in chance.responses if not offer.refusal]
            illegal = [offer for offer, _ in chance.responses if offer.refusal]
            alike = chance.step if legal else (chance.player, chance.doing, *illegal)
            pending = self._outcome.walkthrough.boards[chance.step].pending
            waiting = pending[-1] if pending else None
            what_if = WhatIf(chance.player, legal, illegal, waiting, chance.doing)
            found.setdefault(alike, what_if).steps.append(chance.step + 1)
        return list(found.values())


def legal_at_some_moment(what_ifs: Iterable[WhatIf]) -> set[tuple[str, str]]:
    """Each such response's player and label."""
    return {(offer.player, offer.label) for what_if in what_ifs for offer, _ in what_if.legal}
