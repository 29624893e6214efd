"""Finding a place in a book and what lies around it, for the pages, the API and the terminal."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from difflib import get_close_matches

from rules_text.books import about
from rules_text.errors import InputError
from rules_text.model import Book, Kind, Passage, card_id, holder, normalise

GLOSSARY = "glossary"
_LAST_PART = re.compile(r"\(.*|\.?\d+$|\D+$", re.DOTALL)
_NUMBERED = re.compile(r"\d|(?:[ivx]+|[a-z])(?:[.(]|$)")
_LONGEST_CITATION = 80
# In characters. It keeps a page well under 60 kB compressed, whatever the size of the book.
_MOST_ON_A_PAGE = 110_000
_MARKUP_OF_A_PASSAGE = 120
_LONGEST_OUTLINE = 40
_ROWS_BEFORE = 5  # in an outline that is cut short, so that the section is in view


class NoSuchRuleError(InputError):
    def __init__(self, book: Book, typed: str) -> None:
        self.book = book
        self.typed = typed[:_LONGEST_CITATION]
        self.nearest = _nearest(book, self.typed)
        named = ", ".join(f"{id_} ({book.title_of(id_)})" for id_ in self.nearest)
        super().__init__(
            f'{book.title} has no rule "{self.typed}".',
            suggestion=f"Nearest: {named}." if named else "Try searching for it.",
        )


def locate(book: Book, typed: str) -> str:
    """The id that a typed citation names."""
    if citation := book.find(typed):
        return citation
    raise NoSuchRuleError(book, typed)


def _nearest(book: Book, typed: str) -> list[str]:
    """What a missing citation may have meant: an entry spelt alike, or a rule that is above it."""
    citation = normalise(typed[:_LONGEST_CITATION])
    entries = {p.id: _entry_name(p.id) for p in book.leading.passages if "(" in p.id}
    alike = get_close_matches(_entry_name(citation), set(entries.values()), n=1, cutoff=0.8)
    found = [entry for entry, name in entries.items() if name in alike]
    cards = get_close_matches(card_id(holder(citation)), book.card_names, n=1, cutoff=0.75)
    found += (book.card_names[name] for name in cards)
    while citation and citation not in book:
        citation = _LAST_PART.sub("", citation, count=1)
    return [*found, citation] if citation and citation not in found else found


def _entry_name(citation: str) -> str:
    return citation.rpartition("(")[2].rstrip(")")


def number_of(citation: str) -> str:
    """The citation if it is a number, as `ii.b.3` is. The glossary and an appendix have none."""
    return citation if _NUMBERED.match(citation) else ""


def is_entry(passage: Passage) -> bool:
    return passage.kind not in (Kind.CHAPTER, Kind.RULE)


def passage_at(book: Book, citation: str) -> Passage:
    """The passage that an id names; for a step, its rule."""
    passage = book.passage(citation) or book.passage(holder(citation))
    if passage is None:
        raise NoSuchRuleError(book, citation)
    return passage


def children(book: Book, passage_id: str | None) -> list[Passage]:
    """What lies directly under a passage in either layer; under None, the chapters."""
    found: dict[str, Passage] = {}
    for edition in book.outlines:
        for child in edition.children(passage_id):
            found.setdefault(child.id, child)
    return list(found.values())


def descendants(book: Book, passage_id: str | None) -> Iterator[Passage]:
    for child in children(book, passage_id):
        yield child
        yield from descendants(book, child.id)


def lineage(book: Book, citation: str) -> list[Passage]:
    """From the chapter down to the passage itself."""
    passage = passage_at(book, citation)
    return [*lineage(book, passage.parent), passage] if passage.parent else [passage]


def defining_rule(book: Book, passage_id: str) -> str | None:
    """The rule that a glossary term stands for, where the plain edition names one."""
    passage = book.plain.get(passage_id) if book.plain else None
    return passage.see if passage and passage.see and passage.see in book else None


def keyword_rules(book: Book) -> list[Passage]:
    """In a book that gives each keyword a rule of its own, those rules."""
    sections = about(book.game).keyword_rules if book.card_set else []
    return [rule for section in sections for rule in children(book, section) if not is_entry(rule)]


def card_chapters(book: Book) -> set[str | None]:
    return {passage_at(book, card).parent for card in book.cards} if book.card_set else set()


@dataclass(frozen=True, slots=True)
class Place:
    """Where a citation stands in its book: all that a rule's page shows around it."""

    citation: str
    chapter: Passage
    section: Passage  # what the page shows, with the citation marked in it
    above: list[Passage]  # from the chapter down to the section's parent
    whole: bool  # if not, the section is too long for a page, and what is under it is only listed
    outline: list[str]  # the sections around it
    previous: str | None
    next: str | None
    label: str  # in view once the headings have scrolled away: a rule, or what holds an entry


def place_of(book: Book, citation: str) -> Place:
    path = lineage(book, citation)
    chapter, passage = path[0], path[-1]
    # A rule that stands alone in its chapter has the chapter for its section.
    widest = 1 if len(path) > 1 and children(book, path[1].id) else 0
    fitting = next((each for each in path[widest:] if _fits(book, each)), None)
    section = fitting or passage
    above = path[: path.index(section)]
    peers = [None, *_peers(book, passage, section), None]
    at = peers.index(passage.id)
    label = passage.parent if passage.parent and is_entry(passage) else citation
    return Place(
        citation=citation,
        chapter=chapter,
        section=section,
        above=above,
        whole=fitting is not None,
        outline=_outline(book, section),
        previous=peers[at - 1],
        next=peers[at + 1],
        label=label,
    )


def _outline(book: Book, section: Passage) -> list[str]:
    ids = [peer.id for peer in children(book, section.parent or section.id)]
    if section.parent is None or len(ids) <= _LONGEST_OUTLINE:
        return ids
    return ids[max(ids.index(section.id) - _ROWS_BEFORE, 0) :][:_LONGEST_OUTLINE]


def _fits(book: Book, section: Passage) -> bool:
    size = 0
    for passage in descendants(book, section.id):
        in_layers = filter(None, (edition.get(passage.id) for edition in book.layers))
        size += _MARKUP_OF_A_PASSAGE + sum(len(wording.text) for wording in in_layers)
        if size > _MOST_ON_A_PAGE:
            return False
    return True


def _peers(book: Book, passage: Passage, section: Passage) -> list[str]:
    """What previous and next walk through: chapters, sections, one rule's entries, or rules."""
    if passage.parent is None or is_entry(passage):
        return [peer.id for peer in children(book, passage.parent)]
    if passage.id == section.id:
        parents = children(book, lineage(book, passage.parent)[-1].parent)
        peers = [peer for parent in parents for peer in children(book, parent.id)]
        return [peer.id for peer in peers if not is_entry(peer)]
    rules = (peer for peer in descendants(book, None) if peer.parent and not is_entry(peer))
    return [rule.id for rule in rules if rule.id == passage.id or _says_something(book, rule)]


def _says_something(book: Book, rule: Passage) -> bool:
    return bool(rule.blocks) or any(map(is_entry, children(book, rule.id)))
