"""Aids to reading: a rule shown in place, its restatements and rulings, and how a turn goes."""

from collections.abc import Iterator
from functools import lru_cache
from textwrap import shorten

from flask import Blueprint, abort, render_template

from rules_text.books.turn import turn_of
from rules_text.model.book import Book
from rules_text.model.passages import Style
from rulesite.reference.cards import short_name
from rulesite.reference.in_action import Application
from rulesite.reference.lookup import defining_rule, lineage, locate, number_of, passage_at
from rulesite.reference.terms import terms_of
from rulesite.reference.wording import official_text_at, wordings
from rulesite.web.serving.site import book_or_404, site_of
from rulesite.web.views.templating import linked_pieces
from scenario_dsl.library.titles import first_cases

blueprint = Blueprint("reading", __name__)
blueprint.add_app_template_global(turn_of)
blueprint.add_app_template_global(set, "new_set")

_LONGEST_LABEL = 70


@blueprint.get("/<game>/peek/<path:typed>")
def peek(game: str, typed: str) -> str:
    """The fragment that `peek.js` shows in place."""
    book = book_or_404(game)
    return render_template("peek.html", book=book, citation=locate(book, typed))


@blueprint.get("/<game>/in-action/<path:typed>")
def in_action(game: str, typed: str) -> str:
    book = book_or_404(game)
    citation = locate(book, typed)
    site_of().in_action.wait_for(game)
    return render_template("in_action.html", book=book, citation=citation)


@blueprint.get("/<game>/turn")
def turn(game: str) -> str:
    book = book_or_404(game)
    if turn_of(game) is None:
        abort(404, f"{book.title} has no guide to its turn.")
    return render_template("turn.html", book=book, turn=turn_of(game))


@blueprint.app_template_global()
def rulings_on(book: Book, citation: str) -> tuple[str, list[Application]] | None:
    """A rule and the rulings that apply it; None while the library has yet to be run.

    Traces cite a rule's main statement, so that stands in for a restatement or a glossary term.
    """
    rulings = site_of().in_action.if_ready(book.game)
    if rulings is None:
        return None
    found = rulings.applying(citation, book.title_of(citation))
    main = restates(book, citation) or defining_rule(book, citation)
    if main and not found:
        return main, first_cases(rulings.applying(main, book.title_of(citation)))
    return citation, first_cases(found)


@blueprint.app_template_global()
def restates(book: Book, citation: str) -> str | None:
    """The main statement of the rule that this one says again."""
    passage = book.plain.get(citation) if book.plain else None
    return passage.restates if passage else None


@blueprint.app_template_global()
def restated_in(book: Book, citation: str) -> list[str]:
    """The other places that say again what this one says, apart from the main statement."""
    groups = _restatements(book)
    found = [*groups.get(citation, ()), *groups.get(restates(book, citation) or "", ())]
    return [other for other in found if other != citation]


@lru_cache(maxsize=16)
def _restatements(book: Book) -> dict[str, list[str]]:
    groups: dict[str, list[str]] = {}
    for passage in book.plain.passages if book.plain else ():
        if passage.restates:
            groups.setdefault(passage.restates, []).append(passage.id)
    return groups


@blueprint.app_template_global()
def label_of(book: Book, citation: str) -> str:
    """Its title or, in a book that gives it none, its opening words."""
    if title := book.title_of(citation):
        return title
    blocks = passage_at(book, citation).blocks
    text = " ".join(
        b.line.rstrip(":") + ":" if b.style is Style.SUBHEAD else b.line for b in blocks
    )
    return shorten(text[:200], _LONGEST_LABEL, placeholder="…")


@blueprint.app_template_global()
def topic_of(book: Book, citation: str) -> str:
    """For a rule with no title, the nearest title above it."""
    titles = [book.title_of(passage.id) for passage in lineage(book, citation)]
    return "" if titles[-1] else next(filter(None, reversed(titles)), "")


@blueprint.app_template_global()
def citation_text(book: Book, citation: str) -> str:
    """What a judge pastes. It names the edition only if that edition has the rule."""
    name = f"rule {citation}" if number_of(citation) else f"rules, “{book.title_of(citation)}”"
    if book.card_of(citation):
        name = f"card notes, {short_name(book, citation)}"
    official = official_text_at(book, citation)
    edition = f" (edition {official.label})" if official else ""
    return f"{book.title} {name}{edition}"


@blueprint.app_template_global()
def has_text(book: Book, citation: str) -> bool:
    return any(wording.blocks for wording in wordings(book, citation))


@blueprint.app_template_global()
def glossed_pieces(
    book: Book, text: str, within: str, seen: set[str]
) -> Iterator[tuple[str, str | None, str | None]]:
    """The text in order, each piece with the rule that it cites or the term that it first names."""
    for piece, cited in linked_pieces(book, text, within):
        done = 0
        for term in () if cited else terms_of(book).first_mentions(piece, within, seen):
            yield piece[done : term.start], None, None
            yield piece[term.start : term.end], None, term.target
            done = term.end
        yield piece[done:], cited, None
