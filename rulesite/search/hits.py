"""A search result, ready to show."""

from collections.abc import Set
from dataclasses import dataclass

from rules_text.model import Book, Edition, Kind, Layer, cited_ids, holder
from rulesite.reference.cards import marks_of, short_name
from rulesite.reference.lookup import defining_rule, layers, lineage
from rulesite.search.excerpts import Excerpt, excerpt, marked


@dataclass(frozen=True, slots=True)
class Snippet:
    layer: Layer
    excerpt: Excerpt


@dataclass(frozen=True, slots=True)
class Hit:
    id: str
    rule: str  # the numbered rule that holds or defines it
    kind: str
    title: Excerpt
    snippets: tuple[Snippet, ...]  # the official one first
    also: tuple[str, ...] = ()  # where else the same rule is stated


def hit(book: Book, citation: str, wanted: Set[str], also: tuple[str, ...] = ()) -> Hit:
    passage = book.passage(citation)
    texts = ((edition.layer, _text(edition, citation)) for edition in layers(book))
    return Hit(
        id=citation,
        rule=rule_of(book, citation),
        kind=passage.kind.value if passage else "note" if book.card_of(citation) else "step",
        title=marked(_title(book, citation), wanted),
        snippets=tuple(Snippet(layer, excerpt(text, wanted)) for layer, text in texts if text),
        also=also,
    )


def rule_of(book: Book, citation: str) -> str:
    return holder(defining(book, citation) or citation)


def defining(book: Book, citation: str) -> str | None:
    """A glossary term's rule: as the plain edition has it, else the first that the entry cites."""
    passage = book.passage(citation)
    if not passage or passage.kind is not Kind.GLOSSARY:
        return None
    return defining_rule(book, citation) or next(
        iter(cited_ids(passage.text, book, citation)), None
    )


def _title(book: Book, citation: str) -> str:
    """Most rules of an imported book have none, and borrow the nearest above them."""
    if (card := book.card_of(citation)) and card != citation:
        return ": ".join(filter(None, (short_name(book, citation), marks_of(book, citation).title)))
    titles = (book.title_of(passage.id) for passage in reversed(lineage(book, citation)))
    return book.title_of(citation) or next(filter(None, titles), "")


def _text(edition: Edition, citation: str) -> str:
    """Its own text; for a bare heading, that of the first rule under it."""
    if found := edition.get(citation):
        if found.kind is Kind.CARD:
            return " ".join(block.text for block in found.blocks if block.number is None)
        below = (_text(edition, child.id) for child in edition.children(citation))
        return found.text or next(below, "")
    return edition.step_text(citation)
