"""An outcome to step through: what each step changes, and where a player could respond."""

from collections.abc import Iterable
from dataclasses import dataclass

from scenario_dsl.judge.offers import WhatIf, what_ifs
from scenario_dsl.judge.picture import Part, Picture, picture
from scenario_dsl.running import Outcome, TraceStep
from scenario_dsl.table import BoardView

#: Past this many steps a trace is listed, but its boards are not sent.
MOST_STEPS = 1000
#: The lines for a response grow with the windows before it, so only so many are offered.
MOST_WHAT_IFS = 40


@dataclass(frozen=True)
class Replay:
    #: The final board, marked with how it differs from the first.
    after: Picture
    steps: tuple[TraceStep, ...]
    #: Each part that some step puts on the board, once.
    parts: tuple[Part, ...] = ()
    #: For each step, "place:number" for each place in the picture at which it puts one of those.
    changes: tuple[str, ...] = ()
    #: The rules whose wording may be needed beside a step.
    rules: tuple[str, ...] = ()
    #: The limit on steps, if the trace is past it, and so is only listed.
    past_limit: int | None = None
    #: The first of the moments at which a response is legal, and how many there are in all.
    what_ifs: tuple[WhatIf, ...] = ()
    what_ifs_in_all: int = 0
    #: The moments at which a player has no legal response.
    no_response: tuple[WhatIf, ...] = ()


def replay(start: BoardView, outcome: Outcome, *, with_what_ifs: bool) -> Replay:
    after, steps = picture(outcome.board, start), tuple(outcome.trace)
    if len(steps) > MOST_STEPS:
        return Replay(after, steps, past_limit=MOST_STEPS)
    parts, changes = _changes(start, outcome.walkthrough.boards)
    moments = what_ifs(outcome) if with_what_ifs else []
    legal = [moment for moment in moments if moment.legal]
    return Replay(
        after,
        steps,
        tuple(parts),
        tuple(changes),
        rules=tuple(dict.fromkeys(rule for step in steps for rule in step.rules)),
        what_ifs=tuple(legal[:MOST_WHAT_IFS]),
        what_ifs_in_all=len(legal),
        no_response=tuple(moment for moment in moments if not moment.legal),
    )


def _changes(start: BoardView, boards: Iterable[BoardView]) -> tuple[list[Part], list[str]]:
    numbers: dict[Part, int] = {}
    changes = []
    earlier, unmarked = start, picture(start).parts
    for board in boards:
        if board == earlier:
            changes.append("")
            continue
        marked, now = picture(board, earlier).parts, picture(board).parts
        changed = (
            f"{place}:{numbers.setdefault(part, len(numbers))}"
            for place, part in enumerate(marked)
            if now[place] != unmarked[place] or part != now[place]
        )
        changes.append(" ".join(changed))
        earlier, unmarked = board, now
    return list(numbers), changes
