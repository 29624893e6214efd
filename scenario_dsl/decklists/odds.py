"""How likely a line is to be a card, and how likely a heading, a title or a note."""

import re
from collections.abc import Sequence
from enum import IntEnum

from scenario_dsl.decklists import cards
from scenario_dsl.decklists.items import Card, Form, Heading
from scenario_dsl.decklists.layout import Layout
from scenario_dsl.decklists.lines import MONTH, Draft
from scenario_dsl.decklists.terms import GROUPS, UNCLEAR, Label, Terms, squeezed


class Odds(IntEnum):
    NONE = 0
    #: See `Option.remote`.
    REMOTE = 1
    POSSIBLE = 2
    LIKELY = 3


#: The odds that a line is cards, and that it is a heading, a title or a note.
Chances = tuple[Odds, Odds]
CARD: Chances = (Odds.LIKELY, Odds.NONE)
SURELY_CARD: Chances = (Odds.LIKELY, Odds.REMOTE)
PERHAPS_CARD: Chances = (Odds.LIKELY, Odds.POSSIBLE)
PERHAPS_NOT: Chances = (Odds.POSSIBLE, Odds.LIKELY)
SURELY_NOT: Chances = (Odds.REMOTE, Odds.LIKELY)
NO_CARD: Chances = (Odds.NONE, Odds.LIKELY)

_TITLE = re.compile(r"\b(?:deck|list)\b(?! [A-Z][a-z]+$)|decklist|\b20[0-9]{2}\b|@|\bv[0-9]", re.I)
_SORTED_BY = re.compile(r"costs?|drops?|mana|cmc|nekthar", re.I)
#: After a number on the first line, these make a date or a score.
_MONTH_OR_NUMBER = re.compile(rf"{MONTH}$|[0-9]", re.I)
_MOST_WORDS_IN_A_NAME = 6


