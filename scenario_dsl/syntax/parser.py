"""Parses one statement with Lark's LALR parser, choosing each word's terminal as it goes.

Lark's own lexers cannot do that here: whether a word is a player depends on the declarations,
and their plain keywords have no word boundary.
"""

import io
import pickle
from collections.abc import Callable, Collection, Iterator, Mapping
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple

import lark
from lark import Token, UnexpectedToken
from lark.grammar import Rule
from lark.lexer import LexerThread
from lark.parse_tree_builder import ParseTreeBuilder
from lark.parsers import lalr_analysis
from lark.parsers.lalr_interactive_parser import InteractiveParser
from lark.parsers.lalr_parser_state import ParseConf, ParserState

from rules_text.private_cache import CachedPickle
from scenario_dsl.syntax import explain
from scenario_dsl.syntax.mistakes import Mistake
from scenario_dsl.syntax.words import Players, Statement, Word, key, statements

MAX_NUMBER = 9999
MAX_WORDS = 400
MAX_BRACKETS = 12

FRAME = Path(__file__).parent / "grammar.lark"
_IRREGULAR = {"are": "is", "have": "has", "an": "a", "were": "was", "passes": "pass"}
_PLAIN = {"number": "NUMBER", "citation": "CITATION", "quoted": "STRING", "word": "WORD"}


def stem(word: str) -> str:
    """The same for a singular and its plural, and for both forms of a verb."""
    word = word.lower()
    if word.endswith("ies"):
        return word[:-3] + "y"
    plural = len(word) > 3 and word.endswith("s") and not word.endswith(("ss", "is", "us"))
    return _IRREGULAR.get(word) or (word[:-1] if plural else word)


class _Keyword(NamedTuple):
    stems: list[str]
    text: str
    terminal: str


class Parsed(NamedTuple):
    node: Any
    #: The words that were taken for players, and not for keywords or cards of the same spelling.
    players: list[Word]


class _Stuck(Exception):
    def __init__(self, parser: InteractiveParser, index: int) -> None:
        self.parser, self.index = parser, index


def grammar_text(*parts: Path | None) -> str:
    return "".join(path.read_text(encoding="utf-8") for path in (FRAME, *parts) if path)


class Parser:
    def __init__(
        self, grammar: Path, builder: object, teaching: explain.Hints, shared: Path | None = None
    ) -> None:
        """`shared` is grammar that stands between the frame and the game's own."""
        self._tables = Tables(grammar.parent.name, grammar_text(shared, grammar), builder)
        self._teaching = teaching
        self.keywords = self._tables.keywords
        self._by_first: dict[str, list[_Keyword]] = {}
        for terminal, text in self.keywords.items():
            stems = [stem(word) for word in text.split()]
            self._by_first.setdefault(stems[0], []).append(_Keyword(stems, text, terminal))

    def parse(self, statement: Statement, players: Mapping[str, str]) -> Any:
        """The statement's node. `players` gives each declared name by its `key`."""
        return self.read(statement, players).node

    def read(self, statement: Statement, players: Mapping[str, str]) -> Parsed:
        words = statement.words
        _check_size(words)
        failures = []
        # The table's lookaheads are quick to read, but admit a few words that cannot follow, so a
        # second try asks exactly. A third lets a keyword beat a player called Kit or Rule.
        for exact, prefer_player in ((False, True), (True, True), (True, False)):
            try:
                return self._parse(words, players, exact, prefer_player)
            except _Stuck as stuck:
                failures.append(stuck)
        furthest = max(failures[1:], key=lambda stuck: stuck.index)
        accepted = {self.keywords.get(name, name) for name in furthest.parser.accepts()}
        parses = partial(self._parses, players)
        stop = explain.Stop(
            words, furthest.index, accepted, players.values(), self._teaching, parses
        )
        raise stop.mistake()

    def _parses(self, players: Mapping[str, str], line: str) -> bool:
        for statement in statements(line):
            with suppress(_Stuck, Mistake):
                self._parse(statement.words, players, exact=False, prefer_player=True)
                return True
        return False

    def following(self, words: list[Word], players: Mapping[str, str]) -> set[str]:
        """The keywords and terminals that can come after these words; none if they are wrong."""
        end = Word("mark", "\0", 0, 0, "")
        try:
            self._parse([*words, end], players, exact=True, prefer_player=True)
        except _Stuck as stuck:
            # The words may end in the middle of a keyword that has several.
            typed = [stem(word.value) for word in words[stuck.index :]]
            accepted = [self.keywords.get(name, name).split() for name in stuck.parser.accepts()]
            fitting = (text for text in accepted if list(map(stem, text[: len(typed)])) == typed)
            return {" ".join(text[len(typed) :]) for text in fitting} - {""}
        except Mistake:
            pass
        return set()

    def _parse(
        self, words: list[Word], players: Mapping[str, str], exact: bool, prefer_player: bool
    ) -> Parsed:
        parser = self._tables.start()
        stems = [stem(word.value) if word.kind in ("word", "mark") else "" for word in words]
        index, named = 0, []
        try:
            while index < len(words):
                word, choices = words[index], parser.accepts() if exact else parser.choices()
                readings = self._readings(words, stems, index, players, choices, prefer_player)
                terminal, value, length = next(readings, ("", "", 0))
                if not terminal:
                    raise _Stuck(parser, index)
                parser.feed_token(Token(terminal, value, None, word.line, word.column))
                if terminal == "PLAYER_NAME":
                    named.append(word)
                index += length
            return Parsed(parser.feed_eof(), named)
        except UnexpectedToken:
            raise _Stuck(parser, index) from None

    def _readings(
        self,
        words: list[Word],
        stems: list[str],
        index: int,
        players: Mapping[str, str],
        choices: Collection[str],
        prefer_player: bool,
    ) -> Iterator[tuple[str, str, int]]:
        """What the word could be here, best first: terminal, value and number of words."""
        word = words[index]
        named = "PLAYER_NAME" in choices and word.kind in ("word", "quoted")
        player = players.get(key(word.value)) if named else None
        if player and prefer_player and not _is_a_card(words, index, players):
            yield "PLAYER_NAME", player, 1
        fitting = [
            keyword
            for keyword in self._by_first.get(stems[index], ())
            if keyword.terminal in choices
            and stems[index : index + len(keyword.stems)] == keyword.stems
        ]
        if fitting:
            best = max(fitting, key=lambda k: (len(k.stems), k.text == word.value.lower()))
            yield best.terminal, best.text, len(best.stems)
        if _PLAIN.get(word.kind) in choices:
            yield _PLAIN[word.kind], word.value, 1
        if player:
            yield "PLAYER_NAME", player, 1


