"""The cards that can be added to the board: new ones, and those already defined somewhere."""

from collections.abc import Callable, Mapping, Sequence
from itertools import count

from scenario_dsl.drafts.document import Document, Edit
from scenario_dsl.syntax.words import key, quote


class Shelf:
    def __init__(self, document: Document, spare_cards: Mapping[str, str]) -> None:
        self.document = document
        defined = {card.name: document.text_of(card) for card in document.cards.values()}
        self.cards = {**spare_cards, **defined}

    def new(self, noun: str, properties: str) -> tuple[str, Edit]:
        names = (f"{noun} {number}" for number in count(1))
        name = quote(next(name for name in names if key(name) not in self.document.quoted))
        return name, self.document.defining(f"card {name}: {properties}")

    def reused(self, name: str) -> tuple[str, list[Edit]]:
        known = key(name) in self.document.cards
        return quote(name), [] if known else [self.document.defining(self.cards[name])]

    def options(self, types: Sequence[str]) -> dict[str, str]:
        """Each card of these types by name, with its properties."""
        return self.options_where(lambda head: head.partition(",")[0].lower() in types)

    def options_where(self, fits: Callable[[str], bool]) -> dict[str, str]:
        heads = {
            name: text.partition("\n")[0].rpartition('":')[2].strip()
            for name, text in self.cards.items()
        }
        fitting = (name for name, head in heads.items() if fits(head))
        return {name: f"{name} ({heads[name]})" for name in sorted(fitting, key=key)}
