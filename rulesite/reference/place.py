"""Where a citation stands in its book: all that a rule's page shows around it."""

from dataclasses import dataclass

from rules_text.model.book import Book
from rules_text.model.passages import Passage
from rulesite.reference.lookup import children, descendants, is_entry, layers, lineage

# In characters. It keeps a page well under 60 kB compressed, whatever the size of the book.
_MOST_ON_A_PAGE = 110_000
_MARKUP_OF_A_PASSAGE = 120
_LONGEST_OUTLINE = 40
_ROWS_BEFORE = 5  # in an outline that is cut short, so that the section is in view


@dataclass(frozen=True, slots=True)
class Place:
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
    fitting = next((holder for holder in path[widest:] if _fits(book, holder)), None)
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
        in_layers = filter(None, (edition.get(passage.id) for edition in layers(book)))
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
