"""How likely each meaning of a line is, going by the lines around it and the list's habits."""

import re
from collections.abc import Collection, Iterator, Sequence
from dataclasses import replace
from enum import IntEnum

from scenario_dsl.decklists import cards
from scenario_dsl.decklists import vocabulary as v
from scenario_dsl.decklists.ambiguities import Ambiguity, Option
from scenario_dsl.decklists.layout import ListLayout
from scenario_dsl.decklists.lines import MONTH, Scanned
from scenario_dsl.decklists.vocabulary import CardItem, Heading, Meaning, Style, Terms, cards_of


class Likelihood(IntEnum):
    IMPOSSIBLE = 0
    #: See `Option.remote`.
    REMOTE = 1
    POSSIBLE = 2
    LIKELY = 3


IMPOSSIBLE, REMOTE, POSSIBLE, LIKELY = Likelihood
Weighed = tuple[Meaning, Likelihood]
#: The likelihood that a line is cards, and that it is a heading, a title or a note.
Chances = tuple[Likelihood, Likelihood]
CARD = (LIKELY, IMPOSSIBLE)
SURELY_CARD = (LIKELY, REMOTE)
PERHAPS_CARD = (LIKELY, POSSIBLE)
PERHAPS_NOT = (POSSIBLE, LIKELY)
SURELY_NOT = (REMOTE, LIKELY)
NO_CARD = (IMPOSSIBLE, LIKELY)

_TITLE = re.compile(r"\b(?:deck|list)\b(?! [A-Z][a-z]+$)|decklist|\b20[0-9]{2}\b|@|\bv[0-9]", re.I)
_SORTED_BY = re.compile(r"costs?|drops?|mana|cmc|nekthar", re.I)
#: After a number on the first line, these make a date or a score.
_MONTH_OR_NUMBER = re.compile(rf"{MONTH}$|[0-9]", re.I)
_MOST_WORDS_IN_A_NAME = 6
_MENTION = re.compile(
    r"\b([0-9]{1,2})x? (?:more |extra |copies of )?([^\W\d][\w'-]*(?: [A-Z][\w'-]*)*)"
)
_LAST_WORD = re.compile(r"(.+?)(,| -)? (?:in (?:the |my )?)?(\w+)")
_POINTS_AT_CARDS = re.compile(
    r"(?:\W*[*†] ?= ?|[^#/]*\b(?:last|above|these|those|marked|starred)\b.* (?:are|is|in|=) .*)"
    r"\b(?:side ?board|side|sb)\W*$",
    re.I,
)


def meanings_of(
    lines: Sequence[Scanned], terms: Terms, known: Collection[str]
) -> list[Ambiguity[Meaning]]:
    """`known` are names, `squeezed`, that are cards on other evidence."""
    weigher = _Weigher(ListLayout(lines, terms, known), terms)
    return [weigher.ambiguity(place, scanned) for place, scanned in enumerate(lines)]


