"""The cards that are already defined, and so can be put on a board by name."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from functools import cached_property, lru_cache
from itertools import islice
from typing import NamedTuple

from rules_text.errors import InputError
from scenario_dsl.cardlists import CardList
from scenario_dsl.editing.draft import Draft, Edit
from scenario_dsl.editing.names import name_index
from scenario_dsl.loading import EventCards, properties_in
from scenario_dsl.syntax import key, quote

_MOST_MATCHES = 8
_LONGEST_SOUGHT = 200


class KnownCard(NamedTuple):
    name: str
    #: As on its `card` line.
    properties: str
    #: Where it comes from, in a word or two for the judge.
    source: str
    #: Which of several cards of one name it is, as brackets on the board give that.
    version: str = ""
    #: Whether it comes with the game, so that a text needs no definition of it.
    is_shipped: bool = False

    @property
    def label(self) -> str:
        return f"{self.name} ({self.version})" if self.version else self.name

    @property
    def entry(self) -> str:
        """Its words on a board line."""
        return f"{quote(self.name)} ({self.version})" if self.version else quote(self.name)


def _defined(definitions: Mapping[str, str], source: str) -> dict[str, KnownCard]:
    return {
        key(name): KnownCard(name, properties_in(definitions[name]), source)
        for name in sorted(definitions, key=key)
    }


@lru_cache(maxsize=4)
def _imported(cards: CardList) -> dict[str, KnownCard]:
    found = {key(card.name): KnownCard(card.name, card.properties, "Imported") for card in cards}
    return dict(sorted(found.items()))


class KnownCards:
    """The event's cards, then those that only the text defines."""

    def __init__(self, draft: Draft, event: EventCards) -> None:
        self._draft, self._event = draft, event

    def __iter__(self) -> Iterator[KnownCard]:
        return iter(self._all.values())

    @cached_property
    def _all(self) -> dict[str, KnownCard]:
        """The pool takes the place of the imported list, and the text that of both."""
        pool = _defined(self._event.pool, "Pool")
        event = pool | _imported(self._event.imported) | pool
        return event | _defined(self._draft.definitions, "On this board")

    def defining(self, card: KnownCard) -> list[Edit]:
        if card.is_shipped or key(card.name) in self._draft.cards:
            return []
        if not (definition := self._event.definition(card.name)):
            raise InputError(f"“{card.name}” is no longer one of the event’s cards.")
        return [self._draft.defining(definition)]


class Matches(NamedTuple):
    best: tuple[KnownCard, ...]
    #: Whether there are others.
    more: bool


class CardFinder:
    """Those of some cards that fit a zone. Nothing is looked through until it is asked for."""

    def __init__(
        self, cards: Callable[[], Iterable[KnownCard]], fits: Callable[[KnownCard], bool]
    ) -> None:
        self._cards, self._fits = cards, fits

    def __iter__(self) -> Iterator[KnownCard]:
        return filter(self._fits, self._cards())

    def __bool__(self) -> bool:
        return any(self)

    def called(self, label: str) -> KnownCard | None:
        return next((card for card in self if key(card.label) == key(label)), None)

    def matching(self, typed: str) -> Matches:
        """With nothing typed, the first."""
        ranked = self._ranked(typed[:_LONGEST_SOUGHT]) if typed.strip() else self._cards()
        found = tuple(islice(filter(self._fits, ranked), _MOST_MATCHES + 1))
        return Matches(found[:_MOST_MATCHES], len(found) > _MOST_MATCHES)

    def _ranked(self, typed: str) -> list[KnownCard]:
        """The fewest slips first; then by source, in the order given; then the shortest name."""
        cards = list(self._cards())
        sources = list(dict.fromkeys(card.source for card in cards))
        found = name_index(tuple(card.label for card in cards)).matches(typed, loosely=True)
        found.sort(key=lambda match: (match.slips, sources.index(cards[match.place].source)))
        return [cards[match.place] for match in found]
