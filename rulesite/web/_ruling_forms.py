"""Saving, amending and withdrawing a ruling. Whatever goes wrong, the form comes back as typed."""

from contextlib import suppress
from dataclasses import fields, replace
from uuid import uuid4

from flask import Blueprint, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from rules_text.book import Book
from rules_text.errors import InputError
from rulesite.log import UID, ConflictError, Ruling, StorageError, Version, recording
from rulesite.log.recording import Entry, UnmetError
from rulesite.web import _submitted
from rulesite.web._clients import cookie_path
from rulesite.web._keys import Role, requires
from rulesite.web._rulings import ONE_RULING, ruling_or_404
from rulesite.web._runs import finish_here, runs_scenarios
from rulesite.web._site import book_or_404, site_of
from scenario_dsl import drafts

blueprint = Blueprint("ruling_forms", __name__)

_REMEMBERED = ("judge", "event")
_A_YEAR = 365 * 24 * 60 * 60


@blueprint.route("/<game>/rulings/new", methods=["GET", "POST"])
@runs_scenarios
def new(game: str) -> ResponseReturnValue:
    """Only fills in the form, so it needs no key."""
    book = book_or_404(game)
    if request.method != "POST":
        return redirect(url_for("judge.judge", game=game))
    text = _submitted.form_text(request)
    try:
        _submitted.check_length(text)
        recording.result_of(game, text)
        text = drafts.with_readings(game, text, site_of().log.readings(game))
        entry = recording.suggested(text, recording.result_of(game, text))
    except InputError as error:
        return _form(book, "save", _remembered(Entry(text), *_REMEMBERED), error=error)
    return _form(book, "save", _remembered(entry, *_REMEMBERED))


@blueprint.post("/<game>/rulings")
@runs_scenarios
@requires(Role.JUDGE)
def save(game: str) -> ResponseReturnValue:
    book, entry = book_or_404(game), _typed()
    try:
        return _saved(site_of().log.rulings.add(game, _uid(), _version(book, entry)), *_REMEMBERED)
    except ConflictError as error:  # The judge went back, and changed a form that had been saved.
        return _form(book, "amend", entry, error.ruling, error)
    except InputError as error:
        return _form(book, "save", entry, error=error)


@blueprint.route(f"{ONE_RULING}/amend", methods=["GET", "POST"])
@runs_scenarios
@requires(Role.JUDGE)
def amend(game: str, number: int) -> ResponseReturnValue:
    book, ruling = book_or_404(game), ruling_or_404(game, number)
    if request.method != "POST":
        return _form(book, "amend", _remembered(_entry_of(ruling.current), "judge"), ruling)
    entry = _typed()
    try:
        return _saved(site_of().log.rulings.amend(number, _seen(), _version(book, entry)), "judge")
    except InputError as error:
        return _form(book, "amend", entry, ruling, error)


@blueprint.route(f"{ONE_RULING}/withdraw", methods=["GET", "POST"])
@requires(Role.JUDGE)
def withdraw(game: str, number: int) -> ResponseReturnValue:
    book, ruling = book_or_404(game), ruling_or_404(game, number)
    if request.method != "POST":
        return _form(book, "withdraw", _remembered(Entry(), "judge"), ruling)
    entry = _typed()
    try:
        withdrawal = recording.withdrawal(ruling.current, entry)
        return _saved(site_of().log.rulings.amend(number, _seen(), withdrawal), "judge")
    except InputError as error:
        return _form(book, "withdraw", entry, ruling, error)


def _typed() -> Entry:
    names = (field.name for field in fields(Entry))
    return Entry(**{name: request.form.get(name, "").replace("\r\n", "\n") for name in names})


def _entry_of(version: Version) -> Entry:
    tags = ", ".join(version.tags)
    return Entry(version.scenario, version.question, version.answer, "", version.event, tags)


def _uid() -> str:
    """The form carries its ruling's id from the start, so sending it twice saves it once."""
    uid = request.form.get("uid", "")
    return uid if UID.fullmatch(uid) else uuid4().hex


def _seen() -> int:
    return request.form.get("seen", 0, type=int)


def _version(book: Book, entry: Entry) -> Version:
    _submitted.check_length(entry.scenario)
    version = recording.version_of(book, entry, drop_unmet=bool(request.form.get("drop_unmet")))
    finish_here()  # It is about to be written.
    return version


def _remembered(entry: Entry, *names: str) -> Entry:
    return replace(entry, **{name: request.cookies.get(f"rulesite_{name}", "") for name in names})


def _saved(ruling: Ruling, *to_remember: str) -> ResponseReturnValue:
    version, address = ruling.current, url_for("rulings.ruling", game=ruling.game, number=ruling.id)
    if not version.withdrawn:
        with suppress(StorageError):  # The ruling is saved, and must not be reported as lost.
            site_of().log.add_cards(ruling.game, drafts.cards_in(ruling.game, version.scenario))
        address += "?saved"
    response = redirect(address, 303)
    for name in to_remember:
        value = getattr(version, name)
        response.set_cookie(
            f"rulesite_{name}", value, _A_YEAR, path=cookie_path(), httponly=True, samesite="Lax"
        )
    return response


def _form(
    book: Book,
    action: str,
    entry: Entry,
    ruling: Ruling | None = None,
    error: InputError | None = None,
) -> ResponseReturnValue:
    conflict = error.ruling if isinstance(error, ConflictError) else None
    ruling = conflict or ruling
    # Only a judge who has been shown the latest version may save over it.
    seen = _seen() if error and not conflict else len(ruling.versions) if ruling else 0
    page = render_template(
        "log/form.html",
        book=book,
        action=action,
        typed=entry,
        entry=ruling,
        uid=_uid(),
        seen=seen,
        error=error,
        conflict=conflict,
        unmet=error.failures if isinstance(error, UnmetError) else [],
    )
    failure = 409 if conflict else 503 if isinstance(error, StorageError) else 400
    return page, failure if error else 200
