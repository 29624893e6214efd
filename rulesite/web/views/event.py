"""What an event's judges share: the card pool, and the head judge's readings."""

from contextlib import suppress

from flask import Blueprint, abort, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from rules_text.books.questions import rule_questions
from rules_text.errors import InputError
from rulesite.event.keys import Role
from rulesite.event.log import pool
from rulesite.event.log.log import Clash
from rulesite.web.serving.roles import requires
from rulesite.web.serving.site import book_or_404, site_of
from rulesite.web.views import submitted
from rulesite.web.views.addresses import address_of
from rulesite.web.workers.budget import finish_here
from rulesite.web.workers.dispatch import saves
from scenario_dsl import loads
from scenario_dsl.library import has_engine

blueprint = Blueprint("event", __name__)
blueprint.add_app_template_global(pool.may_have_cards)


@blueprint.get("/<game>/cards")
def cards(game: str) -> str:
    return _pool_page(game)


@blueprint.post("/<game>/cards")
@saves
@requires(Role.JUDGE)
def save_cards(game: str) -> ResponseReturnValue:
    """With `replace`, that card's definition takes the place of the one in `pooled`."""
    book_or_404(game)
    if not has_engine(game):
        abort(404, "This game has no engine, so it has no card pool.")
    text, log = submitted.form_text(request), site_of().log
    address = None
    with suppress(InputError):
        address = address_of(game, text)
    try:
        offered = _checked_cards(game, text)
        finish_here()
        log.add_cards(game, offered)
        if (name := request.form.get("replace", "")) in offered:
            pooled = request.form.get("pooled", "").replace("\r\n", "\n")
            log.replace_card(game, Clash(name, pooled, offered[name]))
    except InputError as error:
        return _pool_page(game, text=text, address=address, error=error), 400
    clashes = log.clashes(game, offered)
    saved = [name for name in offered if all(name != clash.name for clash in clashes)]
    return _pool_page(game, text=text, address=address, saved=saved, clashes=clashes)


@blueprint.post("/<game>/cards/remove")
@requires(Role.JUDGE)
def remove_card(game: str) -> ResponseReturnValue:
    """The page that follows shows what was removed, so that a slip of the thumb can be undone."""
    book_or_404(game)
    log, name = site_of().log, request.form.get("name", "")
    shown = request.form.get("pooled", log.cards(game).get(name, "")).replace("\r\n", "\n")
    log.replace_card(game, Clash(name, shown, ""))
    card = next((card for card in log.settings("cards", game) if card.name == name), None)
    if card and card.value:
        message = f"“{name}” was changed after you opened the page, so it has not been removed."
        return _pool_page(game, error=InputError(message)), 409
    return _pool_page(game, removed=card and card.earlier and (name, card.earlier[-1]))


@blueprint.post("/<game>/questions")
@requires(Role.HEAD_JUDGE)
def fix_reading(game: str) -> ResponseReturnValue:
    book_or_404(game)
    question = rule_questions(game).get(request.form.get("question", ""))
    reading = request.form.get("reading") or None
    if question is None or reading not in (None, *question.readings):
        raise InputError("That is not a reading of one of this game’s rule questions.")
    site_of().log.fix_reading(game, question.id, reading)
    return redirect(url_for("questions.questions", game=game, _anchor=question.id), 303)


def _checked_cards(game: str, text: str) -> dict[str, str]:
    """Every judge's builder will offer them, so each must be sound by itself."""
    submitted.check_length(text)
    offered = pool.cards_of(game, text)
    if not offered:
        advice = "A card such as “Kraver 1” stays out of the pool until you give it its name."
        raise InputError(
            "This scenario defines no cards with names of their own.", suggestion=advice
        )
    for name, definition in offered.items():
        try:
            loads(f"game {game}\n{definition}")
        except InputError as error:
            message = f"Nothing was saved, because of a mistake in “{name}”: {error.message}"
            raise InputError(message, suggestion=error.suggestion) from None
    return offered


def _pool_page(game: str, **news: object) -> str:
    book = book_or_404(game)
    return render_template("log/cards.html", book=book, pool=site_of().log.cards(game), **news)
