"""Pays the costs that a script leaves unspoken, in a way that keeps its later lines legal.

A payment that is left open does not use a card that a later line needs. Where the script has no
words for a payment at all, the usual way is taken unless another blocks less.
"""

from __future__ import annotations

from collections import Counter, deque
from collections.abc import Callable, Iterator, Sequence
from math import inf
from typing import TYPE_CHECKING, Any

from engine.kernel import Assumption, Declare, Leaf, Node, Note, Pick, bottom_up, listed
from scenario_dsl.loading import Line, Ways
from scenario_dsl.syntax import ActionLine, Ref, key, nodes

if TYPE_CHECKING:
    from scenario_dsl.running.script import Script

MAX_TRIES = 100


class Kept(Assumption):
    FOR_LATER = "The scenario does not say {about}; taken as: not {cards}, which a later line uses"


def _in_vain(line: Line) -> tuple[int, str]:
    """A line's key among a scenario's ways, if it proved illegal even with its cards kept."""
    return (line.line, "in vain")


def keep_for_later(decision: Pick[Any], coming: Sequence[Line], ways: Ways) -> Note | None:
    """Take the cards that the coming lines use off the offer, unless the next line chooses one of
    them or too few would be left."""
    player, items = str(decision.chooser), list(decision.items)

    def meant(ref: Ref) -> list[Any]:
        return [item for item in items if _is_named(item, ref)]

    if coming and any(map(meant, _picked(coming[0], player, Pick))):
        return None
    hopeful = (line for line in coming if _in_vain(line) not in ways)
    uses = Counter(tuple(meant(ref)) for line in hopeful for ref in _used(line, player))
    kept = [card for copies, count in uses.items() if len(copies) <= count for card in copies]
    rest = [item for item in items if item not in kept]
    if not kept or len(rest) < decision.least:
        return None
    decision.items = rest
    return Kept.FOR_LATER(
        *decision.about.rules,
        about=decision.about,
        cards=listed(dict.fromkeys(map(str, kept)), "or"),
    )


def _is_named(card: Any, ref: Ref) -> bool:
    return (
        ref.name is not None
        and key(ref.name) in map(key, card.names())
        and ref.copy in (None, card.copy)
    )


def _picked(line: Line, player: str, kind: type) -> Iterator[Ref]:
    for choice in line.node.choices if isinstance(line.node, nodes.Choices) else ():
        if choice.player == player and issubclass(kind, choice.kind):
            yield from choice.answer


def _used(line: Line, player: str) -> Iterator[Ref]:
    """What a player plays, pitches or defends with, in a line that is meant to be legal."""
    if line.refusals:
        return
    yield from _picked(line, player, Declare)
    deed = getattr(line.node, "action", None)
    if isinstance(deed, ActionLine) and deed.actor == player:
        yield from filter(None, [deed.card, *deed.clauses.get("pitching", ())])


def runs_under(root: Node) -> list[Script]:
    return [node.result for node in bottom_up(root) if isinstance(node, Leaf)]


def keeping_lines_legal(explore: Callable[[Ways], Node]) -> tuple[Node, bool]:
    """The exploration with the fewest departures from the usual way that blocks the least, and
    whether every other way was tried.
    """
    best, tried_all = _least_blocked(explore)
    if in_vain := _kept_in_vain(runs_under(best)):
        return _least_blocked(lambda ways: explore({**ways, **in_vain}))
    return best, tried_all


def _kept_in_vain(runs: Sequence[Script]) -> Ways:
    """A line that is refused however cards were kept for it is no reason to have kept them."""
    if not any(isinstance(note.event, Kept) for run in runs for note in run.assumed):
        return {}
    refused = set.intersection(*(set(run.refusals) for run in runs))
    skipped = (p.lines for p in runs[0].scenario._passages if p.action in refused)
    return {_in_vain(line): "" for line in refused.union(*skipped)}


def _least_blocked(explore: Callable[[Ways], Node]) -> tuple[Node, bool]:
    best = explore({})
    least = _blocked(best)
    todo = deque(_one_changed(best))
    tried: list[Ways] = [{}]
    while todo and least != [inf]:
        if (ways := todo.popleft()) in tried:
            continue
        if len(tried) > MAX_TRIES:
            return best, False
        tried.append(ways)
        other = explore(ways)
        if (blocked := _blocked(other)) > least:
            best, least = other, blocked
            todo.clear()
        todo += _one_changed(other)
    return best, True


def _blocked(root: Node) -> list[float]:
    """Greater is better: the first line that is blocked comes later, or there is none."""
    return [*sorted(line for run in runs_under(root) for line in run.blocked), inf]


def _one_changed(root: Node) -> Iterator[Ways]:
    """The latest choice first, as it is the likeliest cause."""
    for run in (run for run in runs_under(root) if run.blocked):
        for place, decision in reversed(run.unspoken.items()):
            if place[0] <= max(run.blocked):
                yield from ({**run.scenario._ways, place: way} for way in list(decision.ways)[1:])
