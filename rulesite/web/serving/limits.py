"""Refusals that come before any view: a request too large, or one of too many."""

from math import ceil

from flask import Flask, after_this_request, request
from werkzeug.exceptions import LengthRequired, RequestURITooLarge, TooManyRequests

from rulesite.web.serving import roles
from rulesite.web.serving.clients import Allowance, client, set_apart
from rulesite.web.serving.settings import settings_of

MAX_ADDRESS_BYTES = 65_536
_MINUTES_AT_ONCE = 5
_UNCOUNTED = ("static", "healthz")


def attach(app: Flask) -> None:
    # Flask has no limit of its own on a body. Views set theirs; this is for one that forgets.
    app.config["MAX_CONTENT_LENGTH"] = roles.MAX_FORM_BYTES
    app.before_request(_check_size)
    if rate := settings_of(app).requests_per_minute:
        allowance = Allowance(rate, rate * _MINUTES_AT_ONCE)
        app.before_request(lambda: _check_rate(allowance))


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
