"""The application factory."""

from pathlib import Path

from flask import Flask, Response
from flask.json.provider import DefaultJSONProvider

from rulesite._data import data_folder
from rulesite.web import (
    _api,
    _deck,
    _editions,
    _editor,
    _errors,
    _event,
    _importing,
    _judge,
    _key_pages,
    _keys,
    _markdown,
    _offline,
    _questions,
    _reading,
    _reference,
    _ruling_forms,
    _rulings,
    _share,
    _templating,
    _viewer,
)
from rulesite.web._site import Site

_BLUEPRINTS = (
    _templating.blueprint,
    _errors.blueprint,
    _keys.blueprint,
    _key_pages.blueprint,
    _importing.blueprint,
    _markdown.blueprint,
    _reference.blueprint,
    _reading.blueprint,
    _questions.blueprint,
    _api.blueprint,
    _judge.blueprint,
    _viewer.blueprint,
    _editor.blueprint,
    _share.blueprint,
    _rulings.blueprint,
    _ruling_forms.blueprint,
    _event.blueprint,
    _deck.blueprint,
    _editions.blueprint,
    _offline.blueprint,
)

_HEADERS = {
    "Content-Security-Policy": (
        "default-src 'none'; style-src 'self'; script-src 'self'; img-src 'self'; "
        "connect-src 'self'; form-action 'self'; base-uri 'none'; frame-ancestors 'none'"
    ),
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "same-origin",
}


class _OrderedJson(DefaultJSONProvider):
    sort_keys = False  # The same order as the commands print.


def create_app(data_dir: str | Path | None = None) -> Flask:
    """The site on a data folder: `data_dir`, else RULESITE_DATA, else the user's data folder."""
    app = Flask(__package__)
    app.json = _OrderedJson(app)
    app.jinja_options = {"trim_blocks": True, "lstrip_blocks": True}
    Site(data_folder(data_dir)).attach(app)
    for blueprint in _BLUEPRINTS:
        app.register_blueprint(blueprint)
    app.add_url_rule("/healthz", "healthz", lambda: {"status": "ok"})
    app.after_request(_secure)
    return app


def _secure(response: Response) -> Response:
    response.headers.update(_HEADERS)
    return response
