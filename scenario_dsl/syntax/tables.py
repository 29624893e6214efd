"""Lark's LALR tables for a grammar, kept between runs.

Lark's own cache is unpickled from the shared temporary folder, takes five times as long to load,
and is written in place while another process may be reading it. Only this module knows Lark's
insides.
"""

import io
import pickle
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import Any, NamedTuple

import lark
from lark.grammar import Rule
from lark.lexer import LexerThread
from lark.parse_tree_builder import ParseTreeBuilder
from lark.parsers import lalr_analysis
from lark.parsers.lalr_interactive_parser import InteractiveParser
from lark.parsers.lalr_parser_state import ParseConf, ParserState

from rules_text.private_cache import CachedPickle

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
