"""Builds the statements of `grammar.lark`. Each game's transformer extends this one."""

from collections.abc import Callable, Collection, Iterable, Iterator
from contextlib import contextmanager
from typing import Any

from lark import Token

from engine.kernel import Comparison, If, Instruction, May, Senseless, Steps
from scenario_dsl.syntax.mistakes import Mistake
from scenario_dsl.syntax.nodes import Ref
from scenario_dsl.syntax.transformer import ScenarioTransformer
from scenario_dsl.table.nodes import (
    ActionLine,
    BoardFact,
    Detail,
    Entry,
    PileRef,
    Row,
    SharedRow,
    Text,
)

Details = tuple[Detail, ...]
ActionClause = tuple[Token, Any]


@contextmanager
def said_at(place: Token, lines: Iterable[Text] = ()) -> Iterator[None]:
    """What the engine finds senseless inside the block is a mistake: at the very word, if it was
    given one to check; else on the one of `lines` that is at fault; else at `place`.
    """
    try:
        yield
    except Senseless as fault:
        place = next((line.label for line in lines if line.ability is fault.ability), place)
        place = fault.piece if isinstance(fault.piece, Token) else place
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


def fact(test: str) -> Callable[..., BoardFact]:
    """The callback for a fact whose parts are the arguments of its method of `Facts`.

    Numbers become `int`, and the grammar's `NOT?` or `NO?` negates the fact.
    """

    def callback(_: object, *parts: object) -> BoardFact:
        kept = [part for part in parts if not _is_token(part, "NOT", "NO")]
        return BoardFact(test, tuple(map(_value, kept)), negated=len(kept) < len(parts))

    return callback


def _is_token(part: object, *types: str) -> bool:
    return isinstance(part, Token) and part.type in types


def _value(part: object) -> object:
    if not isinstance(part, Token):
        return part
    return int(part) if part.type == "NUMBER" else str(part)


class TableTransformer(ScenarioTransformer):
    def same(self, node: Any) -> Any:
        return node

    def several(self, *nodes: Any) -> tuple[Any, ...]:
        return nodes

    def plus(self, number: Token) -> int:
        return int(number)

    def minus(self, number: Token) -> int:
        return -int(number)

    # Cards

    def properties(self, *details: Detail) -> Details:
        return details

    def flag_detail(self, word: Token) -> Detail:
        return Detail(str(word), True, word)

    def type_detail(self, word: Token) -> Detail:
        return Detail("type", str(word), word)

    def number_detail(self, word: Token, number: Token | int) -> Detail:
        return Detail(str(word), int(number), word)

    def comparison(self, left: Any, relation: Token, right: Any) -> Comparison:
        return Comparison(left, str(relation), right)

    def instructions(self, *parts: Instruction) -> Instruction:
        return Steps(parts) if len(parts) > 1 else parts[0]

    if_then = If
    may = May

    # The board

    def entry(self, copies: Token | None, name: Token, *extras: Any) -> Entry:
        labels = [extra for extra in extras if isinstance(extra, Token)]
        details = tuple(d for extra in extras if not isinstance(extra, Token) for d in extra)
        if len(labels) > 1 or (labels and copies and int(copies) > 1):
            raise Mistake(labels[-1], "A label belongs to one card, and a card has one label.")
        return Entry(name, str(name), int(copies or 1), labels[0] if labels else None, details)

    def unknown_entry(self, count: Token) -> Entry:
        return Entry(count, None, int(count))

    def zone_line(self, zone: Token, *entries: Entry) -> Row:
        return Row(str(zone), zone, entries=entries)

    def shared_zone_line(self, zone: Token, *entries: Entry) -> Row:
        return SharedRow(str(zone), zone, entries=entries)

    def number_line(self, word: Token, number: Token) -> Row:
        return Row(str(word), word, int(number))

    def flag_line(self, word: Token) -> Row:
        return Row(str(word), word, True)

    # Actions

    def clause(self, word: Token, value: Any = ()) -> ActionClause:
        is_number = isinstance(value, Token) and value.type == "NUMBER"
        return word, int(value) if is_number else value

    def moving_on(self, word: Token, step: Any = None) -> ActionLine:
        return ActionLine(str(word), clauses={"step": step})

    def concede(self, actor: Token) -> ActionLine:
        return ActionLine("concede", str(actor))

    def own_words(self, words: Token) -> Ref:
        """Something that a game names in words of its own, such as "the attack"."""
        return Ref(words, special=str(words))

    # Facts

    def pile(self, player: Token, zone: Token) -> PileRef:
        return PileRef(str(player), str(zone))

    def shared_pile(self, zone: Token) -> PileRef:
        return PileRef(None, zone.removeprefix("the "))

    in_pile = fact("in_pile")
    pile_is = fact("pile_is")
    pile_count = fact("pile_count")
    has_figure = fact("has_figure")
    is_state = fact("is_state")
    has_keyword = fact("has_keyword")
    has_counters = fact("has_counters")
    is_attached = fact("is_attached")
    has_priority = fact("has_priority")
    wins = fact("wins")
    loses = fact("loses")
    continues = fact("continues")
    drawn = fact("drawn")
    turn_is = fact("turn_is")

    def has_so_many(self, thing: Ref, count: Token, stat: Token) -> BoardFact:
        return BoardFact("has_figure", (thing, str(stat), int(count)))
