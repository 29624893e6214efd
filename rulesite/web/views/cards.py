"""The index of a game's set and the event's own cards, and a page for each of the event's."""

from math import ceil

from flask import Blueprint, abort, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from rules_text.model import Book
from rulesite import jobs
from rulesite.event.log import Ruling
from rulesite.reference import CardFilter, EventSet, passage_at
from rulesite.search import rules_behind
from rulesite.web.serving import book_or_404, site_of, workers
from scenario_dsl.library import has_engine
from scenario_dsl.syntax import key, quote
from scenario_dsl.table import CardReading

blueprint = Blueprint("cards", __name__)

_ON_A_PAGE = 100
_MOST_RULINGS = 20


@blueprint.get("/<game>/set")
def index(game: str) -> str:
    book = book_or_404(game)
    if not (book.card_set or has_engine(game)):
        abort(404, f"{book.title} has no card reference.")
    site_of().cards.imported(game)  # Other pages do without a damaged list; this one says so.
    event = site_of().event_set(game)
    only, only_unread = CardFilter.read(book, request.args, event), "unread" in request.args
    chapters: dict[str | None, list[str]] = {}
    for card in [] if only_unread else only.cards(book):
        chapters.setdefault(passage_at(book, card).parent, []).append(card)
    found = only.event_cards(book, event)
    if only_unread:
        found = _unread(book, event, found)
    pages = max(1, ceil(len(found) / _ON_A_PAGE))
    page = min(max(1, request.args.get("page", 1, type=int)), pages)
    shown = found[(page - 1) * _ON_A_PAGE : page * _ON_A_PAGE]
    return render_template(
        "reference/card_index.html",
        book=book,
        chapters=chapters,
        card_filter=only,
        event=event,
        only_unread=only_unread,
        count=len(found) + sum(map(len, chapters.values())),
        shown=shown,
        unread=shown if only_unread else _unread(book, event, shown),
        page=page,
        pages=pages,
    )


def _unread(book: Book, event: EventSet, ids: list[str]) -> list[str]:
    printed = {event.cards[id_].name: id_ for id_ in ids if event.cards[id_].printed}
    if not printed:
        return []
    names = workers.call(jobs.unread_among, book.game, list(printed), site_of().cards)
    return [printed[name] for name in names]


@blueprint.get("/<game>/set/<path:typed>")
def card(game: str, typed: str) -> ResponseReturnValue:
    book, event = book_or_404(game), site_of().event_set(game)
    if (id_ := event.locate(typed)) != typed:
        return redirect(url_for(".card", game=game, typed=id_))
    found = event.cards[id_]
    reading = reading_of(game, found.name)
    order = [None, *event.cards, None]
    at = order.index(id_)
    return render_template(
        "reference/event_card.html",
        book=book,
        event=event,
        card=found,
        reading=reading,
        rules=rules_behind(book, " ".join([found.properties, found.text, *reading.reading])),
        rulings=_rulings_with(game, found.name),
        previous=order[at - 1],
        next=order[at + 1],
    )


def reading_of(game: str, name: str) -> CardReading:
    return workers.call(jobs.card_reading, game, name, site_of().cards)


def _rulings_with(game: str, name: str) -> list[Ruling]:
    rulings = site_of().log.rulings
    standing = rulings.numbered([each.id for each in rulings.labels(game) if not each.withdrawn])
    wanted = key(quote(name))
    return [each for each in standing if wanted in key(each.current.scenario)][:_MOST_RULINGS]
