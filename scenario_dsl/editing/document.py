"""A scenario's text, with edits that touch only the words concerned.

Only the first scenario of a text is looked at. Lines that cannot be parsed are left alone.
"""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from itertools import accumulate, pairwise
from typing import Any

from rules_text.errors import InputError
from scenario_dsl.editing.edits import Edit, Edited
from scenario_dsl.editing.mentions import Mention, Placed, mentions, placed_cards
from scenario_dsl.editing.sheet import Control, Group
from scenario_dsl.loading.loader import (
    MAX_MISTAKES,
    MAX_PLAYERS,
    TOO_MANY_PLAYERS,
    declared_players,
    is_ability,
    is_heading,
)
from scenario_dsl.running.open_lines import OR_ANY_OF, THE_ONLY_ONE
from scenario_dsl.running.walkthrough import Addition
from scenario_dsl.syntax import nodes
from scenario_dsl.syntax.mistakes import Mistake
from scenario_dsl.syntax.words import Statement, Word, key, statements, tidy
from scenario_dsl.table.dialect import dialect

_FREE_TEXT = ("scenario", "question", "ruling", "tags", "use")
#: A quoted word after one of these is no card's name.
_BEFORE_OTHER_NAMES = ("species", "orbital", "disputed")
_SCRIPT = (nodes.Act, nodes.Response, nodes.Choices, nodes.Expectation)


@dataclass
class CardLines:
    name: str
    head: Statement
    abilities: list[Statement] = field(default_factory=list)

    @property
    def last_line(self) -> int:
        return (self.abilities or [self.head])[-1].last_line


@dataclass
class SeatLines:
    name: str
    head: Statement
    lines: list[tuple[Statement, Any]] = field(default_factory=list)

    @property
    def last_line(self) -> int:
        return (self.lines[-1][0] if self.lines else self.head).last_line


