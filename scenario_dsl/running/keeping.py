"""Keeps a payment that the script leaves open from using a card that its later lines need."""

from collections import Counter
from collections.abc import Container, Iterator, Sequence
from typing import Any

from engine.kernel import Assumption, Declare, Note, Pick, listed
from scenario_dsl.loading.scenario import Line
from scenario_dsl.syntax import nodes
from scenario_dsl.syntax.nodes import Ref
from scenario_dsl.syntax.words import key
from scenario_dsl.table.nodes import ActionLine


class Kept(Assumption):
    FOR_LATER = "The scenario does not say {about}; taken as: not {cards}, which a later line uses"


def in_vain(line: Line) -> tuple[int, str]:
    """Its key among a scenario's ways, once it has proved illegal even with its cards kept."""
    return (line.line, "in vain")


def narrow(
    decision: Pick[Any], coming: Sequence[Line], ways: Container[object] = ()
) -> Note | None:
    """Take such cards off the offer, unless the next line chooses one or too few would be left."""
    player, items = str(decision.chooser), list(decision.items)

    def meant(ref: Ref) -> list[Any]:
        return [item for item in items if _is_named(item, ref)]

    if coming and any(map(meant, _picked(coming[0], player, Pick))):
        return None
    hopeful = (line for line in coming if in_vain(line) not in ways)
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
