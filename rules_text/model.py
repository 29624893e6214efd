"""The shape of a rulebook, the same for both layers of text."""

from collections.abc import Iterator
from dataclasses import dataclass
from enum import StrEnum
from functools import cached_property

from rules_text.citations import holder


class Layer(StrEnum):
    PLAIN = "plain"
    OFFICIAL = "official"


class Kind(StrEnum):
    CHAPTER = "chapter"
    RULE = "rule"  # anything with a number of its own, a bare heading included
    KEYWORD = "keyword"
    TERM = "term"
    GLOSSARY = "glossary"


class Style(StrEnum):
    PARAGRAPH = "paragraph"
    BULLET = "bullet"
    STEP = "step"
    EXAMPLE = "example"
    SUBHEAD = "subhead"


@dataclass(frozen=True, slots=True)
class Block:
    style: Style
    text: str
    number: int | None = None  # a step's, by which it is cited


@dataclass(frozen=True, slots=True)
class Passage:
    """Anything with an id: a chapter, a numbered rule, or an entry inside one."""

    id: str
    parent: str | None
    kind: Kind
    title: str
    blocks: tuple[Block, ...] = ()
    # Only a plain-language edition has the rest.
    asks: tuple[str, ...] = ()  # how players would search for it
    see: str | None = None  # the rule that defines a glossary term
    restates: str | None = None  # the main statement of the same rule
    inert: str | None = None  # why an engine has nothing to execute here

    @property
    def text(self) -> str:
        return "\n".join(
            block.text if block.number is None else f"{block.number}. {block.text}"
            for block in self.blocks
        )


@dataclass(frozen=True)
class Edition:
    """One wording of one document, with its passages in the book's order."""

    label: str
    layer: Layer
    passages: tuple[Passage, ...]
    title: str = ""  # the publisher's, if the file has one
    date: str = ""  # the book's own, in ISO form
    version: str = ""  # the book's own, such as 1.2

    @cached_property
    def _by_id(self) -> dict[str, Passage]:
        return {passage.id: passage for passage in self.passages}

    @cached_property
    def _by_parent(self) -> dict[str | None, list[Passage]]:
        children: dict[str | None, list[Passage]] = {}
        for passage in self.passages:
            children.setdefault(passage.parent, []).append(passage)
        return children

    def get(self, passage_id: str) -> Passage | None:
        return self._by_id.get(passage_id)

    def step(self, citation: str) -> Block | None:
        """The step that is cited. A number that two lists of one passage share names neither."""
        passage = self.get(holder(citation))
        blocks = passage.blocks if passage else ()
        steps = (block for block in blocks if block.number is not None)
        cited = [step for step in steps if citation == f"{holder(citation)}({step.number})"]
        return cited[0] if len(cited) == 1 else None

    def __contains__(self, citation: str) -> bool:
        return citation in self._by_id or self.step(citation) is not None

    def children(self, passage_id: str | None) -> list[Passage]:
        """What lies directly under a passage; under None, the chapters."""
        return self._by_parent.get(passage_id, [])

    def rules(self) -> Iterator[Passage]:
        return (passage for passage in self.passages if passage.kind is Kind.RULE)

    def citations(self) -> Iterator[str]:
        """The id of every rule, step and entry."""
        for passage in self.passages:
            if passage.kind is not Kind.CHAPTER:
                yield passage.id
                yield from (f"{passage.id}({b.number})" for b in passage.blocks if b.number)
