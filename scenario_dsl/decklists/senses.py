"""Which of each line's senses are likely, going by the lines around it and the list's habits."""

import re
from collections.abc import Collection, Iterator, Sequence
from dataclasses import replace

from scenario_dsl.decklists import cards
from scenario_dsl.decklists.doubts import Doubt, Option
from scenario_dsl.decklists.items import Break, Card, Form, Heading, Sense, Total, cards_of
from scenario_dsl.decklists.layout import Layout
from scenario_dsl.decklists.lines import Draft
from scenario_dsl.decklists.odds import CardOrNot, Odds
from scenario_dsl.decklists.terms import Label, Terms, in_words, squeezed

Weighed = tuple[Sense, Odds]
_MENTION = re.compile(
    r"\b([0-9]{1,2})x? (?:more |extra |copies of )?([^\W\d][\w'-]*(?: [A-Z][\w'-]*)*)"
)
_LAST_WORD = re.compile(r"(.+?)(,| -)? (?:in (?:the |my )?)?(\w+)")
_POINTS_AT_CARDS = re.compile(
    r"(?:\W*[*†] ?= ?|[^#/]*\b(?:last|above|these|those|marked|starred)\b.* (?:are|is|in|=) .*)"
    r"\b(?:side ?board|side|sb)\W*$",
    re.I,
)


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
    return f" ({in_words(label.types) if label.types else str(label.part).lower()})"


class _Weigher:
    def __init__(self, layout: Layout, terms: Terms) -> None:
        self._layout, self._terms = layout, terms
        self._card_or_not = CardOrNot(layout, terms)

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
            card, other = self._card_or_not.of(place, draft, cards_of(as_cards[0][0]))
            for sense, odds in self._as_no_card(place, draft):
                yield sense, min(odds, other)
            for sense, odds in as_cards:
                yield from self._with_remarks(sense, min(odds, card))
            first = cards_of(as_cards[0][0])[0]
            if other and (first.form is Form.BARE or self._layout.is_chat(first.name)):
                yield from self._mentioned(draft, Odds.POSSIBLE)

    # What it is, if not a card

    def _as_no_card(self, place: int, draft: Draft) -> Iterator[Weighed]:
        layout = self._layout
        heading = replace(draft.prefix, inline=False) if draft.prefix else draft.heading
        is_known = heading and (heading.label or self._card_or_not.is_a_heading_word(heading.words))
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
        one_count = one_count and not re.search("[+;]", draft.words)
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
            hint = Label(self._terms.side) if remark == "S" else self._terms.hinted(remark)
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