class Document:
    def __init__(self, game: str, text: str, *, whole: bool = False) -> None:
        """With `whole`, the cards of every scenario are read, and nothing else."""
        self.game = game
        self.text = tidy(text).rstrip("\n") + "\n"
        self._lines = self.text.split("\n")
        self._starts = [0, *accumulate(len(line) + 1 for line in self._lines)]
        self._all_statements = list(statements(self.text))
        self.statements = self._all_statements.copy()
        headings = [place for place, s in enumerate(self.statements) if is_heading(s)]
        #: Where the second scenario begins, if there is one.
        self._next_scenario = self.statements[headings[1]].line if headings[1:] else None
        if headings[1:] and not whole:
            del self.statements[headings[1] :]
        self.players = declared_players(self.statements)
        self.cards = _cards(self.statements)
        self.quoted = {key(w.value) for s in self.statements for w in s.words if w.kind == "quoted"}
        self.seats: list[SeatLines] = []
        #: The board lines that belong to no player.
        self.shared: list[tuple[Statement, Any]] = []
        self.turn: tuple[Statement, nodes.Turn] | None = None
        self.script: list[Statement] = []
        #: By line number: what each line but a card's says, and its words that name players.
        self.nodes: dict[int, Any] = {}
        self._players_named: dict[int, list[Word]] = {}
        if not whole:
            self._read()

    def _read(self) -> None:
        if sum(1 for _ in self.starting_with("player")) > MAX_PLAYERS:
            raise InputError(TOO_MANY_PLAYERS)
        parser, mistakes = dialect(self.game).parser, 0
        for statement in self.statements:
            if not is_ability(statement) and not statement.starts_with("card", "quoted"):
                try:
                    node, self._players_named[statement.line] = parser.read(statement, self.players)
                    self._file(statement, node)
                except Mistake:
                    mistakes += 1
            if mistakes > MAX_MISTAKES:
                raise InputError(f"This text is over the limit of {MAX_MISTAKES} mistakes.")

    def _file(self, statement: Statement, node: Any) -> None:
        self.nodes[statement.line] = node
        if isinstance(node, nodes.Header) and node.keyword == "player":
            self.seats.append(SeatLines(str(node.values[0]), statement))
        elif isinstance(node, nodes.TableLine):
            self.shared.append((statement, node))
        elif isinstance(node, nodes.BoardLine) and self.seats:
            self.seats[-1].lines.append((statement, node))
        elif isinstance(node, nodes.Turn):
            self.turn = (statement, node)
        elif isinstance(node, _SCRIPT):
            self.script.append(statement)

    def starting_with(self, keyword: str) -> Iterator[Statement]:
        return (statement for statement in self.statements if statement.starts_with(keyword))

    @property
    def header_end(self) -> int:
        """The last line above the first player, under which cards and readings can go."""
        first = self.seats[0].head.line if self.seats else len(self._lines)
        return max((s.last_line for s in self.statements if s.line < first), default=0)

    @property
    def board_end(self) -> int:
        seated = self.seats[-1].last_line if self.seats else self.header_end
        return max([seated, *(statement.last_line for statement, _ in self.shared)])

    @property
    def first_scenario(self) -> str:
        return self.text[: self._starts[(self._next_scenario or len(self._lines)) - 1]]

    # What names what

    @cached_property
    def placed(self) -> list[Placed]:
        order = {what: place for place, what in enumerate(dialect(self.game).zone_order)}
        rows: list[tuple[str | None, Statement, Any]] = [
            (seat.name, line, row)
            for seat in self.seats
            for line, row in sorted(seat.lines, key=lambda pair: order.get(pair[1].what, 0))
        ]
        return placed_cards([*rows, *((None, line, row) for line, row in self.shared)])

    @cached_property
    def referring(self) -> list[Statement]:
        """The lines of the board and the script, which can point at cards and players."""
        rows = (*(row for seat in self.seats for row in seat.lines), *self.shared)
        return [*(line for line, _ in rows), *self.script]

    def players_in(self, statement: Statement) -> list[Word]:
        return self._players_named.get(statement.line, [])

    def mentions_in(self, statement: Statement) -> Iterator[Mention]:
        own = (card.word for card in self.placed if card.word.line == statement.line)
        return mentions(statement, {*own, *self.players_in(statement)})

    def card_words(self, name: str, *, everywhere: bool = False) -> list[Word]:
        """Each word that names this card; with `everywhere`, in later scenarios too."""
        return [
            word
            for statement in (self._all_statements if everywhere else self.statements)
            if not any(map(statement.starts_with, (*_FREE_TEXT, "player")))
            for before, word in pairwise(statement.words)
            if word.kind == "quoted" and key(word.value) == key(name)
            if word not in self.players_in(statement) and before.value not in _BEFORE_OTHER_NAMES
        ]

    def is_used(self, card: CardLines) -> bool:
        own = range(card.head.line, card.last_line + 1)
        return any(word.line not in own for word in self.card_words(card.name, everywhere=True))

    # Reading

    @cached_property
    def words_at(self) -> dict[int, Word]:
        return {self._offset(word): word for line in self.statements for word in line.words}

    @cached_property
    def _by_line(self) -> dict[int, Statement]:
        return {word.line: line for line in self.statements for word in line.words}

    def statement_at(self, line: int) -> Statement | None:
        return self._by_line.get(line)

    def comment_on(self, statement: Statement) -> str:
        return self.text[self.span(statement.words)[1] : self._starts[statement.last_line]].strip()

    def _offset(self, word: Word) -> int:
        return self._starts[word.line - 1] + word.column - 1

    def span(self, words: Sequence[Word]) -> tuple[int, int]:
        return self._offset(words[0]), self._offset(words[-1]) + len(words[-1].typed)

    def typed(self, words: Sequence[Word]) -> str:
        return self.text[slice(*self.span(words))]

    def text_of(self, card: CardLines) -> str:
        abilities = (f"  {self.typed(ability.words)}" for ability in card.abilities)
        return "\n".join((self.typed(card.head.words), *abilities))

    def _indent(self, line: int) -> str:
        text = self._lines[min(line, len(self._lines)) - 1] if line else ""
        return text[: len(text) - len(text.lstrip())]

    # Edits, which `edited` applies together

    def replacing(self, words: Sequence[Word], text: str) -> Edit:
        return (*self.span(words), text)

    def appending(self, words: Sequence[Word], text: str) -> Edit:
        end = self.span(words)[1]
        return (end, end, text)

    def inserting(
        self, after: int, text: str, like: Statement | None = None, deeper: int = 0
    ) -> Edit:
        """New lines under a line, indented like it or like another statement."""
        indent = self._indent(like.line if like else after) + "  " * deeper
        at = self._starts[min(after, len(self._lines) - 1)]
        return (at, at, "".join(f"{indent}{line}\n" if line else "\n" for line in text.split("\n")))

    def defining(self, card: str) -> Edit:
        """Put a card's definition above the players."""
        like = self.seats[0].head if self.seats else None
        return self.inserting(self.header_end, card if self.cards else f"\n{card}", like)

    def on_the_table(self, line: str) -> Edit:
        """A line under the last player that is not theirs."""
        return self.inserting(self.board_end, line, self.seats[0].head if self.seats else None)

    def deleting(self, statement: Statement) -> Edit:
        """Take a statement out. A comment on its line stays, unless the page wrote it."""
        start, end = self.span(statement.words)
        line_end = self._starts[statement.last_line]
        rest = self.text[end:line_end].lstrip()
        if rest and not rest.startswith((OR_ANY_OF, THE_ONLY_ONE)):
            return (start, line_end - len(rest), "")
        return (self._starts[statement.line - 1], line_end, "")

    def leaving_out(self, item: list[Word], items: list[list[Word]]) -> Edit:
        """Take one item out of a list of several, with its comma."""
        place, (start, end) = items.index(item), self.span(item)
        if place:
            return (self.span(items[place - 1])[1], end, "")
        return (start, self.span(items[1])[0], "")

    def edited(self, *edits: Edit) -> Edited:
        return Edited(self.text, edits)

    def with_lines(self, additions: Iterable[Addition]) -> Edited:
        last = self.statements[-1].last_line if self.statements else 0
        like = self.seats[0].head if self.seats else None
        edits = [self._adding(max(0, after) or last, tidy(line), like) for after, line in additions]
        if edits and not self.script and edits[0][0] == self._starts[last]:
            edits.insert(0, self.inserting(last, ""))
        return self.edited(*edits)

    def _adding(self, after: int, line: str, like: Statement | None) -> Edit:
        """A question has one reading, so a new `reading` line takes the place of the old."""
        if line.startswith(","):
            for listing in (s for s in self.script if s.last_line == after):
                return self.appending(listing.words, line)
        opening = line.lower().split()[:2]
        in_first = self._next_scenario is None or after < self._next_scenario
        for old in self.starting_with("reading") if opening[:1] == ["reading"] and in_first else ():
            if [word.value.lower() for word in old.words[:2]] == opening:
                return self.replacing(old.words, line)
        return self.inserting(after, line, like)

    def script_groups(self) -> list[Group]:
        return [
            Group(f"line-{n}", "line", self.typed(s.words), controls=[self.remover(f"line-{n}", s)])
            for n, s in enumerate(self.script)
        ]

    def remover(self, group: str, statement: Statement) -> Control:
        return Control(
            f"{group}.remove", "Remove", "button", lambda _: self.edited(self.deleting(statement))
        )


def _cards(all_statements: list[Statement]) -> dict[str, CardLines]:
    cards: dict[str, CardLines] = {}
    card = None
    for statement in all_statements:
        if statement.starts_with("card", "quoted"):
            name = statement.words[1].value
            card = cards[key(name)] = CardLines(name, statement)
        elif card and is_ability(statement):
            card.abilities.append(statement)
        else:
            card = None
    return cards


def split_at_commas(words: Sequence[Word]) -> list[list[Word]]:
    """The items of a list, where commas inside brackets do not count."""
    items: list[list[Word]] = [[]]
    depth = 0
    for word in words:
        mark = word.value if word.kind == "mark" else ""
        depth += {"(": 1, ")": -1}.get(mark, 0)
        if mark == "," and not depth:
            items.append([])
        else:
            items[-1].append(word)
    return [item for item in items if item]
