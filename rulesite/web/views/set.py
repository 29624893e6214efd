"""The pages of a set's cards: their index, and what a card's own page needs."""

from flask import Blueprint, abort, render_template, request
from flask.blueprints import BlueprintSetupState

from rules_text.model.book import Book
from rulesite.reference import cards
from rulesite.reference.cards import CardFilter
from rulesite.reference.in_action import Application
from rulesite.reference.lookup import keyword_rules, passage_at
from rulesite.web.serving.site import book_or_404, site_of

blueprint = Blueprint("set", __name__)


@blueprint.get("/<game>/set")
def index(game: str) -> str:
    book = book_or_404(game)
    if not book.card_set:
        abort(404, f"{book.title} has no card reference.")
    only = CardFilter.read(book, request.args)
    chapters: dict[str | None, list[str]] = {}
    for card in only.cards(book):
        chapters.setdefault(passage_at(book, card).parent, []).append(card)
    return render_template("set.html", book=book, chapters=chapters, card_filter=only)


def card_page(book: Book, citation: str) -> str:
    """A card's page; for a note, with that note marked."""
    card = book.card_of(citation)
    order = [None, *book.cards, None]
    at = order.index(card)
    return render_template(
        "card.html",
        book=book,
        card=card,
        subject=citation,
        chapter=passage_at(book, citation).parent,
        previous=order[at - 1],
        next=order[at + 1],
    )


@blueprint.app_template_global()
def demonstrations(book: Book, note: str) -> list[Application] | None:
    """None while the library has yet to be run."""
    rulings = site_of().in_action.if_ready(book.game)
    return rulings.demonstrating(note) if rulings else None


@blueprint.app_template_global()
def keyword_rule(book: Book, keyword: str) -> str | None:
    """The rule that is named after a keyword, which may be followed by an amount."""
    titles = ((rule.id, rule.title) for rule in keyword_rules(book))
    wanted = cards.bare_keyword(keyword).casefold()
    return next((id_ for id_, title in titles if title.casefold() == wanted), None)


@blueprint.record_once
def _register(state: BlueprintSetupState) -> None:
    state.app.jinja_env.globals.update(set_cards=cards)