class _CardOrNot:
    """How likely a line is to be cards, and how likely a heading, a title or a note."""

    def __init__(self, layout: ListLayout, terms: Terms) -> None:
        self._layout, self._terms = layout, terms

    def of(self, place: int, scanned: Scanned, found: Sequence[CardItem]) -> Chances:
        layout, card, heading = self._layout, found[0], scanned.heading
        if heading and heading.label:
            return self._of_a_counted_label(place, heading, heading.label)
        if layout.is_about_the_deck(place):
            if layout.is_sure_card(place):
                return PERHAPS_NOT
            return NO_CARD if layout.is_above_main_heading(place) else SURELY_NOT
        if scanned.hedged and layout.is_sure_card(place):
            return PERHAPS_CARD
        if scanned.prefix:
            is_a_note = not layout.is_sure_card(place) and not self._is_like_a_name(card.name)
            return PERHAPS_CARD if is_a_note else CARD
        if (
            len(scanned.divisions) > 1
            and card.style is Style.FIRST
            and not layout.lines_before(place)
        ):
            return SURELY_CARD if len(found) > 1 else CARD  # "2 Fast 2 Swampy" may be a title.
        if card.marked or (len(found) > 1 and layout.is_sure_card(place)):
            return SURELY_CARD if card.style is Style.BARE and not card.labels else CARD
        if layout.is_above_the_cards(place) and (chances := self._at_the_top(place, scanned)):
            return chances
        if card.style is Style.BARE:
            return self._of_a_bare_name(place, scanned)
        return self._of_a_counted_name(place, card, heading)

    def _of_a_counted_label(self, place: int, heading: Heading, label: v.Label) -> Chances:
        """A line such as "18 Nektheries" may head the cards, or stand for them."""
        is_plural_type = label.types and v.squeezed(heading.words).endswith("s")
        if not is_plural_type and (heading.count or 0) <= 2:
            return PERHAPS_NOT
        return NO_CARD if self._layout.counts_those_below(place, heading.count) else SURELY_NOT

    def _at_the_top(self, place: int, scanned: Scanned) -> Chances | None:
        layout = self._layout
        if _TITLE.search(scanned.words) or layout.is_above_main_heading(place):
            return NO_CARD
        if layout.usual is Style.CELL:  # A title, or a header row in words that we do not know.
            return SURELY_NOT
        if scanned.heading and self.is_a_heading_word(scanned.heading.words):
            return None
        if layout.is_set_apart(place) and (layout.has_headed_cards() or not layout.omits_ones):
            return SURELY_NOT
        if not layout.omits_ones:
            return PERHAPS_NOT if scanned.divisions[0][0][0].style is not Style.LAST else None
        return PERHAPS_CARD if layout.lines_before(place) < 2 else None

    def _of_a_bare_name(self, place: int, scanned: Scanned) -> Chances:
        layout, words = self._layout, scanned.words
        word = scanned.heading.words if scanned.heading else words
        is_a_group, is_unclear = v.squeezed(word) in v.GROUPS, v.squeezed(word) in v.UNCLEAR
        if is_a_group or self._terms.misspelt(word):
            if not layout.heads_cards(place) or layout.is_in_a_headed_run_of_names(place):
                return PERHAPS_NOT
            return NO_CARD if is_a_group and word.lower()[-1] == "s" else SURELY_NOT
        if re.search(r"(?:side|maybe) ?board", words, re.I):
            return NO_CARD
        if layout.is_sure_card(place):
            if not layout.lines_before(place) and layout.begins_a_block(place):
                return (
                    PERHAPS_CARD if layout.is_set_apart(place) else SURELY_CARD
                )  # A deck's title.
            return CARD if layout.usual is not Style.BARE or word[-1] != "s" else SURELY_CARD
        if len(words.split()) > _MOST_WORDS_IN_A_NAME and len(scanned.divisions[0]) == 1:
            return SURELY_NOT
        if is_unclear and layout.begins_a_block(place) and layout.heads_cards(place):
            return SURELY_NOT
        is_a_footer = layout.is_below_the_cards(place) and layout.is_set_apart(place)
        if is_a_footer and not layout.omits_ones:
            return SURELY_NOT if layout.writes_ones else PERHAPS_NOT
        if not self._is_like_a_name(words) or scanned.hedged or is_unclear:
            return PERHAPS_NOT
        if layout.is_in_a_headed_run_of_names(place):
            return SURELY_CARD
        could_head = layout.heads_cards(place) and re.fullmatch(r"\w+s", word)
        if layout.omits_ones and not could_head and not layout.begins_a_block(place):
            return SURELY_CARD
        return PERHAPS_NOT if could_head else PERHAPS_CARD

    def _of_a_counted_name(self, place: int, card: CardItem, heading: Heading | None) -> Chances:
        layout = self._layout
        habitual = card.style in (layout.usual, Style.FIRST, Style.TIMES)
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
            return PERHAPS_CARD if adds_up or card.style is not Style.LAST else SURELY_CARD
        name = card.name.partition(" - ")[0]
        if layout.is_chat(name) or (adds_up and not v.GROUPS.isdisjoint(name.lower().split())):
            return PERHAPS_CARD
        is_one_word = card.style is Style.FIRST and " " not in name
        if (is_one_word and layout.lacks_its_capitals(name)) or _SORTED_BY.fullmatch(name):
            return PERHAPS_CARD  # "2 blanks", "2 drops"
        if not layout.lines_before(place) and _MONTH_OR_NUMBER.match(name):
            return PERHAPS_CARD
        like_a_title = layout.is_set_apart(place) or card.copies > 2 or _TITLE.search(name)
        if like_a_title and not layout.lines_before(place):  # "4 Colour Swamp"
            return SURELY_CARD
        could_head = adds_up or card.style is not Style.FIRST or name.endswith("s")
        return SURELY_CARD if could_head and card.copies > 2 else CARD

    def is_a_heading_word(self, words: str) -> bool:
        return v.squeezed(words) in v.GROUPS | v.UNCLEAR or self._terms.misspelt(words) is not None

    def _is_like_a_name(self, words: str) -> bool:
        """Whether the words are written as this list writes its names."""
        layout = self._layout
        return not (
            layout.is_chat(words)
            or re.search(r"[:=!]|\.$|^\W", words)
            or (words.islower() and not layout.is_lower_case)
            or (words.isupper() and not layout.is_upper_case)
            or (self._terms.hinted(words) and words.lower().endswith("s"))
        )


