"""Builds the statements of `grammar.lark`. A game's builder extends this one."""

from collections.abc import Collection, Iterable, Iterator
from contextlib import contextmanager
from typing import Any

from lark import Token

from engine.kernel import Comparison, If, Instruction, May, Senseless, Steps
from scenario_dsl.syntax.mistakes import Mistake
from scenario_dsl.syntax.nodes import Ref
from scenario_dsl.syntax.transformer import ScenarioTransformer
from scenario_dsl.table.nodes import ActionLine, BoardFact, Detail, Entry, PileRef, Row, SharedRow

Details = tuple[Detail, ...]
ActionClause = tuple[Token, Any]


@contextmanager
def said_at(place: Token) -> Iterator[None]:
    """Card text that the engine finds senseless inside the block is a mistake at this place."""
    try:
        yield
    except Senseless as fault:
        raise Mistake(place, fault.message, fault.advice) from None


def action_line(
    verb: str,
    actor: Token,
    card: Ref | None,
    clauses: Iterable[ActionClause],
    allowed: Collection[str],
) -> ActionLine:
    parts: dict[str, Any] = {}
    for word, value in clauses:
        if word in parts:
            raise Mistake(word, f"This line says “{word}” twice.")
        if word not in allowed:
            raise Mistake(word, f"“{word}” does not go with this action.")
        parts[str(word)] = value
    return ActionLine(verb, str(actor), card, parts)


class CommonTransformer(ScenarioTransformer):
    """What every game writes alike, Kravestorm included."""

    def properties(self, *details: Detail) -> Details:
        return details

    def flag_detail(self, word: Token) -> Detail:
        return Detail(str(word), True, word)

    def number_detail(self, word: Token, number: Token | int) -> Detail:
        return Detail(str(word), int(number), word)

    def entry(self, copies: Token | None, name: Token, *extras: Any) -> Entry:
        labels = [extra for extra in extras if isinstance(extra, Token)]
        details = tuple(d for extra in extras if not isinstance(extra, Token) for d in extra)
        if labels[1:] or (labels and copies and int(copies) > 1):
            raise Mistake(labels[-1], "A label belongs to one card, and a card has one label.")
        return Entry(name, str(name), int(copies or 1), labels[0] if labels else None, details)

    def unknown_entry(self, count: Token) -> Entry:
        return Entry(count, None, int(count))

    def clause(self, word: Token, value: Any = ()) -> ActionClause:
        is_number = isinstance(value, Token) and value.type == "NUMBER"
        return word, int(value) if is_number else value

    def comparison(self, left: Any, relation: Token, right: Any) -> Comparison:
        return Comparison(left, str(relation), right)

    def wins(self, thing: Ref) -> BoardFact:
        return BoardFact("wins", (thing,))

    def loses(self, thing: Ref) -> BoardFact:
        return BoardFact("loses", (thing,))

    def continues(self) -> BoardFact:
        return BoardFact("continues")


class TableTransformer(CommonTransformer):
    def same(self, node: Any) -> Any:
        return node

    def several(self, *nodes: Any) -> tuple[Any, ...]:
        return nodes

    def plus(self, number: Token) -> int:
        return int(number)

    def minus(self, number: Token) -> int:
        return -int(number)

    def type_detail(self, word: Token) -> Detail:
        return Detail("type", str(word), word)

    # Card text

    def instructions(self, *parts: Instruction) -> Instruction:
        return Steps(parts) if parts[1:] else parts[0]

    if_then = If
    may = May

    # The board

    def zone_line(self, zone: Token, *entries: Entry) -> Row:
        return Row(str(zone), zone, entries=entries)

    def shared_zone_line(self, zone: Token, *entries: Entry) -> Row:
        return SharedRow(str(zone), zone, entries=entries)

    def number_line(self, word: Token, number: Token) -> Row:
        return Row(str(word), word, int(number))

    def flag_line(self, word: Token) -> Row:
        return Row(str(word), word, True)

    # Actions and facts

    def moving_on(self, word: Token, step: Any = None) -> ActionLine:
        return ActionLine(str(word), clauses={"step": step})

    def pile(self, player: Token, zone: Token) -> PileRef:
        return PileRef(str(player), str(zone))

    def shared_pile(self, zone: Token) -> PileRef:
        return PileRef(None, zone.removeprefix("the "))

    def in_pile(self, thing: Ref, negated: Token | None, pile: PileRef) -> BoardFact:
        return BoardFact("in_pile", (thing, pile), bool(negated))

    def pile_is(self, pile: PileRef, things: tuple[Ref, ...] = ()) -> BoardFact:
        return BoardFact("pile_is", (pile, things))

    def pile_count(self, pile: PileRef, count: Token) -> BoardFact:
        return BoardFact("pile_count", (pile, int(count)))

    def has_figure(self, thing: Ref, stat: Token, value: int) -> BoardFact:
        return BoardFact("has_figure", (thing, str(stat), value))

    def is_state(self, thing: Ref, negated: Token | None, state: Token) -> BoardFact:
        return BoardFact("has_trait", (thing, f"is {state}"), bool(negated))

    def has_keyword(self, thing: Ref, negated: Token | None, keyword: Token) -> BoardFact:
        return BoardFact("has_trait", (thing, f"has {keyword}"), bool(negated))

    def has_counters(self, thing: Ref, count: Token, kind: str) -> BoardFact:
        return BoardFact("has_counters", (thing, kind, int(count)))

    def is_attached(self, thing: Ref, negated: Token | None, host: Ref) -> BoardFact:
        return BoardFact("is_attached", (thing, host), bool(negated))

    def drawn(self) -> BoardFact:
        return BoardFact("drawn")

    def turn_is(self, player: Token, step: Token | None) -> BoardFact:
        return BoardFact("turn_is", (str(player), step))
