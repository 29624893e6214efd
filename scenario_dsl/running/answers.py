"""Turns a `chooses`, `roll` or `random pick` line into the answer to a decision."""

from collections.abc import Sequence
from typing import Any

from engine.kernel import Decision, Declare, Divide, Order, Pick, RandomPick, Roll
from scenario_dsl.syntax.nodes import Choice, Ref
from scenario_dsl.table.dialect import Table


def is_for(node: object, decision: Decision[Any]) -> bool:
    """Whether a line is for this kind of decision."""
    if not isinstance(node, Choice) or not isinstance(decision, node.kind):
        return False
    if isinstance(decision, Divide):
        return isinstance(node.answer[0][0], str) == isinstance(decision.items[0], str)
    return not (isinstance(decision, Roll) and decision.narrowing)


def resolve(table: Table, choice: Choice, decision: Decision[Any]) -> Any:
    given = choice.answer
    if isinstance(decision, Roll):
        return (given,)
    if isinstance(decision, RandomPick):
        return table.find(given, decision.items)[0]
    if isinstance(decision, Pick | Declare):
        return _each_once(table, given, decision.items)
    if isinstance(decision, Order):
        return _in_order(table, given, decision.items)
    if isinstance(decision, Divide) and not isinstance(given[0][0], str):
        things = _each_once(table, [ref for ref, _ in given], decision.items)
        return tuple(zip(things, (share for _, share in given), strict=True))
    return given


def _each_once(table: Table, refs: Sequence[Ref], items: Sequence[Any]) -> tuple[Any, ...]:
    """A name given twice means two copies, as long as there are two."""
    things: list[Any] = []
    for ref in refs:
        found = table.find(ref, items)
        things.append(next((thing for thing in found if thing not in things), found[0]))
    return tuple(things)


def _in_order(table: Table, refs: Sequence[Ref], items: Sequence[Any]) -> tuple[Any, ...]:
    """As `_each_once`, except that a source named just once brings all its effects with it."""
    things: list[Any] = []
    for first, ref in zip(picked := _each_once(table, refs, items), refs, strict=True):
        found = table.find(ref, items)
        alone = hasattr(first, "source") and sum(thing in found for thing in picked) == 1
        things += [thing for thing in found if thing.source is first.source] if alone else [first]
    return tuple(things)
