"""Which steps of a trace last touched the card or the value that a fact is about."""

from collections.abc import Iterator

from engine.kernel import Routine, Step
from engine.kravestorm.state.events import Change, Flow
from engine.kravestorm.state.objects import Card, GameObject, Player
from scenario_dsl.games.kravestorm.references import References
from scenario_dsl.syntax.nodes import Ref
from scenario_dsl.table.nodes import BoardFact

MOST_STEPS = 3

_LOSSES = (Change.WINS, Change.CONCEDES, Change.LOSES_BY_CAPITAL, Change.LOSES_BY_DECK)
_NEKTHAR = (Flow.PAYS, Flow.PRODUCES, Change.PRODUCES, Change.GAINS_NEKTHAR, Change.NEKTHAR_LOST)
#: Facts that are about no card, and the events that bear on each.
_EVENTS = {
    "has_nekthar": _NEKTHAR,
    "wins": _LOSSES,
    "loses": _LOSSES,
    "continues": _LOSSES,
    "turn_is": (Flow.TURN, Flow.PHASE),
    "window_count": (Flow.WINDOW,),
    "has_priority": (Flow.PASSES, Flow.RESPONDS),
}
#: The routine steps that nevertheless turn or move a card.
_MOVES = (
    *(Flow.ATTACK_COMMITTED_EXHAUSTS, Flow.EXHAUSTS_TO_PAY, Flow.PRODUCES, Flow.PROGRESSES),
    *(Flow.STEPS_FORWARD, Flow.DISCARDED_AFTER, Flow.BURIED_AFTER, Flow.MAXIMUM_CHANGES),
)


def last_touches(names: References, claim: BoardFact) -> tuple[Step, ...]:
    steps = names.game.trace.steps
    if claim.test in _EVENTS:
        found = [step for step in steps if step.note.event in _EVENTS[claim.test]]
    else:
        subjects = set(_subjects(names, claim))
        changes = (
            s for s in steps if s.note.event in _MOVES or not isinstance(s.note.event, Routine)
        )
        found = [step for step in changes if subjects.intersection(_mentioned(step))]
    return tuple(found[-MOST_STEPS:])


def _subjects(names: References, claim: BoardFact) -> Iterator[Card | Player]:
    first = claim.arguments[0]
    if not isinstance(first, Ref):  # A zone: whatever is in it, or is said to be.
        player, zone, expected = names.players[first], *claim.arguments[1:]
        yield player
        yield from (card.card for card in player.zones[zone])
        refs = expected if isinstance(expected, tuple) else ()
        yield from (card.card for ref in refs for card in names.all_named(ref.name or ""))
    elif first.name:
        yield from (card.card for card in names.named(first))
    elif first.player:
        yield names.players[first.player].capital.card


def _mentioned(step: Step) -> Iterator[Card | Player]:
    for fact in step.note.facts.values():
        for thing in fact if isinstance(fact, list) else (fact,):
            if isinstance(thing, GameObject | Player):
                yield thing.card if isinstance(thing, GameObject) else thing
