"""A book as one HTML file, with the ways around it: its contents, its index and its links.

An element's id is the citation itself. The file's own ids start with "_", which no citation does.
"""

import json
import re
from base64 import b64encode
from collections import defaultdict
from functools import cache
from hashlib import sha256
from importlib.resources import files
from itertools import groupby
from textwrap import shorten
from unicodedata import normalize
from urllib.parse import quote

from jinja2 import Environment, PackageLoader, StrictUndefined
from markupsafe import Markup

from rules_text.books import PROVENANCE, Gap, RuleQuestion, gaps, rule_questions
from rules_text.editions import book_differences
from rules_text.model import PRINCIPLES, Book, Edition, Kind, Layer, Passage, grouped, holder
from rulesite.reference import cards
from rulesite.reference.cards import short_name
from rulesite.reference.lookup import defining_rule, is_entry, number_of, passage_at
from rulesite.reference.reading_aids import linked_pieces
from rulesite.reference.wording import (
    PLAIN_NOTICE,
    edition_notice,
    official_text_at,
    ownership,
    wordings,
)

_LONGEST_NAME = 80
_LONGEST_LABEL = 60
_LINK = Markup('<a href="{}">{}</a>')


def href(element_id: str) -> str:
    return "#" + quote(element_id, safe="()")


class Guide:
    grouped = staticmethod(grouped)
    number = staticmethod(number_of)

    def __init__(self, book: Book) -> None:
        self._book = book
        self.differences = book_differences(book)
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
        return next((edition.layer for edition in self._book.layers if step in edition), None)

    def cite(self, citation: str) -> Markup:
        if citation not in self._book:
            return Markup.escape(citation)
        return _LINK.format(
            href(citation),
            self.number(citation) or short_name(self._book, citation) or self.label(citation),
        )

    def linked(self, text: str, within: str | None = None) -> Markup:
        """The text, escaped, with its cross-references as links."""
        pieces = linked_pieces(self._book, text, within)
        return Markup().join(_LINK.format(href(to), words) if to else words for words, to in pieces)


def file_name(book: Book) -> str:
    """Names the game and the edition, in letters that are safe on any disk and in a header."""
    edition = book.official.label if book.official else "plain"
    edition += " with notes" if book.release_notes else ""
    words = re.findall(r"[a-z0-9]+", f"{book.game} rules {edition}".lower())
    return "-".join(words)[:_LONGEST_NAME].rstrip("-") + ".html"


def offline_file(book: Book) -> bytes:
    """It needs no Flask, so the command and the site give the same bytes."""
    functions = (defining_rule, edition_notice, href, is_entry, ownership, wordings)
    names = {function.__name__: function for function in functions}
    return standalone_page(
        __package__,
        "book",
        {**names, "book": book, "guide": Guide(book), "set_cards": cards, "PROVENANCE": PROVENANCE},
        script=files(__package__).joinpath("find.js").read_text(encoding="utf-8"),
    )


def standalone_page(package: str, name: str, values: dict[str, object], script: str = "") -> bytes:
    """The package's NAME.html, with its NAME.css in the site's colours.

    The page's policy has the browser forbid any request, and any script or style but its own.
    """
    sheets = (files("rulesite") / "web/static/palette.css", files(package) / f"{name}.css")
    style = "".join(sheet.read_text(encoding="utf-8") for sheet in sheets)
    policy = f"default-src 'none'; style-src {_hash(style)}; "
    if script:
        policy += f"script-src {_hash(script)}; img-src data:; form-action 'none'; base-uri 'none'"
    else:
        policy += "img-src data:; base-uri 'none'"
    frame = {"style": Markup(style), "script": Markup(script), "policy": policy}
    template = _templates(package).get_template(f"{name}.html")
    page = template.render(values | frame, PLAIN_NOTICE=PLAIN_NOTICE)
    return page.encode(errors="replace")


@cache
def _templates(package: str) -> Environment:
    return Environment(
        loader=PackageLoader(package, "."),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )


def _hash(source: str) -> str:
    return f"'sha256-{b64encode(sha256(source.encode()).digest()).decode()}'"
