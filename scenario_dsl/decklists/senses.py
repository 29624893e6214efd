"""Which of each line's senses are likely, going by the lines around it and the list's habits."""

import re
from collections.abc import Collection, Iterator, Sequence
from dataclasses import replace
from enum import IntEnum

from scenario_dsl.decklists import cards
from scenario_dsl.decklists.doubts import Doubt, Option
from scenario_dsl.decklists.items import Break, Card, Form, Heading, Sense, Total, cards_of
from scenario_dsl.decklists.layout import Layout
from scenario_dsl.decklists.lines import MONTH, Draft
from scenario_dsl.decklists.terms import GROUPS, UNCLEAR, Label, Terms, squeezed


class Odds(IntEnum):
    NONE = 0
    #: See `Option.remote`.
    REMOTE = 1
    POSSIBLE = 2
    LIKELY = 3


Weighed = tuple[Sense, Odds]
#: The odds that a line is cards, and that it is a heading, a title or a note.
Chances = tuple[Odds, Odds]
CARD: Chances = (Odds.LIKELY, Odds.NONE)
SURELY_CARD: Chances = (Odds.LIKELY, Odds.REMOTE)
PERHAPS_CARD: Chances = (Odds.LIKELY, Odds.POSSIBLE)
PERHAPS_NOT: Chances = (Odds.POSSIBLE, Odds.LIKELY)
SURELY_NOT: Chances = (Odds.REMOTE, Odds.LIKELY)
NO_CARD: Chances = (Odds.NONE, Odds.LIKELY)

_TITLE = re.compile(r"\b(?:deck|list)\b(?! [A-Z][a-z]+$)|decklist|\b20[0-9]{2}\b|@|\bv[0-9]", re.I)
_MENTION = re.compile(
    r"\b([0-9]{1,2})x? (?:more |extra |copies of )?([^\W\d][\w'-]*(?: [A-Z][\w'-]*)*)"
)
_LAST_WORD = re.compile(r"(.+?)(,| -)? (?:in (?:the |my )?)?(\w+)")
_POINTS_AT_CARDS = re.compile(
    r"(?:\W*[*†] ?= ?|[^#/]*\b(?:last|above|these|those|marked|starred)\b.* (?:are|is|in|=) .*)"
    r"\b(?:side ?board|side|sb)\W*$",
    re.I,
)
_SORTED_BY = re.compile(r"costs?|drops?|mana|cmc|nekthar", re.I)
#: After a number on the first line, these make a date or a score.
_MONTH_OR_NUMBER = re.compile(rf"{MONTH}$|[0-9]", re.I)
_MOST_WORDS_IN_A_NAME = 6


def senses_of(drafts: Sequence[Draft], terms: Terms, known: Collection[str]) -> list[Doubt[Sense]]:
    """`known` are names, `squeezed`, that are cards on other evidence."""
    weigher = _Weigher(Layout(drafts, terms, known), terms)
    return [weigher.doubt(place, draft) for place, draft in enumerate(drafts)]


def _described(sense: Sense) -> str:
    if found := cards_of(sense):
        each = (f"{c.copies} x {c.spelling}{''.join(map(_tag, c.labels))}" for c in found)
        return " + ".join(each).replace('"', "")
    if isinstance(heading := sense[0], Heading) and heading.label:
        return f"a heading{_tag(heading.label)}"
    return "not a card"


def _tag(label: Label) -> str:
    return f" ({min(label.types, key=len) if label.types else str(label.part).lower()})"


