"""A card list, and each of its cards as it is printed."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from functools import cached_property

from scenario_dsl.syntax import key, quote, tidy


@dataclass(frozen=True)
class ListedCard:
    name: str
    #: As printed, such as "Upgrade–Nekthery".
    type: str
    #: What follows the colon of its `card` line, its type first: "kraver, cost 1, hp 3".
    properties: str
    #: As printed, under the rulebook's name for each: {"Cost": "[Brone][Brone]", "HP": "3"}.
    figures: Mapping[str, str] = field(default_factory=dict)
    species: tuple[str, ...] = ()
    #: Its rules text, paragraph by paragraph.
    printed: tuple[str, ...] = ()
    #: The other columns, such as set, number, rarity and flavor, under their own headings.
    other: Mapping[str, str] = field(default_factory=dict)

    @property
    def kind(self) -> str:
        """Its type, as the language has it."""
        return self.properties.partition(",")[0]

    @property
    def head(self) -> str:
        return f"card {quote(self.name)}: {self.properties}"

    @property
    def as_printed(self) -> str:
        """As lines of the language, with its text still to be read."""
        return "\n  ".join([self.head, *(f"printed: {each}" for each in self.printed)])

    def plays_like(self, other: "ListedCard") -> bool:
        return (self.properties, self.printed) == (other.properties, other.printed)


class CardList:
    """One card for each name, in the list's order. With none, it is false."""

    def __init__(
        self, game: str, cards: Iterable[ListedCard] = (), files: Iterable[str] = (), at: str = ""
    ) -> None:
        self.game = game
        #: The names of the files that it was imported from.
        self.files = tuple(files)
        #: When it was imported, in ISO 8601. It tells one import from another.
        self.at = at
        self._cards = {key(card.name): card for card in cards}

    def __iter__(self) -> Iterator[ListedCard]:
        return iter(self._cards.values())

    def __len__(self) -> int:
        return len(self._cards)

    def get(self, name: str) -> ListedCard | None:
        return self._cards.get(key(tidy(name)))

    def names(self) -> list[str]:
        return [card.name for card in self]

    @cached_property
    def species(self) -> frozenset[str]:
        return frozenset(each for card in self for each in card.species)
