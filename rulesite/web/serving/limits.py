"""How large a request may be, how many a client may send, and how many are worked on at once."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from math import ceil
from threading import Semaphore
from typing import TypeVar

from flask import Flask, after_this_request, current_app, g, request
from werkzeug.datastructures import MultiDict
from werkzeug.exceptions import (
    LengthRequired,
    RequestEntityTooLarge,
    RequestURITooLarge,
    TooManyRequests,
)

from rules_text.files import decode
from rules_text.readers import MAX_PDF_MEGABYTES
from rulesite.web.serving import roles
from rulesite.web.serving.clients import Allowance, client, set_apart
from rulesite.web.serving.site import site_of
from scenario_dsl.judge import MAX_TEXT_BYTES, TOO_LONG

MAX_ADDRESS_BYTES = 65_536
MAX_UPLOAD_BYTES = MAX_PDF_MEGABYTES * 1_000_000 + 50_000  # With room for the other fields.
# A form spells a line end in six bytes, and a text that is over the limit must still arrive, to
# be handed back.
_MAX_SCENARIO_FORM_BYTES = 10 * MAX_TEXT_BYTES
_MINUTES_AT_ONCE = 5
_UNCOUNTED = ("static", "healthz")
#: The server has many threads so that requests can wait for workers. If all of them made pages
#: together, they would spend their time passing the interpreter lock round.
_WORKING_THREADS = 3
#: After this a request goes ahead anyway, so that a few slow ones cannot stop the site.
_PATIENCE_SECONDS = 2

_View = TypeVar("_View", bound=Callable[..., object])


def attach(app: Flask) -> None:
    # Flask has no limit of its own on a body. Views set theirs; this is for one that forgets.
    app.config["MAX_CONTENT_LENGTH"] = roles.MAX_FORM_BYTES
    app.before_request(_check_size)
    if rate := site_of(app).settings.requests_per_minute:
        allowance = Allowance(rate, rate * _MINUTES_AT_ONCE)
        app.before_request(lambda: _check_rate(allowance))
    app.extensions["working threads"] = Semaphore(_WORKING_THREADS)
    app.before_request(_start_working)
    app.teardown_request(lambda _error: _stop_working())


def body_within(most_bytes: int, too_long: str) -> str:
    request.max_content_length = most_bytes
    try:
        return decode(request.get_data())
    except RequestEntityTooLarge:
        raise RequestEntityTooLarge(too_long) from None


def form_within(most_bytes: int, too_long: str) -> MultiDict[str, str]:
    request.max_content_length = request.max_form_memory_size = most_bytes
    try:
        return request.form
    except RequestEntityTooLarge:
        raise RequestEntityTooLarge(too_long) from None


def posted_scenario() -> str:
    return form_within(_MAX_SCENARIO_FORM_BYTES, TOO_LONG).get("scenario", "").replace("\r\n", "\n")


def saves(view: _View) -> _View:
    """Marks a view as a step of saving, which from a judge waits behind no visitor."""
    vars(view)["saves"] = True
    return view


def is_a_judges_save() -> bool:
    view = current_app.view_functions.get(request.endpoint or "")
    return hasattr(view, "saves") and roles.holds_a_key()


@contextmanager
def waiting() -> Iterator[None]:
    """While this request's thread waits for a scenario to run, another may work in its place."""
    _stop_working()
    yield
    _start_working()


def _start_working() -> None:
    if request.endpoint not in _UNCOUNTED and not is_a_judges_save():
        g.is_working = current_app.extensions["working threads"].acquire(timeout=_PATIENCE_SECONDS)


def _stop_working() -> None:
    if g.pop("is_working", False):
        current_app.extensions["working threads"].release()


def _check_size() -> None:
    if len(request.path) + len(request.query_string) > MAX_ADDRESS_BYTES:
        raise RequestURITooLarge(f"An address may have at most {MAX_ADDRESS_BYTES:,} bytes.")
    # Werkzeug cuts such a body off at the limit in silence, and half a scenario could be ruled on.
    # Waitress and nginx count the chunks and give the length; gunicorn by itself does not.
    if "Transfer-Encoding" in request.headers and request.content_length is None:
        raise LengthRequired("Send the body with a Content-Length, not in chunks.")


def _check_rate(allowance: Allowance) -> None:
    if request.endpoint in _UNCOUNTED or not (wait := allowance.spend(client())):
        return
    if not roles.shows_a_key():
        after_this_request(set_apart)
        message = "Too many requests have come from this client. Wait a moment and try again."
        raise TooManyRequests(message, retry_after=ceil(wait))
