"""One game's rulebook in both layers of text."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property
from hashlib import sha256

from rules_text.citations import holder, normalise, spelling
from rules_text.model import Edition, Passage
from rules_text.references import cited_ids


@dataclass(frozen=True, eq=False)
class Book:
    """Never changes, so threads may share it; after an import the shelf hands out a new one."""

    game: str
    title: str
    plain: Edition | None
    official: Edition | None
    aliases: Mapping[str, str] = field(default_factory=dict)  # a title the text cites, to its id
    is_itemised: bool = False  # only headings are numbered, so each step or bullet is a rule
    scope: str = ""  # what a reader should know of the book as a whole

    @cached_property
    def _layers(self) -> tuple[Edition, ...]:
        return tuple(edition for edition in (self.official, self.plain) if edition)

    @property
    def leading(self) -> Edition:
        """The official text once it is imported, else the plain edition."""
        return self._layers[0]

    @cached_property
    def version(self) -> str:
        """Changes whenever either layer does; safe in a file name."""
        return sha256(repr(self._layers).encode()).hexdigest()[:16]

    def __contains__(self, citation: str) -> bool:
        return any(citation in edition for edition in self._layers)

    def passage(self, passage_id: str) -> Passage | None:
        """The passage in the leading layer or, if only the other has it, in that one."""
        return next(filter(None, (edition.get(passage_id) for edition in self._layers)), None)

    def find(self, typed: str) -> str | None:
        """The id of the passage or step that a typed citation names, if either layer has it."""
        citation = normalise(typed)
        if citation in self:
            return citation
        rule = holder(citation)
        respelt = self._by_spelling.get(spelling(rule), rule) + citation[len(rule) :]
        return respelt if respelt in self else None

    @cached_property
    def _by_spelling(self) -> dict[str, str]:
        ids = (passage.id for edition in self._layers for passage in edition.passages)
        return {spelling(each): each for each in ids if each[0].isdigit() and "(" not in each}

    @cached_property
    def is_dashed(self) -> bool:
        """Whether rules are numbered 1-2-3."""
        return any("-" in rule.id for rule in self.leading.rules())

    def title_of(self, citation: str) -> str:
        """Our title, else the official one, else "". A step without one has its rule's."""
        if self.plain and (item := self.plain.item(citation)) and item.title:
            return item.title
        for passage_id in (citation, holder(citation)):
            for edition in reversed(self._layers):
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
            (passage.id, target)
            for passage in self.leading.passages
            for target in cited_ids(passage.text, self, passage.id)
            if passage.id not in (target, holder(target))
        ]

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
