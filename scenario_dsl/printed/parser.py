"""Finds every way in which a Lark grammar of card English takes the whole of a sentence.

A grammar quotes words, as in `"discard pile"`, and each matches in the singular or the plural.
Terminals in capitals stand for open classes of words, such as numbers.

Earley's time goes on predicting rules, so each sentence is parsed with only those rules whose
words it has. Lark's front door cannot do that, so its parser is called directly.
"""

import re
from collections import defaultdict
from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from functools import cached_property, lru_cache
from itertools import islice
from pathlib import Path
from typing import Any, NamedTuple

import lark
from lark import Token, UnexpectedEOF, UnexpectedToken
from lark.common import LexerConf, ParserConf
from lark.grammar import NonTerminal, Rule, Terminal
from lark.load_grammar import load_grammar
from lark.parsers import earley
from lark.parsers.earley_forest import SymbolNode, TokenNode

from rules_text.cache import cached
from scenario_dsl.printed.words import Unreadable, Word, stem

MAX_SENTENCE_WORDS = 80
#: A sentence with more parses than this is taken to be ambiguous.
MOST_PARSES = 200

_QUOTED = re.compile(r'"([^"\n]+)"')
_COMMENT = re.compile(r"^\s*//.*\n", re.MULTILINE)

#: The terminals that one word can be.
Terminals = frozenset[str]


class Node(NamedTuple):
    """A rule that took the words from `start` up to `end`, or a word of an open class."""

    rule: str
    #: The alias of its alternative, or else the rule's own name.
    name: str
    start: int
    end: int
    #: Its rules and open-class words. Those of a rule that starts with `_` stand in its place.
    children: tuple["Node", ...] = ()


class _Production(NamedTuple):
    origin: str
    alias: str | None
    #: Each symbol, after whether it is a terminal.
    symbols: tuple[tuple[bool, str], ...]
    terminals: Terminals
    rules: frozenset[str]


class Grammar:
    def __init__(
        self, name: str, files: Iterable[Path], starts: Sequence[str], most: int = MOST_PARSES
    ) -> None:
        text = "".join(path.read_text(encoding="utf-8") for path in files)
        recipe = f"{lark.__version__} {Path(__file__).read_text(encoding='utf-8')} {starts} {text}"
        self.productions = cached(f"english.{name}", recipe, lambda: _compiled(text, starts))
        #: The stem of every word that it quotes.
        self.vocabulary = frozenset(t for each in self.productions for t in each.terminals)
        self._starts, self._most = list(starts), most
        self._parsed = lru_cache(maxsize=512)(self._parse)

    def parses(
        self, start: str, words: Sequence[Word], classes: Callable[[Word], Collection[str]]
    ) -> tuple[Node, ...]:
        """All of them, if any. `classes` gives the open classes that a word belongs to."""
        if len(words) > MAX_SENTENCE_WORDS:
            why = f"A sentence may have at most {MAX_SENTENCE_WORDS} words and marks."
            raise Unreadable(why, words[MAX_SENTENCE_WORDS])
        found = self._parsed(start, self._terminals(words, classes))
        if len(found) > self._most:
            raise Unreadable("Its parts can be put together in too many ways.", words[0])
        return found

    def stopped_at(
        self, start: str, words: Sequence[Word], classes: Callable[[Word], Collection[str]]
    ) -> Word | None:
        """In words with no parse, the first that cannot follow; None if more must come."""
        try:
            _run(self._whole, start, self._terminals(words, classes))
        except UnexpectedToken as error:
            return words[int(error.token)]
        except UnexpectedEOF:
            pass
        return None

    def _terminals(
        self, words: Sequence[Word], classes: Callable[[Word], Collection[str]]
    ) -> tuple[Terminals, ...]:
        return tuple(self.vocabulary & {word.stem, *classes(word)} for word in words)

    @cached_property
    def _whole(self) -> earley.Parser:
        return _parser(self.productions, self._starts)

    def _parse(self, start: str, sentence: tuple[Terminals, ...]) -> tuple[Node, ...]:
        usable = _usable(self.productions, frozenset().union(*sentence), start)
        if not usable:
            return ()
        try:
            forest = _run(_parser(usable, [start]), start, sentence)
        except (UnexpectedToken, UnexpectedEOF):
            return ()
        return tuple(nodes[0] for nodes in _Forest(self._most).derivations(forest))


