"""The page that compares editions, and what other pages need for warnings and history."""

from flask import Blueprint, render_template, request
from flask.blueprints import BlueprintSetupState
from flask.typing import ResponseReturnValue

from rules_text.books.plain import document_of
from rules_text.editions.differences import book_differences
from rules_text.errors import InputError
from rules_text.model.book import Book
from rules_text.store.documents import Document, documents
from rules_text.store.history import (
    Revision,
    Stored,
    chosen_documents,
    editions_with,
    history,
    labelled,
    stored_editions,
)
from rules_text.store.removing import holdings
from rulesite.editions.diffs import Diff, caution, diff, editions_json, place_of_change
from rulesite.reference import rulings
from rulesite.reference.reports import Json
from rulesite.reference.wording import official_text_at
from rulesite.web.serving.site import book_or_404, site_of

blueprint = Blueprint("editions", __name__)

_ON_A_PAGE = 200


@blueprint.get("/<game>/diff")
def compare(game: str) -> ResponseReturnValue:
    book = book_or_404(game)
    editions = _editions(book)
    imported = [each.name for each in documents(site_of().data_dir, game) if stored_editions(each)]
    page = {"book": book, "editions": editions, "documents": imported}
    if not editions:
        return render_template("diff.html", **page)
    try:
        found = _asked_for(editions)
    except InputError as error:
        return render_template("diff.html", error=error, **page), 404
    only = request.args.get("only", "")
    only = only if only in found.counts else ""
    changes = [change for change in found.changes if only in ("", change.match.status)]
    pages = [changes[start : start + _ON_A_PAGE] for start in range(0, len(changes), _ON_A_PAGE)]
    number = max(1, min(request.args.get("page", 1, type=int), len(pages)))
    return render_template("diff.html", diff=found, only=only, pages=pages, number=number, **page)


@blueprint.get("/api/v1/<game>/editions")
def api_editions(game: str) -> Json:
    return editions_json(holdings(site_of().data_dir, book_or_404(game).game))


@blueprint.get("/api/v1/<game>/diff")
def api_diff(game: str) -> Json:
    return _asked_for(_editions(book_or_404(game))).as_json()


def _asked_for(editions: list[Stored]) -> Diff:
    """The two latest, unless the request names others."""
    latest = [each.label for each in editions[-2:]] or [""]
    old, new = request.args.get("old", latest[0]), request.args.get("new", latest[-1])
    return diff(labelled(editions, old), labelled(editions, new))


def _editions(book: Book) -> list[Stored]:
    """Those of the document that the request names, or whose labels it has."""
    stored = chosen_documents(site_of().data_dir, book.game, request.args.get("document"))
    return editions_with(stored, request.args.get("old", ""), request.args.get("new", ""))


def _history(book: Book, citation: str) -> list[Revision]:
    if not (official := official_text_at(book, citation)):
        return []
    name = document_of(book.game, official.passages)
    return history(Document(site_of().data_dir, book.game, name), citation)


@blueprint.record_once
def _register(state: BlueprintSetupState) -> None:
    state.app.jinja_env.globals.update(
        drift=book_differences,
        edition_warnings=rulings,
        history_of=_history,
        place_of_change=place_of_change,
        order_caution=caution,
    )
