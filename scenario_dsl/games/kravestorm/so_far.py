"""The board lines on what has happened so far this turn, and what is assumed of the rest."""

from collections.abc import Callable, Iterable, Iterator

from engine.kravestorm import Happened, Placed, Seat
from engine.kravestorm import vocabulary as v
from engine.kravestorm.events import Flow, Why
from engine.kravestorm.vocabulary import CardDefinition, object_kinds
from scenario_dsl.syntax import Mistake, Ref, Row
from scenario_dsl.table import Assumed

_HISTORY = Assumed(
    "Nothing has happened this turn but its draw and what the board says.",
    *(Flow.COUNTED_THIS_TURN, Flow.IS_THE_TIME, Why.OTHER_TIME),
)
_LIMITS = Assumed(
    "An ability that works once per turn or game is unused, unless the board says otherwise.",
    Flow.USES_ITS_ONE,
)


def happened(row: Row, seat: Seat, find: Callable[[Ref, Seat], Placed]) -> Happened:
    """An `earlier this turn` line."""
    ref, happening, amount, by = row.value
    subject = find(ref, seat)
    kinds = object_kinds.OF_TYPE[subject.definition.type]
    if subject.definition.type is v.CardType.CAPITAL:
        kinds = object_kinds.PLAYER
    if not kinds & (able := object_kinds.HAPPENS_TO[happening]):
        raise Mistake(ref.place, f"Only {able} ever {happening}.", "Name something else there.")
    is_player = by and by.player and not by.name and not by.special
    doer = by.player if is_player else by and find(by, seat)
    return Happened(seat.name, happening, subject, amount, doer)


def mark_used(card: Placed, ref: Ref) -> None:
    if not _has_a_limit(card.definition):
        message = f"“{card.definition.name}” has no ability that works once per turn or game."
        raise Mistake(ref.place, message, "For a Gamma, write: capital (flipped)")
    card.used = True


def _has_a_limit(card: CardDefinition) -> bool:
    return any(isinstance(each, v.LimitedAbility) and each.limit for each in card.abilities)


def assumptions(on_board: Iterable[CardDefinition]) -> Iterator[Assumed]:
    cards = set(on_board)
    if any(map(v.remembered, cards)):
        yield _HISTORY
    if any(map(_has_a_limit, cards)):
        yield _LIMITS