def _compiled(text: str, starts: Sequence[str]) -> list[_Production]:
    def word_by_word(quoted: re.Match[str]) -> str:
        # The space keeps Lark from naming the word "number" NUMBER.
        return "(" + " ".join(f'"{stem(word)} "' for word in quoted[1].split()) + ")"

    grammar, _ = load_grammar(_QUOTED.sub(word_by_word, _COMMENT.sub("", text)), "", [], False)
    terminals, rules, _ = grammar.compile(starts, set())
    quoted = {each.name: each.pattern.value.strip() for each in terminals if each.pattern}
    productions = []
    for rule in rules:
        symbols = tuple((s.is_term, str(quoted.get(s.name, s.name))) for s in rule.expansion)
        own = frozenset(name for is_terminal, name in symbols if is_terminal)
        inner = frozenset(name for is_terminal, name in symbols if not is_terminal)
        alias = str(rule.alias) if rule.alias else None
        productions.append(_Production(str(rule.origin.name), alias, symbols, own, inner))
    return productions


def _usable(productions: list[_Production], present: Terminals, start: str) -> list[_Production]:
    """Those that these terminals can complete, and that the start can lead to."""
    waiting = [each for each in productions if each.terminals <= present]
    complete: dict[str, list[_Production]] = defaultdict(list)
    while ready := [each for each in waiting if each.rules <= complete.keys()]:
        waiting = [each for each in waiting if not each.rules <= complete.keys()]
        for each in ready:
            complete[each.origin].append(each)
    reached = [start]
    for rule in reached:
        inner = (name for each in complete[rule] for name in sorted(each.rules))
        reached += [name for name in dict.fromkeys(inner) if name not in reached]
    return [each for rule in reached for each in complete[rule]]


def _parser(productions: list[_Production], starts: list[str]) -> earley.Parser:
    rules = [
        Rule(
            NonTerminal(each.origin),
            [Terminal(name) if is_term else NonTerminal(name) for is_term, name in each.symbols],
            order,
            each.alias,
        )
        for order, each in enumerate(productions)
    ]
    lexer = LexerConf([], re)
    return earley.Parser(lexer, ParserConf(rules, {}, starts), _matches, tree_class=None)


def _matches(terminal: Terminal, token: Token) -> bool:
    return terminal.name in token.value


class _Lexer(NamedTuple):
    sentence: tuple[Terminals, ...]

    def lex(self, expected: object) -> Iterator[Token]:
        """A token's text is its word's place, and its value the terminals that the word can be."""
        for place, terminals in enumerate(self.sentence):
            token = Token("WORD", str(place))
            token.value = terminals
            yield token


def _run(parser: earley.Parser, start: str, sentence: tuple[Terminals, ...]) -> SymbolNode:
    forest: SymbolNode = parser.parse(_Lexer(sentence), start)
    return forest


class _Forest:
    """Takes Lark's packed forest apart. A derivation is the run of nodes that a part gives."""

    def __init__(self, most: int) -> None:
        self._most = most
        self._known: dict[int, list[tuple[Node, ...]]] = {}

    def derivations(self, symbol: SymbolNode | None) -> list[tuple[Node, ...]]:
        if symbol is None:
            return [()]
        if id(symbol) not in self._known:
            self._known[id(symbol)] = list(islice(self._all(symbol), self._most + 1))
        return self._known[id(symbol)]

    def _all(self, symbol: SymbolNode) -> Iterator[tuple[Node, ...]]:
        for packed in symbol.children:
            rule = packed.rule
            last = rule.expansion[symbol.s[1] - 1 if symbol.is_intermediate else -1]
            for left in self.derivations(packed.left):
                for right in self._last(packed.right, last.name):
                    if symbol.is_intermediate or rule.origin.name.startswith("_"):
                        yield left + right
                    else:
                        name, span = rule.origin.name, (symbol.start, symbol.end)
                        yield (Node(name, rule.alias or name, *span, left + right),)

    def _last(self, part: Any, name: str) -> list[tuple[Node, ...]]:
        if not isinstance(part, TokenNode):
            return self.derivations(part)
        place = int(part.token)
        return [(Node(name.lower(), name, place, place + 1),) if name.isupper() else ()]
