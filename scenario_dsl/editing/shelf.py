"""The cards that can be added to the board: new ones, and those already defined somewhere."""

from collections.abc import Callable, Mapping, Sequence
from functools import cached_property
from itertools import count

from scenario_dsl.editing.document import Document
from scenario_dsl.editing.edits import Edit
from scenario_dsl.syntax.words import key, quote


class Shelf:
    def __init__(self, document: Document, spare_cards: Mapping[str, str]) -> None:
        self.document = document
        defined = {card.name: document.text_of(card) for card in document.cards.values()}
        self.cards = {**spare_cards, **defined}
        self._options: dict[tuple[str, ...], dict[str, str]] = {}

    def new(self, noun: str, properties: str) -> tuple[str, Edit]:
        names = (f"{noun} {number}" for number in count(1))
        name = quote(next(name for name in names if key(name) not in self.document.quoted))
        return name, self.document.defining(f"card {name}: {properties}")

    def reused(self, name: str) -> tuple[str, list[Edit]]:
        known = key(name) in self.document.cards
        return quote(name), [] if known else [self.document.defining(self.cards[name])]

    def options(self, types: Sequence[str]) -> dict[str, str]:
        """Each card of these types by name, with its properties."""
        if (kinds := tuple(types)) not in self._options:
            self._options[kinds] = self.options_where(
                lambda h: h.partition(",")[0].lower() in kinds
            )
        return self._options[kinds]

    def options_where(self, fits: Callable[[str], bool]) -> dict[str, str]:
        return {name: f"{name} ({head})" for name, head in self._heads.items() if fits(head)}

    @cached_property
    def _heads(self) -> dict[str, str]:
        firsts = (
            (name, self.cards[name].partition("\n")[0]) for name in sorted(self.cards, key=key)
        )
        return {name: first.rpartition('":')[2].strip() for name, first in firsts}
