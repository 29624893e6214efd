"""A set's cards as the reference shows them: the book's words joined to each card's definition."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from difflib import get_close_matches
from functools import lru_cache

from rules_text.errors import InputError
from rules_text.model import Book, Item, Kind, slug
from rulesite.reference.event_cards import NO_CARDS, EventCard, EventSet
from rulesite.reference.lookup import descendants, keyword_rules
from scenario_dsl.library import set_cards
from scenario_dsl.table import SetCard

FACETS = ("class", "type", "species", "keyword", "set")
_AMOUNT = re.compile(r" (?:\d+|X)$")  # Arcane Barrier 1 and Arcane Barrier 2 are one keyword.


def definitions(book: Book) -> Mapping[str, SetCard]:
    return set_cards(book.game) if book.card_set else {}


def definition(book: Book, citation: str) -> SetCard | None:
    """That of a card. A keyword's entry has none, nor has a card that only an import added."""
    return definitions(book).get(citation) if citation in book.cards else None


def type_line(book: Book, citation: str) -> str:
    card = definition(book, citation)
    return " ".join((*card.classes, *card.types)) if card else ""


def figures(card: SetCard) -> list[str]:
    """A line for each colour: "Red: cost 2, power 7, defense 3"."""
    lines = []
    for printing in card.printings:
        values = {"cost": printing.cost, "power": printing.power, "defense": printing.defense}
        said = ", ".join(f"{name} {value}" for name, value in values.items() if value is not None)
        lines.append(": ".join(filter(None, (printing.colour, said))))
    return [line[0].upper() + line[1:] for line in lines if line]


def marks_of(book: Book, note: str) -> Item:
    """What the plain edition says about a note or a step, besides its text."""
    return (book.plain.item(note) if book.plain else None) or Item(note)


def flags_of(book: Book, citation: str) -> tuple[str, ...]:
    """What is wrong, or disputed, in the published text of one passage or note."""
    if passage := book.plain.get(citation) if book.plain else None:
        return passage.flags
    marks = marks_of(book, citation)
    return (*marks.flags, *filter(None, [marks.mistaken]))


def is_flagged(book: Book, card: str) -> bool:
    return any(flags_of(book, citation) for citation in (card, *book.notes_of(card)))


def short_name(book: Book, citation: str) -> str:
    """How a link names what has no number: a note goes by its card, as "Bear Hug (1)"."""
    card = book.card_of(citation)
    if card and card != citation:
        return f"{book.cards[card]} {citation.removeprefix(card)}"
    return book.title_of(citation)


def card_json(book: Book, citation: str) -> dict[str, object]:
    """The fields that a card or a note has beyond those of a rule."""
    card = book.card_of(citation)
    if card is None:
        return {}
    defined = definition(book, card)
    marks = marks_of(book, citation)
    own = (
        {"kind": "card", "notes": book.notes_of(card)}
        if card == citation
        else {"kind": "note", "principle": marks.restates, "mistaken": marks.mistaken}
    )
    return {**own, "card": _definition_json(defined) if defined else None}


def _definition_json(card: SetCard) -> dict[str, object]:
    return {**card._asdict(), "printings": [printing._asdict() for printing in card.printings]}


def bare_keyword(keyword: str) -> str:
    return _AMOUNT.sub("", keyword)


def _values(card: SetCard, facet: str) -> list[str]:
    values = {"class": card.classes, "type": card.types, "keyword": card.keywords}.get(facet, ())
    return [bare_keyword(value) for value in values]


def _event_values(book: Book, event: EventSet, facet: str) -> dict[str, list[str]]:
    """Those of each of the event's cards, by its id."""
    if not event or facet != "keyword":
        return _facet_of(event, facet, ())
    entries = [each for each in descendants(book, None) if each.kind is Kind.KEYWORD]
    titles = (book.title_of(each.id) for each in entries or keyword_rules(book))
    return _facet_of(event, facet, tuple(titles))


@lru_cache(maxsize=8 * len(FACETS))
def _facet_of(event: EventSet, facet: str, keywords: tuple[str, ...]) -> dict[str, list[str]]:
    bare = {keyword: f"-{slug(keyword)}-" for keyword in map(bare_keyword, keywords)}

    def values(card: EventCard) -> list[str]:
        match facet:
            case "type":
                return [card.type]
            case "species":
                return list(card.species)
            case "keyword":
                words = f"-{slug(f'{card.properties} {card.text}')}-"
                return [keyword for keyword, word in bare.items() if word in words]
        return [value for heading, value in card.other.items() if slug(heading) == facet]

    return {id_: values(card) for id_, card in event.cards.items()}


def facet_values(book: Book, facet: str, event: EventSet = NO_CARDS) -> list[str]:
    """The classes, types, keywords and so on that some card has."""
    shipped = (_values(card, facet) for card in definitions(book).values())
    found = {
        value for each in (*shipped, *_event_values(book, event, facet).values()) for value in each
    }
    return sorted({slug(value): value for value in sorted(found)}.values(), key=str.casefold)


@dataclass(frozen=True)
class CardFilter:
    """False if it asks for nothing. Otherwise it keeps only cards, and their notes."""

    wanted: Mapping[str, str] = field(default_factory=dict)  # by facet, as the set spells it

    @classmethod
    def read(
        cls, book: Book, typed: Mapping[str, str | None], event: EventSet = NO_CARDS
    ) -> "CardFilter":
        asked = {facet: (typed.get(facet) or "").strip() for facet in FACETS}
        return cls({facet: _known(book, event, facet, v) for facet, v in asked.items() if v})

    def __bool__(self) -> bool:
        return bool(self.wanted)

    def cards(self, book: Book) -> list[str]:
        return [card for card in book.cards if self._keeps(definition(book, card))]

    def event_cards(self, book: Book, event: EventSet) -> list[str]:
        kept = list(event.cards)
        for facet, value in self.wanted.items():
            values = _event_values(book, event, facet)
            kept = [id_ for id_ in kept if slug(value) in map(slug, values[id_])]
        return kept

    def _keeps(self, card: SetCard | None) -> bool:
        return all(
            card and slug(value) in map(slug, _values(card, facet))
            for facet, value in self.wanted.items()
        )


def _known(book: Book, event: EventSet, facet: str, typed: str) -> str:
    """A value that no card has is refused: an empty list would look like an answer."""
    known = {slug(value): value for value in facet_values(book, facet, event)}
    if not known:
        raise InputError(f"{book.title} has no cards here to filter by {facet}.")
    wanted = slug(bare_keyword(typed[:100]))
    if wanted in known:
        return known[wanted]
    near = get_close_matches(wanted, known, n=1)
    advice = f'Did you mean "{known[near[0]]}"?' if near else f"Try: {', '.join(known.values())}."
    raise InputError(f'No card has the {facet} "{typed[:100]}".', suggestion=advice)
