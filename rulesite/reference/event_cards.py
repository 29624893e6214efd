"""The event's own cards as the reference shows them: its pool, then those that were imported.

Nothing here reads a card's text, so it is cheap enough for a server's own threads.
"""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property, lru_cache
from itertools import chain, count

from rules_text.errors import InputError
from rules_text.model import card_id
from scenario_dsl.cardlists import CardList, ListedCard
from scenario_dsl.loading import OutsideCards, properties_in, species_in
from scenario_dsl.syntax import did_you_mean, key, statements

_FIGURE = re.compile(r"([A-Za-z ]+?) ((?:\d|X\b).*)")


@dataclass(frozen=True)
class EventCard:
    name: str
    type: str
    #: As on its `card` line.
    properties: str
    figures: Mapping[str, str]
    species: Sequence[str]
    printed: Sequence[str]
    #: A list's other columns, such as its set and rarity.
    other: Mapping[str, str] = field(default_factory=dict)
    #: What its list leaves open, as it is taken.
    assumed: Sequence[str] = ()
    #: For a card of the pool, its definition and the ability lines of that.
    definition: str = ""
    abilities: Sequence[str] = ()

    @property
    def source(self) -> str:
        return "pool" if self.definition else "imported"

    @property
    def type_line(self) -> str:
        return " – ".join(filter(None, (self.type, ", ".join(self.species))))

    @property
    def text(self) -> str:
        """All that says what it does."""
        return " · ".join(self.printed or self.abilities)


class EventSet:
    """By id, which is the last part of a card's address. With no cards, it is false."""

    def __init__(self, cards: Iterable[EventCard] = (), imported: CardList | None = None) -> None:
        self.imported = imported
        self.cards: dict[str, EventCard] = {}
        for card in cards:
            plain = card_id(card.name) or "card"
            ids = chain([plain], (f"{plain}-{number}" for number in count(2)))
            self.cards[next(each for each in ids if each not in self.cards)] = card

    def __bool__(self) -> bool:
        return bool(self.cards)

    @cached_property
    def ids(self) -> dict[str, str]:
        """By `key` of name."""
        return {key(card.name): id_ for id_, card in self.cards.items()}

    def locate(self, typed: str) -> str:
        """The id of a card, given that or its name."""
        for id_ in (typed, self.ids.get(key(typed)), card_id(typed)):
            if id_ and id_ in self.cards:
                return id_
        names = (card.name for card in self.cards.values())
        advice = did_you_mean(typed.replace("-", " "), names, "Search for a part of its name.")
        raise NoSuchCardError(f"The event has no card “{typed[:100]}”.", suggestion=advice)


NO_CARDS = EventSet()


class NoSuchCardError(InputError):
    pass


def event_set(game: str, outside: OutsideCards) -> EventSet:
    """The same object for as long as the cards stay the same."""
    event = outside.if_readable(game)
    return _event_set(tuple(event.pool.items()), event.imported or None)


@lru_cache(maxsize=8)
def _event_set(pool: tuple[tuple[str, str], ...], imported: CardList | None) -> EventSet:
    pooled = {key(name): _pooled(name, definition) for name, definition in pool}
    listed = {key(card.name): _listed(card) for card in imported or ()}
    others = (listed[name] for name in sorted(listed) if name not in pooled)
    return EventSet([*(pooled[name] for name in sorted(pooled)), *others], imported)


def _listed(card: ListedCard) -> EventCard:
    return EventCard(
        card.name,
        card.kind.title(),
        card.properties,
        card.figures,
        card.species,
        card.printed,
        card.other,
        card.assumed,
    )


def _pooled(name: str, definition: str) -> EventCard:
    properties, lines = properties_in(definition), list(statements(definition))
    kind, *others = (item.strip() for item in properties.split(","))
    typed = definition.split("\n")
    return EventCard(
        name,
        kind.title(),
        properties,
        dict(_figures(others)),
        sorted(species_in(lines)),
        [line.words[-1].value for line in lines if line.is_printed],
        definition=definition,
        abilities=[typed[line.line - 1].strip() for line in lines[1:] if not line.is_printed],
    )


def _figures(properties: Iterable[str]) -> Iterator[tuple[str, str]]:
    for figure in filter(None, map(_FIGURE.fullmatch, properties)):
        yield figure[1].title().replace("Hp", "HP"), figure[2]


def event_card_json(id_: str, card: EventCard) -> dict[str, object]:
    return {
        "id": id_,
        "name": card.name,
        "source": card.source,
        "type": card.type,
        "species": card.species,
        "figures": dict(card.figures),
        "printed": card.printed,
        "other": dict(card.other),
    }