class CardOrNot:
    def __init__(self, layout: Layout, terms: Terms) -> None:
        self._layout, self._terms = layout, terms

    def of(self, place: int, draft: Draft, found: Sequence[Card]) -> Chances:
        layout, card, heading = self._layout, found[0], draft.heading
        if heading and heading.label:
            return self._of_a_counted_label(place, heading, heading.label)
        if layout.is_about_the_deck(place):
            if layout.is_solid(place):
                return PERHAPS_NOT
            return NO_CARD if layout.is_above_main_heading(place) else SURELY_NOT
        if draft.hedged and layout.is_solid(place):
            return PERHAPS_CARD
        if draft.prefix:
            is_a_note = not layout.is_solid(place) and not self._is_like_a_name(card.name)
            return PERHAPS_CARD if is_a_note else CARD
        if draft.ways[1:] and card.form is Form.FIRST and not layout.lines_before(place):
            return SURELY_CARD if found[1:] else CARD  # "2 Fast 2 Swampy" may be a title.
        if card.marked or (found[1:] and layout.is_solid(place)):
            return SURELY_CARD if card.form is Form.BARE and not card.labels else CARD
        if layout.is_above_the_cards(place) and (chances := self._at_the_top(place, draft)):
            return chances
        if card.form is Form.BARE:
            return self._of_a_bare_name(place, draft)
        return self._of_a_counted_name(place, card, heading)

    def _of_a_counted_label(self, place: int, heading: Heading, label: Label) -> Chances:
        """A line such as "18 Nektheries" may head the cards, or stand for them."""
        adds_up = self._layout.counts_those_below(place, heading.count)
        if label.types and squeezed(heading.words).endswith("s"):
            return NO_CARD if adds_up else SURELY_NOT
        if (heading.count or 0) <= 2:
            return PERHAPS_NOT
        return NO_CARD if adds_up else SURELY_NOT

    def _at_the_top(self, place: int, draft: Draft) -> Chances | None:
        layout = self._layout
        if _TITLE.search(draft.words) or layout.is_above_main_heading(place):
            return NO_CARD
        if layout.usual is Form.CELL:  # A title, or a header row in words that we do not know.
            return SURELY_NOT
        if draft.heading and self.is_a_heading_word(draft.heading.words):
            return None
        if layout.is_set_apart(place) and (layout.has_headed_cards() or not layout.omits_ones):
            return SURELY_NOT
        if not layout.omits_ones:
            return PERHAPS_NOT if draft.ways[0][0][0].form is not Form.LAST else None
        return PERHAPS_CARD if layout.lines_before(place) < 2 else None

    def _of_a_bare_name(self, place: int, draft: Draft) -> Chances:
        layout, words = self._layout, draft.words
        word = draft.heading.words if draft.heading else words
        if squeezed(word) in GROUPS or self._terms.misspelt(word):
            if not layout.heads_cards(place) or layout.is_in_a_headed_run_of_names(place):
                return PERHAPS_NOT
            return NO_CARD if squeezed(word) in GROUPS and word.lower()[-1] == "s" else SURELY_NOT
        if re.search(r"(?:side|maybe) ?board", words, re.I):
            return NO_CARD
        if layout.is_solid(place):
            if not layout.lines_before(place) and layout.begins_a_block(place):
                return PERHAPS_CARD if layout.is_set_apart(place) else SURELY_CARD  # A namesake.
            return CARD if layout.usual is not Form.BARE or word[-1] != "s" else SURELY_CARD
        if len(words.split()) > _MOST_WORDS_IN_A_NAME and len(draft.ways[0]) == 1:
            return SURELY_NOT
        if squeezed(word) in UNCLEAR and layout.begins_a_block(place) and layout.heads_cards(place):
            return SURELY_NOT
        if (
            layout.is_below_the_cards(place)
            and layout.is_set_apart(place)
            and not layout.omits_ones
        ):
            return SURELY_NOT if layout.writes_ones else PERHAPS_NOT
        if not self._is_like_a_name(words) or draft.hedged or squeezed(word) in UNCLEAR:
            return PERHAPS_NOT
        if layout.is_in_a_headed_run_of_names(place):
            return SURELY_CARD
        could_head = layout.heads_cards(place) and re.fullmatch(r"\w+s", word)
        if layout.omits_ones and not could_head and not layout.begins_a_block(place):
            return SURELY_CARD
        return PERHAPS_NOT if could_head else PERHAPS_CARD

    def _of_a_counted_name(self, place: int, card: Card, heading: Heading | None) -> Chances:
        layout = self._layout
        habitual = card.form in (layout.usual, Form.FIRST, Form.TIMES)
        adds_up = layout.counts_those_below(place, card.copies)
        if heading and self.is_a_heading_word(heading.words):
            if habitual and card.copies <= 2:
                return SURELY_CARD if adds_up and card.name.endswith("s") else CARD
            if adds_up or (layout.heads_cards(place) and not habitual):
                return SURELY_NOT
            return PERHAPS_CARD
        if card.copies > cards.MAX_COUNT and _TITLE.search(card.line.typed):
            return NO_CARD
        if not habitual:
            if adds_up and card.copies > 2 and layout.counts_its_block(place, card.copies):
                return SURELY_NOT
            return PERHAPS_CARD if adds_up or card.form is not Form.LAST else SURELY_CARD
        name = card.name.partition(" - ")[0]
        if layout.is_chat(name) or (adds_up and not GROUPS.isdisjoint(name.lower().split())):
            return PERHAPS_CARD
        is_a_word = card.form is Form.FIRST and " " not in name and layout.lacks_its_capitals(name)
        if is_a_word or _SORTED_BY.fullmatch(name):  # "2 blanks", "2 drops"
            return PERHAPS_CARD
        if not layout.lines_before(place) and _MONTH_OR_NUMBER.match(name):
            return PERHAPS_CARD
        like_a_title = layout.is_set_apart(place) or card.copies > 2 or _TITLE.search(name)
        if like_a_title and not layout.lines_before(place):  # "4 Colour Swamp"
            return SURELY_CARD
        could_head = adds_up or card.form is not Form.FIRST or name.endswith("s")
        return SURELY_CARD if could_head and card.copies > 2 else CARD

    def is_a_heading_word(self, words: str) -> bool:
        return squeezed(words) in GROUPS | UNCLEAR or self._terms.misspelt(words) is not None

    def _is_like_a_name(self, words: str) -> bool:
        """Like this list's names, that is."""
        layout = self._layout
        return not (
            layout.is_chat(words)
            or re.search(r"[:=!]|\.$|^\W", words)
            or (words.islower() and not layout.is_lower_case)
            or (words.isupper() and not layout.is_upper_case)
            or (self._terms.hinted(words) and words.lower().endswith("s"))
        )
