"""One game's rulebook in both layers of text."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from hashlib import sha256

from rules_text.model.citations import (
    DIVISION,
    as_id,
    card_id,
    holder,
    normalise,
    other_form,
    spelling,
)
from rules_text.model.passages import Edition, Kind, Layer, Passage
from rules_text.model.references import Names, cited_ids

PRINCIPLES = "principles"  # our own chapter, which states once what many notes repeat


@dataclass(frozen=True, eq=False)
class Book:
    """Never changes, so threads may share it; after an import `Rulebooks` hands out a new one."""

    game: str
    title: str
    plain: Edition | None
    official: Edition | None
    aliases: Mapping[str, str] = field(default_factory=dict)  # a title the text cites, to its id
    is_itemised: bool = False  # only headings are numbered, so each step or bullet is a rule
    scope: str = ""  # what a reader should know of the book as a whole
    owner: str = ""  # if it is known
    card_set: str = ""  # the set whose cards it has
    release_notes: Edition | None = None  # that set's official text, imported apart from the rules

    @cached_property
    def layers(self) -> tuple[Edition, ...]:
        """The official texts, then ours: the order in which they are always shown."""
        return tuple(filter(None, (self.official, self._notes, self.plain)))

    @cached_property
    def outlines(self) -> tuple[Edition, ...]:
        """The same, in the order that keeps the rules ahead of the cards."""
        return tuple(filter(None, (self.official, self.plain, self._notes)))

    @cached_property
    def _notes(self) -> Edition | None:
        """The release notes, with each card under our chapter for it, so that it has one place."""
        if not (self.release_notes and self.plain):
            return self.release_notes
        chapters = {card.id: card.parent for card in self.plain.cards()}
        moved = [
            replace(p, parent=chapters.get(p.id, p.parent)) for p in self.release_notes.passages
        ]
        filled = {passage.parent for passage in moved}
        kept = (
            p for p in moved if p.parent or p.blocks or (p.id in filled and p.id not in self.plain)
        )
        return replace(self.release_notes, passages=tuple(kept))

    def official_at(self, citation: str) -> Edition | None:
        """The imported document that a citation belongs to, even if this edition lacks it."""
        if self._notes and citation in self._notes:
            return self._notes
        passage = self.passage(holder(citation))
        if not (self.card_set and passage):
            return self.official
        if passage.id == PRINCIPLES:
            return None
        has_cards = self.plain and any(p.kind is Kind.CARD for p in self.plain.children(passage.id))
        return self._notes if passage.kind is Kind.CARD or has_cards else self.official

    @property
    def has_official(self) -> bool:
        """Whether any document is imported, so that our wording must be named where it stands."""
        return bool(self.official or self.release_notes)

    def edition_at(self, layer: Layer, citation: str) -> Edition | None:
        return self.plain if layer is Layer.PLAIN else self.official_at(citation)

    @cached_property
    def cards(self) -> dict[str, str]:
        """Each card's name, by its id, in the book's order."""
        cards = (card for edition in self.outlines for card in edition.cards())
        return {card.id: self.title_of(card.id) for card in cards}

    def card_of(self, citation: str) -> str | None:
        """The card that is cited, or whose note is."""
        return holder(citation) if holder(citation) in self.cards else None

    def notes_of(self, card: str) -> list[str]:
        in_layers = filter(None, (edition.get(card) for edition in self.layers))
        return list(dict.fromkeys(note for each in in_layers for note, _ in each.steps()))

    @cached_property
    def names(self) -> Names:
        """What the text may refer to without a number."""
        return Names({**{name: id_ for id_, name in self.cards.items()}, **self.aliases})

    @property
    def leading(self) -> Edition:
        """The official rules once they are imported, else the plain edition."""
        return self.outlines[0]

    @cached_property
    def version(self) -> str:
        """Changes whenever either layer does; safe in a file name."""
        return sha256(repr(self.layers).encode()).hexdigest()[:16]

    def __contains__(self, citation: str) -> bool:
        return any(citation in edition for edition in self.layers)

    def passage(self, passage_id: str) -> Passage | None:
        """The passage in the leading layer or, if only the other has it, in that one."""
        return next(filter(None, (edition.get(passage_id) for edition in self.layers)), None)

    def find(self, typed: str) -> str | None:
        """The id of the passage or step that a typed citation names, if either layer has it."""
        citation = normalise(typed)
        if citation in self:
            return citation
        rule = holder(citation)
        known = self._by_spelling.get(spelling(rule)) or self.card_names.get(card_id(rule), rule)
        respelt = known + citation[len(rule) :]
        return next((form for form in (respelt, other_form(respelt)) if form in self), None)

    @cached_property
    def card_names(self) -> dict[str, str]:
        """The card under each of its names, written as an id is."""
        others = {card_id(name): id_ for name, id_ in self.aliases.items() if id_ in self.cards}
        return {id_: id_ for id_ in self.cards} | others

    @cached_property
    def _by_spelling(self) -> dict[str, str]:
        ids = (passage.id for edition in self.layers for passage in edition.passages)
        return {spelling(each): each for each in ids if each[0].isdigit() and "(" not in each}

    @cached_property
    def is_dashed(self) -> bool:
        """Whether rules are numbered 1-2-3."""
        return any("-" in rule.id for rule in self.leading.rules())

    @cached_property
    def is_divided(self) -> bool:
        """Whether it has parts whose numbers start again. Only their titles keep their numbers."""
        tops = ((top.id, DIVISION.match(top.title)) for top in self.leading.children(None))
        return any(found and as_id(found["number"]) == top for top, found in tops)

    def title_of(self, citation: str) -> str:
        """Our title, else the official one, else "". A step without one has its rule's."""
        if self.plain and (item := self.plain.item(citation)) and item.title:
            return item.title
        for passage_id in (citation, holder(citation)):
            for edition in reversed(self.layers):
                if (passage := edition.get(passage_id)) and passage.title:
                    return passage.title
        return ""

    def cites(self, citation: str) -> list[str]:
        """What a passage, with its steps and entries, refers to in the leading text."""
        return list(self._cites.get(citation, ()))

    def cited_by(self, citation: str) -> list[str]:
        """The passages that refer to this one, or to a step or entry of it, in the book's order."""
        return list(self._cited_by.get(citation, ()))

    @cached_property
    def _links(self) -> list[tuple[str, str]]:
        return [
            (source, target)
            for source, text in self._citing_texts()
            for target in cited_ids(text, self, source)
            if (self.card_of(source) or source) not in (target, holder(target))
        ]

    def _citing_texts(self) -> Iterator[tuple[str, str]]:
        """A note cites on its own, and in both layers: only ours gives its rules."""
        for passage in self.leading.passages:
            if passage.kind is not Kind.CARD and passage.parent != PRINCIPLES:
                yield passage.id, passage.text
        for principle in self.plain.children(PRINCIPLES) if self.plain else ():
            yield principle.id, principle.text
        for edition in reversed(self.layers):
            for card in edition.cards():
                yield card.id, "\n".join(b.text for b in card.blocks if b.number is None)
                yield from ((note, edition.step_text(note)) for note, _ in card.steps())
                yield from ((note.id, note.restates) for note in card.items if note.restates)

    @cached_property
    def _cites(self) -> dict[str, dict[str, None]]:
        return _grouped(self._links)

    @cached_property
    def _cited_by(self) -> dict[str, dict[str, None]]:
        return _grouped([(target, source) for source, target in self._links])


def _grouped(pairs: list[tuple[str, str]]) -> dict[str, dict[str, None]]:
    """Each pair's second id, once and in order, under its first and the rule that holds that."""
    groups: dict[str, dict[str, None]] = {}
    for key, value in pairs:
        for owner in {key, holder(key)} - {value}:
            groups.setdefault(owner, {})[value] = None
    return groups
