"""Where a citation stands in its book: all that a rule's page shows around it."""

from dataclasses import dataclass

from rules_text.book import Book
from rules_text.model import Passage
from rulesite._lookup import children, descendants, is_entry, lineage


@dataclass(frozen=True, slots=True)
class Place:
    citation: str
    chapter: Passage
    section: Passage  # shown whole, with the citation marked in it
    previous: str | None
    next: str | None
    label: str  # in view once the headings have scrolled away: a rule, or what holds an entry


def place_of(book: Book, citation: str) -> Place:
    path = lineage(book, citation)
    chapter, passage = path[0], path[-1]
    # A rule that stands alone in its chapter has the chapter for its section.
    section = path[1] if len(path) > 1 and children(book, path[1].id) else chapter
    peers = [None, *_peers(book, passage, section), None]
    at = peers.index(passage.id)
    label = passage.parent if passage.parent and is_entry(passage) else citation
    return Place(citation, chapter, section, peers[at - 1], peers[at + 1], label)


def _peers(book: Book, passage: Passage, section: Passage) -> list[str]:
    """What previous and next walk through: chapters, sections, one rule's entries, or rules."""
    if passage.parent is None or is_entry(passage):
        return [peer.id for peer in children(book, passage.parent)]
    if passage.id == section.id:
        chapters = children(book, None)
        peers = [peer for chapter in chapters for peer in children(book, chapter.id)]
        return [peer.id for peer in peers if not is_entry(peer)]
    rules = (peer for peer in descendants(book, None) if peer.parent and not is_entry(peer))
    return [rule.id for rule in rules if rule.id == passage.id or _says_something(book, rule)]


def _says_something(book: Book, rule: Passage) -> bool:
    return bool(rule.blocks) or any(map(is_entry, children(book, rule.id)))