def _is_a_card(words: list[Word], index: int, players: Mapping[str, str]) -> bool:
    word, following = words[index], [word.value for word in words[index + 1 : index + 2]]
    if word.kind != "quoted" or following == ["'s"] or not isinstance(players, Players):
        return False
    return key(word.value) in players.namesakes


def _check_size(words: list[Word]) -> None:
    if len(words) > MAX_WORDS:
        raise Mistake(words[MAX_WORDS], f"A line may have at most {MAX_WORDS} words and marks.")
    depth = 0
    for word in words:
        if word.kind == "number" and (len(word.value) > 12 or int(word.value) > MAX_NUMBER):
            if not (len(word.value) <= 12 and any(w.value.lower() == "chance" for w in words[:2])):
                raise Mistake(word, f"A number may be at most {MAX_NUMBER}.")
        elif word.kind == "mark":
            depth += {"(": 1, ")": -1}.get(word.value, 0)
            if depth > MAX_BRACKETS:
                raise Mistake(word, f"Brackets may nest at most {MAX_BRACKETS} deep.")


_FORMAT = 1


class _Compiled(NamedTuple):
    table: Any
    #: The words of each terminal, by its name.
    keywords: dict[str, str]


class Tables:
    def __init__(self, name: str, grammar: str, builder: object) -> None:
        """`builder` has a method for each rule or alias, which is given the rule's children."""
        file = CachedPickle(f"grammar.{name}", f"{_FORMAT} {lark.__version__} {grammar}")
        kept = file.load()
        table, self.keywords = _Compiled(*kept) if kept else _written(file, _compile(grammar))
        callbacks: Any = _Callbacks(builder)
        self._conf: ParseConf[int] = ParseConf(table, callbacks, "start")
        self._no_lexer = LexerThread(None, None)  # type: ignore[arg-type]

    def start(self) -> InteractiveParser:
        """A parser of its own for one statement, so threads share only what never changes."""
        return InteractiveParser(None, ParserState(self._conf, self._no_lexer), self._no_lexer)


class _Callbacks(dict[Rule, Callable[[list[Any]], Any]]):
    """Each rule's is made when it is first reduced: a scenario uses few of them."""

    def __init__(self, builder: object) -> None:
        self._methods: Any = _Inline(builder)

    def __bool__(self) -> bool:
        return True  # Lark builds nothing if there are no callbacks.

    def __missing__(self, rule: Rule) -> Callable[[list[Any]], Any]:
        trees = ParseTreeBuilder([rule], lark.Tree, maybe_placeholders=True)
        self.update(trees.create_callback(self._methods))
        return self[rule]


class _Inline:
    def __init__(self, builder: object) -> None:
        self._builder = builder

    def __getattr__(self, rule: str) -> Callable[[list[Any]], Any]:
        return partial(_spread, getattr(self._builder, rule))


def _spread(method: Callable[..., Any], children: list[Any]) -> Any:
    return method(*children)


def _compile(grammar: str) -> _Compiled:
    parser = lark.Lark(grammar, parser="lalr", lexer="basic")
    table = parser.parse_interactive("").parser_state.parse_conf.parse_table
    # Equal actions become one object, which a pickle holds and loads only once.
    actions: dict[object, Any] = {}
    for state in table.states.values():
        state.update({word: actions.setdefault(action, action) for word, action in state.items()})
    return _Compiled(table, {t.name: t.pattern.value for t in parser.terminals})


class _Pickler(pickle.Pickler):
    def reducer_override(self, obj: Any) -> Any:
        """Lark tells Shift from Reduce by identity, so those two are saved by name."""
        return obj.name if isinstance(obj, lalr_analysis.Action) else NotImplemented


def _written(file: CachedPickle, compiled: _Compiled) -> _Compiled:
    """Where it cannot be kept, it is compiled on each run."""
    _Pickler(stream := io.BytesIO()).dump(tuple(compiled))
    with suppress(OSError):
        file.save(stream.getvalue())
    return compiled