def _described(meaning: Meaning) -> str:
    if found := cards_of(meaning):
        each = (f"{c.copies} x {c.spelling}{''.join(map(_tag, c.labels))}" for c in found)
        return " + ".join(each).replace('"', "")
    if isinstance(heading := meaning[0], Heading) and heading.label:
        return f"a heading{_tag(heading.label)}"
    return "not a card"


def _tag(label: v.Label) -> str:
    return f" ({v.in_words(label.types) if label.types else str(label.part).lower()})"


class _Weigher:
    """Lists the meanings of a line, the likeliest first."""

    def __init__(self, layout: ListLayout, terms: Terms) -> None:
        self._layout, self._terms = layout, terms
        self._card_or_not = _CardOrNot(layout, terms)

    def ambiguity(self, place: int, scanned: Scanned) -> Ambiguity[Meaning]:
        if _POINTS_AT_CARDS.match(scanned.line.typed) and not self._layout.heads_cards(place):
            advice = f"Put “{self._terms.side}” on a line above those cards, or # before this one."
            raise scanned.line.error("Which cards does this line put in the sideboard?", advice)
        if scanned.row and len(scanned.row.options) > 1:
            return scanned.row
        weighed = [each for each in self._weighed(place, scanned) if each[1] is not IMPOSSIBLE]
        weighed.sort(key=lambda each: -each[1])
        is_labelled = any(isinstance(m[0], Heading) and m[0].label for m, _ in weighed)
        options: dict[str, Option[Meaning]] = {}
        for meaning, chance in weighed:
            if options and any(card.copies > cards.MAX_COUNT for card in cards_of(meaning)):
                continue
            for card in cards_of(meaning):
                cards.checked(card)
            words = _described(meaning)
            if is_labelled and words == "not a card":
                words = "some other heading"
            options.setdefault(v.squeezed(words), Option(words, meaning, chance is REMOTE))
        subject, lines = scanned.words.replace('"', ""), (scanned.line.number,)
        return Ambiguity(f"What is “{subject}”?", subject, lines, [*options.values()])

    def _weighed(self, place: int, scanned: Scanned) -> Iterator[Weighed]:
        if isinstance(scanned.fixed, Heading):
            yield from self._as_heading(place, scanned.fixed)
        elif scanned.fixed:
            yield (scanned.fixed,), LIKELY
            if isinstance(scanned.fixed, v.Break) and not re.search("#|//", scanned.line.typed):
                yield from self._mentioned(scanned, REMOTE)
        elif scanned.row:
            yield from self._with_remarks(scanned.row.options[0].value, LIKELY)
        else:
            as_cards = list(self._as_cards(scanned))
            card, other = self._card_or_not.of(place, scanned, cards_of(as_cards[0][0]))
            for meaning, chance in self._as_no_card(place, scanned):
                yield meaning, min(chance, other)
            for meaning, chance in as_cards:
                yield from self._with_remarks(meaning, min(chance, card))
            first = cards_of(as_cards[0][0])[0]
            may_be_a_note = first.style is Style.BARE or self._layout.is_chat(first.name)
            if may_be_a_note and other is not IMPOSSIBLE:
                yield from self._mentioned(scanned, POSSIBLE)

    # What a line is, if not a card

    def _as_no_card(self, place: int, scanned: Scanned) -> Iterator[Weighed]:
        layout = self._layout
        heading = replace(scanned.prefix, inline=False) if scanned.prefix else scanned.heading
        is_known = heading and (heading.label or self._card_or_not.is_a_heading_word(heading.words))
        is_a_note = layout.is_about_the_deck(place) or scanned.hedged
        if heading and heading.label and heading.count and not layout.heads_cards(place):
            yield (v.Total(scanned.line, heading.count),), LIKELY
        elif heading and not is_a_note and (is_known or layout.heads_cards(place)):
            yield from self._as_heading(place, replace(heading, tentative=not is_known))
        else:
            yield (v.Break(scanned.line),), LIKELY

    def _as_heading(self, place: int, heading: Heading) -> Iterator[Weighed]:
        layout, terms = self._layout, self._terms
        adds_up = layout.counts_those_below(place, heading.count)
        if heading.label:
            # "Main: 50" and then "Side: 4" sum the list up, and head nothing.
            if heading.count and layout.follows_an_empty_heading(place) and not adds_up:
                yield (v.Total(heading.line, heading.count),), LIKELY
                yield (heading,), REMOTE
            else:
                yield (heading,), LIKELY
        elif label := terms.misspelt(heading.words):
            yield (replace(heading, label=label, tentative=False),), LIKELY
        else:
            heading = replace(heading, count=heading.count if adds_up else None)
            if (hint := terms.hinted(heading.words)) and hint.types:
                yield (replace(heading, label=hint, tentative=False),), LIKELY
            yield (heading,), LIKELY

    # Which cards a line is

    def _as_cards(self, scanned: Scanned) -> Iterator[Weighed]:
        """The likeliest cards, then each meaning that differs in its division or in one count."""
        prefix = (scanned.prefix,) if scanned.prefix else ()
        ways = [[self._counts(styles) for styles in way] for way in scanned.divisions]
        firsts = [[styles[0][0] for styles in way] for way in ways]
        if scanned.heading and scanned.heading.label and scanned.heading.label.types:
            firsts = [[replace(firsts[0][0], labels=(scanned.heading.label,))]]
        yield (*prefix, *firsts[0]), LIKELY
        for place, styles in enumerate(ways[0]):
            for card, chance in styles[1:]:
                yield (*prefix, *firsts[0][:place], card, *firsts[0][place + 1 :]), chance
        # "2 Zed, Mud Lord" has one count, so it is surely one card; "Hush, Murmur" may be two.
        one_count = len(firsts[0]) == 1 and firsts[0][0].style is not Style.BARE and not prefix
        one_count = one_count and not re.search("[+;]", scanned.words)
        for found in firsts[1:]:
            yield (*prefix, *found), REMOTE if one_count or len(firsts) > 2 else POSSIBLE
        first, *more = firsts[0]
        if more and first.copies > 1 and all(card.style is Style.BARE for card in more):
            each = (replace(card, copies=first.copies) for card in more)  # "2x Ogre, Imp, Newt"
            yield (*prefix, first, *each), POSSIBLE

    def _counts(self, styles: Sequence[CardItem]) -> list[tuple[CardItem, Likelihood]]:
        usual = self._layout.usual
        likely = [card for card in styles if card.style is usual]
        if not likely or usual is Style.BARE:
            likely = [c for c in styles if c.style is not Style.LOOSE or styles[0] is c]
        likely += [card for card in styles if card.style is Style.TIMES and card not in likely]
        found = [(card, POSSIBLE if n else LIKELY) for n, card in enumerate(likely)]
        card = likely[0]
        if card.style is Style.FIRST and card.copies > 2 and card.name.endswith("s"):
            whole = replace(card, name=f"{card.copies} {card.name}", copies=1)  # "7 Sins"
            found.append((whole, REMOTE))
        return found

    def _with_remarks(self, meaning: Meaning, chance: Likelihood) -> Iterator[Weighed]:
        """A remark may say where the card is, or of what type: "2 Ogre (1 in the side)"."""
        yield meaning, chance
        if not isinstance(card := meaning[-1], CardItem):
            return
        before, chance = meaning[:-1], min(chance, POSSIBLE)
        hints = [(card, remark) for remark in card.remarks if len(remark.split()) < 9]
        if (end := _LAST_WORD.fullmatch(card.name)) and self._terms.label(end[3]):
            is_set_off = end[2] or end[3].lower().endswith("board") or not end[3].istitle()
            if is_set_off:
                hints.append((replace(card, name=end[1]), end[3]))
        for named, remark in hints:
            hint = v.Label(self._terms.side) if remark == "S" else self._terms.hinted(remark)
            if not hint or any(label.part if hint.part else label.types for label in card.labels):
                continue
            if hint.types and len(remark.split()) > 2:
                continue
            named = replace(named, aside="")
            moved = replace(named, labels=(*named.labels, hint))
            if hint.part and (some := re.search(r"\b[0-9]\b", remark)):
                moved = replace(moved, copies=int(some[0]))
                yield (*before, named, moved), chance
                if (left := named.copies - moved.copies) > 0:
                    yield (*before, replace(named, copies=left), moved), chance
                    continue
            yield (*before, moved), chance

    def _mentioned(self, scanned: Scanned, chance: Likelihood) -> Iterator[Weighed]:
        """A note may add cards to the list: "and I also run 2 Bog Brute"."""
        hint = self._terms.hinted(scanned.words)
        labels = (hint,) if hint and hint.part else ()
        found = [
            CardItem(scanned.line, said[2], int(said[1]), labels=labels)
            for said in _MENTION.finditer(scanned.words)
            if said[2][0].isupper() and not self._terms.label(said[2])
        ]
        if found:
            yield (*found,), chance
