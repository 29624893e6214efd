"""Which part of the deck each card is in, and what the heading above it says of its type."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import groupby
from typing import NamedTuple

from rules_text.errors import InputError
from scenario_dsl.decklists.lines import Break, Card, Heading, Item, Statement, Total, items
from scenario_dsl.decklists.report import Remark
from scenario_dsl.decklists.terms import Label, Terms, Types, squeezed

_TITLE_WORDS = re.compile(r"\b(?:deck|decklist|list)\b", re.I)


class Entry(NamedTuple):
    card: Card
    part: str
    #: What its heading says that it is.
    types: Types | None = None
    #: The type of a heading that it may or may not be meant to be under.
    perhaps: Types | None = None


@dataclass
class DeckList:
    entries: list[Entry] = field(default_factory=list)
    statements: list[Statement] = field(default_factory=list)
    #: The types that have a heading of their own in the main deck.
    headed: set[Types] = field(default_factory=set)
    notes: list[Remark] = field(default_factory=list)

    def count(self, part: str) -> int:
        return sum(entry.card.copies for entry in self.entries if entry.part == part)


def read(text: str, terms: Terms) -> DeckList:
    found = items(text, terms)
    title = _title(found)
    deck = _Sorter(terms).sort([item for item in found if item is not title])
    cards = [item for item in found if isinstance(item, Card)]
    if not deck.entries:
        raise InputError("There are no cards in this list.", suggestion="Write: 2 Bog Brute")
    if title:
        if deck.count(terms.main) == terms.size - 1 and not _TITLE_WORDS.search(title.name):
            raise _title_or_card(title)
        deck.notes.insert(0, _note(title, f"“{title.name}” was read as a title, not a card."))
    elif deck.count(terms.main) == terms.size + 1 and _could_be_title(found):
        raise _title_or_card(cards[0])
    if asides := [card for card in cards if card.aside and card is not title]:
        said = f"Words in brackets, such as “{asides[0].aside}”, were left out of names."
        deck.notes.append(Remark(said, lines=tuple(card.line.number for card in asides)))
    bare = [card for card in cards if card.count is None and not card.labels and card is not title]
    if 0 < len(bare) * 2 < len(cards):
        said = "A line with no count was read as one card."
        deck.notes.append(Remark(said, lines=tuple(card.line.number for card in bare)))
    return deck


def _could_be_title(found: Sequence[Item]) -> Card | None:
    """A first line with no count, whose words come nowhere else."""
    said = [item for item in found if not isinstance(item, Break)]
    first, rest = said[0] if said else None, said[1:]
    if not isinstance(first, Card) or first.count is not None or first.labels or first.quoted:
        return None
    names = {
        squeezed(item.name) for item in rest if isinstance(item, Card | Statement) and item.name
    }
    return None if squeezed(first.name) in names else first


def _title(found: Sequence[Item]) -> Card | None:
    if not (first := _could_be_title(found)):
        return None
    # Only other bare names in the same run of lines suggest that it is a card like them.
    for item in found[first.line.number :]:
        if not isinstance(item, Card):
            break
        if item.count is None and not item.labels and not _TITLE_WORDS.search(first.name):
            return None
    return first


def _title_or_card(card: Card) -> InputError:
    advice = "Put # before a title, or a count before a card."
    return card.line.error(
        f"Is “{card.name}” a title or a card? The deck's size turns on it.", advice
    )


def _note(item: Item, text: str) -> Remark:
    return Remark(text, lines=(item.line.number,))


@dataclass
class _Section:
    heading: Heading | None
    part: str
    types: Types | None = None
    perhaps: Types | None = None
    count: int = 0

    @property
    def stated(self) -> int | None:
        return self.heading.count if self.heading else None

    @property
    def is_full(self) -> bool:
        return self.stated is not None and self.count >= self.stated


class _Sorter:
    def __init__(self, terms: Terms) -> None:
        self._terms = terms
        self._deck = DeckList()
        self._counts: Counter[str] = Counter()
        #: The heading of a part, and the one in force, which may be a heading inside that part.
        self._outer = self._inner = _Section(None, terms.main)
        self._sections: list[_Section] = []
        self._totals: list[tuple[Total, int]] = []

    def sort(self, found: Sequence[Item]) -> DeckList:
        runs = [list(run) for _, run in groupby(found, lambda item: isinstance(item, Card))]
        # Where every other line is blank, a blank line ends nothing.
        double_spaced = all(len(run) == 1 for run in runs if isinstance(run[0], Card))
        for run in runs:
            _refuse_unknown_heading([item for item in run if isinstance(item, Card)])
        after_break = False
        for item in found:
            if isinstance(item, Card):
                if after_break and self._inner.count:
                    self._after_break(item, double_spaced)
                self._add(item)
            elif isinstance(item, Heading):
                self._open(item)
            elif isinstance(item, Total):
                self._totals.append((item, self._inner.count))
            elif isinstance(item, Statement):
                self._deck.statements.append(item)
            after_break = isinstance(item, Break | Total)
        self._compare_counts()
        return self._deck

    def _add(self, card: Card) -> None:
        section = self._inner
        part = next((label.part for label in card.labels if label.part), section.part)
        if part != section.part:
            entry = Entry(card, part)
        else:
            entry = Entry(card, part, section.types, section.perhaps)
            section.count += card.copies
            if section is not self._outer:
                self._outer.count += card.copies
        self._counts[part] += card.copies
        if card.copies:
            self._deck.entries.append(entry)

    def _open(self, heading: Heading) -> None:
        terms, label = self._terms, heading.label or Label()
        part = label.part or (terms.side if self._is_inside_side(heading) else terms.main)
        self._inner = _Section(heading, part, label.types)
        self._sections.append(self._inner)
        if label.part and not label.types:
            self._outer = self._inner
        elif part != self._outer.part:
            self._outer = _Section(None, part)
        if label.types and part == terms.main:
            self._deck.headed.add(label.types)
        if heading.count == 0:  # "Whispers: none" heads nothing.
            if self._inner is self._outer:
                self._outer = _Section(None, terms.main)
            self._inner = self._outer

    def _is_inside_side(self, heading: Heading) -> bool:
        """A heading under the sideboard's may divide it, or go back to the main deck."""
        side, terms = self._outer, self._terms
        if side.part != terms.side:
            return False
        if self._counts[terms.main] >= terms.size:
            return True
        if side.stated is not None:
            return not side.is_full
        repeated = heading.label and heading.label.types in self._deck.headed
        indented = side.heading and heading.line.indent > side.heading.line.indent
        divided = self._inner is not side and self._counts[terms.main]
        if repeated or indented or divided or (self._counts[terms.main] and not side.count):
            return True
        raise heading.line.error(
            f"Is this heading part of the {terms.side.lower()} or of the {terms.main.lower()}?",
            f"Begin it with “{terms.side}” or “{terms.main}”.",
        )

    def _after_break(self, card: Card, double_spaced: bool) -> None:
        section, terms = self._inner, self._terms
        if not section.is_full and (double_spaced or section.stated is not None):
            return
        if section.part not in (terms.main, terms.side):
            self._outer = self._inner = _Section(None, terms.main)
            said = f"The cards from “{card.name}” on were read as the {terms.main.lower()}."
            self._deck.notes.append(_note(card, said))
        elif section.types:
            self._inner = _Section(None, section.part, perhaps=section.types)

    def _sums_up(self, section: _Section) -> bool:
        """Whether a heading is really a total, such as "Sideboard: 4" at the foot of a list."""
        if not section.types:
            return section.stated == self._counts[section.part]
        cards = (entry.card for entry in self._deck.entries if entry.types == section.types)
        return section.stated == sum(card.copies for card in cards)

    def _compare_counts(self) -> None:
        for section in self._sections:
            if not section.heading or section.stated in (None, section.count):
                continue
            if not section.count and self._sums_up(section):
                continue
            if not section.count and section.part in (self._terms.main, self._terms.side):
                raise section.heading.line.error("This heading has a count, but no cards under it.")
            said = (
                f"A heading says {section.stated}, but the cards under it come to {section.count}."
            )
            self._deck.notes.append(_note(section.heading, said))
        main, side = self._counts[self._terms.main], self._counts[self._terms.side]
        sums = {
            *self._counts.values(),
            self._counts.total(),
            main + side,
            self._counts.total() - side,
        }
        for total, above in self._totals:
            if total.count not in {above, *sums}:
                said = f"A total says {total.count}, but no part of the list comes to that."
                self._deck.notes.append(_note(total, said))


def _refuse_unknown_heading(run: Sequence[Card]) -> None:
    """A line such as "Removal (6)" has a card's form, but may count the cards under it."""
    for place, card in enumerate(run):
        if card.count_is_last and card.copies > 2 and not card.quoted:
            end = next((n for n in range(place + 1, len(run)) if run[n].count_is_last), len(run))
            if run[place + 2 : end] and sum(c.copies for c in run[place + 1 : end]) == card.count:
                advice = "End a heading with a colon, or put a card's count first."
                raise card.line.error(f"Is “{card.name}” a heading or a card?", advice)
