"""The pages of the reference: home, contents, rules, glossary and search."""

from flask import Blueprint, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from rules_text.books.plain import about
from rules_text.model.book import PRINCIPLES, Book
from rules_text.model.citations import normalise, slug
from rules_text.model.passages import Kind, Passage
from rulesite.reference.cards import CardFilter
from rulesite.reference.lookup import (
    GLOSSARY,
    NoSuchRuleError,
    card_chapters,
    children,
    descendants,
    is_entry,
    keyword_rules,
    locate,
    place_of,
)
from rulesite.web.serving.site import book_or_404, site_of
from rulesite.web.views.reading import has_text
from rulesite.web.views.set import card_page
from rulesite.web.views.templating import rule_url

blueprint = Blueprint("reference", __name__)

_HITS_ON_A_PAGE = 20
_HITS_UNDER_THE_BOX = 6


@blueprint.get("/")
def home() -> str:
    book, *others = site_of().books()
    return render_template("home.html", book=book, others=others)


@blueprint.get("/<game>/")
def contents(game: str) -> str:
    book = book_or_404(game)
    has_deck_rules = book.plain is not None and about(game).has_deck_rules
    return render_template(
        "contents.html", book=book, rows=_contents(book), has_deck_rules=has_deck_rules
    )


def _contents(book: Book) -> list[str]:
    """The chapters; where only headings are numbered, every one of those."""
    listed = descendants(book, None) if book.is_itemised else children(book, None)
    indexed = card_chapters(book)
    return [passage.id for passage in listed if not is_entry(passage) and passage.id not in indexed]


@blueprint.get("/<game>/rules/")
def rules(game: str) -> ResponseReturnValue:
    return redirect(url_for(".contents", game=book_or_404(game).game))


@blueprint.get("/<game>/rules/<path:typed>")
def rule(game: str, typed: str) -> ResponseReturnValue:
    book = book_or_404(game)
    citation = locate(book, typed.rstrip("/"))
    if citation != typed or citation == GLOSSARY:
        return redirect(rule_url(book, citation))
    if book.card_of(citation):
        return card_page(book, citation)
    if (
        not citation[0].isdigit()
        and citation in card_chapters(book)
        and not has_text(book, citation)
    ):
        return redirect(url_for("set.index", game=game, _anchor=citation))
    return render_template("rule.html", book=book, place=place_of(book, citation), subject=citation)


@blueprint.get("/<game>/glossary")
def glossary(game: str) -> str:
    book = book_or_404(game)
    return render_template(
        "glossary.html",
        book=book,
        keywords=_alphabetical(book, Kind.KEYWORD) or _by_title(book, keyword_rules(book)),
        entries=_by_letter(book, _alphabetical(book, Kind.GLOSSARY)),
        terms=_alphabetical(book, Kind.TERM),
    )


@blueprint.get("/<game>/search")
def search(game: str) -> ResponseReturnValue:
    book = book_or_404(game)
    query = request.args.get("q", "").strip()
    if (citation := book.find(query)) and not CardFilter.read(book, request.args):
        return redirect(rule_url(book, citation))
    return _results("search.html", book, query, brief=False)


@blueprint.get("/<game>/results")
def results(game: str) -> str:
    """The fragment that `search.js` shows as you type."""
    query = request.args.get("q", "").strip()
    return _results("results.html", book_or_404(game), query, brief="brief" in request.args)


def _results(template: str, book: Book, query: str, *, brief: bool) -> str:
    only = CardFilter.read(book, request.args)
    most = _HITS_UNDER_THE_BOX if brief else _HITS_ON_A_PAGE if query else len(book.cards)
    answer = site_of().search.answer(book, query, most, only)
    missing = NoSuchRuleError(book, query) if _is_number(query) and not book.find(query) else None
    return render_template(
        template,
        book=book,
        query=query,
        answer=answer,
        missing=missing,
        brief=brief,
        card_filter=only,
    )


def _alphabetical(book: Book, kind: Kind) -> list[Passage]:
    found = (passage for passage in descendants(book, None) if passage.kind is kind)
    return _by_title(book, [passage for passage in found if passage.parent != PRINCIPLES])


def _by_title(book: Book, passages: list[Passage]) -> list[Passage]:
    return sorted(passages, key=lambda passage: book.title_of(passage.id).casefold())


def _by_letter(book: Book, entries: list[Passage]) -> dict[str, list[Passage]]:
    letters: dict[str, list[Passage]] = {}
    for entry in entries:
        letters.setdefault(slug(book.title_of(entry.id))[:1].upper(), []).append(entry)
    return dict(sorted(letters.items()))


def _is_number(query: str) -> bool:
    citation = normalise(query)
    has_parts = "." in citation or "(" in citation
    return citation[:1].isdigit() and has_parts and " " not in citation