class _Weigher:
    def __init__(self, layout: Layout, terms: Terms) -> None:
        self._layout, self._terms = layout, terms

    def doubt(self, place: int, draft: Draft) -> Doubt[Sense]:
        if _POINTS_AT_CARDS.match(draft.line.typed) and not self._layout.heads_cards(place):
            advice = f"Put “{self._terms.side}” on a line above those cards, or # before this one."
            raise draft.line.error("Which cards does this line put in the sideboard?", advice)
        if draft.row and draft.row.options[1:]:
            return draft.row
        weighed = [each for each in self._weighed(place, draft) if each[1]]
        weighed.sort(key=lambda each: -each[1])
        typed = any(isinstance(sense[0], Heading) and sense[0].label for sense, _ in weighed)
        options: dict[str, Option[Sense]] = {}
        for sense, odds in weighed:
            if options and any(card.copies > cards.MAX_COUNT for card in cards_of(sense)):
                continue
            for card in cards_of(sense):
                cards.checked(card)
            words = _described(sense)
            if typed and words == "not a card":
                words = "some other heading"
            options.setdefault(squeezed(words), Option(words, sense, odds is Odds.REMOTE))
        subject = draft.words.replace('"', "")
        return Doubt(f"What is “{subject}”?", subject, (draft.line.number,), [*options.values()])

    def _weighed(self, place: int, draft: Draft) -> Iterator[Weighed]:
        if isinstance(draft.fixed, Heading):
            yield from self._as_heading(place, draft.fixed)
        elif draft.fixed:
            yield (draft.fixed,), Odds.LIKELY
            if isinstance(draft.fixed, Break) and not re.search("#|//", draft.line.typed):
                yield from self._mentioned(draft, Odds.REMOTE)
        elif draft.row:
            yield from self._with_remarks(draft.row.options[0].value, Odds.LIKELY)
        else:
            as_cards = list(self._as_cards(draft))
            card, other = self._odds(place, draft, cards_of(as_cards[0][0]))
            for sense, odds in self._as_no_card(place, draft):
                yield sense, min(odds, other)
            for sense, odds in as_cards:
                yield from self._with_remarks(sense, min(odds, card))
            first = cards_of(as_cards[0][0])[0]
            if other and (first.form is Form.BARE or self._layout.is_chat(first.name)):
                yield from self._mentioned(draft, Odds.POSSIBLE)

    # Whether it is a card

    def _odds(self, place: int, draft: Draft, found: Sequence[Card]) -> Chances:
        layout, card, heading = self._layout, found[0], draft.heading
        if heading and heading.label:
            return self._odds_of_a_counted_label(place, heading, heading.label)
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
            return CARD
        if layout.is_above_the_cards(place) and (verdict := self._odds_at_the_top(place, draft)):
            return verdict
        if card.form is Form.BARE:
            return self._odds_of_a_bare_name(place, draft)
        return self._odds_of_a_counted_name(place, card, heading)

    def _odds_of_a_counted_label(self, place: int, heading: Heading, label: Label) -> Chances:
        """ "18 Nektheries" may head the cards, or stand for them."""
        adds_up = self._layout.counts_those_below(place, heading.count)
        if label.types and squeezed(heading.words).endswith("s"):
            return NO_CARD if adds_up else SURELY_NOT
        if (heading.count or 0) <= 2:
            return PERHAPS_NOT
        return NO_CARD if adds_up else SURELY_NOT

    def _odds_at_the_top(self, place: int, draft: Draft) -> Chances | None:
        layout = self._layout
        if _TITLE.search(draft.words) or layout.is_above_main_heading(place):
            return NO_CARD
        if layout.usual is Form.CELL:  # A title, or a header row in words that we do not know.
            return SURELY_NOT
        if draft.heading and self._is_a_heading_word(draft.heading.words):
            return None
        if layout.is_set_apart(place) and (layout.has_headed_cards() or not layout.omits_ones):
            return SURELY_NOT
        if not layout.omits_ones:
            return PERHAPS_NOT if draft.ways[0][0][0].form is not Form.LAST else None
        return PERHAPS_CARD if layout.lines_before(place) < 2 else None

    def _odds_of_a_bare_name(self, place: int, draft: Draft) -> Chances:
        layout, words = self._layout, draft.words
        word = draft.heading.words if draft.heading else words
        if squeezed(word) in GROUPS or self._terms.misspelt(word):
            if not layout.heads_cards(place) or layout.is_in_a_headed_run_of_names(place):
                return PERHAPS_NOT
            return NO_CARD if squeezed(word) in GROUPS and word.lower()[-1] == "s" else SURELY_NOT
        if re.search(r"(?:side|maybe) ?board", words, re.I):
            return NO_CARD
        if layout.is_solid(place):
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

    def _odds_of_a_counted_name(self, place: int, card: Card, heading: Heading | None) -> Chances:
        layout = self._layout
        habitual = card.form in (layout.usual, Form.FIRST, Form.TIMES)
        adds_up = layout.counts_those_below(place, card.copies)
        if heading and self._is_a_heading_word(heading.words):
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
        alone = layout.is_set_apart(place) and layout.is_at_an_edge(place)
        could_head = adds_up or card.form is not Form.FIRST or name.endswith("s")
        return SURELY_CARD if alone or (could_head and card.copies > 2) else CARD

    def _is_a_heading_word(self, words: str) -> bool:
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

    # What else it is

    def _as_no_card(self, place: int, draft: Draft) -> Iterator[Weighed]:
        layout = self._layout
        heading = replace(draft.prefix, inline=False) if draft.prefix else draft.heading
        is_known = heading and (heading.label or self._is_a_heading_word(heading.words))
        if heading and heading.label and heading.count and not layout.heads_cards(place):
            yield (Total(draft.line, heading.count),), Odds.LIKELY
        elif not heading or layout.is_about_the_deck(place) or draft.hedged:
            yield (Break(draft.line),), Odds.LIKELY
        elif is_known or layout.heads_cards(place):
            yield from self._as_heading(place, replace(heading, faint=not is_known))
        else:
            yield (Break(draft.line),), Odds.LIKELY

    def _as_heading(self, place: int, heading: Heading) -> Iterator[Weighed]:
        layout, terms = self._layout, self._terms
        adds_up = layout.counts_those_below(place, heading.count)
        if heading.label:
            # "Main: 50" and then "Side: 4" sum the list up, and head nothing.
            if heading.count and layout.follows_an_empty_heading(place) and not adds_up:
                yield (Total(heading.line, heading.count),), Odds.LIKELY
                yield (heading,), Odds.REMOTE
            else:
                yield (heading,), Odds.LIKELY
        elif label := terms.misspelt(heading.words):
            yield (replace(heading, label=label, faint=False),), Odds.LIKELY
        else:
            heading = replace(heading, count=heading.count if adds_up else None)
            if (hint := terms.hinted(heading.words)) and hint.types:
                yield (replace(heading, label=hint, faint=False),), Odds.LIKELY
            yield (heading,), Odds.LIKELY

    # Which cards it is

    def _as_cards(self, draft: Draft) -> Iterator[Weighed]:
        """One change at a time from the likeliest: another division, or another count."""
        prefix = (draft.prefix,) if draft.prefix else ()
        ways = [[self._counts(forms) for forms in way] for way in draft.ways]
        firsts = [[forms[0][0] for forms in way] for way in ways]
        if draft.heading and draft.heading.label and draft.heading.label.types:
            firsts = [[replace(firsts[0][0], labels=(draft.heading.label,))]]
        yield (*prefix, *firsts[0]), Odds.LIKELY
        for place, forms in enumerate(ways[0]):
            for card, odds in forms[1:]:
                yield (*prefix, *firsts[0][:place], card, *firsts[0][place + 1 :]), odds
        # "2 Zed, Mud Lord" has one count, so it is surely one card; "Hush, Murmur" may be two.
        one_count = len(firsts[0]) == 1 and firsts[0][0].form is not Form.BARE and not prefix
        for found in firsts[1:]:
            yield (*prefix, *found), Odds.REMOTE if one_count or firsts[2:] else Odds.POSSIBLE
        first, *more = firsts[0]
        if more and first.copies > 1 and all(card.form is Form.BARE for card in more):
            each = (replace(card, copies=first.copies) for card in more)  # "2x Ogre, Imp, Newt"
            yield (*prefix, first, *each), Odds.POSSIBLE

    def _counts(self, forms: Sequence[Card]) -> list[tuple[Card, Odds]]:
        usual = self._layout.usual
        likely = [card for card in forms if card.form is usual]
        if not likely or usual is Form.BARE:
            likely = [c for c in forms if c.form is not Form.LOOSE or forms[0] is c]
        likely += [card for card in forms if card.form is Form.TIMES and card not in likely]
        found = [(card, Odds.POSSIBLE if n else Odds.LIKELY) for n, card in enumerate(likely)]
        card = likely[0]
        if card.form is Form.FIRST and card.copies > 2 and card.name.endswith("s"):
            whole = replace(card, name=f"{card.copies} {card.name}", copies=1)  # "7 Sins"
            found.append((whole, Odds.REMOTE))
        return found

    def _with_remarks(self, sense: Sense, odds: Odds) -> Iterator[Weighed]:
        """A remark may say where the card is, or of what type: "2 Ogre (1 in the side)"."""
        yield sense, odds
        if not isinstance(card := sense[-1], Card):
            return
        before, odds = sense[:-1], min(odds, Odds.POSSIBLE)
        hints = [(card, remark) for remark in card.remarks if len(remark.split()) < 9]
        if (end := _LAST_WORD.fullmatch(card.name)) and self._terms.label(end[3]):
            plain = end[2] or end[3].lower().endswith("board") or not end[3].istitle()
            hints += [(replace(card, name=end[1]), end[3])] if plain else []
        for named, remark in hints:
            hint = self._terms.hinted(remark)
            if not hint or any(label.part if hint.part else label.types for label in card.labels):
                continue
            if hint.types and len(remark.split()) > 2:
                continue
            named = replace(named, aside="")
            moved = replace(named, labels=(*named.labels, hint))
            if hint.part and (some := re.search(r"\b[0-9]\b", remark)):
                moved = replace(moved, copies=int(some[0]))
                yield (*before, named, moved), odds
                if named.copies > moved.copies:
                    yield (*before, replace(named, copies=named.copies - moved.copies), moved), odds
                    continue
            yield (*before, moved), odds

    def _mentioned(self, draft: Draft, odds: Odds) -> Iterator[Weighed]:
        """A note may add cards to the list: "and I also run 2 Bog Brute"."""
        hint = self._terms.hinted(draft.words)
        labels = (hint,) if hint and hint.part else ()
        found = [
            Card(draft.line, said[2], int(said[1]), labels=labels)
            for said in _MENTION.finditer(draft.words)
            if said[2][0].isupper() and not self._terms.label(said[2])
        ]
        if found:
            yield (*found,), odds
