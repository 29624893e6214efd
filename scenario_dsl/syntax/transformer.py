"""Turns the rules of `grammar.lark` into nodes. Every game's transformer extends this one."""

from collections.abc import Callable, Collection
from fractions import Fraction
from typing import Any

from lark import Token

from engine import kernel
from rules_text.model import normalise
from scenario_dsl.syntax import nodes
from scenario_dsl.syntax.mistakes import Mistake
from scenario_dsl.syntax.nodes import ActionLine, BoardFact, Choice, Choices, Detail, Ref, Row

MAX_REPEATS = 200
MAX_PARAGRAPH = 2000
#: The kind of decision that is answered, and the answer.
Answer = tuple[type, Any]
Details = tuple[Detail, ...]
ActionClause = tuple[Token, Any]


def action(verb: str, *parts: str, clauses: Collection[str] = ()) -> Callable[..., ActionLine]:
    """The callback for an action: its player, then its `parts`, then any of these `clauses`.

    The part called "card" is the line's card. The others are kept with its clauses, by name.
    """

    def callback(_: object, actor: Token, *children: Any) -> ActionLine:
        said: dict[str, Any] = {}
        for word, value in children[len(parts) :]:
            if word in said:
                raise Mistake(word, f"This line says “{word}” twice.")
            if word not in clauses:
                raise Mistake(word, f"“{word}” does not go with this action.")
            said[str(word)] = value
        said.update(zip(parts, map(_value, children), strict=False))
        return ActionLine(verb, str(actor), said.pop("card", None), said)

    return callback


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
    """A token as a plain number or string."""
    if not isinstance(part, Token):
        return part
    return int(part) if part.type == "NUMBER" else str(part)


def _header(keyword: str) -> Callable[..., nodes.Header]:
    return lambda _, *values: nodes.Header(keyword, values)


def _optional(number: Token | None) -> int | None:
    return None if number is None else int(number)


