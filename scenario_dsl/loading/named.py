"""The cards that a board can name: those that are defined, and then those that lie on a shelf."""

from functools import cached_property
from typing import Any

from rules_text.errors import InputError
from scenario_dsl.loading.outside import ListShelf, OutsideCards, Shelf, first_definition
from scenario_dsl.loading.parts import CardPool
from scenario_dsl.loading.scenario import Source
from scenario_dsl.syntax import Mistake, key, statements, tidy


class NamedCards:
    def __init__(self, game: str, pool: CardPool, outside: OutsideCards | None) -> None:
        self._game, self.pool, self._outside = game, pool, outside
        #: Only these names are looked for on the shelves, so that a scenario which defines all
        #: that it names rules the same whatever lies there.
        self.quoted: dict[str, None] = {}
        #: The definitions that were taken from a shelf, by `key` of name.
        self.taken: dict[str, str] = {}
        self._quoted_by_taken: set[str] = set()

    @cached_property
    def _shelves(self) -> list[Shelf]:
        outside = self._outside.shelves(self._game) if self._outside else []
        return [*map(ListShelf, self.pool.lists), *outside]

    def is_defined(self, name: str) -> bool:
        return bool(self.pool.written(name))

    def find(self, name: str) -> Any:
        is_named = name in self.quoted or name in self._quoted_by_taken
        if is_named and not self.is_defined(name):
            self._take(name)
        return self.pool.find(name)

    def _take(self, name: str) -> None:
        if definition := first_definition(self._shelves, name):
            self.pool.include(self._read(definition))
            self.taken[name] = definition

    def _read(self, definition: str) -> CardPool:
        text = tidy(definition)
        pool = CardPool(self.pool.dialect, Source(None, text.split("\n")))
        try:
            for statement in statements(text):
                pool.take(statement, pool.dialect.parser.parse(statement, {}))
                quoted = (word for word in statement.words if word.kind == "quoted")
                self._quoted_by_taken |= {key(word.value) for word in quoted}
            pool.finish()
        except Mistake as mistake:
            message = f"The event's {text.splitlines()[0]} cannot be used: {mistake.message}"
            raise InputError(message, suggestion="Define the card in the scenario.") from None
        return pool

    def names(self, kind: str | None = None) -> list[str]:
        defined = [name for name in self.pool.names() if kind in (None, self._kind_of(name))]
        kinds = (pair for shelf in self._shelves for pair in shelf.kinds().items())
        return defined + [name for name, its in kinds if kind in (None, its)]

    def _kind_of(self, name: str) -> str:
        return key(str(getattr(self.pool.find(key(name)), "type", "")))

    def how_to_get_cards(self) -> str:
        takes_lists = self._outside and not self.pool.dialect.no_card_lists
        if not takes_lists or any(shelf.kinds() for shelf in self._shelves):
            return ""
        return (
            f" No card list is imported: `rulesite cards import {self._game} FILE` takes a "
            "spreadsheet, and so does the head judge's page on the site."
        )
