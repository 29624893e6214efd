"""The cards that a scenario may name without defining them: the event's pool, and card lists."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Protocol

from scenario_dsl.cardlists import CardList, CardStore
from scenario_dsl.loading.listed import reading_of
from scenario_dsl.syntax import key


class Shelf(Protocol):
    """Cards that are looked at only when they are named."""

    def definition(self, name: str) -> str | None:
        """As lines of the language, which rule the same wherever they are taken."""

    def kinds(self) -> Mapping[str, str]:
        """Each card's type as the language has it, by name."""


@dataclass(frozen=True)
class ListShelf:
    cards: CardList

    def definition(self, name: str) -> str | None:
        card = self.cards.get(name)
        return reading_of(self.cards, card).definition if card else None

    def kinds(self) -> Mapping[str, str]:
        return {card.name: card.kind for card in self.cards}


class PoolShelf:
    def __init__(self, definitions: Mapping[str, str]) -> None:
        self._definitions = definitions

    @cached_property
    def _by_key(self) -> dict[str, str]:
        return {key(name): text for name, text in self._definitions.items()}

    def definition(self, name: str) -> str | None:
        return self._by_key.get(key(name))

    def kinds(self) -> Mapping[str, str]:
        return {name: _kind(text) for name, text in self._definitions.items()}


def _kind(definition: str) -> str:
    properties = definition.partition("\n")[0].rpartition('":')[2]
    return key(properties.partition(",")[0])


@dataclass(frozen=True)
class OutsideCards:
    """A data folder's cards. It reads nothing until it is asked, and can be sent to a worker."""

    data_dir: Path | None = None
    #: Gives a game's pool: definitions by name.
    pool: Callable[[str], Mapping[str, str]] | None = None

    def imported(self, game: str) -> CardList:
        return CardStore(self.data_dir, game).current() if self.data_dir else CardList(game)

    def shelves(self, game: str) -> Sequence[Shelf]:
        """In the order in which they are asked."""
        return [PoolShelf(self.pool(game) if self.pool else {}), ListShelf(self.imported(game))]

    def definition(self, game: str, name: str) -> str | None:
        return first_definition(self.shelves(game), name)


def first_definition(shelves: Iterable[Shelf], name: str) -> str | None:
    return next(filter(None, (shelf.definition(name) for shelf in shelves)), None)
