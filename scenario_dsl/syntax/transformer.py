"""Turns the rules of `grammar.lark` into nodes. Every game's transformer extends this one."""

from collections.abc import Callable, Collection, Iterable
from fractions import Fraction
from typing import Any

from lark import Token

from engine.kernel import (
    Comparison,
    Divide,
    If,
    Instruction,
    May,
    Number,
    Order,
    Pick,
    RandomPick,
    Roll,
    Steps,
    YesNo,
)
from rules_text.model import normalise
from scenario_dsl.syntax import nodes
from scenario_dsl.syntax.mistakes import Mistake
from scenario_dsl.syntax.nodes import (
    ActionLine,
    BoardFact,
    Choice,
    Choices,
    Detail,
    Entry,
    Fact,
    Header,
    PileRef,
    Ref,
    Row,
    SharedRow,
)

MAX_REPEATS = 200
#: The kind of decision that is answered, and the answer.
Answer = tuple[type, Any]
Details = tuple[Detail, ...]
ActionClause = tuple[Token, Any]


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


def _optional(number: Token | None) -> int | None:
    return None if number is None else int(number)


class ScenarioTransformer:
    #: The sides of the game's die.
    sides = 20

    def game(self, name: Token) -> Header:
        return Header("game", (name,))

    def use(self, path: Token) -> Header:
        return Header("use", (path,))

    def scenario(self, title: Token) -> Header:
        return Header("scenario", (title,))

    def question(self, text: Token) -> Header:
        return Header("question", (text,))

    def ruling(self, text: Token) -> Header:
        return Header("ruling", (text,))

    def tags(self, *tags: Token) -> Header:
        return Header("tags", tags)

    def demonstrates(self, *citations: Token) -> Header:
        return Header("demonstrates", self.citations(*citations))

    def reading(self, question: Token, name: Token) -> Header:
        return Header("reading", (question, name))

    def player(self, name: Token) -> Header:
        return Header("player", (name,))

    def card(self, name: Token, properties: Any) -> nodes.CardHead:
        return nodes.CardHead(name, properties)

    def turn(self, player: Token, step: Any) -> nodes.Turn:
        return nodes.Turn(player, step)

    # Script lines

    def act(self, action: ActionLine) -> nodes.Act:
        return nodes.Act(action)

    def response(self, window: Ref | None, action: ActionLine) -> nodes.Response:
        return nodes.Response(action.actor, window, action)

    def passes(self, window: Ref | None, player: Token) -> nodes.Response:
        return nodes.Response(str(player), window, None)

    def choice(self, player: Token, answer: Answer, rider: Any = None) -> Choices:
        return Choices((Choice(str(player), *answer, rider),))

    def picks(self, things: tuple[Ref, ...]) -> Answer:
        return Pick, things

    def no_picks(self) -> Answer:
        return Pick, ()

    def yes(self) -> Answer:
        return YesNo, True

    def no(self) -> Answer:
        return YesNo, False

    def number(self, number: Token) -> Answer:
        return Number, int(number)

    def order(self, things: tuple[Ref, ...]) -> Answer:
        return Order, things

    def shares(self, *shares: tuple[Ref | str, int]) -> Answer:
        return Divide, shares

    def share(self, amount: Token, thing: Ref) -> tuple[Ref, int]:
        return thing, int(amount)

    def share_of_kind(self, amount: Token, kind: Token) -> tuple[str, int]:
        return kind.capitalize(), int(amount)

    def repeats(self, player: Token, times: Token) -> Choices:
        if int(times) > MAX_REPEATS:
            raise Mistake(times, f"A loop may be repeated at most {MAX_REPEATS} times.")
        answers = [True] * int(times) + [False]
        return Choices(tuple(Choice(str(player), YesNo, answer) for answer in answers))

    def roll(self, *faces: Token) -> Choices:
        for face in faces:
            if not 1 <= int(face) <= self.sides:
                advice = "Give the face as it was rolled; effects change the result afterwards."
                raise Mistake(face, f"The die shows 1 to {self.sides}, never {face}.", advice)
        return Choices(tuple(Choice(None, Roll, int(face)) for face in faces))

    def random_pick(self, things: tuple[Ref, ...]) -> Choices:
        return Choices(tuple(Choice(None, RandomPick, thing) for thing in things))

    def given_the_chance(self, line: nodes.Response | Choices) -> nodes.Response | Choices:
        if isinstance(line, Choices):
            return Choices(tuple(choice._replace(may_lapse=True) for choice in line.choices))
        return line._replace(may_lapse=True)

    # Things

    def things(self, *things: Ref) -> tuple[Ref, ...]:
        counts = ((thing.copy or 0) if thing.special == nodes.UNKNOWN else 1 for thing in things)
        return tuple(thing for thing, n in zip(things, counts, strict=True) for _ in range(n))

    def a_player(self, player: Token) -> Ref:
        return Ref(player, player=str(player))

    def unknown_cards(self, count: Token) -> Ref:
        return Ref(count, special=nodes.UNKNOWN, copy=int(count))

    def unknown_card(self, words: Token) -> Ref:
        return Ref(words, special=nodes.UNKNOWN, copy=1)

    def reference(self, name: Token, copy: Token | None, effect: Token | None) -> Ref:
        return Ref(name, str(name), None, None, _optional(copy), _optional(effect))

    def owned_reference(
        self, player: Token, name: Token, copy: Token | None, effect: Token | None
    ) -> Ref:
        return Ref(name, str(name), str(player), None, _optional(copy), _optional(effect))

    # Expectations

    def always(self, facts: tuple[Fact, ...]) -> nodes.Always:
        return nodes.Always(facts)

    def while_pending(self, facts: tuple[Fact, ...]) -> nodes.WhilePending:
        return nodes.WhilePending(facts)

    def possibly(self, facts: tuple[Fact, ...]) -> nodes.Sometimes:
        return nodes.Sometimes(facts)

    def chance(self, some: Token, out_of: Token | None, facts: tuple[Fact, ...]) -> nodes.Sometimes:
        whole = 1 if out_of is None else int(out_of)
        if not whole or int(some) > whole:
            raise Mistake(some, "A chance lies between 0 and 1.", "Write it as a fraction: 3/10.")
        return nodes.Sometimes(facts, Fraction(int(some), whole))

    def refused(self, rules: tuple[Token, ...] | None) -> nodes.Refused:
        return nodes.Refused(rules or ())

    def outcomes(self, count: Token) -> nodes.Outcomes:
        return nodes.Outcomes(int(count))

    def facts(self, *facts: Fact) -> tuple[Fact, ...]:
        return facts

    def citations(self, *rules: Token) -> tuple[Token, ...]:
        return tuple(rule.update(value=normalise(rule)) for rule in rules)

    def cited(self, rules: tuple[Token, ...]) -> nodes.Cited:
        return nodes.Cited(rules)

    def not_cited(self, rules: tuple[Token, ...]) -> nodes.Cited:
        return nodes.Cited(rules, wanted=False)

    def cited_before(self, first: Token, second: Token) -> nodes.Cited:
        rule, later = self.citations(first, second)
        return nodes.Cited((rule,), before=later)

    # Parts that any rule of a game may use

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
