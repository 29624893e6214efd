"""A list's habits, and where each line stands in it: the evidence for what a line is."""

import re
from collections import Counter
from collections.abc import Collection, Sequence
from itertools import accumulate, groupby, pairwise

from scenario_dsl.decklists import vocabulary as v
from scenario_dsl.decklists.lines import Scanned
from scenario_dsl.decklists.vocabulary import CardItem, Heading, Style, squeezed

#: No heading counts more lines than this.
_REACH = 100
#: Words that mark a line as a message. A card's name would give them a capital.
_CHAT = re.compile(
    r"\b(?:I(?= [a-z])|[Mm]y|me|you|is|are|was|it|this|that|here|need|needs|needed|more|still"
    r"|or|also|plus|by|vs|wins?|loss(?:es)?|slots?|cards?|others?|TBD|tbd"
    r"|[Pp]lease|[Pp]ls|[Tt]hanks?|[Tt]hx)\b"
)


def is_double_spaced(is_card: Sequence[bool]) -> bool:
    """Where nearly every card is on its own between blank lines, a blank line ends nothing."""
    return sum(map(all, pairwise(is_card))) * 5 < sum(is_card) - 2


class ListLayout:
    """A `place` is an index into the scanned lines. A block is a run of lines with cards."""

    def __init__(self, lines: Sequence[Scanned], terms: v.Terms, known: Collection[str]) -> None:
        self._lines, self._terms = lines, terms
        self._cards = [_first_cards(scanned) for scanned in lines]
        every = [card for found in self._cards for card in found]
        self.usual = _usual_style(every)
        self.is_lower_case = sum(card.name.islower() for card in every) * 2 > len(every)
        self._with_capitals = {squeezed(card.name) for card in every if not card.name.islower()}
        self.is_upper_case = sum(card.name.isupper() for card in every) * 2 > len(every)
        self._has_chatty_names = sum(bool(_CHAT.search(c.name)) for c in every) > len(every) / 4 + 2
        self._sure_cards = self._find_sure_cards(every, known)
        self._double_spaced = is_double_spaced([bool(found) for found in self._cards])
        self._blocks = self._blocks_by_line()
        self._body = next((n for n in range(len(lines)) if self._begins_body(n)), len(lines))
        self._last_sure_card = max(
            (n for n, is_sure in enumerate(self._sure_cards) if is_sure), default=0
        )
        self._about = self._lines_about_the_deck()
        self.writes_ones = any(c.copies == 1 and c.style is self.usual for c in every)
        self.omits_ones = self._omits_ones(every)

    def is_chat(self, words: str) -> bool:
        return not self._has_chatty_names and bool(_CHAT.search(words))

    def lacks_its_capitals(self, name: str) -> bool:
        return not self.is_lower_case and squeezed(name) not in self._with_capitals

    def is_sure_card(self, place: int) -> bool:
        """The line has a count in its usual place, or a name that is known to be a card's."""
        return self._sure_cards[place]

    def is_about_the_deck(self, place: int) -> bool:
        return place in self._about

    def is_above_the_cards(self, place: int) -> bool:
        return place < self._body

    def is_above_main_heading(self, place: int) -> bool:
        return place < self._body and self._label(self._body) == v.Label(self._terms.main)

    def is_set_apart(self, place: int) -> bool:
        """The line is in a short block that has no sure card but itself."""
        block = self._blocks[place]
        return len(block) < (5 if self.omits_ones else 15) and not any(
            self._sure_cards[n] for n in block if n != place
        )

    def has_headed_cards(self) -> bool:
        return self._label(self._body) is not None

    def is_below_the_cards(self, place: int) -> bool:
        return place > self._last_sure_card and not self._heading_above(self._blocks[place][0])

    def lines_before(self, place: int) -> int:
        return sum(bool(self._cards[n]) for n in range(min(place, _REACH)))

    def begins_a_block(self, place: int) -> bool:
        """The line is the first of its block, which follows a gap and not a heading."""
        start = self._blocks[place][0]
        return start == place and not self._heading_above(place)

    def is_in_a_headed_run_of_names(self, place: int) -> bool:
        """As in "Whispers" over three bare names, or under a count that needs it to be a card."""
        block = self._blocks[place]
        if not (heading := self._heading_above(block[0])):
            return False
        if heading.count is not None:
            return heading.count == sum(self._copies(n) for n in block)
        found = [card for n in block for card in self._cards[n]]
        singles = place == block[0] and all(card.copies == 1 for card in found)
        return len(block) < 5 and (singles or all(card.style is Style.BARE for card in found))

    def heads_cards(self, place: int) -> bool:
        return bool(self._below(place))

    def counts_those_below(self, place: int, count: int | None) -> bool:
        return any(count == total for total in accumulate(map(self._copies, self._below(place))))

    def counts_its_block(self, place: int, count: int | None) -> bool:
        rest = [n for n in self._blocks[place] if n > place]
        return self._blocks[place][0] == place and count == sum(map(self._copies, rest))

    def follows_an_empty_heading(self, place: int) -> bool:
        above = self._lines[place - 1].fixed if place else None
        return isinstance(above, Heading) and bool(above.count)

    def _copies(self, place: int) -> int:
        return sum(card.copies for card in self._cards[place])

    def _below(self, place: int) -> list[int]:
        found = []
        for n in range(place + 1, min(place + _REACH, len(self._lines))):
            if self._label(n):
                break
            if self._cards[n]:
                found.append(n)
        return found

    def _label(self, place: int) -> v.Label | None:
        if place == len(self._lines):
            return None
        scanned = self._lines[place]
        heading = scanned.fixed if isinstance(scanned.fixed, Heading) else scanned.heading
        return heading.label if heading else None

    def _heading_above(self, place: int) -> Heading | None:
        above = (self._lines[n] for n in reversed(range(max(place - 3, 0), place)))
        scanned = next((scanned for scanned in above if scanned.words), None)
        heading = (scanned.fixed or scanned.heading) if scanned else None
        return heading if isinstance(heading, Heading) and heading.label else None

    def _begins_body(self, place: int) -> bool:
        return self._sure_cards[place] or self._label(place) is not None

    def _find_sure_cards(self, every: Sequence[CardItem], known: Collection[str]) -> list[bool]:
        sure = {self.usual, Style.FIRST, Style.TIMES, Style.CELL} - {Style.BARE}
        names = {*known, *(squeezed(card.name) for card in every if card.style in sure)}
        # A heading may come twice too, but not on two lines running.
        runs = Counter(squeezed(card.name) for card in every)
        if self.usual is Style.BARE:
            names |= {name for name, times in runs.items() if times > 1}
        names |= {squeezed(a.name) for a, b in pairwise(every) if a.name.lower() == b.name.lower()}
        kit_names = tuple(self._terms.card_names)

        def is_sure(found: Sequence[CardItem]) -> bool:
            if not found or any(card.copies >= 1000 for card in found):
                return False
            card, name = found[0], squeezed(found[0].name)
            return card.marked or card.style in sure or name in names or name.endswith(kit_names)

        return list(map(is_sure, self._cards))

    def _blocks_by_line(self) -> dict[int, list[int]]:
        places = [
            n
            for n, scanned in enumerate(self._lines)
            if scanned.words or not (self._double_spaced and isinstance(scanned.fixed, v.Break))
        ]
        runs = [list(run) for _, run in groupby(places, lambda n: bool(self._cards[n]))]
        return {place: run for run in runs for place in run}

    def _lines_about_the_deck(self) -> set[int]:
        """The lines under "Notes" or "About", up to a gap, a heading or a run of sure cards."""
        found: set[int] = set()
        for place, scanned in enumerate(self._lines):
            if squeezed(scanned.words.strip("[]#=* ")) in v.ABOUT:
                found.add(place)
                for n in range(place + 1, min(place + _REACH, len(self._lines))):
                    run = self._sure_cards[n : n + 3]
                    if not self._lines[n].words or self._label(n) or sum(run) == 3:
                        break
                    found.add(n)
        return found

    def _omits_ones(self, every: Sequence[CardItem]) -> bool:
        """Whether the list gives single copies as bare names, by habit."""
        if self.usual is Style.BARE:
            return True
        ones = [card for card in every if card.copies == 1 and card.line.number > self._body]
        return sum(map(_is_plain_name, ones)) >= 3 and all(c.style is Style.BARE for c in ones)


def _first_cards(scanned: Scanned) -> list[CardItem]:
    if scanned.row:
        return v.cards_of(scanned.row.options[0].value)
    if scanned.fixed or (scanned.heading and scanned.heading.label):
        return []
    return [styles[0] for styles in scanned.divisions[0]]


def _usual_style(every: Sequence[CardItem]) -> Style:
    styles = Counter(card.style for card in every)
    bare = styles.pop(Style.BARE, 0)
    # "Unit 7" and "Unit 8" are two names, where "Ogre 2" and "Imp 2" are two counts.
    for style in (Style.LOOSE, Style.SPELT):
        if len({card.name for card in every if card.style is style}) * 2 < max(styles[style], 5):
            del styles[style]
    style, times = styles.most_common(1)[0] if styles else (Style.BARE, 0)
    return style if times * 3 > bare else Style.BARE


def _is_plain_name(card: CardItem) -> bool:
    return not re.fullmatch(r"\w+s", card.name)
