"""Which part of the deck each card is in, and what the heading above it says of its type."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from scenario_dsl.decklists import vocabulary as v
from scenario_dsl.decklists.ambiguities import Ambiguity, Chooser, Option
from scenario_dsl.decklists.layout import is_double_spaced
from scenario_dsl.decklists.report import Remark
from scenario_dsl.decklists.vocabulary import OUT, CardItem, Heading, Item, Terms, Types


class Listing(NamedTuple):
    """A line's card, and the part of the deck that it is in."""

    card: CardItem
    part: str
    #: What its heading says that it is.
    types: Types | None = None
    #: The type of a heading that it may or may not be meant to be under.
    perhaps: Types | None = None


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

    @property
    def has_room(self) -> bool:
        return self.stated is not None and self.count < self.stated


class _Ahead(NamedTuple):
    """What lies between an item and the next heading."""

    copies: int = 0
    #: The copies before the next gap.
    block: int = 0
    heading: Heading | None = None
    #: No later heading goes on with the main deck.
    is_last: bool = True


class Sections:
    """Goes down a list once, and puts each card in a part of the deck."""

    def __init__(self, found: Sequence[Item], terms: Terms, chooser: Chooser) -> None:
        self._terms, self._chooser = terms, chooser
        self.entries: list[Listing] = []
        #: The types that have a heading of their own in the main deck.
        self.headed: set[Types] = set()
        self.notes: list[Remark] = []
        self._counts: Counter[str] = Counter()
        self._asked: Counter[str] = Counter()
        #: The section of the current part, and the one in force, which may lie inside it.
        self._outer = self._inner = _Section(None, terms.main)
        #: The two sections that were in force before a heading that shares its line with cards.
        self._interrupted: tuple[_Section, _Section] | None = None
        self._sections: list[_Section] = []
        self._totals: list[tuple[v.Total, int]] = []
        sides = [item for item in found if terms.side in _parts_named(item)]
        self._has_side = bool(sides)
        self._marks_each_line = sum(isinstance(i, Heading) and i.inline for i in sides) > 1
        self._sort(found)

    def _sort(self, found: Sequence[Item]) -> None:
        least_gap = 2 if is_double_spaced([isinstance(item, CardItem) for item in found]) else 1
        gap, last = 0, None
        for item, ahead in zip(found, _look_ahead(found, self._terms), strict=True):
            if isinstance(item, CardItem):
                shifts = isinstance(last, CardItem) and item.line.indent > last.line.indent + 1
                self._before(item, ahead, after_gap=shifts or gap >= least_gap)
                self._add(item)
            elif isinstance(item, Heading):
                self._open(item, ahead)
            elif isinstance(item, v.Total):
                self._totals.append((item, self._inner.count))
            gap = gap + 1 if isinstance(item, v.Break | v.Total) else 0
            last = item
        self._compare_counts()

    def _add(self, card: CardItem) -> None:
        section = self._inner
        part = next(iter(_parts_named(card)), section.part)
        if part != section.part:
            entry = Listing(card, part)
        else:
            entry = Listing(card, part, section.types, section.perhaps)
            section.count += card.copies
            if section is not self._outer and part == self._outer.part:
                self._outer.count += card.copies
        self._counts[part] += card.copies
        if card.copies:
            self.entries.append(entry)

    def _where(self, item: CardItem | Heading, ahead: _Ahead, *possible: str) -> str:
        """Which part the cards from here on are in: one of `possible` or, remotely, any other."""
        terms = self._terms
        kit = [terms.kit] if ahead.block in terms.kit_sizes else []
        options = [
            Option(_start_of(part), part, part not in possible, label=part)
            for part in dict.fromkeys([*possible, terms.main, terms.side, *kit, OUT])
        ]
        words = item.name if isinstance(item, CardItem) else item.words
        self._asked[words] += 1
        subject = words + (f" ({self._asked[words]})" if self._asked[words] > 1 else "")
        which = f"from “{words}” on" if isinstance(item, CardItem) else f"under “{words}”"
        question = f"Where are the cards {which}?"
        return self._chooser.choose(Ambiguity(question, subject, (item.line.number,), options))

    def _main_if_short(self) -> list[str]:
        """The main deck, as a place for further cards, unless it is already whole."""
        terms = self._terms
        return [terms.main] if self._counts[terms.main] < terms.size else []

    # Headings

    def _open(self, heading: Heading, ahead: _Ahead) -> None:
        terms, label, before = self._terms, heading.label or v.Label(), self._inner
        if self._interrupted and (self._marks_each_line or before.part not in (terms.side, OUT)):
            self._outer, self._inner = self._interrupted
        self._interrupted = (self._outer, self._inner) if heading.inline else None
        follows_a_heading = before.heading and not before.count
        if heading.tentative and follows_a_heading and not _names_a_part(heading, terms):
            return  # A remark between a heading and its cards.
        part = label.part or self._part_under(heading, ahead)
        runs_on = not heading.label and (heading.tentative or not before.count)
        perhaps = (before.types or before.perhaps) if runs_on else None
        self._inner = _Section(heading, part, label.types, perhaps)
        self._sections.append(self._inner)
        if label.part and not label.types:
            self._outer = self._inner
        elif part != self._outer.part and (label.part or part == terms.main):
            self._outer = _Section(None, part)
        if label.types and part == terms.main:
            self.headed.add(label.types)
        if heading.count == 0:  # "Whispers: none" heads nothing.
            if self._inner is self._outer:
                self._outer = _Section(None, terms.main)
            self._inner = self._outer

    def _part_under(self, heading: Heading, ahead: _Ahead) -> str:
        terms, words = self._terms, v.squeezed(heading.words)
        inside = self._outer.part in (terms.side, OUT)
        possible = self._parts_inside(heading) if inside else [terms.main]
        if not ahead.copies:
            return possible[0]
        if heading.label or words in v.GROUPS:
            return self._where(heading, ahead, *possible) if inside else terms.main
        if part := _names_a_part(heading, terms):
            plain = re.search(r"board|\bsb\b", heading.words, re.I)
            return self._where(heading, ahead, part, terms.side, OUT, *([] if plain else possible))
        if inside or words in v.UNCLEAR:
            return self._where(heading, ahead, *possible, terms.side, OUT)
        return self._after_main_cards(heading, ahead)

    def _parts_inside(self, heading: Heading) -> list[str]:
        """A heading under the sideboard's may divide it, or go back to the main deck."""
        outer, main = self._outer, self._terms.main
        if outer.has_room:
            return [outer.part]
        if outer.is_full or not self._counts[main]:
            return [main, outer.part]
        repeated = heading.label and heading.label.types in self.headed
        indented = outer.heading and heading.line.indent > outer.heading.line.indent
        if repeated or indented or self._inner is not outer or not outer.count or not heading.label:
            return [outer.part, *self._main_if_short()]
        return [main, outer.part] if self._main_if_short() else [outer.part, main]

    def _after_main_cards(self, item: CardItem | Heading, ahead: _Ahead) -> str:
        """Many lists mark their sideboard with only a gap, or with a word that we do not know."""
        terms = self._terms
        fits = ahead.copies <= terms.most_in_side
        if fits and ahead.is_last and not self._has_side and self._counts[terms.main]:
            return self._where(item, ahead, *self._main_if_short(), terms.side, terms.main)
        if self._counts[terms.main] == terms.size or (fits and isinstance(item, Heading)):
            return self._where(item, ahead, terms.main)
        return terms.main

    # Cards that no heading of their own comes before

    def _before(self, card: CardItem, ahead: _Ahead, *, after_gap: bool) -> None:
        terms, section = self._terms, self._inner
        if self._interrupted and section.heading and section.heading.line != card.line:
            self._after_inline(card, ahead, self._interrupted, after_gap=after_gap)
        elif _parts_named(card) or section.has_room or (self._interrupted and section.heading):
            return
        elif not self._counts and not section.heading:
            self._go_on_in(self._part_of_first_cards(card, ahead))
        elif section.part == terms.kit:
            self._go_on_in(self._part_after_kit(card, ahead, after_gap=after_gap))
        elif not after_gap or (section.part == terms.main and not section.count):
            return
        elif self._outer.has_room:
            self._go_on_in(section.part)
        elif section.part == terms.main:
            self._go_on_in(self._after_main_cards(card, ahead))
        elif section.count and not self._counts[terms.main] and ahead.copies > terms.most_in_side:
            self._go_on_in(self._where(card, ahead, terms.main))
        else:
            others = [terms.main, terms.side, OUT] if section.is_full else self._main_if_short()
            self._go_on_in(self._where(card, ahead, section.part, *others))

    def _go_on_in(self, part: str) -> None:
        """Carry on in a part after a gap, past which the last heading's type may not hold."""
        section = self._inner
        if part != section.part:
            self._inner = _Section(None, part)
            if part == self._terms.main:
                self._outer = self._inner
        elif section.types and section.count:
            self._inner = _Section(None, part, perhaps=section.types, count=section.count)

    def _after_inline(
        self, card: CardItem, ahead: _Ahead, before: tuple[_Section, _Section], *, after_gap: bool
    ) -> None:
        """The start of "Sideboard: 2 Ogre" may mark one line, or head those below it."""
        terms, inline, self._interrupted = self._terms, self._inner, None
        part = before[1].part
        if inline.part in (terms.side, OUT) and part != inline.part and not _parts_named(card):
            also = [] if self._marks_each_line else [inline.part]
            order = [part, *also] if self._main_if_short() else [*also, part]
            part = self._where(card, ahead, *order)
        elif inline.part == terms.main:
            part = terms.main
        if part != inline.part:
            self._outer, self._inner = before
        self._go_on_in(part)
        if after_gap and part == inline.part == terms.main:
            self._go_on_in(self._after_main_cards(card, ahead))

    def _part_of_first_cards(self, card: CardItem, ahead: _Ahead) -> str:
        terms = self._terms
        if ahead.heading and ahead.heading.label == v.Label(terms.main):
            return self._where(card, ahead, terms.main, OUT)
        if ahead.block in terms.kit_sizes:
            return self._where(card, ahead, terms.main)
        return terms.main

    def _part_after_kit(self, card: CardItem, ahead: _Ahead, *, after_gap: bool) -> str:
        terms, count = self._terms, self._counts[self._terms.kit]
        is_whole = count in terms.kit_sizes
        if not count or (v.squeezed(card.name).endswith(tuple(terms.card_names))):
            return terms.kit
        if after_gap and self._main_if_short():
            possible = [terms.main] if is_whole else [terms.kit, terms.main]
            return self._where(card, ahead, *possible)
        if after_gap:
            return self._where(card, ahead, terms.side, terms.kit, terms.main)
        if is_whole and ahead.block > terms.most_in_side:
            return self._where(card, ahead, terms.main)
        return terms.kit

    # Stated counts

    def _sums_up(self, section: _Section) -> bool:
        """Whether a heading is really a total, such as "Sideboard: 4" at the foot of a list."""
        if not section.types:
            return section.stated == self._counts[section.part]
        cards = (entry.card for entry in self.entries if entry.types == section.types)
        return section.stated == sum(card.copies for card in cards)

    def _compare_counts(self) -> None:
        terms = self._terms
        for section in self._sections:
            if not section.heading or section.stated in (None, section.count):
                continue
            if not section.count and self._sums_up(section):
                continue
            lost = section.part == terms.side and not self._counts[terms.side]
            if lost and not section.count:
                raise section.heading.line.error("This heading has a count, but no cards under it.")
            found = f"the cards under it come to {section.count}"
            self._note(section.heading, f"A heading says {section.stated}, but {found}.")
        main, side = self._counts[terms.main], self._counts[terms.side]
        listed = self._counts.total() - self._counts[OUT]
        sums = {*self._counts.values(), listed, main + side, listed - side}
        sums |= {section.count for section in self._sections}
        for total, above in self._totals:
            if total.count not in {above, *sums}:
                said = f"A total says {total.count}, but no part of the list comes to that."
                self._note(total, said)

    def _note(self, item: Item, text: str) -> None:
        self.notes.append(Remark(text, lines=(item.line.number,)))


def _start_of(part: str) -> str:
    return "the start of " + ("cards that are not in the deck" if part == OUT else f"the {part}")


def _parts_named(item: Item) -> list[str]:
    if isinstance(item, CardItem):
        return [label.part for label in item.labels if label.part]
    return [item.label.part] if isinstance(item, Heading) and item.label and item.label.part else []


def _names_a_part(heading: Heading, terms: Terms) -> str | None:
    return (terms.hinted(heading.words) or v.Label()).part


def _look_ahead(found: Sequence[Item], terms: Terms) -> list[_Ahead]:
    result, ahead = [], _Ahead()
    for item in reversed(found):
        if isinstance(item, CardItem):
            copies = ahead.copies + item.copies
            ahead = ahead._replace(copies=copies, block=ahead.block + item.copies)
        result.append(ahead)
        if isinstance(item, Heading) and not item.tentative:
            goes_on = ahead.copies and _parts_named(item) in ([], [terms.main])
            ahead = _Ahead(heading=item, is_last=ahead.is_last and not goes_on)
        elif not isinstance(item, CardItem):
            ahead = ahead._replace(block=0)
    return result[::-1]