class ScenarioTransformer:
    #: The sides of the game's die.
    sides = 20

    game = _header("game")
    use = _header("use")
    scenario = _header("scenario")
    question = _header("question")
    ruling = _header("ruling")
    tags = _header("tags")
    reading = _header("reading")
    player = _header("player")
    turn = nodes.Turn

    def demonstrates(self, *citations: Token) -> nodes.Header:
        return nodes.Header("demonstrates", self.citations(*citations))

    # Script lines

    act = nodes.Act

    def response(self, window: Ref | None, action: ActionLine) -> nodes.Response:
        return nodes.Response(action.actor, window, action)

    def by_hand(self, label: Token, whose: Ref | None, text: kernel.Instruction) -> ActionLine:
        then = self.judges_instruction(label, text)
        refs = ((part, getattr(part, "ref", None)) for part in kernel.parts_of(then))
        names = {part: ref for part, ref in refs if isinstance(ref, Ref)}
        return nodes.ByHandLine(str(label), None, whose, place=label, then=then, names=names)

    def judges_instruction(self, label: Token, text: kernel.Instruction) -> kernel.Instruction:
        """The instruction of a `by hand:` line, checked and in the engine's form."""
        raise NotImplementedError

    def passes(self, window: Ref | None, player: Token) -> nodes.Response:
        return nodes.Response(str(player), window, None)

    def choice(self, player: Token, answer: Answer, rider: Any = None) -> Choices:
        return Choices((Choice(str(player), *answer, rider),))

    def picks(self, things: tuple[Ref, ...]) -> Answer:
        return kernel.Pick, things

    def no_picks(self) -> Answer:
        return kernel.Pick, ()

    def yes(self) -> Answer:
        return kernel.YesNo, True

    def no(self) -> Answer:
        return kernel.YesNo, False

    def number(self, number: Token) -> Answer:
        return kernel.Number, int(number)

    def order(self, things: tuple[Ref, ...]) -> Answer:
        return kernel.Order, things

    def shares(self, *shares: tuple[Ref | str, int]) -> Answer:
        return kernel.Divide, shares

    def share(self, amount: Token, thing: Ref) -> tuple[Ref, int]:
        return thing, int(amount)

    def share_of_kind(self, amount: Token, kind: Token) -> tuple[str, int]:
        return kind.capitalize(), int(amount)

    def repeats(self, player: Token, times: Token) -> Choices:
        if int(times) > MAX_REPEATS:
            raise Mistake(times, f"A loop may be repeated at most {MAX_REPEATS} times.")
        answers = [True] * int(times) + [False]
        return Choices(tuple(Choice(str(player), kernel.YesNo, answer) for answer in answers))

    def roll(self, *faces: Token) -> Choices:
        for face in faces:
            if not 1 <= int(face) <= self.sides:
                advice = "Give the face as it was rolled; effects change the result afterwards."
                raise Mistake(face, f"The die shows 1 to {self.sides}, never {face}.", advice)
        return Choices(tuple(Choice(None, kernel.Roll, int(face)) for face in faces))

    def random_pick(self, things: tuple[Ref, ...]) -> Choices:
        return Choices(tuple(Choice(None, kernel.RandomPick, thing) for thing in things))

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
        return Ref(name, str(name), copy=_optional(copy), effect=_optional(effect))

    def owned_reference(self, player: Token, name: Token, *numbers: Token | None) -> Ref:
        return self.reference(name, *numbers)._replace(player=str(player))

    def pin_card(self, name: Token, copy: Token | None) -> kernel.Pinned:
        return kernel.Pinned(self.reference(name, copy, None), is_player=False)

    def pin_owned(self, player: Token, name: Token, copy: Token | None) -> kernel.Pinned:
        return kernel.Pinned(self.owned_reference(player, name, copy, None), is_player=False)

    def pin_player(self, player: Token) -> kernel.Pinned:
        return kernel.Pinned(self.a_player(player), is_player=True)

    # Expectations

    always = nodes.Always
    while_pending = nodes.WhilePending
    possibly = nodes.Sometimes
    cited = nodes.Cited

    def chance(
        self, some: Token, out_of: Token | None, facts: tuple[nodes.Fact, ...]
    ) -> nodes.Sometimes:
        whole = 1 if out_of is None else int(out_of)
        if not whole or int(some) > whole:
            raise Mistake(some, "A chance lies between 0 and 1.", "Write it as a fraction: 3/10.")
        return nodes.Sometimes(facts, Fraction(int(some), whole))

    def refused(self, rules: tuple[Token, ...] | None) -> nodes.Refused:
        return nodes.Refused(rules or ())

    def outcomes(self, count: Token) -> nodes.Outcomes:
        return nodes.Outcomes(int(count))

    def citations(self, *rules: Token) -> tuple[Token, ...]:
        return tuple(rule.update(value=normalise(rule)) for rule in rules)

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

    facts = properties = several

    def plus(self, number: Token) -> int:
        return int(number)

    def minus(self, number: Token) -> int:
        return -int(number)

    # Cards

    def card(self, name: Token, *items: Detail | nodes.ListNote) -> nodes.CardHead:
        notes = tuple(item for item in items if isinstance(item, nodes.ListNote))
        details = tuple(item for item in items if not isinstance(item, nodes.ListNote))
        return nodes.CardHead(name, details, notes)

    def list_note(self, keyword: Token, words: Token) -> nodes.ListNote:
        return nodes.ListNote(str(keyword), str(words))

    def printed(self, label: Token, paragraph: Token) -> nodes.PrintedLine:
        if not paragraph:
            advice = "Put one paragraph of the card on this line, or remove the line."
            raise Mistake(label, f"Nothing follows “{label}:”.", advice)
        if len(paragraph) > MAX_PARAGRAPH:
            message = f"A printed paragraph may have at most {MAX_PARAGRAPH:,} characters."
            raise Mistake(paragraph, message, "Give each paragraph a `printed:` line of its own.")
        return nodes.PrintedLine(label, str(paragraph))

    def read_from(self, label: Token, paragraph: Token) -> nodes.ReadFrom:
        return nodes.ReadFrom(label, self.printed(label, paragraph).ability)

    def flag_detail(self, word: Token) -> Detail:
        return Detail(str(word), True, word)

    def type_detail(self, word: Token) -> Detail:
        return Detail("type", str(word), word)

    def value_detail(self, word: Token, value: object) -> Detail:
        return Detail(str(word), _value(value), word)

    def comparison(self, left: Any, relation: Token, right: Any) -> kernel.Comparison:
        return kernel.Comparison(left, str(relation), right)

    def instructions(self, *parts: kernel.Instruction) -> kernel.Instruction:
        return kernel.Steps(parts) if len(parts) > 1 else parts[0]

    if_then = kernel.If
    may = kernel.May

    # The board

    def entry(self, copies: Token | None, name: Token, *extras: Any) -> nodes.Entry:
        labels = [extra for extra in extras if isinstance(extra, Token)]
        details = tuple(d for extra in extras if not isinstance(extra, Token) for d in extra)
        if len(labels) > 1 or (labels and copies and int(copies) > 1):
            raise Mistake(labels[-1], "A label belongs to one card, and a card has one label.")
        return nodes.Entry(
            name, str(name), int(copies or 1), labels[0] if labels else None, details
        )

    def unknown_entry(self, count: Token) -> nodes.Entry:
        return nodes.Entry(count, None, int(count))

    def zone_line(self, zone: Token, *entries: nodes.Entry) -> Row:
        return Row(str(zone), zone, entries=entries)

    def shared_zone_line(self, zone: Token, *entries: nodes.Entry) -> Row:
        return nodes.SharedRow(str(zone), zone, entries=entries)

    def number_line(self, word: Token, number: Token) -> Row:
        return Row(str(word), word, int(number))

    def flag_line(self, word: Token) -> Row:
        return Row(str(word), word, True)

    # Actions

    def clause(self, word: Token, value: Any = ()) -> ActionClause:
        return word, _value(value)

    def moving_on(self, word: Token, step: Any = None) -> ActionLine:
        return ActionLine(str(word), clauses={"step": step})

    concede = action("concede")

    def own_words(self, words: Token) -> Ref:
        """Something that a game names in words of its own, such as "the attack"."""
        return Ref(words, special=str(words))

    # Facts

    def pile(self, player: Token, zone: Token) -> nodes.PileRef:
        return nodes.PileRef(str(player), str(zone))

    def shared_pile(self, zone: Token) -> nodes.PileRef:
        return nodes.PileRef(None, zone.removeprefix("the "))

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
