"""The ways around the file: its contents, its index and its links.

An element's id is the citation itself. The file's own ids start with "_", which no citation does.
"""

import json
from collections import defaultdict
from itertools import groupby
from textwrap import shorten
from unicodedata import normalize
from urllib.parse import quote

from markupsafe import Markup

from rules_text.books.questions import Gap, RuleQuestion, gaps, rule_questions
from rules_text.editions.differences import book_differences
from rules_text.model.book import PRINCIPLES, Book
from rules_text.model.citations import holder
from rules_text.model.passages import Edition, Kind, Layer, Passage, grouped
from rules_text.model.references import find_references
from rulesite.reference.cards import short_name
from rulesite.reference.lookup import is_entry, layers, number_of, passage_at
from rulesite.reference.wording import official_text_at

_LONGEST_LABEL = 60
_LINK = Markup('<a href="{}">{}</a>')


def href(element_id: str) -> str:
    return "#" + quote(element_id, safe="()")


class Guide:
    grouped = staticmethod(grouped)
    number = staticmethod(number_of)

    def __init__(self, book: Book) -> None:
        self._book = book
        self.drift = book_differences(book)
        self.questions = list(rule_questions(book.game).values())
        self.gaps = list(gaps(book.game).values())

        self._points: dict[str, list[RuleQuestion | Gap]] = defaultdict(list)
        points: list[RuleQuestion | Gap] = [*self.questions, *self.gaps]
        for point in points:
            for rule in dict.fromkeys(map(self._shown_under, point.rules)):
                self._points[rule].append(point)

        # Where the layers nest a passage differently the leading one decides: an id stands once.
        self._passages: dict[str, Passage] = {}
        for edition in book.outlines:
            for passage in edition.passages:
                self._passages.setdefault(passage.id, passage)
        self._children: dict[str | None, list[Passage]] = defaultdict(list)
        for passage in self._passages.values():
            self._children[passage.parent].append(passage)

    def _shown_under(self, citation: str) -> str:
        return citation if self._book.passage(citation) else holder(citation)

    def children(self, passage_id: str | None) -> list[Passage]:
        return self._children.get(passage_id, [])

    def parts(self) -> list[tuple[Edition | None, list[Passage]]]:
        """The chapters in runs, each with the official edition that it leads with, if any."""
        runs = groupby(self.children(None), self._official_in)
        return [(official, list(chapters)) for official, chapters in runs]

    def _official_in(self, chapter: Passage) -> Edition | None:
        places = (each.id for each in (chapter, *self.children(chapter.id)))
        return next(filter(None, (official_text_at(self._book, id_) for id_ in places)), None)

    def card_names(self) -> str:
        """For find.js, which looks a card up as `Book.find` does."""
        return json.dumps(self._book.card_names)

    def sections(self, chapter: Passage) -> list[Passage]:
        below = self.children(chapter.id)
        return [passage for passage in below if passage.kind is Kind.CARD or not is_entry(passage)]

    def index(self) -> list[tuple[str, list[Passage]]]:
        """Every keyword, defined term and card, by first letter."""
        entries = sorted(
            (p for p in self._passages.values() if is_entry(p) and p.parent != PRINCIPLES),
            key=self._sort_key,
        )
        return [(letter, list(group)) for letter, group in groupby(entries, self._letter)]

    def _sort_key(self, entry: Passage) -> str:
        folded = normalize("NFKD", self.label(entry.id)).casefold()
        return "".join(filter(str.isalnum, folded))

    def _letter(self, entry: Passage) -> str:
        return self._sort_key(entry)[:1].upper() or "#"

    def points(self, passage_id: str) -> list[RuleQuestion | Gap]:
        """The rule questions and gaps that name a passage or one of its steps."""
        return self._points.get(passage_id, [])

    def label(self, citation: str) -> str:
        """The title or, since many books give their rules none, the opening words."""
        return self._book.title_of(citation) or shorten(
            passage_at(self._book, citation).text, _LONGEST_LABEL, placeholder="…"
        )

    def anchored_layer(self, step: str) -> Layer | None:
        """The first layer in which the step can be cited. That copy of it carries the id."""
        if step in self._passages:
            return None
        return next((edition.layer for edition in layers(self._book) if step in edition), None)

    def cite(self, citation: str) -> Markup:
        if citation not in self._book:
            return Markup.escape(citation)
        return _LINK.format(
            href(citation),
            self.number(citation) or short_name(self._book, citation) or self.label(citation),
        )

    def linked(self, text: str, within: str | None = None) -> Markup:
        """The text, escaped, with its cross-references as links."""
        pieces, done = [], 0
        for reference in find_references(text, self._book, within):
            link = _LINK.format(href(reference.target), text[reference.start : reference.end])
            pieces += [text[done : reference.start], link]
            done = reference.end
        return Markup().join([*pieces, text[done:]])
