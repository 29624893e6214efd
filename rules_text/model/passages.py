"""The shape of a rulebook, the same for both layers of text."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from enum import StrEnum
from functools import cached_property

from rules_text.model.citations import holder


class Layer(StrEnum):
    PLAIN = "plain"
    OFFICIAL = "official"


class Kind(StrEnum):
    CHAPTER = "chapter"
    RULE = "rule"  # anything with a number of its own, a bare heading included
    KEYWORD = "keyword"
    TERM = "term"
    GLOSSARY = "glossary"
    CARD = "card"  # an entry of a set's release notes; its steps are its notes
    NOTE = "note"  # only ever made by `Edition.part`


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
    number: int | None = None  # a step's; a bullet's too, in a book that numbers only headings
    depth: int = 0  # above 0, it belongs to the nearest block before it that is less deep

    @property
    def cited_as(self) -> int | None:
        """The number by which it is cited. A nested list's numbers are only shown."""
        return None if self.depth else self.number

    @property
    def line(self) -> str:
        """As plain text. A bullet's number is ours, so it is no part of the wording."""
        is_step = self.number is not None and self.style is not Style.BULLET
        return f"{self.number}. {self.text}" if is_step else self.text


def grouped(blocks: Sequence[Block]) -> list[tuple[Block, list[Block]]]:
    """Each outermost block, with all that is nested under it."""
    groups: list[tuple[Block, list[Block]]] = []
    for block in blocks:
        if groups and block.depth > groups[-1][0].depth:
            groups[-1][1].append(block)
        else:
            groups.append((block, []))
    return groups


@dataclass(frozen=True, slots=True)
class Item:
    """What a plain-language edition adds to one step or bullet."""

    id: str
    title: str = ""
    asks: tuple[str, ...] = ()
    restates: str | None = None
    inert: str | None = None
    mistaken: str | None = None  # why a card's note cannot be followed as it is published
    flags: tuple[str, ...] = ()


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
    items: tuple[Item, ...] = ()
    flags: tuple[str, ...] = ()  # faults in the published text, which are shown and not mended

    @property
    def text(self) -> str:
        return "\n".join(block.line for block in self.blocks)

    def steps(self) -> Iterator[tuple[str, tuple[Block, ...]]]:
        """Each step or bullet that can be cited: its id, and it with what is nested under it."""
        for block, under in grouped(self.blocks):
            if block.cited_as is not None:
                yield f"{self.id}({block.cited_as})", (block, *under)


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
        return next(iter(self.step_blocks(citation)), None)

    def step_blocks(self, citation: str) -> tuple[Block, ...]:
        """The step or bullet that is cited, then what is nested under it."""
        passage = self.get(holder(citation))
        steps = passage.steps() if passage else ()
        cited = [blocks for step, blocks in steps if step == citation]
        return cited[0] if len(cited) == 1 else ()

    def step_text(self, citation: str) -> str:
        """Without its own number. Empty if there is no such step."""
        blocks = self.step_blocks(citation)
        return "\n".join(block.line if block.depth else block.text for block in blocks)

    def part(self, citation: str) -> Passage | None:
        """A passage, or a step or bullet as if it were a rule under its section."""
        if passage := self.get(citation):
            return passage
        if not (blocks := self.step_blocks(citation)):
            return None
        item = self.item(citation) or Item(citation)
        kind = Kind.NOTE if self._by_id[holder(citation)].kind is Kind.CARD else Kind.RULE
        said = Passage(citation, holder(citation), kind, item.title, blocks, item.asks)
        return replace(said, restates=item.restates, inert=item.inert, flags=item.flags)

    def item(self, citation: str) -> Item | None:
        passage = self.get(holder(citation))
        return next((i for i in passage.items if i.id == citation), None) if passage else None

    def __contains__(self, citation: str) -> bool:
        return citation in self._by_id or self.step(citation) is not None

    def children(self, passage_id: str | None) -> list[Passage]:
        """What lies directly under a passage; under None, the chapters."""
        return self._by_parent.get(passage_id, [])

    def rules(self) -> Iterator[Passage]:
        return (passage for passage in self.passages if passage.kind is Kind.RULE)

    def cards(self) -> Iterator[Passage]:
        return (passage for passage in self.passages if passage.kind is Kind.CARD)

    def citations(self) -> Iterator[str]:
        """The id of every rule, step and entry."""
        for passage in self.passages:
            if passage.kind is not Kind.CHAPTER:
                yield passage.id
                yield from (f"{passage.id}({b.cited_as})" for b in passage.blocks if b.cited_as)
