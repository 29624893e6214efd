"""A card list, and each of its cards as it is printed."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from hashlib import sha256

from scenario_dsl.syntax import key, quote, tidy

#: Of spreadsheets, among them those that cannot be read and get a message that says so.
SUFFIXES = (".csv", ".tsv", ".xlsx", ".xlsm", ".xls", ".xlsb", ".ods", ".numbers")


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
    #: What its list leaves open, as it is taken: "attack cost 0", "no rules text".
    assumed: tuple[str, ...] = ()

    @property
    def kind(self) -> str:
        """Its type, as the language has it."""
        return self.properties.partition(",")[0]

    @property
    def head(self) -> str:
        return f"card {quote(self.name)}: {self.properties}"

    @property
    def version(self) -> str:
        """Changes with its figures or its words, and is the same for a reprint, in any list.

        Saved rulings keep it, so the way in which it is worked out must never change.
        """
        wording = "\n".join(map(key, (self.properties, *self.printed)))
        return sha256(wording.encode()).hexdigest()[:8]

    def as_printed(self, species: Iterable[str] = ()) -> str:
        """As lines of the language, with its text still to be read. `species` may be in that."""
        named = [f"naming species {quote(each)}" for each in species_named(self.printed, species)]
        return self._as_lines(named, [f"printed: {each}" for each in self.printed])

    def read_as(self, reading: Iterable[str]) -> str:
        """As lines of the language that need no reading, and still show its text."""
        return self._as_lines([], [*(f"read from: {each}" for each in self.printed), *reading])

    def _as_lines(self, notes: Iterable[str], lines: Iterable[str]) -> str:
        assumed = (f"assumed {quote(each)}" for each in self.assumed)
        head = ", ".join([self.head, *notes, *assumed, f"listed {quote(self.version)}"])
        return "\n  ".join([head, *lines])


def species_named(paragraphs: Iterable[str], species: Iterable[str]) -> list[str]:
    """Those that the text may name. A plural can change the last letters, as Fungi does."""
    text = key(" ".join(paragraphs))
    return sorted(each for each in species if key(each)[: max(3, len(each) - 3)] in text)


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
        #: For a list that is read from its file, what is wrong with each bad row, by `key` of name.
        self.bad_rows: Mapping[str, str] = {}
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
